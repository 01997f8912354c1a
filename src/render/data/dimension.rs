//! The answer of `dimension`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::values::{equals, in_full, root};
use super::{Answer, Input, UNDECIDED};
use crate::certificate::{DimensionBounds, Source};
use crate::solve::Dimension;

impl Answer for Dimension {
    fn decision(&self) -> Option<bool> {
        self.certificate.results.iter().all(|result| result.k().is_some()).then_some(true)
    }

    fn lines(&self, _: &[Input]) -> Vec<String> {
        let results = &self.certificate.results;
        let verdicts = results.iter().map(|result| format!("{} at {}", k_gamma(result), margin(result))).join("; ");
        let matrix = match self.certificate.source {
            Source::Points => "X'X/n, uncentred,",
            Source::CenteredPoints => "X'X/n, centred on the mean row,",
            Source::Covariance => "the given matrix",
        };
        let mut lines = vec![
            if self.decision().is_some() { verdicts } else { format!("{UNDECIDED} with {verdicts}") },
            "k_gamma is the least k with tail(k) ≤ γ²k".into(),
            format!("tail(k) sums the eigenvalues of {matrix} past the k largest"),
        ];
        lines.extend(results.iter().filter_map(|result| evidence(self, result)));
        lines
    }

    fn fields(&self, _: &[Input]) -> Value {
        let result = |result: &DimensionBounds| {
            json!({
                "k": result.k(),
                "margin_squared": result.margin_squared,
                "at_least": result.at_least,
                "at_most": result.at_most,
            })
        };
        let results: Value = self.certificate.results.iter().map(result).collect();
        json!({ "results": results, "source": self.certificate.source })
    }
}

fn k_gamma(result: &DimensionBounds) -> String {
    let bounds = || format!("{} ≤ k_gamma ≤ {}", result.at_least, result.at_most);
    result.k().map_or_else(bounds, |k| format!("k_gamma = {k}"))
}

/// The margin if it is exactly a short number, and otherwise its square.
fn margin(result: &DimensionBounds) -> String {
    match root(&result.margin_squared) {
        exact if exact.starts_with('=') => format!("γ {exact}"),
        _ => format!("γ² {}", equals(&result.margin_squared)),
    }
}

/// The two comparisons that fix k.
fn evidence(answer: &Dimension, result: &DimensionBounds) -> Option<String> {
    let k = result.k()?;
    let allowance = |k: usize| &result.margin_squared * k as i64;
    let [_, at_most] = answer.tails.get(k)?;
    let enough = if *at_most >= allowance(k) {
        format!("tail({k}) ≤ γ²·{k} = {}", in_full(&allowance(k)))
    } else {
        format!("tail({k}) ≤ {}, with γ²·{k} {}", at_most.decimal_bounds()[1], equals(&allowance(k)))
    };
    let too_few = k.checked_sub(1).map(|k| {
        format!("; tail({k}) ≥ {}, with γ²·{k} {}", answer.tails[k][0].decimal_bounds()[0], equals(&allowance(k)))
    });
    Some(format!("  {}: {enough}{}", margin(result), too_few.unwrap_or_default()))
}
