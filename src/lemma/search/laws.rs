//! Gives random variables the mean and the variance that are asked of them, and copies of one law.

use itertools::Itertools;

use super::Trial;
use super::build::normalised;
use super::plan::{Moments, Spread, Stage};
use crate::exact::Rational;
use crate::lemma::evaluate::{Analytic, Array, Assignment, Scalar};

/// The rounding of an instance that need not be near any other.
pub const COARSE: f64 = 3.0;

/// One entry of one member of a given.
#[derive(Clone, Copy)]
struct Entry {
    given: usize,
    member: usize,
    place: usize,
}

impl<'a, S: Scalar> Trial<'a, S> {
    /// Does what it can, and leaves alone what is right already. The caller checks the result.
    ///
    /// Fractions are rounded to about one part in `parts`, which keeps them short.
    pub fn impose_laws(&mut self, stage: &'a Stage, parts: f64) {
        if let Some(moments) = &stage.moments {
            self.standardise(stage.given, moments, parts);
        }
        stage.alike.iter().for_each(|givens| copy_first_law(&mut self.values, givens));
    }

    fn standardise(&mut self, given: usize, moments: &'a Moments, parts: f64) -> Option<()> {
        let (Spread::Variance(spread) | Spread::MeanSquare(spread)) = &moments.spread;
        let spread = self.known(spread)?.number().clone();
        let means = moments.mean.as_ref().map(|mean| self.known(mean).ok_or(())).transpose().ok()?;
        for entry in entries(&self.values, given) {
            let mean = match &means {
                Some(means) => means.entries()[entry.place % means.entries().len()].clone(),
                None => S::dot(entry.chances(&self.values).iter().zip(&entry.draws(&self.values))),
            };
            let variance = match moments.spread {
                Spread::Variance(_) => spread.clone(),
                Spread::MeanSquare(_) => spread.minus(&mean.times(&mean)),
            };
            self.work = self.work.checked_sub(2 * self.values.outcomes() as u64)?;
            let deviations = entry.deviations(&mut self.values, &mean, &variance, parts)?;
            entry.set(&mut self.values, deviations.iter().map(|deviation| mean.plus(deviation)));
        }
        Some(())
    }
}

/// The entries of a given, if it is random.
fn entries<S: Scalar>(values: &Assignment<S>, given: usize) -> Vec<Entry> {
    let members = values.givens[given].iter().enumerate().filter(|(_, variable)| !variable.picks.is_empty());
    let places =
        members.flat_map(|(member, variable)| (0..variable.draws[0].entries().len()).zip(std::iter::repeat(member)));
    places.map(|(place, member)| Entry { given, member, place }).collect()
}

/// Each independent part of these givens has a space of its own, and gets the chances and the values of the first.
fn copy_first_law<S: Scalar>(values: &mut Assignment<S>, givens: &[usize]) {
    let all = givens.iter().flat_map(|&given| entries(values, given));
    let parts = all.filter_map(|entry| Some((entry.space(values)?, entry))).into_group_map();
    let mut parts = parts.into_iter().sorted_by_key(|(space, _)| *space);
    let Some((first, originals)) = parts.next() else { return };
    for (space, copies) in parts {
        if values.spaces[space].len() == values.spaces[first].len() {
            values.spaces[space] = values.spaces[first].clone();
            for (copy, original) in copies.iter().zip(&originals) {
                copy.set(values, original.draws(values));
            }
        }
    }
}

impl Entry {
    fn picks<S>(self, values: &Assignment<S>) -> &[usize] {
        let lists = &values.givens[self.given][self.member].picks;
        &lists[self.place % lists.len()]
    }

    /// The first space that it depends on.
    fn space<S: Scalar>(self, values: &Assignment<S>) -> Option<usize> {
        (0..values.spaces.len()).find(|&space| values.depends_on(self.picks(values), space))
    }

    fn draws<S: Scalar>(self, values: &Assignment<S>) -> Vec<S> {
        values.givens[self.given][self.member].draws.iter().map(|draw| draw.entries()[self.place].clone()).collect()
    }

    /// The probability of each draw.
    fn chances<S: Scalar>(self, values: &Assignment<S>) -> Vec<S> {
        let mut chances = vec![S::whole(0); values.givens[self.given][self.member].draws.len()];
        for (&pick, chance) in self.picks(values).iter().zip(values.probabilities()) {
            chances[pick] = chances[pick].plus(&chance);
        }
        chances
    }

    fn set<S: Scalar>(self, values: &mut Assignment<S>, numbers: impl IntoIterator<Item = S>) {
        for (draw, number) in values.givens[self.given][self.member].draws.iter_mut().zip(numbers) {
            let mut entries = draw.entries().to_vec();
            entries[self.place] = number;
            *draw = Array::refilled(draw, entries);
        }
    }

    /// Draws of mean 0 and this variance, near those that it has less `mean` if those nearly are such.
    ///
    /// They lie on a sphere. A law with two values is one rational point of it, and every other is a reflection of that.
    fn deviations<S: Scalar>(self, values: &mut Assignment<S>, mean: &S, variance: &S, parts: f64) -> Option<Vec<S>> {
        let inner = |chances: &[S], x: &[S], y: &[S]| {
            S::dot(chances.iter().zip(&itertools::izip!(x, y).map(|(x, y)| x.times(y)).collect_vec()))
        };
        let is_zero = |x: S| x.constant().is_some_and(|x| x.is_zero());
        let less = |x: &[S], y: &S| x.iter().map(|x| x.minus(y)).collect_vec();
        let draws = less(&self.draws(values), mean);
        let chances = self.chances(values);
        if is_zero(S::dot(chances.iter().zip(&draws))) && is_zero(inner(&chances, &draws, &draws).minus(variance)) {
            return Some(draws);
        }
        if variance.approximate() <= 0.0 {
            return Some(vec![S::whole(0); draws.len()]);
        }
        let two_valued = self.two_valued(values, variance, parts)?;
        let chances = self.chances(values);
        let target = less(&draws, &S::dot(chances.iter().zip(&draws)));
        // Starting from the far side keeps the mirror's normal away from 0.
        let side = S::whole(if inner(&chances, &two_valued, &target).approximate() > 0.0 { -1 } else { 1 });
        let start = two_valued.iter().map(|x| x.times(&side)).collect_vec();
        let normal = in_parts(start.iter().zip(&target).map(|(x, y)| x.minus(y)).collect(), parts);
        let normal = less(&normal, &S::dot(chances.iter().zip(&normal)));
        let length = inner(&chances, &normal, &normal);
        if length.approximate() <= 0.0 {
            return Some(start);
        }
        let step = S::whole(2).times(&inner(&chances, &start, &normal)).over(&length);
        Some(start.iter().zip(&normal).map(|(x, normal)| x.minus(&step.times(normal))).collect())
    }

    /// v/b at the first point of its space and -b elsewhere, which has variance v and mean 0 if the odds of that point
    /// are b²/v. The odds are moved a little where b would be irrational.
    fn two_valued<S: Scalar>(self, values: &mut Assignment<S>, variance: &S, parts: f64) -> Option<Vec<S>> {
        let space = self.space(values)?;
        let first = values.spaces[space][0].clone();
        let square = variance.times(&first).over(&S::whole(1).minus(&first));
        let low = match square.constant().filter(|_| S::IS_EXACT).map(|square| square.exact_root(2)) {
            None => square.apply(Analytic::Sqrt),
            Some(Some(root)) => S::of(&root),
            Some(None) => {
                let low = S::of(&short_root(square.approximate(), parts)?);
                let total = variance.plus(&low.times(&low));
                let weights = in_parts(values.spaces[space][1..].to_vec(), parts);
                let weights =
                    weights.into_iter().map(|weight| if weight.approximate() < 1.0 { S::whole(1) } else { weight });
                let rest = normalised(weights.collect()).into_iter().map(|share| share.times(variance));
                values.spaces[space] = std::iter::once(low.times(&low)).chain(rest).map(|x| x.over(&total)).collect();
                low
            }
        };
        let mut draws = vec![low.negated(); values.givens[self.given][self.member].draws.len()];
        for outcome in (0..values.outcomes()).filter(|&outcome| values.point_of(outcome, space) == 0) {
            draws[self.picks(values)[outcome]] = variance.over(&low);
        }
        Some(draws)
    }
}

/// A fraction near the root, whose denominator is a power of 2.
fn short_root(square: f64, parts: f64) -> Option<Rational> {
    let root = Some(square.sqrt()).filter(|root| root.is_normal())?;
    let exponent = (root / parts).log2().ceil() as i32;
    Some(Rational::from((root / 2_f64.powi(exponent)).round() as i64) * Rational::from(2).pow(exponent))
}

/// Whole numbers up to `parts`, in about these proportions. Floats stay as they are.
fn in_parts<S: Scalar>(numbers: Vec<S>, parts: f64) -> Vec<S> {
    let largest = numbers.iter().map(|x| x.approximate().abs()).fold(0.0, f64::max);
    let whole = |x: &S| S::whole((x.approximate() / largest * parts).round() as i64);
    if S::IS_EXACT { numbers.iter().map(whole).collect() } else { numbers }
}
