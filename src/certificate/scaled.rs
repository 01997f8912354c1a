//! Vectors as integers over one denominator, with limits on how far that may blow up.

use std::cmp::Ordering;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::Limit;
use crate::exact::{Deadline, OutOfTime, Rational};

/// The longest common denominator, in bits. One operation on such numbers takes milliseconds.
const MAX_DENOMINATOR_BITS: u64 = 1 << 19;
/// The most bits by which clearing denominators may lengthen all the entries together: 128 MiB.
const MAX_GROWTH_BITS: u64 = 1 << 30;

/// The vector `numerators / denominator`, with a positive denominator.
#[derive(Clone, Debug)]
pub(crate) struct Scaled {
    pub numerators: Vec<BigInt>,
    pub denominator: BigInt,
}

impl Scaled {
    pub fn new<'a>(
        values: impl IntoIterator<Item = &'a Rational>,
        deadline: &Deadline,
    ) -> Result<Self, Limit> {
        let values = values.into_iter().collect_vec();
        let mut common = BigInt::one();
        for denominator in values.iter().map(|value| value.denominator()).dedup() {
            deadline.check()?;
            let remainder = &common % &*denominator;
            if !remainder.is_zero() {
                // Reducing this fraction leaves the factor that `common` lacks.
                common *= &*Rational::new(remainder, denominator.into_owned()).denominator();
                let growth = common.bits().saturating_mul(values.len() as u64);
                if common.bits() > MAX_DENOMINATOR_BITS || growth > MAX_GROWTH_BITS {
                    return Err(Limit::Size);
                }
            }
        }
        let mut numerators = Vec::with_capacity(values.len());
        for value in values {
            deadline.check()?;
            let numerator = value.numerator().into_owned();
            numerators.push(if common.is_one() {
                numerator
            } else {
                numerator * (&common / &*value.denominator())
            });
        }
        Ok(Self { numerators, denominator: common })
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

    pub fn reduced(self) -> Rational {
        Rational::new(self.numerator, self.denominator)
    }
}

impl From<&Rational> for Fraction {
    fn from(value: &Rational) -> Self {
        Self { numerator: value.numerator().into_owned(), denominator: value.denominator().into_owned() }
    }
}
