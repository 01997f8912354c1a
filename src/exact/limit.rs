//! Limits on how far a short input may blow up. They decide whether there is an answer, never what it is.

use num_bigint::BigInt;

use super::{Deadline, IntegerMatrix, Matrix, OutOfTime};

/// The longest common denominator, in bits. One operation on such numbers takes milliseconds.
const MAX_DENOMINATOR_BITS: u64 = 1 << 19;
/// Numbers up to this many bits are always allowed: they take memory in proportion to the input.
const FREE_BITS: u64 = 512;
/// The most bits beyond those in one vector or matrix: 256 MiB.
const MAX_EXTRA_BITS: u64 = 1 << 31;

/// A limit that stopped the arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Size,
    Time,
}

impl From<OutOfTime> for Limit {
    fn from(_: OutOfTime) -> Self {
        Self::Time
    }
}

/// Refuses to make `count` numbers of `bits` bits if they would take too much memory.
pub(super) fn ensure_room(count: usize, bits: u64) -> Result<(), Limit> {
    let extra = bits.saturating_sub(FREE_BITS).saturating_mul(count as u64);
    if extra <= MAX_EXTRA_BITS { Ok(()) } else { Err(Limit::Size) }
}

pub(super) fn common_denominator(matrix: &Matrix, deadline: &Deadline) -> Result<BigInt, Limit> {
    IntegerMatrix::common_denominator(matrix, MAX_DENOMINATOR_BITS, deadline)?.ok_or(Limit::Size)
}
