//! Expressions and shapes as text of the language.

use itertools::Itertools;

use super::{Adjective, Comparison, Dim, Domain, Expr, Fold, Kind, Lemma, Local, Loop, Op, Shape, name_in};

/// How tightly a piece of text binds, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Choice,
    Implication,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Quotient,
    Product,
    Power,
    Postfix,
}

impl Lemma {
    /// An expression of this lemma, with the parentheses that it needs.
    pub(crate) fn print(&self, expr: &Expr) -> String {
        self.within(Level::Choice, expr)
    }

    /// A shape, as it would be declared.
    pub(crate) fn print_shape(&self, shape: &Shape) -> String {
        match shape {
            Shape::Truth => "a formula".into(),
            Shape::Number => "a number".into(),
            Shape::Matrix(height, width) if width.is_one() => format!("vector({})", self.print_dim(height)),
            Shape::Matrix(height, width) => format!("matrix({}, {})", self.print_dim(height), self.print_dim(width)),
        }
    }

    pub(crate) fn print_dim(&self, dim: &Dim) -> String {
        self.print(&dim.expr())
    }

    fn within(&self, least: Level, expr: &Expr) -> String {
        let (level, text) = self.leveled(expr);
        if level < least { format!("({text})") } else { text }
    }

    fn list(&self, exprs: &[Expr]) -> String {
        exprs.iter().map(|expr| self.print(expr)).join(", ")
    }

    fn leveled(&self, expr: &Expr) -> (Level, String) {
        let member = |name: &str, indices: &[Expr]| match indices {
            [] => name.to_owned(),
            _ => format!("{name}[{}]", self.list(indices)),
        };
        let text = match &expr.kind {
            Kind::Number(value) if value.is_negative() => return (Level::Sum, value.to_string()),
            Kind::Number(value) if !value.is_integer() => return (Level::Quotient, value.to_string()),
            Kind::Number(value) => value.to_string(),
            Kind::Size(size) => self.sizes[*size].clone(),
            Kind::Local(local) => local.name.to_string(),
            Kind::Given(given, indices) => member(&self.givens[*given].name, indices),
            Kind::Member(family, indices) => member(&self.families[*family].name, indices),
            Kind::Named(name, _) => name.to_string(),
            Kind::Identity => format!("identity({})", self.print_dim(&expr.shape.height())),
            Kind::Zeros if expr.shape == Shape::Number => "0".into(),
            Kind::Zeros => {
                format!("zeros({}, {})", self.print_dim(&expr.shape.height()), self.print_dim(&expr.shape.width()))
            }
            Kind::Ones => format!("ones({})", self.print_dim(&expr.shape.height())),
            Kind::Apply(op, operands) => return self.application(*op, operands),
            Kind::Over(..) if let Some(renamed) = self.without_capture(expr) => return self.leveled(&renamed),
            Kind::Over(fold, loops, body) => {
                let rounds =
                    format!("{} {}", self.print(body), loops.iter().map(|each| self.print_loop(each)).join(" "));
                match fold {
                    Fold::Each => rounds,
                    _ => format!("{}({rounds})", name_in(&Fold::NAMED, *fold)),
                }
            }
        };
        (Level::Postfix, text)
    }

    /// A comprehension with one variable renamed, if that hides an earlier one or something else that it uses.
    pub(crate) fn without_capture(&self, expr: &Expr) -> Option<Expr> {
        let Kind::Over(fold, loops, body) = &expr.kind else { return None };
        let mut outer: Vec<&str> = Vec::new();
        expr.walk(&mut |part| match &part.kind {
            Kind::Size(size) => outer.push(&self.sizes[*size]),
            Kind::Given(given, _) => outer.push(&self.givens[*given].name),
            Kind::Member(family, _) => outer.push(&self.families[*family].name),
            Kind::Named(name, _) => outer.push(name),
            Kind::Local(local) if expr.free.contains(&local.id) => outer.push(&local.name),
            _ => {}
        });
        let repeated = loops.iter().duplicates_by(|each| &each.variable.name);
        let old = &loops.iter().filter(|each| outer.contains(&&*each.variable.name)).chain(repeated).next()?.variable;
        outer.extend(loops.iter().map(|each| &*each.variable.name));
        let name = (2..).map(|number| format!("{}{number}", old.name)).find(|name| !outer.contains(&&**name))?;
        let new = Local { id: old.id, name: name.into() };
        let rename = |part: &Expr| {
            matches!(&part.kind, Kind::Local(local) if local == old)
                .then(|| Expr::new(Kind::Local(new.clone()), part.shape.clone()))
        };
        let mut loops: Vec<_> = loops.iter().map(|each| each.replace(&rename)).collect();
        loops.iter_mut().filter(|each| each.variable == *old).for_each(|each| each.variable = new.clone());
        Some(Expr::new(Kind::Over(*fold, loops, body.replace(&rename)), expr.shape.clone()))
    }

    pub(crate) fn print_loop(&self, each: &Loop) -> String {
        let domain = match &each.domain {
            Domain::Range(first, last) => {
                format!("{}..{}", self.within(Level::Sum, first), self.within(Level::Sum, last))
            }
            Domain::Signs(length) => format!("signs({})", self.print_dim(length)),
        };
        let condition = each.condition.as_ref().map(|condition| format!(" if {}", self.within(Level::Or, condition)));
        format!("for {} in {domain}{}", each.variable.name, condition.unwrap_or_default())
    }

    fn application(&self, op: Op, operands: &[Expr]) -> (Level, String) {
        let at = |level, position: usize| self.within(level, &operands[position]);
        let joined = |level, word: &str| operands.iter().map(|operand| self.within(level, operand)).join(word);
        let call = |name: &str| (Level::Postfix, format!("{name}({})", self.list(operands)));
        match op {
            Op::If => {
                let [condition, yes, no] = [0, 1, 2].map(|position| at(Level::Implication, position));
                (Level::Choice, format!("if {condition} then {yes} else {no}"))
            }
            Op::Iff => (Level::Implication, joined(Level::Or, " iff ")),
            Op::Implies => (Level::Implication, joined(Level::Or, " implies ")),
            Op::Or => (Level::Or, joined(Level::And, " or ")),
            Op::And => (Level::And, joined(Level::Not, " and ")),
            Op::Not => (Level::Not, format!("not {}", at(Level::Sum, 0))),
            Op::Compare(comparison)
                if operands[1].kind == Kind::Zeros
                    && operands[0].kind != Kind::Zeros
                    && !operands[0].shape.is_list() =>
            {
                (Level::Comparison, format!("{} {} 0", at(Level::Sum, 0), name_in(&Comparison::NAMED, comparison)))
            }
            Op::Compare(comparison) => {
                (Level::Comparison, joined(Level::Sum, &format!(" {} ", name_in(&Comparison::NAMED, comparison))))
            }
            Op::Add => {
                let signed = |term: &Expr| match &term.kind {
                    Kind::Apply(Op::Negate, negated) => format!(" - {}", self.within(Level::Quotient, &negated[0])),
                    Kind::Number(value) if value.is_negative() => format!(" - {}", value.abs()),
                    _ => format!(" + {}", self.within(Level::Quotient, term)),
                };
                (Level::Sum, at(Level::Sum, 0) + &operands[1..].iter().map(signed).join(""))
            }
            Op::Negate => (Level::Sum, format!("-{}", at(Level::Quotient, 0))),
            Op::Multiply => {
                let right = at(Level::Power, 1);
                let sign = if right.starts_with(|c: char| c.is_ascii_digit()) { " * " } else { " " };
                (Level::Product, at(Level::Product, 0) + sign + &right)
            }
            Op::Divide => (Level::Quotient, format!("{} / {}", at(Level::Quotient, 0), at(Level::Power, 1))),
            Op::Power => {
                let exponent = match &operands[1].kind {
                    Kind::Number(value) if value.is_integer() => value.to_string(),
                    Kind::Size(_) | Kind::Local(_) => self.print(&operands[1]),
                    _ => format!("({})", self.print(&operands[1])),
                };
                (Level::Power, format!("{}^{exponent}", at(Level::Postfix, 0)))
            }
            Op::Pinv => (Level::Power, format!("{}^+", at(Level::Postfix, 0))),
            Op::Transpose => (Level::Postfix, format!("{}'", at(Level::Postfix, 0))),
            Op::Entry => {
                let is_column = operands[0].shape.width().is_one() && operands[2].literal() == Some(&1.into());
                let indices = &operands[1..if is_column { 2 } else { 3 }];
                (Level::Postfix, format!("{}[{}]", at(Level::Postfix, 0), self.list(indices)))
            }
            Op::Blocks(width) => {
                (Level::Postfix, format!("[{}]", operands.chunks(width).map(|row| self.list(row)).join("; ")))
            }
            Op::Expectation => match operands[0].operands_of(Op::Indicator) {
                Some(event) => (Level::Postfix, format!("Pr[{}]", self.list(event))),
                None => (Level::Postfix, format!("E[{}]", self.list(operands))),
            },
            Op::Norm if !operands[0].shape.is_list() => call("frobenius"),
            Op::Is(adjective) => call(name_in(&Adjective::NAMED, adjective)),
            _ => call(name_in(&Op::NAMED, op)),
        }
    }
}
