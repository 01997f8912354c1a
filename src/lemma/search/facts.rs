//! Hypotheses, taken apart into the equations and inequalities that an instance can be built to meet.

use crate::exact::Rational;
use crate::lemma::tree::build::{compare, multiply, transpose};
use crate::lemma::tree::{Adjective, Comparison, Expr, Fold, Kind, Lemma, Loop, Op, Shape};

/// The degree of whatever is not a polynomial of degree 2 or less.
const HIGH: u8 = 3;

/// Something that a hypothesis asks.
pub struct Fact {
    /// A comparison has its lesser side first.
    pub atom: Expr,
    pub loops: Vec<Loop>,
    /// The atom, for every round of the loops.
    pub formula: Expr,
    /// The givens that it depends on, in order.
    pub givens: Vec<usize>,
}

/// What an equation can be solved for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    Given(usize),
    /// The probabilities of one space.
    Space(usize),
}

impl Fact {
    pub fn sides(&self, comparison: Comparison) -> Option<&[Expr]> {
        self.atom.operands_of(Op::Compare(comparison))
    }

    pub fn is_equation(&self) -> bool {
        self.sides(Comparison::Equal).is_some()
    }

    pub fn is_strict(&self) -> bool {
        self.sides(Comparison::Below).is_some()
    }

    /// Whether it is an inequality between numbers or between matrices.
    pub fn has_order(&self) -> bool {
        self.is_inequality() || self.sides(Comparison::Precedes).is_some()
    }

    pub fn is_inequality(&self) -> bool {
        self.is_strict() || self.sides(Comparison::AtMost).is_some()
    }
}

/// Takes hypotheses apart. Of several alternatives, it keeps the one that `choose` picks, or else the choice.
pub struct Splitter<'a> {
    pub lemma: &'a Lemma,
    pub choose: &'a mut dyn FnMut(usize) -> usize,
    pub facts: Vec<Fact>,
}

impl Splitter<'_> {
    pub fn split(&mut self, formula: &Expr, loops: &[Loop]) {
        match &formula.unnamed().kind {
            Kind::Apply(Op::And, parts) => parts.iter().for_each(|part| self.split(part, loops)),
            Kind::Over(Fold::All, inner, body) => self.split(body, &[loops, inner].concat()),
            Kind::Apply(Op::Or, options) if loops.is_empty() && !formula.is_random => {
                match (self.choose)(options.len() + 1) {
                    0 => self.keep(formula.clone(), loops),
                    option => self.split(&options[option - 1], loops),
                }
            }
            Kind::Apply(Op::Compare(comparison), sides) => {
                let (lesser, comparison, greater) = comparison.ascending(sides[0].clone(), sides[1].clone());
                self.comparison(lesser, comparison, greater, loops);
            }
            Kind::Apply(Op::Is(adjective), subject) => self.adjective(*adjective, formula, &subject[0], loops),
            _ => self.keep(formula.clone(), loops),
        }
    }

    fn comparison(&mut self, left: Expr, comparison: Comparison, right: Expr, loops: &[Loop]) {
        let is_order = matches!(comparison, Comparison::Below | Comparison::AtMost);
        if let Some([x]) = left.operands_of(Op::Abs).or(left.operands_of(Op::NormInf)).filter(|_| is_order) {
            let opposite = Expr::apply(Op::Negate, [right.clone()], right.shape.clone());
            self.comparison(opposite, comparison, x.clone(), loops);
            return self.comparison(x.clone(), comparison, right, loops);
        }
        let has_root = [&left, &right].iter().any(|side| without_root(side).is_some());
        let are_numbers = left.shape == Shape::Number && right.shape == Shape::Number;
        let [left, right] = if comparison == Comparison::Equal && has_root && are_numbers {
            [left, right].map(|side| without_root(&side).unwrap_or_else(|| multiply(&side, &side)))
        } else {
            [left, right]
        };
        self.keep(compare(&left, comparison, &right), loops);
    }

    fn adjective(&mut self, adjective: Adjective, formula: &Expr, x: &Expr, loops: &[Loop]) {
        use Adjective::*;
        let mut equate = |left, right| self.comparison(left, Comparison::Equal, right, loops);
        if matches!(adjective, Symmetric | Psd | Pd | Projection) {
            equate(transpose(x), x.clone());
        }
        match adjective {
            Unit => equate(norm_squared(x), Expr::number(1)),
            Orthogonal => equate(multiply(&transpose(x), x), Expr::new(Kind::Identity, Shape::square(x.shape.width()))),
            Projection => equate(multiply(x, x), x.clone()),
            Probability => equate(Expr::apply(Op::Sum, [x.clone()], Shape::Number), Expr::number(1)),
            Diagonal => equate(diagonal_part(x), x.clone()),
            Positive | Nonnegative | Symmetric => {}
            Integer | Signs | Decreasing | Psd | Pd | Invertible => self.keep(formula.clone(), loops),
        }
        if matches!(adjective, Positive | Nonnegative | Probability) {
            let comparison = if adjective == Positive { Comparison::Below } else { Comparison::AtMost };
            self.comparison(Expr::number(0), comparison, x.clone(), loops);
        }
    }

    fn keep(&mut self, atom: Expr, loops: &[Loop]) {
        let formula = atom.clone().for_all(loops);
        let givens = givens_in(self.lemma, &formula);
        self.facts.push(Fact { atom: atom.unnamed().clone(), loops: loops.to_vec(), formula, givens });
    }
}

pub fn diagonal_part(x: &Expr) -> Expr {
    let diagonal = Expr::apply(Op::DiagonalOf, [x.clone()], Shape::vector(x.shape.height()));
    Expr::apply(Op::Diagonal, [diagonal], x.shape.clone())
}

fn norm_squared(x: &Expr) -> Expr {
    let square = if x.shape.height().is_one() { multiply(x, &transpose(x)) } else { multiply(&transpose(x), x) };
    if square.shape == Shape::Number { square } else { Expr::apply(Op::Trace, [square], Shape::Number) }
}

/// The square of a norm or a root, written without one.
fn without_root(x: &Expr) -> Option<Expr> {
    let radicand = x.operands_of(Op::Sqrt).map(|operands| operands[0].clone());
    radicand.or_else(|| Some(norm_squared(&x.operands_of(Op::Norm)?[0])))
}

/// The givens that an expression depends on, also through families.
pub fn givens_in(lemma: &Lemma, expr: &Expr) -> Vec<usize> {
    let mut givens = Vec::new();
    let mut families = Vec::new();
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        expr.walk(&mut |part| match part.kind {
            Kind::Given(given, _) => givens.push(given),
            Kind::Member(family, _) if !families.contains(&family) => {
                families.push(family);
                for (members, body) in &lemma.families[family].clauses {
                    pending.extend(members.loops.iter().flat_map(Loop::parts).chain(&members.indices).chain([body]));
                }
            }
            _ => {}
        });
    }
    givens.sort_unstable();
    givens.dedup();
    givens
}

/// The degree of an expression in these unknowns: 0, 1, 2 or more.
pub fn degree(expr: &Expr, unknowns: &[Unknown]) -> u8 {
    let most = |parts: &[Expr]| parts.iter().map(|part| degree(part, unknowns)).max().unwrap_or(0);
    let total = match &expr.kind {
        Kind::Given(given, indices) => u8::from(unknowns.contains(&Unknown::Given(*given))) + HIGH * most(indices),
        Kind::Member(..) => HIGH,
        Kind::Named(_, body) => degree(body, unknowns),
        Kind::Over(Fold::Sum | Fold::Vector | Fold::Matrix | Fold::All, loops, body) => {
            let range = loops.iter().flat_map(Loop::parts).map(|part| degree(part, unknowns)).max().unwrap_or(0);
            degree(body, unknowns) + HIGH * range
        }
        Kind::Apply(Op::Expectation, x) => u8::from(matches!(unknowns, [Unknown::Space(_)])) + most(x),
        Kind::Apply(Op::Multiply | Op::Hadamard | Op::Kron, factors) => most(&factors[..1]) + most(&factors[1..]),
        Kind::Apply(Op::Divide | Op::Entry | Op::Row | Op::Column, parts) => {
            most(&parts[..1]) + HIGH * most(&parts[1..])
        }
        Kind::Apply(Op::Power, parts) if parts[1].literal() == Some(&Rational::from(2)) => 2 * most(parts),
        Kind::Apply(
            Op::Add
            | Op::Negate
            | Op::Transpose
            | Op::Blocks(_)
            | Op::Compare(_)
            | Op::Sum
            | Op::Trace
            | Op::Diagonal
            | Op::DiagonalOf,
            parts,
        ) => most(parts),
        _ => HIGH * expr.children().into_iter().map(|part| degree(part, unknowns)).max().unwrap_or(0),
    };
    total.min(HIGH)
}
