use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::check::status;
use super::selection::{Selection, Sizes};
use crate::cli::console::{Console, Failure, Status};
use crate::cli::files::write_file;
use crate::cli::program;
use crate::cli::seconds::seconds;
use crate::harness::{Claim, Collection, Sampling, Text};
use crate::render::{html, text, wording};
use crate::suite::proving;

#[derive(Args)]
pub struct Report {
    /// Claims, such as A.3; or a .lemma file (- for standard input), and then any of its lemmas. All unless told
    #[arg(value_name = "CLAIM")]
    claims: Vec<String>,
    /// The HTML file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// How many instances to generate for each claim, and for each dropped hypothesis
    #[arg(long, value_name = "N", default_value_t = Sampling::DEFAULT_CASES)]
    cases: u64,
    /// The seed of the generated instances
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Seek a proof of each lemma that is written as text for this long
    #[arg(long, value_name = "N", value_parser = seconds, default_value = "10")]
    seconds: Duration,
}

impl Report {
    pub fn run(self, built_in: &Collection, console: &Console) -> Result<Status, Failure> {
        let selection = Selection::load(&self.claims, &Sizes::default(), &built_in.claims)?;
        let untitled = Collection::from([]);
        let collection = if selection.inputs().is_empty() { built_in } else { &untitled };
        let progress = console.progress("running every claim, and again without each hypothesis");
        let (audits, proofs) = proving::audits(&selection.claims, self.cases, self.seed, self.seconds);
        drop(progress);
        let program = html::Program { name: &program(), has_the_claims: selection.inputs().is_empty() };
        let page = html::page(collection, &audits, &proofs, self.seed, program);
        write_file(&self.output, &selection.inputs(), |out| out.write_all(page.as_bytes()))?;
        let checks: Vec<_> = audits.into_iter().map(|audit| (audit.claim, audit.check)).collect();
        let proved = proofs.iter().filter(|proof| proof.attempt.certificate.is_some() && !proof.is_vacuous);
        // The headline names those that came with their proofs.
        let is_new =
            |id: &Text| checks.iter().any(|(claim, check)| claim.id == *id && check.run.tally.steps_proved() == 0);
        let named = |claim: &Claim| format!("{}{}", claim.id, wording::as_repaired(claim).replace(',', ""));
        let proved = proved.map(|proof| proof.claim).filter(|claim| is_new(&claim.id)).map(named).join(", ");
        let proved = if proved.is_empty() { proved } else { format!(" Proved for all sizes: {proved}.") };
        let summary = text::headline(&checks) + &proved;
        let output = self.output.to_string_lossy();
        let status = status(checks.iter().map(|(_, check)| check));
        console.answer(
            status,
            || format!("{summary}\nWrote {output}.\n"),
            || json!({"summary": summary, "output": output}),
        )
    }
}
