//! Certifies E exp(tX) ≤ exp(B²t²/2) for every real t.
//!
//! Scale X into [-1, 1], write b for the scaled B², and treat t > 0 for X and for -X. Beyond t = 2/b the bound
//! exceeds eᵗ. Near 0 the two sides touch, and their Taylor series decide. In between, ln E exp(tX) is convex:
//! on an interval it lies under its chord, and bt²/2 lies over its tangent, so the two ends are enough.

use super::Law;
use super::memo::Memo;
use crate::exact::{Rational, Real, ratio};

/// How many Taylor coefficients are computed.
const TERMS: u16 = 24;

/// How many intervals are tried. A tangency at some t ≠ 0 would take infinitely many.
const MOST_INTERVALS: usize = 2000;

static CERTIFIED: Memo<(Law, Rational), Option<bool>> = Memo::new();

impl Law {
    /// Whether this is sub-Gaussian with moment B: E exp(tX) ≤ exp(B²t²/2) for every real t.
    ///
    /// `None` if the two sides come too close to tell. Answers are remembered, across scalings too.
    pub fn is_sub_gaussian(&self, b_squared: &Rational) -> Option<bool> {
        if !self.mean().is_zero() || self.moment(2) > *b_squared {
            return Some(false);
        }
        let size = self.values().map(Rational::abs).max()?;
        // Hoeffding's lemma.
        if size.squared() <= *b_squared {
            return Some(true);
        }
        let (x, b) = (self.scaled(&size.recip()), b_squared / size.squared());
        CERTIFIED.get((x.clone(), b.clone()), || {
            let mirrored = x.scaled(&ratio(-1, 1));
            match holds_for_positive_t(&x, &b) {
                Some(false) => Some(false),
                right if mirrored == x => right,
                right => holds_for_positive_t(&mirrored, &b).and_then(|left| if left { right } else { Some(false) }),
            }
        })
    }
}

fn holds_for_positive_t(x: &Law, b: &Rational) -> Option<bool> {
    let gaps = taylor_gaps(x, b);
    let first = gaps.iter().position(|gap| !gap.is_zero())?;
    if gaps[first].is_negative() {
        return Some(false);
    }
    let exceeds = |t: &Rational, allowance: &Rational| {
        let bound = Real::from(b * t.squared() / 2 - allowance).exp();
        Some(Real::from(x.mgf(t)).compare(&bound)?.is_gt())
    };
    let mut intervals = vec![(reach_of_series(&gaps, first)?, 2 / b)];
    for _ in 0..MOST_INTERVALS {
        let Some((from, to)) = intervals.pop() else { return Some(true) };
        // At both ends, the tangent at the middle is this far under the parabola.
        let sag = b * (&to - &from).squared() / 8;
        if exceeds(&from, &sag)? || exceeds(&to, &sag)? {
            let middle = (&from + &to) / 2;
            if exceeds(&middle, &Rational::ZERO)? {
                return Some(false);
            }
            intervals.splice(0..0, [(from, middle.clone()), (middle, to)]);
        }
    }
    None
}

/// The coefficients of t⁰, t¹, ... in exp(bt²/2) - E exp(tX).
fn taylor_gaps(x: &Law, b: &Rational) -> Vec<Rational> {
    let gaussian = |n: u16| match n % 2 {
        0 => (b / 2_i64).pow((n / 2).into()) / factorial(n / 2),
        _ => Rational::ZERO,
    };
    (0..TERMS).map(|n| gaussian(n) - x.moment(n) / factorial(n)).collect()
}

/// A t ≤ 1 up to which the first nonzero gap outweighs all the later negative ones.
fn reach_of_series(gaps: &[Rational], first: usize) -> Option<Rational> {
    // No moment exceeds 1, so the coefficients that were not computed take away less than this at t ≤ 1.
    let rest = -2_i64 / factorial(TERMS);
    let against = gaps[first + 1..].iter().chain([&rest]).zip(1..).filter(|(gap, _)| gap.is_negative());
    let outweighs =
        |t: &Rational| (&gaps[first] + against.clone().map(|(gap, n)| gap * t.pow(n)).sum::<Rational>()).is_positive();
    (0..64).map(|halvings| ratio(1, 2).pow(halvings)).find(outweighs)
}

fn factorial(n: u16) -> Rational {
    (1..=i64::from(n)).map(Rational::from).product()
}
