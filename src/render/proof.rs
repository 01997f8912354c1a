//! What `prove` came to, as text and as JSON.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::wording::{self, counted, sizes_text};
use super::{json as run_json, text as run_text};
use crate::harness::Claim;
use crate::prove::{Attempt, LineOutcome, Settled, Verdict};

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Proved,
    Open,
    Refuted,
}

impl Standing {
    fn word(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Open => "open",
            Self::Refuted => "refuted",
        }
    }
}

pub fn text(lemmas: &[Settled]) -> String {
    let reports = lemmas.iter().map(Settled::text).join("\n");
    if lemmas.len() == 1 {
        return reports;
    }
    let counts = lemmas.iter().map(Settled::standing).sorted().dedup_with_count();
    let counts = counts.map(|(count, standing)| format!("{count} {}", standing.word())).join(", ");
    format!("Of {}: {counts}.\n\n{reports}", counted(lemmas.len(), "lemma"))
}

/// What stands above the lemmas of a claim that is written in Rust.
pub fn harness(claim: &Claim) -> String {
    let lead =
        format!("{} itself is not proved: it is written in Rust, and these are the lemmas that it cites.", claim.id);
    run_text::paragraph("", &(lead + &wording::joins(claim.outline())))
}

fn sizes_json(sizes: &[(String, usize)]) -> Json {
    if sizes.is_empty() { "all".into() } else { Json::from_iter(sizes.iter().cloned()) }
}

impl Settled<'_> {
    pub fn standing(&self) -> Standing {
        match (self.refuted_line(), &self.attempt.certificate) {
            (Some(_), _) => Standing::Refuted,
            (_, Some(_)) => Standing::Proved,
            _ => Standing::Open,
        }
    }

    fn refuted_line(&self) -> Option<&str> {
        Some(&self.hunt.as_ref()?.finding.as_ref()?.label.name)
    }

    fn standing_of(&self, line: &LineOutcome) -> Standing {
        match line.verdict {
            _ if self.refuted_line() == Some(&line.name) => Standing::Refuted,
            Verdict::Proved => Standing::Proved,
            _ => Standing::Open,
        }
    }

    /// On how many instances of the hunt the line held.
    fn evidence(&self, line: &LineOutcome) -> Option<u64> {
        let count = self.hunt.as_ref()?.tally.steps().find(|count| *count.label.name == *line.name)?;
        Some(count.checked - count.failed)
    }

    fn hint(&self, line: &LineOutcome) -> Option<String> {
        wording::hint(&line.verdict).filter(|_| self.standing_of(line) == Standing::Open)
    }

    fn text(&self) -> String {
        let Attempt { lines, sizes, axioms, words, remark, .. } = &self.attempt;
        let id = &self.claim.id;
        let sizes = sizes_text(sizes);
        let mut report = vec![match (self.standing(), &self.hunt) {
            (Standing::Refuted, Some(run)) => run_text::hunt(self.claim, run),
            (Standing::Proved, _) => format!("{id}: proved{} for {sizes}.", wording::as_repaired(self.claim)),
            _ => format!(
                "{id}: open; {} of {} proved for {sizes}.",
                self.attempt.proved_lines(),
                counted(lines.len(), "line")
            ),
        }];
        let width = lines.iter().map(|line| line.name.chars().count()).max().unwrap_or(0);
        for line in lines {
            report.push(format!("  {:7}  {:width$}  {}", self.standing_of(line).word(), line.name, line.text));
            if let Some(hint) = self.hint(line) {
                let held = self.evidence(line).map(|count| format!("held on {}; ", counted(count, "instance")));
                report.push(format!("           {}{hint}", held.unwrap_or_default()));
            }
        }
        report.extend(remark.iter().map(|remark| format!("Note: {remark}.")));
        if self.is_vacuous {
            report.push("The hypotheses contradict each other, so the lemma says nothing.".into());
        }
        if !self.smaller.is_empty() {
            report.push(format!(
                "The whole lemma is proved at {}.",
                self.smaller.iter().map(|sizes| sizes_text(sizes)).join("; ")
            ));
        }
        if self.attempt.proved_lines() > 0 {
            report.push(format!("Axioms: {}.", if axioms.is_empty() { "none".into() } else { axioms.join(", ") }));
        }
        if !words.is_empty() {
            report.push("Proof:".into());
            report.extend(words.iter().map(|sentence| format!("  {sentence}")));
        }
        report.join("\n") + "\n"
    }

    pub fn json(&self) -> Json {
        let lines = self.attempt.lines.iter().map(|line| {
            json!({
                "name": line.name, "text": line.text, "verdict": self.standing_of(line).word(),
                "hint": self.hint(line), "instances": self.evidence(line),
                "leans_on": if let Verdict::Leans(lines) = &line.verdict { &lines[..] } else { &[] },
            })
        });
        json!({
            "id": self.claim.id, "verdict": self.standing().word(), "sizes": sizes_json(&self.attempt.sizes),
            "lines": lines.collect::<Json>(), "axioms": self.attempt.axioms, "contradictory_hypotheses": self.is_vacuous,
            "proved_at": self.smaller.iter().map(|sizes| sizes_json(sizes)).collect::<Json>(),
            "note": self.attempt.remark, "words": self.attempt.words,
            "hunt": self.hunt.as_ref().map(|run| run_json::run(self.claim, &Default::default(), run)),
        })
    }
}
