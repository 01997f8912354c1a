//! Which labelings z of a block can exceed its bound.
//!
//! Let v be the least value that z'Wz could take above the bound. For any s > 0 and any R, with F = sW + R'R,
//!
//! s · z'Wz = z'Fz − ‖Rz‖² ≤ tr F + Σ_{i≠j} |Fᵢⱼ| − ‖Rz‖².
//!
//! So z'Wz ≥ v needs ‖Rz‖² to be within a budget. A poor s or R makes the budget large, but never wrong.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::Checked;
use super::form::{Form, value};
use super::walk::Walk;
use crate::certificate::ShatterRejection::{Blocks, Factor, Overflow};
use crate::certificate::{Block, Label, require};
use crate::exact::{Deadline, IntegerMatrix, OutOfTime, Rational, gcd};

impl Block {
    /// The rows, which must be some of `size` rows, each named once.
    pub(super) fn indices(&self, size: usize) -> Checked<Vec<usize>> {
        let rows = self.rows.iter().map(|row| row.index()).collect_vec();
        require(!rows.is_empty() && rows.iter().all(|&row| row < size) && rows.iter().all_unique(), Blocks)?;
        Ok(rows)
    }

    /// The first labeling of the rows that exceeds the bound and `counts`. Only one of z and −z is looked at, so
    /// `counts` must treat them alike. The weights are those of the form, after any merges.
    pub(crate) fn find_excess(
        &self,
        weights: &IntegerMatrix,
        form: &Form,
        counts: &(dyn Fn(&[Label]) -> bool + Sync),
        deadline: &Deadline,
    ) -> Checked<Option<Vec<Label>>> {
        let rows = self.indices(weights.height())?;
        require(self.factor.iter().map(Vec::len).eq(1..=rows.len()) && self.scale.is_positive(), Factor)?;
        let walk = Walk::new(&self.factor).ok_or(Overflow)?;
        let (w, bound) = (weights.select(&rows, &rows), form.in_units(&self.bound, deadline)?);
        let v = next_value(&w, &bound, deadline)?;
        let budget = budget(&w, &(&self.scale * &form.unit), &self.factor, &v, deadline)?;
        Ok(walk.find(&budget, &|z| Ok(value(&w, z, deadline)? > bound && counts(z)), deadline)?)
    }
}

/// v. Flipping one label changes z'Wz by a multiple of four times the gcd of the weights off the diagonal, so every
/// value differs from that of (1, …, 1) by such a multiple. If the gcd is 0, steps of 1 are right too.
pub(crate) fn next_value(w: &IntegerMatrix, bound: &BigInt, deadline: &Deadline) -> Result<BigInt, OutOfTime> {
    let mut divisor = BigInt::ZERO;
    for weight in w.rows().enumerate().flat_map(|(i, row)| &row[..i]) {
        if !divisor.is_one() {
            deadline.check()?;
            divisor = gcd(&divisor, weight);
        }
    }
    let step = (divisor * 4_u8).max(BigInt::one());
    let known = value(w, &vec![Label::Positive; w.height()], deadline)?;
    Ok(bound + &step - (bound - known).mod_floor(&step))
}

/// ⌊tr F + Σ_{i≠j} |Fᵢⱼ| − sv⌋, for a lower triangular R. With s = p/q, the sums are taken of qF.
pub(crate) fn budget(
    w: &IntegerMatrix,
    s: &Rational,
    r: &[Vec<i32>],
    v: &BigInt,
    deadline: &Deadline,
) -> Result<BigInt, OutOfTime> {
    let r_transposed = IntegerMatrix::from_fn(r.len(), r.len(), |j, i| r[i].get(j).copied().unwrap_or(0).into());
    let (squares, p, q) = (r_transposed.gram(deadline)?, s.numerator(), s.denominator());
    let (mut trace, mut below) = (BigInt::ZERO, BigInt::ZERO);
    for i in 0..r.len() {
        let entry = |j| &*p * &w[(i, j)] + &*q * &squares[(i, j)];
        deadline.check()?;
        trace += entry(i);
        for j in 0..i {
            deadline.check_if_long(s.bits())?;
            below += entry(j).abs();
        }
    }
    Ok((trace + below * 2_u8 - &*p * v).div_floor(&q))
}
