//! Gram matrices, with limits on how long their entries may grow.

use num_bigint::BigInt;

use super::Limit;
use super::scaled::{Fraction, common_denominator, ensure_room};
use crate::exact::{Deadline, IntegerMatrix, Matrix};

/// More rows than [`IntegerMatrix::column_gram`] holds as integers at one time on one thread.
const SLAB_ROWS: usize = 4096;

/// A symmetric matrix as integers over one positive denominator.
pub(crate) struct Products {
    pub numerators: IntegerMatrix,
    pub denominator: BigInt,
}

impl Products {
    /// XX'.
    pub fn of_rows(x: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let scale = scale_for(x, x.height(), x.width(), deadline)?;
        let numerators = IntegerMatrix::scaled(x, &scale, deadline)?.gram(deadline)?;
        Ok(Self { numerators, denominator: scale.pow(2) })
    }

    /// X'X.
    pub fn of_columns(x: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let scale = scale_for(x, x.width(), x.height().min(SLAB_ROWS), deadline)?;
        Ok(Self { numerators: IntegerMatrix::column_gram(x, &scale, deadline)?, denominator: scale.pow(2) })
    }

    pub fn entry(&self, i: usize, j: usize) -> Fraction {
        Fraction { numerator: self.numerators[(i, j)].clone(), denominator: self.denominator.clone() }
    }

    pub fn trace(&self) -> Fraction {
        let numerator = (0..self.numerators.height()).map(|i| &self.numerators[(i, i)]).sum();
        Fraction { numerator, denominator: self.denominator.clone() }
    }
}

/// The common denominator of `x`, if there is room for `count` integer vectors and their products.
fn scale_for(x: &Matrix, count: usize, length: usize, deadline: &Deadline) -> Result<BigInt, Limit> {
    let scale = common_denominator(x, deadline)?;
    let long = x.entries().iter().filter(|entry| entry.small_parts().is_none());
    let bits = scale.bits() + long.map(|entry| entry.numerator().bits()).fold(64, u64::max);
    ensure_room(count * (length + 2 * count), bits)?;
    Ok(scale)
}
