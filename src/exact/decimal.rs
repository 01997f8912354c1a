//! Short forms of exact values, for people.

use num_bigint::BigInt;
use num_traits::Signed;

use super::Rational;

/// The longest exact value that [`Rational::abridged`] shows whole.
const WHOLE_LENGTH: usize = 40;

impl Rational {
    /// The value rounded to `digits` significant digits, at any magnitude: `0.00758`, `2.5e-400`.
    pub fn decimal(&self, digits: u32) -> String {
        if self.is_zero() {
            return "0".into();
        }
        let (ten, size, digits) = (Self::from(10), self.abs(), digits.max(1) as i32);
        let bits = size.numerator().bits() as i64 - size.denominator().bits() as i64;
        // 0.30103 is log₁₀ 2 to five places; the estimate starts too low and the loop raises it.
        let mut exponent = (bits * 30103 / 100_000 - 2 - bits.abs() / 100_000) as i32;
        let mantissa = loop {
            let scale = ten.pow(digits - 1 - exponent);
            let (top, bottom) =
                (&*size.numerator() * &*scale.numerator(), &*size.denominator() * &*scale.denominator());
            let rounded: BigInt = (top * 2 + &bottom) / (bottom * 2);
            if rounded.abs() < BigInt::from(10).pow(digits as u32) {
                break rounded.to_string();
            }
            exponent += 1;
        };
        let sign = if self.is_negative() { "-" } else { "" };
        let with_point = |text: &str, at: usize| match text[at..].trim_end_matches('0') {
            "" => format!("{sign}{}", &text[..at]),
            fraction => format!("{sign}{}.{fraction}", &text[..at]),
        };
        match exponent {
            -5..0 => with_point(&("0".repeat(-exponent as usize) + &mantissa), 1),
            0..6 => with_point(&format!("{mantissa:0<6}"), exponent as usize + 1),
            _ => format!("{}e{exponent}", with_point(&mantissa, 1)),
        }
    }

    /// The exact value if it is short; otherwise its leading digits and lengths, with a decimal.
    pub fn abridged(&self) -> String {
        let whole = self.to_string();
        if whole.len() <= WHOLE_LENGTH {
            return whole;
        }
        let shorten = |part: &str| match part.trim_start_matches('-').len() {
            ..=16 => part.to_owned(),
            digits => format!("{}…({digits} digits)", &part[..8]),
        };
        format!("{} ≈ {}", whole.split('/').map(shorten).collect::<Vec<_>>().join("/"), self.decimal(6))
    }
}
