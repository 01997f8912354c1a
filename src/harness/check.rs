//! Runs a claim on random, exhaustive or given instances, and replays its errata.

use itertools::Itertools;

use super::run::{BATCH, FUTILE, Runner, batches};
use super::tape::Script;
use super::{Claim, Ending, Erratum, ErratumKind, Finding, Instance, Run, Scope, Text, UnknownName, Variant};

/// Which instances a check runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Sampling {
    /// Generated instances. The same seed and count give the same instances.
    Random {
        /// How many, over all the parts.
        cases: u64,
        /// The seed.
        seed: u64,
    },
    /// Every instance of each part's small scope.
    Exhaustive,
    /// Just this one.
    One(Instance),
}

impl Sampling {
    /// The number of cases that `check` runs unless told.
    pub const DEFAULT_CASES: u64 = 500;
}

/// The result of checking one claim.
#[derive(Clone, Debug)]
pub struct Check {
    /// What happened on the instances.
    pub run: Run,
    /// Each erratum, replayed on its saved counterexample.
    pub errata: Vec<ErratumCheck>,
    /// The most serious kind of erratum that ran in its repaired form.
    pub repaired: Option<ErratumKind>,
}

impl Check {
    /// Whether each erratum is borne out by its saved counterexample.
    pub fn errata_confirmed(&self) -> bool {
        self.errata.iter().all(|erratum| erratum.refutation.is_ok())
    }
}

/// An erratum, replayed on its saved counterexample.
#[derive(Clone, Debug)]
pub struct ErratumCheck {
    /// The erratum.
    pub erratum: Erratum<Text>,
    /// How the printed form fails, or why the saved instance no longer shows that.
    pub refutation: Result<Finding, String>,
    /// The earlier erratum that it comes from, if there is one.
    pub cause: Option<Text>,
}

impl ErratumCheck {
    /// Checks that the saved instance refutes the printed form, as badly as stated, and not the repaired one.
    fn replay(claim: &Claim, erratum: &Erratum<Text>) -> Self {
        let refutation =
            Instance::read(claim, &erratum.counterexample).map_err(|error| error.to_string()).and_then(|instance| {
                let finding = Finding::confirm(&instance, &Variant::erratum(&erratum.name))
                    .ok_or("it does not refute the printed form")?;
                match (erratum.kind, finding.refutes_statement(), instance.evaluate(&Variant::default()).ending) {
                    (ErratumKind::Statement, false, _) => Err("it refutes only a step".into()),
                    (ErratumKind::Step, true, _) => Err("it refutes the statement, not just a step".into()),
                    (_, _, Ending::Held | Ending::Rejected(_)) => Ok(finding),
                    _ => Err("the repaired form does not hold on it".into()),
                }
            });
        let cause = claim.causes.iter().find(|(later, _)| *later == erratum.name).map(|(_, first)| first.clone());
        Self { erratum: erratum.clone(), refutation, cause }
    }
}

impl Claim {
    /// Every erratum that the examples reach, replayed, from the most serious to the least.
    pub fn errata(&self) -> Vec<ErratumCheck> {
        replay_all(self, &self.outline().remarks.errata)
    }
}

fn replay_all(claim: &Claim, errata: &[Erratum<Text>]) -> Vec<ErratumCheck> {
    errata.iter().sorted_by_key(|erratum| erratum.kind).map(|erratum| ErratumCheck::replay(claim, erratum)).collect()
}

/// Runs a claim. Where a random run leaves errata unrepaired, their saved counterexamples go first.
pub fn check(claim: &Claim, variant: &Variant, sampling: &Sampling) -> Result<Check, UnknownName> {
    check_keeping(claim, variant, sampling, &mut drop)
}

/// The same, handing each generated instance to `keep` once it has run.
pub(super) fn check_keeping(
    claim: &Claim,
    variant: &Variant,
    sampling: &Sampling,
    keep: &mut dyn FnMut(Instance),
) -> Result<Check, UnknownName> {
    let mut runner = Runner::new(claim, variant)?;
    let mut errata = claim.errata();
    match sampling {
        Sampling::Random { cases, seed } => {
            let restored = errata.iter().filter(|check| variant.restores(&check.erratum));
            for finding in restored.filter_map(|check| check.refutation.as_ref().ok()) {
                runner.count(&runner.evaluate(finding.instance.clone()));
            }
            for indices in batches() {
                if indices.start >= *cases || runner.statement_refuted() || runner.is_futile() {
                    break;
                }
                let batch = runner.batch((indices.start..indices.end.min(*cases)).collect(), |runner, index| {
                    Some(runner.play(claim.part_of_case(index), Script::seeded(*seed, index)))
                });
                batch.into_iter().for_each(|case| keep(case.instance));
            }
        }
        Sampling::Exhaustive => {
            for (index, part) in claim.parts.iter().enumerate() {
                let mut scope = Scope::default();
                let instances = part.scope(&mut scope, &variant.resolved(claim)?);
                let description = if instances.is_empty() { String::new() } else { scope.description() };
                let mut instances = instances.into_iter().map(|values| claim.instance(index, values));
                let mut length = FUTILE;
                while instances.len() > 0 && !runner.is_futile() {
                    let batch = instances.by_ref().take(length as usize).collect();
                    runner.batch(batch, |runner, instance| Some(runner.evaluate(instance)));
                    length = 16 * BATCH;
                }
                runner.run.tally.parts[index].exhausted = Some(description);
            }
        }
        Sampling::One(instance) => {
            UnknownName::find("claim", &instance.claim, [claim.id.clone()])?;
            let part = UnknownName::find("part", &instance.part, claim.parts.iter().map(|part| part.name()))?;
            runner.run.tally.parts = vec![runner.run.tally.parts.swap_remove(part)];
            // One instance speaks only of itself, and is shown as it was given.
            runner.run.to_violate = None;
            runner.count(&runner.evaluate(instance.clone()));
        }
    }
    let run = if matches!(sampling, Sampling::One(_)) { runner.run } else { runner.finish() };
    // Errata that the examples did not reach.
    errata.extend(replay_all(claim, &run.tally.remarks.errata[errata.len()..]));
    errata.sort_by_key(|check| check.erratum.kind);
    let repaired = errata.iter().map(|check| &check.erratum).find(|erratum| !variant.restores(erratum));
    let repaired = repaired.map(|erratum| erratum.kind);
    Ok(Check { run, errata, repaired })
}
