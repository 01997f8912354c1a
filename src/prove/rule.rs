//! The rules of proof, as data. `T` is an expression: text in a certificate, and a tree once it has been read.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::exact::{OutOfTime, Rational};

/// The position of an earlier step, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fact(pub usize);

/// One step. `docs/proof-certificates.md` says what each yields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Rule<T> {
    Hypothesis { line: String },
    Axiom { name: String, arguments: Vec<T> },
    Suppose { formula: T },
    Discharge { supposition: Fact, fact: Fact },
    Logic { claim: T, facts: Vec<Fact> },
    Combine { claim: T, sum: Term<T>, multiplier: Option<Term<T>> },
    Instance { fact: Fact, value: T },
    Generalize { claim: T, index: T, fact: Fact },
    Indicator { condition: T },
    Independence { fact: Fact, left: T, right: T },
    Exchange { total: T },
    Congruence { claim: T, facts: Vec<Fact> },
    Cite { line: String, fact: Fact },
    Conclude { line: String, fact: Fact },
}

/// A quantity whose sign is plain from how it is built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Term<T> {
    /// The greater side of a comparison less the lesser, or the left less the right of `=` and `!=`.
    Fact(Fact),
    Number(#[serde(deserialize_with = "without_exponent")] Rational),
    /// u'u.
    Square(T),
    /// The square of a number, which is positive unless the number may be 0.
    Squared(Box<Self>),
    Add(Vec<Self>),
    /// Numbers, and at most one matrix.
    Multiply(Vec<Self>),
    /// Any multiple of what is 0.
    Times {
        left: Option<T>,
        term: Box<Self>,
        right: Option<T>,
    },
    /// u' t u.
    Around {
        term: Box<Self>,
        by: T,
    },
    Transpose(Box<Self>),
    Trace(Box<Self>),
    /// The sum of a comparison that holds for every index of a range.
    Sum(Fact),
    /// The mean of a comparison that holds at every outcome.
    Expectation(Fact),
}

/// A short exponent could stand for a long number.
fn without_exponent<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rational, D::Error> {
    let text = Some(String::deserialize(deserializer)?).filter(|text| !text.contains(['e', 'E']));
    text.and_then(|text| text.parse().ok()).ok_or_else(|| de::Error::custom("expected a number, as p/q or in decimals"))
}

/// Why a step is not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A step is cited before it is made.
    #[error("it cites a step that is not before it")]
    NoSuchStep,
    /// A line is named that the lemma lacks, or that has another role.
    #[error("the lemma has no such line")]
    NoSuchLine,
    /// An axiom is named that is not in the list.
    #[error("there is no such axiom")]
    NoSuchAxiom,
    /// A lemma is cited that has not been proved for all sizes.
    #[error("the lemma that it cites is not proved for all sizes")]
    Unproved,
    /// Operands do not fit each other.
    #[error("its shapes do not fit")]
    Shapes,
    /// A formula is not of the kind that the rule takes.
    #[error("a formula is not of the form that the rule takes")]
    Form,
    /// The facts do not give the claim by unit propagation.
    #[error("its claim does not follow from the steps that it cites")]
    DoesNotFollow,
    /// The normal forms of the two sides differ.
    #[error("its terms do not add up to its claim")]
    Unequal,
    /// A term has no sign, or not the one needed.
    #[error("its terms do not have the sign that it needs")]
    Sign,
    /// A fact is used beyond the suppositions that it rests on.
    #[error("it rests on a supposition that this rule does not allow")]
    Supposition,
    /// The factors are not functions of different independent variables.
    #[error("its factors are not functions of separate independent variables")]
    Dependent,
    /// The rules say nothing of recursions, or of shapes that may be empty.
    #[error("it has a recursion, or a shape that may be empty, of which the rules say nothing")]
    Unsupported,
    /// The lemma cannot be written out at fixed sizes.
    #[error(
        "it has chance, a rank, a spectrum, an empty shape or an unknown index, so its entries cannot be written out"
    )]
    NoEntries,
    /// A size limit was passed. This says nothing about the step.
    #[error("it is past the size limits")]
    TooLarge,
    /// The deadline passed. This says nothing about the step.
    #[error("the time limit was reached")]
    OutOfTime,
}

impl From<OutOfTime> for Flaw {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

pub type Checked<T> = Result<T, Flaw>;

pub fn ensure(holds: bool, otherwise: Flaw) -> Checked<()> {
    if holds { Ok(()) } else { Err(otherwise) }
}
