//! The fields and conditions of a `dimension` certificate.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::Position;
use crate::exact::{Matrix, Rational};

/// k_gamma of one matrix at some margins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DimensionCertificate {
    /// The points, one a row, or the matrix itself.
    pub data: Matrix,
    /// How the matrix A comes from the data.
    pub source: Source,
    /// Nearly orthogonal integer rows F with A ≈ scale·F'F.
    pub factor: Matrix,
    /// The positive scale of the factor.
    pub scale: Rational,
    /// One result for each margin, in the order asked.
    pub results: Vec<DimensionBounds>,
}

/// Which matrix's eigenvalues are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// X'X/n, for n rows X.
    Points,
    /// The same after the mean row is subtracted; the divisor is still n.
    CenteredPoints,
    /// The data itself, which is symmetric.
    Covariance,
}

/// Bounds on k_gamma at one margin. They are equal unless time ran out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DimensionBounds {
    /// γ².
    pub margin_squared: Rational,
    /// The lower bound.
    pub at_least: usize,
    /// The upper bound.
    pub at_most: usize,
    /// For a tie, which no approximation settles: `at_most` orthogonal integer rows that leave at most
    /// γ²·`at_most` of the trace outside their span.
    pub subspace: Option<Matrix>,
}

/// The condition that a [`DimensionCertificate`] failed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum DimensionRejection {
    /// There is no row or no result.
    #[error("there must be at least one row and one result")]
    Empty,
    /// A covariance matrix is not square and symmetric.
    #[error("the covariance matrix is not symmetric")]
    NotSymmetric,
    /// The factor or its scale has the wrong form.
    #[error("the factor must be of integers, as wide as the matrix and no taller, with a positive scale")]
    Factor,
    /// This result's evidence is wrong.
    #[error("result {0}: {1}")]
    Result(Position, BoundFlaw),
}

/// What is wrong with one result.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum BoundFlaw {
    /// γ² ≤ 0.
    #[error("the squared margin is not positive")]
    Margin,
    /// The bounds are reversed or past the size of the matrix.
    #[error("the bounds must be in order and at most the size of the matrix")]
    Range,
    /// tail(k) > γ²k was not shown for k = `at_least` − 1.
    #[error("the evidence does not show that k_gamma is as large as claimed")]
    LowerBound,
    /// tail(k) ≤ γ²k was not shown for k = `at_most`.
    #[error("the evidence does not show that k_gamma is as small as claimed")]
    UpperBound,
    /// The subspace has the wrong form.
    #[error("the subspace must be `at_most` non-zero, orthogonal integer rows as wide as the matrix")]
    Subspace,
}
