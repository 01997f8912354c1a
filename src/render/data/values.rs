//! Numbers, vectors and weights, short enough for a line.

use itertools::Itertools;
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
        None => format!("≈ {}", squared.root_bounds(2, 6)[0].decimal(3)),
    }
}

/// What bounds on its square say of the margin, rounded outward.
pub(super) fn margin_between(at_least: &Rational, at_most: &Rational) -> String {
    format!("{} ≤ margin ≤ {}", at_least.root_bounds(2, 6)[0].decimal(7), at_most.root_bounds(2, 6)[1].decimal(7))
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
