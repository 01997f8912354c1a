//! Exact values as MathML.

use maud::{Markup, html};

use crate::exact::Rational;
use crate::harness::{Instance, Operator, Relation, Value};
use crate::render::fields::fields;

/// The longest fraction that is set in full. A longer one is rounded, with its exact value as a tooltip.
const LONGEST: usize = 24;

pub fn instance(instance: &Instance) -> Markup {
    html! {
        div.values { @for (name, field) in fields(instance) { math { mtext { (name) } mo { "=" } (bare(&field)) } } }
    }
}

pub fn value(value: &Value) -> Markup {
    html! { div.values { math { mo { "=" } (bare(value)) } } }
}

pub fn relation(relation: &Relation) -> Markup {
    let (left, operator, right) = relation.sides();
    let (class, word) = match relation.decision() {
        _ if relation.is_skipped() => ("quiet", "does not arise here"),
        Some(true) => ("held", "true"),
        Some(false) => ("refuted", "false"),
        None => ("undecided", "undecided"),
    };
    html! {
        div.values {
            @match (left, operator) {
                (Value::Truth(_), Operator::Holds) => {},
                (_, Operator::Holds) => math { (bare(left)) },
                _ => math { (bare(left)) mo { (operator.symbol()) } (bare(right)) },
            }
            span.badge.(class) { (word) }
        }
    }
}

fn bare(value: &Value) -> Markup {
    html! {
        @match value {
            Value::Number(real) => @match real.as_rational() {
                Some(exact) => (number(exact)),
                None => mtext { (real) },
            },
            Value::Vector(vector) => mrow {
                mo stretchy="false" { "(" }
                @for (n, entry) in vector.iter().enumerate() { @if n > 0 { mo { "," } } (number(entry)) }
                mo stretchy="false" { ")" }
            },
            Value::Matrix(matrix) => mtable.matrix { @for row in matrix.rows() { mtr { @for entry in row { mtd { (number(entry)) } } } } },
            other => mtext { (other) },
        }
    }
}

fn number(number: &Rational) -> Markup {
    let exact = number.to_string();
    html! {
        @if exact.len() > LONGEST {
            mtext title=(exact) { "≈" (number.decimal(6).replace('-', "−")) }
        } @else {
            mn { (exact.replace('-', "−")) }
        }
    }
}
