//! Certificates about the margin at which points are shattered.
//!
//! With K the Gram matrix, the squared margin is 1 / max y'K⁻¹y over the labelings y, or 0 if K is singular.
//! One labeling bounds it from above. A bound from below speaks of every labeling, so checking it is a search.

mod block;
mod claim;
mod flaw;
pub(crate) mod form;
mod lower;
mod reduction;
pub(crate) mod tree;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use serde::{Deserialize, Serialize};

pub use block::Block;
pub use flaw::ShatterRejection;
pub use lower::{Inverse, LowerBound};
pub use reduction::{Merge, Reduction};

use super::kernel::Kernel;
use super::scaled::Fraction;
use super::{CheckError, Label, require};
use crate::exact::{Deadline, Matrix, OutOfTime, Rational, Vector};
use form::Form;

type Checked<T = ()> = Result<T, CheckError<ShatterRejection>>;

/// Bounds on the largest margin at which some points are shattered. When they meet, the margin is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShatterCertificate {
    /// The points.
    pub sample: Sample,
    /// Their rank.
    pub rank: usize,
    /// A margin past which they are not shattered.
    pub upper: UpperBound,
    /// A margin at which they are shattered, if one was proved.
    pub lower: Option<LowerBound>,
}

/// Points, by their coordinates or by their inner products.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sample {
    /// One point a row.
    Points(Matrix),
    /// The Gram matrix.
    Gram(Matrix),
}

/// A labeling y that no separator fits with a wider margin.
///
/// If yᵢ⟨w, xᵢ⟩ ≥ γ for a w in the unit ball, and α has the signs of y, then γ Σ |αᵢ| ≤ ⟨w, Σ αᵢxᵢ⟩ ≤ √(α'Kα).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpperBound {
    /// α'Kα / (Σ |αᵢ|)².
    pub margin_squared: Rational,
    /// y.
    pub labeling: Vec<Label>,
    /// α, with no αᵢyᵢ negative.
    pub coefficients: Vector,
}

impl Sample {
    /// The points or their Gram matrix, as given.
    pub fn matrix(&self) -> &Matrix {
        let (Self::Points(matrix) | Self::Gram(matrix)) = self;
        matrix
    }

    /// The kernel, for combinations of the first `needed` points.
    pub(crate) fn kernel(&self, needed: usize, deadline: &Deadline) -> Checked<Kernel> {
        require(self.matrix().height() > 0, ShatterRejection::NoPoints)?;
        Ok(match self {
            Self::Points(points) => Kernel::of_points(points, needed, deadline)?,
            Self::Gram(gram) => {
                gram.symmetric_size().map_err(ShatterRejection::Gram)?;
                Kernel::of_matrix(gram, deadline)?
            }
        })
    }
}

impl ShatterCertificate {
    /// Accepts the certificate, or names the condition that it fails.
    pub fn check(&self, deadline: &Deadline) -> Checked {
        let needed = self.upper.coefficients.iter().rposition(|a| !a.is_zero()).map_or(0, |last| last + 1);
        let kernel = self.sample.kernel(needed, deadline)?;
        let rank = kernel.row_basis(deadline)?.len();
        require(self.rank == rank, ShatterRejection::Rank(rank))?;
        self.upper.check(&kernel, deadline)?;
        let independent = rank == kernel.size;
        require(!independent || self.upper.margin_squared.is_positive(), ShatterRejection::NotDefinite)?;
        let Some(lower) = &self.lower else { return Ok(()) };
        require(independent, ShatterRejection::NotDefinite)?;
        let form = Form::new(&kernel, &lower.basis, lower.inverse, deadline)?;
        lower.check(&kernel, &form, &self.upper, deadline)
    }
}

impl UpperBound {
    pub(crate) fn check(&self, kernel: &Kernel, deadline: &Deadline) -> Checked {
        let Self { margin_squared, labeling, coefficients } = self;
        require(labeling.len() == kernel.size && coefficients.len() == kernel.size, ShatterRejection::Length)?;
        let alpha = kernel.whole(coefficients, deadline)?;
        let agree = alpha.iter().zip(labeling).all(|(a, &y)| a.is_zero() || a.is_positive() == (y == Label::Positive));
        require(agree && !coefficients.is_zero(), ShatterRejection::Signs)?;
        require(!margin_squared.is_negative(), ShatterRejection::NotDefinite)?;
        let shown = margin_shown(kernel, &alpha, deadline)?;
        require(shown.compare(&margin_squared.into()).is_eq(), ShatterRejection::UpperBound)
    }
}

/// α'Kα / (Σ |αᵢ|)², for α ≠ 0.
pub(crate) fn margin_shown(kernel: &Kernel, alpha: &[BigInt], deadline: &Deadline) -> Result<Fraction, OutOfTime> {
    let total: BigInt = alpha.iter().map(Signed::abs).sum();
    Ok(Fraction { numerator: kernel.value(alpha, deadline)?, denominator: total.pow(2) * &kernel.scale })
}
