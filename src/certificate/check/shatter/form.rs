//! A quadratic form S ⪰ K⁻¹, whose maximum over the labelings is therefore at least that of K⁻¹.
//!
//! If MKM' ⪰ gI with g > 0 and M square, then K is positive definite and K⁻¹ ⪯ M'M/g.

use num_bigint::BigInt;
use num_integer::Integer;

use super::Checked;
use crate::certificate::check::dominance::dominance;
use crate::certificate::{Inverse, Label, ShatterRejection, require};
use crate::exact::{Deadline, IntegerMatrix, Matrix, OutOfTime, Rational, ScaledMatrix, Solution, signed_sum};

/// S = `unit` · W, with a positive unit and a symmetric integer W, the `weights`.
pub(crate) struct Form {
    pub weights: IntegerMatrix,
    pub unit: Rational,
}

impl Form {
    /// For a basis M of the shape of K.
    pub fn new(k: &ScaledMatrix, basis: &Matrix, inverse: Inverse, deadline: &Deadline) -> Checked<Self> {
        let (n, m) = (&k.numerators, ScaledMatrix::new(basis, deadline)?.numerators);
        let g = dominance(n, &m, deadline)?.ok_or(ShatterRejection::NotDefinite)?;
        let (weights, divisor) = match inverse {
            Inverse::Approximate => (m.transpose().gram(deadline)?, g),
            // The elimination is not trusted: its result is multiplied back.
            Inverse::Exact => {
                let solution = n.solve(&IntegerMatrix::identity(k.size()), deadline)?;
                let Solution { numerators: w, denominator: d } = solution.ok_or(ShatterRejection::Inverse)?;
                let d_i =
                    IntegerMatrix::from_fn(k.size(), k.size(), |i, j| if i == j { d.clone() } else { BigInt::ZERO });
                require(d > BigInt::ZERO && n.times_transpose(&w, deadline)? == d_i, ShatterRejection::Inverse)?;
                (w, d)
            }
        };
        Ok(Self { weights, unit: Rational::new(k.denominator.clone(), divisor) })
    }

    /// ⌊bound / unit⌋, so that y'Sy ≤ bound exactly when y'Wy is at most this.
    pub fn whole(&self, bound: &Rational) -> BigInt {
        (&*bound.numerator() * &*self.unit.denominator()).div_floor(&(&*bound.denominator() * &*self.unit.numerator()))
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
