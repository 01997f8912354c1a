//! The number syntax agrees with Rust's on decimals, and reads back what it prints.
#![no_main]

use shatterproof::exact::number::{self, Flaw};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (exact, float) = (number::parse(text), text.replace('−', "-").parse::<f64>());
    if !text.contains(['/', 'n', 'N']) {
        assert_eq!(exact == Err(Flaw::Syntax), float.is_err());
    }
    let Ok(exact) = exact else { return };
    assert_eq!(number::parse(&exact.to_string()).as_ref(), Ok(&exact));
    if let Some(float) = float.ok().filter(|float| float.is_normal()) {
        assert!((exact.approximate() / float - 1.0).abs() < 1e-15, "{exact} is not {float}");
    }
});
