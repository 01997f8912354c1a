//! Every claim holds on whatever its own generator makes of the bytes.
#![no_main]

use std::sync::LazyLock;

use shatterproof::harness::Claim;

static CLAIMS: LazyLock<Vec<Claim>> = LazyLock::new(shatterproof::proofs::claims);

libfuzzer_sys::fuzz_target!(|choices: &[u8]| shatterproof::suite::fuzz(&CLAIMS, choices));
