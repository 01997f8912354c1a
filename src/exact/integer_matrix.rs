use std::ops::{Index, IndexMut};

use itertools::iproduct;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{Deadline, Matrix, OutOfTime, Rational};

/// A matrix of integers: the fraction-free form in which elimination works.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntegerMatrix {
    height: usize,
    width: usize,
    entries: Vec<BigInt>,
}

impl IntegerMatrix {
    /// The matrix with `entry(i, j)` in row i and column j.
    pub fn from_fn(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> BigInt) -> Self {
        Self { height, width, entries: iproduct!(0..height, 0..width).map(|(i, j)| entry(i, j)).collect() }
    }

    /// The integer matrix N and the least positive s with `matrix` = N/s.
    pub fn clear_denominators(matrix: &Matrix, deadline: &Deadline) -> Result<(Self, BigInt), OutOfTime> {
        let mut scale = BigInt::one();
        for entry in matrix.entries().iter().filter(|entry| !entry.is_integer()) {
            if !(&scale % &*entry.denominator()).is_zero() {
                deadline.check()?;
                scale = scale.lcm(&entry.denominator());
            }
        }
        let mut entries = Vec::with_capacity(matrix.entries().len());
        for row in matrix.rows() {
            deadline.check()?;
            entries.extend(row.iter().map(|entry| &*entry.numerator() * (&scale / &*entry.denominator())));
        }
        Ok((Self { height: matrix.height(), width: matrix.width(), entries }, scale))
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Row `i`.
    pub fn row(&self, i: usize) -> &[BigInt] {
        &self.entries[i * self.width..(i + 1) * self.width]
    }

    /// This matrix divided by `denominator`, in lowest terms.
    pub fn over(&self, denominator: &BigInt) -> Matrix {
        Matrix::from_fn(self.height, self.width, |i, j| {
            Rational::new(self[(i, j)].clone(), denominator.clone())
        })
    }

    pub(super) fn swap_rows(&mut self, a: usize, b: usize) {
        (0..self.width).for_each(|j| self.entries.swap(a * self.width + j, b * self.width + j));
    }
}

impl Index<(usize, usize)> for IntegerMatrix {
    type Output = BigInt;

    fn index(&self, (i, j): (usize, usize)) -> &BigInt {
        &self.row(i)[j]
    }
}

impl IndexMut<(usize, usize)> for IntegerMatrix {
    fn index_mut(&mut self, (i, j): (usize, usize)) -> &mut BigInt {
        &mut self.entries[i * self.width..(i + 1) * self.width][j]
    }
}
