//! Reasoning at one index of a sum, or at one outcome of an expectation.

use std::collections::hash_map::Entry;

use itertools::Itertools;

use super::context::{View, view};
use super::{Context, Effort, Prover};
use crate::lemma::tree::build::within;
use crate::lemma::tree::{Domain, Expr, Fold, Kind, Loop, Op, Shape, build};
use crate::prove::certificate::index;
use crate::prove::check::formula::{Sign, instance};
use crate::prove::check::{Fact, Monomial, Poly, Rule, Term};

/// The inside of a sum or of an expectation.
pub struct Inside {
    pub context: Context,
    /// For a sum: its loop, and the supposition that the index is in its range.
    pub round: Option<(Loop, Fact)>,
}

impl Inside {
    pub fn over(&self) -> Option<&Loop> {
        self.round.as_ref().map(|(each, _)| each)
    }
}

impl Prover {
    /// Goes inside a sum over this range, or with none an expectation.
    pub(super) fn enter(&mut self, outer: &Context, domain: Option<&Domain>) -> Option<Inside> {
        let mut context = outer.clone();
        context.has_stale_totals = false;
        let Some(domain) = domain else { return Some(Inside { context, round: None }) };
        let each = Loop { variable: index(context.indices, "i"), domain: domain.clone(), condition: None };
        context.indices += 1;
        let supposition = self.step(Rule::Suppose { formula: within(&each, &each.value()) })?;
        self.learn(&mut context, supposition);
        self.take_at(&mut context, &each.value());
        Some(Inside { context, round: Some((each, supposition)) })
    }

    /// The total of a comparison that has been shown inside.
    pub(super) fn leave(&mut self, inside: &Inside, fact: Fact) -> Option<Term<Expr>> {
        let Some((each, _)) = &inside.round else { return Some(Term::Expectation(fact)) };
        let claim = self.kernel.formula(fact).clone().for_all(std::slice::from_ref(each));
        self.generalize(inside, &claim, fact).map(Term::Sum)
    }

    fn generalize(&mut self, inside: &Inside, claim: &Expr, fact: Fact) -> Option<Fact> {
        let (each, supposition) = inside.round.as_ref()?;
        let fact = self.step(Rule::Discharge { supposition: *supposition, fact })?;
        self.step(Rule::Generalize { claim: claim.clone(), index: each.value(), fact })
    }

    pub(super) fn for_every_index(
        &mut self,
        context: &Context,
        each: &Loop,
        goal: &Expr,
        effort: Effort,
    ) -> Option<Fact> {
        let mut inside = self.enter(context, Some(&each.domain))?;
        let round = instance(goal, &inside.over()?.value()).ok()?;
        let body = round.operands_of(Op::Implies).map_or(&round, |parts| &parts[1]);
        let fact = self.prove(&mut inside.context, body, effort)?;
        self.generalize(&inside, goal, fact)
    }

    /// Takes every universal fact at this index, now and from now on.
    pub(super) fn take_at(&mut self, context: &mut Context, place: &Expr) {
        if !context.places.contains(place) && context.places.len() < 8 {
            context.places.push(place.clone());
            for fact in context.universals.clone() {
                self.learn_instance(context, fact, place);
            }
        }
    }

    fn learn_instance(&mut self, context: &mut Context, fact: Fact, place: &Expr) -> Option<()> {
        let instance = self.kernel.apply(Rule::Instance { fact, value: place.clone() }).ok()?;
        self.learn_conditional(context, instance)
    }

    pub(super) fn learn_universal(&mut self, context: &mut Context, fact: Fact) -> Option<()> {
        context.universals.push(fact);
        context.has_stale_totals |= context.indices == 0;
        for place in context.places.clone() {
            self.learn_instance(context, fact, &place);
        }
        let View::All(each, body) = view(self.kernel.formula(fact)) else { return None };
        // That no round exists is put to the test at the first.
        if let Domain::Range(first, _) = &each.domain
            && self.kernel.algebra.proposition(&build::not(&body)) == Ok(build::truth())
        {
            self.take_at(context, first);
        }
        match view(&body) {
            View::Sign(Sign::Nonzero, _) => Some(()),
            View::Sign(..) => self.learn_term(context, Term::Sum(fact)),
            View::And(parts) if each.value().shape == Shape::Number => {
                for part in parts {
                    if self.kernel.algebra.entails(&[within(&each, &each.value())], &part) == Ok(true) {
                        continue;
                    }
                    let claim = part.for_all(std::slice::from_ref(&each));
                    let inside = self.enter(&Context::with_indices(context.indices), Some(&each.domain))?;
                    let (round, supposition) = inside.round.as_ref()?;
                    let whole = self.step(Rule::Instance { fact, value: round.value() })?;
                    let part = self.logic(&instance(&claim, &round.value()).ok()?, &[whole, *supposition])?;
                    let part = self.generalize(&inside, &claim, part)?;
                    self.learn(context, part);
                }
                Some(())
            }
            _ => Some(()),
        }
    }

    /// The fact that a term has its sign.
    pub(super) fn term_as_fact(&mut self, sum: Term<Expr>) -> Option<Fact> {
        let (sign, value) = self.kernel.term(&sum).ok()?;
        self.step(Rule::Combine { claim: self.claim(sign, &value), sum, multiplier: None })
    }

    pub(super) fn learn_term(&mut self, context: &mut Context, term: Term<Expr>) -> Option<()> {
        let fact = self.term_as_fact(term)?;
        self.learn(context, fact)
    }

    /// The sum over a loop, or the expectation. The checker charges for each as if it were kept, so none is asked twice.
    pub(super) fn total(&mut self, over: Option<&Loop>, value: &Poly) -> Option<Poly> {
        let algebra = &mut self.kernel.algebra;
        value.terms.iter().try_fold(Poly::zero(value.shape.clone()), |sum, (monomial, coefficient)| {
            let total = match self.known_totals.entry((over.cloned(), value.shape.clone(), monomial.clone())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => {
                    unknown.insert(algebra.total(over, &Poly::monomial(monomial.clone(), value.shape.clone())).ok()?)
                }
            };
            algebra.add(sum, &total.clone().scaled(coefficient)).ok()
        })
    }

    /// The range of a sum, or none for an expectation, and what it is the total of.
    pub(super) fn parts_of_total(atom: &Expr, at: &Expr) -> Option<(Option<Domain>, Expr)> {
        match &atom.kind {
            Kind::Apply(Op::Expectation, body) => Some((None, body[0].clone())),
            Kind::Over(Fold::Sum, loops, body) if matches!(loops[0].domain, Domain::Range(..)) => {
                Some((Some(loops[0].domain.clone()), build::substitute(body, &[(loops[0].variable.id, at.clone())])))
            }
            _ => None,
        }
    }

    /// The totals that are worth going inside: those among these atoms, and those that a universal fact is about.
    pub(super) fn totals(&mut self, context: &Context, atoms: &[u32]) -> Vec<Option<Domain>> {
        let any = Expr::number(1);
        let written = atoms.iter().filter_map(|&atom| Self::parts_of_total(self.kernel.algebra.atom(atom), &any));
        let mut domains = written.map(|(domain, _)| domain).collect_vec();
        for &fact in &context.universals {
            if let View::All(each @ Loop { domain: Domain::Range(..), .. }, _) = view(self.kernel.formula(fact)) {
                domains.push(Some(each.domain));
            }
        }
        let canonical = |domain| match domain {
            Some(Domain::Range(first, last)) => {
                let algebra = &mut self.kernel.algebra;
                Some(Some(Domain::Range(algebra.canonical(&first).ok()?, algebra.canonical(&last).ok()?)))
            }
            other => Some(other),
        };
        domains.into_iter().filter_map(canonical).unique().take(3).collect()
    }

    /// Learns what a sum or an expectation comes to when the equations are used inside it.
    pub(super) fn rewrite_total(&mut self, context: &mut Context, atom: &Expr, effort: Effort) -> Option<()> {
        let (domain, body) = Self::parts_of_total(atom, &next_index(context))?;
        let mut inside = self.enter(context, domain.as_ref())?;
        let value = self.normal(&body)?;
        self.read_value(&mut inside.context, &value, effort);
        self.learn_exchange(context, &inside, &value);
        if domain.is_none() && !context.basis.independent.is_empty() {
            self.learn_factors(context, &mut inside, &value);
        }
        let trace = self.kernel.algebra.trace(&value).ok().filter(|trace| *trace != value);
        for value in std::iter::once(value.clone()).chain(trace) {
            if let Some(reduced) = self.reduce(&mut inside.context.basis, &value).filter(|reduced| *reduced != value) {
                let claim = build::equal(&self.expr(&value), &self.expr(&reduced));
                let fact = self.combine(&mut inside.context, &claim, Vec::new(), None)?;
                let total = self.leave(&inside, fact)?;
                self.learn_term(context, total);
            }
        }
        // A total of uu' is semidefinite.
        let Monomial { word, .. } = value.terms.keys().next().filter(|monomial| monomial.scalars.is_empty())?;
        let root = self.kernel.algebra.word(&word[word.len() / 2..]).ok()?;
        let square = Term::Square(self.expr(&root));
        self.kernel.term(&square).ok().filter(|(_, square)| *square == value)?;
        let fact = self.term_as_fact(square)?;
        let total = self.leave(&inside, fact)?;
        self.learn_term(context, total)
    }

    /// Learns E[UV] = E[U] E[V] for the independent halves of a word, and what else the body of an expectation equals.
    fn learn_factors(&mut self, context: &mut Context, inside: &mut Inside, body: &Poly) -> Option<()> {
        let monomial = body.terms.keys().next()?;
        for (cut, fact) in (1..monomial.word.len()).cartesian_product(context.basis.independent.clone()) {
            let halves = [&monomial.word[..cut], &monomial.word[cut..]];
            let [left, right] = halves.map(|half| self.word(half));
            if let Ok(split) = self.kernel.apply(Rule::Independence { fact, left: left?, right: right? }) {
                self.learn(context, split);
            }
        }
        // The rules turn exp(x) exp(y) into exp(x + y), which hides the factors.
        for zero in inside.context.zeros.clone().iter().filter(|zero| zero.terms.contains_key(monomial)) {
            let fact = self.exactly(&mut inside.context, Sign::Zero, zero, Effort::Glance)?;
            self.learn_term(context, Term::Expectation(fact));
        }
        Some(())
    }

    /// If a term of the total that has been entered has one sum as a factor, learns the total in the other order.
    fn learn_exchange(&mut self, context: &mut Context, inside: &Inside, term: &Poly) -> Option<()> {
        let Monomial { word, scalars } = term.terms.keys().next()?;
        let factors = word.iter().map(|letter| letter / 2).chain(scalars.iter().copied());
        let factors = factors.map(|atom| self.kernel.algebra.atom(atom));
        let factor = factors.filter(|atom| matches!(atom.kind, Kind::Over(Fold::Sum, ..))).exactly_one().ok()?;
        let variable = index(context.indices + 1, "i");
        let (domain, body) = Self::parts_of_total(factor, &Expr::new(Kind::Local(variable.clone()), Shape::Number))?;
        let body = self.expr(term).replace(&|part| (part == factor).then(|| body.clone()));
        let inner = build::sum(&[Loop { variable, domain: domain?, condition: None }], &body);
        let total = inside
            .over()
            .map_or_else(|| build::expectation(&inner), |each| build::sum(std::slice::from_ref(each), &inner));
        let fact = self.kernel.apply(Rule::Exchange { total }).ok()?;
        self.learn(context, fact)
    }

    /// The entries at the loop's index of those of these values that are vectors of its length.
    pub(super) fn entries(&mut self, each: &Loop, vectors: &[Poly]) -> Vec<Poly> {
        let shape = each.length().map(Shape::vector);
        let fitting = vectors.iter().filter(|vector| Some(&vector.shape) == shape.as_ref());
        fitting.filter_map(|vector| self.normal(&entry(&self.expr(vector), each))).collect()
    }
}

impl Context {
    pub(super) fn with_indices(indices: u32) -> Self {
        let mut context = Self::default();
        context.indices = indices;
        context
    }
}

/// The index that the next sum to be entered will have.
pub fn next_index(context: &Context) -> Expr {
    Expr::new(Kind::Local(index(context.indices, "i")), Shape::Number)
}

pub fn entry(vector: &Expr, each: &Loop) -> Expr {
    Expr::apply(Op::Entry, [vector.clone(), each.value(), Expr::number(1)], Shape::Number)
}
