//! Numbers, vectors and weights, short enough for a line.

use itertools::Itertools;
use num_bigint::BigInt;
use serde_json::{Value, json};

use super::{Input, row_number};
use crate::certificate::Weight;
use crate::exact::Rational;

/// How many items of a list are shown.
const SHOWN: usize = 8;

/// The value as a short decimal or fraction, if it is exactly one.
fn exactly(value: &Rational) -> Option<String> {
    value.small_parts()?;
    let decimal = Some(value.decimal(12)).filter(|decimal| decimal.parse().as_ref() == Ok(value));
    [decimal, Some(value.to_string())].into_iter().flatten().filter(|text| text.len() <= 14).min_by_key(|text| {
        // A decimal of about the same length reads better.
        text.len() + if text.contains('/') { 3 } else { 0 }
    })
}

/// `= 0.25` or `≈ 0.123457`.
pub(super) fn equals(value: &Rational) -> String {
    exactly(value).map_or_else(|| format!("≈ {}", value.decimal(6)), |text| format!("= {text}"))
}

/// The exact value, abridged if it is long, and a decimal unless it is a whole number.
pub(super) fn in_full(value: &Rational) -> String {
    let exact = value.abridged();
    if exact.contains('≈') || value.is_integer() {
        return exact;
    }
    let decimal = value.decimal(6);
    format!("{exact} {} {decimal}", if decimal.parse().as_ref() == Ok(value) { '=' } else { '≈' })
}

/// `= 0.1` or `≈ 0.00758`, for the root of `squared`.
pub(super) fn root(squared: &Rational) -> String {
    match squared.small_parts().and_then(|_| exactly(&squared.exact_root(2)?)) {
        Some(text) => format!("= {text}"),
        None => format!("≈ {}", enclose(squared, 2)[0].decimal(3)),
    }
}

/// Six-digit decimals at or below, and at or above, the root of this `degree` of a `value` that is not negative.
fn enclose(value: &Rational, degree: u32) -> [Rational; 2] {
    if value.is_zero() {
        return [Rational::ZERO; 2];
    }
    let bits = value.numerator().bits() as i64 - value.denominator().bits() as i64;
    // This leaves a few digits too many, which the loop takes off.
    let mut places = 9 - (bits * 30103 / 100_000 / i64::from(degree)) as i32;
    let scaled = value * Rational::from(10).pow(places * degree as i32);
    let mut below = scaled.floor().numerator().nth_root(degree);
    let mut exact = Rational::from(below.pow(degree)) == scaled;
    while below >= BigInt::from(1_000_000) {
        exact &= &below % 10 == BigInt::ZERO;
        (below, places) = (below / 10, places - 1);
    }
    let above = &below + u8::from(!exact);
    [below, above].map(|digits| Rational::from(digits) * Rational::from(10).pow(-places))
}

/// A decimal at or below `value`.
pub(super) fn rounded_down(value: &Rational) -> String {
    let [below, above] = enclose(&value.abs(), 1);
    if value.is_negative() { -above } else { below }.decimal(7)
}

/// A decimal at or above `value`.
pub(super) fn rounded_up(value: &Rational) -> String {
    let [below, above] = enclose(&value.abs(), 1);
    if value.is_negative() { -below } else { above }.decimal(7)
}

/// What bounds on its square say of the margin, rounded outward.
pub(super) fn margin_between(at_least: &Rational, at_most: &Rational) -> String {
    format!("{} ≤ margin ≤ {}", enclose(at_least, 2)[0].decimal(7), enclose(at_most, 2)[1].decimal(7))
}

/// `= (1, 0.5)`, or `≈ (0.123457, …)` with the length.
pub(super) fn vector(entries: &[Rational]) -> String {
    let shown = &entries[..entries.len().min(SHOWN)];
    let (relation, texts) = match shown.iter().map(exactly).collect() {
        Some(texts) => ('=', texts),
        None => ('≈', shown.iter().map(|entry| entry.decimal(6)).collect_vec()),
    };
    format!("{relation} ({})", abridge(texts.into_iter(), entries.len()))
}

/// The first few of `count` items.
pub(super) fn abridge(items: impl Iterator<Item = String>, count: usize) -> String {
    let shown = items.take(SHOWN).join(", ");
    if count > SHOWN { format!("{shown}, … {count} in all") } else { shown }
}

/// `row 1 = 0.5, row 3 = 0.5`.
pub(super) fn weights<'a>(weights: impl Iterator<Item = &'a Weight> + Clone, inputs: &[Input]) -> String {
    let item = |w: &Weight| format!("row {} {}", row_number(inputs, w.row.index()), equals(&w.weight));
    abridge(weights.clone().map(item), weights.count())
}

pub(super) fn weights_json(weights: &[Weight], inputs: &[Input]) -> Value {
    weights.iter().map(|w| json!({ "row": row_number(inputs, w.row.index()), "weight": w.weight })).collect()
}
