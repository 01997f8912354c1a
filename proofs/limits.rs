//! Limits on the size of an instance. Every outcome is enumerated, so both their number and the length of their
//! fractions are limited.

use serde_json::Value as Json;
use shatterproof::prelude::*;
use shatterproof::theory::Law;

pub const MOST_OUTCOMES: usize = 5000;

pub fn require_outcomes(given: &mut Given, count: usize) -> Outcome {
    given.require(count <= MOST_OUTCOMES, "there are at most 5,000 outcomes to enumerate")
}

pub fn require_short_numbers(given: &mut Given, values: &impl Serialize) -> Outcome {
    fn is_short(json: &Json) -> bool {
        match json {
            Json::String(number) => number.len() <= 48,
            Json::Array(items) => items.iter().all(is_short),
            Json::Object(fields) => fields.values().all(is_short),
            _ => true,
        }
    }
    given.require(is_short(&serde_json::to_value(values)?), "each number takes at most 48 characters as a fraction")
}

/// How many outcomes independent variables have together.
pub fn outcomes<'a>(laws: impl IntoIterator<Item = &'a Law>) -> usize {
    laws.into_iter().map(|law| law.values().len()).fold(1, usize::saturating_mul)
}
