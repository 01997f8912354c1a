//! What one cell looks like.

use super::lines::unescape;
use super::numbers::is_grouped;
use crate::exact::Rational;
use crate::exact::number::{self, Flaw};
use crate::input::{Class, InputError, Place, Remedy};

/// How programs and people write "no finite value".
const MISSING: [&str; 17] =
    ["", "-", "--", "–", "—", ".", "?", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "inf", "infinity", "∞"];
/// What people put around and inside a number.
const ORNAMENTS: &str = " \t\u{a0}\u{202f},;'’_%$€£¥()[]{}<>~\"";
/// No longer text is looked at for ornaments or a decimal comma.
const LONGEST_CELL: usize = 2 * number::MAX_DIGITS;

/// What a cell looks like. A column is of the greatest kind among its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Empty,
    /// Such as `NA` or `#DIV/0!`.
    Missing,
    /// A number that cannot be read as it stands, such as `$5`: an error, and not text to leave out.
    Garbled,
    Text,
    /// In the number syntax, with either decimal mark, though perhaps past a limit.
    Number,
}

impl Kind {
    pub fn of(cell: &str) -> Self {
        match cell {
            "" => Self::Empty,
            _ if is_number(cell) => Self::Number,
            _ if is_missing(cell) => Self::Missing,
            _ if is_garbled(cell) => Self::Garbled,
            _ => Self::Text,
        }
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Garbled)
    }
}

pub(super) fn is_number(cell: &str) -> bool {
    let in_syntax = |text: &str| !matches!(number::parse(text), Err(Flaw::Syntax));
    in_syntax(cell) || (cell.len() < LONGEST_CELL && cell.contains(',') && in_syntax(&cell.replacen(',', ".", 1)))
}

fn is_missing(cell: &str) -> bool {
    let unsigned = cell.strip_prefix(['+', '-']).filter(|rest| rest.len() > 1).unwrap_or(cell);
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(unsigned)) || is_spreadsheet_error(cell)
}

fn is_garbled(cell: &str) -> bool {
    if cell.len() >= LONGEST_CELL {
        return false;
    }
    let as_digit = |letter: char| if letter.is_numeric() { '1' } else { letter };
    let bare: String = cell.chars().filter(|&letter| !ORNAMENTS.contains(letter)).map(as_digit).collect();
    is_number(bare.strip_suffix('-').unwrap_or(&bare))
}

/// Such as `#N/A`, `#DIV/0!` or `#NAME?`, in any language. At the start of a line it is no comment.
pub(super) fn is_spreadsheet_error(cell: &str) -> bool {
    cell.strip_prefix('#').is_some_and(|code| {
        let shouted = |letter: char| letter.is_uppercase() || "/0!?¡¿".contains(letter);
        matches!(code, "N/A" | "NV" | "N/D") || (code.ends_with(['!', '?']) && code.chars().all(shouted))
    })
}

/// Whether a cell can name a column. One that starts with a digit may be a mistyped number.
pub(super) fn is_name(cell: &str) -> bool {
    cell.chars().find(|letter| letter.is_alphanumeric()).is_some_and(char::is_alphabetic)
        && Kind::of(cell) == Kind::Text
}

/// The error for a cell that should have been a number.
pub(in crate::input) fn refusal(place: Place, flaw: Flaw, remedy: Remedy) -> InputError {
    match flaw {
        _ if is_missing(&place.text) => InputError::Missing { place, remedy },
        Flaw::Syntax if is_grouped(&place.text) => InputError::Number { place, flaw, remedy: Remedy::Decimal },
        Flaw::Syntax => InputError::Number { place, flaw, remedy },
        _ => InputError::Number { place, flaw, remedy: Remedy::None },
    }
}

/// The class of a label `cell`, which gave `value` when read as a number.
pub(in crate::input) fn label_of(
    line: usize,
    column: usize,
    cell: &str,
    value: Result<Rational, Flaw>,
) -> Result<Class, InputError> {
    // These are missing among numbers, but are real classes among labels.
    let meant = matches!(cell, "-" | "none" | "None" | "Na");
    match value {
        Ok(value) => Ok(Class::Number(value)),
        Err(Flaw::Syntax) if meant || !is_missing(cell) => Ok(Class::Text(unescape(cell))),
        Err(flaw) => Err(refusal(Place::on_line(line, column, cell), flaw, Remedy::None)),
    }
}
