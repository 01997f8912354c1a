//! Symmetric matrices of floats and their Cholesky factors, for guesses.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed};

use crate::exact::{Deadline, OutOfTime};

/// A matrix by rows. Those of a triangular matrix end at the diagonal, and those of a symmetric one may.
pub(super) type Rows = Vec<Vec<f64>>;

/// `value` / 2^`shift`, at any length of the value.
pub(super) fn to_float(value: &BigInt, shift: u64) -> f64 {
    let digits = value.iter_u64_digits();
    let dropped = 64 * digits.len().saturating_sub(2);
    let leading = digits.rev().take(2).fold(0.0, |high, digit| high * u64::MAX as f64 + digit as f64);
    let leading = if value.is_negative() { -leading } else { leading };
    // In two halves, since the whole power may be out of range when the result is not.
    let exponent = (dropped as i64 - shift as i64).clamp(-2000, 2000);
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    leading * power(exponent / 2) * power(exponent - exponent / 2)
}

/// The nearest integer, times 2^`shift`; 0 for a float that is not finite.
pub(super) fn to_integer(value: f64, shift: u64) -> BigInt {
    if value.abs() < 1e15 && shift < 12 {
        return (((value + 0.5_f64.copysign(value)) as i64) << shift).into();
    }
    BigInt::from_f64(value.round()).unwrap_or_default() << shift
}

/// The inner product over the shorter length, in separate lanes so that it vectorizes.
pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    let length = left.len().min(right.len());
    let ((left, left_rest), (right, right_rest)) = (left[..length].as_chunks::<4>(), right[..length].as_chunks::<4>());
    let lanes = left.iter().zip(right).fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|k| sums[k] + a[k] * b[k]));
    left_rest.iter().zip(right_rest).fold(lanes[0] + lanes[2] + (lanes[1] + lanes[3]), |sum, (a, b)| sum + a * b)
}

/// Adds a multiple of `of`, over the shorter length.
pub(super) fn add_multiple(to: &mut [f64], multiple: f64, of: &[f64]) {
    to.iter_mut().zip(of).for_each(|(entry, x)| *entry += multiple * x);
}

/// Looks at the clock now and then, since a short row takes less time than that.
pub(super) fn check_at_row(i: usize, deadline: &Deadline) -> Result<(), OutOfTime> {
    if i.is_multiple_of(32) { deadline.check() } else { Ok(()) }
}

/// The lower triangular L with LL' = A.
pub(super) struct Cholesky(Rows);

/// The factor, or else a direction v in which v'Av did not come out positive.
pub(super) type Factored = Result<Cholesky, Vec<f64>>;

impl Cholesky {
    /// Factors the symmetric matrix whose entries on and below the diagonal are `entry(i, j)`.
    pub fn new(size: usize, entry: impl Fn(usize, usize) -> f64, deadline: &Deadline) -> Result<Factored, OutOfTime> {
        let (mut factor, mut inverse_diagonal) = (Self(Vec::with_capacity(size)), Vec::with_capacity(size));
        for i in 0..size {
            check_at_row(i, deadline)?;
            let mut row = Vec::with_capacity(i + 1);
            for (j, (above, inverse)) in factor.0.iter().zip(&inverse_diagonal).enumerate() {
                row.push((entry(i, j) - dot(&row, above)) * inverse);
            }
            let pivot = entry(i, i) - dot(&row, &row);
            let root = if pivot > 0.0 { pivot.sqrt() } else { 1.0 };
            row.push(root);
            inverse_diagonal.push(root.recip());
            factor.0.push(row);
            if pivot.is_nan() || pivot <= 0.0 {
                let mut direction = factor.inverse_row(i);
                direction.resize(size, 0.0);
                return Ok(Err(direction));
            }
        }
        Ok(Ok(factor))
    }

    /// L⁻¹.
    pub fn inverse(&self, deadline: &Deadline) -> Result<Rows, OutOfTime> {
        (0..self.0.len()).map(|i| check_at_row(i, deadline).map(|()| self.inverse_row(i))).collect()
    }

    /// A⁻¹b.
    pub fn solve(&self, b: &[f64]) -> Vec<f64> {
        let mut x = Vec::with_capacity(b.len());
        for (i, row) in self.0.iter().enumerate() {
            x.push((b[i] - dot(&x, row)) / row[i]);
        }
        self.solve_transposed(x)
    }

    pub fn log_determinant(&self) -> f64 {
        self.0.iter().enumerate().map(|(i, row)| 2.0 * row[i].ln()).sum()
    }

    fn inverse_row(&self, i: usize) -> Vec<f64> {
        self.solve_transposed((0..=i).map(|j| f64::from(j == i)).collect())
    }

    /// The x with L'x = b, in as many leading rows and columns as b has entries.
    fn solve_transposed(&self, mut b: Vec<f64>) -> Vec<f64> {
        for (k, row) in self.0[..b.len()].iter().enumerate().rev() {
            let x = b[k] * row[k].recip();
            b[k] = x;
            add_multiple(&mut b[..k], -x, row);
        }
        b
    }
}
