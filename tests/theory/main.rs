//! Reals, and the objects that the lemmas speak of.

#[path = "../common/mod.rs"]
mod common;

mod blocks;
mod laws;
mod nets;
mod reals;
mod spectra;
