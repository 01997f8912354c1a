//! No bytes make the checker panic, or accept a false claim.
#![no_main]

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    shatterproof_fuzz::truth::accepts_only_truth(json);
});
