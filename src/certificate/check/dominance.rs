//! The test of definiteness that `gram` and `shatter` share.
//!
//! By Gershgorin's theorem, a symmetric G is at least gI, where g is the least Gᵢᵢ − Σ_{j≠i} |Gᵢⱼ|. If that is
//! positive for G = MAM', then A has at least as many positive eigenvalues as M has rows.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::exact::{Deadline, IntegerMatrix, OutOfTime, absolute_sum};

/// That g, if M has a row and g > 0.
pub(super) fn dominance(
    a: &IntegerMatrix,
    m: &IntegerMatrix,
    deadline: &Deadline,
) -> Result<Option<BigInt>, OutOfTime> {
    let g = a.congruent(m, deadline)?;
    let excesses = g.rows().enumerate().map(|(i, row)| &row[i] - absolute_sum(row[..i].iter().chain(&row[i + 1..])));
    Ok(excesses.min().filter(Signed::is_positive))
}
