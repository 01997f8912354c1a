//! Bounds that people can read.

use crate::exact::Rational;

/// The value cut toward 0 to a decimal with `digits` significant digits, or one or two more.
pub(super) fn shortened(value: &Rational, digits: u32) -> Rational {
    let bits = value.numerator().bits() as i64 - value.denominator().bits() as i64;
    // 0.30103 is log₁₀ 2 to five places.
    let unit = Rational::from(10).pow(((bits - 1) * 30103).div_euclid(100_000) as i32 + 1 - digits as i32);
    let size = (value.abs() / &unit).floor() * unit;
    if value.is_negative() { -size } else { size }
}
