//! Solvers: guess in floats, certify exactly, and fall back on an exact method.
//!
//! Each returns a certificate that the checker has accepted.

mod dimension;
mod error;
pub mod gram;
mod hull;
mod linear;
mod nearest;
mod separate;
pub mod shatter;
mod transfer;

pub use dimension::{Dimension, dimension};
pub use error::SolveError;
pub use hull::hull;
pub use separate::separate;
pub use transfer::transfer;
