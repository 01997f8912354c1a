//! The typed tree that the evaluator, the search and the prover share. Names are resolved and shapes agree.

pub mod build;
mod expr;
mod op;
mod print;
mod remarks;
mod shape;
mod substitute;

use std::sync::Arc;

pub use expr::{Domain, Expr, Kind, Local, Loop};
pub use op::{Adjective, Comparison, Fold, Op, called, name_in};
pub use remarks::{Misprint, Remarks, Typed};
pub use shape::{Dim, Shape};
pub use substitute::Substitution;

/// The most indices that the members of a family have.
pub const MAX_INDICES: usize = 4;

/// A lemma that has been parsed and has passed the shape check.
#[derive(Clone, Debug, Default)]
pub struct Lemma {
    /// The name that commands take.
    pub name: String,
    /// Its title, or nothing.
    pub title: String,
    /// Its lines as they were typed.
    pub source: String,
    pub(crate) sizes: Vec<String>,
    pub(crate) givens: Vec<Given>,
    /// Each `let NAME = ...` that has a shape of its own, as a [`Kind::Named`], with its text.
    pub(crate) definitions: Vec<(Expr, String)>,
    pub(crate) families: Vec<Family>,
    pub(crate) citations: Vec<Citation>,
    /// The length of the longest chain of citations beneath it.
    pub(crate) citation_depth: usize,
    /// No loop variable in it has a greater id.
    pub(crate) last_local: u32,
    /// In the order typed. A `given` line yields one hypothesis for each name and adjective.
    pub(crate) lines: Vec<Line>,
    pub(crate) remarks: Remarks,
}

impl Lemma {
    pub(crate) fn is_random(&self) -> bool {
        self.givens.iter().any(|given| given.is_random)
    }

    pub(crate) fn hypotheses(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.role == Role::Assume)
    }
}

/// A name that the lemma quantifies over.
#[derive(Clone, Debug)]
pub struct Given {
    pub name: String,
    pub written: Written,
    /// That of each member, for a family. It depends on sizes alone.
    pub shape: Shape,
    pub is_random: bool,
    pub members: Option<Members>,
}

/// How a value stands in an instance file. A shape does not tell `vector(n)` from `matrix(n, 1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Number,
    List,
    Rows,
}

/// The members that one line names: `[indices]`, for each round of `loops`.
#[derive(Clone, Debug)]
pub struct Members {
    pub indices: Vec<Expr>,
    pub loops: Vec<Loop>,
}

/// A family defined by `let`. Where two clauses name one member, the first counts.
#[derive(Clone, Debug)]
pub struct Family {
    pub name: String,
    pub shape: Shape,
    pub clauses: Vec<(Members, Expr)>,
}

/// A `use` line.
#[derive(Clone, Debug)]
pub struct Citation {
    /// An earlier lemma of the file, and what stands for its names.
    pub substitution: Substitution,
    /// The line's trailing `for`, in whose scope the arguments are.
    pub loops: Vec<Loop>,
}

impl Citation {
    pub fn lemma(&self) -> &Arc<Lemma> {
        &self.substitution.lemma
    }
}

/// A formula of a lemma. A trailing `for` has become [`Fold::All`]; a random formula is about every outcome.
#[derive(Clone, Debug)]
pub struct Line {
    pub role: Role,
    /// Unique in the lemma, whatever the letter case.
    pub name: String,
    pub text: String,
    pub formula: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Assume,
    Step,
    Show,
    /// A step that is a hypothesis of the citation at this position.
    Required(usize),
    /// A conclusion of the citation at this position. It follows from that lemma and all its `Required` lines, where
    /// those are defined as that lemma reads them.
    Cited(usize),
}
