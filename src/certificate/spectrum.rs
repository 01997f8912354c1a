//! Bounds on the sums of a symmetric matrix's eigenvalues.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use super::products::Products;
use super::scaled::{Fraction, Scaled, common_denominator, ensure_room};
use super::{Limit, Source};
use crate::exact::{Deadline, IntegerMatrix, Matrix, OutOfTime, Rational};

/// The matrix A whose eigenvalues are meant. Points wider than they are many give XX'/n in place of X'X/n,
/// which is smaller and has the same eigenvalues but for zeros.
pub(crate) fn moments(data: &Matrix, source: Source, deadline: &Deadline) -> Result<Products, Limit> {
    let (n, d) = data.shape();
    let (numerators, denominator) = match source {
        Source::Covariance => {
            let Scaled { numerators, denominator } = Scaled::new(data.entries(), deadline)?;
            (IntegerMatrix::from_entries(n, d, numerators), denominator)
        }
        Source::Points => {
            let gram = if n < d { Products::of_rows(data, deadline) } else { Products::of_columns(data, deadline) }?;
            (gram.numerators, gram.denominator * n)
        }
        Source::CenteredPoints if n < d => {
            let Products { numerators: k, denominator } = Products::of_rows(data, deadline)?;
            let sums: Vec<BigInt> = (0..n).map(|i| deadline.check().map(|()| k.row(i).iter().sum())).try_collect()?;
            let total: BigInt = sums.iter().sum();
            let entry = |i, j| (&k[(i, j)] * n - &sums[i] - &sums[j]) * n + &total;
            (square(n, entry, deadline)?, denominator * n * n * n)
        }
        Source::CenteredPoints => {
            let Products { numerators: g, denominator } = Products::of_columns(data, deadline)?;
            let (scale, mut sums) = (common_denominator(data, deadline)?, vec![BigInt::ZERO; d]);
            for i in 0..n {
                let row = IntegerMatrix::scaled(&data.select_rows(&[i]), &scale, deadline)?;
                sums.iter_mut().zip(row.entries()).for_each(|(sum, entry)| *sum += entry);
            }
            (square(d, |i, j| &g[(i, j)] * n - &sums[i] * &sums[j], deadline)?, denominator * n * n)
        }
    };
    Ok(Products { numerators, denominator })
}

fn square(
    size: usize,
    entry: impl Fn(usize, usize) -> BigInt,
    deadline: &Deadline,
) -> Result<IntegerMatrix, OutOfTime> {
    let matrix = IntegerMatrix::from_fn(size, size, |i, j| deadline.check().map_or(BigInt::ZERO, |()| entry(i, j)));
    deadline.check().map(|()| matrix)
}

/// Estimates of the eigenvalues, all over one denominator.
///
/// A is near scale·F'F, which has the eigenvalues of scale·FF' and zeros, and that is near its own diagonal.
/// By Weyl's inequality each step moves each eigenvalue by at most the largest absolute row sum of the
/// difference.
pub(crate) struct Spectrum {
    /// From the largest down. The i-th eigenvalue is within `radius` of the i-th of these.
    pub estimates: Vec<BigInt>,
    pub radius: BigInt,
    /// Entry k is the trace less the k largest estimates.
    tails: Vec<BigInt>,
    denominator: BigInt,
}

impl Spectrum {
    /// For an integer `factor` F that is as wide as A and no taller, and a positive `scale`.
    pub fn new(a: &Products, factor: &Matrix, scale: &Rational, deadline: &Deadline) -> Result<Self, Limit> {
        let size = a.numerators.height();
        let outer = Products::of_columns(&factor.resized(factor.height(), size), deadline)?.numerators;
        let inner = Products::of_rows(factor, deadline)?.numerators;
        let (a_unit, f_unit) = (&*scale.denominator(), &*scale.numerator() * &a.denominator);
        ensure_room(size, a_unit.bits().max(f_unit.bits()))?;
        let residual = |i, j| &a.numerators[(i, j)] * a_unit - &outer[(i, j)] * &f_unit;
        let off_diagonal = |i, j| if i == j { BigInt::ZERO } else { inner[(i, j)].clone() };
        let radius = largest_row_sum(size, residual, deadline)?
            + largest_row_sum(factor.height(), off_diagonal, deadline)? * &f_unit;

        let diagonal = (0..factor.height()).map(|i| deadline.check().map(|()| &inner[(i, i)] * &f_unit));
        let mut estimates: Vec<_> = diagonal.try_collect()?;
        estimates.sort_by(|a, b| b.cmp(a));
        estimates.resize(size, BigInt::ZERO);
        let mut tails = vec![a.trace().numerator * a_unit];
        for (k, estimate) in estimates.iter().enumerate() {
            tails.push(&tails[k] - estimate);
        }
        Ok(Self { estimates, radius, tails, denominator: &a.denominator * a_unit })
    }

    /// A lower and an upper bound on the sum of all eigenvalues but the `k` largest.
    pub fn tail(&self, k: usize) -> [Fraction; 2] {
        let bounds = if k == self.estimates.len() {
            [BigInt::ZERO, BigInt::ZERO]
        } else {
            [&self.tails[k] - &self.radius * k, &self.tails[k] + &self.radius * k]
        };
        bounds.map(|numerator| Fraction { numerator, denominator: self.denominator.clone() })
    }
}

fn largest_row_sum(
    size: usize,
    entry: impl Fn(usize, usize) -> BigInt,
    deadline: &Deadline,
) -> Result<BigInt, OutOfTime> {
    (0..size).try_fold(BigInt::ZERO, |largest, i| {
        let sum = (0..size).try_fold(BigInt::ZERO, |sum, j| deadline.check().map(|()| sum + entry(i, j).abs()))?;
        Ok(largest.max(sum))
    })
}
