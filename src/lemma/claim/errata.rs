//! The errata of a lemma, and the instances that are typed in it.

use serde_json::json;

use super::file;
use crate::harness::{Erratum, ErratumKind, Text};
use crate::lemma::mistake::Fault;
use crate::lemma::tree::{Lemma, Misprint, Role};

pub(super) fn erratum(lemma: &Lemma, misprint: &Misprint) -> Erratum<Text> {
    let repair = &lemma.lines[misprint.line];
    let values = misprint.counterexample.as_ref().map(|typed| &typed.values);
    let lead = |words| if repair.role == Role::Assume { words } else { "" };
    Erratum {
        name: misprint.name.clone().into(),
        kind: match repair.role {
            _ if misprint.is_slip => ErratumKind::Slip,
            Role::Step => ErratumKind::Step,
            _ => ErratumKind::Statement,
        },
        printed: format!("{}`{}`.", lead("The lemma assumes "), misprint.text).into(),
        why: misprint.because.clone().unwrap_or_default().into(),
        repair: format!("{}`{}`.", lead("Assume "), repair.text).into(),
        corrected_in: misprint.corrected.clone().map(Text::from),
        counterexample: json!({"values": values}).to_string().into(),
    }
}

/// The lemma with these of its lines as they were printed.
pub(super) fn as_printed(lemma: &Lemma, errata: &[usize]) -> Lemma {
    let mut printed = lemma.clone();
    for misprint in errata.iter().map(|&erratum| &lemma.remarks.misprints[erratum]) {
        printed.lines[misprint.line].formula = misprint.formula.clone();
    }
    printed
}

pub(in crate::lemma) fn instances_fit(lemma: &Lemma) -> Result<(), Fault> {
    let counterexamples = lemma.remarks.misprints.iter().flat_map(|misprint| &misprint.counterexample);
    lemma.remarks.example.iter().chain(counterexamples).try_for_each(|typed| {
        file::read(lemma, &typed.values).map(drop).map_err(|error| Fault::new(&typed.span, error.to_string()))
    })
}
