//! Instances derived from a lemma's text, and the search for a counterexample among them.
//!
//! Nothing here decides anything: whatever it finds is evaluated afresh, exactly, by whoever asked.

mod build;
mod chance;
mod descent;
mod draw;
mod dual;
mod equations;
mod facts;
mod hunter;
mod laws;
mod matrices;
mod minimise;
mod parameters;
mod plan;
mod round;
mod simplify;
mod slack;
mod trial;

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use self::facts::{Splitter, givens_in};
pub use self::hunter::Hunter;
use self::plan::Plan;
use self::trial::Trial;
use super::evaluate::{Assignment, Evaluator, Layout};
use super::tree::{Expr, Lemma, Role, Shape};
use crate::exact::{Rational, Real};

/// The largest size that is drawn unasked.
const LARGEST_SIZE: usize = 100;
/// The most numbers in a drawn instance.
const MOST_NUMBERS: usize = 40_000;
/// How many orders of the givens are compared.
const ORDERS: u64 = 12;

/// Gives a number below its argument. The lower that is, the simpler the instance.
pub type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

/// The instances of a lemma, perhaps without one hypothesis or at fixed sizes.
pub struct Space {
    lemma: Arc<Lemma>,
    dropped: Option<usize>,
    fixed: Vec<Option<usize>>,
    /// The sizes of the numbers in the lemma, but for 0.
    constants: Vec<Rational>,
    plans: OnceLock<Vec<Plan>>,
    usual_cost: OnceLock<u64>,
}

impl Space {
    /// `dropped` is a position in the lemma's lines, and `sizes` has an entry for each of its sizes.
    pub fn new(lemma: Arc<Lemma>, dropped: Option<usize>, sizes: Vec<Option<usize>>) -> Self {
        let mut constants = Vec::new();
        for line in &lemma.lines {
            line.formula.walk(&mut |part| constants.extend(part.literal().map(Rational::abs)));
        }
        let constants = constants.into_iter().filter(|value| !value.is_zero() && value.bits() < 256).unique().collect();
        Self { lemma, dropped, fixed: sizes, constants, plans: OnceLock::new(), usual_cost: OnceLock::new() }
    }

    fn hypotheses(&self) -> impl Iterator<Item = &Expr> {
        let lines = self.lemma.lines.iter().enumerate();
        lines
            .filter(|(place, line)| line.role == Role::Assume && Some(*place) != self.dropped)
            .map(|(_, line)| &line.formula)
    }

    /// The hypotheses of which this is the last given.
    pub fn hypotheses_ending_at(&self, given: usize) -> Vec<&Expr> {
        self.hypotheses().filter(|hypothesis| givens_in(&self.lemma, hypothesis).last() == Some(&given)).collect()
    }

    /// From the easiest to the hardest.
    fn plans(&self) -> &[Plan] {
        self.plans.get_or_init(|| {
            let givens = &self.lemma.givens;
            let is_number = |&given: &usize| givens[given].shape == Shape::Number && !givens[given].is_random;
            let plan = |variant: u64| {
                let mut random = fastrand::Rng::with_seed(variant);
                let mut order = (0..givens.len()).collect_vec();
                match variant {
                    0 => {}
                    1 => order.reverse(),
                    2 => order.sort_by_key(|given| !is_number(given)),
                    3 => order.sort_by_key(is_number),
                    _ => random.shuffle(&mut order),
                }
                let mut choose = |count| variant as usize % count;
                let mut splitter = Splitter { lemma: &self.lemma, choose: &mut choose, facts: Vec::new() };
                self.hypotheses().for_each(|hypothesis| splitter.split(hypothesis, &[]));
                Plan::new(&self.lemma, splitter.facts, &order)
            };
            let is_long = self.hypotheses().map(|hypothesis| hypothesis.size).sum::<usize>() > 5000;
            (0..if is_long { 1 } else { ORDERS }).map(plan).sorted_by_key(|plan| plan.difficulty).collect()
        })
    }

    /// Mostly one of the easiest plans.
    fn plan(&self, choose: Choose) -> &Plan {
        let plans = self.plans();
        let easiest = plans.partition_point(|plan| plan.difficulty == plans[0].difficulty);
        let count = if choose(8) == 7 { plans.len() } else { easiest };
        &plans[choose(count)]
    }

    /// A largest size, from so many steps of a ladder that ends at 100.
    fn reach(&self, steps: u32, choose: Choose) -> usize {
        const LADDER: [usize; 12] = [3, 4, 5, 6, 8, 11, 16, 24, 34, 48, 70, LARGEST_SIZE];
        LADDER[choose(LADDER.len().min(steps as usize + 1))]
    }

    /// Sizes up to `reach`, or further if the shapes or the hypotheses on sizes need that, with their layouts.
    ///
    /// If no sizes meet those hypotheses, they are the first that have layouts.
    fn sizes(
        &self,
        plan: &Plan,
        reach: usize,
        choose: Choose,
        arrange: fn(&mut [usize]),
    ) -> Option<(Vec<usize>, Vec<Layout>)> {
        let mut blocked = None;
        let tries = if self.fixed.contains(&None) { 200 } else { 1 };
        for round in 0..tries {
            let reach = reach + round * round / 128;
            // Of large sizes, often only one matters, and the others just cost.
            let mut size = || match choose(4) {
                _ if reach <= 4 => 1 + choose(reach),
                0 => 1 + choose(3),
                _ => reach - choose(reach / 3 + 1),
            };
            let mut sizes = self.fixed.iter().map(|_| size()).collect_vec();
            if round == 0 {
                arrange(&mut sizes);
            }
            sizes.iter_mut().zip(&self.fixed).for_each(|(size, fixed)| *size = fixed.unwrap_or(*size));
            let mut trial = Trial::<Real>::new(self, plan, &[], Assignment::of_sizes(sizes.clone()));
            trial.work = 10_000;
            let is_met = trial.meets(plan.of_sizes.iter().copied());
            if !is_met && blocked.is_some() {
                continue;
            }
            match self.try_layouts(&sizes) {
                Ok(Some(layouts)) if is_met => return Some((sizes, layouts)),
                Ok(Some(layouts)) => blocked = Some((sizes, layouts)),
                Ok(None) => {}
                Err(_) => break,
            }
        }
        blocked
    }

    /// `None` if a shape is empty at these sizes, and an error if they are too large.
    fn try_layouts(&self, sizes: &[usize]) -> Result<Option<Vec<Layout>>, TooLarge> {
        let values = Assignment::<Real>::of_sizes(sizes.to_vec());
        let mut evaluator = Evaluator::new(&self.lemma, &values);
        evaluator.work = 50 * MOST_NUMBERS as u64;
        let layouts = evaluator.layouts().map_err(|_| TooLarge)?;
        let numbers = layouts.iter().flatten().map(|layout| layout.members.max(1) * layout.height * layout.width);
        if numbers.sum::<usize>() <= MOST_NUMBERS { Ok(layouts) } else { Err(TooLarge) }
    }

    fn layouts(&self, sizes: &[usize]) -> Option<Vec<Layout>> {
        self.try_layouts(sizes).ok()?
    }
}

struct TooLarge;

/// Building a matrix takes about the cube of its size.
fn building_cost(layouts: &[Layout]) -> u64 {
    let cost = |layout: &Layout| layout.members * layout.height * layout.width * layout.height.min(layout.width);
    layouts.iter().map(cost).sum::<usize>() as u64
}
