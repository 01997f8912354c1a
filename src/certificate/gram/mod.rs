//! Certificates about the rank and definiteness of a symmetric matrix K.
//!
//! If MKM' is strictly diagonally dominant with a positive diagonal, K has as many positive eigenvalues as M
//! has rows. A vector v bounds the least eigenvalue from above by v'Kv/v'v.

mod claim;

use num_traits::{Signed, Zero};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::kernel::{Kernel, cleared, dominance};
use super::scaled::{dot, ensure_room};
use super::{CheckError, Condition, Limit, require};
use crate::exact::{AlgebraError, Deadline, IntegerMatrix, Matrix, Rational, Vector};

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

impl Condition for GramRejection {}

type Checked = Result<(), CheckError<GramRejection>>;

impl GramCertificate {
    /// Accepts the certificate, or names the condition that it fails.
    pub fn check(&self, deadline: &Deadline) -> Checked {
        self.matrix.symmetric_size().map_err(GramRejection::Matrix)?;
        self.check_against(&Kernel::of_matrix(&self.matrix, deadline)?, deadline)
    }

    /// The check, given the kernel of this certificate's matrix.
    pub(crate) fn check_against(&self, kernel: &Kernel, deadline: &Deadline) -> Checked {
        let (size, integers) = (kernel.size, kernel.integers(deadline)?);
        let rank = kernel.row_basis(deadline)?.len();
        require(self.rank == rank, GramRejection::Rank(rank))?;
        require(self.null_vector.is_some() == (rank < size), GramRejection::NullVector)?;
        if let Some(v) = &self.null_vector {
            require(v.len() == size && !v.is_zero(), GramRejection::NullVector)?;
            let image = integers.apply(&kernel.whole(v, deadline)?, deadline)?;
            require(image.iter().all(Zero::is_zero), GramRejection::NullVector)?;
        }
        match &self.spectrum {
            Spectrum::Semidefinite { basis } => expect_dominant(integers, basis, rank, deadline),
            Spectrum::Negative(negative) => negative.check(kernel, deadline),
        }
    }
}

impl NegativeEigenvalue {
    fn check(&self, kernel: &Kernel, deadline: &Deadline) -> Checked {
        let Self { at_most, direction, floor } = self;
        require(at_most.is_negative(), GramRejection::NotNegative)?;
        require(direction.len() == kernel.size && !direction.is_zero(), GramRejection::Direction)?;
        let v = kernel.whole(direction, deadline)?;
        let allowed = dot(&v, &v, deadline)? * &kernel.scale * &*at_most.numerator();
        require(kernel.value(&v, deadline)? * &*at_most.denominator() <= allowed, GramRejection::Direction)?;
        let Some(EigenvalueFloor { above, basis }) = floor else { return Ok(()) };
        expect_dominant(&shifted(kernel, above, deadline)?, basis, kernel.size, deadline)
    }
}

/// A positive multiple of K - tI.
pub(crate) fn shifted(kernel: &Kernel, t: &Rational, deadline: &Deadline) -> Result<IntegerMatrix, Limit> {
    let mut shifted = kernel.integers(deadline)?.clone();
    let t = t * Rational::from(kernel.scale.clone());
    ensure_room(shifted.entries().len(), t.bits())?;
    let (numerator, denominator) = (t.numerator(), t.denominator());
    for i in 0..kernel.size {
        deadline.check()?;
        for j in 0..kernel.size {
            deadline.check_if_long(denominator.bits())?;
            shifted[(i, j)] *= &*denominator;
        }
        shifted[(i, i)] -= &*numerator;
    }
    Ok(shifted)
}

/// Requires that `basis` shows `count` eigenvalues of `a` to be positive.
fn expect_dominant(a: &IntegerMatrix, basis: &Matrix, count: usize, deadline: &Deadline) -> Checked {
    if count == 0 {
        return require(basis.height() == 0, GramRejection::BasisShape);
    }
    require(basis.shape() == (count, a.width()), GramRejection::BasisShape)?;
    let least = dominance(a, &cleared(basis, deadline)?.0, deadline)?;
    require(least.is_some_and(|least| least.is_positive()), GramRejection::NotDominant)
}
