//! Words, numbers and symbols. Each reader skips the space before it, and consumes nothing if it does not match.

use std::cell::Cell;

use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::stream::{LocatingSlice, Location, Stream};
use winnow::token::{one_of, take_till, take_while};
use winnow::{Parser, Result};

use super::Word;
use crate::exact::number::excerpt;
use crate::lemma::mistake::{Fault, Span};

type Text<'s> = LocatingSlice<&'s str>;

pub const LINE_STARTS: [&str; 7] = ["lemma", "given", "assume", "let", "step", "use", "show"];
const KEYWORDS: [&str; 10] = ["if", "then", "else", "iff", "implies", "or", "and", "not", "for", "in"];

/// Each symbol that has several characters or several spellings, before any that it starts with.
const SPELLINGS: [(&str, &str); 18] = [
    ("<=", "<="),
    ("≤", "<="),
    (">=", ">="),
    ("≥", ">="),
    ("!=", "!="),
    ("≠", "!="),
    ("<<", "<<"),
    ("⪯", "<<"),
    (">>", ">>"),
    ("⪰", ">>"),
    ("..", ".."),
    ("−", "-"),
    ("·", "*"),
    ("ᵀ", "'"),
    ("′", "'"),
    ("’", "'"),
    ("⁻¹", "⁻¹"),
    ("==", "=="),
];

/// A position in a file.
pub struct Tokens<'s> {
    pub source: &'s str,
    text: Text<'s>,
    /// Where each bracket that is still open stands. Inside one, a line goes on.
    pub open: Vec<Span>,
    /// What `peek` last found, and where.
    next: Cell<Option<((usize, bool), &'s str)>>,
}

fn is_superscript(letter: char) -> bool {
    matches!(letter, '²' | '³' | '¹' | 'ᵀ' | '\u{2070}'..='\u{207f}')
}

fn starts_name(letter: char) -> bool {
    (letter.is_alphabetic() || letter == '_') && !is_superscript(letter)
}

/// Accents that combine, as in w̃, belong to the name.
fn continues_name(letter: char) -> bool {
    let is_accent = matches!(letter, '\u{300}'..='\u{36f}' | '\u{20d0}'..='\u{20ff}');
    (letter.is_alphanumeric() || letter == '_' || is_accent) && !is_superscript(letter)
}

fn ends_line(letter: char) -> bool {
    matches!(letter, '\n' | '\r')
}

fn word<'s>(text: &mut Text<'s>) -> Result<&'s str, EmptyError> {
    (one_of(starts_name), take_while(0.., continues_name)).take().parse_next(text)
}

fn hyphenated<'s>(text: &mut Text<'s>) -> Result<&'s str, EmptyError> {
    take_while(1.., |letter| continues_name(letter) || letter == '-' || letter == '.').parse_next(text)
}

fn symbol<'s>(text: &mut Text<'s>) -> Result<&'s str, EmptyError> {
    match SPELLINGS.iter().find(|(spelling, _)| text.starts_with(spelling)) {
        Some(&(spelling, plain)) => spelling.value(plain).parse_next(text),
        None => alt((word, one_of(|letter| !ends_line(letter)).take())).parse_next(text),
    }
}

fn space(text: &mut Text, crosses_lines: bool) {
    let is_blank =
        |letter: char| (letter.is_whitespace() || letter == '\u{feff}') && (crosses_lines || !ends_line(letter));
    let comment = preceded('#', take_till(0.., ends_line));
    let _: Result<(), EmptyError> = repeat(0.., alt((take_while(1.., is_blank), comment))).parse_next(text);
}

impl<'s> Tokens<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { source, text: LocatingSlice::new(source), open: Vec::new(), next: Cell::new(None) }
    }

    /// Where the last token ended.
    pub fn end(&self) -> usize {
        self.text.current_token_start()
    }

    /// Where the next token starts.
    pub fn start(&self) -> usize {
        self.after_space().current_token_start()
    }

    pub fn since(&self, start: usize) -> Span {
        start..self.end().max(start)
    }

    /// Moves past blank lines and comments, and says whether the file goes on.
    pub fn next_line(&mut self) -> bool {
        space(&mut self.text, true);
        !self.text.is_empty()
    }

    /// The next word or symbol, in its plain spelling; nothing at the end of a line.
    pub fn peek(&self) -> &'s str {
        // Every level of the grammar asks for it.
        let place = (self.end(), self.open.is_empty());
        let known = self.next.get().filter(|(known, _)| *known == place).map(|(_, next)| next);
        let next = known.unwrap_or_else(|| symbol(&mut self.after_space()).unwrap_or(""));
        self.next.set(Some((place, next)));
        next
    }

    /// Whether this comes next, with no space before it.
    pub fn touches(&self, letter: char) -> bool {
        self.text.starts_with(letter)
    }

    pub fn take(&mut self, wanted: &str) -> bool {
        self.peek() == wanted && self.read(symbol).is_some()
    }

    pub fn expect(&mut self, wanted: &str) -> Result<(), Fault> {
        if self.take(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    pub fn name(&mut self) -> Option<Word<'s>> {
        self.read(word.verify(|found: &str| !KEYWORDS.contains(&found)))
    }

    pub fn at_name(&self) -> bool {
        self.peek().starts_with(starts_name) && !KEYWORDS.contains(&self.peek()) && !self.at_new_statement()
    }

    pub fn lemma_name(&mut self) -> Option<Word<'s>> {
        self.read(hyphenated)
    }

    pub fn label(&mut self) -> Option<Word<'s>> {
        self.read(terminated(hyphenated, (take_while(0.., ' '), ':')))
    }

    pub fn title(&mut self) -> Option<Word<'s>> {
        let quoted = take_till(0.., |letter| matches!(letter, '"' | '”') || ends_line(letter));
        self.read(preceded(one_of(['"', '“']), terminated(quoted, one_of(['"', '”']))))
    }

    /// Words in quotes, which go on in each following line that starts with a quote.
    pub fn prose(&mut self) -> Option<String> {
        let mut prose = self.title()?.text.to_owned();
        loop {
            let before = self.text;
            self.next_line();
            let Some(piece) = self.title() else {
                self.text = before;
                return Some(prose);
            };
            prose.extend([" ", piece.text]);
        }
    }

    /// The `values` of an instance file.
    pub fn values(&mut self) -> Result<serde_json::Value, Fault> {
        let start = self.start();
        let mut json = serde_json::Deserializer::from_str(&self.source[start..]).into_iter();
        let Some(values) = (self.peek() == "{").then(|| json.next()).flatten() else {
            return Err(self.expected("`{`").help(r#"write values as an instance file does: {"x": [1, "1/2"]}"#));
        };
        let values = values.map_err(|error| Fault::new(&(start..start + 1), format!("in this JSON: {error}")))?;
        self.text.next_slice(start + json.byte_offset() - self.end());
        Ok(values)
    }

    pub fn number(&mut self) -> Option<Word<'s>> {
        let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-', '−'])), digit1);
        self.read((digit1, opt(('.', digit1)), opt(exponent)).take())
    }

    /// The next token is not `what` it should be.
    pub fn expected(&self, what: &str) -> Fault {
        let mut rest = self.after_space();
        let start = rest.current_token_start();
        let found = alt((digit1, symbol)).take().parse_next(&mut rest).unwrap_or("");
        let span = start..start + found.len();
        match self.open.last() {
            Some(bracket) if found.is_empty() || self.at_new_statement() => {
                Fault::new(bracket, "this bracket is never closed")
            }
            _ if found.is_empty() => Fault::new(&self.since(self.end()), format!("expected {what}, but the line ends"))
                .help("a line goes on past its end only inside brackets"),
            _ => Fault::new(&span, format!("expected {what}, found `{}`", excerpt(found))).help_if(advice(found)),
        }
    }

    /// Whether the next word starts a line of the lemma, which shows that a bracket was left open.
    pub fn at_new_statement(&self) -> bool {
        LINE_STARTS.contains(&self.peek()) && self.source[self.end()..self.start()].contains(ends_line)
    }

    fn after_space(&self) -> Text<'s> {
        let mut text = self.text;
        space(&mut text, !self.open.is_empty());
        text
    }

    fn read(&mut self, parser: impl Parser<Text<'s>, &'s str, EmptyError>) -> Option<Word<'s>> {
        let mut rest = self.after_space();
        let (text, span) = parser.with_span().parse_next(&mut rest).ok()?;
        self.text = rest;
        Some(Word { text, span })
    }
}

/// What the user of a foreign symbol probably wants.
fn advice(found: &str) -> Option<String> {
    let advice = match found {
        "==" => "equality is `=`",
        "*" => "a power is `a^b`",
        "&" | "∧" => "write `and`",
        "∨" => "write `or`",
        "!" | "¬" => "write `not`, or `prod(i for i in 1..n)` for a factorial",
        "{" | "}" => "group with parentheses, as in `x^(n + 1)`",
        "\\" => "this is not LaTeX: write `sqrt(x)`, `a / b`, `sum(x[i] for i in 1..n)`",
        "≻" | "≺" => "write `pd(A - B)`",
        "†" => "the pseudo-inverse is `A^+`, and the transpose `A'`",
        "√" => "write `sqrt(x)`",
        "∑" => "write `sum(x[i] for i in 1..n)`",
        "." => "a number has digits on both sides of its point, as in `0.5`",
        "@" | "×" | "⋅" => "a product is `a b` or `a * b`",
        "–" | "—" => "this is a dash; write `-`",
        "\u{fffd}" | "\0" => "save the file as UTF-8",
        _ => return None,
    };
    Some(advice.into())
}
