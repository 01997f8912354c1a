//! Splits text into lines and fields, without copying. Any line end will do.

use super::cell::{Kind, is_spreadsheet_error};
use crate::input::limits::MAX_COLUMNS;
use crate::input::{LeftOut, Reason, Separator};

/// A position in a text table.
#[derive(Clone)]
pub(in crate::input) struct Lines<'a> {
    text: &'a str,
    separator: Separator,
    at: usize,
    /// How many lines lie before `at`.
    passed: usize,
}

/// A line, or several when a quoted field has a line break.
#[derive(Clone, Copy)]
pub(in crate::input) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    /// Set for a blank line or a comment.
    pub empty: Option<Reason>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        Self { text, separator, at: 0, passed: 0 }
    }

    pub fn with_separator(&self, separator: Separator) -> Self {
        Self { separator, ..self.clone() }
    }

    /// The next line as it stands.
    pub fn next_whole(&mut self) -> Option<&'a str> {
        let start = Some(self.at).filter(|&at| at < self.text.len())?;
        self.pass_to_line_end();
        let line = &self.text[start..self.at];
        self.pass_line_end();
        Some(line)
    }

    /// The next line, with its trimmed and unquoted `fields`: at most one more than [`MAX_COLUMNS`].
    pub fn next(&mut self, fields: &mut Vec<&'a str>) -> Option<Line<'a>> {
        let (start, number) = (self.at, self.passed + 1);
        self.peek()?;
        fields.clear();
        self.pass_padding();
        let comment = self.peek() == Some(b'#') && !is_spreadsheet_error(&self.text[self.at..self.field_end()]);
        if !comment {
            self.split(fields);
        }
        self.pass_to_line_end();
        let text = &self.text[start..self.at];
        self.pass_line_end();
        // A lone pair of quotes is how pandas writes a missing value in a single column.
        let blank = text != "\"\"" && fields.len() <= MAX_COLUMNS && fields.iter().all(|field| field.is_empty());
        Some(Line { number, text, empty: blank.then_some(if comment { Reason::Comment } else { Reason::Blank }) })
    }

    /// The next line that is neither blank nor a comment.
    pub fn next_row(&mut self, fields: &mut Vec<&'a str>) -> Option<Line<'a>> {
        std::iter::from_fn(|| self.next(fields)).find(|line| line.empty.is_none())
    }

    /// Like [`Self::next_row`], and notes the lines that it passes.
    pub fn next_row_noting(&mut self, fields: &mut Vec<&'a str>, left_out: &mut LeftOut) -> Option<Line<'a>> {
        loop {
            let line = self.next(fields)?;
            let Some(reason) = line.empty else { return Some(line) };
            left_out.add(line.number - 1..line.number, reason, "");
        }
    }

    /// Reads fields up to the line's end or a trailing comment.
    fn split(&mut self, fields: &mut Vec<&'a str>) {
        let (bytes, separator) = (self.text.as_bytes(), self.separator.byte());
        let spaced = self.separator == Separator::Space;
        while fields.len() <= MAX_COLUMNS {
            // Most fields are bare numbers, which need no trimming and hold no comment.
            let rest = &bytes[self.at..];
            let length = rest.iter().position(|&byte| !IN_NUMBER[usize::from(byte)]).unwrap_or(rest.len());
            if length > 0 && rest.get(length) == Some(&separator) {
                fields.push(&self.text[self.at..self.at + length]);
                self.at += length + 1;
                continue;
            }
            self.pass_padding();
            if spaced && self.at_line_end_or_comment() {
                return;
            }
            fields.push(self.quoted().unwrap_or_else(|| self.bare()));
            match self.peek() {
                Some(byte) if byte == separator => self.at += 1,
                _ if !spaced => return,
                _ => {}
            }
        }
    }

    /// A field in quotes. Quotes that do not close just before a separator are ordinary text, so that a
    /// stray one cannot swallow the rows below it.
    fn quoted(&mut self) -> Option<&'a str> {
        self.peek().filter(|&byte| byte == b'"')?;
        let (bytes, start) = (self.text.as_bytes(), self.at + 1);
        let mut end = start + memchr::memchr(b'"', &bytes[start..])?;
        while bytes.get(end + 1) == Some(&b'"') {
            end += 2 + memchr::memchr(b'"', &bytes[end + 2..])?;
        }
        let mut after = Self { at: end + 1, ..self.clone() };
        if self.separator != Separator::Space {
            after.pass_padding();
        }
        if after.peek().is_some_and(|byte| !self.ends_field(byte)) {
            return None;
        }
        let field = &self.text[start..end];
        after.passed += field.matches(['\n', '\r']).count() - field.matches("\r\n").count();
        *self = after;
        Some(trim(field))
    }

    /// A field without quotes. A `#` after a number starts a comment.
    fn bare(&mut self) -> &'a str {
        let mut field = &self.text[self.at..self.field_end()];
        if let Some(hash) = field.bytes().position(|byte| byte == b'#')
            && field[..hash].ends_with([' ', '\t'])
            && Kind::of(trim(&field[..hash])) == Kind::Number
        {
            field = &field[..hash];
        }
        self.at += field.len();
        trim(field)
    }

    fn field_end(&self) -> usize {
        let rest = &self.text.as_bytes()[self.at..];
        self.at + rest.iter().position(|&byte| self.ends_field(byte)).unwrap_or(rest.len())
    }

    fn ends_field(&self, byte: u8) -> bool {
        byte == self.separator.byte()
            || matches!(byte, b'\n' | b'\r')
            || (byte == b'\t' && self.separator == Separator::Space)
    }

    fn at_line_end_or_comment(&self) -> bool {
        match self.peek() {
            None | Some(b'\n' | b'\r') => true,
            Some(byte) => byte == b'#' && !is_spreadsheet_error(&self.text[self.at..self.field_end()]),
        }
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn pass_padding(&mut self) {
        while self.peek().is_some_and(|b| b == b' ' || (b == b'\t' && self.separator != Separator::Tab)) {
            self.at += 1;
        }
    }

    fn pass_to_line_end(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    }

    fn pass_line_end(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += if rest.starts_with(b"\r\n") { 2 } else { rest.len().min(1) };
        self.passed += 1;
    }
}

/// The bytes of a plain number.
const IN_NUMBER: [bool; 256] = {
    let (mut table, bytes, mut index) = ([false; 256], b"0123456789+-./eE", 0);
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

/// Joined files leave a byte-order mark inside, and DOS an end-of-file mark.
fn trim(field: &str) -> &str {
    field.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}'))
}

/// The text of a field, in which a quote was doubled.
pub(super) fn unescape(field: &str) -> String {
    field.replace("\"\"", "\"")
}
