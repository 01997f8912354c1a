//! Solving, rank and determinant of integer matrices: by elimination when small, from residues when not.
//!
//! A prime only proposes. Each result is confirmed over the integers, and an unlucky prime costs time alone.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::modular::Factors;
use super::prime::Prime;
use super::{Deadline, Echelon, IntegerMatrix, OutOfTime, gcd, lifting};

/// The largest ranks at which elimination is the faster way to a solution, and to a determinant.
const SMALL_SYSTEM: usize = 6;
const SMALL_DETERMINANT: usize = 12;

/// A matrix of fractions with one denominator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The solution times [`denominator`](Self::denominator).
    pub numerators: IntegerMatrix,
    /// Positive, and not always the least.
    pub denominator: BigInt,
}

impl IntegerMatrix {
    /// The X with AX = B for a square A, or `None` if A is singular.
    ///
    /// # Panics
    /// If A is not square or B has another height.
    pub fn solve(&self, b: &Self, deadline: &Deadline) -> Result<Option<Solution>, OutOfTime> {
        let size = self.height();
        assert!(self.width() == size && b.height() == size, "the system must be square");
        let both = Self::from_fn(size, size + b.width(), |i, j| {
            if j < size { self[(i, j)].clone() } else { b[(i, j - size)].clone() }
        });
        let Echelon { mut numerators, denominator, pivots } = both.reduced(deadline)?;
        Ok(pivots.into_iter().eq(0..size).then(|| Solution {
            numerators: Self::from_fn(size, b.width(), |i, j| {
                let numerator = std::mem::take(&mut numerators[(i, size + j)]);
                if denominator.is_negative() { -numerator } else { numerator }
            }),
            denominator: denominator.abs(),
        }))
    }

    /// The inverse of a symmetric matrix, multiplied back so that the elimination need not be trusted. `None` if the
    /// matrix is singular or the product is not the identity.
    pub(crate) fn confirmed_inverse(&self, deadline: &Deadline) -> Result<Option<Solution>, OutOfTime> {
        let size = self.height();
        let Some(inverse) = self.solve(&Self::identity(size), deadline)? else { return Ok(None) };
        let expected = Self::from_fn(size, size, |i, j| &inverse.denominator * u8::from(i == j));
        let confirmed = self.times_transpose(&inverse.numerators, deadline)? == expected;
        Ok((confirmed && inverse.denominator.is_positive()).then_some(inverse))
    }

    /// Rows that form a basis of the row space, ascending. Their number is the rank.
    pub fn row_basis(&self, deadline: &Deadline) -> Result<Vec<usize>, OutOfTime> {
        for prime in Prime::all() {
            let factors = Factors::new(self, prime, deadline)?;
            if factors.rows.len() == self.height().min(self.width()) {
                return Ok(factors.rows);
            }
            // The rank is no larger once every column of the narrower way round multiplies back from the pivots.
            if self.height() >= self.width() {
                if self.lift_echelon(&factors, &[], deadline)?.is_some() {
                    return Ok(factors.rows);
                }
            } else {
                let transpose = self.transpose();
                if let Some(echelon) =
                    transpose.lift_echelon(&Factors::new(&transpose, prime, deadline)?, &[], deadline)?
                {
                    return Ok(echelon.pivots);
                }
            }
        }
        unreachable!("only finitely many primes are unlucky")
    }

    /// The determinant; 1 for the empty matrix.
    ///
    /// # Panics
    /// If the matrix is not square.
    pub fn determinant(&self, deadline: &Deadline) -> Result<BigInt, OutOfTime> {
        let size = self.height();
        assert_eq!(self.width(), size, "the matrix must be square");
        if size <= SMALL_DETERMINANT {
            let Echelon { denominator, pivots, .. } = self.clone().eliminated(|row, pivot| row > pivot, deadline)?;
            return Ok(if pivots.len() == size { denominator } else { BigInt::ZERO });
        }
        // The least denominator of any solution divides the determinant, and is usually most of it.
        let b = Self::from_fn(size, 1, |i, _| (i * i * 7919 % 1009 + 1).into());
        let Some(Solution { numerators, denominator }) = self.solve(&b, deadline)? else {
            return Ok(BigInt::ZERO);
        };
        let divisor = &denominator / numerators.entries().iter().fold(denominator.clone(), |g, x| gcd(&g, x));
        let norms_squared = self.rows().map(|row| row.iter().map(|entry| entry * entry).sum::<BigInt>());
        let hadamard_bits = norms_squared.product::<BigInt>().bits().div_ceil(2);
        let (mut cofactor, mut modulus) = (BigInt::ZERO, BigInt::one());
        for prime in Prime::all().filter(|prime| prime.residue(&divisor) != 0) {
            let determinant = Factors::new(self, prime, deadline)?.determinant(size);
            let residue = prime.multiply(determinant, prime.invert(prime.residue(&divisor)));
            let step = prime.multiply(residue - prime.residue(&cofactor), prime.invert(prime.residue(&modulus)));
            cofactor += &modulus * step;
            modulus *= prime.0;
            if modulus.bits() + divisor.bits() > hadamard_bits + 2 {
                break;
            }
        }
        Ok(cofactor * divisor)
    }

    /// The reduced row echelon form. Its denominator need not be the determinant, and zero rows may be missing.
    pub(super) fn reduced(self, deadline: &Deadline) -> Result<Echelon, OutOfTime> {
        if self.height().min(self.width()) <= SMALL_SYSTEM {
            return self.echelon(deadline);
        }
        for prime in Prime::all() {
            let factors = Factors::new(&self, prime, deadline)?;
            if let Some(echelon) = self.lift_echelon(&factors, &factors.rows, deadline)? {
                return Ok(echelon);
            }
        }
        unreachable!("only finitely many primes are unlucky")
    }

    /// The non-zero rows of the reduced form, unless the prime of `factors` hid a pivot. It is multiplied back in every
    /// row but the `solved` ones, for which the lifting's own exact remainder is taken to be enough.
    fn lift_echelon(
        &self,
        factors: &Factors,
        solved: &[usize],
        deadline: &Deadline,
    ) -> Result<Option<Echelon>, OutOfTime> {
        let Factors { rows, columns, .. } = factors;
        let others = |count: usize, taken: &[usize]| (0..count).filter(|i| !taken.contains(i)).collect_vec();
        let (free, other_rows) = (others(self.width(), columns), others(self.height(), solved));
        let (solutions, denominator) =
            lifting::solve(&self.select(rows, columns), factors, &self.select(rows, &free).transpose(), deadline)?;
        assert!(denominator.is_positive(), "zeros over 0 would multiply back to anything");
        let mut solutions = Self::from_entries(free.len(), rows.len(), solutions.into_iter().flatten().collect());

        let implied = self.select(&other_rows, columns).times_transpose(&solutions, deadline)?;
        for (&i, implied) in other_rows.iter().zip(implied.rows()) {
            deadline.check()?;
            if free.iter().zip(implied).any(|(&j, entry)| &self[(i, j)] * &denominator != *entry) {
                return Ok(None);
            }
        }
        let mut numerators = Self::zeros(rows.len(), self.width());
        for (i, (k, &pivot)) in columns.iter().enumerate().sorted_by_key(|&(_, pivot)| pivot).enumerate() {
            numerators[(i, pivot)] = denominator.clone();
            for (n, &j) in free.iter().enumerate() {
                if j < pivot && !solutions[(n, k)].is_zero() {
                    return Ok(None);
                }
                numerators[(i, j)] = std::mem::take(&mut solutions[(n, k)]);
            }
        }
        Ok(Some(Echelon { numerators, denominator, pivots: columns.iter().copied().sorted().collect() }))
    }
}
