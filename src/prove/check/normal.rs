//! The normal form of a value.
//!
//! Here every expression has a value. The inverse of 0 is some number, an index out of range counts as 1, and so on.
//! That a line has a value in the language's own sense is a formula of its own: see `defined.rs`.

use itertools::Itertools;

use super::{Algebra, Checked, Flaw, Monomial, Poly, ensure};
use crate::exact::Rational;
use crate::lemma::tree::{Dim, Expr, Fold, Kind, Op, Shape, build};

/// A higher power is an atom.
const MAX_EXPONENT: u64 = 64;

impl Algebra {
    pub fn normal(&mut self, expr: &Expr) -> Checked<Poly> {
        if let Some(known) = self.normal_forms.get(expr).cloned() {
            self.spend(expr.size + known.terms.len())?;
            return Ok(known);
        }
        ensure(expr.shape != Shape::Truth, Flaw::Form)?;
        let poly = self.descend(expr, |algebra| algebra.work_out(expr))?;
        ensure(poly.shape == expr.shape, Flaw::Shapes)?;
        self.hold(poly.weight())?;
        self.normal_forms.insert(expr.clone(), poly.clone());
        Ok(poly)
    }

    /// The one expression that stands for all with the same normal form, be they values or formulas.
    pub fn canonical(&mut self, expr: &Expr) -> Checked<Expr> {
        if expr.shape == Shape::Truth {
            return self.proposition(expr).map(|formula| sorted(&formula));
        }
        let poly = self.normal(expr)?;
        self.hold(16 * poly.weight())?;
        Ok(self.expr(&poly))
    }

    /// The same node on canonical operands.
    pub(super) fn rebuilt(&mut self, expr: &Expr) -> Checked<Expr> {
        let mut all = |operands: &[Expr]| operands.iter().map(|operand| self.canonical(operand)).try_collect();
        let kind = match &expr.kind {
            Kind::Given(given, indices) => Kind::Given(*given, all(indices)?),
            Kind::Member(family, indices) => Kind::Member(*family, all(indices)?),
            Kind::Apply(op, operands) => Kind::Apply(*op, all(operands)?),
            Kind::Over(fold, loops, body) => return self.bound(*fold, loops, body, &expr.shape),
            leaf => leaf.clone(),
        };
        let is_variable = matches!(kind, Kind::Given(..) | Kind::Member(..));
        Ok(Expr::with_chance(kind, expr.shape.clone(), is_variable && expr.is_random))
    }

    fn work_out(&mut self, expr: &Expr) -> Checked<Poly> {
        match &expr.kind {
            Kind::Number(value) => Ok(Poly::constant(value)),
            Kind::Named(_, body) => self.normal(body),
            Kind::Zeros => Ok(Poly::zero(expr.shape.clone())),
            Kind::Identity => Ok(Poly::monomial(Monomial::default(), expr.shape.clone())),
            Kind::Ones if expr.shape == Shape::Number => Ok(Poly::constant(&Rational::ONE)),
            Kind::Apply(op, operands) => self.application(expr, *op, operands),
            Kind::Over(Fold::Sum, loops, body) => self.sum(loops, body),
            _ => match self.unfolded(expr)? {
                Some((_, body)) => self.normal(&body),
                None => self.opaque(expr),
            },
        }
    }

    fn opaque(&mut self, expr: &Expr) -> Checked<Poly> {
        let atom = self.rebuilt(expr)?;
        self.intern(atom, false)
    }

    fn application(&mut self, expr: &Expr, op: Op, operands: &[Expr]) -> Checked<Poly> {
        let product = |factors: &[Expr]| factors[1..].iter().fold(factors[0].clone(), |x, y| build::multiply(&x, y));
        let same = match (op, operands) {
            (Op::Add, _) => {
                return operands.iter().try_fold(Poly::zero(expr.shape.clone()), |sum, operand| {
                    let term = self.normal(operand)?;
                    self.add(sum, &term)
                });
            }
            (Op::Multiply, [x, y]) => {
                let left = self.normal(x)?;
                let right = self.normal(y)?;
                return self.multiply(&left, &right);
            }
            (Op::Negate, [x]) => return Ok(self.normal(x)?.scaled(&-Rational::ONE)),
            (Op::Transpose, [x]) => return self.normal(x).map(|poly| self.transpose(&poly)),
            (Op::Trace, [x]) => return self.normal(x).and_then(|poly| self.trace(&poly)),
            (Op::Expectation, [x]) => return self.normal(x).and_then(|poly| self.total(None, &poly)),
            (Op::Power, [base, exponent]) => return self.power(expr, base, exponent),
            (Op::Column, [x, index]) if x.kind == Kind::Identity => return self.unit(&x.shape.height(), index),
            (Op::Blocks(columns), _) => return self.blocks(operands, columns, &expr.shape),
            (Op::Divide, [x, y]) => build::multiply(x, &build::power(y, -1)),
            (Op::Min | Op::Max, [x, y, _, ..]) if operands.len() <= MAX_EXPONENT as usize => {
                let pair = Expr::apply(op, [x.clone(), y.clone()], Shape::Number);
                Expr::apply(op, [&[pair], &operands[2..]].concat(), Shape::Number)
            }
            (Op::Column, [x, j]) => build::multiply(x, &build::unit(x.shape.width(), j)),
            (Op::Row, [x, i]) => build::multiply(&build::transpose(x), &build::unit(x.shape.height(), i)),
            (Op::Entry, [x, i, j]) => product(&[
                build::transpose(&build::unit(x.shape.height(), i)),
                x.clone(),
                build::unit(x.shape.width(), j),
            ]),
            (Op::Sum, [x]) => {
                product(&[build::transpose(&build::ones(x.shape.height())), x.clone(), build::ones(x.shape.width())])
            }
            (Op::If, [condition, yes, no]) => {
                let change = build::multiply(&build::indicator(condition), &build::subtract(yes, no));
                build::add(vec![no.clone(), change], &expr.shape)
            }
            _ => return self.opaque(expr),
        };
        self.normal(&same)
    }

    /// A column of the identity.
    pub(super) fn unit(&mut self, length: &Dim, index: &Expr) -> Checked<Poly> {
        if length.is_one() {
            return Ok(Poly::constant(&Rational::ONE));
        }
        let index = self.canonical(index)?;
        self.intern(build::unit(length.clone(), &index), false)
    }

    fn power(&mut self, expr: &Expr, base: &Expr, exponent: &Expr) -> Checked<Poly> {
        let mut factor = self.normal(base)?;
        ensure(factor.shape.is_square(), Flaw::Shapes)?;
        let exponent = self.normal(exponent)?.as_constant().and_then(|exponent| exponent.to_i64());
        let Some(exponent) = exponent.filter(|exponent| exponent.unsigned_abs() <= MAX_EXPONENT) else {
            return self.opaque(expr);
        };
        if exponent < 0 {
            factor = match factor.as_constant().filter(|value| !value.is_zero()) {
                Some(value) => factor.scaled(&value.recip().squared()),
                None => self.intern(build::power(&self.expr(&factor), -1), false)?,
            };
        }
        let one = Poly::monomial(Monomial::default(), factor.shape.clone());
        (0..exponent.unsigned_abs()).try_fold(one, |power, _| self.multiply(&power, &factor))
    }

    /// The sum of the blocks, each carried to its place.
    fn blocks(&mut self, blocks: &[Expr], columns: usize, shape: &Shape) -> Checked<Poly> {
        let heights = blocks.iter().step_by(columns).map(|block| block.shape.height()).collect_vec();
        let widths = blocks.iter().take(columns).map(|block| block.shape.width()).collect_vec();
        let mut sum = Poly::zero(shape.clone());
        for (place, block) in blocks.iter().enumerate() {
            let block = self.normal(block)?;
            let left = self.embedding(&heights, place / columns)?;
            let right = self.embedding(&widths, place % columns)?;
            let placed = self.multiply(&left, &block)?;
            let placed = self.multiply(&placed, &self.transpose(&right))?;
            sum = self.add(sum, &placed)?;
        }
        Ok(sum)
    }

    /// The columns of the identity that belong to one part, as a product of the atoms `[I; 0]` and `[0; I]`.
    fn embedding(&mut self, parts: &[Dim], part: usize) -> Checked<Poly> {
        let mut product = Poly::monomial(Monomial::default(), Shape::square(parts[part].clone()));
        for split in (0..parts.len() - 1).take(part + 1).rev() {
            let upper = parts[split].clone();
            let lower = parts[split + 1..].iter().fold(Dim::default(), |total, dim| total.plus(dim));
            let whole = upper.plus(&lower);
            let halves = if split == part {
                [build::identity(upper.clone()), build::zeros(&Shape::matrix(lower, upper))]
            } else {
                [build::zeros(&Shape::matrix(upper, lower.clone())), build::identity(lower)]
            };
            let shape = Shape::matrix(whole, halves[0].shape.width());
            let half = self.intern(Expr::apply(Op::Blocks(1), halves, shape), false)?;
            self.spend(parts.len())?;
            product = self.multiply(&half, &product)?;
        }
        Ok(product)
    }
}

/// Inside an atom, neither the order nor the nesting of a conjunction matters.
fn sorted(formula: &Expr) -> Expr {
    match &formula.kind {
        Kind::Apply(Op::Not, denied) => build::not(&sorted(&denied[0])),
        Kind::Apply(Op::And, parts) => {
            let parts = parts.iter().map(sorted).collect_vec();
            build::and(parts.iter().flat_map(build::conjuncts).cloned().sorted_by_key(|part| part.fingerprint()))
        }
        _ => formula.clone(),
    }
}
