//! Finite laws that meet the lemmas' moment conditions.

use crate::exact::{Rational, ratio};
use crate::harness::Tape;
use crate::theory::Law;

/// A law on one to three halves from -3 to 3.
pub fn any_law(tape: &mut Tape) -> Law {
    let count = tape.size(1..=3);
    let atoms = tape.list(count, |tape| (ratio(tape.integer(-3..=3), tape.pick(&[1, 1, 2])), tape.integer(1..=4)));
    let total = atoms.iter().map(|(_, weight)| weight).sum();
    Law::new(atoms.into_iter().map(|(value, weight)| (value, ratio(weight, total))))
        .expect("the weights are normalised")
}

/// A law with mean 0 and variance 1: signs, {0, ±a}, or the lopsided {a, -1/a} with a > 1.
pub fn standard_law(tape: &mut Tape) -> Law {
    let (kind, a) = (tape.below(3), tape.pick(&[ratio(2, 1), ratio(3, 1), ratio(3, 2), ratio(10, 1)]));
    match kind {
        0 => Law::signs(),
        1 => Law::sparse(&a, a.pow(-2)),
        _ => Law::either(-a.recip(), a.clone(), (1_i64 + a.squared()).recip()),
    }
}

/// A law with a B² for which it is sub-Gaussian. Its standard deviation is rational, and it has two or three values.
pub fn sub_gaussian_law(tape: &mut Tape) -> (Law, Rational) {
    match tape.below(5) {
        0 => (Law::signs(), Rational::ONE),
        1 => (Law::sparse(ratio(3, 2), ratio(4, 9)), Rational::ONE),
        // By Hoeffding's lemma B = 5/4 would do.
        2 => (Law::either(ratio(-1, 2), ratio(2, 1), ratio(1, 5)), ratio(11, 8)),
        3 => (Law::sparse(2, ratio(1, 4)), ratio(9, 8)),
        _ => (spike(tape.pick(&[2, 3, 5, 7, 9])), Rational::ONE),
    }
}

/// 0, but for a rare ±`size`: nearly as likely as a sub-Gaussian law with B = 1 can make it.
///
/// Its tail is about the Gaussian's, so it reaches the bounds that bounded laws leave empty.
pub fn spike(size: u8) -> Law {
    let size = u32::from(size);
    Law::sparse(size, ratio(1, 4).pow((3 * size * size).div_ceil(8) as i32))
}
