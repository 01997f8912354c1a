//! Formulas, as `and`, `not` and `all` over two kinds of comparison, and what follows by logic alone.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Algebra, Checked, Flaw, Poly, ensure};
use crate::lemma::tree::build::{self, and, compare, equal, implies, is, not, subtract, within};
use crate::lemma::tree::{Adjective, Comparison, Expr, Fold, Kind, Loop, Op, Shape};

/// What is known of a number. Of a matrix, only that it is 0 or that it is positive semidefinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    Zero,
    Nonnegative,
    Positive,
    Nonzero,
}

/// The top of a formula.
pub enum Formula {
    And(Vec<Expr>),
    Not(Expr),
    /// One loop, with no condition.
    All(Loop, Expr),
    Zero(Expr),
    /// Of a matrix: symmetric and positive semidefinite.
    Nonnegative(Expr),
    Other,
}

pub fn open(formula: &Expr) -> Formula {
    let none_of = |parts: Vec<Expr>| Formula::Not(and(parts));
    match &formula.unnamed().kind {
        Kind::Over(Fold::Any, loops, body) => Formula::Not(not(body).for_all(loops)),
        Kind::Over(Fold::All, loops, body) if !loops.is_empty() => {
            let condition = loops[0].condition.clone().unwrap_or_else(build::truth);
            let rest = implies(&condition, &body.clone().for_all(&loops[1..]));
            Formula::All(Loop { condition: None, ..loops[0].clone() }, rest)
        }
        Kind::Apply(op, operands) => match (op, &operands[..]) {
            (Op::And, _) => Formula::And(operands.clone()),
            (Op::Or, _) => none_of(operands.iter().map(not).collect()),
            (Op::Not, [x]) => Formula::Not(x.clone()),
            (Op::Implies, [x, y]) => none_of(vec![x.clone(), not(y)]),
            (Op::Iff, [x, y]) => Formula::And(vec![implies(x, y), implies(y, x)]),
            (Op::If, [test, yes, no]) => Formula::And(vec![implies(test, yes), implies(&not(test), no)]),
            (Op::Compare(comparison), [x, y]) => open_comparison(x, *comparison, y),
            (Op::Is(adjective), [x]) => meaning(*adjective, x).map_or(Formula::Other, |same| open(&same)),
            _ => Formula::Other,
        },
        _ => Formula::Other,
    }
}

fn open_comparison(left: &Expr, comparison: Comparison, right: &Expr) -> Formula {
    match comparison.ascending(left, right) {
        (x, Comparison::Unequal, y) => Formula::Not(equal(x, y)),
        (x, Comparison::Equal, y) => Formula::Zero(subtract(&spread(x, &y.shape), &spread(y, &x.shape))),
        (x, Comparison::Precedes, y) => Formula::Nonnegative(subtract(y, x)),
        (x, order, y) if x.shape != Shape::Number || y.shape != Shape::Number => {
            open(&in_every_entry([x, y], |[x, y]| compare(x, order, y)))
        }
        (x, Comparison::Below, y) => Formula::Not(compare(x, Comparison::AtLeast, y)),
        (x, _, y) => Formula::Nonnegative(subtract(y, x)),
    }
}

/// A number that is compared with a vector stands in every entry.
fn spread(x: &Expr, other: &Shape) -> Expr {
    match other {
        _ if x.shape != Shape::Number || *other == Shape::Number => x.clone(),
        _ if x.literal().is_some_and(|value| value.is_zero()) => build::zeros(other),
        _ => build::multiply(
            &build::multiply(x, &build::ones(other.height())),
            &build::transpose(&build::ones(other.width())),
        ),
    }
}

fn meaning(adjective: Adjective, x: &Expr) -> Option<Expr> {
    let one = Expr::number(1);
    let is_number = x.shape == Shape::Number;
    let gram = || build::multiply(&build::transpose(x), x);
    Some(match adjective {
        Adjective::Positive => compare(x, Comparison::Above, &Expr::number(0)),
        Adjective::Nonnegative => compare(x, Comparison::AtLeast, &Expr::number(0)),
        Adjective::Integer if !is_number => in_every_entry([x], |[entry]| is(adjective, entry)),
        Adjective::Signs => in_every_entry([x], |[entry]| equal(&build::power(entry, 2), &one)),
        Adjective::Unit if x.shape.width().is_one() => equal(&gram(), &one),
        Adjective::Probability => {
            and([is(Adjective::Nonnegative, x), equal(&Expr::apply(Op::Sum, [x.clone()], Shape::Number), &one)])
        }
        Adjective::Symmetric => equal(&build::transpose(x), x),
        Adjective::Psd => build::versus_zero(x, Comparison::Follows),
        Adjective::Pd if is_number => is(Adjective::Positive, x),
        Adjective::Pd => and([is(Adjective::Psd, x), is(Adjective::Invertible, x)]),
        Adjective::Invertible if is_number => build::versus_zero(x, Comparison::Unequal),
        Adjective::Orthogonal => equal(&gram(), &build::identity(x.shape.width())),
        Adjective::Projection => and([is(Adjective::Symmetric, x), equal(&build::multiply(x, x), x)]),
        _ => return None,
    })
}

/// The sides have one shape, except that a number stands for itself in every entry.
fn in_every_entry<const N: usize>(sides: [&Expr; N], say: impl Fn(&[Expr; N]) -> Expr) -> Expr {
    let shape = sides.iter().map(|side| &side.shape).find(|shape| **shape != Shape::Number).unwrap_or(&Shape::Number);
    let loops = [shape.height(), shape.width()].into_iter().zip(build::unused_id(sides)..);
    let loops = loops.map(|(length, id)| (!length.is_one()).then(|| build::up_to(build::variable(id), &length)));
    let loops = loops.collect_vec();
    let indices = loops.iter().map(|each| each.as_ref().map_or_else(|| Expr::number(1), Loop::value));
    let entry = |side: &Expr| match side.shape {
        Shape::Number => side.clone(),
        _ => Expr::apply(Op::Entry, [side.clone()].into_iter().chain(indices.clone()).collect_vec(), Shape::Number),
    };
    say(&sides.map(entry)).for_all(&loops.iter().flatten().cloned().collect_vec())
}

/// The sign that a formula gives to a value, if that is all that it says.
pub fn literal(formula: &Expr) -> Option<(Sign, Expr)> {
    match open(formula) {
        Formula::Zero(x) => Some((Sign::Zero, x)),
        Formula::Nonnegative(x) => Some((Sign::Nonnegative, x)),
        Formula::Not(denied) => match literal(&denied).filter(|(_, x)| x.shape == Shape::Number)? {
            (Sign::Zero, x) => Some((Sign::Nonzero, x)),
            (Sign::Nonzero, x) => Some((Sign::Zero, x)),
            (Sign::Nonnegative, x) => Some((Sign::Positive, build::negate(&x))),
            (Sign::Positive, x) => Some((Sign::Nonnegative, build::negate(&x))),
        },
        _ => None,
    }
}

/// What `all(...)` says of one value.
pub fn instance(formula: &Expr, value: &Expr) -> Checked<Expr> {
    let Formula::All(each, body) = open(formula) else { return Err(Flaw::Form) };
    ensure(each.value().shape == value.shape, Flaw::Shapes)?;
    // An expectation in the body holds the loop's variable fixed.
    ensure(!value.is_random, Flaw::Form)?;
    ensure(body.size.saturating_mul(value.size) <= 1 << 22, Flaw::TooLarge)?;
    Ok(implies(&within(&each, value), &build::substitute(&body, &[(each.variable.id, value.clone())])))
}

impl Algebra {
    /// The canonical form of a formula. A comparison is scaled so that its first coefficient is ±1.
    pub fn proposition(&mut self, formula: &Expr) -> Checked<Expr> {
        if let Some(known) = self.formulas.get(formula).cloned() {
            return self.spend(formula.size).map(|()| known);
        }
        ensure(formula.shape == Shape::Truth, Flaw::Form)?;
        let canonical = self.descend(formula, |algebra| match open(formula) {
            Formula::And(parts) => {
                parts.iter().map(|part| algebra.proposition(part)).process_results(|parts| and(parts))
            }
            Formula::Not(denied) => Ok(not(&algebra.proposition(&denied)?)),
            Formula::All(each, body) => algebra.bound(Fold::All, &[each], &body, &Shape::Truth),
            Formula::Zero(x) => algebra.comparison(&x, Comparison::Equal),
            Formula::Nonnegative(x) => algebra.comparison(&x, Comparison::Follows),
            Formula::Other => match formula.operands_of(Op::Is(Adjective::Integer)) {
                Some([x]) if algebra.normal(x).is_ok_and(|x| algebra.is_whole(&x)) => Ok(build::truth()),
                _ => algebra.rebuilt(formula.unnamed()),
            },
        })?;
        self.hold(16 * canonical.size.min(1 << 24))?;
        self.formulas.insert(formula.clone(), canonical.clone());
        Ok(canonical)
    }

    fn comparison(&mut self, x: &Expr, comparison: Comparison) -> Checked<Expr> {
        let poly = self.normal(x)?;
        let is_equation = comparison == Comparison::Equal;
        ensure(is_equation || poly.shape.is_square(), Flaw::Shapes)?;
        if let Some(value) = poly.as_constant() {
            let holds = value.is_zero() || (value.is_positive() && !is_equation);
            return Ok(if holds { build::truth() } else { not(&build::truth()) });
        }
        let first = poly.terms.values().next_back().ok_or(Flaw::Form)?;
        let scale = if is_equation { first.recip() } else { first.abs().recip() };
        let comparison = if poly.shape == Shape::Number && !is_equation { Comparison::AtLeast } else { comparison };
        Ok(build::versus_zero(&self.expr(&poly.scaled(&scale)), comparison))
    }

    fn is_whole(&self, poly: &Poly) -> bool {
        let is_whole = |&atom: &u32| {
            matches!(self.atom(atom).kind, Kind::Size(_) | Kind::Local(_) | Kind::Apply(Op::Floor | Op::Ceil, _))
        };
        poly.terms.iter().all(|(monomial, value)| value.is_integer() && monomial.scalars.iter().all(is_whole))
    }

    /// Whether unit propagation finds these formulas and the negation of the claim to contradict each other.
    pub fn entails(&mut self, formulas: &[Expr], claim: &Expr) -> Checked<bool> {
        let mut news = vec![(build::truth(), true), (self.proposition(claim)?, false)];
        for formula in formulas {
            news.push((self.proposition(formula)?, true));
        }
        let mut known = HashMap::new();
        let mut denied: Vec<Expr> = Vec::new();
        while !news.is_empty() {
            while let Some((formula, holds)) = news.pop() {
                self.spend(formula.size)?;
                match (known.insert(formula.clone(), holds), &formula.kind) {
                    (Some(before), _) if before != holds => return Ok(true),
                    (None, Kind::Apply(Op::Not, parts)) => news.push((parts[0].clone(), !holds)),
                    (None, Kind::Apply(Op::And, parts)) if holds => {
                        news.extend(parts.iter().map(|x| (x.clone(), true)))
                    }
                    (None, Kind::Apply(Op::And, _)) => denied.push(formula),
                    _ => {}
                }
            }
            for conjunction in &denied {
                self.spend(conjunction.size)?;
                let parts = conjunction.children();
                match parts.into_iter().filter(|part| value_of(part, &known) != Some(true)).collect_vec()[..] {
                    [] => return Ok(true),
                    [last] if !known.contains_key(last) => news.push((last.clone(), false)),
                    _ => {}
                }
            }
        }
        Ok(false)
    }
}

fn value_of(formula: &Expr, known: &HashMap<Expr, bool>) -> Option<bool> {
    known.get(formula).copied().or_else(|| match &formula.kind {
        Kind::Apply(Op::Not, parts) => value_of(&parts[0], known).map(|holds| !holds),
        Kind::Apply(Op::And, parts) => {
            let values = parts.iter().map(|part| value_of(part, known)).collect_vec();
            if values.contains(&Some(false)) { Some(false) } else { (!values.contains(&None)).then_some(true) }
        }
        _ => None,
    })
}
