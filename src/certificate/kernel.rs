//! A Gram matrix in integers, and the test of definiteness that `gram` and `shatter` share.

use std::cell::OnceCell;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Limit;
use super::scaled::{common_denominator, dot, ensure_room};
use crate::exact::{Deadline, IntegerMatrix, Matrix, OutOfTime, Rational, Vector};

/// The most entries in a matrix, which keeps its rank within what the modular methods take.
const MAX_ENTRIES: usize = 1 << 28;

/// The symmetric matrix K = N/`scale`. A solver builds one and has every attempt checked against it.
pub(crate) struct Kernel {
    pub size: usize,
    /// N itself, or the X with N = XX'. Of many dependent points, it may hold only the first rows.
    given: IntegerMatrix,
    /// For a given X: N, once it is needed.
    products: Option<OnceCell<IntegerMatrix>>,
    pub scale: BigInt,
    row_basis: OnceCell<Vec<usize>>,
}

impl Kernel {
    /// For points, of which only the first `needed` will be combined. If a few leading rows span the whole space,
    /// the others change nothing, and are left out.
    pub fn of_points(points: &Matrix, needed: usize, deadline: &Deadline) -> Result<Self, Limit> {
        let (size, width) = points.shape();
        let of_rows = |rows: &Matrix| {
            let (given, scale) = cleared(rows, deadline)?;
            let (products, row_basis) = (Some(OnceCell::new()), OnceCell::new());
            Ok::<_, Limit>(Self { size, given, products, scale: scale.pow(2), row_basis })
        };
        let leading = needed.max(2 * width + 1);
        if leading < size {
            let kernel = of_rows(&points.resized(leading, width))?;
            if kernel.row_basis(deadline)?.len() == width {
                return Ok(kernel);
            }
        }
        of_rows(points)
    }

    /// For a symmetric matrix.
    pub fn of_matrix(matrix: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let (given, scale) = cleared(matrix, deadline)?;
        Ok(Self { size: matrix.height(), given, products: None, scale, row_basis: OnceCell::new() })
    }

    /// N, for independent points or a given matrix.
    pub fn integers(&self, deadline: &Deadline) -> Result<&IntegerMatrix, OutOfTime> {
        assert_eq!(self.given.height(), self.size, "no point may have been left out");
        self.products.as_ref().map_or(Ok(&self.given), |cell| cached(cell, || self.given.gram(deadline)))
    }

    /// The part of N in these rows and columns.
    pub fn part(&self, rows: &[usize], deadline: &Deadline) -> Result<IntegerMatrix, OutOfTime> {
        match self.products {
            Some(_) => self.given.select(rows, &Vec::from_iter(0..self.given.width())).gram(deadline),
            None => Ok(self.given.select(rows, rows)),
        }
    }

    /// Rows that are a basis of all the rows. Their number is the rank.
    pub fn row_basis(&self, deadline: &Deadline) -> Result<&Vec<usize>, OutOfTime> {
        cached(&self.row_basis, || self.given.row_basis(deadline))
    }

    /// A positive multiple of v in integers, if there is room for its products with the matrix.
    pub fn whole(&self, v: &Vector, deadline: &Deadline) -> Result<Vec<BigInt>, Limit> {
        let whole = cleared(&v.into(), deadline)?.0.into_entries();
        ensure_room(self.given.width(), whole.iter().map(BigInt::bits).max().unwrap_or(0))?;
        Ok(whole)
    }

    /// v'Nv, for a v of the right length.
    pub fn value(&self, v: &[BigInt], deadline: &Deadline) -> Result<BigInt, OutOfTime> {
        if self.products.is_none() {
            return dot(&self.given.apply(v, deadline)?, v, deadline);
        }
        let (kept, left_out) = v.split_at(self.given.height());
        assert!(left_out.iter().all(Zero::is_zero), "only the points that were said to be needed may be combined");
        let combination = self.given.transpose().apply(kept, deadline)?;
        dot(&combination, &combination, deadline)
    }
}

fn cached<T>(cell: &OnceCell<T>, compute: impl FnOnce() -> Result<T, OutOfTime>) -> Result<&T, OutOfTime> {
    cell.get().map_or_else(|| compute().map(|value| cell.get_or_init(|| value)), Ok)
}

/// The integers N and the least s > 0 with `matrix` = N/s.
pub(crate) fn cleared(matrix: &Matrix, deadline: &Deadline) -> Result<(IntegerMatrix, BigInt), Limit> {
    if matrix.entries().len() > MAX_ENTRIES {
        return Err(Limit::Size);
    }
    let scale = common_denominator(matrix, deadline)?;
    let longest = matrix.entries().iter().map(Rational::bits).max().unwrap_or(0);
    ensure_room(matrix.entries().len(), longest.max(scale.bits()))?;
    Ok((IntegerMatrix::scaled(matrix, &scale, deadline)?, scale))
}

/// The least Gᵢᵢ - Σ_{j≠i} |Gᵢⱼ| of G = MAM', or `None` if M has no rows. By Gershgorin, G ⪰ that times I. So
/// where it is positive, A is positive definite on a subspace with as many dimensions as M has rows.
pub(crate) fn dominance(
    a: &IntegerMatrix,
    m: &IntegerMatrix,
    deadline: &Deadline,
) -> Result<Option<BigInt>, OutOfTime> {
    let g = a.congruent(m, deadline)?;
    let excess = |(i, row): (usize, &[BigInt])| {
        row.iter().fold(&row[i] + row[i].abs(), |excess, x| if x.is_negative() { excess + x } else { excess - x })
    };
    Ok(g.rows().enumerate().map(excess).min())
}
