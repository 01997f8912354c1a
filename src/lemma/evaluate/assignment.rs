//! The values of a lemma's sizes and givens.

use std::sync::Arc;

use super::{Array, Scalar};
use crate::exact::Real;

/// One instance of a lemma. When exact, every number in it is a fraction.
#[derive(Clone, Debug)]
pub struct Assignment<S = Real> {
    pub sizes: Vec<usize>,
    /// The outcomes are the product of these finite spaces, the last varying fastest. None makes one outcome.
    pub spaces: Vec<Vec<S>>,
    /// For each given, its members in order; just one unless it is a family.
    pub givens: Vec<Vec<Variable<S>>>,
}

/// One given value, which may be random.
#[derive(Clone, Debug)]
pub struct Variable<S = Real> {
    /// The values that it takes.
    pub draws: Vec<Array<S>>,
    /// Which draw each outcome takes: one list for the whole, or one for each entry. None if it is not random.
    pub picks: Vec<Arc<[usize]>>,
}

impl<S: Scalar> Variable<S> {
    pub fn fixed(value: Array<S>) -> Self {
        Self { draws: vec![value], picks: Vec::new() }
    }

    /// A random variable, from its value at each outcome.
    pub fn random(draws: Vec<Array<S>>) -> Self {
        Self { picks: vec![(0..draws.len()).collect()], draws }
    }

    pub fn at(&self, outcome: usize) -> Array<S> {
        match &self.picks[..] {
            [] => self.draws[0].clone(),
            [picks] => self.draws[picks[outcome]].clone(),
            each => {
                let entries =
                    each.iter().enumerate().map(|(place, picks)| &self.draws[picks[outcome]].entries()[place]);
                self.draws[0].refilled(entries.cloned())
            }
        }
    }
}

impl<S: Scalar> Assignment<S> {
    /// Sizes alone, which is enough to find the givens' [`Layout`](super::Layout).
    pub fn of_sizes(sizes: Vec<usize>) -> Self {
        Self { sizes, spaces: Vec::new(), givens: Vec::new() }
    }

    pub fn outcomes(&self) -> usize {
        self.spaces.iter().map(Vec::len).product()
    }

    /// The point of this space at which an outcome stands.
    pub fn point_of(&self, outcome: usize, space: usize) -> usize {
        outcome / self.period(space) % self.spaces[space].len()
    }

    /// Whether a list of picks changes with the point of this space.
    pub fn depends_on(&self, picks: &[usize], space: usize) -> bool {
        let at_first_point = |outcome: usize| outcome - self.point_of(outcome, space) * self.period(space);
        (0..picks.len()).any(|outcome| picks[outcome] != picks[at_first_point(outcome)])
    }

    fn period(&self, space: usize) -> usize {
        self.spaces[space + 1..].iter().map(Vec::len).product()
    }

    /// The probability of each outcome.
    pub fn probabilities(&self) -> Vec<S> {
        let extend = |chances: Vec<S>, space: &Vec<S>| {
            chances.iter().flat_map(|chance| space.iter().map(|factor| chance.times(factor))).collect()
        };
        self.spaces.iter().fold(vec![S::whole(1)], extend)
    }

    pub fn map<T: Scalar>(&self, change: impl Fn(&S) -> T) -> Assignment<T> {
        let variable = |variable: &Variable<S>| Variable {
            draws: variable.draws.iter().map(|draw| draw.map(&change)).collect(),
            picks: variable.picks.clone(),
        };
        Assignment {
            sizes: self.sizes.clone(),
            spaces: self.spaces.iter().map(|space| space.iter().map(&change).collect()).collect(),
            givens: self.givens.iter().map(|members| members.iter().map(variable).collect()).collect(),
        }
    }
}
