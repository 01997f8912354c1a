//! No separator fits the labeling y with a squared margin above α'Kα / (Σ |αᵢ|)².
//!
//! If yᵢ⟨w, xᵢ⟩ ≥ γ for a w in the unit ball, and α has the signs of y, then γ Σ |αᵢ| ≤ ⟨w, Σ αᵢxᵢ⟩ ≤ √(α'Kα).

use super::Checked;
use crate::certificate::ShatterRejection::{self, Length, NotDefinite, Signs};
use crate::certificate::{Label, UpperBound, require};
use crate::exact::{Deadline, Fraction, Limit, Matrix, ScaledMatrix, ScaledVector, Vector};

impl UpperBound {
    /// For m points.
    pub(crate) fn check(&self, m: usize, kernel: Kernel, deadline: &Deadline) -> Checked {
        let Self { margin_squared, labeling, coefficients: alpha } = self;
        require(labeling.len() == m && alpha.len() == m, Length)?;
        let agree = alpha.iter().zip(labeling).all(|(a, &y)| a.is_zero() || a.is_positive() == (y == Label::Positive));
        require(agree && !alpha.is_zero(), Signs)?;
        require(!margin_squared.is_negative(), NotDefinite)?;
        require(kernel.margin_shown(alpha, deadline)? == margin_squared.into(), ShatterRejection::UpperBound)
    }
}

/// K, or the points themselves where they may be too many for K to be formed.
#[derive(Clone, Copy)]
pub(crate) enum Kernel<'a> {
    Points(&'a Matrix),
    Gram(&'a ScaledMatrix),
}

impl Kernel<'_> {
    /// α'Kα / (Σ |αᵢ|)², for α ≠ 0.
    pub fn margin_shown(self, alpha: &Vector, deadline: &Deadline) -> Result<Fraction, Limit> {
        let unit = ScaledVector::new(alpha, deadline)?.over_absolute_sum();
        match self {
            Self::Gram(k) => k.quadratic_form(&unit, deadline),
            Self::Points(x) => Ok(unit.combine(x.rows(), x.width(), deadline)?.norm_squared(deadline)?),
        }
    }
}
