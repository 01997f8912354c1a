//! Formal sums of exponentials, on which equalities between expectations can be decided.

use std::collections::BTreeMap;
use std::fmt;

use itertools::iproduct;

use crate::exact::{Rational, Real};

/// A power is multiplied out only if it cannot have more terms than this.
const MOST_TERMS: usize = 200;

/// Σ cᵢ exp(qᵢ), with rational cᵢ and qᵢ. It is collected from pairs (cᵢ, qᵢ).
///
/// By the Lindemann-Weierstrass theorem two such sums are equal only when their terms are, so `==` is the
/// equality of the numbers. Equal sums become one and the same [`Real`], so their comparison is `Equal`.
#[derive(Clone, PartialEq, Eq)]
pub struct ExpSum(BTreeMap<Rational, Rational>);

impl ExpSum {
    /// A rational power, multiplied out where it is whole and short, so that a tie stays decidable.
    pub fn pow(&self, exponent: impl Into<Rational>) -> Real {
        let exponent = exponent.into();
        let is_short = |n: &usize| *n <= MOST_TERMS && self.0.len().saturating_pow(*n as u32) <= MOST_TERMS.pow(2);
        match exponent.to_i64().and_then(|n| usize::try_from(n).ok()).filter(is_short) {
            Some(n) => std::iter::repeat_n(self.clone(), n).product::<Self>().into(),
            None => Real::from(self).pow(exponent),
        }
    }
}

impl FromIterator<(Rational, Rational)> for ExpSum {
    fn from_iter<I: IntoIterator<Item = (Rational, Rational)>>(terms: I) -> Self {
        let mut sum = BTreeMap::<_, Rational>::new();
        for (coefficient, exponent) in terms {
            *sum.entry(exponent).or_default() += coefficient;
        }
        sum.retain(|_, coefficient| !coefficient.is_zero());
        Self(sum)
    }
}

impl std::iter::Product for ExpSum {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::from_iter([(Rational::ONE, Rational::ZERO)]), |a, b| {
            iproduct!(&a.0, &b.0).map(|((p, c), (q, d))| (c * d, p + q)).collect()
        })
    }
}

impl From<&ExpSum> for Real {
    fn from(sum: &ExpSum) -> Self {
        sum.0.iter().map(|(exponent, coefficient)| coefficient * Self::from(exponent).exp()).sum()
    }
}

impl From<ExpSum> for Real {
    fn from(sum: ExpSum) -> Self {
        (&sum).into()
    }
}

impl fmt::Debug for ExpSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.0.iter().map(|(exponent, coefficient)| format!("{coefficient}·exp({exponent})"));
        f.write_str(&terms.collect::<Vec<_>>().join(" + "))
    }
}
