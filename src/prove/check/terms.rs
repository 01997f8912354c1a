//! The value and the sign of a term.

use super::formula::{Formula, Sign, literal, open};
use super::{Checked, Fact, Flaw, Kernel, Poly, Term, ensure};
use crate::exact::Rational;
use crate::lemma::tree::{Expr, Shape};

impl Sign {
    pub fn implies(self, other: Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Zero, Self::Nonnegative) | (Self::Positive, Self::Nonnegative | Self::Nonzero)
            )
    }

    fn plus(self, other: Self) -> Checked<Self> {
        match (self, other) {
            (Self::Zero, sign) | (sign, Self::Zero) => Ok(sign),
            (Self::Nonzero, _) | (_, Self::Nonzero) => Err(Flaw::Sign),
            (Self::Nonnegative, sign) | (sign, _) => Ok(sign),
        }
    }

    fn times(self, other: Self) -> Checked<Self> {
        match (self, other) {
            (Self::Zero, _) | (_, Self::Zero) => Ok(Self::Zero),
            (Self::Positive, sign) | (sign, Self::Positive) => Ok(sign),
            _ => ensure(self == other, Flaw::Sign).map(|()| self),
        }
    }
}

impl Kernel {
    /// Checks that `multiplier` times the value that the claim speaks of is `sum`, and that this gives its sign.
    pub(super) fn combine(&mut self, claim: &Expr, sum: &Term<Expr>, multiplier: Option<&Term<Expr>>) -> Checked<()> {
        let (wanted, mut value) = self.comparison(claim)?;
        if let Some(multiplier) = multiplier {
            let (sign, multiplier) = self.term(multiplier)?;
            let needed = if matches!(wanted, Sign::Zero | Sign::Nonzero) { Sign::Nonzero } else { Sign::Positive };
            ensure(sign.implies(needed), Flaw::Sign)?;
            value = self.algebra.multiply(&multiplier, &value)?;
        }
        let (sign, sum) = self.term(sum)?;
        ensure(sign.implies(wanted), Flaw::Sign)?;
        ensure(value == sum, Flaw::Unequal)
    }

    pub fn comparison(&mut self, formula: &Expr) -> Checked<(Sign, Poly)> {
        let (sign, value) = literal(formula).ok_or(Flaw::Form)?;
        Ok((sign, self.algebra.normal(&value)?))
    }

    /// Only a number is ever positive or nonzero.
    pub fn term(&mut self, term: &Term<Expr>) -> Checked<(Sign, Poly)> {
        match term {
            Term::Fact(fact) => self.cite(*fact).and_then(|formula| self.comparison(&formula)),
            Term::Number(value) if value.is_zero() => Ok((Sign::Zero, Poly::constant(value))),
            Term::Number(value) if value.is_negative() => Ok((Sign::Nonzero, Poly::constant(value))),
            Term::Number(value) => Ok((Sign::Positive, Poly::constant(value))),
            Term::Square(root) => Ok((Sign::Nonnegative, self.around(&Poly::constant(&Rational::ONE), root)?)),
            Term::Squared(root) => {
                let (sign, root) = self.term(root)?;
                ensure(root.shape == Shape::Number, Flaw::Shapes)?;
                Ok((if sign == Sign::Nonzero { Sign::Positive } else { sign }, self.algebra.multiply(&root, &root)?))
            }
            Term::Add(terms) => {
                let first = self.term(terms.first().unwrap_or(&Term::Number(Rational::ZERO)))?;
                terms.iter().skip(1).try_fold(first, |(sign, sum), term| {
                    let (next, value) = self.term(term)?;
                    Ok((sign.plus(next)?, self.algebra.add(sum, &value)?))
                })
            }
            Term::Multiply(terms) => {
                terms.iter().try_fold((Sign::Positive, Poly::constant(&Rational::ONE)), |(sign, product), term| {
                    let (next, value) = self.term(term)?;
                    ensure(product.shape == Shape::Number || value.shape == Shape::Number, Flaw::Shapes)?;
                    Ok((sign.times(next)?, self.algebra.multiply(&product, &value)?))
                })
            }
            Term::Times { left, term, right } => {
                let (sign, mut value) = self.term(term)?;
                ensure(sign == Sign::Zero, Flaw::Sign)?;
                if let Some(left) = left {
                    value = self.algebra.normal(left).and_then(|left| self.algebra.multiply(&left, &value))?;
                }
                if let Some(right) = right {
                    value = self.algebra.normal(right).and_then(|right| self.algebra.multiply(&value, &right))?;
                }
                Ok((sign, value))
            }
            Term::Around { term, by } => {
                let (sign, value) = self.term(term)?;
                Ok((sign.times(Sign::Nonnegative)?, self.around(&value, by)?))
            }
            Term::Transpose(term) => self.term(term).map(|(sign, value)| (sign, self.algebra.transpose(&value))),
            Term::Trace(term) => self.term(term).and_then(|(sign, value)| Ok((sign, self.algebra.trace(&value)?))),
            Term::Sum(fact) => {
                let Formula::All(each, body) = open(&self.cite(*fact)?) else { return Err(Flaw::Form) };
                let (sign, value) = self.comparison(&body)?;
                // A range may be empty.
                let count = if each.length().is_some() { Sign::Positive } else { Sign::Nonnegative };
                Ok((sign.plus(sign)?.times(count)?, self.algebra.total(Some(&each), &value)?))
            }
            Term::Expectation(fact) => {
                let (sign, value) = self.cite(*fact).and_then(|formula| self.comparison(&formula))?;
                ensure(self.supposed(*fact).all(|formula| !formula.is_random), Flaw::Supposition)?;
                Ok((sign.plus(sign)?, self.algebra.total(None, &value)?))
            }
        }
    }

    /// u' middle u.
    fn around(&mut self, middle: &Poly, u: &Expr) -> Checked<Poly> {
        let u = self.algebra.normal(u)?;
        let right = self.algebra.multiply(middle, &u)?;
        self.algebra.multiply(&self.algebra.transpose(&u), &right)
    }

    /// The formulas that a fact supposes.
    pub fn supposed(&self, fact: Fact) -> impl Iterator<Item = &Expr> {
        self.suppositions(fact).iter().map(|&supposition| self.formula(supposition))
    }
}
