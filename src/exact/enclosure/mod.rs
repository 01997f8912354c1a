//! Real numbers known through enclosures: exp, ln, roots and powers of rationals.
//!
//! A [`Real`] remembers how it was built. A comparison encloses both sides in intervals, with integer
//! arithmetic rounded outward, and raises the precision until the intervals part.

mod arithmetic;
mod display;
mod dyadic;
mod expression;
mod interval;
mod real;
mod series;

pub use real::Real;
