//! The search for a counterexample: at random, then climbing toward the least slack.

use std::collections::BTreeMap;

use super::run::{BATCH, Case, Runner};
use super::tape::Script;
use super::{Claim, Run, Section, Tally, UnknownName, Variant, Verdict};
use crate::exact::Deadline;

/// The cases that are purely random, before half of each batch goes to climbing.
const RANDOM_CASES: u64 = 2 * BATCH;

/// How long to search.
#[derive(Clone, Debug)]
pub struct Hunt {
    /// The seed. With the same number of cases it gives the same result, on any number of threads.
    pub seed: u64,
    /// The most cases to run.
    pub cases: u64,
    /// When to stop in any event.
    pub deadline: Deadline,
    /// After a step is refuted, how many more cases to spend on refuting the statement itself.
    pub patience: u64,
}

impl Hunt {
    /// A search of this many cases, with no time limit.
    pub fn new(seed: u64, cases: u64) -> Self {
        Self { seed, cases, deadline: Deadline::NEVER, patience: 1024 }
    }
}

/// For each part and inequality, the least slack so far and the choices that gave it.
#[derive(Default)]
struct Closest(BTreeMap<(usize, Section, &'static str), (f64, Vec<u32>)>);

impl Closest {
    fn observe(&mut self, case: &Case) {
        let Some((part, recording)) = &case.origin else { return };
        for (line, relation) in case.trace.relations().filter(|(line, _)| line.label.section != Section::Hypotheses) {
            let Some(slack) = relation.summary.slack else { continue };
            let key = (*part, line.label.section, line.label.name);
            // A tie replaces the holder, so that the search drifts along a boundary.
            if self.0.get(&key).is_none_or(|(least, _)| slack <= *least) {
                self.0.insert(key, (slack, recording.choices.clone()));
            }
        }
    }

    /// A close instance of this part, with a few of its choices changed.
    fn mutant(&self, part: usize, fresh: &Script) -> Option<Script> {
        let mut random = fastrand::Rng::with_seed(fresh.seed?);
        let parents: Vec<_> = self.0.iter().filter(|(key, _)| key.0 == part).collect();
        let mut choices = random.choice(parents)?.1.1.clone();
        for _ in 0..random.usize(1..=3) {
            let position = random.choice(0..choices.len())?;
            choices[position] = match random.u8(..4) {
                0 => choices[position].wrapping_add(random.u32(1..=2)),
                1 => choices[position].saturating_sub(random.u32(1..=2)),
                2 => choices[random.usize(..choices.len())],
                _ => random.u32(..),
            };
        }
        Some(Script { choices, seed: Some(random.u64(..)) })
    }
}

/// Searches for a counterexample and shrinks it. It never reads the saved ones.
///
/// `progress` sees the counts after each batch.
pub fn hunt(
    claim: &Claim,
    variant: &Variant,
    hunt: &Hunt,
    mut progress: impl FnMut(&Tally),
) -> Result<Run, UnknownName> {
    let mut runner = Runner::new(claim, variant)?;
    let mut closest = Closest::default();
    let mut start = 0;
    while start < hunt.cases && hunt.deadline.check().is_ok() && !runner.statement_refuted() {
        if runner.run.finding.is_some() && start >= runner.run.found_after.saturating_add(hunt.patience) {
            break;
        }
        let end = hunt.cases.min(start + BATCH);
        let cases = runner.batch((start..end).collect(), |runner, index| {
            hunt.deadline.check().ok()?;
            let (part, fresh) = (claim.part_of_case(index), Script::seeded(hunt.seed, index));
            let climbs = index >= RANDOM_CASES && fresh.seed? % 2 == 0;
            let mutant = climbs.then(|| closest.mutant(part, &fresh)).flatten();
            Some(runner.play(part, mutant.unwrap_or(fresh)))
        });
        cases.iter().for_each(|case| closest.observe(case));
        progress(&runner.run.tally);
        start = end;
    }
    Ok(runner.finish())
}

/// What a search found when a hypothesis was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Necessity {
    /// The statement is false without it.
    Needed,
    /// A step of this proof fails without it; no counterexample to the statement was found.
    UsedByProof,
    /// Nothing failed, though instances violated it.
    NoCounterexample,
    /// No instance violated it, or some could not be settled.
    Undecided,
}

/// Drops a hypothesis and hunts.
pub fn necessity(claim: &Claim, hypothesis: &str, search: &Hunt) -> Result<(Necessity, Run), UnknownName> {
    let variant = Variant::without(hypothesis);
    let run = hunt(claim, &variant, search, |_| {})?;
    let violated = run.tally.hypotheses().any(|count| variant.drops(count.label.name) && count.failed > 0);
    let necessity = match &run.finding {
        Some(finding) if finding.refutes_statement() => Necessity::Needed,
        Some(_) => Necessity::UsedByProof,
        None if violated && run.verdict() == Verdict::Held => Necessity::NoCounterexample,
        None => Necessity::Undecided,
    };
    Ok((necessity, run))
}
