//! The checker: everything that decides whether a certificate is valid. Each kind can be read by itself:
//!
//! | Kind | Files, in reading order |
//! |---|---|
//! | `hull` | `weights`, `hull` |
//! | `separate` | `weights`, `separate` |
//! | `transfer` | `transfer` |
//! | `dimension` | `tails`, `dimension` |
//! | `gram` | `dominance`, `gram` |
//! | `shatter` | `dominance`, `shatter/` |
//!
//! `require(holds, name)` rejects with the name unless the condition holds. The `deadline` and the size limits can
//! only end a check undecided, so soundness never rests on them. A `Fraction`, `ScaledVector` or `ScaledMatrix` of
//! [`crate::exact`] is integers over one positive denominator.

mod dimension;
mod dominance;
mod gram;
mod hull;
pub(crate) mod separate;
pub(crate) mod shatter;
pub(crate) mod tails;
mod transfer;
mod weights;

type Checked<C, T = ()> = Result<T, super::CheckError<C>>;
