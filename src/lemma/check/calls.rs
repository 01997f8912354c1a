//! The shapes of functions: the user's, the built-in ones, and those of comprehensions.

use itertools::Itertools;

use super::{Checked, Checker, Meaning, Operand};
use crate::lemma::mistake::{Fault, Span};
use crate::lemma::syntax::{Form, Function, Round, Term, Word};
use crate::lemma::tree::{Adjective, Dim, Domain, Expr, Fold, Kind, Loop, Op, Shape, build, called};

impl<'a> Checker<'a, '_> {
    pub(super) fn call(&mut self, name: &Word, arguments: &'a [Term], span: &Span) -> Result<Checked, Fault> {
        match self.meaning(name.text) {
            Some(Meaning::Function(function, visible)) => return self.inline(function, visible, arguments, span),
            Some(_) => {
                let fault = Fault::new(&name.span, format!("`{}` is not a function here", name.text));
                return Err(fault.help("for a product, write `*`"));
            }
            None if !crate::lemma::syntax::built_ins().any(|known| known == name.text) => {
                return Err(Fault::new(&name.span, "a function cannot call itself")
                    .help("write a family, as in `let f[t] = 2 f[t - 1] for t in 1..T`"));
            }
            None => {}
        }
        let expr = match (called(&Fold::NAMED, name.text), arguments) {
            (Some(fold), [Term { form: Form::Comprehension(body, rounds), .. }]) => {
                self.fold(fold, body, rounds, span)?
            }
            _ if let Some(op @ (Op::Independent | Op::Iid)) = called(&Op::NAMED, name.text) => {
                let operands: Vec<_> = arguments.iter().map(|argument| self.variables(argument)).try_collect()?;
                if op == Op::Iid && !operands.iter().map(|operand| &operand.shape).all_equal() {
                    return Err(Fault::new(span, "variables of different shapes cannot have one law"));
                }
                Expr::apply(op, operands, Shape::Truth)
            }
            _ => {
                let operands = self.terms(arguments)?;
                self.built_in(name.text, &operands, span)?
            }
        };
        Ok(Checked::Fixed(expr))
    }

    fn inline(
        &mut self,
        function: &'a Function,
        visible: usize,
        arguments: &'a [Term],
        span: &Span,
    ) -> Result<Checked, Fault> {
        let operands = self.terms(arguments)?;
        count(&operands, function.parameters.len(), span)?;
        let bound =
            function.parameters.iter().zip(operands).map(|(parameter, operand)| (parameter.text, operand.value));
        let locals = std::mem::replace(&mut self.locals, bound.collect());
        let outer = self.visible.replace(visible);
        let body = self.term(&function.body);
        self.locals = locals;
        self.visible = outer;
        body.map(|body| body.value)
            .map_err(|fault| if outer.is_none() { fault.label(span, "in this call") } else { fault })
    }

    /// An operand of `independent`.
    fn variables(&mut self, argument: &'a Term) -> Result<Expr, Fault> {
        if let Form::Comprehension(body, rounds) = &argument.form {
            let each = self.fold(Fold::Each, body, rounds, &argument.span)?;
            return match &each.kind {
                Kind::Over(_, loops, _) if loops.iter().flat_map(Loop::parts).any(|part| part.is_random) => {
                    Err(Fault::new(&argument.span, "the number of these variables may be random"))
                }
                _ => Ok(each),
            };
        }
        let operand = self.term(argument)?;
        match self.fixed(&operand)? {
            event if event.shape == Shape::Truth => Ok(Expr::apply(Op::Indicator, [event], Shape::Number)),
            variable => Ok(variable),
        }
    }

    fn fold(&mut self, fold: Fold, body: &'a Term, rounds: &'a [Round], span: &Span) -> Result<Expr, Fault> {
        let loops = self.enter(rounds)?;
        let declares_sizes = std::mem::take(&mut self.declares_sizes);
        let operand = self.term(body)?;
        self.declares_sizes = declares_sizes;
        self.leave(&loops);
        let body = match fold {
            Fold::Sum | Fold::Each => self.quantity(&operand)?,
            Fold::Prod => self.square(&operand)?,
            Fold::All | Fold::Any => self.truth(&operand)?,
            Fold::Min | Fold::Max | Fold::Vector | Fold::Matrix => self.number(&operand)?,
        };
        let shape = match (fold, &loops[..]) {
            (Fold::Vector, _) => Shape::vector(self.rounds(&loops, span)?),
            (Fold::Matrix, [_, _]) => Shape::matrix(self.rounds(&loops[..1], span)?, self.rounds(&loops[1..], span)?),
            (Fold::Matrix, _) => {
                return Err(Fault::new(span, "`matrix` takes two `for` parts: the rows, then the columns"));
            }
            _ => body.shape.clone(),
        };
        one_shape(&shape, &loops, span)?;
        Ok(Expr::new(Kind::Over(fold, loops, body), shape))
    }

    /// How many rounds these loops have.
    fn rounds(&mut self, loops: &[Loop], span: &Span) -> Result<Dim, Fault> {
        let rounds = match loops {
            [Loop { domain: Domain::Range(first, last), condition: None, .. }] => {
                let before = Expr::apply(Op::Negate, [first.clone()], Shape::Number);
                Expr::apply(Op::Add, [last.clone(), before, Expr::number(1)], Shape::Number)
            }
            _ => Expr::new(Kind::Over(Fold::Sum, loops.to_vec(), Expr::number(1)), Shape::Number),
        };
        // A comprehension has a value only if the ends of its range do.
        self.length(&rounds, span).map(|_| Dim::of_defined(&rounds))
    }

    pub(super) fn built_in(&mut self, name: &str, operands: &[Operand], span: &Span) -> Result<Expr, Fault> {
        let first = &operands[0];
        match (name, operands.len()) {
            ("min" | "max", 2..) => {
                let numbers: Vec<_> = operands.iter().map(|operand| self.number(operand)).try_collect()?;
                return Ok(Expr::apply(if name == "min" { Op::Min } else { Op::Max }, numbers, Shape::Number));
            }
            ("all" | "any" | "vector" | "matrix", _) => {
                return Err(Fault::new(span, format!("`{name}` takes a comprehension, such as `x[i] for i in 1..n`")));
            }
            ("zeros", 1) => {
                return Err(
                    Fault::new(span, "this takes a height and a width").help("write `zeros(n, 1)` for a vector")
                );
            }
            ("dot" | "mod" | "hadamard" | "kron" | "row" | "column" | "eig" | "sv" | "zeros", _) => {
                count(operands, 2, span)?
            }
            _ => count(operands, 1, span)?,
        }
        if let Some(adjective) = called(&Adjective::NAMED, name) {
            return self.predicate(adjective, first);
        }
        let Some(op) = called(&Op::NAMED, name) else { return self.shorthand(name, operands) };
        let x = match op {
            Op::Indicator => self.truth(first)?,
            Op::Abs => self.number(first).map_err(|fault| fault.help("write `norm(x)` or `det(A)`"))?,
            Op::Floor | Op::Ceil | Op::Mod => self.number(first)?,
            Op::Norm if name == "norm" => self
                .list(first)
                .map_err(|fault| fault.help("for a matrix, choose `opnorm`, `frobenius` or `nuclear`"))?,
            Op::Min | Op::Max | Op::Sum | Op::Prod | Op::Norm1 | Op::NormInf => self.list(first)?,
            Op::Sqrt | Op::Exp | Op::Ln => self.require(first, "a number or a symmetric matrix", Shape::is_square)?,
            Op::Trace | Op::Det | Op::Eig | Op::EigMax | Op::EigMin => self.square(first)?,
            Op::Diagonal => self.require(first, "a vector or a square matrix", |x| x.is_list() || x.is_square())?,
            _ => self.quantity(first)?,
        };
        let y = match (op, operands.get(1)) {
            (_, None) => None,
            (Op::Hadamard, Some(second)) => {
                let differ = || self.clash("`hadamard` takes two of one shape", &[first, second]);
                Some(second.value.as_shape(&x.shape).ok_or_else(differ)?)
            }
            (Op::Kron, Some(second)) => Some(self.quantity(second)?),
            (_, Some(second)) => Some(self.number(second)?),
        };
        let op = if op == Op::Diagonal && !x.shape.is_list() { Op::DiagonalOf } else { op };
        let height = x.shape.height();
        let width = x.shape.width();
        let shape = match (op, &y) {
            (Op::Sqrt | Op::Exp | Op::Ln | Op::Hadamard, _) => x.shape.clone(),
            (Op::Pinv, _) => x.shape.transposed(),
            (Op::Diagonal, _) => Shape::square(height.times(&width)),
            (Op::DiagonalOf | Op::Column, _) => Shape::vector(height),
            (Op::Row, _) => Shape::vector(width),
            (Op::Kron, Some(y)) => Shape::matrix(height.times(&y.shape.height()), width.times(&y.shape.width())),
            _ => Shape::Number,
        };
        Ok(Expr::apply(op, [x].into_iter().chain(y).collect_vec(), shape))
    }

    fn shorthand(&mut self, name: &str, operands: &[Operand]) -> Result<Expr, Fault> {
        let first = &operands[0];
        match name {
            "inv" => self.power(first, Expr::number(-1)),
            "dot" => {
                let column = |operand| {
                    let fault = |fault: Fault| fault.help("for matrices, write `tr(A' B)`");
                    self.list(operand)
                        .map(|x| if x.shape.width().is_one() { x } else { build::transpose(&x) })
                        .map_err(fault)
                };
                let x = column(first)?;
                let y = column(&operands[1])?;
                if x.shape != y.shape {
                    return Err(self.clash("these have different lengths", &[first, &operands[1]]));
                }
                Ok(Expr::apply(Op::Multiply, [build::transpose(&x), y], Shape::Number))
            }
            _ => {
                let length = self.length(&self.number(first)?, &first.span)?;
                Ok(match name {
                    "ones" => Expr::new(Kind::Ones, Shape::vector(length)),
                    "zeros" => {
                        let width = self.length(&self.number(&operands[1])?, &operands[1].span)?;
                        Expr::new(Kind::Zeros, Shape::matrix(length, width))
                    }
                    _ => Expr::new(Kind::Identity, Shape::square(length)),
                })
            }
        }
    }

    pub(super) fn predicate(&self, adjective: Adjective, subject: &Operand) -> Result<Expr, Fault> {
        use Adjective::*;
        let subject = match adjective {
            Positive | Nonnegative | Integer | Signs | Orthogonal => self.quantity(subject)?,
            Unit | Probability | Decreasing => self.list(subject)?,
            Symmetric | Diagonal | Psd | Pd | Invertible | Projection => self.square(subject)?,
        };
        Ok(Expr::apply(Op::Is(adjective), [subject], Shape::Truth))
    }
}

pub fn count<T>(arguments: &[T], wanted: usize, span: &Span) -> Result<(), Fault> {
    let plural = if wanted == 1 { "" } else { "s" };
    match arguments.len() {
        found if found == wanted => Ok(()),
        found => Err(Fault::new(span, format!("this takes {wanted} argument{plural}, not {found}"))),
    }
}

/// Refuses a shape that would be used outside the loops on whose variables it depends.
pub fn one_shape(shape: &Shape, loops: &[Loop], span: &Span) -> Result<(), Fault> {
    match loops.iter().find(|each| shape.atoms().any(|atom| atom.free.contains(&each.variable.id))) {
        Some(each) => Err(Fault::new(span, format!("the shape of this changes with `{}`", each.variable.name))),
        None => Ok(()),
    }
}
