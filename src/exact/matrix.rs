use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::{Itertools, iproduct};

use super::denominators::dot;
use super::{AlgebraError, Deadline, IntegerMatrix, Rational, Vector};

/// A dense matrix of exact numbers, indexed by `(row, column)` from 0. In JSON it is a list of rows.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Matrix {
    height: usize,
    width: usize,
    entries: Vec<Rational>,
}

impl Matrix {
    /// A matrix from its entries, row after row.
    ///
    /// # Panics
    /// If there are not `height × width` of them.
    pub fn from_entries(height: usize, width: usize, entries: Vec<Rational>) -> Self {
        assert_eq!(Some(entries.len()), height.checked_mul(width), "entries must fill the matrix");
        Self { height, width, entries }
    }

    /// The matrix with `entry(i, j)` in row i and column j.
    pub fn from_fn(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> Rational) -> Self {
        let mut entries = Vec::with_capacity(height * width);
        (0..height).for_each(|i| entries.extend((0..width).map(|j| entry(i, j))));
        Self { height, width, entries }
    }

    /// The matrix with these rows, each of length `width`.
    ///
    /// # Panics
    /// If a row has another length.
    pub fn from_rows(width: usize, rows: impl IntoIterator<Item = Vector>) -> Self {
        let (mut height, mut entries) = (0, Vec::new());
        for row in rows {
            assert_eq!(row.len(), width, "rows must have one length");
            entries.extend(row);
            height += 1;
        }
        Self { height, width, entries }
    }

    /// The zero matrix.
    pub fn zeros(height: usize, width: usize) -> Self {
        Self::from_fn(height, width, |_, _| Rational::ZERO)
    }

    /// The identity.
    pub fn identity(size: usize) -> Self {
        Self::from_diagonal(&vec![Rational::ONE; size])
    }

    /// The square matrix with this diagonal and zeros elsewhere.
    pub fn from_diagonal(diagonal: &[Rational]) -> Self {
        let size = diagonal.len();
        Self::from_fn(size, size, |i, j| if i == j { diagonal[i].clone() } else { Rational::ZERO })
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height and the width.
    pub fn shape(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    /// Every entry, row after row.
    pub fn entries(&self) -> &[Rational] {
        &self.entries
    }

    /// Row `i`.
    pub fn row(&self, i: usize) -> &[Rational] {
        &self.entries[i * self.width..(i + 1) * self.width]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Rational]> + Clone {
        (0..self.height).map(|i| self.row(i))
    }

    /// A copy of column `j`.
    pub fn column(&self, j: usize) -> Vector {
        self.rows().map(|row| row[j].clone()).collect()
    }

    /// The diagonal.
    pub fn diagonal(&self) -> Vector {
        (0..self.height.min(self.width)).map(|i| self[(i, i)].clone()).collect()
    }

    /// The sum of the diagonal.
    pub fn trace(&self) -> Rational {
        self.diagonal().sum()
    }

    /// The largest absolute value of an entry, or 0 if there is none.
    pub(crate) fn largest_size(&self) -> Rational {
        let extremes = self.entries.iter().minmax().into_option();
        extremes.map_or(Rational::ZERO, |(least, greatest)| least.abs().max(greatest.abs()))
    }

    /// The transpose.
    pub fn transpose(&self) -> Self {
        Self::from_fn(self.width, self.height, |i, j| self[(j, i)].clone())
    }

    /// The listed rows, in that order.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        Self::from_fn(rows.len(), self.width, |i, j| self[(rows[i], j)].clone())
    }

    /// The listed columns, in that order.
    pub fn select_columns(&self, columns: &[usize]) -> Self {
        Self::from_fn(self.height, columns.len(), |i, j| self[(i, columns[j])].clone())
    }

    /// This matrix in the top left corner of a zero matrix of the given shape, cut where it does not fit.
    pub fn resized(&self, height: usize, width: usize) -> Self {
        Self::from_fn(height, width, |i, j| {
            if i < self.height && j < self.width { self[(i, j)].clone() } else { Rational::ZERO }
        })
    }

    /// The columns of this matrix, then those of `right`.
    ///
    /// # Panics
    /// If the heights differ.
    pub fn beside(&self, right: &Self) -> Self {
        let rows = self.rows().zip_eq(right.rows()).map(|(left, right)| [left, right].concat().into());
        Self::from_rows(self.width + right.width, rows)
    }

    /// The matrix of `f` applied to each entry.
    pub fn map(&self, f: impl FnMut(&Rational) -> Rational) -> Self {
        Self::from_entries(self.height, self.width, self.entries.iter().map(f).collect())
    }

    /// XX', the inner products of the rows.
    pub fn gram(&self) -> Self {
        let (rows, scales) = IntegerMatrix::clear_rows(self);
        let products = Deadline::unlimited(|deadline| rows.gram(deadline));
        let mut gram = Self::zeros(self.height, self.height);
        for (i, j) in (0..self.height).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            gram[(i, j)] = Rational::new(products[(i, j)].clone(), &scales[i] * &scales[j]);
            gram[(j, i)] = gram[(i, j)].clone();
        }
        gram
    }

    /// The quadratic form v'Av.
    pub fn quadratic_form(&self, v: &Vector) -> Rational {
        v.dot(&(self * v))
    }

    /// This matrix with one more row. The first row sets the width.
    pub(super) fn with_row(mut self, row: Vector) -> Result<Self, AlgebraError> {
        if self.height > 0 && row.len() != self.width {
            return Err(AlgebraError::Ragged { row: self.height, length: row.len(), width: self.width });
        }
        (self.height, self.width) = (self.height + 1, row.len());
        self.entries.extend(row);
        Ok(self)
    }

    fn zip_with(&self, other: &Self, f: impl Fn(&Rational, &Rational) -> Rational) -> Self {
        assert_eq!(self.shape(), other.shape(), "shapes must agree");
        let entries = self.entries.iter().zip(&other.entries).map(|(a, b)| f(a, b));
        Self::from_entries(self.height, self.width, entries.collect())
    }
}

operator!(Add::add, |a: Matrix, b: Matrix| -> Matrix { a.zip_with(b, |x, y| x + y) });
operator!(Sub::sub, |a: Matrix, b: Matrix| -> Matrix { a.zip_with(b, |x, y| x - y) });
operator!(Mul::mul, |c: Rational, a: Matrix| -> Matrix { a.map(|entry| c * entry) });
operator!(Div::div, |a: Matrix, c: Rational| -> Matrix { a.map(|entry| entry / c) });
operator!(Mul::mul, |a: Matrix, v: Vector| -> Vector {
    assert_eq!(a.width, v.len(), "inner sizes must agree");
    a.rows().map(|row| dot(row, v)).collect()
});
operator!(Mul::mul, |a: Matrix, b: Matrix| -> Matrix {
    assert_eq!(a.width, b.height, "inner sizes must agree");
    let ((rows, left), (columns, right)) = (IntegerMatrix::clear_rows(a), IntegerMatrix::clear_rows(&b.transpose()));
    let products = Deadline::unlimited(|deadline| rows.times_transpose(&columns, deadline)).into_entries();
    let entries = products.into_iter().zip(iproduct!(&left, &right)).map(|(n, (s, t))| Rational::new(n, s * t));
    Matrix::from_entries(a.height, b.width, entries.collect())
});
negation!(|a: Matrix| a.map(|entry| -entry));

impl Index<(usize, usize)> for Matrix {
    type Output = Rational;

    #[inline]
    fn index(&self, (i, j): (usize, usize)) -> &Rational {
        &self.row(i)[j]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (i, j): (usize, usize)) -> &mut Rational {
        &mut self.entries[i * self.width..(i + 1) * self.width][j]
    }
}

impl<T: Into<Rational>, const HEIGHT: usize, const WIDTH: usize> From<[[T; WIDTH]; HEIGHT]> for Matrix {
    fn from(rows: [[T; WIDTH]; HEIGHT]) -> Self {
        Self::from_rows(WIDTH, rows.map(Vector::from))
    }
}

/// The matrix with one column.
impl From<&Vector> for Matrix {
    fn from(column: &Vector) -> Self {
        Self::from_entries(column.len(), 1, column.to_vec())
    }
}

impl TryFrom<Vec<Vector>> for Matrix {
    type Error = AlgebraError;

    fn try_from(rows: Vec<Vector>) -> Result<Self, AlgebraError> {
        rows.into_iter().try_fold(Self::default(), Self::with_row)
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.rows().map(|row| row.iter().join(", ")).format("; "))
    }
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
