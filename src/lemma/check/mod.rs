//! Resolves names and checks shapes, which turns the syntax into the typed tree.

mod calls;
mod cite;
mod lines;
mod operators;
mod reader;
mod remarks;
mod terms;

use std::sync::Arc;

pub use reader::Reader;

use super::mistake::{Fault, Span};
use super::syntax::{Block, Function, Word};
use super::tree::{Expr, Kind, Lemma, Op, Shape};
use crate::exact::Rational;

/// The most nodes in one expression, with its definitions and functions written out.
const MAX_SIZE: usize = 100_000;
/// The most nodes that checking one file may make or walk.
const MAX_WORK: usize = 3_000_000;
/// The most times that a lemma is checked, in search of the shapes of its families.
const MAX_ATTEMPTS: usize = 200;

/// A checked expression. A multiple of `I` has no shape until it meets one.
#[derive(Clone)]
enum Checked {
    Fixed(Expr),
    TimesIdentity(Expr),
}

/// A checked expression and where it stands.
#[derive(Clone)]
struct Operand {
    value: Checked,
    span: Span,
}

#[derive(Clone)]
enum Meaning<'a> {
    Value(Checked),
    GivenFamily(usize),
    Family(usize),
    /// With how many of the lemma's names its body can see.
    Function(&'a Function<'a>, usize),
}

/// What the lemmas of one file share.
#[derive(Default)]
struct File {
    earlier: Vec<Arc<Lemma>>,
    loops: u32,
    work: usize,
}

struct Checker<'a, 'f> {
    file: &'f mut File,
    lemma: Lemma,
    has_chance: bool,
    names: Vec<(Word<'a>, Meaning<'a>)>,
    /// Inside a function's body, only this many of `names` count.
    visible: Option<usize>,
    locals: Vec<(&'a str, Checked)>,
    /// Whether an unknown name is a new size here.
    declares_sizes: bool,
    depth: usize,
    guesses: &'f mut Guesses,
}

/// A family that starts with `0`, with `I` or with itself takes the first shape under which the lemma checks.
#[derive(Default)]
struct Guesses {
    /// For each such family so far, the candidate to try and how many there are.
    choices: Vec<(usize, usize)>,
    used: usize,
}

impl Guesses {
    fn choose(&mut self, mut candidates: Vec<Shape>) -> Shape {
        if self.used == self.choices.len() {
            self.choices.push((0, candidates.len()));
        }
        self.used += 1;
        candidates.swap_remove(self.choices[self.used - 1].0)
    }

    /// Moves to the next combination, if there is one.
    fn advance(&mut self) -> bool {
        self.choices.truncate(std::mem::take(&mut self.used));
        while let Some((choice, count)) = self.choices.pop() {
            if choice + 1 < count {
                self.choices.push((choice + 1, count));
                return true;
            }
        }
        false
    }
}

pub fn file(blocks: &[Block]) -> Result<Vec<Lemma>, Fault> {
    let mut file = File::default();
    let mut names = std::collections::HashMap::new();
    for block in blocks {
        if let Some(first) = names.insert(block.name.text.to_lowercase(), &block.name.span) {
            return Err(Fault::new(&block.name.span, "two lemmas have this name").label(first, "the first"));
        }
        let lemma = lemma(&mut file, block)?;
        file.earlier.push(Arc::new(lemma));
    }
    // From the last, which lets go of those that it cites.
    let mut lemmas: Vec<_> = file.earlier.into_iter().rev().map(Arc::unwrap_or_clone).collect();
    lemmas.reverse();
    Ok(lemmas)
}

/// Of several failed guesses, the one that got furthest is reported.
fn lemma(file: &mut File, block: &Block) -> Result<Lemma, Fault> {
    let mut guesses = Guesses::default();
    let mut outcome = Checker::run(file, &mut guesses, block);
    for _ in 1..MAX_ATTEMPTS {
        let Err(furthest) = &outcome else { break };
        if !guesses.advance() {
            break;
        }
        match Checker::run(file, &mut guesses, block) {
            Err(fault) if fault.position() <= furthest.position() => {}
            better => outcome = better,
        }
    }
    outcome
}

impl Checked {
    /// This as a value of that shape, if it is one, or is `I` or `0` and can be.
    fn as_shape(&self, shape: &Shape) -> Option<Expr> {
        match self {
            Self::Fixed(expr) if expr.shape == *shape => Some(expr.clone()),
            _ if *shape == Shape::Truth => None,
            Self::Fixed(_) => self.is_zero().then(|| Expr::new(Kind::Zeros, shape.clone())),
            Self::TimesIdentity(_) if !shape.is_square() => None,
            Self::TimesIdentity(scale) if *shape == Shape::Number => Some(scale.clone()),
            Self::TimesIdentity(scale) => {
                let identity = Expr::new(Kind::Identity, shape.clone());
                let is_plain = scale.kind == Kind::Number(Rational::ONE);
                Some(if is_plain {
                    identity
                } else {
                    Expr::apply(Op::Multiply, [scale.clone(), identity], shape.clone())
                })
            }
        }
    }

    fn is_zero(&self) -> bool {
        matches!(self, Self::Fixed(expr) if expr.kind == Kind::Number(Rational::ZERO))
    }

    /// Its shape, unless it can take one from around it.
    fn firm_shape(&self) -> Option<&Shape> {
        match self {
            Self::Fixed(expr) if !self.is_zero() => Some(&expr.shape),
            _ => None,
        }
    }

    fn expr(&self) -> &Expr {
        let (Self::Fixed(expr) | Self::TimesIdentity(expr)) = self;
        expr
    }
}

impl<'f> Checker<'_, 'f> {
    fn new(file: &'f mut File, guesses: &'f mut Guesses, lemma: Lemma, has_chance: bool) -> Self {
        Self {
            file,
            guesses,
            lemma,
            has_chance,
            names: Vec::new(),
            visible: None,
            locals: Vec::new(),
            declares_sizes: false,
            depth: 0,
        }
    }

    fn describe(&self, value: &Checked) -> String {
        match value {
            Checked::Fixed(expr) => self.lemma.print_shape(&expr.shape),
            Checked::TimesIdentity(_) => "a square matrix".into(),
        }
    }

    /// A fault that shows the shape of each operand.
    fn clash(&self, message: impl Into<String>, operands: &[&Operand]) -> Fault {
        let has_zero_block = |operand: &&Operand| {
            let blocks = operand.value.expr().operands_of(Op::Blocks(1)).unwrap_or_default();
            blocks.iter().any(|block| block.shape != Shape::Number)
                && blocks.iter().any(|block| block.literal() == Some(&Rational::ZERO))
        };
        let advice = operands
            .iter()
            .any(has_zero_block)
            .then(|| "a `0` beside a vector is one entry; for more, write `zeros(n, 1)`".into());
        let fault = Fault::new(&operands[0].span, message).help_if(advice);
        operands.iter().fold(fault, |fault, operand| fault.label(&operand.span, self.describe(&operand.value)))
    }

    fn fixed(&self, operand: &Operand) -> Result<Expr, Fault> {
        match &operand.value {
            Checked::Fixed(expr) => Ok(expr.clone()),
            Checked::TimesIdentity(_) => {
                Err(Fault::new(&operand.span, "nothing here gives `I` a size").help("write `identity(n)`"))
            }
        }
    }

    /// The operand, which must be of the kind that `wanted` names.
    fn require(&self, operand: &Operand, wanted: &str, fits: impl Fn(&Shape) -> bool) -> Result<Expr, Fault> {
        let expr = self.fixed(operand)?;
        if fits(&expr.shape) { Ok(expr) } else { Err(self.clash(format!("expected {wanted}"), &[operand])) }
    }

    fn number(&self, operand: &Operand) -> Result<Expr, Fault> {
        self.require(operand, "a number", |shape| *shape == Shape::Number)
    }

    fn truth(&self, operand: &Operand) -> Result<Expr, Fault> {
        self.require(operand, "a formula", |shape| *shape == Shape::Truth)
    }

    fn quantity(&self, operand: &Operand) -> Result<Expr, Fault> {
        self.require(operand, "a number, a vector or a matrix", |shape| *shape != Shape::Truth)
    }

    fn list(&self, operand: &Operand) -> Result<Expr, Fault> {
        self.require(operand, "a vector", Shape::is_list)
    }

    fn square(&self, operand: &Operand) -> Result<Expr, Fault> {
        self.require(operand, "a square matrix", Shape::is_square)
    }

    fn spend(&mut self, work: usize, span: &Span) -> Result<(), Fault> {
        self.file.work = self.file.work.saturating_add(work);
        if self.file.work > MAX_WORK {
            return Err(Fault::new(span, format!("written out, this file has more than {MAX_WORK} operations")));
        }
        Ok(())
    }
}
