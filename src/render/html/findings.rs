//! What is wrong with a claim: its errata, and counterexamples with the commands that replay them.

use maud::{Markup, html};

use super::claim::Section;
use super::math::{prose, typeset};
use super::standing::kind;
use super::values;
use crate::harness::{Cause, Claim, ErratumCheck, Finding, Variant};
use crate::render::latex::Typist;
use crate::render::wording::{self, counted};

fn anchor(claim: &Claim, check: &ErratumCheck) -> String {
    format!("erratum-{}-{}", claim.id, check.erratum.name)
}

/// One cause in a line or two, with a link to the whole of it.
pub fn summary(claim: &Claim, Cause { first, rest }: &Cause) -> Markup {
    html! {
        (kind(first.erratum.kind)) " " small { "As printed: " } (typeset(&Typist::of(claim).erratum(&first.erratum)[0]))
        @if !rest.is_empty() { " The same cause runs through " (counted(rest.len(), "more line")) "." }
        @if let Some(place) = &first.erratum.corrected_in { " " (prose(place)) }
        " " a href={ "#" (anchor(claim, first)) } { "Counterexample and repair" }
    }
}

impl Section<'_> {
    pub(super) fn cause(&self, Cause { first, rest }: &Cause) -> Markup {
        html! {
            div.erratum id=(anchor(self.audit.claim, first)) {
                h4 { (kind(first.erratum.kind)) " " code { (first.erratum.name) } }
                (self.erratum(first))
                @if !rest.is_empty() {
                    details.consequences {
                        summary { (counted(rest.len(), "more line")) " with the same cause" }
                        @for check in rest { h4 id=(anchor(self.audit.claim, check)) { code { (check.erratum.name) } } (self.erratum(check)) }
                    }
                }
            }
        }
    }

    fn erratum(&self, ErratumCheck { erratum, refutation, .. }: &ErratumCheck) -> Markup {
        let [printed, repair] = self.typist.erratum(erratum);
        html! {
            dl {
                dt { "As printed" } dd { (typeset(&printed)) }
                dt { "Why it fails" } dd { (prose(&erratum.why)) }
                dt { "Repair" } dd { (typeset(&repair)) }
                @if let Some(place) = &erratum.corrected_in { dt { (wording::LATER) } dd { (prose(place)) } }
            }
            @match refutation {
                Ok(finding) => (self.counterexample(finding, &Variant::erratum(&erratum.name))),
                Err(reason) => p { strong { "Not borne out by its saved instance: " (reason) } },
            }
        }
    }

    pub(super) fn counterexample(&self, Finding { instance, label, relation }: &Finding, variant: &Variant) -> Markup {
        html! {
            div.counterexample {
                (values::instance(instance, self.typist))
                div { code { (label.name) } ": " (typeset(&self.typist.line(label))) }
                (values::relation(relation))
                details.replay {
                    summary { "Replay it" }
                    pre { (self.program.replay(self.audit.claim, variant, instance)) }
                }
            }
        }
    }
}
