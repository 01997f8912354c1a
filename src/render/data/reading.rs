//! What was read, in words.

use itertools::Itertools;
use serde::Serialize;

use super::values::abridge;
use crate::input::{Floats, Format, LeftOut, Reading, Span};
use crate::render::wording::counted;

/// A file that an answer is about.
#[derive(Clone, Debug, Serialize)]
pub struct Input {
    /// Its name, as the user gave it.
    pub file: String,
    /// How it was read.
    #[serde(flatten)]
    pub reading: Reading,
}

impl Input {
    pub(super) fn lines(&self) -> Vec<String> {
        let Self { file, reading } = self;
        let format = match reading.format {
            Format::Text { separator, decimal_comma: false } => format!("{separator}-separated"),
            Format::Text { separator, decimal_comma: true } => {
                format!("{separator}-separated, with decimal commas")
            }
            Format::Npy => "a NumPy array".into(),
            Format::Libsvm { zero_based } => {
                format!("LIBSVM, with the labels first and indices from {}", u8::from(!zero_based))
            }
        };
        let floats = reading.floats.map(|floats| match floats {
            Floats::Shortest => "binary floats mean their shortest decimals (--floats exact takes them as they stand)",
            Floats::Exact => "binary floats are taken exactly as they stand",
        });
        let details = left_out("line", &reading.lines_left_out)
            .chain(left_out("row", &reading.rows_left_out))
            .chain(left_out("column", &reading.columns_left_out))
            .chain(floats.map(String::from))
            .chain(reading.notes.iter().map(|note| format!("note: {note}")));
        let (rows, columns) = (counted(reading.rows, "row"), counted(reading.columns, "column"));
        let summary = format!("read {file}: {rows} × {columns}, {format}");
        std::iter::once(summary).chain(details.map(|detail| format!("  {detail}"))).collect()
    }
}

/// A line for each reason, in the order that they first arise.
fn left_out(noun: &'static str, left_out: &LeftOut) -> impl Iterator<Item = String> {
    let LeftOut { spans, unlisted } = left_out;
    let line = move |reason| {
        let spans = spans.iter().filter(|span| span.reason == reason).collect_vec();
        let plural = if matches!(spans[..], [one] if one.first == one.last) { "" } else { "s" };
        format!("left out {noun}{plural} {}: {reason}", abridge(spans.iter().map(|span| named(span)), spans.len()))
    };
    let more = (*unlisted > 0).then(|| format!("left out {} more", counted(*unlisted, noun)));
    spans.iter().map(|span| span.reason).unique().map(line).chain(more)
}

fn named(Span { first, last, text, .. }: &Span) -> String {
    match text.as_str() {
        "" if first == last => first.to_string(),
        "" => format!("{first}-{last}"),
        text => format!("{first} ({text})"),
    }
}
