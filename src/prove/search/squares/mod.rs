//! Inequalities as sums of terms u'gu, with g a product of facts, found by a semidefinite program.
//!
//! A term may stand under a trace, a sum or an expectation. The program gets only the terms whose monomials are
//! joined to the goal's, nearest first.

mod pieces;
mod program;

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use pieces::{Costed, Weight};

use super::context::{Signed, View, view};
use super::indices::{Inside, next_index};
use super::{Context, Effort, Prover};
use crate::exact::Rational;
use crate::lemma::tree::{Dim, Expr, Kind, Op, Shape, build};
use crate::prove::check::formula::Sign;
use crate::prove::check::{Fact, Poly, Term};

/// Where terms stand, and what they may be made of there.
struct Site {
    inside: Option<Inside>,
    weights: Costed<Weight>,
    roots: Costed<Poly>,
}

/// A root under a weight at a site, each by its position, and the value of its own square there.
struct Candidate {
    site: usize,
    weight: usize,
    root: usize,
    square: Poly,
}

/// The sites and candidates for goals of one shape.
struct Cone {
    shape: Shape,
    sites: Vec<Site>,
    candidates: Vec<Candidate>,
    /// The values of the products of two candidates that have been needed.
    crosses: HashMap<[usize; 2], Poly>,
}

impl Prover {
    pub(super) fn by_squares(&mut self, context: &mut Context, goal: &Expr, effort: Effort) -> Option<Fact> {
        let View::Sign(sign, subject) = view(goal) else { return None };
        let written = self.normal(&subject)?;
        let value = self.reduce(&mut context.basis, &written).filter(|value| value.terms.len() <= 400)?;
        if value.terms.is_empty() && sign == Sign::Nonnegative {
            return self.combine(context, goal, Vec::new(), None);
        }
        let seeds = [value.clone(), written];
        let facts = self.relevant(context, &seeds);
        let sites = self.sites(context, &seeds, &facts, effort);
        let mut cone = Cone { shape: value.shape.clone(), sites, candidates: Vec::new(), crosses: HashMap::new() };
        let is_fit = |fact: &&Signed| {
            fact.sign == Sign::Positive && (goal.is_random || !self.kernel.formula(fact.fact).is_random)
        };
        let positive = facts.iter().filter(is_fit).take(effort.pick([3, 4, 5, 6])).collect_vec();
        let pairs = positive.iter().copied().take(effort.pick([1, 2, 3, 4])).combinations_with_replacement(2);
        let multipliers =
            std::iter::once(Vec::new()).chain(positive.iter().map(|&fact| vec![fact])).chain(pairs).collect_vec();
        // Most goals need only cheap terms, and a small program is solved at once.
        let costs = if effort == Effort::Low { 1..=2 } else { effort.pick([0, 3, 4, 5])..=effort.pick([0, 3, 4, 5]) };
        let mut cheapest = 0;
        for cost in costs {
            self.add_candidates(context, &mut cone, cheapest..=cost, effort.pick([1_200, 5_000, 20_000, 60_000]))?;
            cheapest = cost + 1;
            for factors in &multipliers {
                let target =
                    factors.iter().try_fold(value.clone(), |product, factor| self.times(&factor.value, &product))?;
                let target = self.reduce(&mut context.basis, &target)?;
                let multiplier = Some(factors).filter(|factors| !factors.is_empty());
                let multiplier =
                    multiplier.map(|factors| Term::Multiply(factors.iter().map(|x| Term::Fact(x.fact)).collect()));
                let conclude = |prover: &mut Self, context: &mut Context, terms| {
                    prover.combine(context, goal, terms, multiplier.clone())
                };
                if let Some(fact) = self.fit(context, &mut cone, &target, sign, effort, conclude) {
                    return Some(fact);
                }
            }
        }
        None
    }

    fn sites(&mut self, context: &mut Context, goal: &[Poly], facts: &[Signed], effort: Effort) -> Vec<Site> {
        let width = goal[0].shape.width();
        let values =
            goal.iter().chain(facts.iter().map(|fact| &fact.value)).chain(&context.zeros).cloned().collect_vec();
        let is_random = |prover: &Self, value: &Poly| {
            prover.atoms_of(value).iter().any(|&x| prover.kernel.algebra.atom(x).is_random)
        };
        // A goal that is the same at every outcome gets nothing from a fact about one outcome.
        let is_fixed = |prover: &Self, value: &Poly| is_random(prover, &goal[1]) || !is_random(prover, value);
        let fixed_facts = facts.iter().filter(|fact| is_fixed(self, &fact.value)).cloned().collect_vec();
        let fixed = values.iter().filter(|value| is_fixed(self, value)).cloned().collect_vec();
        let mut words = self.words(context, &fixed, Some(&width), effort);
        let columns = words.iter().filter(|(cost, _)| *cost == 0).map(|(_, word)| word.clone()).collect_vec();
        if width.is_one() && values.iter().any(|value| self.has_trace(value)) {
            words.extend(self.words(context, &fixed, None, effort));
        }
        let numbers = self.numbers(context, goal, &fixed, effort);
        let mut sites = vec![Site {
            inside: None,
            weights: self.weights(&fixed_facts, effort),
            roots: self.products(&numbers, &words),
        }];
        let atoms = values.iter().flat_map(|value| self.atoms_of(value)).unique().collect_vec();
        let mut domains = self.totals(context, &atoms);
        // The entries of a vector matter wherever it meets `ones`.
        let ones = atoms.iter().map(|&atom| self.kernel.algebra.atom(atom)).filter(|x| x.kind == Kind::Ones);
        let ranges = ones.map(|ones| Some(build::up_to(build::variable(0), &ones.shape.height()).domain));
        domains = domains.into_iter().chain(ranges).unique().collect();
        for domain in domains {
            let at = next_index(context);
            let bodies = atoms.iter().filter_map(|&atom| Self::parts_of_total(self.kernel.algebra.atom(atom), &at));
            let bodies = bodies.filter(|(range, _)| *range == domain).map(|(_, body)| body).collect_vec();
            let Some(inside) = self.enter(context, domain.as_ref()) else { continue };
            let bodies = bodies.iter().filter_map(|body| self.normal(body)).collect_vec();
            let entries = inside.over().map(|each| self.entries(each, &columns)).unwrap_or_default();
            sites.extend(self.site_inside(inside, [&bodies, &entries], &fixed, &numbers, &width, effort));
        }
        sites
    }

    fn site_inside(
        &mut self,
        mut inside: Inside,
        [bodies, entries]: [&[Poly]; 2],
        outer: &[Poly],
        fixed_numbers: &Costed<Poly>,
        width: &Dim,
        effort: Effort,
    ) -> Option<Site> {
        inside.context.unread.extend(bodies.iter().cloned());
        self.catch_up(&mut inside.context, effort);
        self.complete(&mut inside.context.basis, 6, 1_000)?;
        let over = inside.over().cloned();
        let context = &mut inside.context;
        let varies = |prover: &Self, value: &Poly| {
            prover.atoms_of(value).iter().any(|&x| prover.kernel.algebra.varies(over.as_ref(), x))
        };
        let is_about_index = |prover: &Self, value: &Poly| {
            prover
                .atoms_of(value)
                .iter()
                .any(|&atom| Some(prover.kernel.algebra.atom(atom)) == over.as_ref().map(|each| each.value()).as_ref())
        };
        let seeds = [bodies, &outer[..2]].concat();
        let bodies = &[bodies, entries].concat();
        let facts = self.relevant(context, &seeds);
        let needs_index = bodies.iter().any(|body| is_about_index(self, body));
        let facts = facts.into_iter().filter(|fact| needs_index || !is_about_index(self, &fact.value));
        let facts = facts.sorted_by_key(|fact| !varies(self, &fact.value)).collect_vec();
        let others = facts.iter().map(|fact| &fact.value).chain(&context.zeros).filter(|value| varies(self, value));
        let values = bodies.iter().chain(others).cloned().collect_vec();
        let mut numbers = self.numbers(context, bodies, &values, effort);
        numbers.retain(|(_, number)| self.atoms_of(number).is_empty() || varies(self, number));
        numbers.iter_mut().for_each(|(cost, _)| *cost = cost.saturating_sub(1));
        let numbers = self.products(fixed_numbers, &numbers);
        let is_matrix = |atom: u32| {
            let atom = self.kernel.algebra.atom(atom);
            atom.shape != Shape::Number && atom.operands_of(Op::Column).is_none()
        };
        let letters =
            values.iter().flat_map(|value| self.atoms_of(value)).filter(|&atom| is_matrix(atom)).collect_vec();
        let has_words = !width.is_one() || letters.iter().any(|&atom| self.kernel.algebra.varies(over.as_ref(), atom));
        let values = if has_words { [&values, outer].concat() } else { Vec::new() };
        let words = self.words(context, &values, Some(width), effort);
        let roots = self.products(&numbers, &words);
        Some(Site { weights: self.weights(&facts, effort), roots, inside: Some(inside) })
    }

    fn products(&mut self, numbers: &Costed<Poly>, words: &Costed<Poly>) -> Costed<Poly> {
        let pairs = numbers.iter().cartesian_product(words).map(|((a, x), (b, y))| (a + b, x, y));
        let cheapest = pairs.sorted_by_key(|(cost, ..)| *cost).take(600);
        let products = cheapest.filter_map(|(cost, x, y)| Some((cost, self.times(x, y)?)));
        products.unique_by(|(_, root)| (root.shape.clone(), root.terms.keys().next().cloned())).collect()
    }

    fn add_candidates(
        &mut self,
        context: &mut Context,
        cone: &mut Cone,
        costs: RangeInclusive<usize>,
        most: usize,
    ) -> Option<()> {
        let mut chosen = Vec::new();
        for (place, site) in cone.sites.iter().enumerate() {
            for (weight, (weight_cost, Weight { value, .. })) in site.weights.iter().enumerate() {
                let height = (value.shape != Shape::Number).then(|| value.shape.height());
                for (root, (root_cost, value)) in site.roots.iter().enumerate() {
                    let cost = weight_cost + root_cost;
                    if costs.contains(&cost) && height.as_ref().is_none_or(|height| *height == value.shape.height()) {
                        chosen.push((cost, root, weight, place));
                    }
                }
            }
        }
        for (_, root, weight, site) in chosen.into_iter().sorted().take(most) {
            self.has_time()?;
            let square = self.term_value(context, &mut cone.sites[site], &cone.shape, weight, [root, root]);
            cone.candidates.extend(square.map(|square| Candidate { site, weight, root, square }));
        }
        Some(())
    }

    /// What u'gu comes to at a site, or u'gv + v'gu for two roots.
    fn term_value(
        &mut self,
        context: &mut Context,
        site: &mut Site,
        shape: &Shape,
        weight: usize,
        [u, v]: [usize; 2],
    ) -> Option<Poly> {
        let algebra = &mut self.kernel.algebra;
        let weight = &site.weights[weight].1.value;
        let mut half = |u: usize, v: usize| {
            let right = algebra.multiply(weight, &site.roots[v].1).ok()?;
            algebra.multiply(&algebra.transpose(&site.roots[u].1), &right).ok()
        };
        let mut value = half(u, v)?;
        if u != v {
            let other = half(v, u)?;
            value = algebra.add(value, &other).ok()?;
        }
        if value.shape != *shape {
            value = algebra.trace(&value).ok()?;
        }
        if let Some(inside) = &mut site.inside {
            value = self.reduce(&mut inside.context.basis, &value)?;
            value = self.total(inside.over(), &value)?;
        }
        self.reduce(&mut context.basis, &value)
    }

    /// The term w·u'gu, before any sum or expectation.
    fn term_of(&self, shape: &Shape, weight: &Weight, mut size: Rational, root: &Poly) -> Term<Expr> {
        let scale = root.terms.values().next_back().cloned().unwrap_or(Rational::ONE);
        size *= scale.squared();
        let root = root.clone().scaled(&scale.recip());
        let is_one = root.as_constant().is_some();
        let square = match weight.matrix {
            Some(matrix) if is_one => Some(Term::Fact(matrix)),
            Some(matrix) => Some(Term::Around { term: Box::new(Term::Fact(matrix)), by: self.expr(&root) }),
            None => (!is_one || root.shape != Shape::Number).then(|| Term::Square(self.expr(&root))),
        };
        let is_traced = root.shape.width() != shape.width();
        let square = square.map(|square| if is_traced { Term::Trace(Box::new(square)) } else { square });
        let size = (size != Rational::ONE).then_some(Term::Number(size));
        let mut factors =
            size.into_iter().chain(weight.numbers.iter().map(|&fact| Term::Fact(fact))).chain(square).collect_vec();
        if factors.len() < 2 { factors.pop().unwrap_or(Term::Number(Rational::ONE)) } else { Term::Multiply(factors) }
    }
}
