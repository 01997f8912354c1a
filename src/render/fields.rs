//! The fields of an instance as named mathematical values.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::exact::{Matrix, Rational, Vector};
use crate::harness::{Instance, Value};

/// The fields of an instance, as numbers, vectors, matrices and finite laws where they have those shapes.
pub fn fields(instance: &Instance) -> Vec<(String, Value)> {
    let mut fields = Vec::new();
    flatten("", &instance.values(), &mut fields);
    fields
}

fn flatten(name: &str, json: &Json, fields: &mut Vec<(String, Value)>) {
    let within = |inner: &str| if name.is_empty() { inner.to_owned() } else { format!("{name}.{inner}") };
    let value = match (exact(json), json) {
        (Some(value), _) => value,
        (_, Json::Object(inner)) => {
            return inner.iter().for_each(|(key, json)| flatten(&within(key), json, fields));
        }
        (_, Json::Array(atoms)) if atoms.iter().all(|atom| atom.get("probability").is_some()) => {
            let shown = |json: &Json| exact(json).map_or_else(|| json.to_string(), |value| inline(&value));
            let atoms = atoms.iter().map(|atom| format!("{}: {}", shown(&atom["value"]), shown(&atom["probability"])));
            Value::of(&format!("{{{}}}", atoms.format(", ")))
        }
        (_, Json::Array(items)) => {
            return (1..).zip(items).for_each(|(n, json): (usize, _)| flatten(&format!("{name}[{n}]"), json, fields));
        }
        (_, Json::String(text)) => Value::of(text),
        (_, other) => Value::of(other),
    };
    fields.push((if name.is_empty() { "value".into() } else { symbol(name) }, value));
}

fn exact(json: &Json) -> Option<Value> {
    let number = Rational::deserialize(json).map(Value::from);
    let vector = number.or_else(|_| Vector::deserialize(json).map(Value::from));
    vector.or_else(|_| Matrix::deserialize(json).map(Value::from)).ok()
}

/// A field's name as mathematics: `gamma_squared` is γ², `sqrt_epsilon` is √ε and `w_tilde` is w̃.
pub fn symbol(name: &str) -> String {
    const NAMES: &str = "alpha beta gamma delta epsilon eta theta lambda mu rho sigma Sigma Lambda";
    if let Some(inner) = name.strip_prefix("sqrt_") {
        return format!("√{}", symbol(inner));
    }
    let marked = [("_squared", "²"), ("_tilde", "\u{303}")].into_iter();
    let mut marked = marked.filter_map(|(suffix, mark)| Some(symbol(name.strip_suffix(suffix)?) + mark));
    let mut letters = NAMES.split(' ').zip("αβγδεηθλμρσΣΛ".chars());
    marked
        .next()
        .or_else(|| letters.find(|(word, _)| *word == name).map(|(_, letter)| letter.into()))
        .unwrap_or(name.into())
}

/// A value on one line, with long numbers abridged.
pub fn inline(value: &Value) -> String {
    let row = |entries: &[Rational]| entries.iter().map(Rational::abridged).join(", ");
    match value {
        Value::Number(number) => number.as_rational().map_or_else(|| number.to_string(), Rational::abridged),
        Value::Vector(vector) => format!("({})", row(vector)),
        Value::Matrix(matrix) => format!("[{}]", matrix.rows().map(row).join("; ")),
        other => other.to_string(),
    }
}
