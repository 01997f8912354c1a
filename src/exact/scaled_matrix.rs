//! Matrices as integers over one denominator, within the limits on size and time.

use itertools::iproduct;
use num_bigint::BigInt;
use num_traits::One;

use super::limit::common_denominator;
use super::{Deadline, Fraction, IntegerMatrix, Limit, Matrix, OutOfTime, Rational, ScaledVector, ensure_room};

/// The most entries in a matrix, which keeps its rank within what the modular methods take.
const MAX_ENTRIES: usize = 1 << 28;
/// More rows than [`IntegerMatrix::column_gram`] holds as integers at one time on one thread.
const SLAB_ROWS: usize = 4096;

/// The matrix `numerators / denominator`, with a positive denominator.
#[derive(Clone, Debug)]
pub(crate) struct ScaledMatrix {
    pub numerators: IntegerMatrix,
    pub denominator: BigInt,
}

impl ScaledMatrix {
    pub fn new(matrix: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let denominator = scale_for(matrix, matrix.entries().len(), deadline)?;
        Ok(Self { numerators: IntegerMatrix::scaled(matrix, &denominator, deadline)?, denominator })
    }

    /// XX', for an X that is not far taller than wide, so that there is room for it if there is for X.
    pub fn gram(x: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let scale = scale_for(x, x.entries().len(), deadline)?;
        Ok(Self { numerators: IntegerMatrix::row_gram(x, &scale, deadline)?, denominator: scale.pow(2) })
    }

    /// XX', if there is room for X and for products of twice the length.
    pub fn row_products(x: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        scale_for(x, x.height() * (x.width() + 2 * x.height()), deadline)?;
        Self::gram(x, deadline)
    }

    /// X'X, likewise.
    pub fn column_products(x: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let scale = scale_for(x, x.width() * (x.height().min(SLAB_ROWS) + 2 * x.width()), deadline)?;
        Ok(Self { numerators: IntegerMatrix::column_gram(x, &scale, deadline)?, denominator: scale.pow(2) })
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.numerators.height()
    }

    /// This divided by a positive integer.
    pub fn over(self, divisor: usize) -> Self {
        Self { numerators: self.numerators, denominator: self.denominator * divisor }
    }

    pub fn trace(&self) -> Fraction {
        let numerator = (0..self.size()).map(|i| &self.numerators[(i, i)]).sum();
        Fraction { numerator, denominator: self.denominator.clone() }
    }

    /// Av.
    pub fn apply(&self, v: &ScaledVector, deadline: &Deadline) -> Result<ScaledVector, Limit> {
        ensure_room(self.size(), v.longest())?;
        let numerators = self.numerators.apply(&v.numerators, deadline)?;
        Ok(ScaledVector { numerators, denominator: &self.denominator * &v.denominator })
    }

    /// v'Av.
    pub fn quadratic_form(&self, v: &ScaledVector, deadline: &Deadline) -> Result<Fraction, Limit> {
        Ok(self.apply(v, deadline)?.dot(v, deadline)?)
    }

    /// A − tI, for a square A.
    pub fn shifted(&self, t: &Rational, deadline: &Deadline) -> Result<Self, Limit> {
        let t = t * Rational::from(self.denominator.clone());
        ensure_room(self.numerators.entries().len(), t.bits())?;
        let (mut numerators, q) = (self.numerators.clone(), t.denominator());
        for i in 0..self.size() {
            deadline.check()?;
            for j in (0..self.size()).take_while(|_| !q.is_one()) {
                deadline.check_if_long(q.bits())?;
                numerators[(i, j)] *= &*q;
            }
            numerators[(i, i)] -= &*t.numerator();
        }
        Ok(Self { numerators, denominator: &self.denominator * &*q })
    }

    /// The first place, row by row, at which two square matrices of one size differ.
    pub fn first_difference(&self, other: &Self, deadline: &Deadline) -> Result<Option<(usize, usize)>, OutOfTime> {
        for place in iproduct!(0..self.size(), 0..self.size()) {
            deadline.check()?;
            if &self.numerators[place] * &other.denominator != &other.numerators[place] * &self.denominator {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}

impl Matrix {
    /// Rows that are a basis of all the rows. If a few leading ones span the whole space, the rest are not looked at.
    pub(crate) fn spanning_rows(&self, deadline: &Deadline) -> Result<Vec<usize>, Limit> {
        let leading = 2 * self.width() + 1;
        if leading < self.height() {
            let basis = self.resized(leading, self.width()).spanning_rows(deadline)?;
            if basis.len() == self.width() {
                return Ok(basis);
            }
        }
        Ok(ScaledMatrix::new(self, deadline)?.numerators.row_basis(deadline)?)
    }
}

/// The common denominator of `matrix`, if there is room for `count` integers as long as its longest.
fn scale_for(matrix: &Matrix, count: usize, deadline: &Deadline) -> Result<BigInt, Limit> {
    if matrix.entries().len() > MAX_ENTRIES {
        return Err(Limit::Size);
    }
    let scale = common_denominator(matrix, deadline)?;
    let long = matrix.entries().iter().filter(|entry| entry.small_parts().is_none());
    ensure_room(count, long.map(Rational::bits).fold(scale.bits(), u64::max))?;
    Ok(scale)
}
