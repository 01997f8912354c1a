//! The second moments of points, within the limits on size and time.

use itertools::Itertools;
use num_bigint::BigInt;

use super::limit::common_denominator;
use super::{Deadline, IntegerMatrix, Limit, Matrix, OutOfTime, ScaledMatrix};

impl ScaledMatrix {
    /// X'X/n for the n rows of X, less their mean if `centered`. With fewer rows than columns it is XX'/n, which is
    /// smaller and has the same eigenvalues but for zeros.
    pub fn moments(x: &Matrix, centered: bool, deadline: &Deadline) -> Result<Self, Limit> {
        let (n, d) = x.shape();
        let products = if n < d { Self::row_products(x, deadline) } else { Self::column_products(x, deadline) }?;
        let Self { numerators: p, denominator } = products;
        let (numerators, power_of_n) = if !centered {
            (p, 1)
        } else if n < d {
            // Each entry of XX' loses the means of its row and its column, and gains the mean of all.
            let sums: Vec<BigInt> = p.rows().map(|row| deadline.check().map(|()| row.iter().sum())).try_collect()?;
            let total: BigInt = sums.iter().sum();
            (square(n, |i, j| (&p[(i, j)] * n - &sums[i] - &sums[j]) * n + &total, deadline)?, 3)
        } else {
            // X'X loses ss'/n, for the sum s of the rows.
            let s = sum_of_rows(x, &common_denominator(x, deadline)?, deadline)?;
            (square(d, |i, j| &p[(i, j)] * n - &s[i] * &s[j], deadline)?, 2)
        };
        Ok(Self { numerators, denominator: denominator * BigInt::from(n).pow(power_of_n) })
    }
}

fn sum_of_rows(x: &Matrix, scale: &BigInt, deadline: &Deadline) -> Result<Vec<BigInt>, OutOfTime> {
    let mut sums = vec![BigInt::ZERO; x.width()];
    for i in 0..x.height() {
        let row = IntegerMatrix::scaled(&x.select_rows(&[i]), scale, deadline)?;
        sums.iter_mut().zip(row.entries()).for_each(|(sum, entry)| *sum += entry);
    }
    Ok(sums)
}

fn square(
    size: usize,
    entry: impl Fn(usize, usize) -> BigInt,
    deadline: &Deadline,
) -> Result<IntegerMatrix, OutOfTime> {
    let entries = (0..size * size).map(|k| deadline.check().map(|()| entry(k / size, k % size)));
    Ok(IntegerMatrix::from_entries(size, size, entries.try_collect()?))
}
