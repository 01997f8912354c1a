//! What the generated instances were like, read off the instances themselves.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::exact::Rational;
use crate::harness::Instance;
use crate::render::fields::symbol;

/// The range of each field, such as `X: 1 to 4 rows of 1 to 6 numbers; γ: 1/9 to 2`.
pub fn ranges<'a>(instances: impl Iterator<Item = &'a Instance>) -> String {
    let values = instances.map(Instance::values).collect_vec();
    let Some(Json::Object(first)) = values.first() else { return describe(&values.iter().collect_vec()) };
    let field = |name: &String| values.iter().map(|instance| &instance[name]).collect_vec();
    first.keys().map(|name| format!("{}: {}", symbol(name), describe(&field(name)))).join("; ")
}

fn describe(values: &[&Json]) -> String {
    if let Ok(numbers) = values.iter().map(|&value| Rational::deserialize(value)).collect::<Result<Vec<_>, _>>() {
        return span(numbers, |number| {
            if number.bits() < 24 { number.to_string() } else { format!("≈{}", number.decimal(2)) }
        });
    }
    let Some(lists) = values.iter().map(|value| value.as_array()).collect::<Option<Vec<_>>>() else {
        return format!("{} different values", values.iter().map(ToString::to_string).unique().count());
    };
    let lengths = span(lists.iter().map(|list| list.len()), usize::to_string);
    let items = lists.into_iter().flatten().collect_vec();
    match items.first() {
        Some(item) if item.get("probability").is_some() => format!("a law on {lengths} values"),
        Some(Json::Array(_) | Json::Object(_)) => {
            let each = describe(&items);
            each.strip_prefix("a law").map_or(format!("{lengths} rows of {each}"), |on| format!("{lengths} laws{on}"))
        }
        _ => format!("{lengths} numbers"),
    }
}

fn span<T: Ord + Clone>(values: impl IntoIterator<Item = T>, show: impl Fn(&T) -> String) -> String {
    match values.into_iter().minmax().into_option() {
        Some((least, most)) if least != most => format!("{} to {}", show(&least), show(&most)),
        Some((only, _)) => show(&only),
        None => "nothing".into(),
    }
}
