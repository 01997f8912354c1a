//! Builds a given in its form, from small fractions or from the parameters of a descent.

use std::cmp::Ordering;

use super::chance::{Picks, outcomes};
use super::laws::COARSE;
use super::plan::{Form, Pattern, Plan, Stage};
use super::{Space, Trial};
use crate::lemma::evaluate::{Array, Assignment, Layout, Scalar, Variable};
use crate::lemma::tree::Expr;

/// Building is not charged as work, so it inverts no larger matrix of fractions than this.
pub const LARGEST_INVERSE: usize = 8;

/// Where the numbers come from.
pub trait Source<S> {
    /// A number below `count`, of which 0 is the plainest.
    fn choose(&mut self, count: usize) -> usize;
    /// Says that the next numbers are those of another value.
    fn begin(&mut self) {}
    fn free(&mut self) -> S;
    /// A number from 0 up, or if strict above 0.
    fn gap(&mut self, is_strict: bool) -> S;
    /// A number from 0 to 1, without either end that is strict.
    fn proportion(&mut self, is_strict: [bool; 2]) -> S;
    /// A number that can stand in an instance, near this one on that side.
    fn usable(&self, number: S, side: Ordering) -> S;
    /// How far inside a cone to stay, where an equation is still to be solved.
    fn clearance(&self) -> S;
}

/// The lower and the upper bound of an entry, each with whether it is strict.
pub type Range<S> = [Option<(S, bool)>; 2];

pub struct Builder<'a, S, R> {
    pub trial: Trial<'a, S>,
    pub source: &'a mut R,
    picks: Vec<Picks>,
    /// The eigenvectors that matrices share when they are made to commute.
    pub frame: Option<Array<S>>,
}

impl<'a, S: Scalar, R: Source<S>> Builder<'a, S, R> {
    pub fn new(space: &'a Space, plan: &'a Plan, sizes: &[usize], layouts: &'a [Layout], source: &'a mut R) -> Self {
        let (spaces, picks) = outcomes(&space.lemma, plan, layouts, source);
        let values = Assignment { sizes: sizes.to_vec(), spaces, givens: vec![Vec::new(); layouts.len()] };
        Self { trial: Trial::new(space, plan, layouts, values), source, picks, frame: None }
    }

    /// Gives the stage's given a value. Where its form cannot be had, its entries are free.
    pub fn build(&mut self, stage: &'a Stage) {
        let Layout { height, width, .. } = self.trial.layouts[stage.given];
        if let Some(variable) = self.trial.defined(stage) {
            self.trial.values.givens[stage.given] = vec![variable];
            return;
        }
        let ranges = self.trial.ranges(stage);
        let mut members = Vec::new();
        self.source.begin();
        for (picks, ranges) in self.picks[stage.given].clone().into_iter().zip(ranges.chunks(height * width)) {
            let count = picks.iter().flat_map(|picks| picks.iter()).max().map_or(1, |last| last + 1);
            let mut draw = |_| self.in_form(stage, ranges).unwrap_or_else(|| self.dense(height, width));
            members.push(Variable { draws: (0..count).map(&mut draw).collect(), picks });
        }
        self.trial.values.givens[stage.given] = members;
        self.trial.impose_laws(stage, COARSE);
    }

    fn in_form(&mut self, stage: &'a Stage, ranges: &[Range<S>]) -> Option<Array<S>> {
        let Layout { height, width, .. } = self.trial.layouts[stage.given];
        Some(match &stage.form {
            Form::Entries { pattern, is_whole, is_decreasing } => {
                let is_free = ranges.iter().flatten().all(Option::is_none);
                let array = match is_free && !is_whole {
                    true => self.structured(height, width, *pattern),
                    false => Array::new(height, width, ranges.iter().map(|range| self.within(range, *is_whole))),
                };
                arranged(&array, *pattern, *is_decreasing)
            }
            Form::Signs => Array::from_fn(height, width, |_, _| self.sign()),
            Form::Equal(_) => return None,
            Form::Cone { floor, ceiling, is_strict } => {
                let [floor, ceiling] =
                    [floor, ceiling].map(|limit| limit.as_ref().and_then(|limit| self.trial.known(limit)));
                let clearance = if stage.solves { self.source.clearance() } else { S::whole(0) };
                let slack = self.semidefinite(height, *is_strict);
                let slack = slack.zip(&Array::identity(height, height), |entry, one| entry.plus(&clearance.times(one)));
                match (floor, ceiling) {
                    (Some(floor), Some(ceiling)) => {
                        floor.zip(&self.part_of(&ceiling.zip(&floor, S::minus), &slack)?, S::plus)
                    }
                    (Some(floor), None) => floor.zip(&slack, S::plus),
                    (None, ceiling) => ceiling?.zip(&slack, S::minus),
                }
            }
            Form::Congruent { model, by_rows } => {
                let model = self.trial.model(stage, model.as_ref(), *by_rows)?;
                let rows = model.times(&self.rotation(model.width()));
                if *by_rows { rows } else { rows.transposed() }
            }
            Form::Sphere { radius, is_ball } => {
                let radius = self.source.usable(self.trial.number(radius)?, Ordering::Less);
                let radius = if *is_ball { radius.times(&self.source.proportion([false; 2])) } else { radius };
                let point = self.direction(height * width);
                let signed = |(entry, range): (&S, &Range<S>)| match range {
                    [Some((floor, _)), _] if floor.approximate() >= 0.0 && entry.approximate() < 0.0 => entry.negated(),
                    _ => entry.clone(),
                };
                Array::new(height, width, point.iter().zip(ranges).map(signed).map(|entry| entry.times(&radius)))
            }
            Form::Simplex(total) => {
                let total = self.trial.known(total)?;
                let weights =
                    ranges.iter().map(|[floor, _]| self.source.gap(floor.as_ref().is_some_and(|floor| floor.1)));
                Array::new(height, width, normalised(weights.collect())).times(&total)
            }
            Form::Idempotent { is_symmetric } => {
                let most = if S::IS_EXACT { height.min(LARGEST_INVERSE) } else { height };
                let rank = (1 + self.source.choose(most + 1)) % (most + 1);
                let columns = self.dense(height, rank);
                let rows = if *is_symmetric { columns.transposed() } else { self.dense(rank, height) };
                projector(&columns, &rows)?
            }
        })
    }

    fn within(&mut self, range: &Range<S>, is_whole: bool) -> S {
        let [floor, ceiling] = [Ordering::Greater, Ordering::Less].map(|side| {
            let (limit, is_strict) = range[usize::from(side.is_lt())].clone()?;
            Some((self.source.usable(limit, side), is_strict))
        });
        if is_whole {
            let inward = |(limit, is_strict): (S, bool), sign: f64| {
                let limit = sign * limit.approximate();
                (sign * if is_strict { limit.floor() + 1.0 } else { limit.ceil() }).clamp(-1e15, 1e15) as i64
            };
            let reach = [4, 4, 12, 12, 50, 1000][self.source.choose(6)];
            let high = ceiling.map(|ceiling| inward(ceiling, -1.0));
            let low = floor.map_or(high.map_or(-reach / 2, |high| high - reach), |floor| inward(floor, 1.0));
            let count = high.map_or(reach, |high| high - low).clamp(0, 1 << 20) + 1;
            return S::whole(low + self.source.choose(count as usize) as i64);
        }
        match (floor, ceiling) {
            (Some((low, is_above)), Some((high, is_below))) => {
                low.plus(&high.minus(&low).times(&self.source.proportion([is_above, is_below])))
            }
            (Some((low, is_strict)), None) => low.plus(&self.source.gap(is_strict)),
            (None, Some((high, is_strict))) => high.minus(&self.source.gap(is_strict)),
            (None, None) => self.source.free(),
        }
    }

    /// A matrix between 0 and D in the semidefinite order: DG(G'DG + W)⁺G'D, which can be any such matrix.
    fn part_of(&mut self, whole: &Array<S>, slack: &Array<S>) -> Option<Array<S>> {
        let size = whole.height();
        if S::IS_EXACT && size > LARGEST_INVERSE {
            return Some(whole.times(&Array::Number(self.source.proportion([false; 2]))));
        }
        let mix = if self.source.choose(3) == 2 {
            self.structured(size, size, Pattern::Free)
        } else {
            Array::identity(size, size)
        };
        let outer = whole.times(&mix);
        let inner = mix.transposed().times(&outer).zip(slack, S::plus);
        Some(outer.times(&inner.pseudo_inverse()?).times(&outer.transposed()))
    }
}

impl<'a, S: Scalar> Trial<'a, S> {
    /// The value of a given that an equation defines.
    pub fn defined(&mut self, stage: &'a Stage) -> Option<Variable<S>> {
        let Form::Equal(value) = &stage.form else { return None };
        if !self.space.lemma.givens[stage.given].is_random {
            return self.known(value).map(Variable::fixed);
        }
        let draws = (0..self.values.outcomes()).map(|outcome| self.known_at(value, outcome));
        draws.collect::<Option<_>>().map(Variable::random)
    }

    /// The rows whose inner products a congruent given repeats, padded to its length.
    pub fn model(&mut self, stage: &Stage, model: Option<&'a Expr>, by_rows: bool) -> Option<Array<S>> {
        let Layout { height, width, .. } = self.layouts[stage.given];
        let [count, length] = if by_rows { [height, width] } else { [width, height] };
        let model = match model {
            Some(model) => self.known(model).map(|model| if by_rows { model } else { model.transposed() })?,
            None => Array::identity(count, count),
        };
        let padded = |i, j| if j < model.width() { model.at(i, j).clone() } else { S::whole(0) };
        (model.width() <= length).then(|| Array::from_fn(count, length, padded))
    }

    /// The range of each entry of each member. A bound is linear, so its values at 0 and at 1 locate it.
    pub fn ranges(&mut self, stage: &'a Stage) -> Vec<Range<S>> {
        let Layout { members, height, width } = self.layouts[stage.given];
        let mut ranges = vec![[None, None]; members * height * width];
        let is_random = self.space.lemma.givens[stage.given].is_random;
        for fact in stage.bounds.iter().map(|&fact| &self.plan.facts[fact]) {
            let [at_zero, at_one] = [0, 1].map(|value| {
                let constant = Variable::fixed(Array::from_fn(height, width, |_, _| S::whole(value)));
                self.values.givens[stage.given] = vec![constant; members];
                self.residuals(fact, is_random).unwrap_or_default()
            });
            if ranges.len() != 1 && ranges.len() != at_zero.len() {
                continue;
            }
            for (place, (at_zero, at_one)) in at_zero.iter().zip(&at_one).enumerate() {
                let slope = at_one.minus(at_zero);
                let Some(sign) = slope.sign(0.0).filter(|sign| sign.is_ne()) else { continue };
                let limit = at_zero.over(&slope).negated();
                let place = if ranges.len() == 1 { 0 } else { place };
                let known: &mut Option<(S, bool)> = &mut ranges[place][usize::from(sign.is_lt())];
                let order = known.as_ref().and_then(|(known, _)| limit.order(known)).unwrap_or(sign);
                if order == sign || (order.is_eq() && fact.is_strict()) {
                    *known = Some((limit, fact.is_strict()));
                }
            }
        }
        ranges
    }
}

/// The array with its pattern imposed, from the entries on and above the diagonal, and sorted if it is to decrease.
pub fn arranged<S: Scalar>(array: &Array<S>, pattern: Pattern, is_decreasing: bool) -> Array<S> {
    let entry = |i: usize, j: usize| match pattern {
        Pattern::Diagonal if i != j => S::whole(0),
        _ => array.at(i.min(j), i.max(j)).clone(),
    };
    if pattern != Pattern::Free {
        return Array::from_fn(array.height(), array.width(), entry);
    }
    let mut entries = array.entries().to_vec();
    if is_decreasing {
        entries.sort_by(|x, y| y.approximate().total_cmp(&x.approximate()));
    }
    array.refilled(entries)
}

/// The projection onto the span of these columns, along the null space of these rows.
pub fn projector<S: Scalar>(columns: &Array<S>, rows: &Array<S>) -> Option<Array<S>> {
    Some(columns.times(&rows.times(columns).pseudo_inverse()?).times(rows))
}

/// Weights over their sum. If all are 0, the first is 1.
pub fn normalised<S: Scalar>(mut weights: Vec<S>) -> Vec<S> {
    if S::total(weights.iter()).sign(0.0).is_none_or(Ordering::is_eq) {
        weights[0] = S::whole(1);
    }
    let total = S::total(weights.iter());
    weights.iter().map(|weight| weight.over(&total)).collect()
}
