//! Shapes, whose heights and widths are compared as polynomials in the sizes.

use super::{Expr, Fold, Kind, Op};
use crate::exact::Rational;

/// A product of sums is multiplied out only up to this many terms and this degree.
const MOST_TERMS: usize = 32;
const MOST_DEGREE: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Truth,
    Number,
    /// A height and a width, not both 1. A vector has width 1.
    Matrix(Dim, Dim),
}

impl Shape {
    pub fn matrix(height: Dim, width: Dim) -> Self {
        if height.is_one() && width.is_one() { Self::Number } else { Self::Matrix(height, width) }
    }

    pub fn vector(length: Dim) -> Self {
        Self::matrix(length, Dim::one())
    }

    pub fn square(size: Dim) -> Self {
        Self::matrix(size.clone(), size)
    }

    pub fn height(&self) -> Dim {
        if let Self::Matrix(height, _) = self { height.clone() } else { Dim::one() }
    }

    pub fn width(&self) -> Dim {
        if let Self::Matrix(_, width) = self { width.clone() } else { Dim::one() }
    }

    pub fn transposed(&self) -> Self {
        Self::matrix(self.width(), self.height())
    }

    /// Whether it is a column, a row or a number.
    pub fn is_list(&self) -> bool {
        match self {
            Self::Matrix(height, width) => height.is_one() || width.is_one(),
            other => *other == Self::Number,
        }
    }

    pub fn is_square(&self) -> bool {
        *self != Self::Truth && self.height() == self.width()
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Expr> {
        let dims = if let Self::Matrix(height, width) = self { Some([height, width]) } else { None };
        dims.into_iter().flatten().flat_map(Dim::atoms)
    }

    pub fn replace(&self, change: &dyn Fn(&Expr) -> Option<Expr>) -> Self {
        match self {
            Self::Matrix(height, width) => Self::matrix(height.replace(change), width.replace(change)),
            other => other.clone(),
        }
    }
}

/// A height or a width: a polynomial that is never negative, in a canonical order.
///
/// Its atoms are sizes, and expressions that are compared only as they are written, such as `max(0, k)`. With such
/// an atom it may be 0, or undefined. So an atom that is more than a name never cancels: its term stays, times 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dim(Vec<(Vec<Expr>, Rational)>);

impl Dim {
    pub fn one() -> Self {
        Self::constant(Rational::ONE)
    }

    /// The greater of this number and 0.
    pub fn of(length: &Expr) -> Self {
        let polynomial = Self::polynomial(length);
        if polynomial.least().is_some_and(|least| !least.is_negative()) {
            return polynomial;
        }
        Self::atom(Expr::apply(Op::Max, [Expr::number(0), polynomial.expr()], Shape::Number))
    }

    /// The same for a number that is known to have a value, so that any term may cancel.
    pub fn of_defined(length: &Expr) -> Self {
        let mut polynomial = Self::polynomial(length);
        polynomial.0.retain(|(_, coefficient)| !coefficient.is_zero());
        Self::of(&polynomial.expr())
    }

    pub fn is_one(&self) -> bool {
        self.as_constant() == Some(&Rational::ONE)
    }

    pub fn as_constant(&self) -> Option<&Rational> {
        match &self.0[..] {
            [(atoms, value)] if atoms.is_empty() => Some(value),
            _ => None,
        }
    }

    /// The position of the size that this is, if it is just one.
    pub fn as_size(&self) -> Option<usize> {
        let [(atoms, coefficient)] = &self.0[..] else { return None };
        match &atoms[..] {
            [atom] if *coefficient == Rational::ONE => {
                if let Kind::Size(size) = atom.kind {
                    Some(size)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    /// Whether it is a whole number from 1, whatever the sizes are.
    pub fn is_positive(&self) -> bool {
        self.atoms().all(|atom| matches!(atom.kind, Kind::Size(_))) && self.least().is_some_and(|x| x.is_positive())
    }

    pub fn terms(&self) -> &[(Vec<Expr>, Rational)] {
        &self.0
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Expr> {
        self.0.iter().flat_map(|(atoms, _)| atoms)
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::collect(self.0.iter().chain(&other.0).cloned())
    }

    pub fn times(&self, other: &Self) -> Self {
        let degree = |dim: &Self| dim.0.iter().map(|(atoms, _)| atoms.len()).max().unwrap_or(0);
        let bits = |dim: &Self| dim.0.iter().map(|(_, value)| value.bits()).max().unwrap_or(0);
        let is_small = self.0.len() * other.0.len() <= MOST_TERMS
            && degree(self) + degree(other) <= MOST_DEGREE
            && bits(self) + bits(other) <= 128;
        if !is_small {
            return Self::atom(Expr::apply(Op::Multiply, [self.expr(), other.expr()], Shape::Number));
        }
        if self.0.is_empty() || other.0.is_empty() {
            return Self::collect(self.0.iter().chain(&other.0).map(|(atoms, _)| (atoms.clone(), Rational::ZERO)));
        }
        Self::collect(itertools::iproduct!(&self.0, &other.0).map(|((x, a), (y, b))| ([&x[..], y].concat(), a * b)))
    }

    /// Its value, as an expression.
    pub fn expr(&self) -> Expr {
        let term = |(atoms, coefficient): &(Vec<Expr>, Rational)| {
            let scale = (atoms.is_empty() || *coefficient != Rational::ONE).then(|| Expr::number(coefficient));
            scale.into_iter().chain(atoms.clone()).reduce(|x, y| Expr::apply(Op::Multiply, [x, y], Shape::Number))
        };
        let mut terms: Vec<_> = self.0.iter().filter_map(term).collect();
        match terms.len() {
            0 => Expr::number(0),
            1 => terms.remove(0),
            _ => Expr::apply(Op::Add, terms, Shape::Number),
        }
    }

    pub fn replace(&self, change: &dyn Fn(&Expr) -> Option<Expr>) -> Self {
        Self::of(&self.expr().replace(change))
    }

    fn constant(value: Rational) -> Self {
        Self::collect([(Vec::new(), value)])
    }

    fn atom(atom: Expr) -> Self {
        Self(vec![(vec![atom], Rational::ONE)])
    }

    fn polynomial(expr: &Expr) -> Self {
        let expr = expr.unnamed();
        let Kind::Apply(op, operands) = &expr.kind else {
            return expr.literal().map_or_else(|| Self::atom(expr.clone()), |value| Self::constant(value.clone()));
        };
        match (op, &operands[..]) {
            (Op::Add, terms) => Self::collect(terms.iter().flat_map(|term| Self::polynomial(term).0)),
            (Op::Negate, [x]) => Self::collect(Self::polynomial(x).0.into_iter().map(|(atoms, a)| (atoms, -a))),
            (Op::Multiply, [x, y]) if x.shape == Shape::Number => Self::polynomial(x).times(&Self::polynomial(y)),
            (Op::Power, [x, exponent]) if exponent.literal() == Some(&2.into()) => {
                let base = Self::polynomial(x);
                base.times(&base)
            }
            (Op::Max, [zero, x]) if zero.literal() == Some(&Rational::ZERO) => Self::of(x),
            _ => Self::atom(expr.clone()),
        }
    }

    /// A lower bound, if the polynomial is whole and grows with atoms that are never negative.
    fn least(&self) -> Option<Rational> {
        let least_atom = |atom: &Expr| match &atom.kind {
            Kind::Size(_) => Some(Rational::ONE),
            Kind::Apply(Op::Max, operands) if operands[0].literal() == Some(&Rational::ZERO) => Some(Rational::ZERO),
            Kind::Over(Fold::Sum, _, body) if body.literal() == Some(&Rational::ONE) => Some(Rational::ZERO),
            _ => None,
        };
        let least_term = |(atoms, coefficient): &(Vec<Expr>, Rational)| {
            let grows = coefficient.is_integer() && (atoms.is_empty() || coefficient.is_positive());
            Some(coefficient * atoms.iter().map(least_atom).product::<Option<Rational>>().filter(|_| grows)?)
        };
        self.0.iter().map(least_term).sum()
    }

    fn collect(terms: impl IntoIterator<Item = (Vec<Expr>, Rational)>) -> Self {
        let mut sum: Vec<(Vec<Expr>, Rational)> = Vec::new();
        for (mut atoms, coefficient) in terms {
            atoms.sort_by_key(|atom| atom.fingerprint());
            match sum.iter_mut().find(|(known, _)| *known == atoms) {
                Some((_, total)) => *total += coefficient,
                None => sum.push((atoms, coefficient)),
            }
        }
        sum.retain(|(atoms, coefficient)| !coefficient.is_zero() || atoms.iter().any(|atom| atom.size > 1));
        sum.sort_by_cached_key(|(atoms, _)| {
            (atoms.is_empty(), atoms.iter().map(|atom| atom.fingerprint()).collect::<Vec<_>>())
        });
        Self(sum)
    }
}
