//! Edits that keep JSON well formed, so that they get past the reader to the mathematics.

use serde_json::Value;
use shatterproof::exact::{Rational, ratio};

use crate::Choices;

/// Changes one number, flag or list inside `json`.
pub fn edit(json: &mut Value, choices: &mut Choices) {
    let mut pointers = Vec::new();
    list_nodes(json, String::new(), &mut pointers);
    let [at, other] = [(); 2].map(|()| &pointers[choices.below(pointers.len())]);
    let other = json.pointer(other).cloned().expect("a listed node");
    let node = json.pointer_mut(at).expect("a listed node");
    match (choices.below(8), &mut *node) {
        (7, _) => *node = other,
        (_, Value::Bool(flag)) => *flag = !*flag,
        (way, Value::Number(number)) => {
            let n = number.as_i64().unwrap_or(0);
            *node = [
                n.saturating_add(1),
                n.saturating_sub(1),
                n.saturating_neg(),
                0,
                n.saturating_mul(2),
                n / 2,
                i32::MAX.into(),
            ][way]
                .into();
        }
        (way, Value::String(text)) => {
            if let Ok(x) = text.parse::<Rational>() {
                let hair = &x * ratio(1, 10).pow(30);
                *text = [&x + 1, &x - 1, -&x, Rational::ZERO, &x / 2, &x + &hair, &x - hair][way].to_string();
            }
        }
        (way, Value::Array(items)) if !items.is_empty() => {
            let index = choices.below(items.len());
            match way {
                0 | 1 => drop(items.remove(index)),
                2 | 3 => items.push(items[index].clone()),
                4 | 5 => items.swap(0, index),
                _ => items.clear(),
            }
        }
        _ => *node = Value::Null,
    }
}

fn list_nodes(json: &Value, pointer: String, pointers: &mut Vec<String>) {
    for (index, item) in json.as_array().into_iter().flatten().enumerate() {
        list_nodes(item, format!("{pointer}/{index}"), pointers);
    }
    for (key, item) in json.as_object().into_iter().flatten() {
        list_nodes(item, format!("{pointer}/{key}"), pointers);
    }
    pointers.push(pointer);
}
