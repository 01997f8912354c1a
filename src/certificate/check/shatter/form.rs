//! A quadratic form S ⪰ K⁻¹, whose maximum over the labelings is therefore at least that of K⁻¹.
//!
//! If MKM' ⪰ gI with g > 0 and M square, then K is positive definite and K⁻¹ ⪯ M'M/g.

use num_bigint::BigInt;

use super::Checked;
use crate::certificate::check::dominance::dominance;
use crate::certificate::{Inverse, Label, ShatterRejection};
use crate::exact::{Deadline, Fraction, IntegerMatrix, Matrix, OutOfTime, Rational, ScaledMatrix, signed_sum};

/// S = `unit` · W, with a positive unit and a symmetric integer W, the `weights`.
pub(crate) struct Form {
    pub weights: IntegerMatrix,
    pub unit: Rational,
}

impl Form {
    /// For a basis M of the shape of K.
    pub fn new(k: &ScaledMatrix, basis: &Matrix, inverse: Inverse, deadline: &Deadline) -> Checked<Self> {
        // Take the numerators of K and of M. Scaling M does not change M'M/g, and K's denominator goes into the unit.
        let basis = ScaledMatrix::new(basis, deadline)?.numerators;
        let g = dominance(&k.numerators, &basis, deadline)?.ok_or(ShatterRejection::NotDefinite)?;
        let (weights, divisor) = match inverse {
            Inverse::Approximate => (basis.transpose().gram(deadline)?, g),
            Inverse::Exact => {
                let inverse = k.numerators.confirmed_inverse(deadline)?.ok_or(ShatterRejection::Inverse)?;
                (inverse.numerators, inverse.denominator)
            }
        };
        Ok(Self { weights, unit: Rational::new(k.denominator.clone(), divisor) })
    }

    /// ⌊bound / unit⌋, so that y'Sy ≤ bound exactly when y'Wy is at most this.
    pub fn in_units(&self, bound: &Rational, deadline: &Deadline) -> Result<BigInt, OutOfTime> {
        deadline.check()?;
        Ok(Fraction::from(bound).times(&self.unit.recip()).floor())
    }
}

/// y'Wy.
pub(crate) fn value(w: &IntegerMatrix, y: &[Label], deadline: &Deadline) -> Result<BigInt, OutOfTime> {
    let row_sum = |(i, row): (usize, &[BigInt])| {
        let below = signed_sum(row[..i].iter().zip(y).map(|(weight, &label)| (label == y[i], weight)));
        deadline.check().map(|()| below * 2 + &row[i])
    };
    w.rows().enumerate().map(row_sum).sum()
}
