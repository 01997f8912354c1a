//! Products of integer matrices.

use std::ops::Range;

use num_bigint::BigInt;
use rayon::prelude::*;

use super::limbs::{self, MAX_TERMS, Planes, Scratch};
use super::{Deadline, IntegerMatrix, Matrix, OutOfTime};

/// When both factors have longer entries than this, in limbs, Karatsuba's method wins.
const LONG_ENTRIES: usize = 32;
/// The number of terms of each inner product that are summed in machine words.
const SPAN: usize = MAX_TERMS / LONG_ENTRIES;
/// Cutting entries into limbs does not pay for fewer multiplications than this.
const FEW_MULTIPLICATIONS: usize = 48;
/// About how many word multiplications pass between two looks at the clock.
const WORK_BETWEEN_LOOKS: usize = 1 << 17;
/// The number of word multiplications from which threads pay.
const THREADED_WORK: usize = 1 << 21;

impl IntegerMatrix {
    /// AB': the inner products of the rows of this matrix with those of `other`.
    ///
    /// # Panics
    /// If the widths differ.
    pub fn times_transpose(&self, other: &Self, deadline: &Deadline) -> Result<Self, OutOfTime> {
        self.inner_products(other, |_| other.height(), deadline)
    }

    /// AA'.
    pub fn gram(&self, deadline: &Deadline) -> Result<Self, OutOfTime> {
        self.symmetric_product(self, deadline)
    }

    /// MAM', for a symmetric matrix A and M = `basis`.
    ///
    /// # Panics
    /// If the shapes do not fit.
    pub fn congruent(&self, basis: &Self, deadline: &Deadline) -> Result<Self, OutOfTime> {
        basis.times_transpose(self, deadline)?.symmetric_product(basis, deadline)
    }

    /// Av.
    ///
    /// # Panics
    /// If the length of v is not the width.
    pub fn apply(&self, v: &[BigInt], deadline: &Deadline) -> Result<Vec<BigInt>, OutOfTime> {
        Ok(Self::from_entries(1, v.len(), v.to_vec()).times_transpose(self, deadline)?.into_entries())
    }

    /// N'N for N = `scale` · `matrix`, where `scale` is a common denominator, without ever holding all of N.
    pub fn column_gram(matrix: &Matrix, scale: &BigInt, deadline: &Deadline) -> Result<Self, OutOfTime> {
        let (height, width) = matrix.shape();
        let zero = || Self::zeros(width, width);
        let slab = |start: usize| {
            let rows: Vec<_> = (start..height.min(start + SPAN)).collect();
            Self::scaled(&matrix.select_rows(&rows).transpose(), scale, deadline)?.gram(deadline)
        };
        if height * width * width < 8 * THREADED_WORK {
            return (0..height).step_by(SPAN).try_fold(zero(), |sum, start| Ok(sum.plus(slab(start)?)));
        }
        (0..height).into_par_iter().step_by(SPAN).map(slab).try_reduce(zero, |a, b| Ok(a.plus(b)))
    }

    /// AB', where that is known to be symmetric.
    fn symmetric_product(&self, other: &Self, deadline: &Deadline) -> Result<Self, OutOfTime> {
        let mut product = self.inner_products(other, |i| i + 1, deadline)?;
        for i in 0..product.height() {
            (0..i).for_each(|j| product[(j, i)] = product[(i, j)].clone());
        }
        Ok(product)
    }

    /// The first `wanted(i)` entries of each row i of AB', and zeros for the rest.
    fn inner_products(
        &self,
        other: &Self,
        wanted: impl Fn(usize) -> usize + Sync,
        deadline: &Deadline,
    ) -> Result<Self, OutOfTime> {
        assert_eq!(self.width(), other.width(), "inner sizes must agree");
        let mut product = Self::zeros(self.height(), other.height());
        let longest = |matrix: &Self| {
            let long = matrix.entries().iter().filter(|entry| limbs::single(entry).is_none());
            long.map(limbs::length).max().unwrap_or(1)
        };
        let (left_limbs, right_limbs) = (longest(self), longest(other));
        let multiplications = product.entries().len() * self.width();
        if left_limbs.min(right_limbs) > LONG_ENTRIES || multiplications < FEW_MULTIPLICATIONS {
            for i in 0..self.height() {
                for j in 0..wanted(i) {
                    deadline.check()?;
                    for (a, b) in self.row(i).iter().zip(other.row(j)) {
                        deadline.check_if_long(a.bits().max(b.bits()))?;
                        product[(i, j)] += a * b;
                    }
                }
            }
            return Ok(product);
        }
        let entry_work = (left_limbs * right_limbs * self.width().min(SPAN)).max(1);
        let stride = (WORK_BETWEEN_LOOKS / entry_work).max(1);
        for start in (0..self.width()).step_by(SPAN) {
            let span = start..self.width().min(start + SPAN);
            let right = other.planes(span.clone());
            let add_row = |scratch: &mut Scratch, (i, row): (usize, &mut [BigInt])| {
                let own;
                let left = if std::ptr::eq(self, other) {
                    &right[i]
                } else {
                    own = Planes::new(&self.row(i)[span.clone()]);
                    &own
                };
                for (entries, right) in row[..wanted(i)].chunks_mut(stride).zip(right.chunks(stride)) {
                    deadline.check()?;
                    for (entry, right) in entries.iter_mut().zip(right) {
                        let term = left.dot(right, scratch);
                        *entry = if start == 0 { term } else { term + &*entry };
                    }
                }
                Ok(())
            };
            let threaded = entry_work * product.entries().len() >= THREADED_WORK;
            let entries = product.entries_mut();
            if threaded {
                entries.par_chunks_mut(right.len()).enumerate().try_for_each_init(Scratch::default, add_row)?;
            } else {
                let scratch = &mut Scratch::default();
                entries.chunks_mut(right.len()).enumerate().try_for_each(|row| add_row(scratch, row))?;
            }
        }
        Ok(product)
    }

    pub(super) fn planes(&self, columns: Range<usize>) -> Vec<Planes> {
        self.rows().map(|row| Planes::new(&row[columns.clone()])).collect()
    }

    fn plus(mut self, other: Self) -> Self {
        self.entries_mut().iter_mut().zip(other.into_entries()).for_each(|(sum, term)| *sum += term);
        self
    }
}
