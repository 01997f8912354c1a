//! Runs cases in fixed batches, so that no result depends on the number of threads.

use rayon::prelude::*;
use serde::Serialize;

use super::proof::Depth;
use super::shrink::Shrinker;
use super::tape::{Recording, Script};
use super::{Claim, Instance, Label, Relation, Section, Tally, Trace, UnknownName, Variant};

/// The cases that run between two looks at the results.
pub(super) const BATCH: u64 = 64;
/// The most candidates that one shrinking evaluates.
const SHRINK_EVALUATIONS: usize = 3000;
/// The most candidates that one shrinking generates.
const SHRINK_PROPOSALS: usize = 30_000;

/// What a run showed. Ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Everything held on the instances that were run. That is evidence, not proof.
    Held,
    /// A part had no instance that met the hypotheses, or an instance could not be settled.
    Undecided,
    /// An instance meets the hypotheses and makes the statement or a step false.
    Refuted,
}

/// A counterexample.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The instance.
    pub instance: Instance,
    /// The line that it makes false.
    pub label: Label,
    /// Both sides of that line.
    pub relation: Relation,
}

impl Finding {
    /// Evaluates an instance afresh, and returns it if it is a counterexample.
    pub fn confirm(instance: &Instance, variant: &Variant) -> Option<Self> {
        Self::from_trace(instance, &instance.run(variant, Depth::Steps))
    }

    fn from_trace(instance: &Instance, trace: &Trace) -> Option<Self> {
        let label = trace.refuted()?;
        Some(Self { instance: instance.clone(), label, relation: trace.relation(&label)?.clone() })
    }

    /// Whether the statement itself is false here, and not merely a step.
    pub fn refutes_statement(&self) -> bool {
        self.label.section == Section::Statement
    }
}

/// The result of running one claim.
#[derive(Clone, Debug)]
pub struct Run {
    /// The counts.
    pub tally: Tally,
    /// A counterexample: to the statement if one was found, and otherwise to a step.
    pub finding: Option<Finding>,
    /// How many cases had run when it turned up.
    pub found_after: u64,
}

impl Run {
    /// What the run showed.
    pub fn verdict(&self) -> Verdict {
        if self.finding.is_some() {
            Verdict::Refuted
        } else if self.tally.unsettled > 0 || self.tally.parts.iter().any(|part| part.instances == 0) {
            Verdict::Undecided
        } else {
            Verdict::Held
        }
    }
}

/// An evaluated instance, with its part and tape if it was generated.
pub(super) struct Case {
    pub instance: Instance,
    pub origin: Option<(usize, Recording)>,
    pub trace: Trace,
}

pub(super) struct Runner<'a> {
    claim: &'a Claim,
    variant: &'a Variant,
    pub run: Run,
    origin: Option<(usize, Recording)>,
}

impl<'a> Runner<'a> {
    pub fn new(claim: &'a Claim, variant: &'a Variant) -> Result<Self, UnknownName> {
        variant.validate(claim)?;
        let mut tally = claim.outline().clone();
        tally.counts.retain(|count| variant.keeps_the_claim() || count.label.section != Section::Stronger);
        Ok(Self { claim, variant, run: Run { tally, finding: None, found_after: 0 }, origin: None })
    }

    /// Once a step is refuted, the only question left is whether the statement is too.
    fn depth(&self) -> Depth {
        if self.run.finding.is_some() { Depth::StatementOnly } else { Depth::Steps }
    }

    pub fn statement_refuted(&self) -> bool {
        self.run.finding.as_ref().is_some_and(Finding::refutes_statement)
    }

    pub fn play(&self, part: usize, script: Script) -> Case {
        let (instance, recording) = self.claim.play(part, script, self.variant);
        Case { origin: Some((part, recording)), ..self.evaluate(instance) }
    }

    pub fn evaluate(&self, instance: Instance) -> Case {
        Case { trace: instance.run(self.variant, self.depth()), instance, origin: None }
    }

    /// Runs one batch on all cores and counts it in order, up to the first case that did not run. A run cut
    /// short is thus the same as one of fewer cases, and can be replayed as that.
    pub fn batch<T: Send>(&mut self, work: Vec<T>, case: impl Fn(&Self, T) -> Option<Case> + Sync) -> Vec<Case> {
        let cases: Vec<_> = work.into_par_iter().map(|item| case(self, item)).collect();
        let cases: Vec<_> = cases.into_iter().map_while(|case| case).collect();
        cases.iter().for_each(|case| self.count(case));
        cases
    }

    pub fn count(&mut self, case: &Case) {
        self.run.tally.add(&case.instance, &case.trace);
        let Some(finding) = Finding::from_trace(&case.instance, &case.trace) else { return };
        if self.run.finding.is_none() || (finding.refutes_statement() && !self.statement_refuted()) {
            (self.run.finding, self.run.found_after) = (Some(finding), self.run.tally.cases);
            self.origin.clone_from(&case.origin);
        }
    }

    /// Ends the run, shrinking its finding.
    pub fn finish(mut self) -> Run {
        if let (Some((part, recording)), Some(finding)) = (self.origin, &mut self.run.finding) {
            let mut shrinker = Shrinker::new(recording, finding.instance.size());
            let mut evaluations = 0;
            for _ in 0..SHRINK_PROPOSALS {
                let Some(script) = shrinker.propose().filter(|_| evaluations < SHRINK_EVALUATIONS) else {
                    break;
                };
                let (instance, recording) = self.claim.play(part, script, self.variant);
                let size = instance.size();
                if !shrinker.is_smaller(&recording, size) {
                    continue;
                }
                evaluations += 1;
                // A false statement must not be traded for a smaller false step.
                let confirmed = Finding::confirm(&instance, self.variant);
                if let Some(smaller) = confirmed.filter(|smaller| smaller.label.section <= finding.label.section) {
                    shrinker.accept(recording, size);
                    *finding = smaller;
                }
            }
        }
        self.run
    }
}
