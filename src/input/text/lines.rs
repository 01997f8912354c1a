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
        if let Some((text, after)) = self.plain_line() {
            let mut start = 0;
            for end in memchr::memchr_iter(self.separator.byte(), text.as_bytes()).take(MAX_COLUMNS).chain([text.len()])
            {
                fields.push(&text[start..end]);
                start = end + 1;
            }
            *self = after;
            return Some(Line { number, text, empty: None });
        }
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

    /// Passes the next line if it is `width` plain fields, which is far quicker than splitting it.
    pub fn pass_plain_row(&mut self, width: usize) -> bool {
        let fits =
            |(line, _): &(&str, _)| memchr::memchr_iter(self.separator.byte(), line.as_bytes()).count() + 1 == width;
        self.plain_line().filter(fits).map(|(_, after)| *self = after).is_some()
    }

    /// The next line and the position below it, if it starts with a field and has only separators and the bytes of
    /// plain numbers. Most lines do, and then nothing is quoted, padded or a comment.
    fn plain_line(&self) -> Option<(&'a str, Self)> {
        self.peek().filter(|&byte| is_in_number(byte) && self.separator != Separator::Space)?;
        let (mut after, separator) = (self.clone(), self.separator.byte());
        let line = after.next_whole()?;
        line.bytes()
            .fold(true, |plain, byte| plain & (is_in_number(byte) | (byte == separator)))
            .then_some((line, after))
    }

    /// Reads fields up to the line's end or a trailing comment.
    fn split(&mut self, fields: &mut Vec<&'a str>) {
        let (separator, spaced) = (self.separator.byte(), self.separator == Separator::Space);
        while fields.len() <= MAX_COLUMNS {
            self.split_plain(fields);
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

    /// Reads fields that need no trimming and hold no comment, as most do, for as long as a separator follows.
    fn split_plain(&mut self, fields: &mut Vec<&'a str>) {
        let (mut rest, separator) = (&self.text[self.at..], self.separator.byte());
        while let Some(length @ 1..) = rest.bytes().position(|byte| !is_in_number(byte))
            && rest.as_bytes()[length] == separator
            && fields.len() < MAX_COLUMNS
        {
            fields.push(&rest[..length]);
            rest = &rest[length + 1..];
        }
        self.at = self.text.len() - rest.len();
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

/// Whether the byte is one of `0123456789+-./eE`.
#[inline]
fn is_in_number(byte: u8) -> bool {
    (b'-'..=b'9').contains(&byte) | (byte == b'+') | (byte | 0x20 == b'e')
}

/// Joined files leave a byte-order mark inside, and DOS an end-of-file mark.
fn trim(field: &str) -> &str {
    field.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}'))
}

/// The text of a field, in which a quote was doubled.
pub(super) fn unescape(field: &str) -> String {
    field.replace("\"\"", "\"")
}
