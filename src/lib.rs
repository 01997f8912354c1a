//! Exact-arithmetic checks of the lemmas of large-margin learning.

pub mod certificate;
#[cfg(feature = "cli")]
pub mod cli;
pub mod exact;
pub mod harness;
pub mod input;
pub mod render;
pub mod solve;
pub mod theory;
