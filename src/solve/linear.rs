//! Integer linear algebra in the forms that the solvers use.

use num_bigint::BigInt;
use num_traits::Zero;

use crate::certificate::scaled::{Fraction, Scaled};
use crate::exact::{Deadline, IntegerMatrix, OutOfTime, Rational, Solution, gcd};

/// How many fractions are reduced between two looks at the clock.
const REDUCED_TOGETHER: usize = 32;

/// The solution of a square system, unless that is singular.
pub(super) fn solve_square(
    a: &IntegerMatrix,
    right: Vec<BigInt>,
    deadline: &Deadline,
) -> Result<Option<Scaled>, OutOfTime> {
    let solution = a.solve(&IntegerMatrix::from_entries(right.len(), 1, right), deadline)?;
    Ok(solution
        .map(|Solution { numerators, denominator }| Scaled { numerators: numerators.into_entries(), denominator }))
}

impl Fraction {
    pub(super) fn reduced(self) -> Rational {
        Rational::new(self.numerator, self.denominator)
    }
}

/// The fractions in lowest terms.
pub(super) fn reduced(
    numerators: &[BigInt],
    denominator: &BigInt,
    deadline: &Deadline,
) -> Result<Vec<Rational>, OutOfTime> {
    let mut fractions = Vec::with_capacity(numerators.len());
    for run in numerators.chunks(REDUCED_TOGETHER) {
        deadline.check()?;
        fractions
            .extend_from_slice(IntegerMatrix::from_entries(1, run.len(), run.to_vec()).over(denominator).entries());
    }
    Ok(fractions)
}

/// The shortest integer vector in the same direction.
pub(super) fn primitive(vector: Vec<BigInt>, deadline: &Deadline) -> Result<Vec<BigInt>, OutOfTime> {
    let divisor =
        vector.iter().try_fold(BigInt::ZERO, |divisor, entry| deadline.check().map(|()| gcd(&divisor, entry)))?;
    Ok(if divisor.is_zero() { vector } else { vector.iter().map(|entry| entry / &divisor).collect() })
}
