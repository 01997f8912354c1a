//! The formula which says that an expression is defined. It is true exactly then.

use itertools::Itertools;

use super::{Algebra, Checked, Flaw, ensure};
use crate::lemma::tree::Comparison::{Above, AtLeast, AtMost, Equal, Unequal};
use crate::lemma::tree::build::{self, and, compare, implies, is, not, or, truth, versus_zero, within};
use crate::lemma::tree::{Adjective, Dim, Domain, Expr, Fold, Kind, Loop, Members, Op, Shape};

impl Algebra {
    /// That a formula is defined and true.
    pub fn holds(&mut self, formula: &Expr) -> Checked<Expr> {
        Ok(and([self.defined(formula)?, formula.clone()]))
    }

    pub fn defined(&mut self, expr: &Expr) -> Checked<Expr> {
        let condition = self.descend(expr, |algebra| match &expr.kind {
            Kind::Apply(op, operands) => algebra.defined_application(*op, operands),
            Kind::Over(fold, loops, body) => {
                let needs_a_round = matches!(fold, Fold::Min | Fold::Max);
                let has_a_round = if needs_a_round { not(&not(&truth()).for_all(loops)) } else { truth() };
                let body = algebra.defined(body)?;
                Ok(and([algebra.in_every_round(loops, body)?, has_a_round]))
            }
            Kind::Given(given, indices) if !indices.is_empty() => {
                let members = algebra.lemma.givens[*given].members.clone().ok_or(Flaw::Unsupported)?;
                let (is_member, _) = algebra.member(&members, indices, &truth())?.ok_or(Flaw::Unsupported)?;
                Ok(and([algebra.all_defined(indices)?, is_member]))
            }
            Kind::Member(_, indices) => {
                let (is_member, body) = algebra.unfolded(expr)?.ok_or(Flaw::Unsupported)?;
                Ok(and([algebra.all_defined(indices)?, is_member, algebra.defined(&body)?]))
            }
            _ => algebra.all_defined(expr.children()),
        })?;
        self.admit(&condition)?;
        Ok(condition)
    }

    fn all_defined<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Checked<Expr> {
        let conditions: Vec<_> = exprs.into_iter().map(|expr| self.defined(expr)).try_collect()?;
        Ok(and(conditions.iter().flat_map(build::conjuncts).cloned()))
    }

    /// That the loops are defined, and the formula holds in each of their rounds.
    fn in_every_round(&mut self, loops: &[Loop], formula: Expr) -> Checked<Expr> {
        loops.iter().try_rfold(formula, |inner, each| {
            let condition = each.condition.clone().unwrap_or_else(truth);
            let round = and([self.defined(&condition)?, implies(&condition, &inner)]);
            let bare = Loop { condition: None, ..each.clone() };
            let ends = match &each.domain {
                Domain::Range(first, last) => vec![self.all_defined([first, last])?, whole(first), whole(last)],
                Domain::Signs(_) => vec![self.defined(&each.value())?],
            };
            let rounds = (round != truth()).then(|| round.for_all(&[bare]));
            let formula = and(ends.into_iter().chain(rounds));
            self.admit(&formula).map(|()| formula)
        })
    }

    fn defined_application(&mut self, op: Op, operands: &[Expr]) -> Checked<Expr> {
        let index = |index: &Expr, length: Dim| match index.literal() {
            Some(first) if *first == 1.into() => truth(),
            _ => within(&build::up_to(build::variable(0), &length), index),
        };
        let needs = match (op, operands) {
            (Op::And | Op::Or | Op::Implies, _) => {
                return operands.iter().try_rfold(truth(), |later, part| {
                    let goes_on = if op == Op::Or { not(part) } else { part.clone() };
                    let formula = and([self.defined(part)?, implies(&goes_on, &later)]);
                    self.admit(&formula).map(|()| formula)
                });
            }
            (Op::If, [test, yes, no]) => {
                let branches = [implies(test, &self.defined(yes)?), implies(&not(test), &self.defined(no)?)];
                return Ok(and([self.defined(test)?, and(branches)]));
            }
            _ if op.averages() => {
                let here = self.all_defined(operands)?;
                let chance_of_failure = build::expectation(&build::indicator(&not(&here)));
                return Ok(if here.is_random { versus_zero(&chance_of_failure, Equal) } else { here });
            }
            (Op::Divide, [_, y]) => versus_zero(y, Unequal),
            (Op::Power, [base, exponent]) => power_is_defined(base, exponent),
            (Op::Entry, [x, i, j]) => and([index(i, x.shape.height()), index(j, x.shape.width())]),
            (Op::Row, [x, i]) => index(i, x.shape.height()),
            (Op::Column, [x, j]) => index(j, x.shape.width()),
            (Op::Sv, [x, k]) => and([index(k, x.shape.height()), index(k, x.shape.width())]),
            (Op::Eig, [x, k]) => and([is(Adjective::Symmetric, x), index(k, x.shape.height())]),
            (Op::EigMax | Op::EigMin | Op::Exp, [x]) if x.shape != Shape::Number => is(Adjective::Symmetric, x),
            (Op::Sqrt, [x]) => is(Adjective::Psd, x),
            (Op::Ln, [x]) => is(Adjective::Pd, x),
            (Op::Mod, [x, y]) => and([whole(x), whole(y), versus_zero(y, Above)]),
            _ => truth(),
        };
        Ok(and([self.all_defined(operands)?, needs]))
    }

    /// For a member of a family that one line defines without recursion: that it exists, and what it is.
    pub(super) fn unfolded(&mut self, expr: &Expr) -> Checked<Option<(Expr, Expr)>> {
        let Kind::Member(family, indices) = &expr.kind else { return Ok(None) };
        let lemma = self.lemma.clone();
        let [(members, body)] = &lemma.families[*family].clauses[..] else { return Ok(None) };
        self.spend(body.size)?;
        let is_recursive = body.contains(|part| matches!(part.kind, Kind::Member(other, _) if other >= *family));
        // An index that is put into a shape could make a number of a matrix, which is defined more often.
        let has_varying_shape = body.contains(|part| part.shape.atoms().any(|length| !length.free.is_empty()));
        if is_recursive || has_varying_shape { Ok(None) } else { self.member(members, indices, body) }
    }

    /// That these indices name a member, and the body at them, if the members are named by their loops' variables.
    fn member(&mut self, members: &Members, indices: &[Expr], body: &Expr) -> Checked<Option<(Expr, Expr)>> {
        // An expectation in the body holds the indices fixed, so a random one cannot be put there.
        let is_random = indices.iter().any(|index| index.is_random);
        if is_random || members.indices != members.loops.iter().map(Loop::value).collect_vec() {
            return Ok(None);
        }
        let meets = |each: &Loop| and([within(each, &each.value())].into_iter().chain(each.condition.clone()));
        let is_member = and(members.loops.iter().map(meets));
        let size = indices.iter().map(|index| index.size).max().unwrap_or(1).saturating_mul(body.size + is_member.size);
        self.hold(size.saturating_mul(8))?;
        ensure(indices.len() == members.loops.len(), Flaw::Shapes)?;
        let values = members.loops.iter().map(|each| each.variable.id).zip(indices.iter().cloned()).collect_vec();
        let is_member = and([self.in_every_round(&members.loops, truth())?, build::substitute(&is_member, &values)]);
        Ok(Some((is_member, build::substitute(body, &values))))
    }
}

fn whole(x: &Expr) -> Expr {
    let is_plain = matches!(x.kind, Kind::Size(_)) || x.literal().is_some_and(|value| value.is_integer());
    if is_plain { truth() } else { is(Adjective::Integer, x) }
}

fn power_is_defined(base: &Expr, exponent: &Expr) -> Expr {
    let invertible = is(Adjective::Invertible, base);
    let whole_power = and([whole(exponent), or([versus_zero(exponent, AtLeast), invertible.clone()])]);
    match exponent.literal() {
        Some(value) if value.is_integer() && value.is_negative() => invertible,
        Some(value) if value.is_integer() => truth(),
        _ if base.shape != Shape::Number => whole_power,
        Some(value) => versus_zero(base, if value.is_positive() { AtLeast } else { Above }),
        None => {
            let from_zero = and([compare(&Expr::number(0), AtMost, base), versus_zero(exponent, Above)]);
            or([versus_zero(base, Above), from_zero, whole_power])
        }
    }
}
