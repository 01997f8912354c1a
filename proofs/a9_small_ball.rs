//! Instances of Lemma A.9 that give the law of one column of Y. The lemma is in `a9_small_ball.lemma`.

use itertools::Itertools;
use serde_json::{Value as Json, json};
use shatterproof::harness::InstanceError;
use shatterproof::prelude::*;
use shatterproof::theory::Law;

use super::limits::MOST_OUTCOMES;

/// Lists the outcomes of as many independent columns as x has entries.
pub fn from_column(values: &Json) -> Option<Result<Json, InstanceError>> {
    let mut values = values.as_object()?.clone();
    let column = values.remove("column")?;
    let m = values.get("x").and_then(Json::as_array).map_or(0, Vec::len);
    let column = match Law::<Vector>::deserialize(column) {
        Ok(law) if m <= 8 && law.values().len().saturating_pow(m as u32) <= MOST_OUTCOMES => law,
        Ok(_) => return Some(Err(InstanceError::TooLarge(format!("8 columns and {MOST_OUTCOMES} outcomes")))),
        Err(error) => return Some(Err(InstanceError::Values(format!("column: {error}")))),
    };
    let outcomes = (0..m).map(|_| column.atoms()).multi_cartesian_product().collect_vec();
    let chance = |outcome: &Vec<(&Vector, &Rational)>| outcome.iter().map(|atom| atom.1).product::<Rational>();
    let draws = |j: usize| outcomes.iter().map(|outcome| outcome[j].0).collect_vec();
    values.insert("probabilities".into(), json!(outcomes.iter().map(chance).collect_vec()));
    values.insert("Y".into(), json!((0..m).map(draws).collect_vec()));
    Some(Ok(values.into()))
}
