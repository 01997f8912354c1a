//! What happened over many instances.

use super::relation::Truth;
use super::trace::add_once;
use super::{Claim, Ending, Entry, Instance, Label, Remarks, Section, Trace};

/// The counts of one hypothesis or step. Each counts instances, however often the step runs on one.
#[derive(Clone, Debug)]
pub struct Count {
    /// Which line it is.
    pub label: Label,
    /// Instances on which it was decided.
    pub checked: u64,
    /// Instances on which it was false.
    pub failed: u64,
    /// Instances on which an inequality held with equality.
    pub tight: u64,
    /// Instances on which it could not be decided.
    pub undecided: u64,
    /// For a bound that can be empty: the instances on which it was not.
    pub biting: Option<u64>,
    /// For an inequality: about the least |left - right| / (|left| + |right|) short of equality.
    pub least_slack: Option<f64>,
}

/// How many instances of one part met the hypotheses.
#[derive(Clone, Debug)]
pub struct PartCount {
    /// The part's name.
    pub name: &'static str,
    /// What it covers.
    pub about: &'static str,
    /// The instances that met the hypotheses.
    pub instances: u64,
    /// Its scope, when every instance of that was run.
    pub exhausted: Option<String>,
}

/// The counts of a run.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Instances run, whether or not they met the hypotheses.
    pub cases: u64,
    /// Instances on which the statement ran, and not only steps of its proof.
    pub statement_instances: u64,
    /// Each part's share.
    pub parts: Vec<PartCount>,
    /// Each hypothesis and step, in the order of the harness.
    pub counts: Vec<Count>,
    /// The names of the definitions.
    pub definitions: Vec<&'static str>,
    /// What the harness said of itself.
    pub remarks: Remarks,
    /// Instances that ended undecided, malformed or broken.
    pub unsettled: u64,
    /// The first of those, and how it ended.
    pub first_unsettled: Option<(Instance, Ending)>,
}

impl Tally {
    pub(super) fn new(claim: &Claim) -> Self {
        let parts = claim.parts.iter().map(|part| PartCount {
            name: part.name(),
            about: part.about(),
            instances: 0,
            exhausted: None,
        });
        Self { parts: parts.collect(), ..Self::default() }
    }

    /// The instances that met the hypotheses.
    pub fn instances(&self) -> u64 {
        self.parts.iter().map(|part| part.instances).sum()
    }

    /// Whether every part's scope was run to its end.
    pub fn is_exhaustive(&self) -> bool {
        self.parts.iter().all(|part| part.exhausted.is_some())
    }

    /// The counts of the hypotheses.
    pub fn hypotheses(&self) -> impl Iterator<Item = &Count> {
        self.counts.iter().filter(|count| count.label.section == Section::Hypotheses)
    }

    /// The counts of the steps: the statement's, the proof's and the stronger forms'.
    pub fn steps(&self) -> impl Iterator<Item = &Count> {
        self.counts.iter().filter(|count| count.label.section != Section::Hypotheses)
    }

    /// How many of the steps were decided on some instance.
    pub(crate) fn steps_run(&self) -> usize {
        self.steps().filter(|count| count.checked > 0).count()
    }

    /// Takes in the names of a trace, and counts nothing.
    pub(super) fn learn(&mut self, trace: &Trace) {
        self.remarks.merge(&trace.remarks);
        for line in &trace.lines {
            match line.entry {
                Entry::Definition(_) => add_once(&mut self.definitions, line.label.name),
                Entry::Relation(_) => _ = self.count_of(line.label),
            }
        }
    }

    pub(super) fn add(&mut self, instance: &Instance, trace: &Trace) {
        self.cases += 1;
        self.statement_instances += u64::from(trace.reached_statement());
        self.remarks.merge(&trace.remarks);
        if let Some(part) = self.parts.iter_mut().find(|part| part.name == instance.part) {
            part.instances += u64::from(trace.met_hypotheses());
        }
        if let Ending::Undecided(_) | Ending::Malformed(_) | Ending::Broken(_) = trace.ending {
            self.unsettled += 1;
            self.first_unsettled.get_or_insert_with(|| (instance.clone(), trace.ending.clone()));
        }
        for (label, summary) in trace.summaries() {
            let count = self.count_of(label);
            // The wording that ran, which differs from the outline's where an erratum stands as printed.
            count.label.text = label.text;
            count.checked += u64::from(matches!(summary.worst, Truth::False | Truth::Tight | Truth::True));
            count.failed += u64::from(summary.worst == Truth::False);
            count.tight += u64::from(summary.worst == Truth::Tight);
            count.undecided += u64::from(summary.worst == Truth::Undecided);
            if let Some(bites) = summary.bites {
                *count.biting.get_or_insert(0) += u64::from(bites);
            }
            if let Some(slack) = summary.slack.filter(|_| summary.worst == Truth::True) {
                count.least_slack = Some(count.least_slack.map_or(slack, |least| least.min(slack)));
            }
        }
    }

    fn count_of(&mut self, label: Label) -> &mut Count {
        let known = self.counts.iter().position(|count| count.label.key() == label.key());
        let position = known.unwrap_or_else(|| {
            let position = self.counts.partition_point(|count| count.label.section <= label.section);
            let count = Count { label, checked: 0, failed: 0, tight: 0, undecided: 0, biting: None, least_slack: None };
            self.counts.insert(position, count);
            position
        });
        &mut self.counts[position]
    }
}
