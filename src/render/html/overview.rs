//! The top of the page: what was found, a table of the claims, and how to read the rest.

use itertools::Itertools;
use maud::{Markup, html};

use super::claim::Section;
use super::findings::summary;
use super::links;
use super::standing::Standing;
use super::values::numerals;
use crate::harness::{Audit, ErratumKind};
use crate::render::wording::{self, counted, grouped};

pub fn overview(audits: &[Audit], sections: &[Section]) -> Markup {
    html! {
        h2 #overview { "Findings" }
        (findings(audits, sections))
        (table(audits, sections))
        (guide(audits, sections))
    }
}

fn findings(audits: &[Audit], sections: &[Section]) -> Markup {
    let ids = |wanted: &dyn Fn(&Audit) -> bool| {
        audits.iter().filter(|audit| wanted(audit)).map(|audit| &*audit.claim.id).collect_vec()
    };
    let standing =
        |wanted| sections.iter().filter(move |section| section.verdict().0 == wanted).map(|section| section.audit);
    let named = |wanted| standing(wanted).map(|audit| &*audit.claim.id).collect_vec();
    let failures = [
        ("Refuted: ", named(Standing::Refuted)),
        ("A step is refuted, though not the statement: ", named(Standing::Flawed)),
        ("Undecided: ", named(Standing::Undecided)),
        ("An erratum is not borne out by its counterexample: ", ids(&|audit| !audit.check.errata_confirmed())),
    ];
    let causes = audits.iter().flat_map(|audit| audit.check.causes().map(move |cause| (audit, cause)));
    let (slips, errors): (Vec<_>, Vec<_>) = causes
        .filter(|(_, cause)| cause.first.refutation.is_ok())
        .sorted_by_key(|(_, cause)| cause.first.erratum.kind)
        .partition(|(_, cause)| cause.first.erratum.kind == ErratumKind::Slip);
    let slipped = slips.iter().map(|(audit, _)| &*audit.claim.id).dedup();
    let held = standing(Standing::Held).collect_vec();
    let proved = named(Standing::Proved);
    let instances: u64 = held.iter().map(|audit| audit.check.run.tally.instances()).sum();
    let trusting = ids(&|audit| !audit.check.run.tally.remarks.trusted.is_empty());
    html! {
        ul.findings {
            @for (finding, ids) in failures { @if !ids.is_empty() { li { strong { (finding) } (links(ids, audits)) "." } } }
            @for (audit, cause) in &errors { li { (links([&*audit.claim.id], audits)) " " (summary(audit.claim, cause)) } }
            @if !slips.is_empty() { li { "Smaller matters: " (counted(slips.len(), "slip")) ", in " (links(slipped, audits)) "." } }
            @if !proved.is_empty() { li { strong { "Proved for all sizes" (wording::repairs(standing(Standing::Proved).map(|audit| &audit.check)).trim_end_matches(',')) ": " } (links(proved, audits)) "." } }
            @if !held.is_empty() {
                li {
                    strong { (held.len()) " of " (counted(audits.len(), "claim")) " held" }
                    (wording::repairs(held.iter().map(|audit| &audit.check)))
                    " on " (counted(instances, "instance")) ". That is evidence, not proof."
                }
            }
            @if !trusting.is_empty() {
                li { "Something that no finite instance can check is taken on trust in " (links(trusting, audits)) "." }
            }
        }
    }
}

fn has_bounds(audits: &[Audit]) -> bool {
    audits.iter().flat_map(|audit| audit.check.run.tally.steps()).any(|count| count.biting.is_some())
}

fn steps_proved(section: &Section) -> usize {
    let found = section.proof.map_or(0, |proof| proof.attempt.proved_lines());
    found.max(section.audit.check.run.tally.steps_proved())
}

fn table(audits: &[Audit], sections: &[Section]) -> Markup {
    let has_proofs = sections.iter().any(|section| steps_proved(section) > 0);
    html! {
        table.claims {
            thead {
                tr {
                    th { "Claim" } th { "Verdict" } th.number.wide { "Instances" } th.number.wide { "Steps run" }
                    @if has_proofs { th.number.wide { "Proved" } }
                    @if has_bounds(audits) { th.number.wide { "Closest" } }
                }
            }
            tbody {
                @for section @ Section { audit, .. } in sections {
                    @let tally = &audit.check.run.tally;
                    tr {
                        td { (links([&*audit.claim.id], audits)) " " (audit.claim.title) }
                        td { (section.badges()) }
                        td.number.wide { (grouped(tally.instances())) }
                        td.number.wide { (tally.steps_run()) " of " (tally.steps().count()) }
                        @if has_proofs { td.number.wide { (steps_proved(section)) } }
                        @if has_bounds(audits) { td.number.wide { (numerals(&wording::closest_of_statement(&audit.check.run))) } }
                    }
                }
            }
        }
    }
}

fn guide(audits: &[Audit], sections: &[Section]) -> Markup {
    let has_errata = audits.iter().any(|audit| !audit.check.errata.is_empty());
    html! {
        h2 { "How to read this page" }
        dl.guide {
            @if sections.iter().any(|section| section.proof.is_some()) {
                dt { (Standing::Proved.badge("proved")) }
                dd { "True for all sizes and values. A checker accepted a certificate, which rests on the axioms named." }
            }
            dt { (Standing::Held.badge("held")) }
            dd { "True on every generated instance that was decided, in exact arithmetic. That is evidence, not proof." }
            dt { (Standing::Refuted.badge("refuted")) }
            dd { "False on the instance shown. The command beneath it replays that in any folder." }
            @if has_errata {
                dt { (Standing::Flawed.badge("false step")) }
                dd { "A line of the printed proof fails, and the statement was not refuted. Lines with one cause count once." }
                dt { (Standing::Remark.badge("slip")) }
                dd { "A misprint whose intended form is plain, an unstated range or a degenerate case." }
            }
            dt { "Tight" }
            dd { "An inequality holds with equality." }
            @if has_bounds(audits) {
                dt { "Closest" }
                dd { (wording::CLOSEST) " A probability of 0, or a bound of 1 or more, does not count." }
            }
            dt { "Notation" }
            dd { "A′ is the transpose of A. A finite law is written {value: probability, …}. A number after ≈ is rounded." }
        }
    }
}
