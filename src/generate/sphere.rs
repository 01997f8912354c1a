//! Rational unit vectors and ε-nets.

use crate::exact::{Rational, Vector, ratio};
use crate::harness::Tape;
use crate::theory::sphere_point;

/// A rational unit vector of length n ≥ 1. The simplest is the first axis.
pub fn unit_vector(tape: &mut Tape, n: usize) -> Vector {
    let t = tape.list(n - 1, |tape| ratio(tape.integer(-2..=2), tape.integer(1..=3)));
    tape.sign() * sphere_point(&t.into())
}

/// An ε below 1 at which [`separated_net`](crate::theory::separated_net) builds a net of dimension n ≤ 4.
///
/// The choices are few, so that instances share their nets.
pub fn net_radius(tape: &mut Tape, n: usize) -> Rational {
    let radii = [(9, 10), (4, 5), (2, 3), (1, 2), (1, 3), (1, 4), (1, 6), (1, 10)];
    let (numerator, denominator) = match n {
        ..=2 => tape.pick(&radii),
        3 => tape.pick(&radii[..4]),
        _ => radii[0],
    };
    ratio(numerator, denominator)
}
