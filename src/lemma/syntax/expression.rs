//! The grammar of expressions, from the loosest operator to the tightest.

use super::tokens::Tokens;
use super::{Form, MAX_DEPTH, Round, Term, Word, built_ins};
use crate::exact::number;
use crate::lemma::mistake::{Fault, Span};
use crate::lemma::tree::{Comparison, Op, called};

/// The most brackets, bars and prefixes around one another.
const MAX_NESTING: usize = 40;

type Parsed<'s> = Result<Term<'s>, Fault>;

pub struct Parser<'s> {
    pub tokens: Tokens<'s>,
    /// The lemma's own names so far, each with whether it is a function. That tells `f(x)'` from `A(x)'`.
    pub names: Vec<(&'s str, bool)>,
    /// The bar that would close the innermost group.
    bar: Option<&'s str>,
    nesting: usize,
}

impl<'s> Term<'s> {
    fn new(form: Form<'s>, span: Span) -> Parsed<'s> {
        let deepest = match &form {
            Form::Number(_) | Form::Name(_) | Form::Tuple => None,
            Form::Comprehension(body, _) => Some(body.depth),
            Form::Call(_, terms)
            | Form::Index(terms)
            | Form::Apply(_, terms)
            | Form::Inner(terms)
            | Form::Chain(_, terms) => terms.iter().map(|term| term.depth).max(),
        };
        match deepest.unwrap_or(0) + 1 {
            depth if depth > MAX_DEPTH => Err(Fault::new(&span, format!("this is more than {MAX_DEPTH} levels deep"))),
            depth => Ok(Self { form, span, depth }),
        }
    }
}

impl<'s> Parser<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { tokens: Tokens::new(source), names: Vec::new(), bar: None, nesting: 0 }
    }

    pub fn formula(&mut self) -> Parsed<'s> {
        let start = self.tokens.start();
        if !self.tokens.take("if") {
            return self.connective(0);
        }
        let condition = self.deeper(Self::formula)?;
        self.tokens.expect("then")?;
        let yes = self.deeper(Self::formula)?;
        self.tokens.expect("else")?;
        let no = self.deeper(Self::formula)?;
        self.apply(start, Op::If, vec![condition, yes, no])
    }

    pub fn rounds(&mut self) -> Result<Vec<Round<'s>>, Fault> {
        let mut rounds = Vec::new();
        while self.tokens.take("for") {
            let variable = self.name()?;
            if rounds.len() == MAX_NESTING {
                return Err(Fault::new(&variable.span, format!("this is more than {MAX_NESTING} `for` parts")));
            }
            self.tokens.expect("in").map_err(|fault| fault.help("write `for i in 1..n for j in 1..n`"))?;
            let mut first = self.sum()?;
            let last = if self.tokens.take("..") { Some(self.sum()?) } else { None };
            if last.is_none() {
                first = match first.form {
                    Form::Call(Word { text: "signs", .. }, mut length) if length.len() == 1 => length.remove(0),
                    _ => return Err(Fault::new(&first.span, "expected a range such as `1..n`, or `signs(n)`")),
                };
            }
            let condition = if self.tokens.take("if") { Some(self.connective(0)?) } else { None };
            rounds.push(Round { variable, first, last, condition });
        }
        Ok(rounds)
    }

    pub fn name(&mut self) -> Result<Word<'s>, Fault> {
        self.tokens.name().ok_or_else(|| self.tokens.expected("a name"))
    }

    /// Expressions or comprehensions between these brackets, with commas between them.
    pub fn arguments(&mut self, open: &str, close: &str) -> Result<Vec<Term<'s>>, Fault> {
        self.bracketed(open, close, |parser| parser.separated(",", Self::argument))
    }

    pub fn separated<T>(&mut self, by: &str, item: impl Fn(&mut Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        let mut items = vec![item(self)?];
        while self.tokens.take(by) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn bracketed<T>(
        &mut self,
        open: &str,
        close: &str,
        inside: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let start = self.tokens.start();
        self.tokens.expect(open)?;
        self.tokens.open.push(self.tokens.since(start));
        let bar = self.bar.take();
        let content = self.deeper(inside)?;
        self.tokens.expect(close)?;
        self.bar = bar;
        self.tokens.open.pop();
        Ok(content)
    }

    fn deeper<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        if self.nesting == MAX_NESTING {
            let span = self.tokens.since(self.tokens.end());
            return Err(Fault::new(&span, format!("this is nested more than {MAX_NESTING} deep")));
        }
        self.nesting += 1;
        let content = inside(self);
        self.nesting -= 1;
        content
    }

    fn apply(&self, start: usize, op: Op, operands: Vec<Term<'s>>) -> Parsed<'s> {
        Term::new(Form::Apply(op, operands), self.tokens.since(start))
    }

    fn argument(&mut self) -> Parsed<'s> {
        let body = self.formula()?;
        let rounds = self.rounds()?;
        let span = self.tokens.since(body.span.start);
        if rounds.is_empty() { Ok(body) } else { Term::new(Form::Comprehension(Box::new(body), rounds), span) }
    }

    fn connective(&mut self, level: usize) -> Parsed<'s> {
        const LEVELS: [(&str, Op); 4] = [("iff", Op::Iff), ("implies", Op::Implies), ("or", Op::Or), ("and", Op::And)];
        let start = self.tokens.start();
        let Some(&(word, op)) = LEVELS.get(level) else {
            if !self.tokens.take("not") {
                return self.chain();
            }
            let negated = self.deeper(|parser| parser.connective(level))?;
            return self.apply(start, Op::Not, vec![negated]);
        };
        let mut operands = self.separated(word, |parser| parser.connective(level + 1))?;
        match (op, operands.len()) {
            (_, 1) => Ok(operands.remove(0)),
            (Op::Iff | Op::Implies, 3..) => {
                Err(Fault::new(&self.tokens.since(start), format!("`a {word} b {word} c` is ambiguous"))
                    .help("add parentheses"))
            }
            _ => self.apply(start, op, operands),
        }
    }

    fn chain(&mut self) -> Parsed<'s> {
        let start = self.tokens.start();
        let mut sides = vec![self.sum()?];
        let mut comparisons = Vec::new();
        while let Some(comparison) = called(&Comparison::NAMED, self.tokens.peek()) {
            self.tokens.take(self.tokens.peek());
            comparisons.push(comparison);
            sides.push(self.sum()?);
        }
        if comparisons.is_empty() {
            return Ok(sides.remove(0));
        }
        Term::new(Form::Chain(comparisons, sides), self.tokens.since(start))
    }

    fn sum(&mut self) -> Parsed<'s> {
        let start = self.tokens.start();
        let mut terms = Vec::new();
        loop {
            let sign = self.tokens.start();
            if self.tokens.take("-") {
                let negated = self.product()?;
                terms.push(self.apply(sign, Op::Negate, vec![negated])?);
            } else if terms.is_empty() || self.tokens.take("+") {
                terms.push(self.product()?);
            } else {
                return if terms.len() == 1 { Ok(terms.remove(0)) } else { self.apply(start, Op::Add, terms) };
            }
        }
    }

    fn product(&mut self) -> Parsed<'s> {
        let start = self.tokens.start();
        let mut product = self.factor()?;
        let mut last = product.span.clone();
        loop {
            let op = if self.tokens.take("/") { Op::Divide } else { Op::Multiply };
            let is_implicit = op == Op::Multiply && !self.tokens.take("*");
            if is_implicit && !self.at_factor() {
                return Ok(product);
            }
            let factor = self.factor()?;
            let is_digits = |span: &Span| number::parse(&self.tokens.source[span.clone()]).is_ok();
            if is_implicit && is_digits(&last) && is_digits(&factor.span) {
                return Err(Fault::new(&self.tokens.since(last.start), "two numbers stand side by side")
                    .help("write `*` for a product, or `,` between entries"));
            }
            if op == Op::Divide && self.at_factor() {
                let next = self.factor()?;
                let [a, b, c] = [&product, &factor, &next].map(|term| &self.tokens.source[term.span.clone()]);
                return Err(Fault::new(&self.tokens.since(start), "a product after `/` is ambiguous")
                    .help(format!("write `({a} / {b}) {c}` or `{a} / ({b} {c})`")));
            }
            last = factor.span.clone();
            product = self.apply(start, op, vec![product, factor])?;
        }
    }

    fn at_factor(&self) -> bool {
        match self.tokens.peek() {
            "(" | "[" | "⟨" => true,
            bar @ ("|" | "‖") => self.bar != Some(bar),
            other => self.tokens.at_name() || other.starts_with(|letter: char| letter.is_ascii_digit()),
        }
    }

    fn factor(&mut self) -> Parsed<'s> {
        let start = self.tokens.start();
        if self.tokens.take("-") {
            let negated = self.deeper(Self::factor)?;
            return self.apply(start, Op::Negate, vec![negated]);
        }
        let mut value = self.atom()?;
        let mut is_power = false;
        loop {
            let was_power = std::mem::take(&mut is_power);
            value = if self.tokens.take("'") {
                self.apply(start, Op::Transpose, vec![value])?
            } else if self.tokens.touches('[') {
                let terms = [value].into_iter().chain(self.arguments("[", "]")?).collect();
                Term::new(Form::Index(terms), self.tokens.since(start))?
            } else if let Some((op, exponent)) = self.exponent()? {
                if was_power {
                    return Err(Fault::new(&self.tokens.since(start), "a power of a power is ambiguous")
                        .help("write `(a^b)^c` or `a^(b^c)`"));
                }
                is_power = true;
                self.apply(start, op, [value].into_iter().chain(exponent).collect())?
            } else {
                return Ok(value);
            };
        }
    }

    fn exponent(&mut self) -> Result<Option<(Op, Option<Term<'s>>)>, Fault> {
        let start = self.tokens.start();
        if let Some((_, value)) = [("²", 2), ("³", 3), ("⁻¹", -1)].into_iter().find(|(sign, _)| self.tokens.take(sign))
        {
            return Ok(Some((Op::Power, Some(Term::new(Form::Number(value.into()), self.tokens.since(start))?))));
        }
        let is_power = self.tokens.take("^");
        if self.tokens.take(if is_power { "+" } else { "⁺" }) {
            return Ok(Some((Op::Pinv, None)));
        }
        if !is_power {
            return Ok(None);
        }
        let is_negative = self.tokens.take("-");
        let atom = self.atom()?;
        let exponent = if is_negative { self.apply(start + 1, Op::Negate, vec![atom])? } else { atom };
        Ok(Some((Op::Power, Some(exponent))))
    }

    fn atom(&mut self) -> Parsed<'s> {
        let start = self.tokens.start();
        let form = match self.tokens.peek() {
            "(" => {
                let mut terms = self.arguments("(", ")")?;
                match terms.pop() {
                    Some(term) if terms.is_empty() => return Ok(Term { span: self.tokens.since(start), ..term }),
                    _ => Form::Tuple,
                }
            }
            "[" => self.blocks(start)?,
            "⟨" => Form::Inner(self.arguments("⟨", "⟩")?),
            bar @ ("|" | "‖") => self.between_bars(bar)?,
            _ if self.tokens.at_name() => {
                let name = self.name()?;
                if self.tokens.peek() == "(" && self.is_function(name.text) {
                    Form::Call(name, self.arguments("(", ")")?)
                } else {
                    Form::Name(name.text)
                }
            }
            _ => {
                let digits = self.tokens.number().ok_or_else(|| self.tokens.expected("an expression"))?;
                let value = number::parse(digits.text);
                Form::Number(value.map_err(|flaw| Fault::new(&digits.span, format!("this number {flaw}")))?)
            }
        };
        Term::new(form, self.tokens.since(start))
    }

    fn is_function(&self, name: &str) -> bool {
        let own = self.names.iter().rev().find(|(own, _)| *own == name);
        own.map_or_else(|| built_ins().any(|built_in| built_in == name), |&(_, is_function)| is_function)
    }

    fn between_bars(&mut self, bar: &'s str) -> Result<Form<'s>, Fault> {
        let start = self.tokens.start();
        self.tokens.take(bar);
        if self.bar == Some(bar) {
            return Err(Fault::new(&self.tokens.since(start), "bars nest only through parentheses")
                .help("write `|(|a| - b)|`, or `norm(x)` for a length"));
        }
        let outer = self.bar.replace(bar);
        let inside = self.deeper(Self::sum)?;
        self.tokens.expect(bar).map_err(|fault| {
            fault.help_if(
                (bar == "|").then(|| {
                    "bars are for the absolute value; a conditional mean is `E[X indicator(C)] / Pr[C]`".into()
                }),
            )
        })?;
        self.bar = outer;
        Ok(Form::Apply(if bar == "|" { Op::Abs } else { Op::Norm }, vec![inside]))
    }

    fn blocks(&mut self, start: usize) -> Result<Form<'s>, Fault> {
        let row = |parser: &mut Self| parser.separated(",", Self::argument);
        let rows = self.bracketed("[", "]", |parser| parser.separated(";", row))?;
        let width = rows[0].len();
        if rows.iter().any(|row| row.len() != width) {
            return Err(Fault::new(&self.tokens.since(start), "these rows have different numbers of entries"));
        }
        Ok(Form::Apply(Op::Blocks(width), rows.into_iter().flatten().collect()))
    }
}
