//! The operations of the language, on tables of numbers.

use itertools::{Itertools, iproduct};

use super::MOST;
use crate::exact::Rational;
use crate::lemma::tree::build::{self, and, compare, equal, multiply, negate, not, subtract, versus_zero};
use crate::lemma::tree::{Adjective, Comparison, Expr, Op, Shape};
use crate::prove::check::{Algebra, Checked, Flaw, ensure};

/// The largest matrix whose minors are written out.
const MOST_MINOR: usize = 6;

/// A matrix by rows, a number, or one formula.
#[derive(Clone)]
pub struct Table {
    pub width: usize,
    pub entries: Vec<Expr>,
    /// Numbers that are all defined exactly when this is. An entry may have lost them, as `[1, 1 / x][1, 1]` has.
    pub risks: Vec<Expr>,
}

impl From<Expr> for Table {
    fn from(entry: Expr) -> Self {
        Self::new(1, vec![entry])
    }
}

fn sum(terms: impl IntoIterator<Item = Expr>) -> Expr {
    build::add(terms.into_iter().collect(), &Shape::Number)
}

fn number(op: Op, operands: impl Into<Vec<Expr>>) -> Expr {
    Expr::apply(op, operands, Shape::Number)
}

/// The formula, made undefined wherever one of the risks is.
pub fn guarded(risks: &[Expr], formula: Expr) -> Expr {
    let is_defined = versus_zero(&multiply(&Expr::number(0), &sum(risks.to_vec())), Comparison::Equal);
    if risks.is_empty() { formula } else { and([is_defined, formula]) }
}

impl Table {
    pub fn new(width: usize, entries: Vec<Expr>) -> Self {
        Self { width, entries, risks: Vec::new() }
    }

    pub fn from_fn(height: usize, width: usize, entry: impl Fn(usize, usize) -> Expr) -> Self {
        Self::new(width, iproduct!(0..height, 0..width).map(|(i, j)| entry(i, j)).collect())
    }

    /// Its value, if it is one number that is always defined and always the same.
    pub fn constant(&self, algebra: &mut Algebra) -> Option<Rational> {
        let [entry] = &self.entries[..] else { return None };
        algebra.normal(entry).ok()?.as_constant().filter(|_| self.risks.is_empty())
    }

    pub fn apply(op: Op, operands: &[Self], algebra: &mut Algebra) -> Checked<Self> {
        algebra.hold(32 * operands.iter().map(|operand| operand.entries.len() + operand.risks.len()).sum::<usize>())?;
        let x = operands.first().ok_or(Flaw::NoEntries)?;
        let y = operands.get(1).unwrap_or(x);
        let mut risks = operands.iter().flat_map(|operand| operand.risks.clone()).collect_vec();
        let all = operands.iter().flat_map(|operand| operand.entries.clone()).collect_vec();
        let mut whole = |of: &Self| of.constant(algebra).and_then(|value| value.to_i64()).ok_or(Flaw::NoEntries);
        let mut index = |of: &Self, length: usize| {
            whole(of).and_then(|k| ensure((1..=length as i64).contains(&k), Flaw::NoEntries).map(|()| k as usize - 1))
        };
        let diagonal = || (0..x.width).map(|i| x.at(i, i));
        let table = match op {
            Op::Add => Self::from_fn(x.height(), x.width, |i, j| sum(operands.iter().map(|term| term.at(i, j)))),
            Op::Negate => x.zip(x, |x, _| negate(x)),
            Op::Multiply => {
                operands[1..].iter().try_fold(x.clone(), |product, factor| product.times(factor, algebra))?
            }
            Op::Hadamard => x.zip(y, multiply),
            Op::Kron => {
                ensure(x.entries.len() * y.entries.len() <= MOST, Flaw::TooLarge)?;
                let entry = |i, j| multiply(&x.at(i / y.height(), j / y.width), &y.at(i % y.height(), j % y.width));
                Self::from_fn(x.height() * y.height(), x.width * y.width, entry)
            }
            Op::Divide => {
                let is_safe = y.constant(algebra).is_some_and(|divisor| !divisor.is_zero());
                risks.extend((!is_safe).then(|| build::power(&y.entries[0], -1)));
                x.zip(y, |x, y| number(op, [x.clone(), y.clone()]))
            }
            Op::Power if all.len() > 2 => {
                let exponent = whole(y)?;
                let reciprocal =
                    (exponent < 0).then(|| x.determinant(algebra).map(|det| build::power(&det, -1))).transpose()?;
                let base = match &reciprocal {
                    Some(reciprocal) => x.adjugate(algebra)?.zip(&reciprocal.clone().into(), multiply),
                    None => x.clone(),
                };
                risks.extend(reciprocal);
                (0..exponent.unsigned_abs()).try_fold(x.identity(), |power, _| power.times(&base, algebra))?
            }
            Op::Transpose => x.transposed(),
            Op::Entry => x.at(index(y, x.height())?, index(&operands[2], x.width)?).into(),
            Op::Row => index(y, x.height()).map(|i| Self::from_fn(x.width, 1, |j, _| x.at(i, j)))?,
            Op::Column => index(y, x.width).map(|j| Self::from_fn(x.height(), 1, |i, _| x.at(i, j)))?,
            Op::Blocks(columns) => {
                let rows = operands.chunks(columns).flat_map(|blocks| iproduct!(0..blocks[0].height(), blocks));
                let entries = rows.flat_map(|(i, block)| (0..block.width).map(move |j| block.at(i, j)));
                Self::new(operands[..columns].iter().map(|block| block.width).sum(), entries.collect())
            }
            Op::Diagonal if all.len().pow(2) <= MOST => {
                Self::from_fn(all.len(), all.len(), |i, j| if i == j { all[i].clone() } else { Expr::number(0) })
            }
            Op::DiagonalOf => Self::new(1, diagonal().collect()),
            Op::Trace => sum(diagonal()).into(),
            Op::Det => x.determinant(algebra)?.into(),
            Op::Sum => sum(all).into(),
            Op::Prod => chain(Expr::number(1), &all, algebra, |x, y, _| multiply(&x, &y))?.into(),
            Op::Norm => number(Op::Sqrt, [x.squared_norm()]).into(),
            Op::Norm1 => sum(all.into_iter().map(|entry| number(Op::Abs, [entry]))).into(),
            Op::NormInf => Self::apply(Op::Max, &[x.zip(x, |x, _| number(Op::Abs, [x.clone()]))], algebra)?,
            Op::Min | Op::Max => {
                chain(all[0].clone(), &all[1..], algebra, |x, y, algebra| function(op, vec![x, y], algebra))?.into()
            }
            Op::Abs | Op::Floor | Op::Ceil | Op::Indicator => function(op, all, algebra).into(),
            Op::Power | Op::Mod | Op::Sqrt | Op::Exp | Op::Ln if all.len() == operands.len() => {
                let value = function(op, all, algebra);
                let is_natural = y.constant(algebra).is_some_and(|y| y.is_integer() && !y.is_negative());
                let is_safe = op == Op::Exp || op == Op::Power && is_natural || value.literal().is_some();
                risks.extend((!is_safe).then(|| value.clone()));
                value.into()
            }
            Op::If => {
                let choose = |yes: &Expr, no: &Expr| {
                    Expr::apply(op, [all[0].clone(), yes.clone(), no.clone()], yes.shape.clone())
                };
                risks = Vec::from_iter(
                    (!risks.is_empty()).then(|| choose(&sum(y.risks.clone()), &sum(operands[2].risks.clone()))),
                );
                y.zip(&operands[2], choose)
            }
            Op::Compare(comparison) => guarded(&risks, x.compare(comparison, y, algebra)?).into(),
            Op::Is(adjective) => guarded(&risks, x.is(adjective, algebra)?).into(),
            Op::And => and(all).into(),
            Op::Or => build::or(all).into(),
            Op::Not | Op::Implies | Op::Iff => Expr::apply(op, all, Shape::Truth).into(),
            _ => return Err(Flaw::NoEntries),
        };
        Ok(Self { risks: risks.into_iter().unique().collect(), ..table })
    }

    fn compare(&self, comparison: Comparison, other: &Self, algebra: &mut Algebra) -> Checked<Expr> {
        Ok(match comparison.ascending(self, other) {
            (x, Comparison::Unequal, y) => not(&x.equals(y)),
            (x, Comparison::Precedes, y) => y.zip(x, subtract).has_minors(Comparison::AtLeast, algebra)?,
            (x, order, y) => and(x.zip(y, |x, y| compare(x, order, y)).entries),
        })
    }

    fn is(&self, adjective: Adjective, algebra: &mut Algebra) -> Checked<Expr> {
        let each = |say: &dyn Fn(&Expr) -> Expr| and(self.entries.iter().map(say));
        let one = Expr::number(1);
        Ok(match adjective {
            Adjective::Positive | Adjective::Nonnegative | Adjective::Integer => each(&|x| build::is(adjective, x)),
            Adjective::Signs => each(&|x| equal(&multiply(x, x), &one)),
            Adjective::Unit => equal(&self.squared_norm(), &one),
            Adjective::Probability => {
                and([self.is(Adjective::Nonnegative, algebra)?, equal(&sum(self.entries.clone()), &one)])
            }
            Adjective::Decreasing => {
                and(self.entries.windows(2).map(|pair| compare(&pair[0], Comparison::AtLeast, &pair[1])))
            }
            Adjective::Symmetric => self.equals(&self.transposed()),
            Adjective::Diagonal => self.equals(&self.zip(&self.identity(), multiply)),
            Adjective::Psd => self.has_minors(Comparison::AtLeast, algebra)?,
            Adjective::Pd => self.has_minors(Comparison::Above, algebra)?,
            Adjective::Invertible => versus_zero(&self.determinant(algebra)?, Comparison::Unequal),
            Adjective::Orthogonal => {
                self.transposed().times(self, algebra).map(|gram| gram.equals(&gram.identity()))?
            }
            Adjective::Projection => and([self.equals(&self.transposed()), self.times(self, algebra)?.equals(self)]),
        })
    }

    fn height(&self) -> usize {
        self.entries.len() / self.width
    }

    fn at(&self, i: usize, j: usize) -> Expr {
        self.entries[i * self.width + j].clone()
    }

    fn identity(&self) -> Self {
        Self::from_fn(self.height(), self.width, |i, j| Expr::number(i64::from(i == j)))
    }

    fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.height(), |i, j| self.at(j, i))
    }

    /// Entry by entry. One number stands for itself in every entry.
    fn zip(&self, other: &Self, combine: impl Fn(&Expr, &Expr) -> Expr) -> Self {
        let pairs = self.entries.iter().cycle().zip(other.entries.iter().cycle());
        let entries = pairs.take(self.entries.len().max(other.entries.len())).map(|(x, y)| combine(x, y));
        Self::new(self.width.max(other.width), entries.collect())
    }

    fn equals(&self, other: &Self) -> Expr {
        and(self.zip(other, equal).entries)
    }

    fn squared_norm(&self) -> Expr {
        sum(self.zip(self, multiply).entries)
    }

    fn times(&self, other: &Self, algebra: &mut Algebra) -> Checked<Self> {
        algebra.hold(32 * self.entries.len() * other.width)?;
        let entry = |i, j| sum((0..self.width).map(|k| multiply(&self.at(i, k), &other.at(k, j))));
        let is_scaling = self.entries.len() == 1 || other.entries.len() == 1;
        let product =
            if is_scaling { self.zip(other, multiply) } else { Self::from_fn(self.height(), other.width, entry) };
        product.entries.iter().try_for_each(|entry| algebra.admit(entry)).map(|()| product)
    }

    /// By Laplace's expansion along the first of the rows.
    fn minor(&self, rows: &[usize], columns: &[usize], algebra: &mut Algebra) -> Checked<Expr> {
        ensure(self.width <= MOST_MINOR, Flaw::TooLarge)?;
        algebra.hold(96)?;
        let Some((&row, later)) = rows.split_first() else { return Ok(Expr::number(1)) };
        let term = |k: usize| {
            let rest = self.minor(later, &[&columns[..k], &columns[k + 1..]].concat(), algebra)?;
            let term = multiply(&self.at(row, columns[k]), &rest);
            Ok(if k.is_multiple_of(2) { term } else { negate(&term) })
        };
        (0..columns.len()).map(term).process_results(|terms| sum(terms))
    }

    fn determinant(&self, algebra: &mut Algebra) -> Checked<Expr> {
        let all = (0..self.width).collect_vec();
        self.minor(&all, &all, algebra)
    }

    fn adjugate(&self, algebra: &mut Algebra) -> Checked<Self> {
        let without = |k: usize| (0..self.width).filter(|&other| other != k).collect_vec();
        let cofactor = |(i, j): (usize, usize)| {
            self.minor(&without(j), &without(i), algebra)
                .map(|minor| if (i + j) % 2 == 0 { minor } else { negate(&minor) })
        };
        Ok(Self::new(self.width, iproduct!(0..self.width, 0..self.width).map(cofactor).try_collect()?))
    }

    /// That it is symmetric, and every principal minor compares so with 0.
    fn has_minors(&self, comparison: Comparison, algebra: &mut Algebra) -> Checked<Expr> {
        let minors: Vec<_> =
            (0..self.width).powerset().skip(1).map(|rows| self.minor(&rows, &rows, algebra)).try_collect()?;
        let signs = minors.iter().map(|minor| versus_zero(minor, comparison));
        Ok(and([self.equals(&self.transposed())].into_iter().chain(signs)))
    }
}

/// Joins numbers from the left, as deep as the limits allow.
fn chain(
    first: Expr,
    rest: &[Expr],
    algebra: &mut Algebra,
    join: impl Fn(Expr, Expr, &mut Algebra) -> Expr,
) -> Checked<Expr> {
    rest.iter().try_fold(first, |earlier, next| {
        let joined = join(earlier, next.clone(), algebra);
        algebra.admit(&joined).map(|()| joined)
    })
}

/// A function of numbers. Those that indices are made of are worked out on constants.
fn function(op: Op, operands: Vec<Expr>, algebra: &mut Algebra) -> Expr {
    let constants: Option<Vec<_>> = operands.iter().map(|x| algebra.normal(x).ok()?.as_constant()).collect();
    match (op, &constants.unwrap_or_default()[..]) {
        (Op::Abs, [x]) => Expr::number(x.abs()),
        (Op::Floor, [x]) => Expr::number(x.floor()),
        (Op::Ceil, [x]) => Expr::number(x.ceil()),
        (Op::Min, [x, y]) => Expr::number(x.min(y)),
        (Op::Max, [x, y]) => Expr::number(x.max(y)),
        (Op::Mod, [x, y]) if x.is_integer() && y.is_integer() && y.is_positive() => {
            Expr::number(x - (x / y).floor() * y)
        }
        (Op::Power, _) => match algebra.normal(&operands[1]).ok().and_then(|exponent| exponent.as_constant()) {
            Some(exponent) => number(op, [operands[0].clone(), Expr::number(exponent)]),
            None => number(op, operands),
        },
        _ => number(op, operands),
    }
}
