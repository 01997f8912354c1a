//! Vectors and square matrices of floats, for guesses.

use std::ops::{Index, IndexMut, Range};

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed};

/// How many columns [`Square::combine`] sums at once: as many as fit in vector registers on any processor.
const LANES: usize = 16;

/// `value` / 2^`shift`, at any length of the value.
#[inline]
pub(super) fn to_float(value: &BigInt, shift: u64) -> f64 {
    let digits = value.iter_u64_digits();
    let dropped = 64 * digits.len().saturating_sub(2);
    let leading = digits.rev().take(2).fold(0.0, |high, digit| high * u64::MAX as f64 + digit as f64);
    let leading = f64::from_bits(leading.to_bits() | u64::from(value.is_negative()) << 63);
    // In two halves, since the whole power may be out of range when the result is not.
    let exponent = (dropped as i64 - shift as i64).clamp(-2000, 2000);
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    leading * power(exponent / 2) * power(exponent - exponent / 2)
}

/// The nearest integer, times 2^`shift`; 0 for a float that is not finite.
#[inline]
pub(super) fn to_integer<T: From<i64> + From<BigInt>>(value: f64, shift: u64) -> T {
    if value.abs() < 1e15 && shift < 12 {
        return (((value + 0.5_f64.copysign(value)) as i64) << shift).into();
    }
    (BigInt::from_f64(value.round()).unwrap_or_default() << shift).into()
}

/// The inner product over the shorter length, in separate lanes so that it vectorizes.
#[inline]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let length = left.len().min(right.len());
    let ((left, left_rest), (right, right_rest)) = (left[..length].as_chunks::<4>(), right[..length].as_chunks::<4>());
    let lanes = left.iter().zip(right).fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|k| sums[k] + a[k] * b[k]));
    left_rest.iter().zip(right_rest).fold(lanes[0] + lanes[2] + (lanes[1] + lanes[3]), |sum, (a, b)| sum + a * b)
}

pub(super) fn norm(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

/// Adds a multiple of `of`, over the shorter length.
#[inline]
pub fn add_multiple(to: &mut [f64], multiple: f64, of: &[f64]) {
    to.iter_mut().zip(of).for_each(|(entry, x)| *entry += multiple * x);
}

/// A square matrix, indexed by row. Each row is stored with zeros after it, up to a whole number of lanes.
pub(super) struct Square {
    size: usize,
    chunks_in_row: usize,
    chunks: Vec<[f64; LANES]>,
}

impl Square {
    pub fn zeros(size: usize) -> Self {
        let chunks_in_row = size.div_ceil(LANES);
        Self { size, chunks_in_row, chunks: vec![[0.0; LANES]; size * chunks_in_row] }
    }

    pub fn from_fn(size: usize, entry: impl Fn(usize, usize) -> f64) -> Self {
        let mut square = Self::zeros(size);
        (0..size).for_each(|i| square[i].iter_mut().enumerate().for_each(|(j, x)| *x = entry(i, j)));
        square
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.size).map(|i| &self[i])
    }

    /// Copies these `rows` of column `j` to the same places of `column`.
    #[inline]
    pub fn column(&self, j: usize, rows: Range<usize>, column: &mut Vec<f64>) {
        column.resize(self.size, 0.0);
        rows.for_each(|i| column[i] = self[i][j]);
    }

    /// Sets these `columns` of `sum` to those of Σ `multiples[i]` · row i. From column j on, only the `rows(j)` are
    /// summed, which saves most of the work on a triangle.
    #[inline]
    pub fn combine(
        &self,
        multiples: &[f64],
        columns: Range<usize>,
        rows: impl Fn(usize) -> Range<usize>,
        sum: &mut Vec<f64>,
    ) {
        sum.resize(self.chunks_in_row * LANES, 0.0);
        let sum = sum.as_chunks_mut().0;
        // Wider registers give the same sums, since each lane adds its terms in the same order.
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (chunk, sum) in
                    sum[..columns.end.div_ceil(LANES)].iter_mut().enumerate().skip(columns.start / LANES)
                {
                    let mut lanes = [0.0; LANES];
                    for i in rows(chunk * LANES) {
                        add_multiple(&mut lanes, multiples[i], &self.chunks[i * self.chunks_in_row + chunk]);
                    }
                    *sum = lanes;
                }
            },
        );
    }
}

impl Index<usize> for Square {
    type Output = [f64];

    #[inline]
    fn index(&self, i: usize) -> &[f64] {
        &self.chunks.as_flattened()[i * self.chunks_in_row * LANES..][..self.size]
    }
}

impl IndexMut<usize> for Square {
    #[inline]
    fn index_mut(&mut self, i: usize) -> &mut [f64] {
        &mut self.chunks.as_flattened_mut()[i * self.chunks_in_row * LANES..][..self.size]
    }
}
