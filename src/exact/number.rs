//! The one number syntax, for files, flags and JSON: integers, decimals, exponents and `p/q`.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Rational;

/// Text that is not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a number")]
pub struct NumberError(String);

impl FromStr for Rational {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let decimal = |text: &str| {
            let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
            let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let digits = BigInt::from_str(&format!("{whole}{fraction}")).ok()?;
            let exponent = i32::from(exponent.parse::<i16>().ok()?) - fraction.len() as i32;
            Some(Self::from(digits) * Self::from(10).pow(exponent))
        };
        let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
        let value = decimal(top).zip(decimal(bottom).filter(|bottom| !bottom.is_zero()));
        value.map(|(top, bottom)| top / bottom).ok_or_else(|| NumberError(text.into()))
    }
}

impl Serialize for Rational {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Rational {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor)
    }
}

/// Takes no JSON float, since the JSON reader has already rounded it.
struct NumberVisitor;

impl de::Visitor<'_> for NumberVisitor {
    type Value = Rational;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an integer, or a number in quotes such as \"0.5\" or \"-3/4\"")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Rational, E> {
        Ok(value.into())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Rational, E> {
        Ok(value.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Rational, E> {
        text.parse().map_err(E::custom)
    }
}
