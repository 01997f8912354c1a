//! The commands that show one instance line by line.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::arguments::{Form, find, read_instance};
use crate::cli::console::{Console, Failure, Status};
use crate::cli::files::{read_bytes, write_file};
use crate::harness::{Claim, Instance, Variant};
use crate::render::{json, text};
use crate::suite;

#[derive(Args)]
pub struct Explain {
    /// The claim, such as A.9
    claim: String,
    /// Work through this instance, not the claim's own example (- for standard input)
    #[arg(long, value_name = "FILE")]
    instance: Option<PathBuf>,
    #[command(flatten)]
    form: Form,
}

impl Explain {
    pub fn run(self, claims: &[Claim], console: &Console) -> Result<Status, Failure> {
        let claim = find(claims, &self.claim)?;
        let variant = self.form.variant(claim)?;
        let worked = match &self.instance {
            Some(path) => vec![read_instance(path, claim, &variant)?],
            None => claim.worked_examples(&variant),
        };
        let (errata, remarks) = (claim.errata(), &claim.outline().remarks);
        let json = || {
            json!({
                "id": claim.id, "title": claim.title, "statement": claim.statement,
                "instances": worked.iter().map(|(instance, trace)| json::trace(instance, trace)).collect_vec(),
                "errata": errata.iter().map(json::erratum).collect_vec(),
                "notes": remarks.notes, "trusted": remarks.trusted, "uses": remarks.uses,
            })
        };
        let status = worked.iter().map(|(_, trace)| trace.verdict()).max().map_or(Status::Undecided, Into::into);
        console.answer(status, || text::explanation(claim, &errata, &worked), json)
    }
}

#[derive(Args)]
pub struct Decode {
    /// The fuzzer's file
    file: PathBuf,
    /// Write the instance to this file, for `check --instance`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Decode {
    pub fn run(self, claims: &[Claim], console: &Console) -> Result<Status, Failure> {
        let instance = suite::decode(claims, &read_bytes(&self.file, Instance::MAX_BYTES)?)
            .ok_or("an empty file stands for no instance")?;
        if let Some(path) = &self.save {
            write_file(path, &[&self.file], |out| out.write_all(instance.to_file(None).as_bytes()))?;
        }
        let trace = instance.evaluate(&Variant::default());
        console.answer(
            trace.verdict().into(),
            || text::one_instance(&instance, &trace),
            || json::trace(&instance, &trace),
        )
    }
}
