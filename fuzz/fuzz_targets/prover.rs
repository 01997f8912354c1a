//! No random lemma or citation, and no mutant of a true one, is both proved and refuted.
#![no_main]

use shatterproof_fuzz::{Choices, mutants, proof_oracle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices(bytes);
    let choose = &mut |count| choices.below(count);
    let source = [mutants::random_lemma, mutants::mutant_lemma, mutants::random_citation][choose(3)](choose);
    proof_oracle::proves_only_truth(&source, bytes.len() as u64);
});
