use std::cmp::Ordering;
use std::sync::Arc;

use num_bigint::BigInt;

use super::dyadic::WORD_PRECISION;
use super::expression::Expression;
use super::interval::Interval;
use crate::exact::Rational;

/// The precisions, in bits, that a comparison tries when word precision does not decide it.
pub(super) const PRECISIONS: [i64; 3] = [256, 1024, 4096];

/// An expression deeper or larger than this is replaced by its enclosure, which bounds every recursion.
const MOST_DEPTH: usize = 200;
const MOST_SIZE: usize = 20_000;

/// A real number: an exact rational where possible, and otherwise an expression that can be enclosed.
///
/// Clones are cheap. No operation panics: 1/0, ln 0 and √-1 are undefined, and so is whatever is built on
/// them. Every comparison with an undefined number is undecided.
///
/// ```
/// use shatterproof::exact::{Real, ratio};
///
/// let e = Real::from(1).exp();
/// assert!(e.compare(&ratio(2719, 1000).into()).is_some_and(|order| order.is_lt()));
/// assert_eq!((Real::from(2).sqrt() * Real::from(8).sqrt()).as_rational(), Some(&ratio(4, 1)));
/// ```
#[derive(Clone)]
pub struct Real(Repr);

#[derive(Clone)]
enum Repr {
    Exact(Rational),
    Built(Arc<Node>),
}

struct Node {
    expression: Expression,
    /// Computed at once, since it settles nearly every comparison.
    quick: Option<Interval<i128>>,
    depth: usize,
    size: usize,
}

impl Real {
    /// A number of which nothing is known.
    pub fn undefined() -> Self {
        Self::build(Expression::Enclosed(None))
    }

    /// A number known only to lie from `low` to `high`. A comparison is decided when both ends agree on it.
    pub fn between(low: Rational, high: Rational) -> Self {
        match low.cmp(&high) {
            Ordering::Less => Self::build(Expression::Located { low, high, oracle: None }),
            Ordering::Equal => low.into(),
            Ordering::Greater => Self::undefined(),
        }
    }

    /// The number from `low` to `high` that compares with each rational q as `oracle(q)` says.
    pub fn located(
        low: Rational,
        high: Rational,
        oracle: impl Fn(&Rational) -> Ordering + Send + Sync + 'static,
    ) -> Self {
        Self::build(Expression::Located { low, high, oracle: Some(Box::new(oracle)) })
    }

    /// The value, if it is known to be rational.
    pub fn as_rational(&self) -> Option<&Rational> {
        match &self.0 {
            Repr::Exact(value) => Some(value),
            Repr::Built(_) => None,
        }
    }

    /// The order of the two numbers, or `None` if enclosures of 4096 bits still overlap.
    ///
    /// Enclosures never show equality. `Equal` means equal rationals, or one and the same expression.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        if let (Some(x), Some(y)) = (self.as_rational(), other.as_rational()) {
            return Some(x.cmp(y));
        }
        self.quick()
            .zip(other.quick())
            .and_then(|(x, y)| x.separate(&y))
            .or_else(|| self.ask_oracle(other))
            .or_else(|| other.ask_oracle(self).map(Ordering::reverse))
            .or_else(|| (self.is_same(other) && self.is_defined()).then_some(Ordering::Equal))
            .or_else(|| self.compare_by_exponent(other))
            .or_else(|| other.compare_by_exponent(self).map(Ordering::reverse))
            .or_else(|| PRECISIONS.iter().find_map(|&bits| self.refine(bits)?.separate(&other.refine(bits)?)))
    }

    /// The greater of the two; undefined if their comparison is undecided.
    pub fn max(self, other: Self) -> Self {
        self.compare(&other).map_or_else(Self::undefined, |order| if order.is_lt() { other } else { self })
    }

    /// The lesser of the two; undefined if their comparison is undecided.
    pub fn min(self, other: Self) -> Self {
        self.compare(&other).map_or_else(Self::undefined, |order| if order.is_gt() { other } else { self })
    }

    pub(super) fn build(expression: Expression) -> Self {
        let nodes = || expression.operands().iter().filter_map(Self::node);
        let depth = 1 + nodes().map(|node| node.depth).max().unwrap_or(0);
        let size = 1 + nodes().map(|node| node.size).sum::<usize>();
        if depth > MOST_DEPTH || size > MOST_SIZE {
            return Self::build(Expression::Enclosed(expression.refine(PRECISIONS[0])));
        }
        let quick = expression.enclose(WORD_PRECISION, Self::quick);
        Self(Repr::Built(Arc::new(Node { expression, quick, depth, size })))
    }

    fn node(&self) -> Option<&Node> {
        match &self.0 {
            Repr::Exact(_) => None,
            Repr::Built(node) => Some(node),
        }
    }

    pub(super) fn expression(&self) -> Option<&Expression> {
        self.node().map(|node| &node.expression)
    }

    pub(super) fn quick(&self) -> Option<Interval<i128>> {
        match &self.0 {
            Repr::Exact(value) => Some(Interval::around(value, WORD_PRECISION)),
            Repr::Built(node) => node.quick.clone(),
        }
    }

    pub(super) fn refine(&self, precision: i64) -> Option<Interval<BigInt>> {
        match &self.0 {
            Repr::Exact(value) => Some(Interval::around(value, precision)),
            Repr::Built(node) => node.expression.refine(precision),
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Repr::Exact(x), Repr::Exact(y)) => x == y,
            (Repr::Built(x), Repr::Built(y)) => Arc::ptr_eq(x, y) || x.expression.is_same(&y.expression),
            _ => false,
        }
    }

    pub(super) fn is_defined(&self) -> bool {
        self.node().is_none_or(|node| node.quick.is_some()) || self.refine(PRECISIONS[0]).is_some()
    }

    /// Compares an eˣ that is too large or too small to enclose with a number that is not.
    fn compare_by_exponent(&self, other: &Self) -> Option<Ordering> {
        let exponent = self.extreme_exponent().filter(|_| other.extreme_exponent().is_none())?;
        if other.compare(&0.into())?.is_gt() { exponent.compare(&other.ln()) } else { Some(Ordering::Greater) }
    }

    /// The x for which this is eˣ, if x is defined and beyond the range of the series.
    pub(super) fn extreme_exponent(&self) -> Option<&Self> {
        let Expression::Exp(exponent) = self.expression()? else { return None };
        let is_enclosed = self.quick().is_some_and(|interval| interval.low.mantissa > 0);
        (!is_enclosed && exponent.is_defined()).then_some(exponent)
    }

    fn ask_oracle(&self, other: &Self) -> Option<Ordering> {
        match self.expression()? {
            Expression::Located { oracle: Some(oracle), .. } => Some(oracle(other.as_rational()?)),
            _ => None,
        }
    }
}

macro_rules! from_exact {
    ($($type:ty),*) => {$(
        impl From<$type> for Real {
            fn from(value: $type) -> Self {
                Self(Repr::Exact(value.into()))
            }
        }
    )*};
}
from_exact!(Rational, &Rational, i32, i64, usize);

impl From<&Self> for Real {
    fn from(value: &Self) -> Self {
        value.clone()
    }
}
