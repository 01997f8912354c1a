//! Comparing sums term by term, and expectations outcome by outcome.

use itertools::Itertools;

use super::context::{View, view};
use super::indices::entry;
use super::{Context, Effort, Prover};
use crate::exact::Rational;
use crate::lemma::tree::{Dim, Expr, Fold, Kind, Loop, Op, Shape, build};
use crate::prove::certificate::index;
use crate::prove::check::{Fact, Poly};

impl Prover {
    pub(super) fn term_by_term(&mut self, context: &mut Context, goal: &Expr, effort: Effort) -> Option<Fact> {
        let View::Sign(sign, subject) = view(goal) else { return None };
        let value = self.normal(&subject)?;
        let atoms = self.atoms_of(&value).into_iter().chain(context.atoms.iter().copied()).collect_vec();
        for domain in self.totals(context, &atoms) {
            let each =
                domain.clone().map(|domain| Loop { variable: index(context.indices, "i"), domain, condition: None });
            let Some(term) = summand(&subject, each.as_ref()).and_then(|term| self.normal(&term)) else { continue };
            let others = if effort == Effort::High { self.shifted(context, each.as_ref(), &term) } else { Vec::new() };
            let tries = std::iter::once((term, effort)).chain(others.into_iter().map(|term| (term, Effort::Low)));
            for (term, effort) in tries {
                let Some(total) = self.total(each.as_ref(), &term) else { continue };
                let rest = self.minus(&value, &total).and_then(|rest| self.reduce(&mut context.basis, &rest))?;
                if !rest.terms.is_empty() || (each.is_none() && total == term) {
                    continue;
                }
                let mut inside = self.enter(context, domain.as_ref())?;
                let claim = self.claim(sign, &term);
                let Some(fact) = self.prove(&mut inside.context, &claim, effort) else { continue };
                // What was recalled may be a multiple of the claim.
                let fact = self.logic(&claim, &[fact])?;
                let total = self.leave(&inside, fact)?;
                return self.combine(context, goal, vec![total], None);
            }
        }
        None
    }

    /// A term plus small multiples of up to two whose totals are known, as Σp = 1 lets pᵢ stand for the constant 1.
    fn shifted(&mut self, context: &Context, over: Option<&Loop>, term: &Poly) -> Vec<Poly> {
        let equations = context.zeros.iter().filter(|zero| zero.shape == term.shape);
        let bodies = equations.filter_map(|zero| summand(&self.expr(zero), over)).take(2).collect_vec();
        let bodies = bodies.iter().filter_map(|body| self.normal(body)).collect_vec();
        let sizes = [0, 1, -1, 2, -2, 4, -4].map(|halves| Rational::from(halves) / Rational::from(2));
        let multiples = |body: &Poly| sizes.iter().map(|size| body.clone().scaled(size)).collect_vec();
        let shifts = bodies.iter().map(multiples).multi_cartesian_product().skip(1);
        let shifted = |shift: Vec<Poly>| shift.iter().try_fold(term.clone(), |term, part| self.minus(&term, part));
        shifts.filter_map(shifted).collect()
    }
}

fn has_no_total(expr: &Expr) -> bool {
    !expr.contains(|part| matches!(part.kind, Kind::Over(..) | Kind::Apply(Op::Expectation, _)))
}

/// A guess at what this is the total of, from how it is written.
fn summand(expr: &Expr, over: Option<&Loop>) -> Option<Expr> {
    let expr = expr.unnamed();
    let length = over.and_then(Loop::length);
    let is_vector = |x: &Expr| length.clone().is_some_and(|length| x.shape == Shape::vector(length));
    let (op, operands) = match (&expr.kind, over) {
        (Kind::Over(Fold::Sum, loops, body), Some(each)) => {
            let rest = if loops.len() == 1 { body.clone() } else { build::sum(&loops[1..], body) };
            let rest =
                loops[0].condition.iter().fold(rest, |rest, test| build::multiply(&build::indicator(test), &rest));
            return Some(build::substitute(&rest, &[(loops[0].variable.id, each.value())]));
        }
        (Kind::Apply(op, operands), _) => (*op, &operands[..]),
        _ => return (length == Some(Dim::of(expr))).then(|| Expr::number(1)),
    };
    match (op, operands, over) {
        (Op::Expectation, [body], None) => Some(body.clone()),
        (Op::Negate, [x], _) => summand(x, over).map(|x| build::negate(&x)),
        (Op::Add, _, _) => {
            let terms = operands.iter().map(|term| summand(term, over)).collect_vec();
            // A term that is no total is its own mean, but it is left out of a sum.
            let own = |whole: &Expr| over.is_none().then(|| whole.clone());
            let is_total = terms.iter().any(Option::is_some)
                && terms.iter().zip(operands).all(|(term, whole)| term.is_some() || has_no_total(whole));
            let terms = terms.into_iter().zip(operands).filter_map(|(term, whole)| term.or_else(|| own(whole)));
            is_total.then(|| build::add(terms.collect(), &expr.shape))
        }
        (Op::Multiply, [x, y], Some(each))
            if is_vector(y) && x.shape == y.shape.transposed() && expr.free.is_empty() =>
        {
            Some(build::multiply(&entry(&build::transpose(x), each), &entry(y, each)))
        }
        (Op::Multiply, [x, y], _) => match [summand(x, over), summand(y, over)] {
            [None, Some(y)] => Some(build::multiply(x, &y)),
            [Some(x), None] => Some(build::multiply(&x, y)),
            [Some(_), Some(y)] if matches!(x.kind, Kind::Size(_)) => Some(build::multiply(x, &y)),
            // A product of totals is not a total of anything simpler.
            _ => None,
        },
        (Op::Divide, [x, y], _) => Some(build::multiply(&summand(x, over)?, &build::power(y, -1))),
        (Op::Sum, [x], Some(each)) if is_vector(x) => Some(entry(x, each)),
        (Op::Norm1, [x], Some(each)) if is_vector(x) => Some(Expr::apply(Op::Abs, [entry(x, each)], Shape::Number)),
        (Op::Power, [x, two], Some(each)) if two.literal() == Some(&2.into()) => {
            x.operands_of(Op::Norm).filter(|x| is_vector(&x[0])).map(|x| build::power(&entry(&x[0], each), 2))
        }
        _ => None,
    }
}
