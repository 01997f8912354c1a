//! Values and relations, laid out as mathematics.

use textwrap::core::display_width;

use super::layout::{WIDTH, padded, table};
use crate::exact::Rational;
use crate::harness::{Instance, Operator, Relation, Value};
use crate::render::fields::{fields, inline};

/// A value after a lead-in. A matrix that does not fit the line gets a line for each row.
pub fn value(lead: &str, value: &Value) -> String {
    let line = format!("{lead}{}\n", inline(value));
    match value {
        Value::Matrix(matrix) if display_width(&line) > WIDTH && matrix.height() > 1 => {
            let rows: Vec<Vec<_>> = matrix.rows().map(|row| row.iter().map(Rational::abridged).collect()).collect();
            let rows = table("", &rows, &(0..matrix.width()).collect::<Vec<_>>());
            let leads = std::iter::once(lead).chain(std::iter::repeat(""));
            leads
                .zip(rows.lines())
                .map(|(start, row)| format!("{}[{row}]\n", padded(start, display_width(lead))))
                .collect()
        }
        _ => line,
    }
}

/// The fields of an instance, one a line.
pub fn instance(indent: &str, instance: &Instance) -> String {
    fields(instance).iter().map(|(name, field)| value(&format!("{indent}{name} = "), field)).collect()
}

/// Both sides of a relation, and whether it fails.
pub fn relation(indent: &str, relation: &Relation) -> String {
    let (left, operator, right) = relation.sides();
    let mark = match relation.decision() {
        Some(true) => "",
        Some(false) => "is false",
        None => "is undecided",
    };
    let line = match (left, operator) {
        _ if relation.is_skipped() => "does not arise on this instance".to_owned(),
        (Value::Truth(_), Operator::Holds) if mark.is_empty() => "holds".into(),
        (Value::Truth(_), Operator::Holds) => mark.into(),
        (_, Operator::Holds) => {
            return value(&format!("{indent}{} for ", if mark.is_empty() { "holds" } else { mark }), left);
        }
        _ => format!("{} {} {}   {mark}", inline(left), operator.symbol(), inline(right)),
    };
    if display_width(indent) + display_width(line.trim_end()) <= WIDTH {
        return format!("{indent}{}\n", line.trim_end());
    }
    let sides = value(&format!("{indent}  "), left) + &value(&format!("{indent}{} ", operator.symbol()), right);
    if mark.is_empty() { sides } else { format!("{sides}{indent}{mark}\n") }
}
