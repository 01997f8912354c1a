//! The margin at which points are shattered, given their Gram matrix K. Its two bounds are checked in this order:
//!
//! | File | Shows |
//! |---|---|
//! | `upper` | One labeling has no wider margin |
//! | `form` | K is positive definite, and K⁻¹ ⪯ S |
//! | `lower` | y'Sy ≤ 1/margin² for every labeling y, from the next three |
//! | `reduction` | Merging rows keeps a labeling above that, if there is one |
//! | `block` | A labeling z above a block's bound has a small ‖Rz‖² |
//! | `walk` | Every such z is listed |

pub(crate) mod block;
pub(crate) mod form;
mod lower;
pub(crate) mod reduction;
pub(crate) mod upper;
mod walk;

use self::form::Form;
use self::upper::Kernel;
use crate::certificate::ShatterRejection::{self, BasisShape, NoPoints, NotDefinite, Rank};
use crate::certificate::{Sample, ShatterCertificate, require};
use crate::exact::{Deadline, Limit, ScaledMatrix};

type Checked<T = ()> = super::Checked<ShatterRejection, T>;

impl ShatterCertificate {
    /// Accepts the certificate, or names the condition that it fails.
    pub fn check(&self, deadline: &Deadline) -> Checked {
        let (m, width) = self.sample.matrix().shape();
        require(m > 0, NoPoints)?;
        if let Sample::Gram(k) = &self.sample {
            k.symmetric_size().map_err(ShatterRejection::Gram)?;
        }
        let Some(lower) = &self.lower else { return self.check_without_lower(deadline) };
        if self.rank != m || m > width {
            return self.check_without_lower(deadline).and(Err(NotDefinite.into()));
        }
        // The form will show K to be positive definite, and so the rank to be m.
        require(lower.basis.shape() == (m, m), BasisShape)?;
        let k = self.sample.gram(deadline)?;
        self.upper.check(m, Kernel::Gram(&k), deadline)?;
        let form = Form::new(&k, &lower.basis, lower.inverse, deadline)?;
        lower.check(&k, &form, &self.upper, deadline)
    }

    fn check_without_lower(&self, deadline: &Deadline) -> Checked {
        let combined = self.upper.coefficients.iter().rposition(|a| !a.is_zero()).map_or(0, |last| last + 1);
        let (m, rank) = (self.sample.matrix().height(), self.sample.matrix().spanning_rows(combined, deadline)?.len());
        require(self.rank == rank, Rank(rank))?;
        let kernel = match &self.sample {
            Sample::Points(x) => Kernel::Points(x),
            Sample::Gram(_) => Kernel::Gram(&self.sample.gram(deadline)?),
        };
        self.upper.check(m, kernel, deadline)?;
        // A margin of 0 claims that the points are dependent.
        require(rank < m || self.upper.margin_squared.is_positive(), NotDefinite)
    }
}

impl Sample {
    /// K, for about as many points as coordinates, or fewer.
    pub(crate) fn gram(&self, deadline: &Deadline) -> Result<ScaledMatrix, Limit> {
        match self {
            Self::Points(x) => ScaledMatrix::gram(x, deadline),
            Self::Gram(k) => ScaledMatrix::new(k, deadline),
        }
    }
}
