//! The `shatterproof` binary.

use shatterproof::harness::Collection;

fn main() -> std::process::ExitCode {
    shatterproof::cli::run(Collection {
        title: "The appendix of “Tight Sample Complexity of Large-Margin Learning”, checked exactly",
        introduction: "A companion to the proofs of Sivan Sabato, Nathan Srebro and Naftali Tishby (NIPS 2010, \
                       arXiv:1011.5053). Claims carry the numbers of the paper's lemmas and theorems, not of its \
                       sections. The statements are in our own words, with any repair already made.",
        claims: shatterproof::proofs::claims(),
    })
}
