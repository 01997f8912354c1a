//! Phrases that the text, the Markdown and the HTML share, so that they claim the same things.

use itertools::Itertools;

use super::sides::failure;
use crate::harness::{
    Check, Claim, Count, Doubt, Ending, ErratumKind, Label, Necessity, Relation, Run, Section, Tally, Trace, Verdict,
};
use crate::lemma::tree::Role;
use crate::lemma::{Lemma, Stated};
use crate::prove::{self, Settled};

pub const FALSE_AS_PRINTED: &str = "False as printed. Repaired, it says:";
pub const LATER: &str = "Later version";
pub const CLOSEST: &str = "The lesser side of a bound over the greater, on the closest instance. 1 is equality.";
pub const TRUSTED: &str = "Taken on trust, since no finite instance can check it";

/// `1,234 instances`, `1 slip`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `1,234`.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string().chars().collect_vec();
    digits.rchunks(3).rev().map(String::from_iter).join(",")
}

pub fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

/// A ratio from 0 to 1, rounded so that only 1 is shown as 1.
fn closeness(ratio: f64) -> String {
    match ratio {
        1.0 => "1".into(),
        0.01.. => format!("{:.2}", ratio.min(0.99)),
        1e-300.. => format!("{ratio:.0e}"),
        _ => "<1e-300".into(),
    }
}

/// How close a run came to the bound of the statement that it tested least, or nothing if there is none.
pub fn closest_of_statement(run: &Run) -> String {
    let bounds = run.tally.steps().filter(|count| count.label.section == Section::Statement && run.finding.is_none());
    bounds.filter_map(|count| count.closest).reduce(f64::min).map(closeness).unwrap_or_default()
}

pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Held => "held",
        Verdict::Undecided => "undecided",
        Verdict::Refuted => "refuted",
    }
}

pub fn section(section: Section) -> &'static str {
    match section {
        Section::Hypotheses => "Hypotheses",
        Section::Statement => "Statement, checked without the proof",
        Section::Proof => "Proof",
        Section::Stronger => "Stronger forms (ours, not the text's)",
    }
}

/// How the claims that held differ from the printed text, as a clause between commas.
pub fn repairs<'a>(held: impl IntoIterator<Item = &'a Check>) -> &'static str {
    match held.into_iter().filter_map(|check| check.repaired).min() {
        None => "",
        Some(ErratumKind::Slip) => ", with slips repaired,",
        Some(_) => ", repaired where needed,",
    }
}

/// What dropping a hypothesis showed.
pub fn necessity(necessity: Necessity, run: &Run) -> String {
    let label = run.finding.as_ref().map(|finding| &finding.label);
    let step = label.map_or("", |label| &label.name);
    match necessity {
        Necessity::Needed => format!("needed: {} is false without it", statement(label)),
        Necessity::UsedByProof => {
            format!("used by this proof: without it `{step}` fails, but the statement was not refuted")
        }
        Necessity::NoCounterexample => "no counterexample found without it".into(),
        Necessity::Undecided => "undecided: without it, no instance violated it or some could not be settled".into(),
    }
}

/// What a run showed, and no more.
pub fn outcome(run: &Run) -> String {
    let tally = &run.tally;
    if let Some(finding) = &run.finding {
        return format!("refuted: {}", refutation(&finding.label, Some(&finding.relation)));
    }
    let instances = counted(tally.instances(), "instance");
    let result = match run.doubt() {
        Some(reason) => doubt(&reason, run),
        None if tally.is_exhaustive() => format!("held on all {instances} of its scope that meet the hypotheses"),
        None => format!("held on {instances}"),
    };
    [Some(result), restriction(tally), statement_share(tally), left_out(tally)].into_iter().flatten().join("; ")
}

fn doubt(doubt: &Doubt, run: &Run) -> String {
    let tally = &run.tally;
    let part = |name| if tally.parts.len() > 1 { format!("the part `{name}`") } else { "the claim".into() };
    let reason = match doubt {
        Doubt::Unsettled => {
            let first = tally.first_unsettled.iter().map(|(_, first)| ending(first)).join("");
            return format!("undecided on {} of {}: {first}", grouped(tally.unsettled), counted(tally.cases, "case"));
        }
        Doubt::NoScope(name) => format!("{} states no small scope to run exhaustively", part(name)),
        Doubt::NeverDecided(label) => format!("no instance decided `{}`", label.name),
        Doubt::NoInstance(name) if tally.instances() > 0 => format!("no instance of {} met the hypotheses", part(name)),
        Doubt::NoInstance(_) => obstacle(run),
        Doubt::NeverViolated(name) => {
            format!("no instance violated the dropped hypothesis `{name}` and met the others")
        }
    };
    format!("undecided: {reason}")
}

/// Why no instance at all counted.
fn obstacle(run: &Run) -> String {
    let tally = &run.tally;
    // The hypotheses are tried in order, so the last that failed is the one that stopped the cases that got furthest.
    let blocks = tally.hypotheses().filter(|count| count.failed > 0 && !run.drops(&count.label)).last();
    let cause = blocks.map(|Count { label, checked, failed, .. }| {
        let share = if failed == checked { String::new() } else { format!("{} of ", grouped(*failed)) };
        format!("; `{}` failed on {share}the {} that reached it", label.name, counted(*checked, "case"))
    });
    let reached_a_line = tally.counts.iter().any(|count| count.checked + count.undecided > 0);
    let reason = match tally.too_close + tally.over_limit {
        0 => "no instance met the hypotheses",
        _ if reached_a_line => "no instance met the hypotheses and was decided",
        _ => "at the sizes tried, some given has no entries or too many",
    };
    format!("{reason}{}", cause.unwrap_or_default())
}

/// What the run of a claim with one part was restricted to, such as fixed sizes.
pub fn restriction(tally: &Tally) -> Option<String> {
    let [part] = &tally.parts[..] else { return None };
    (!part.about.is_empty()).then(|| part.about.to_string())
}

/// The instances that are no evidence either way.
pub fn left_out(tally: &Tally) -> Option<String> {
    let kinds = [(tally.too_close, "too close to call"), (tally.over_limit, "past the limit on work")];
    let kinds = kinds.iter().filter(|(count, _)| *count > 0);
    let listed = kinds.map(|(count, why)| format!("{} {why}", counted(*count, "case"))).join(" and ");
    (!listed.is_empty()).then(|| format!("not counted: {listed}"))
}

fn refutation(label: &Label, relation: Option<&Relation>) -> String {
    let Label { name, section, .. } = label;
    let how = relation.and_then(failure).unwrap_or("false");
    match section {
        Section::Statement => format!("{} is {how}, at `{name}`", statement(Some(label))),
        Section::Stronger => format!("the stronger form `{name}` is {how}; the statement itself was not refuted"),
        _ => format!("the step `{name}` is {how}; the statement itself was not refuted"),
    }
}

fn statement(label: Option<&Label>) -> &'static str {
    if label.is_some_and(|label| label.explicit_form) { "the statement with our constants" } else { "the statement" }
}

pub fn sizes_text(sizes: &[(String, usize)]) -> String {
    if sizes.is_empty() {
        "all sizes".into()
    } else {
        sizes.iter().map(|(name, size)| format!("{name} = {size}")).join(", ")
    }
}

/// What a line that is not proved lacks.
pub fn hint(verdict: &prove::Verdict) -> Option<String> {
    match verdict {
        prove::Verdict::Leans(lines) => Some(format!("it would follow from {}", lines.join(" and "))),
        prove::Verdict::Open(hint) => Some(hint.clone()),
        prove::Verdict::Proved => None,
    }
}

/// What a search for a proof came to, in whole sentences.
pub fn proof_outcome(Settled { claim, attempt, smaller, is_vacuous, .. }: &Settled) -> String {
    let sizes = sizes_text(&attempt.sizes);
    let proved = attempt.proved_lines();
    let axioms = if attempt.axioms.is_empty() { "none".into() } else { attempt.axioms.join(", ") };
    let sentences = [
        Some(match attempt.certificate {
            Some(_) => format!("Proved{} for {sizes}: the checker accepted a certificate.", as_repaired(claim)),
            None if proved == 0 => "No proof was found.".into(),
            None => format!(
                "Not proved as a whole: {proved} of {} proved for {sizes}.",
                counted(attempt.lines.len(), "line")
            ),
        }),
        (proved > 0 && !claim.statement.is_verbatim())
            .then(|| "That covers the formulas; the statement in words is not checked.".into()),
        (proved > 0).then(|| format!("Axioms: {axioms}.")),
        (!smaller.is_empty())
            .then(|| format!("It is proved at {}.", smaller.iter().map(|sizes| sizes_text(sizes)).join("; "))),
        is_vacuous.then(|| "The hypotheses contradict each other, so the lemma says nothing.".into()),
    ];
    sentences.into_iter().flatten().join(" ")
}

/// What follows "proved" for a lemma whose statement is not the printed one.
pub fn as_repaired(claim: &Claim) -> &'static str {
    let is_repaired = |lemma: &Lemma| lemma.remarks.misprints.iter().any(|it| lemma.lines[it.line].role != Role::Step);
    if Stated::of(claim).is_some_and(|stated| is_repaired(&stated.lemma)) { ", as repaired," } else { "" }
}

/// How many of a claim's steps are proved, and what joins them, in whole sentences.
pub fn proved_steps(tally: &Tally) -> String {
    let steps = counted(tally.steps().count(), "step");
    let proved = tally.steps_proved();
    let others = tally.steps().filter(|count| !count.label.is_proved).collect_vec();
    let have_held = others.iter().all(|count| count.checked > 0 && count.failed == 0);
    let fate = match others.len() {
        _ if have_held => "only held",
        1 => "is only tested",
        _ => "are only tested",
    };
    match (proved, others.len()) {
        (0, left) => format!("No step is proved for all sizes; {left} {fate} on instances."),
        (_, 0) => format!("Proved for all sizes: {proved} of {steps}.{}", joins(tally)),
        (_, left) => format!("Proved for all sizes: {proved} of {steps}; {left} {fate} on instances.{}", joins(tally)),
    }
}

/// A sentence after a space, or nothing.
pub fn joins(tally: &Tally) -> String {
    let joins = tally.remarks.joins.iter().join("; ");
    if joins.is_empty() { joins } else { format!(" What joins the proved steps is not proved: {joins}.") }
}

/// How one instance ended.
pub fn conclusion(trace: &Trace) -> String {
    match &trace.ending {
        Ending::Held if !trace.reached_statement() => {
            "every step held on this instance, which does not test the statement".into()
        }
        Ending::Refuted(label) => refutation(label, trace.relation(label)),
        other => ending(other),
    }
}

/// What to add to a count of instances, when only some of them test the statement.
pub fn statement_share(tally: &Tally) -> Option<String> {
    let (tested, instances) = (grouped(tally.statement_instances), grouped(tally.instances()));
    (tally.statement_instances < tally.instances())
        .then(|| format!("{tested} of the {instances} test the statement, and the rest only steps"))
}

fn ending(ending: &Ending) -> String {
    match ending {
        Ending::Held => "everything held on this instance".into(),
        Ending::Rejected(label) => {
            format!("the hypothesis `{}` does not hold, so the claim says nothing here", label.name)
        }
        Ending::Refuted(label) => refutation(label, None),
        Ending::Undecided(label) => format!("`{}` could not be decided", label.name),
        Ending::TooLarge => "no instance of the sizes drawn is within the limits".into(),
        Ending::Malformed(what) => format!("the instance has the wrong form; required: {what}"),
        Ending::Broken(error) => format!("the harness went wrong: {error}"),
    }
}

/// A step's counts beyond how often it was checked.
pub fn remarks(count: &Count) -> String {
    let some = |number: u64, what: &str| (number > 0).then(|| format!("{} {what}", grouped(number)));
    let remarks = [
        count.label.is_proved.then(|| "proved".to_owned()),
        (count.checked + count.undecided == 0).then(|| "not exercised".to_owned()),
        some(count.failed, if count.label.section == Section::Hypotheses { "violate it" } else { "false" }),
        some(count.undecided, "undecided"),
        some(count.tight, "tight"),
        count.closest.filter(|_| count.tight == 0).map(|ratio| format!("closest {}", closeness(ratio))),
        (count.biting == Some(0)).then(|| "never put to a real test".to_owned()),
    ];
    remarks.into_iter().flatten().join(", ")
}
