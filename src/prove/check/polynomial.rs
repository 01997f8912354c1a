//! Polynomials in numbers, which commute, and matrices, which do not.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use itertools::Itertools;

use super::{Checked, Flaw, ensure};
use crate::exact::{Deadline, Rational};
use crate::lemma::tree::{Expr, Kind, Lemma, Op, Shape, build};

const MAX_DEGREE: usize = 128;
const MAX_BITS: u64 = 1 << 16;
/// Limits on memory, in units of about 8 bytes: for one polynomial, and for all that is remembered.
const MAX_WEIGHT: usize = 1 << 21;
const MAX_HELD: usize = 1 << 26;
const MAX_NODES: usize = 1 << 20;
const MAX_DEPTH: usize = 300;

/// Twice the position of a matrix among the atoms, plus 1 if it is transposed.
pub type Letter = u32;

/// Atoms that are numbers, sorted and with repeats, times a product of matrices in which no run is a number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Monomial {
    pub word: Vec<Letter>,
    pub scalars: Vec<u32>,
}

/// A normal form. An empty word is 1, or the identity of this shape. No coefficient is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Poly {
    pub shape: Shape,
    pub terms: BTreeMap<Monomial, Rational>,
}

impl Poly {
    pub fn zero(shape: Shape) -> Self {
        Self { shape, terms: BTreeMap::new() }
    }

    pub fn monomial(monomial: Monomial, shape: Shape) -> Self {
        Self { shape, terms: [(monomial, Rational::ONE)].into() }
    }

    pub fn scalars(scalars: Vec<u32>) -> Self {
        Self::monomial(Monomial { word: Vec::new(), scalars }, Shape::Number)
    }

    pub fn constant(value: &Rational) -> Self {
        Self::scalars(Vec::new()).scaled(value)
    }

    pub fn as_constant(&self) -> Option<Rational> {
        let is_constant = self.terms.keys().all(|monomial| *monomial == Monomial::default());
        is_constant.then(|| self.terms.values().sum())
    }

    pub fn scaled(mut self, factor: &Rational) -> Self {
        self.terms.retain(|_, _| !factor.is_zero());
        self.terms.values_mut().for_each(|coefficient| *coefficient = &*coefficient * factor);
        self
    }

    pub(super) fn weight(&self) -> usize {
        let weight = |(monomial, value): (&Monomial, &Rational)| {
            12 + (monomial.word.len() + monomial.scalars.len()) / 2 + value.bits() as usize / 32
        };
        self.terms.iter().map(weight).sum()
    }

    fn include(&mut self, monomial: &Monomial, value: Rational) -> Checked<()> {
        let total = match self.terms.get_mut(monomial) {
            Some(total) => total,
            None => self.terms.entry(monomial.clone()).or_default(),
        };
        *total += value;
        ensure(total.bits() <= MAX_BITS && monomial.word.len() + monomial.scalars.len() <= MAX_DEGREE, Flaw::TooLarge)?;
        if total.is_zero() {
            self.terms.remove(monomial);
        }
        Ok(())
    }
}

/// What the normal form does not look into.
pub struct Atom {
    /// Its operands are in normal form.
    pub expr: Expr,
    /// The product whose trace it is, if it is one. That of x'Ay is a number already.
    pub cycle: Vec<Letter>,
    pub(super) is_symmetric: bool,
}

/// The atoms met so far, and arithmetic on polynomials in them.
#[derive(Default)]
pub struct Algebra {
    pub lemma: Arc<Lemma>,
    pub deadline: Deadline,
    pub atoms: Vec<Atom>,
    pub(super) positions: HashMap<Expr, u32>,
    cycles: HashMap<Vec<Letter>, u32>,
    pub(super) normal_forms: HashMap<Expr, Poly>,
    pub(super) formulas: HashMap<Expr, Expr>,
    held: usize,
    work: usize,
    unweighed: usize,
    depth: usize,
}

impl Algebra {
    pub fn new(lemma: Arc<Lemma>, deadline: Deadline) -> Self {
        Self { lemma, deadline, ..Self::default() }
    }

    /// Looks at the clock now and then.
    pub fn spend(&mut self, work: usize) -> Checked<()> {
        self.work += work;
        if self.work >= 1024 {
            self.work = 0;
            self.deadline.check()?;
        }
        Ok(())
    }

    pub fn hold(&mut self, weight: usize) -> Checked<()> {
        self.held = self.held.saturating_add(weight);
        ensure(self.held <= MAX_HELD, Flaw::TooLarge)?;
        self.spend(1 + weight / 16)
    }

    /// Refuses what is too large to walk, and shapes that may be empty or undefined.
    pub(super) fn admit(&mut self, expr: &Expr) -> Checked<()> {
        ensure(expr.size <= MAX_NODES && expr.depth <= MAX_DEPTH, Flaw::TooLarge)?;
        if let Shape::Matrix(height, width) = &expr.shape {
            ensure(height.is_positive() && width.is_positive(), Flaw::Unsupported)?;
        }
        self.hold(32)
    }

    /// One level of a recursion on `expr`.
    pub(super) fn descend<T>(&mut self, expr: &Expr, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.admit(expr)?;
        ensure(self.depth < MAX_DEPTH, Flaw::TooLarge)?;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    pub fn atom(&self, position: u32) -> &Expr {
        &self.atoms[position as usize].expr
    }

    pub(super) fn intern(&mut self, expr: Expr, is_symmetric: bool) -> Checked<Poly> {
        let shape = expr.shape.clone();
        let position = self.position(Atom { expr, cycle: Vec::new(), is_symmetric })?;
        let mut monomial = Monomial::default();
        if shape == Shape::Number {
            monomial.scalars.push(position)
        } else {
            monomial.word.push(2 * position)
        }
        Ok(Poly::monomial(monomial, shape))
    }

    fn position(&mut self, atom: Atom) -> Checked<u32> {
        if let Some(&position) = self.positions.get(&atom.expr) {
            return Ok(position);
        }
        self.admit(&atom.expr)?;
        self.hold(32 * atom.expr.size)?;
        self.positions.insert(atom.expr.clone(), self.atoms.len() as u32);
        self.atoms.push(atom);
        Ok(self.atoms.len() as u32 - 1)
    }

    /// Whether the letter has one row, and whether it has one column.
    pub fn is_thin(&self, letter: Letter) -> [bool; 2] {
        let Shape::Matrix(height, width) = &self.atom(letter / 2).shape else { return [true; 2] };
        if letter.is_multiple_of(2) { [height.is_one(), width.is_one()] } else { [width.is_one(), height.is_one()] }
    }

    pub fn reversed(&self, word: &[Letter]) -> Vec<Letter> {
        word.iter().rev().map(|&letter| letter ^ u32::from(!self.atoms[letter as usize / 2].is_symmetric)).collect()
    }

    /// Multiplies on the right by these letters. A run from a row to a column becomes a number.
    pub fn extend(&mut self, monomial: &mut Monomial, letters: &[Letter]) -> Checked<()> {
        for &letter in letters {
            monomial.word.push(letter);
            if self.is_thin(letter)[1]
                && let Some(start) = monomial.word.iter().rposition(|&earlier| self.is_thin(earlier)[0])
            {
                let closed = monomial.word.split_off(start);
                if !self.is_one(&closed) {
                    let reversed = self.reversed(&closed);
                    monomial.scalars.push(self.cycle(closed.min(reversed))?);
                }
            }
        }
        monomial.scalars.sort_unstable();
        Ok(())
    }

    /// Whether this is an entry of `ones`, or the squared length of a column of the identity.
    fn is_one(&self, closed: &[Letter]) -> bool {
        let &[row, column] = closed else { return false };
        let is_unit = |letter: Letter| self.atom(letter / 2).operands_of(Op::Column).is_some();
        let fits =
            |unit, other: Letter| is_unit(unit) && (unit == other ^ 1 || self.atom(other / 2).kind == Kind::Ones);
        fits(row, column) || fits(column, row)
    }

    fn cycle(&mut self, cycle: Vec<Letter>) -> Checked<u32> {
        if let Some(&position) = self.cycles.get(&cycle) {
            return Ok(position);
        }
        let product = self.factors(&cycle).reduce(|x, y| build::multiply(&x, &y)).ok_or(Flaw::Shapes)?;
        let is_number = product.shape == Shape::Number;
        let expr = if is_number { product } else { Expr::apply(Op::Trace, [product], Shape::Number) };
        let position = self.position(Atom { expr, cycle: cycle.clone(), is_symmetric: false })?;
        self.cycles.insert(cycle, position);
        Ok(position)
    }

    /// The product of these letters, which is the number 1 if there are none.
    pub fn word(&mut self, letters: &[Letter]) -> Checked<Poly> {
        let shape = self.factors(letters).fold(Shape::Number, |shape, x| build::product_shape(&shape, &x.shape));
        let mut monomial = Monomial::default();
        self.extend(&mut monomial, letters)?;
        Ok(Poly::monomial(monomial, shape))
    }

    pub fn add(&mut self, mut sum: Poly, other: &Poly) -> Checked<Poly> {
        ensure(sum.shape == other.shape, Flaw::Shapes)?;
        for (monomial, coefficient) in &other.terms {
            self.include(&mut sum, monomial, coefficient.clone())?;
        }
        Ok(sum)
    }

    pub fn multiply(&mut self, left: &Poly, right: &Poly) -> Checked<Poly> {
        let is_scaling = left.shape == Shape::Number || right.shape == Shape::Number;
        ensure(is_scaling || left.shape.width() == right.shape.height(), Flaw::Shapes)?;
        let mut product = Poly::zero(build::product_shape(&left.shape, &right.shape));
        let mut monomial = Monomial::default();
        for ((x, a), (y, b)) in left.terms.iter().cartesian_product(&right.terms) {
            monomial.word.clone_from(&x.word);
            monomial.scalars.clone_from(&x.scalars);
            monomial.scalars.extend(&y.scalars);
            self.extend(&mut monomial, &y.word)?;
            self.include(&mut product, &monomial, a * b)?;
        }
        Ok(product)
    }

    fn include(&mut self, sum: &mut Poly, monomial: &Monomial, value: Rational) -> Checked<()> {
        let work = 1 + value.bits() as usize / 16;
        self.spend(work)?;
        sum.include(monomial, value)?;
        // Weighing takes as long as the sum is, so it waits until as much work has been done.
        self.unweighed += work;
        if self.unweighed > sum.terms.len() && sum.terms.len() > 512 {
            self.unweighed = 0;
            ensure(sum.weight() <= MAX_WEIGHT, Flaw::TooLarge)?;
        }
        Ok(())
    }

    pub fn transpose(&self, poly: &Poly) -> Poly {
        let flip = |monomial: &Monomial| Monomial { word: self.reversed(&monomial.word), ..monomial.clone() };
        let terms = poly.terms.iter().map(|(monomial, value)| (flip(monomial), value.clone())).collect();
        Poly { shape: poly.shape.transposed(), terms }
    }

    /// The trace of a word is named by its least rotation, or that of its transpose.
    pub fn trace(&mut self, poly: &Poly) -> Checked<Poly> {
        ensure(poly.shape.is_square(), Flaw::Shapes)?;
        let mut sum = Poly::zero(Shape::Number);
        for (Monomial { word, scalars }, coefficient) in &poly.terms {
            let turned = |word: &[Letter], start: usize| [&word[start..], &word[..start]].concat();
            let reversed = self.reversed(word);
            let least = (0..word.len()).flat_map(|start| [turned(word, start), turned(&reversed, start)]).min();
            let trace = match (word.iter().position(|&letter| self.is_thin(letter)[0]), least) {
                (Some(row), _) => self.word(&turned(word, row))?,
                (_, Some(least)) => Poly::scalars(vec![self.cycle(least)?]),
                _ => self.normal(&poly.shape.height().expr())?,
            };
            let term = self.multiply(&Poly::scalars(scalars.clone()).scaled(coefficient), &trace)?;
            sum = self.add(sum, &term)?;
        }
        Ok(sum)
    }

    fn factors(&self, word: &[Letter]) -> impl Iterator<Item = Expr> {
        word.iter().map(|&letter| match self.atom(letter / 2) {
            atom if letter.is_multiple_of(2) => atom.clone(),
            atom => build::transpose(atom),
        })
    }

    /// An expression with this normal form.
    pub fn expr(&self, poly: &Poly) -> Expr {
        let term = |(monomial, coefficient): (&Monomial, &Rational)| {
            let size = Some(coefficient.abs()).filter(|size| *size != Rational::ONE).map(Expr::number);
            let powers = monomial.scalars.iter().dedup_with_count().map(|(count, &atom)| match count {
                1 => self.atom(atom).clone(),
                _ => build::power(self.atom(atom), count as i64),
            });
            let needs_identity = monomial.word.is_empty() && poly.shape != Shape::Number;
            let identity = needs_identity.then(|| build::identity(poly.shape.height()));
            let factors = size.into_iter().chain(powers).chain(self.factors(&monomial.word)).chain(identity);
            let product = factors.reduce(|x, y| build::multiply(&x, &y)).unwrap_or_else(|| Expr::number(1));
            if coefficient.is_negative() { build::negate(&product) } else { product }
        };
        build::add(poly.terms.iter().rev().map(term).collect(), &poly.shape)
    }
}
