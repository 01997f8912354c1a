//! The report and the LaTeX excerpt, which try to prove each claim that is written as text.

use std::time::Duration;

use crate::harness::{self, Audit, Check, Claim, Finding, Run, Sampling, UnknownName, Variant};
use crate::lemma::Stated;
use crate::prove::{Effort, Settled, settle};
use crate::render::latex;

/// Audits every claim, and seeks a proof of each lemma for this long.
pub fn audits(claims: &[Claim], cases: u64, seed: u64, time: Duration) -> (Vec<Audit<'_>>, Vec<Settled<'_>>) {
    let mut audits = Audit::of_all(claims, cases, seed);
    let proofs = audits.iter_mut().filter_map(|audit| prove(audit.claim, &mut audit.check, time)).collect();
    (audits, proofs)
}

/// A claim as LaTeX, with the check that it reports. Only the claim itself is proved, and no variant of it.
pub fn excerpt(
    claim: &Claim,
    variant: &Variant,
    sampling: &Sampling,
    time: Duration,
) -> Result<(String, Check), UnknownName> {
    let mut check = harness::check(claim, variant, sampling)?;
    let is_whole = variant.flags().is_empty() && !matches!(sampling, Sampling::One(_));
    let proof = is_whole.then(|| prove(claim, &mut check, time)).flatten();
    Ok((latex::excerpt(claim, variant, &check, proof.as_ref()), check))
}

/// A hunt that finds what the check missed takes its place.
fn prove<'a>(claim: &'a Claim, check: &mut Check, time: Duration) -> Option<Settled<'a>> {
    let severity = |run: &Run| run.finding.as_ref().map(Finding::refutes_statement);
    let stated = Stated::of(claim).filter(|stated| !stated.is_left_open() && severity(&check.run) != Some(true))?;
    let mut settled = settle(claim, stated, Effort { time, hunts: true, words: true, notation: Some(latex::marked) });
    if let Some(hunt) = settled.hunt.take_if(|hunt| severity(hunt) > severity(&check.run)) {
        check.run = hunt;
    }
    Some(settled)
}
