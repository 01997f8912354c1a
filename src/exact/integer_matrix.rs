use std::ops::{Index, IndexMut};

use num_bigint::BigInt;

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
        let mut entries = Vec::with_capacity(height * width);
        (0..height).for_each(|i| entries.extend((0..width).map(|j| entry(i, j))));
        Self { height, width, entries }
    }

    /// A matrix from its entries, row after row.
    ///
    /// # Panics
    /// If there are not `height × width` of them.
    pub fn from_entries(height: usize, width: usize, entries: Vec<BigInt>) -> Self {
        assert_eq!(Some(entries.len()), height.checked_mul(width), "entries must fill the matrix");
        Self { height, width, entries }
    }

    /// The zero matrix.
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { height, width, entries: vec![BigInt::ZERO; height * width] }
    }

    /// The identity.
    pub fn identity(size: usize) -> Self {
        Self::from_fn(size, size, |i, j| u8::from(i == j).into())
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

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[BigInt]> + Clone {
        (0..self.height).map(|i| self.row(i))
    }

    /// Every entry, row after row.
    pub fn entries(&self) -> &[BigInt] {
        &self.entries
    }

    /// Every entry, row after row.
    pub fn into_entries(self) -> Vec<BigInt> {
        self.entries
    }

    /// The transpose.
    pub fn transpose(&self) -> Self {
        Self::from_fn(self.width, self.height, |i, j| self[(j, i)].clone())
    }

    /// The listed rows and columns, in that order.
    pub fn select(&self, rows: &[usize], columns: &[usize]) -> Self {
        Self::from_fn(rows.len(), columns.len(), |i, j| self[(rows[i], columns[j])].clone())
    }

    pub(super) fn entries_mut(&mut self) -> &mut [BigInt] {
        &mut self.entries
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
