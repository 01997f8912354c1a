//! The margin at which points are shattered.
//!
//! With K the Gram matrix, its square is 1 / max y'K⁻¹y over the labelings y, or 0 if K is singular (Theorem 5.2).
//!
//! One labeling bounds it from above. If yᵢ⟨w, xᵢ⟩ ≥ γ for a w in the unit ball, and α has the signs of y, then
//! γ Σ |αᵢ| ≤ ⟨w, Σ αᵢxᵢ⟩ ≤ √(α'Kα). A bound from below speaks of every labeling, so checking it is a search.

pub(crate) mod form;

mod walk;

pub(crate) mod block;

pub(crate) mod reduction;

mod lower;

use itertools::Itertools;
use num_traits::Zero;

use self::form::Form;
use crate::certificate::ShatterRejection::{self, BasisShape, Length, NoPoints, NotDefinite, Rank, Signs};
use crate::certificate::{Label, Sample, ShatterCertificate, UpperBound, require};
use crate::exact::{Deadline, Fraction, Limit, Matrix, ScaledMatrix, ScaledVector, Vector, absolute_sum};

type Checked<T = ()> = super::Checked<ShatterRejection, T>;

impl ShatterCertificate {
    /// Accepts the certificate, or names the condition that it fails.
    pub fn check(&self, deadline: &Deadline) -> Checked {
        let Self { sample, rank, upper, lower } = self;
        let (m, width) = sample.matrix().shape();
        require(m > 0, NoPoints)?;
        if let Sample::Gram(k) = sample {
            k.symmetric_size().map_err(ShatterRejection::Gram)?;
        }
        match lower {
            // `Form::new` shows K to be positive definite, and so the rank to be m.
            Some(lower) if *rank == m && m <= width => {
                require(lower.basis.shape() == (m, m), BasisShape)?;
                let k = sample.gram(deadline)?;
                upper.check(m, Kernel::Gram(&k), deadline)?;
                lower.check(&k, &Form::new(&k, &lower.basis, lower.inverse, deadline)?, upper, deadline)
            }
            _ => {
                let found = sample.matrix().spanning_rows(deadline)?.len();
                require(*rank == found, Rank(found))?;
                let kernel = match sample {
                    Sample::Points(x) => Kernel::Points(x),
                    Sample::Gram(_) => Kernel::Gram(&sample.gram(deadline)?),
                };
                upper.check(m, kernel, deadline)?;
                require(lower.is_none() && (found < m || upper.margin_squared.is_positive()), NotDefinite)
            }
        }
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

impl UpperBound {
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
    /// α'Kα / (Σ |αᵢ|)², for α ≠ 0. Scaling α does not change it, so its numerators serve.
    pub fn margin_shown(self, alpha: &Vector, deadline: &Deadline) -> Result<Fraction, Limit> {
        let alpha = ScaledVector::new(alpha, deadline)?.numerators;
        let total = absolute_sum(&alpha);
        let value = match self {
            Self::Gram(k) => k.quadratic_form(&alpha.into(), deadline)?,
            Self::Points(x) => {
                let terms = alpha.into_iter().enumerate().filter(|(_, a)| !a.is_zero()).map(|(i, a)| (i, a.into()));
                ScaledVector::combination(x, &terms.collect_vec(), deadline)?.norm_squared(deadline)?
            }
        };
        Ok(value.over(total.pow(2)))
    }
}
