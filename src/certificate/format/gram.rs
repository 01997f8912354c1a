//! The fields and conditions of a `gram` certificate.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::exact::{AlgebraError, Matrix, Rational, Vector};

/// The rank and definiteness of a symmetric matrix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GramCertificate {
    /// K.
    pub matrix: Matrix,
    /// Its rank.
    pub rank: usize,
    /// A v ≠ 0 with Kv = 0, exactly when the rank is not full.
    pub null_vector: Option<Vector>,
    /// Whether an eigenvalue is negative, with the evidence.
    pub spectrum: Spectrum,
}

/// The signs of the eigenvalues.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Spectrum {
    /// None is negative.
    Semidefinite {
        /// An M with `rank` rows that makes MKM' dominant.
        basis: Matrix,
    },
    /// The least is negative.
    Negative(NegativeEigenvalue),
}

/// Bounds on a least eigenvalue that is negative.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NegativeEigenvalue {
    /// The upper bound, which is negative.
    pub at_most: Rational,
    /// A v ≠ 0 with v'Kv ≤ `at_most` · v'v.
    pub direction: Vector,
    /// The lower bound, unless time ran out first.
    pub floor: Option<EigenvalueFloor>,
}

/// A number below every eigenvalue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EigenvalueFloor {
    /// The number t.
    pub above: Rational,
    /// A square M that makes M(K - tI)M' dominant.
    pub basis: Matrix,
}

/// The condition that a [`GramCertificate`] failed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum GramRejection {
    /// The matrix is not square, or not symmetric.
    #[error(transparent)]
    Matrix(#[from] AlgebraError),
    /// The rank is another.
    #[error("the rank of the matrix is {0}")]
    Rank(usize),
    /// The null vector is missing, needless, zero, of the wrong length or not in the null space.
    #[error("there must be a null vector v ≠ 0 with Kv = 0 exactly when the rank is not full")]
    NullVector,
    /// A basis has the wrong number of rows or columns.
    #[error("the basis has the wrong shape")]
    BasisShape,
    /// A basis does not show definiteness.
    #[error("the basis does not make the matrix diagonally dominant with a positive diagonal")]
    NotDominant,
    /// The upper bound is 0 or more.
    #[error("the upper bound on the least eigenvalue must be negative")]
    NotNegative,
    /// The direction is zero, has the wrong length or is not negative enough.
    #[error("the direction v must be non-zero with v'Kv ≤ at_most · v'v")]
    Direction,
}
