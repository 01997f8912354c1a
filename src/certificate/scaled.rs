//! Vectors as integers over one denominator, with limits on how far that may blow up.

use std::cmp::Ordering;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;

use super::Limit;
use crate::exact::{Deadline, IntegerMatrix, Matrix, OutOfTime, Rational};

/// The longest common denominator, in bits. One operation on such numbers takes milliseconds.
const MAX_DENOMINATOR_BITS: u64 = 1 << 19;
/// Numbers up to this many bits are always allowed: they take memory in proportion to the input.
const FREE_BITS: u64 = 512;
/// The most bits beyond those in one vector or matrix: 256 MiB.
const MAX_EXTRA_BITS: u64 = 1 << 31;

/// Refuses to make `count` numbers of `bits` bits if they would take too much memory.
pub(super) fn ensure_room(count: usize, bits: u64) -> Result<(), Limit> {
    let extra = bits.saturating_sub(FREE_BITS).saturating_mul(count as u64);
    if extra <= MAX_EXTRA_BITS { Ok(()) } else { Err(Limit::Size) }
}

pub(super) fn common_denominator(matrix: &Matrix, deadline: &Deadline) -> Result<BigInt, Limit> {
    IntegerMatrix::common_denominator(matrix, MAX_DENOMINATOR_BITS, deadline)?.ok_or(Limit::Size)
}

/// The vector `numerators / denominator`, with a positive denominator.
#[derive(Clone, Debug)]
pub(crate) struct Scaled {
    pub numerators: Vec<BigInt>,
    pub denominator: BigInt,
}

impl Scaled {
    pub fn new<'a>(values: impl IntoIterator<Item = &'a Rational>, deadline: &Deadline) -> Result<Self, Limit> {
        let values = values.into_iter().cloned().collect_vec();
        let column = Matrix::from_entries(values.len(), 1, values);
        let denominator = common_denominator(&column, deadline)?;
        ensure_room(column.height(), denominator.bits())?;
        Ok(Self { numerators: IntegerMatrix::scaled(&column, &denominator, deadline)?.into_entries(), denominator })
    }

    pub fn is_zero(&self) -> bool {
        self.numerators.iter().all(BigInt::is_zero)
    }

    /// The inner product with a vector of the same length.
    pub fn dot(&self, other: &Self, deadline: &Deadline) -> Result<Fraction, OutOfTime> {
        let numerator = dot(&self.numerators, &other.numerators, deadline)?;
        Ok(Fraction { numerator, denominator: &self.denominator * &other.denominator })
    }

    /// Whether this is the vector `values`.
    pub fn equals(&self, values: &[Rational], deadline: &Deadline) -> Result<bool, OutOfTime> {
        for (numerator, value) in self.numerators.iter().zip_eq(values) {
            deadline.check()?;
            if numerator * &*value.denominator() != &*value.numerator() * &self.denominator {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The inner product of two lists of one length.
pub(crate) fn dot<'a>(
    left: impl IntoIterator<Item = &'a BigInt>,
    right: impl IntoIterator<Item = &'a BigInt>,
    deadline: &Deadline,
) -> Result<BigInt, OutOfTime> {
    let mut terms = left.into_iter().zip_eq(right).filter(|(a, b)| !a.is_zero() && !b.is_zero());
    terms.try_fold(BigInt::ZERO, |sum, (a, b)| deadline.check().map(|()| sum + a * b))
}

/// A fraction with a positive denominator, left unreduced because a long gcd cannot be interrupted.
#[derive(Clone, Debug)]
pub(crate) struct Fraction {
    pub numerator: BigInt,
    pub denominator: BigInt,
}

impl Fraction {
    pub fn compare(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl From<&Rational> for Fraction {
    fn from(value: &Rational) -> Self {
        Self { numerator: value.numerator().into_owned(), denominator: value.denominator().into_owned() }
    }
}
