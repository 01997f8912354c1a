//! Fraction-free Gauss-Jordan elimination (Bareiss).

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::{Deadline, IntegerMatrix, OutOfTime};

/// A reduced row echelon form, as integers over one denominator.
#[derive(Clone, Debug)]
pub struct Echelon {
    /// The reduced form times [`denominator`](Self::denominator).
    pub numerators: IntegerMatrix,
    /// The determinant of the matrix, when that is square and invertible. Never 0.
    pub denominator: BigInt,
    /// The pivot column of each non-zero row.
    pub pivots: Vec<usize>,
}

impl IntegerMatrix {
    /// The reduced row echelon form, in O(height · width · rank) integer operations.
    pub fn echelon(self, deadline: &Deadline) -> Result<Echelon, OutOfTime> {
        self.eliminated(|row, pivot| row != pivot, deadline)
    }

    /// Elimination in the rows that `clears(row, pivot's row)` names. Those below the pivot give the pivots and the
    /// determinant, for a third of the work.
    pub(super) fn eliminated(
        mut self,
        clears: impl Fn(usize, usize) -> bool,
        deadline: &Deadline,
    ) -> Result<Echelon, OutOfTime> {
        let (mut previous, mut pivots) = (BigInt::one(), Vec::new());
        for column in 0..self.width() {
            let top = pivots.len();
            let Some(row) = (top..self.height()).find(|&i| !self[(i, column)].is_zero()) else { continue };
            if row != top {
                self.swap_rows(row, top);
                // Negating one of the two keeps the determinant.
                (0..self.width()).for_each(|j| self[(top, j)] = -&self[(top, j)]);
            }
            for i in (0..self.height()).filter(|&i| clears(i, top)) {
                deadline.check()?;
                self.eliminate(i, (top, column), &previous);
            }
            previous = self[(top, column)].clone();
            pivots.push(column);
        }
        Ok(Echelon { numerators: self, denominator: previous, pivots })
    }

    /// Clears row `i` in the pivot's column. The division by the previous pivot is exact.
    pub(super) fn eliminate(&mut self, i: usize, (row, column): (usize, usize), previous: &BigInt) {
        let factor = self[(i, column)].clone();
        for j in 0..self.width() {
            self[(i, j)] = match (self[(i, j)].is_zero(), self[(row, j)].is_zero()) {
                (true, true) => continue,
                _ if j == column => BigInt::ZERO,
                (_, true) if self[(i, j)] == *previous => self[(row, column)].clone(),
                _ => (&self[(row, column)] * &self[(i, j)] - &factor * &self[(row, j)]) / previous,
            };
        }
    }
}
