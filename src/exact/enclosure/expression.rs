//! The record of how an irrational number was built, from which it can be enclosed at any precision.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::Real;
use super::dyadic::Mantissa;
use super::interval::Interval;
use crate::exact::Rational;

/// Bisection asks its oracle once a bit, so it stops well short of the precision of the series.
const MOST_BISECTIONS: i64 = 256;

/// Says how a hidden number compares with any rational.
pub(super) type Oracle = Box<dyn Fn(&Rational) -> Ordering + Send + Sync>;

pub(super) enum Expression {
    Sum(Vec<Real>),
    Product([Real; 2]),
    Power(Real, Rational),
    Exp(Real),
    Ln(Real),
    /// A number between two bounds, which only an oracle can narrow.
    Located {
        low: Rational,
        high: Rational,
        oracle: Option<Oracle>,
    },
    /// What is kept of an expression too large to walk again; nothing, if it is undefined.
    Enclosed(Option<Interval<BigInt>>),
}

impl Expression {
    pub fn operands(&self) -> &[Real] {
        match self {
            Self::Sum(terms) => terms,
            Self::Product(factors) => factors,
            Self::Power(x, _) | Self::Exp(x) | Self::Ln(x) => std::slice::from_ref(x),
            Self::Located { .. } | Self::Enclosed(_) => &[],
        }
    }

    /// Whether the two apply one operation to the same operands.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Sum(a), Self::Sum(b)) => a.len() == b.len() && a.iter().zip(b).all(|(x, y)| x.is_same(y)),
            (Self::Product([a, b]), Self::Product([c, d])) => a.is_same(c) && b.is_same(d),
            (Self::Power(x, p), Self::Power(y, q)) => p == q && x.is_same(y),
            (Self::Exp(x), Self::Exp(y)) | (Self::Ln(x), Self::Ln(y)) => x.is_same(y),
            _ => false,
        }
    }

    /// An enclosure, given a way to enclose each operand.
    pub fn enclose<M: Mantissa>(
        &self,
        precision: i64,
        operand: impl Fn(&Real) -> Option<Interval<M>>,
    ) -> Option<Interval<M>> {
        match self {
            Self::Sum(terms) => {
                let (first, rest) = terms.split_first()?;
                rest.iter().try_fold(operand(first)?, |sum, term| sum.add(&operand(term)?))
            }
            Self::Product([x, y]) => operand(x)?.mul(&operand(y)?),
            Self::Power(x, exponent) => operand(x)?.power(exponent),
            Self::Exp(x) => operand(x)?.exp(),
            Self::Ln(x) => operand(x)?.ln(),
            Self::Located { low, high, .. } => Some(Interval::between(low, high, precision)),
            Self::Enclosed(interval) => Some(Interval::convert(interval.as_ref()?, precision)),
        }
    }

    /// An enclosure computed afresh from the leaves.
    pub fn refine(&self, precision: i64) -> Option<Interval<BigInt>> {
        let Self::Located { low, high, oracle: Some(oracle) } = self else {
            return self.enclose(precision, |operand| operand.refine(precision));
        };
        let (mut low, mut high) = (low.clone(), high.clone());
        for _ in 0..precision.min(MOST_BISECTIONS) {
            let middle = (&low + &high) / 2;
            if oracle(&middle).is_lt() { high = middle } else { low = middle }
        }
        Some(Interval::between(&low, &high, precision))
    }
}
