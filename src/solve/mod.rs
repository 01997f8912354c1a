//! Solvers: guess in floats, certify exactly, and fall back on an exact method.
//!
//! Each offers its evidence to the checker, and returns what that has [`Accepted`](crate::certificate::Accepted).

mod cholesky;
mod definite;
mod dimension;
pub(crate) mod eigen;
mod error;
pub(crate) mod floats;
mod gram;
mod hull;
mod linear;
mod nearest;
mod separate;
mod shatter;
#[cfg(feature = "cli")]
mod steady;
mod transfer;

pub use dimension::{Dimension, dimension, dimension_of_symmetric};
pub use error::SolveError;
pub use gram::gram;
pub use hull::hull;
pub use separate::separate;
pub use shatter::{shatter, shatter_at};
pub use transfer::transfer;
