//! Rounds of descents, at sizes and with an effort that grow while nothing is found.

use fastrand::Rng;
use rayon::prelude::*;

use super::descent::{Descent, Reached};
use super::{Space, building_cost};
use crate::exact::Deadline;
use crate::lemma::evaluate::Assignment;
use crate::lemma::tree::Role;

/// The work of a lane in the first round, and the most in any.
const FIRST_WORK: u64 = 10_000;
const MOST_WORK: u64 = 4_000_000;
/// However dear an evaluation is, the longest lanes have time for so many.
const LONGEST_DESCENT: u64 = 1500;
/// How many series of descents a round has, once rounds are long enough to share between cores.
const LANES: usize = 2;

/// The work that a call earns: this, and as much as so many evaluations. The caller draws about that many between calls.
const WORK_PER_CALL: u64 = 20_000;
const EVALUATIONS_PER_CALL: u64 = 400;

/// A search that depends on its seed and on the number of calls, and on nothing else.
pub struct Hunter {
    random: Rng,
    rounds: u32,
    /// The work that calls have earned and no round has spent.
    credit: u64,
    /// The least slack so far, and the round in which it was last lowered by much.
    least: Option<(Reached, u32)>,
}

/// What one series of descents came to.
#[derive(Default)]
pub(super) struct Lane {
    pub found: Option<(usize, Assignment)>,
    least: Option<Reached>,
    spent: u64,
}

impl Hunter {
    pub fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), rounds: 0, credit: 0, least: None }
    }

    /// A counterexample, if this call leads to one. Later rounds are long, so most calls only save up for them.
    pub fn round(&mut self, space: &Space, deadline: &Deadline) -> Option<Assignment> {
        // A draw evaluates every line, and a descent only one.
        let lines = space.lemma.lines.iter().filter(|line| line.role != Role::Assume).count();
        self.credit += WORK_PER_CALL + EVALUATIONS_PER_CALL * space.usual_cost() / lines.max(1) as u64;
        while deadline.check().is_ok() {
            let most = MOST_WORK.max(LONGEST_DESCENT * space.usual_cost());
            let work = (FIRST_WORK as f64 * 1.4_f64.powi(self.rounds.min(100) as i32)).min(most as f64) as u64;
            let lanes = if work < 100_000 { 1 } else { LANES };
            self.credit = self.credit.checked_sub(work * lanes as u64)?;
            if let Some(found) = self.descend(space, work, lanes, deadline) {
                return Some(found);
            }
        }
        None
    }

    fn descend(&mut self, space: &Space, work: u64, lanes: usize, deadline: &Deadline) -> Option<Assignment> {
        let steps = self.rounds;
        self.rounds += 1;
        let lane = |mut random: Rng| space.lane(&mut random, work, None, steps, deadline);
        let seeds = (0..lanes).map(|_| self.random.fork());
        let lanes: Vec<_> = if lanes == 1 {
            seeds.map(lane).collect()
        } else {
            seeds.collect::<Vec<_>>().into_par_iter().map(lane).collect()
        };
        for reached in lanes.iter().filter_map(|lane| lane.least) {
            if self.least.is_none_or(|(least, _)| reached.slack < 0.98 * least.slack) {
                self.least = Some((reached, self.rounds));
            }
        }
        let found = lanes.into_iter().filter_map(|lane| lane.found);
        let (line, found) = found.min_by_key(|(_, found)| found.sizes.iter().sum::<usize>())?;
        Some(self.smaller(space, found, line, work, deadline))
    }

    /// A line and its least slack, if that is above 0 and was lowered lately, or by a descent that was cut short.
    pub fn falling(&self) -> Option<(usize, f64)> {
        let (least, round) = self.least?;
        (least.slack > 1e-6 && (least.was_cut || round + 2 > self.rounds)).then_some((least.line, least.slack))
    }

    /// Searches again at lower sizes, for about as long as the find took.
    fn smaller(
        &mut self,
        space: &Space,
        mut found: Assignment,
        line: usize,
        work: u64,
        deadline: &Deadline,
    ) -> Assignment {
        for size in (0..found.sizes.len()).filter(|&size| space.fixed[size].is_none()) {
            let mut failed = 0;
            while failed + 1 < found.sizes[size] {
                let mut sizes = found.sizes.clone();
                sizes[size] = (failed + sizes[size]).div_ceil(2);
                match space.lane(&mut self.random, work, Some((line, &sizes)), 0, deadline).found {
                    Some((_, smaller)) => found = smaller,
                    None => failed = sizes[size],
                }
            }
        }
        found
    }
}

impl Space {
    /// Descends from fresh starts until the work is spent: on this line at these sizes, or else on any.
    pub(super) fn lane(
        &self,
        random: &mut Rng,
        work: u64,
        target: Option<(usize, &[usize])>,
        steps: u32,
        deadline: &Deadline,
    ) -> Lane {
        let lines = |wanted: fn(Role) -> bool| {
            (0..self.lemma.lines.len()).filter(|&line| wanted(self.lemma.lines[line].role)).collect::<Vec<_>>()
        };
        let shows = lines(|role| role == Role::Show);
        let all = lines(|role| role != Role::Assume);
        let mut lane = Lane::default();
        while lane.spent < work && lane.found.is_none() && deadline.check().is_ok() {
            lane.spent += 200;
            let choose = &mut |count| random.usize(..count);
            let plan = self.plan(choose);
            let (line, sized) = match target {
                Some((line, sizes)) => (line, self.layouts(sizes).map(|layouts| (sizes.to_vec(), layouts))),
                None => {
                    let lines = if choose(2) == 0 { &shows } else { &all };
                    let steps = if choose(3) == 0 { steps.min(3) } else { steps };
                    let reach = self.reach(steps, choose);
                    (lines[choose(lines.len())], self.sizes(plan, reach, choose, |_| {}))
                }
            };
            let Some((sizes, layouts)) = sized else {
                lane.spent += work / 8;
                continue;
            };
            if building_cost(&layouts) * 200 > work.max(MOST_WORK / 8) {
                continue;
            }
            let mut descent = Descent::new(self, plan, sizes, layouts, Some(line), random.u64(..));
            lane.found = descent.run(work, deadline).map(|found| (line, found));
            lane.spent += descent.spent;
            lane.least = descent.reached.into_iter().chain(lane.least).min_by(|x, y| x.slack.total_cmp(&y.slack));
        }
        lane
    }
}
