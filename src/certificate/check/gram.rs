//! The rank and definiteness of a symmetric K.
//!
//! With as many positive eigenvalues as its rank, K has no negative one. Its least eigenvalue is at most v'Kv/v'v for
//! any v ≠ 0, and is above t if K − tI is positive definite.

use super::Checked;
use super::dominance::dominance;
use crate::certificate::GramRejection::{self, BasisShape, Direction, NotDominant, NotNegative, NullVector, Rank};
use crate::certificate::{EigenvalueFloor, GramCertificate, NegativeEigenvalue, Spectrum, require};
use crate::exact::{Deadline, Matrix, ScaledMatrix, ScaledVector};

impl GramCertificate {
    /// Accepts the certificate, or names the condition that it fails.
    pub fn check(&self, deadline: &Deadline) -> Checked<GramRejection> {
        let size = self.matrix.symmetric_size().map_err(GramRejection::Matrix)?;
        let k = ScaledMatrix::new(&self.matrix, deadline)?;
        // A square basis shows the rank to be full.
        if self.rank != size || matches!(self.spectrum, Spectrum::Negative(_)) {
            let rank = k.numerators.row_basis(deadline)?.len();
            require(self.rank == rank, Rank(rank))?;
        }
        self.check_evidence(&k, deadline)
    }

    pub(crate) fn check_evidence(&self, k: &ScaledMatrix, deadline: &Deadline) -> Checked<GramRejection> {
        require(self.null_vector.is_some() == (self.rank < k.size()), NullVector)?;
        if let Some(v) = &self.null_vector {
            require(v.len() == k.size() && !v.is_zero(), NullVector)?;
            require(k.apply(&ScaledVector::new(v, deadline)?, deadline)?.is_zero(), NullVector)?;
        }
        match &self.spectrum {
            Spectrum::Semidefinite { basis } => expect_positive(k, basis, self.rank, deadline),
            Spectrum::Negative(negative) => negative.check(k, deadline),
        }
    }
}

impl NegativeEigenvalue {
    pub(crate) fn check(&self, k: &ScaledMatrix, deadline: &Deadline) -> Checked<GramRejection> {
        let Self { at_most, direction, floor } = self;
        require(at_most.is_negative(), NotNegative)?;
        require(direction.len() == k.size() && !direction.is_zero(), Direction)?;
        let v = ScaledVector::new(direction, deadline)?;
        require(k.quadratic_form(&v, deadline)? <= v.norm_squared(deadline)?.times(at_most), Direction)?;
        let Some(EigenvalueFloor { above, basis }) = floor else { return Ok(()) };
        expect_positive(&k.shifted(above, deadline)?, basis, k.size(), deadline)
    }
}

/// Requires that `basis` shows `count` eigenvalues of A to be positive.
fn expect_positive(a: &ScaledMatrix, basis: &Matrix, count: usize, deadline: &Deadline) -> Checked<GramRejection> {
    if count == 0 {
        return require(basis.height() == 0, BasisShape);
    }
    require(basis.shape() == (count, a.size()), BasisShape)?;
    let m = ScaledMatrix::new(basis, deadline)?;
    require(dominance(&a.numerators, &m.numerators, deadline)?.is_some(), NotDominant)
}
