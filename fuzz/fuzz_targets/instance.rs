//! No instance file breaks a harness or refutes a repaired claim.
#![no_main]

use std::sync::LazyLock;

use serde_json::Value;
use shatterproof::harness::{Claim, Ending, Instance, Variant};
use shatterproof_fuzz::Choices;
use shatterproof_fuzz::edit::edit;

static CLAIMS: LazyLock<Vec<Claim>> = LazyLock::new(shatterproof::proofs::claims);
static EXAMPLES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let examples = CLAIMS.iter().flat_map(|claim| claim.worked_examples(&Variant::default()));
    examples.map(|(instance, _)| serde_json::from_str(&instance.to_file(None)).expect("it is JSON")).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Bytes that are not meant as a file are edits to a worked example, which reaches every part.
    let text =
        if bytes.starts_with(b"{") { String::from_utf8_lossy(bytes).into() } else { edited(&mut Choices(bytes)) };
    for instance in CLAIMS.iter().filter_map(|claim| Instance::read(claim, &text).ok()) {
        let ending = instance.evaluate(&Variant::default()).ending;
        assert!(!matches!(ending, Ending::Broken(_) | Ending::Refuted(_)), "{ending:?}\n{text}");
    }
});

fn edited(choices: &mut Choices) -> String {
    let mut file = EXAMPLES[choices.below(EXAMPLES.len())].clone();
    for _ in 0..=choices.below(4) {
        edit(&mut file["values"], choices);
    }
    file.to_string()
}
