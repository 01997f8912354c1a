//! The checker: everything that decides whether a certificate is valid, in reading order.
//!
//! Each file opens with the argument that its conditions rest on. `require(holds, name)` rejects with the name unless
//! the condition holds. The `deadline` and the size limits can only end a check undecided, so soundness never rests on
//! them.
//!
//! The arithmetic is that of [`crate::exact`]. A `Fraction`, `ScaledVector` or `ScaledMatrix` is integers over one
//! positive denominator.

mod weights;

mod hull;

pub(crate) mod separate;

pub(crate) mod transfer;

pub(crate) mod tails;

mod dimension;

mod dominance;

mod gram;

pub(crate) mod shatter;

type Checked<C, T = ()> = Result<T, super::CheckError<C>>;
