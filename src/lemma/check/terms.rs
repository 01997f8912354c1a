//! Names, indices and loops.

use super::{Checked, Checker, MAX_SIZE, Meaning, Operand};
use crate::exact::Rational;
use crate::lemma::mistake::{Fault, Span};
use crate::lemma::syntax::{Form, MAX_DEPTH, Round, Term, Word, built_ins};
use crate::lemma::tree::{Dim, Domain, Expr, Kind, Local, Loop, Op, Shape, Written};

impl<'a> Checker<'a, '_> {
    pub(super) fn term(&mut self, term: &'a Term) -> Result<Operand, Fault> {
        let span = term.span.clone();
        self.spend(1, &span)?;
        if self.depth == MAX_DEPTH {
            return Err(too_deep(&span));
        }
        self.depth += 1;
        let value = self.form(term)?;
        self.depth -= 1;
        within_limits(value.expr(), &span)?;
        Ok(Operand { value, span })
    }

    pub(super) fn terms(&mut self, terms: &'a [Term]) -> Result<Vec<Operand>, Fault> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    pub(super) fn numbers(&mut self, terms: &'a [Term]) -> Result<Vec<Expr>, Fault> {
        self.terms(terms)?.iter().map(|operand| self.number(operand)).collect()
    }

    fn form(&mut self, term: &'a Term) -> Result<Checked, Fault> {
        let span = &term.span;
        match &term.form {
            Form::Number(value) => Ok(Checked::Fixed(Expr::number(value))),
            Form::Name(name) => self.name(name, span),
            Form::Call(name, arguments) => self.call(name, arguments, span),
            Form::Index(terms) => self.index(&terms[0], &terms[1..], span).map(Checked::Fixed),
            Form::Apply(op, terms) => {
                let operands = self.terms(terms)?;
                self.operator(*op, &operands, span)
            }
            Form::Inner(terms) => {
                let operands = self.terms(terms)?;
                self.built_in("dot", &operands, span).map(Checked::Fixed)
            }
            Form::Chain(comparisons, terms) => {
                let sides = self.terms(terms)?;
                self.chain(comparisons, &sides).map(Checked::Fixed)
            }
            Form::Comprehension(..) => Err(Fault::new(span, "a comprehension cannot stand here")
                .help("put it in `sum`, `prod`, `min`, `max`, `all`, `any`, `vector` or `matrix`")),
            Form::Tuple => Err(Fault::new(span, "these are several values, and no function stands before them")
                .help("a vector is `[a; b]`, and an inner product `dot(x, y)`")),
        }
    }

    pub(super) fn meaning(&self, name: &str) -> Option<Meaning<'a>> {
        let local = self.locals.iter().rev().find(|local| local.0 == name);
        let global = || self.globals().find(|(word, _)| word.text == name).map(|(_, meaning)| meaning.clone());
        local.map(|(_, value)| Meaning::Value(value.clone())).or_else(global)
    }

    fn globals(&self) -> impl Iterator<Item = &(Word<'a>, Meaning<'a>)> {
        self.names.iter().take(self.visible.unwrap_or(usize::MAX))
    }

    pub(super) fn declare(&mut self, name: &Word<'a>, meaning: Meaning<'a>) -> Result<(), Fault> {
        if let Some((first, _)) = self.names.iter().find(|(word, _)| word.text == name.text) {
            let fault = Fault::new(&name.span, format!("`{}` already has a meaning", name.text));
            return Err(fault.label(&first.span, "it gets that here"));
        }
        if self.has_chance && name.text == "probabilities" {
            return Err(Fault::new(&name.span, "instance files keep this name for the chances of the outcomes"));
        }
        self.spend(self.names.len() / 16, &name.span)?;
        self.names.push((name.clone(), meaning));
        Ok(())
    }

    fn name(&mut self, name: &'a str, span: &Span) -> Result<Checked, Fault> {
        let misused = |what: &str, example: String| Fault::new(span, format!("`{name}` is {what}")).help(example);
        match self.meaning(name) {
            Some(Meaning::Value(value)) => Ok(value),
            Some(Meaning::Function(..)) => Err(misused("a function", format!("write `{name}(x)`"))),
            Some(_) => Err(misused("a family", format!("name a member, as in `{name}[t]`"))),
            None if self.declares_sizes && self.visible.is_none() => {
                let size = Checked::Fixed(Expr::new(Kind::Size(self.lemma.sizes.len()), Shape::Number));
                self.lemma.sizes.push(name.into());
                self.declare(&Word { text: name, span: span.clone() }, Meaning::Value(size.clone()))?;
                Ok(size)
            }
            None if name == "I" => Ok(Checked::TimesIdentity(Expr::number(1))),
            None if built_ins().any(|known| known == name) => Err(misused("a function", format!("write `{name}(x)`"))),
            None => Err(self.unknown(name, span)),
        }
    }

    pub(super) fn unknown(&self, name: &str, span: &Span) -> Fault {
        let own = self.locals.iter().map(|local| local.0).chain(self.globals().map(|(word, _)| word.text));
        let own: Vec<_> = own.collect();
        let mut factors = Vec::new();
        let mut rest = name;
        while let Some(factor) =
            own.iter().filter(|factor| rest.starts_with(**factor)).max_by_key(|factor| factor.len())
        {
            factors.push(*factor);
            rest = &rest[factor.len()..];
        }
        let advice = match name {
            _ if rest.is_empty() => Some(format!("for a product, write `{}`", factors.join(" "))),
            "E" | "Pr" | "P" | "Var" => Some(format!("write `{name}[X]`, with square brackets that touch the name")),
            "Cov" => Some("write `E[X Y] - E[X] E[Y]`".into()),
            _ if name.starts_with('_') => Some("other norms are `norm1(x)`, `norminf(x)` and `sqrt(x' A x)`".into()),
            "T" => Some("a transpose is `A'`".into()),
            "e" => Some("a power of e is `exp(x)`".into()),
            _ => None,
        };
        let fault = Fault::new(span, format!("nothing is named `{}`", crate::exact::number::excerpt(name)));
        let known = own.iter().copied().chain(built_ins().map(|name| name as &str));
        fault.help("declare it on an earlier line, with `given` or `let`").suggest(name, known).help_if(advice)
    }

    fn index(&mut self, subject: &'a Term, indices: &'a [Term], span: &Span) -> Result<Expr, Fault> {
        if let Form::Name(name) = subject.form {
            match self.meaning(name) {
                Some(family @ (Meaning::GivenFamily(_) | Meaning::Family(_))) => {
                    let indices = self.numbers(indices)?;
                    let wrong = || Fault::new(span, format!("the members of `{name}` have another number of indices"));
                    return self.member(&family, indices).ok_or_else(wrong);
                }
                None if ["E", "Var", "Pr", "P"].contains(&name) => {
                    let operands = self.terms(indices)?;
                    return self.moment(name, &operands, span);
                }
                _ => {}
            }
        }
        let operand = self.term(subject)?;
        let array = self.quantity(&operand)?;
        let mut indices = self.numbers(indices)?;
        let is_array = match array.kind {
            Kind::Given(given, _) => self.lemma.givens[given].written != Written::Number,
            _ => array.shape != Shape::Number,
        };
        match indices.len() {
            _ if !is_array => {
                let fault = self.clash("a number has no entries", &[&operand]);
                return Err(fault.help("for a product with a block, put a space before `[`"));
            }
            1 if array.shape.is_list() => indices.insert(usize::from(array.shape.width().is_one()), Expr::number(1)),
            2 => {}
            _ => {
                let fault = self.clash("an entry of a vector has one index, and of a matrix two", &[&operand]);
                return Err(fault.help("a whole row is `row(A, i)`"));
            }
        }
        indices.insert(0, array);
        Ok(Expr::apply(Op::Entry, indices, Shape::Number))
    }

    /// A member of a family, if it has that many indices.
    pub(super) fn member(&self, family: &Meaning, indices: Vec<Expr>) -> Option<Expr> {
        match *family {
            Meaning::GivenFamily(position) => {
                let given = &self.lemma.givens[position];
                let fits = given.members.as_ref()?.indices.len() == indices.len();
                fits.then(|| Expr::with_chance(Kind::Given(position, indices), given.shape.clone(), given.is_random))
            }
            Meaning::Family(position) => {
                let family = &self.lemma.families[position];
                let fits = family.clauses[0].0.indices.len() == indices.len();
                // A later clause may be random, so any member is taken to be where anything is.
                fits.then(|| Expr::with_chance(Kind::Member(position, indices), family.shape.clone(), self.has_chance))
            }
            _ => None,
        }
    }

    fn moment(&self, name: &str, operands: &[Operand], span: &Span) -> Result<Expr, Fault> {
        let [operand] = operands else {
            return Err(Fault::new(span, format!("`{name}[...]` takes one expression")).help("join events with `and`"));
        };
        let mean = |x: Expr| Expr::apply(Op::Expectation, [x.clone()], x.shape.clone());
        let square = |x: Expr| Expr::apply(Op::Power, [x, Expr::number(2)], Shape::Number);
        Ok(match name {
            "E" => mean(self.quantity(operand)?),
            "Var" => {
                let x = self.number(operand)?;
                let correction = Expr::apply(Op::Negate, [square(mean(x.clone()))], Shape::Number);
                Expr::apply(Op::Add, [mean(square(x)), correction], Shape::Number)
            }
            _ => mean(Expr::apply(Op::Indicator, [self.truth(operand)?], Shape::Number)),
        })
    }

    /// Brings the variables of these `for` parts into scope, until [`leave`](Self::leave).
    pub(super) fn enter(&mut self, rounds: &'a [Round]) -> Result<Vec<Loop>, Fault> {
        let mut loops = Vec::new();
        for round in rounds {
            let first = self.term(&round.first)?;
            let domain = match &round.last {
                Some(last) => {
                    let last = self.term(last)?;
                    Domain::Range(self.number(&first)?, self.number(&last)?)
                }
                None => Domain::Signs(self.length(&self.number(&first)?, &first.span)?),
            };
            self.file.loops += 1;
            let variable = Local { id: self.file.loops, name: round.variable.text.into() };
            let mut each = Loop { variable, domain, condition: None };
            self.locals.push((round.variable.text, Checked::Fixed(each.value())));
            if let Some(condition) = &round.condition {
                let declares_sizes = std::mem::take(&mut self.declares_sizes);
                let condition = self.term(condition)?;
                self.declares_sizes = declares_sizes;
                each.condition = Some(self.truth(&condition)?);
            }
            loops.push(each);
        }
        Ok(loops)
    }

    pub(super) fn leave(&mut self, loops: &[Loop]) {
        self.locals.truncate(self.locals.len() - loops.len());
    }

    /// A number as a height or a width.
    pub(super) fn length(&mut self, length: &Expr, span: &Span) -> Result<Dim, Fault> {
        self.spend(length.size, span)?;
        if length.is_random {
            return Err(Fault::new(span, "a length cannot be random"));
        }
        if length.literal().is_some_and(|value| !value.is_integer() || *value < Rational::ZERO) {
            return Err(Fault::new(span, "a length is a whole number"));
        }
        Ok(Dim::of(length))
    }
}

fn too_deep(span: &Span) -> Fault {
    Fault::new(span, format!("written out, this is more than {MAX_DEPTH} levels deep"))
}

pub fn within_limits(expr: &Expr, span: &Span) -> Result<(), Fault> {
    if expr.size > MAX_SIZE {
        return Err(Fault::new(span, format!("written out, this has more than {MAX_SIZE} operations")));
    }
    if expr.depth > MAX_DEPTH { Err(too_deep(span)) } else { Ok(()) }
}
