//! Evidence for or against definiteness, at any condition number.
//!
//! A float Cholesky factor of A gives an integer M with MAM' close to a multiple of I. Where floats cannot see
//! that far, MAM' is computed exactly, is better conditioned by a factor of some 10¹³, and goes round again.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::cholesky::{Cholesky, Rows, to_float, to_integer};
use crate::certificate::kernel::Kernel;
use crate::certificate::scaled::dot;
use crate::exact::{Deadline, IntegerMatrix, Matrix, OutOfTime, Rational, Vector, gcd};

/// A tolerance that is enough for diagonal dominance.
pub(super) const LOOSE: f64 = 0.25;

pub(super) enum Evidence {
    /// An M with MAM' dominant, and as a rule within the tolerance of a multiple of I.
    Basis(IntegerMatrix),
    /// A v ≠ 0 with v'Av ≤ 0.
    Direction(Vec<BigInt>),
}
use Evidence::{Basis, Direction};

/// A basis with as many rows as the rank if K is positive semidefinite, or else a v with v'Kv < 0.
pub(super) fn semidefinite(kernel: &Kernel, tolerance: f64, deadline: &Deadline) -> Result<Evidence, OutOfTime> {
    let (rows, size) = (kernel.row_basis(deadline)?, kernel.size);
    let part = if rows.len() == size { kernel.integers(deadline)? } else { &kernel.part(rows, deadline)? };
    Ok(match invertible_evidence(part, tolerance, deadline)? {
        Basis(basis) if rows.len() == size => Basis(basis),
        Basis(basis) => {
            let entries = basis.rows().flat_map(|row| spread(row.to_vec(), rows, size));
            Basis(IntegerMatrix::from_entries(rows.len(), size, entries.collect()))
        }
        Direction(v) => Direction(spread(strictly_negative(part, v, deadline)?, rows, size)),
    })
}

/// A square basis if the symmetric matrix is positive definite, or else a direction.
pub(super) fn definite(a: &IntegerMatrix, deadline: &Deadline) -> Result<Evidence, OutOfTime> {
    if let (evidence, true) = float_step(a, LOOSE, deadline)? {
        return Ok(evidence);
    }
    let rows = a.row_basis(deadline)?;
    match dependency(&rows, a.height(), |rows| Ok(a.select(rows, rows)), deadline)? {
        Some(v) => Ok(Direction(v)),
        None => invertible_evidence(a, LOOSE, deadline),
    }
}

/// A v ≠ 0 with Kv = 0, if there is one.
pub(super) fn null_vector(kernel: &Kernel, deadline: &Deadline) -> Result<Option<Vec<BigInt>>, OutOfTime> {
    dependency(kernel.row_basis(deadline)?, kernel.size, |rows| kernel.part(rows, deadline), deadline)
}

pub(super) fn to_vector(v: Vec<BigInt>) -> Vector {
    v.into_iter().map(Rational::from).collect()
}

pub(super) fn to_matrix(a: IntegerMatrix) -> Matrix {
    // Without rows, the width would not survive being written down.
    let width = if a.height() == 0 { 0 } else { a.width() };
    Matrix::from_entries(a.height(), width, a.into_entries().into_iter().map(Rational::from).collect())
}

/// Divides a vector other than 0 by the gcd of its entries.
pub(super) fn primitive(v: Vec<BigInt>, deadline: &Deadline) -> Result<Vec<BigInt>, OutOfTime> {
    let divisor = v.iter().try_fold(BigInt::ZERO, |divisor, x| deadline.check().map(|()| gcd(&divisor, x)))?;
    Ok(if divisor.is_one() { v } else { v.into_iter().map(|x| x / &divisor).collect() })
}

/// How the first row outside a basis of the rows of a symmetric matrix depends on that basis.
fn dependency(
    basis: &[usize],
    size: usize,
    part: impl Fn(&[usize]) -> Result<IntegerMatrix, OutOfTime>,
    deadline: &Deadline,
) -> Result<Option<Vec<BigInt>>, OutOfTime> {
    let Some(extra) = (0..size).find(|i| basis.binary_search(i).is_err()) else { return Ok(None) };
    let (rows, leading) = ([basis, &[extra]].concat(), (0..basis.len()).collect_vec());
    let part = part(&rows)?;
    let solution = part.select(&leading, &leading).solve(&part.select(&leading, &[basis.len()]), deadline)?;
    let solution = solution.expect("a symmetric matrix is invertible on a basis of its rows");
    let v = solution.numerators.into_entries().into_iter().chain([-solution.denominator]).collect();
    Ok(Some(spread(primitive(v, deadline)?, &rows, size)))
}

/// The vector with these entries at these places, and zeros elsewhere.
fn spread(entries: Vec<BigInt>, places: &[usize], size: usize) -> Vec<BigInt> {
    let mut vector = vec![BigInt::ZERO; size];
    entries.into_iter().zip(places).for_each(|(entry, &place)| vector[place] = entry);
    vector
}

fn value(a: &IntegerMatrix, v: &[BigInt], deadline: &Deadline) -> Result<BigInt, OutOfTime> {
    dot(&a.apply(v, deadline)?, v, deadline)
}

/// For an invertible A and v'Av ≤ 0, a direction with a negative value; a short one if truncating v gives one.
fn strictly_negative(a: &IntegerMatrix, v: Vec<BigInt>, deadline: &Deadline) -> Result<Vec<BigInt>, OutOfTime> {
    let length = v.iter().map(BigInt::bits).max().unwrap_or(0);
    for kept in [2, 12, length] {
        let unit = BigInt::one() << length.saturating_sub(kept);
        let short = v.iter().map(|x| x / &unit).collect_vec();
        if value(a, &short, deadline)?.is_negative() {
            return primitive(short, deadline);
        }
    }
    // Here v'Av = 0, so with u = Av the value of cv - u is u'Au - 2c‖u‖².
    let u = a.apply(&v, deadline)?;
    let c = value(a, &u, deadline)?.abs() + 1;
    primitive(v.iter().zip(u).map(|(v, u)| &c * v - u).collect(), deadline)
}

/// This would not end on a singular matrix.
fn invertible_evidence(a: &IntegerMatrix, tolerance: f64, deadline: &Deadline) -> Result<Evidence, OutOfTime> {
    let (mut evidence, mut finished) = float_step(a, tolerance, deadline)?;
    while let (Basis(basis), false) = (&evidence, finished) {
        let (columns, step) = (basis.transpose(), float_step(&a.congruent(basis, deadline)?, tolerance, deadline)?);
        finished = step.1;
        evidence = match step.0 {
            Basis(further) => Basis(further.times_transpose(&columns, deadline)?),
            Direction(v) => Direction(columns.apply(&v, deadline)?),
        };
    }
    Ok(evidence)
}

/// What one float factorization shows of A, and whether that is final. A direction is confirmed exactly.
fn float_step(a: &IntegerMatrix, tolerance: f64, deadline: &Deadline) -> Result<(Evidence, bool), OutOfTime> {
    let size = a.height();
    if let Some(i) = (0..size).find(|&i| !a[(i, i)].is_positive()) {
        return Ok((Direction(spread(vec![BigInt::one()], &[i], size)), true));
    }
    // Powers of two that bring the diagonal between 1/2 and 2.
    let shifts = (0..size).map(|i| a[(i, i)].bits() / 2).collect_vec();
    let floats: Rows =
        (0..size).map(|i| (0..=i).map(|j| to_float(&a[(i, j)], shifts[i] + shifts[j])).collect()).collect();
    if let Some((i, j)) = (0..size).find_map(|i| Some((i, floats[i].iter().position(|x| x.abs() > 4.0)?))) {
        return Ok((Direction(spread(vec![a[(i, j)].clone(), -&a[(i, i)]], &[i, j], size)), true));
    }
    let widest = shifts.iter().copied().max().unwrap_or(0);
    let unscaled = |x: f64, j: usize| to_integer(x, widest - shifts[j]);
    let n = size as f64;
    let mut ridge = n * f64::EPSILON;
    loop {
        match Cholesky::new(size, |i, j| floats[i][j] + if i == j { ridge } else { 0.0 }, deadline)? {
            Ok(factor) => {
                let inverse = factor.inverse(deadline)?;
                let error = n * ridge * inverse.iter().flatten().map(|x| x * x).sum::<f64>();
                if error.is_finite() {
                    // Rounding M changes a row sum of MAM' by less than 2n², and by about n as a rule.
                    let precision = (2.0 * n * n / LOOSE).max(n / tolerance);
                    let entry = |i: usize, j| inverse[i].get(j).map_or(BigInt::ZERO, |x| unscaled(x * precision, j));
                    // Even a well-conditioned matrix has an error estimate of some n³ roundings.
                    let finished = error <= tolerance.max(16.0 * n.powi(3) * f64::EPSILON);
                    return Ok((Basis(IntegerMatrix::from_fn(size, size, entry)), finished));
                }
            }
            Err(direction) => {
                let largest = direction.iter().fold(0.0, |largest, x| x.abs().max(largest));
                let v =
                    direction.iter().enumerate().map(|(j, x)| unscaled(x / largest / f64::EPSILON, j)).collect_vec();
                if !v.iter().all(Zero::is_zero) && !value(a, &v, deadline)?.is_positive() {
                    return Ok((Direction(v), true));
                }
            }
        }
        ridge *= 8.0;
    }
}
