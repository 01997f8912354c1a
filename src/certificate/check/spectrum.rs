//! Bounds on tail(k), the sum of all eigenvalues of a symmetric A but the k largest.
//!
//! A is near cF'F, which has the eigenvalues of cFF' and zeros, and cFF' is near its own diagonal. By Weyl's
//! inequality, each of the two steps moves each eigenvalue by at most the largest absolute row sum of the difference.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use crate::exact::{Deadline, Fraction, Limit, Matrix, OutOfTime, Rational, ScaledMatrix, ensure_room};

/// Estimates of the eigenvalues, all over one denominator.
pub(crate) struct Spectrum {
    /// From the largest down. The i-th eigenvalue is within `radius` of the i-th of these.
    pub estimates: Vec<BigInt>,
    pub radius: BigInt,
    trace: BigInt,
    denominator: BigInt,
}

impl Spectrum {
    /// For an integer F that is as wide as A and no taller, and c > 0.
    pub fn new(a: &ScaledMatrix, f: &Matrix, c: &Rational, deadline: &Deadline) -> Result<Self, Limit> {
        let (size, rank) = (a.size(), f.height());
        let outer = ScaledMatrix::column_products(&f.resized(rank, size), deadline)?.numerators;
        let inner = ScaledMatrix::row_products(f, deadline)?.numerators;
        // What brings the numerators of A, and c times an integer, over the denominator.
        let (a_unit, c_unit) = (&*c.denominator(), &*c.numerator() * &a.denominator);
        ensure_room(size, a_unit.bits().max(c_unit.bits()))?;
        let residual = |i, j| &a.numerators[(i, j)] * a_unit - &outer[(i, j)] * &c_unit;
        let off_diagonal = |i, j| if i == j { BigInt::ZERO } else { inner[(i, j)].clone() };
        let radius =
            largest_row_sum(size, residual, deadline)? + largest_row_sum(rank, off_diagonal, deadline)? * &c_unit;

        let mut estimates: Vec<_> =
            (0..rank).map(|i| deadline.check().map(|()| &inner[(i, i)] * &c_unit)).try_collect()?;
        estimates.sort_by(|a, b| b.cmp(a));
        estimates.resize(size, BigInt::ZERO);
        Ok(Self { estimates, radius, trace: a.trace().numerator * a_unit, denominator: &a.denominator * a_unit })
    }

    /// A lower and an upper bound on tail(k).
    pub fn tail(&self, k: usize) -> [Fraction; 2] {
        let (middle, error) = (&self.trace - self.estimates[..k].iter().sum::<BigInt>(), &self.radius * k);
        let bounds = if k < self.estimates.len() { [&middle - &error, middle + error] } else { [BigInt::ZERO; 2] };
        bounds.map(|numerator| Fraction { numerator, denominator: self.denominator.clone() })
    }
}

fn largest_row_sum(
    size: usize,
    entry: impl Fn(usize, usize) -> BigInt,
    deadline: &Deadline,
) -> Result<BigInt, OutOfTime> {
    let row_sum = |i| (0..size).map(|j| deadline.check().map(|()| entry(i, j).abs())).sum::<Result<BigInt, _>>();
    (0..size).try_fold(BigInt::ZERO, |largest, i| Ok(largest.max(row_sum(i)?)))
}
