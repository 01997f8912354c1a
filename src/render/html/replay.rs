//! Commands that replay a finding in any folder: each carries its instance, and writes no file.

use itertools::Itertools;

use crate::harness::{Claim, Instance, Variant};
use crate::lemma::{Lemma, Stated};

/// The program that a page's commands call.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// What a shell calls it.
    pub name: &'a str,
    /// Whether the claims are compiled into it. If not, a command carries the text of its lemma.
    pub has_the_claims: bool,
}

impl Program<'_> {
    pub(super) fn replay(self, claim: &Claim, variant: &Variant, instance: &Instance) -> String {
        let errata = variant.errata.iter().map(|name| format!(" --erratum {}", quoted(name)));
        let flags: String =
            errata.chain(variant.dropped.iter().map(|name| format!(" --drop {}", quoted(name)))).collect();
        let Self { name, has_the_claims } = self;
        let id = quoted(&claim.id);
        let values = serde_json::json!(instance);
        match Stated::of(claim).filter(|_| !has_the_claims) {
            None => format!("{name} check {id}{flags} --instance - <<'%%'\n{values}\n%%"),
            // No line of a lemma is `%%`.
            Some(stated) => {
                let mut sources = Vec::new();
                gather(&stated.lemma, &mut sources);
                let lemmas = sources.iter().map(|lemma| lemma.source.trim_end()).join("\n");
                format!("{name} check - {id}{flags} --instance /dev/fd/3 <<'%%' 3<<'%%'\n{lemmas}\n%%\n{values}\n%%")
            }
        }
    }
}

/// A lemma, after all that it cites.
fn gather<'a>(lemma: &'a Lemma, lemmas: &mut Vec<&'a Lemma>) {
    if lemmas.iter().all(|known| known.name != lemma.name) {
        lemma.citations.iter().for_each(|citation| gather(citation.lemma(), lemmas));
        lemmas.push(lemma);
    }
}

fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}
