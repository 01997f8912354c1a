//! Random numbers: the standard ones, moments, tails and linear combinations.

use itertools::Itertools;

use super::{ExpSum, Law};
use crate::exact::{Rational, Real, Vector, ratio};

/// The highest moment that is computed in search of a negative one.
const MOST_MOMENTS: i32 = 255;

impl Law {
    /// ±1, evenly.
    pub fn signs() -> Self {
        Self::either(ratio(-1, 1), Rational::ONE, ratio(1, 2))
    }

    /// ±`size` with total probability `p`, and otherwise 0.
    ///
    /// # Panics
    /// If `p` is not in [0, 1].
    pub fn sparse(size: impl Into<Rational>, p: Rational) -> Self {
        Self::either(Rational::ZERO, size.into(), p).combine(&Self::signs(), |x, sign| x * sign)
    }

    /// The law of Σ cᵢXᵢ for independent Xᵢ.
    ///
    /// # Panics
    /// If there is not one coefficient for each law.
    pub fn linear_combination(coefficients: &[Rational], laws: &[Self]) -> Self {
        laws.iter().zip_eq(coefficients).map(|(law, c)| law.scaled(c)).sum()
    }

    /// The law of the vector of independent Xᵢ.
    pub fn joint<'a>(laws: impl IntoIterator<Item = &'a Self>) -> Law<Vector> {
        let empty = Law::constant(Vector::default());
        laws.into_iter().fold(empty, |joint, law| joint.combine(law, |v, x| v.with_entry(x.clone())))
    }

    /// The law of cX.
    pub fn scaled(&self, c: &Rational) -> Self {
        self.map(|x| c * x)
    }

    /// The law of X².
    pub fn squared(&self) -> Self {
        self.map(Rational::squared)
    }

    /// E X.
    pub fn mean(&self) -> Rational {
        self.moment(1)
    }

    /// E Xⁿ.
    pub fn moment(&self, n: u16) -> Rational {
        self.expectation(|x| x.pow(n.into()))
    }

    /// E exp(tX).
    pub fn mgf(&self, t: &Rational) -> ExpSum {
        self.atoms().map(|(x, p)| (p.clone(), t * x)).collect()
    }

    /// `P[X ≤ bound]`.
    pub fn at_most(&self, bound: &Rational) -> Rational {
        self.probability(|x| x <= bound)
    }

    /// `P[X < bound]`.
    pub fn below(&self, bound: &Rational) -> Rational {
        self.probability(|x| x < bound)
    }

    /// `P[X ≥ bound]`.
    pub fn at_least(&self, bound: &Rational) -> Rational {
        self.probability(|x| x >= bound)
    }

    /// `P[X > bound]`, for any real bound.
    pub fn above(&self, bound: impl Into<Real>) -> Real {
        let bound = bound.into();
        self.probability_bounds(|x| Some(bound.compare(&x.into())?.is_lt()))
    }

    /// Whether E Xⁿ ≥ 0 for every n; `None` if the first 255 moments do not settle it.
    ///
    /// An odd moment is `Σ (P[a] - P[-a]) aⁿ` over a > 0. Once the term of the greatest a outweighs all the
    /// negative terms together, it does so at every higher n.
    pub fn has_nonnegative_moments(&self) -> Option<bool> {
        let sizes = self.map(Rational::abs);
        let excess = |a: &Rational| self.probability(|x| x == a) - self.probability(|x| *x == -a);
        let terms = sizes.values().map(|a| (a, excess(a))).filter(|(_, c)| !c.is_zero()).collect_vec();
        let Some((_, leading)) = terms.last() else { return Some(true) };
        if leading.is_negative() {
            return Some(false);
        }
        (1..=MOST_MOMENTS).step_by(2).find_map(|n| {
            let terms = terms.iter().map(|(a, c)| c * a.pow(n)).collect_vec();
            let against: Rational = terms.iter().filter(|term| term.is_negative()).sum();
            if terms.iter().sum::<Rational>().is_negative() {
                return Some(false);
            }
            (!(terms.last()? + against).is_negative()).then_some(true)
        })
    }
}
