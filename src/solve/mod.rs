//! Solvers: guess in floats, certify exactly, and fall back on an exact method.
//!
//! Each returns a certificate that the checker has accepted.

mod cholesky;
mod definite;
mod dimension;
mod error;
mod floats;
mod gram;
mod hull;
mod linear;
mod nearest;
mod separate;
mod shatter;
mod transfer;

pub use dimension::{Dimension, dimension};
pub use error::SolveError;
pub use gram::gram;
pub use hull::hull;
pub use separate::separate;
pub use shatter::{shatter, shatter_at};
pub use transfer::transfer;
