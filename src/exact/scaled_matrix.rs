//! Matrices as integers over one denominator, within the limits on size and time.

use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::limit::common_denominator;
use super::{
    Deadline, Fraction, IntegerMatrix, Limit, Matrix, OutOfTime, Rational, ScaledVector, absolute_sum, dot, ensure_room,
};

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

    /// For a matrix that enters no product but [`sparse_form`](Self::sparse_form), so that a long entry needs room
    /// only for itself.
    pub fn unmultiplied(matrix: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let ScaledVector { numerators, denominator } = ScaledVector::new(matrix.entries(), deadline)?;
        Ok(Self { numerators: IntegerMatrix::from_entries(matrix.height(), matrix.width(), numerators), denominator })
    }

    /// XX', for an X that is not far taller than wide, so that there is room for it if there is for X.
    pub fn gram(x: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        Self::gram_with_room_for(x.entries().len(), x, deadline)
    }

    /// XX', if there is room for X and for products of twice the length.
    pub fn row_products(x: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        Self::gram_with_room_for(x.height() * (x.width() + 2 * x.height()), x, deadline)
    }

    fn gram_with_room_for(count: usize, x: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let scale = scale_for(x, count, deadline)?;
        Ok(Self { numerators: IntegerMatrix::row_gram(x, &scale, deadline)?, denominator: scale.pow(2) })
    }

    /// X'X, if there is room as for [`row_products`](Self::row_products).
    pub fn column_products(x: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let scale = scale_for(x, x.width() * (x.height().min(SLAB_ROWS) + 2 * x.width()), deadline)?;
        Ok(Self { numerators: IntegerMatrix::column_gram(x, &scale, deadline)?, denominator: scale.pow(2) })
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.numerators.height()
    }

    pub fn trace(&self) -> Fraction {
        let numerator = (0..self.size()).map(|i| &self.numerators[(i, i)]).sum();
        Fraction { numerator, denominator: self.denominator.clone() }
    }

    /// The largest absolute row sum.
    pub fn norm(&self) -> Fraction {
        let numerator = self.numerators.rows().map(absolute_sum).max().unwrap_or_default();
        Fraction { numerator, denominator: self.denominator.clone() }
    }

    /// The norm of A − cB, for a B of the same shape, without ever holding that matrix.
    pub fn norm_after_subtracting(&self, c: &Rational, b: &Self, deadline: &Deadline) -> Result<Fraction, Limit> {
        let (a_factor, b_factor) = (&*c.denominator() * &b.denominator, &*c.numerator() * &self.denominator);
        ensure_room(self.size(), a_factor.bits().max(b_factor.bits()))?;
        let mut numerator = BigInt::ZERO;
        for (a, b) in self.numerators.rows().zip_eq(b.numerators.rows()) {
            let sizes =
                a.iter().zip_eq(b).map(|(a, b)| deadline.check().map(|()| (a * &a_factor - b * &b_factor).abs()));
            numerator = numerator.max(sizes.sum::<Result<_, _>>()?);
        }
        Ok(Fraction { numerator, denominator: &self.denominator * a_factor })
    }

    /// v'Av times the denominator, for an integer v, from only the rows in which v is not 0.
    pub fn sparse_form(&self, v: &[BigInt], deadline: &Deadline) -> Result<BigInt, OutOfTime> {
        let rows = self.numerators.rows().zip_eq(v).filter(|(_, entry)| !entry.is_zero());
        rows.map(|(row, entry)| Ok(entry * dot(row, v, deadline)?)).sum()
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
    /// Rows that are a basis of all the rows. If a few leading ones, at least the `first`, span the whole space, the
    /// rest are not looked at.
    pub(crate) fn spanning_rows(&self, first: usize, deadline: &Deadline) -> Result<Vec<usize>, Limit> {
        let leading = first.max(2 * self.width() + 1);
        if leading < self.height() {
            let basis = self.resized(leading, self.width()).spanning_rows(leading, deadline)?;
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
