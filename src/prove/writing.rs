//! From the steps that a search has tried to the text of those that matter.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};
use std::convert::Infallible;

use itertools::Itertools;

use super::certificate::{Proof, index};
use super::check::{Fact, Kernel};
use super::search::negation;
use crate::lemma::tree::{Expr, Kind, Lemma, Line, Op, Shape, build};

/// A way to write a formula, other than in the language.
pub type Notation = fn(&Lemma, &Expr) -> String;

/// These facts and all that they rest on, in order.
pub fn needed(kernel: &Kernel, conclusions: &[Fact]) -> Vec<Fact> {
    let mut needed = BTreeSet::new();
    let mut unvisited = conclusions.to_vec();
    while let Some(fact) = unvisited.pop() {
        if needed.insert(fact) {
            unvisited.extend(kernel.premises(fact));
        }
    }
    needed.into_iter().collect()
}

/// Writes expressions as a person would: with the lemma's own names, and `x[i]` for a product with a unit vector.
#[derive(Clone)]
pub struct Writer<'l> {
    notation: Option<Notation>,
    lemma: &'l Lemma,
    /// The `let` names, by their normal forms.
    names: HashMap<Expr, Expr>,
    /// How many free indices have been met.
    indices: Cell<u32>,
}

impl<'l> Writer<'l> {
    pub fn new(lemma: &'l Lemma, kernel: &mut Kernel) -> Self {
        let definitions = lemma.definitions.iter().map(|(definition, _)| definition);
        let mut canonical = |definition: &Expr| Some((kernel.algebra.canonical(definition).ok()?, definition.clone()));
        let names = definitions.filter(|definition| definition.shape != Shape::Truth).filter_map(&mut canonical);
        let names = names.filter(|(body, _)| !body.children().is_empty()).collect();
        Self { notation: None, lemma, names, indices: Cell::new(0) }
    }

    pub fn in_notation(self, notation: Option<Notation>) -> Self {
        Self { notation, ..self }
    }

    pub fn line(&self, line: &Line) -> String {
        self.notation.map_or_else(|| line.text.clone(), |write| write(self.lemma, &line.formula))
    }

    pub fn proof(&self, kernel: &Kernel, steps: &[Fact], sizes: Option<Vec<(String, usize)>>) -> Proof {
        let renumber = |fact| Fact(steps.binary_search(&fact).expect("a step's premises are needed too"));
        let write = |&fact| kernel.rule(fact).map(&mut |expr| Ok::<_, Infallible>(self.write(expr)), &renumber);
        let Ok(steps) = steps.iter().map(write).try_collect();
        let indices = self.index_names().take(self.indices.get() as usize).collect();
        Proof { lemma: self.lemma.name.clone(), sizes, indices, steps }
    }

    pub fn write(&self, expr: &Expr) -> String {
        let mut expr = self.tidy(expr);
        if let Some(last) = expr.free.last().and_then(|id| id.checked_sub(index(0, "").id)) {
            self.indices.set(self.indices.get().max(last + 1));
            let named = self.index_names().zip(0..=last).map(|(name, position)| index(position, &name));
            let values = named.map(|local| (local.id, Expr::new(Kind::Local(local), Shape::Number))).collect_vec();
            expr = build::substitute(&expr, &values);
        }
        self.notation.unwrap_or(Lemma::print)(self.lemma, &expr)
    }

    fn index_names(&self) -> impl Iterator<Item = String> {
        let lemma = self.lemma;
        let is_free = move |name: &String| {
            let is_defined =
                |(definition, _): &(Expr, _)| matches!(&definition.kind, Kind::Named(own, _) if **own == **name);
            let variables = lemma.givens.iter().map(|given| &given.name).chain(lemma.families.iter().map(|x| &x.name));
            !variables.chain(&lemma.sizes).contains(name) && !lemma.definitions.iter().any(is_defined)
        };
        ["i", "j", "k"].map(String::from).into_iter().chain((1..).map(|number| format!("i{number}"))).filter(is_free)
    }

    fn tidy(&self, expr: &Expr) -> Expr {
        expr.replace(&|part| match &part.kind {
            Kind::Named(..) => Some(part.clone()),
            _ if part.children().is_empty() => Some(part.clone()),
            Kind::Apply(Op::Not, denied) if matches!(denied[0].kind, Kind::Apply(Op::Compare(_), _)) => {
                Some(negation(&self.tidy(&denied[0])))
            }
            _ => self.names.get(part).cloned().or_else(|| self.entry(part)),
        })
    }

    /// e'Ax is (Ax)[i], and with `ones` for e it is sum(Ax).
    fn entry(&self, expr: &Expr) -> Option<Expr> {
        expr.operands_of(Op::Multiply)
            .filter(|sides| expr.shape == Shape::Number && sides[0].shape != Shape::Number)?;
        let mut factors = Vec::new();
        let mut rest = expr;
        while let Kind::Apply(Op::Multiply, sides) = &rest.kind {
            factors.push(sides[1].clone());
            rest = &sides[0];
        }
        factors.push(rest.clone());
        let turned = |x: &Expr| x.operands_of(Op::Transpose).map_or_else(|| build::transpose(x), |x| x[0].clone());
        let place = |x: &Expr| x.operands_of(Op::Column).filter(|x| x[0].kind == Kind::Identity).map(|x| x[1].clone());
        if factors.iter().any(|factor| factor.shape == Shape::Number) {
            return None;
        }
        let is_end = |x: &Expr| place(x).is_some() || x.kind == Kind::Ones;
        let factors = if is_end(&turned(rest)) {
            factors.into_iter().rev().collect_vec()
        } else {
            factors.iter().map(turned).collect()
        };
        let row = Some(turned(&factors[0])).filter(is_end)?;
        let product =
            |factors: &[Expr]| factors.iter().cloned().reduce(|x, y| build::multiply(&x, &y)).map(|x| self.tidy(&x));
        let Some(i) = place(&row) else { return Some(Expr::apply(Op::Sum, [product(&factors[1..])?], Shape::Number)) };
        let operands = match &factors[1..] {
            [middle @ .., last]
                if !middle.is_empty()
                    && let Some(j) = place(last) =>
            {
                [product(middle)?, i, j]
            }
            rest => [product(rest)?, i, Expr::number(1)],
        };
        Some(Expr::apply(Op::Entry, operands, Shape::Number))
    }
}
