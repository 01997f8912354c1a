//! Exact numbers and linear algebra.
//!
//! Operators panic on a shape mismatch or a zero divisor, as integers and slices do. Whatever depends on
//! the values, such as a matrix being singular, is an [`AlgebraError`].
//!
//! ```
//! use shatterproof::exact::{Matrix, Vector, ratio};
//!
//! let x = Matrix::from([[2, 1], [1, -1]]);
//! let y = Vector::from([1, 1]);
//! assert_eq!(y.dot(&x.gram().solve(&y)?), ratio(5, 9));
//! # Ok::<(), shatterproof::exact::AlgebraError>(())
//! ```

#[macro_use]
mod operators;

mod algebra;
mod deadline;
mod decimal;
mod denominators;
mod elimination;
pub mod enclosure;
mod euclid;
mod fraction;
mod grams;
pub(crate) mod halfspace;
mod integer_matrix;
mod lifting;
mod limbs;
mod limit;
mod matrix;
mod matrix_json;
mod modular;
mod moments;
#[cfg(test)]
mod naive;
pub mod number;
mod planes;
mod prime;
mod product;
mod rational;
mod scaled_matrix;
mod scaled_vector;
mod sums;
mod symmetric;
mod systems;
mod vector;

pub use algebra::AlgebraError;
pub use deadline::{Deadline, OutOfTime};
pub use elimination::Echelon;
pub use enclosure::Real;
pub use euclid::gcd;
pub(crate) use fraction::Fraction;
pub(crate) use grams::Grams;
pub use integer_matrix::IntegerMatrix;
pub(crate) use limit::Limit;
use limit::ensure_room;
pub use matrix::Matrix;
pub use rational::{Rational, ratio};
pub(crate) use scaled_matrix::ScaledMatrix;
pub(crate) use scaled_vector::ScaledVector;
pub(crate) use sums::{absolute_sum, dot, signed_sum};
pub use symmetric::{Definiteness, Ldl};
pub use systems::Solution;
pub use vector::Vector;
