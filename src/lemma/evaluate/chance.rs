//! Expectations and independence.

use std::collections::BTreeMap;

use super::{Array, Evaluated, Evaluator, Scalar, Stuck};
use crate::lemma::tree::{Expr, Fold, Kind};

impl<'a, S: Scalar> Evaluator<'a, S> {
    pub(super) fn expectation(&mut self, variable: &'a Expr) -> Evaluated<'a, Array<S>> {
        if !variable.is_random {
            return self.value(variable);
        }
        let draws = self.by_outcome(|this| this.value(variable))?;
        let cost = draws.iter().map(Array::cost).chain(self.probabilities.iter().map(S::cost)).max().unwrap_or(1);
        self.spend(2 * cost * (draws.len() * draws[0].entries().len()) as u64)?;
        let mean = |place| S::dot(self.probabilities.iter().zip(draws.iter().map(|draw| &draw.entries()[place])));
        Ok(draws[0].refilled((0..draws[0].entries().len()).map(mean)))
    }

    /// Whether each combination of values has the product of their probabilities and, if asked, all have one law.
    ///
    /// It is enough to test those that occur: their probabilities sum to 1, so the products leave nothing for others.
    pub(super) fn are_independent(&mut self, operands: &'a [Expr], are_alike: bool) -> Evaluated<'a, bool> {
        let draws = self.by_outcome(|this| {
            let mut values = Vec::new();
            for operand in operands {
                match &operand.kind {
                    Kind::Over(Fold::Each, loops, body) => values.extend(this.collect(loops, body)?),
                    _ => values.push(this.value(operand)?),
                }
            }
            Ok(values)
        })?;
        let mut margins: Vec<Vec<(&Array<S>, S)>> = vec![Vec::new(); draws[0].len()];
        let mut joint: BTreeMap<Vec<usize>, S> = BTreeMap::new();
        for (draw, chance) in draws.iter().zip(self.probabilities.clone()) {
            let mut combination = Vec::with_capacity(draw.len());
            for (value, margin) in draw.iter().zip(&mut margins) {
                self.spend((1 + margin.len() * value.entries().len()) as u64 * value.cost().max(chance.cost()))?;
                let place = place_in(margin, value)?.unwrap_or(margin.len());
                match margin.get_mut(place) {
                    Some((_, total)) => *total = total.plus(&chance),
                    None => margin.push((value, chance.clone())),
                }
                combination.push(place);
            }
            joint.entry(combination).and_modify(|total| *total = total.plus(&chance)).or_insert(chance);
        }
        for (combination, chance) in joint {
            let factors = combination.iter().zip(&margins).map(|(&place, margin)| &margin[place].1);
            let product = factors.fold(S::whole(1), |product, factor| product.times(factor));
            if !product.minus(&chance).sign(1.0).ok_or(Stuck::TooClose)?.is_eq() {
                return Ok(false);
            }
        }
        if are_alike { self.have_one_law(&margins) } else { Ok(true) }
    }

    /// Each law sums to 1, so one that has every atom of the first has no other.
    fn have_one_law(&mut self, laws: &[Vec<(&Array<S>, S)>]) -> Evaluated<'a, bool> {
        for law in laws.iter().skip(1) {
            for (value, chance) in &laws[0] {
                self.spend((law.len() * value.entries().len()) as u64 * value.cost())?;
                let Some(place) = place_in(law, value)? else { return Ok(false) };
                if !law[place].1.minus(chance).sign(1.0).ok_or(Stuck::TooClose)?.is_eq() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn by_outcome<T>(&mut self, evaluate: impl Fn(&mut Self) -> Evaluated<'a, T>) -> Evaluated<'a, Vec<T>> {
        if self.probabilities.is_empty() {
            self.probabilities = self.values.probabilities();
        }
        (0..self.probabilities.len()).map(|outcome| self.at_outcome(outcome, &evaluate)).collect()
    }
}

/// The position of a value among the atoms of a law.
fn place_in<'a, S: Scalar>(law: &[(&Array<S>, S)], value: &Array<S>) -> Evaluated<'a, Option<usize>> {
    for (place, (atom, _)) in law.iter().enumerate() {
        let has_its_shape = atom.height() == value.height() && atom.width() == value.width();
        if has_its_shape && atom.equals(value).ok_or(Stuck::TooClose)? {
            return Ok(Some(place));
        }
    }
    Ok(None)
}
