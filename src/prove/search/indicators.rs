//! The polynomial facts that an indicator obeys, each shown by its two cases.

use std::time::Duration;

use super::context::{View, negation, view};
use super::{Context, Effort, Prover};
use crate::exact::Rational;
use crate::lemma::tree::{Comparison, Expr, Shape, build};
use crate::prove::check::formula::Sign;
use crate::prove::check::{Rule, Term};
use crate::prove::numbers;

impl Prover {
    /// An indicator J is its own square, and has the sign of its condition: if that is p ≥ 0, then Jp ≥ 0 ≥ (1 − J)p.
    pub(super) fn learn_indicator(&mut self, context: &mut Context, position: u32, condition: &Expr) -> Option<()> {
        let meaning = self.step(Rule::Indicator { condition: condition.clone() })?;

        let on = self.kernel.algebra.atom(position).clone();
        let off = build::subtract(&Expr::number(1), &on);
        let cases = [(condition.clone(), on.clone(), 1), (negation(condition), off.clone(), 0)];
        for (case, _, level) in &cases {
            if let Some(fact) = self.prove(context, case, Effort::Glance) {
                let level = self.logic(&build::equal(&on, &Expr::number(*level)), &[meaning, fact])?;
                return self.learn(context, level);
            }
        }
        let mut claims = vec![build::equal(&build::power(&on, 2), &on)];
        for (case, switch, _) in &cases {
            claims.push(build::versus_zero(switch, Comparison::AtLeast));
            match view(case) {
                View::Sign(Sign::Nonzero, _) => {}
                View::Sign(sign, value) if value.shape == Shape::Number => {
                    let comparison = if sign == Sign::Zero { Comparison::Equal } else { Comparison::AtLeast };
                    claims.push(build::versus_zero(&build::multiply(switch, &value), comparison));
                }
                _ => {}
            }
        }
        for claim in claims {
            let mut facts = Vec::new();
            for (case, _, level) in &cases {
                let supposition = self.step(Rule::Suppose { formula: case.clone() })?;
                let level = self.logic(&build::equal(&on, &Expr::number(*level)), &[meaning, supposition])?;
                let mut inner = Context::default();
                self.learn(&mut inner, level);
                self.complete(&mut inner.basis, 0, 0);
                let choices = [vec![], vec![Term::Number(Rational::ONE)], vec![Term::Fact(supposition)]];
                let fact = choices.into_iter().find_map(|terms| self.combine(&mut inner, &claim, terms, None))?;
                facts.push(self.step(Rule::Discharge { supposition, fact })?);
            }
            let fact = self.logic(&claim, &facts)?;
            self.learn(context, fact);
        }
        for (case, switch, _) in &cases {
            self.learn_boundary(context, case, switch);
        }
        self.relate_indicator(context, &on, condition)
    }

    /// If the case is p ≥ 0 and p ≤ 0 is known, then Jp = 0.
    fn learn_boundary(&mut self, context: &mut Context, case: &Expr, switch: &Expr) -> Option<()> {
        let View::Sign(Sign::Nonnegative, value) = view(case) else { return None };
        let opposite = self.normal(&build::negate(&value)).filter(|value| value.shape == Shape::Number)?;
        let known = self.exactly(context, Sign::Nonnegative, &opposite, Effort::Glance)?;
        let level = self.normal(switch).and_then(|x| self.exactly(context, Sign::Nonnegative, &x, Effort::Glance))?;
        self.learn_term(context, Term::Multiply(vec![Term::Fact(level), Term::Fact(known)]));
        self.learn_axiom(context, "antisymmetry", &[&build::multiply(switch, &value), &Expr::number(0)])
    }

    /// Writes the indicator of `and`, `or` or `not` by the indicators of the parts.
    fn relate_indicator(&mut self, context: &mut Context, indicator: &Expr, condition: &Expr) -> Option<()> {
        let one = Expr::number(1);
        let product = |factors: Vec<Expr>| factors.into_iter().reduce(|x, y| build::multiply(&x, &y));
        let opposite = |part: &Expr| build::subtract(&one, &build::indicator(part));
        let same = match view(condition) {
            View::And(parts) => product(parts.iter().map(build::indicator).collect())?,
            View::Or(parts) => build::subtract(&one, &product(parts.iter().map(opposite).collect())?),
            _ => {
                let denial = self.normal(&build::indicator(&build::not(condition)))?;
                let is_met = self.atoms_of(&denial).iter().all(|atom| context.atoms.contains(atom));
                is_met.then(|| opposite(&build::not(condition)))?
            }
        };
        let deadline = self.at_most(Duration::from_secs(1));
        let fact = numbers::prove(&mut self.kernel, &[], &build::equal(indicator, &same), &deadline)?;
        self.learn(context, fact)
    }
}
