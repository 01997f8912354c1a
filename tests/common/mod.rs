//! Settings that the test suites share.

use proptest::test_runner::{Config, RngSeed};

/// A seeded proptest run of `cases` times `SHATTERPROOF_EFFORT` cases.
pub fn config(cases: u32) -> Config {
    let effort: u32 =
        std::env::var("SHATTERPROOF_EFFORT").map_or(1, |text| text.parse().expect("a whole number"));
    Config {
        cases: cases * effort,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    }
}
