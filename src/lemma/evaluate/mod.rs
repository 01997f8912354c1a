//! The value of an expression on one instance, in exact arithmetic or in floats.

mod array;
mod assignment;
mod chance;
mod functions;
mod judge;
mod loops;
mod relations;
mod scalar;

use std::cmp::Ordering;

pub use array::Array;
pub use assignment::{Assignment, Variable};
pub use judge::{Judgement, Sides};
pub use loops::Layout;
use rustc_hash::FxHashMap;
pub use scalar::{Analytic, Scalar};

use super::tree::{Dim, Expr, Kind, Lemma, Local, Op, Shape};
use crate::exact::{Rational, Real};

/// The most work on one instance, in operations on small fractions: a few seconds, and some 100 MB.
pub const MAX_WORK: u64 = 50_000_000;
/// The most entries in one value.
const MAX_ENTRIES: usize = 1 << 20;
/// The most expressions that wait for one another, through the members of families.
const MAX_DEPTH: usize = 300;
/// Making or keeping an entry costs this much, which bounds memory by work.
const ENTRY_WORK: u64 = 2;
/// Proving a tie between irrationals costs this much; an elimination that meets one, or a tie left open, the next.
const TIE_WORK: u64 = 5000;
const DOUBT_WORK: u64 = 500_000;

const NOT_WHOLE: &str = "it should be a whole number";

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck<'a> {
    /// This part is undefined, for this reason.
    Undefined(&'a Expr, &'static str),
    /// A comparison stayed open at the highest precision.
    TooClose,
    OverLimit,
}

pub type Evaluated<'a, T> = Result<T, Stuck<'a>>;

/// Evaluates any number of expressions on one instance, and remembers what they share.
pub struct Evaluator<'a, S = Real> {
    pub lemma: &'a Lemma,
    pub values: &'a Assignment<S>,
    /// What is left of the limit on work.
    pub work: u64,
    outcome: usize,
    locals: Vec<(&'a Local, Array<S>)>,
    known: FxHashMap<(&'a Expr, usize), Array<S>>,
    families: loops::Families<'a, S>,
    probabilities: Vec<S>,
    depth: usize,
}

impl<'a, S: Scalar> Evaluator<'a, S> {
    /// The givens that the expressions use must have values of the right [`Layout`].
    pub fn new(lemma: &'a Lemma, values: &'a Assignment<S>) -> Self {
        Self {
            lemma,
            values,
            work: MAX_WORK,
            outcome: 0,
            locals: Vec::new(),
            known: FxHashMap::default(),
            families: loops::Families::default(),
            probabilities: Vec::new(),
            depth: 0,
        }
    }

    /// Gives a `let` another value: a planted fault.
    pub fn preset(&mut self, definition: &'a Expr, value: Array<S>) {
        self.known.insert((definition, 0), value);
    }

    /// Evaluates at one outcome, which is otherwise the first.
    pub fn at_outcome<T>(&mut self, outcome: usize, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.outcome, outcome);
        let result = evaluate(self);
        self.outcome = outer;
        result
    }

    pub fn value(&mut self, expr: &'a Expr) -> Evaluated<'a, Array<S>> {
        self.spend(1)?;
        let is_dear = match &expr.kind {
            Kind::Number(value) => return Ok(Array::Number(S::of(value))),
            Kind::Size(size) => return Ok(Array::Number(S::whole(self.values.sizes[*size] as i64))),
            Kind::Local(local) => {
                let bound = self.locals.iter().rev().find(|(bound, _)| bound.id == local.id);
                return Ok(bound.expect("a loop variable is used in its loop").1.clone());
            }
            Kind::Given(..) | Kind::Member(..) => false,
            Kind::Apply(Op::Expectation, _) => true,
            Kind::Apply(op, operands) => expr.size > 40 || (*op != Op::Entry && operands[0].shape != Shape::Number),
            _ => true,
        };
        let key = (is_dear && expr.free.is_empty()).then_some((expr, if expr.is_random { self.outcome } else { 0 }));
        if let Some(known) = key.and_then(|key| self.known.get(&key)) {
            return Ok(known.clone());
        }
        let value = self.deeper(|this| this.compute(expr));
        if let (Some(key), Ok(value)) = (key, &value) {
            self.spend(8)?;
            self.known.insert(key, value.clone());
        }
        value
    }

    pub fn number(&mut self, expr: &'a Expr) -> Evaluated<'a, S> {
        Ok(self.value(expr)?.number().clone())
    }

    pub fn holds(&mut self, formula: &'a Expr) -> Evaluated<'a, bool> {
        Ok(self.value(formula)?.number().approximate() != 0.0)
    }

    fn compute(&mut self, expr: &'a Expr) -> Evaluated<'a, Array<S>> {
        match &expr.kind {
            Kind::Given(given, indices) => {
                let member = if indices.is_empty() { 0 } else { self.given_member(expr, *given, indices)? };
                let variable = &self.values.givens[*given][member];
                self.spend(variable.picks.len() as u64)?;
                Ok(variable.at(self.outcome))
            }
            Kind::Member(family, indices) => self.defined_member(expr, *family, indices),
            Kind::Named(_, body) => self.value(body),
            Kind::Identity => self.filled(&expr.shape, |i, j| i == j),
            Kind::Ones => self.filled(&expr.shape, |_, _| true),
            Kind::Apply(op, operands) => self.apply(expr, *op, operands),
            Kind::Over(fold, loops, body) => self.fold(expr, *fold, loops, body),
            _ => self.filled(&expr.shape, |_, _| false),
        }
    }

    /// The operations that choose what to evaluate. The others take the values of all their operands.
    fn apply(&mut self, expr: &'a Expr, op: Op, operands: &'a [Expr]) -> Evaluated<'a, Array<S>> {
        let holds = match (op, operands) {
            (Op::And | Op::Or, _) => {
                let decisive = op == Op::Or;
                for operand in operands {
                    if self.holds(operand)? == decisive {
                        return Ok(truth(decisive));
                    }
                }
                !decisive
            }
            (Op::Not, [p]) => !self.holds(p)?,
            (Op::Implies, [p, q]) => !self.holds(p)? || self.holds(q)?,
            (Op::Iff, [p, q]) => self.holds(p)? == self.holds(q)?,
            (Op::Indicator, [p]) => self.holds(p)?,
            (Op::If, [condition, yes, no]) => {
                return self.holds(condition).and_then(|c| self.value(if c { yes } else { no }));
            }
            (Op::Expectation, [x]) => return self.expectation(x),
            (Op::Independent | Op::Iid, _) => self.are_independent(operands, op == Op::Iid)?,
            (_, [x]) => return self.value(x).and_then(|x| self.function(expr, op, &[x])),
            (_, [x, y]) => {
                let values = [self.value(x)?, self.value(y)?];
                return self.function(expr, op, &values);
            }
            _ => {
                let values = operands.iter().map(|operand| self.value(operand)).collect::<Result<Vec<_>, _>>()?;
                return self.function(expr, op, &values);
            }
        };
        Ok(truth(holds))
    }

    fn filled(&mut self, shape: &'a Shape, is_one: fn(usize, usize) -> bool) -> Evaluated<'a, Array<S>> {
        let [height, width] = self.extents(shape)?;
        self.room(height, width)?;
        Ok(Array::from_fn(height, width, |i, j| S::whole(is_one(i, j).into())))
    }

    pub fn extents(&mut self, shape: &'a Shape) -> Evaluated<'a, [usize; 2]> {
        let Shape::Matrix(height, width) = shape else { return Ok([1, 1]) };
        Ok([self.extent(height)?, self.extent(width)?])
    }

    fn extent(&mut self, dim: &'a Dim) -> Evaluated<'a, usize> {
        let mut total = S::whole(0);
        for (atoms, coefficient) in dim.terms() {
            let mut term = S::of(coefficient);
            for atom in atoms {
                term = term.times(self.value(atom)?.number());
            }
            total = total.plus(&term);
        }
        let Some(total) = self.integer(&total)? else {
            return Err(dim.atoms().next().map_or(Stuck::OverLimit, |atom| Stuck::Undefined(atom, NOT_WHOLE)));
        };
        total
            .to_i64()
            .and_then(|total| usize::try_from(total).ok())
            .filter(|&total| total <= MAX_ENTRIES)
            .ok_or(Stuck::OverLimit)
    }

    fn whole(&mut self, expr: &'a Expr) -> Evaluated<'a, i64> {
        let value = self.value(expr)?;
        match self.integer(value.number())? {
            Some(whole) => whole.to_i64().ok_or(Stuck::OverLimit),
            None => Err(Stuck::Undefined(expr, NOT_WHOLE)),
        }
    }

    /// The number, if it is whole.
    fn integer(&mut self, number: &S) -> Evaluated<'a, Option<Rational>> {
        if let Some(value) = number.constant() {
            return Ok(value.is_integer().then_some(value));
        }
        let floor = self.floor(number)?;
        Ok(self.order(number, &S::of(&floor))?.is_eq().then_some(floor))
    }

    fn floor(&mut self, number: &S) -> Evaluated<'a, Rational> {
        self.spend(20 * number.cost())?;
        if number.constant().is_none() && number.approximate().is_infinite() {
            return Err(Stuck::OverLimit);
        }
        number.floor().ok_or(Stuck::TooClose)
    }

    fn order(&mut self, x: &S, y: &S) -> Evaluated<'a, Ordering> {
        let order = x.order(y).ok_or(Stuck::TooClose)?;
        // A tie between irrationals takes far longer than any other comparison.
        let is_deep = S::IS_EXACT && order.is_eq() && (x.constant().is_none() || y.constant().is_none());
        self.spend(if is_deep { TIE_WORK } else { x.cost().max(y.cost()) })?;
        Ok(order)
    }

    fn deeper<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> Evaluated<'a, T>) -> Evaluated<'a, T> {
        if self.depth == MAX_DEPTH {
            return Err(Stuck::OverLimit);
        }
        self.depth += 1;
        let result = evaluate(self);
        self.depth -= 1;
        result
    }

    fn room(&mut self, height: usize, width: usize) -> Evaluated<'a, ()> {
        let entries = height.checked_mul(width).filter(|&entries| entries <= MAX_ENTRIES).ok_or(Stuck::OverLimit)?;
        self.spend(ENTRY_WORK * entries as u64)
    }

    fn spend(&mut self, work: u64) -> Evaluated<'a, ()> {
        self.work = self.work.saturating_sub(work);
        if self.work == 0 { Err(Stuck::OverLimit) } else { Ok(()) }
    }
}

fn truth<S: Scalar>(holds: bool) -> Array<S> {
    Array::Number(S::whole(holds.into()))
}

/// An answer that was too close to call is none.
fn decided<'a, T>(answer: Option<T>) -> Evaluated<'a, T> {
    answer.ok_or(Stuck::TooClose)
}
