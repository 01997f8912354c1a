//! Reals as floats and short decimals. Nothing here decides anything.

use std::f64::consts::LOG10_2;
use std::fmt;

use num_bigint::{BigInt, Sign};

use super::Real;
use super::dyadic::{Dyadic, Mantissa};
use super::interval::Interval;
use super::real::PRECISIONS;
use crate::exact::Rational;

/// Ends that share this many binary digits give the same short decimal, but for its last rounding.
const SHOWN_BITS: i64 = 24;

/// A float and a binary exponent, for numbers beyond the range of floats.
#[derive(Clone, Copy)]
struct Scaled(f64, i64);

impl Scaled {
    fn ends<M: Mantissa>(interval: &Interval<M>) -> [Self; 2] {
        let end = |x: &Dyadic<M>| {
            Self(x.mantissa.to_f64().unwrap_or(f64::NAN) / (x.mantissa.length() as f64).exp2(), x.magnitude())
        };
        [end(&interval.low), end(&interval.high)]
    }

    fn to_float(self) -> f64 {
        self.0 * (self.1 as f64).exp2()
    }

    fn decimal(self) -> String {
        let short = |value: f64| Rational::from_float(value).unwrap_or_default().decimal(6);
        if self.1.abs() < 1000 {
            return short(self.to_float());
        }
        let log = self.0.abs().log10() + self.1 as f64 * LOG10_2;
        // The logarithm of a number this extreme has too few fractional digits for more than its order.
        if self.1.abs() > 1 << 26 {
            return format!("{}10^{log:.0}", if self.0 < 0.0 { "-" } else { "" });
        }
        format!("{}e{}", short(10_f64.powf(log - log.floor()).copysign(self.0)), log.floor())
    }
}

/// Short numbers at or below, and at or above, `x`: decimals or, for the extreme, powers of two.
fn around(x: &Dyadic<BigInt>) -> [String; 2] {
    let (power, sign) = (x.magnitude(), x.mantissa.sign());
    match sign {
        Sign::NoSign => Rational::ZERO.decimal_bounds(),
        _ if power.abs() < 1 << 14 => {
            (Rational::from(x.mantissa.clone()) * Rational::from(2).pow(x.exponent as i32)).decimal_bounds()
        }
        Sign::Plus => [format!("2^{}", power - 1), format!("2^{power}")],
        Sign::Minus => [format!("-2^{power}"), format!("-2^{}", power - 1)],
    }
}

impl Real {
    /// A nearby float, for steering and pictures. It may be infinite or 0, and is NaN if this is undefined.
    pub fn approximate(&self) -> f64 {
        match self.as_rational() {
            Some(value) => value.approximate(),
            None => self.ends().map_or(f64::NAN, |([low, high], _)| low.to_float().midpoint(high.to_float())),
        }
    }

    /// The ends of an enclosure, and whether they are close.
    fn ends(&self) -> Option<([Scaled; 2], bool)> {
        match self.quick() {
            Some(quick) if quick.is_narrow(SHOWN_BITS) => Some((Scaled::ends(&quick), true)),
            _ => self.refine(PRECISIONS[0]).map(|fine| (Scaled::ends(&fine), fine.is_narrow(SHOWN_BITS))),
        }
    }
}

/// The exact rational, or `≈1.41421`, or `between 20 and 40`, or `undefined or out of range`.
impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(value) = self.as_rational() {
            return write!(f, "{value}");
        }
        if let Some(exponent) = self.extreme_exponent() {
            return write!(f, "exp({exponent})");
        }
        if let Some(([low, _], true)) = self.ends() {
            return write!(f, "≈{}", low.decimal());
        }
        match self.refine(PRECISIONS[0]) {
            Some(Interval { low, high, .. }) => write!(f, "between {} and {}", around(&low)[0], around(&high)[1]),
            None => f.write_str("undefined or out of range"),
        }
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
