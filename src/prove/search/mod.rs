//! The search for a proof at all sizes. Nothing here is trusted: it only proposes steps to the checker.

mod atoms;
mod context;
mod equations;
mod goals;
mod indicators;
mod indices;
mod inequalities;
mod inner_products;
mod norms;
mod rewrite;
mod squares;
mod squaring;
mod termwise;

use std::collections::HashMap;
use std::time::{Duration, Instant};

pub use context::{Context, negation};
pub use goals::{Effort, is_elementary};
use rewrite::{Equation, Order};

use super::check::formula::Sign;
use super::check::{Fact, Flaw, Kernel, Letter, Monomial, Poly, Rule, Term};
use crate::exact::{Deadline, Rational};
use crate::lemma::tree::{Comparison, Expr, Loop, Shape, build};

/// A search, and the checker that it proposes its steps to.
pub struct Prover {
    pub kernel: Kernel,
    /// What the last goal came down to, if it was not proved.
    pub stuck: Option<Expr>,
    /// Matrices, each with what the present line says is its inverse.
    pub inverses: Vec<[Expr; 2]>,
    /// Whether to spend time on making sums of squares short, for a reader.
    pub polishes: bool,
    end: Option<Instant>,
    equations: Vec<Equation>,
    order: Order,
    known_totals: HashMap<(Option<Loop>, Shape, Monomial), Poly>,
    /// The measure of work for completion, which no clock disturbs.
    rewrites: usize,
    depth: usize,
}

impl Prover {
    pub fn new(kernel: Kernel) -> Self {
        Self {
            kernel,
            stuck: None,
            inverses: Vec::new(),
            polishes: false,
            end: None,
            equations: Vec::new(),
            order: Order::default(),
            known_totals: HashMap::new(),
            rewrites: 0,
            depth: 0,
        }
    }

    /// Sets the time left.
    pub fn allow(&mut self, time: Duration) {
        self.end = Instant::now().checked_add(time);
        self.kernel.algebra.deadline = Deadline::after(time);
    }

    /// A deadline for a part of the work.
    pub fn at_most(&self, time: Duration) -> Deadline {
        Deadline::after(self.end.map_or(time, |end| time.min(end.saturating_duration_since(Instant::now()))))
    }

    fn has_time(&self) -> Option<()> {
        self.kernel.algebra.deadline.check().ok()
    }

    /// A step that is meant to be right, so that only a limit should refuse it.
    pub fn step(&mut self, rule: Rule<Expr>) -> Option<Fact> {
        let outcome = self.kernel.apply(rule);
        debug_assert!(
            matches!(outcome, Ok(_) | Err(Flaw::TooLarge | Flaw::OutOfTime | Flaw::Unsupported)),
            "{outcome:?}"
        );
        outcome.ok()
    }

    fn axiom(&mut self, name: &str, arguments: &[&Expr]) -> Option<Fact> {
        self.step(Rule::Axiom { name: name.into(), arguments: arguments.iter().copied().cloned().collect() })
    }

    pub fn logic(&mut self, claim: &Expr, facts: &[Fact]) -> Option<Fact> {
        match facts {
            [only] if self.kernel.formula(*only) == claim => Some(*only),
            _ => self.step(Rule::Logic { claim: claim.clone(), facts: facts.to_vec() }),
        }
    }

    /// Shows that `multiplier` times the claim's value is the sum of these terms, given the equations that are known.
    fn combine(
        &mut self,
        context: &mut Context,
        claim: &Expr,
        mut terms: Vec<Term<Expr>>,
        multiplier: Option<Term<Expr>>,
    ) -> Option<Fact> {
        let (_, mut rest) = self.kernel.comparison(claim).ok()?;
        if let Some(multiplier) = &multiplier {
            let (_, multiplier) = self.kernel.term(multiplier).ok()?;
            rest = self.times(&multiplier, &rest)?;
        }
        for term in &terms {
            let (_, value) = self.kernel.term(term).ok()?;
            rest = self.minus(&rest, &value)?;
        }
        terms.extend(self.vanishing(&mut context.basis, &rest)?);
        let sum = match terms.len() {
            0 => Term::Times { left: Some(build::zeros(&rest.shape)), term: Box::new(Term::Add(terms)), right: None },
            1 => terms.remove(0),
            _ => Term::Add(terms),
        };
        self.kernel.apply(Rule::Combine { claim: claim.clone(), sum, multiplier }).ok()
    }

    /// The value that a fact gives a sign to.
    fn value(&mut self, fact: Fact) -> Option<Poly> {
        self.kernel.term(&Term::Fact(fact)).ok().map(|(_, value)| value)
    }

    fn normal(&mut self, expr: &Expr) -> Option<Poly> {
        self.kernel.algebra.normal(expr).ok()
    }

    fn expr(&self, value: &Poly) -> Expr {
        self.kernel.algebra.expr(value)
    }

    /// The product of these letters.
    fn word(&mut self, letters: &[Letter]) -> Option<Expr> {
        self.kernel.algebra.word(letters).ok().map(|word| self.expr(&word))
    }

    fn times(&mut self, left: &Poly, right: &Poly) -> Option<Poly> {
        self.kernel.algebra.multiply(left, right).ok()
    }

    fn minus(&mut self, left: &Poly, right: &Poly) -> Option<Poly> {
        self.kernel.algebra.add(right.clone().scaled(&-Rational::ONE), left).ok()
    }

    /// A comparison of a value with 0, with its negative terms on the right.
    fn statement(&self, value: &Poly, comparison: Comparison) -> Expr {
        let (plus, minus) = value.terms.clone().into_iter().partition(|(_, coefficient)| coefficient.is_positive());
        let left = Poly { shape: value.shape.clone(), terms: plus };
        let right = Poly { shape: value.shape.clone(), terms: minus }.scaled(&-Rational::ONE);
        build::compare(&self.expr(&left), comparison, &self.expr(&right))
    }

    /// The formula that a value has this sign.
    fn claim(&self, sign: Sign, value: &Poly) -> Expr {
        let comparison = match sign {
            Sign::Zero => Comparison::Equal,
            Sign::Nonzero => Comparison::Unequal,
            Sign::Positive => Comparison::Above,
            Sign::Nonnegative if value.shape == Shape::Number => Comparison::AtLeast,
            Sign::Nonnegative => Comparison::Follows,
        };
        self.statement(value, comparison)
    }
}

/// `0 > 0`.
pub fn absurdity() -> Expr {
    build::versus_zero(&Expr::number(0), Comparison::Above)
}
