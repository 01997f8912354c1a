//! Cauchy–Schwarz, derived afresh for the inner products that a goal speaks of.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::context::negation;
use super::indices::{Inside, next_index};
use super::rewrite::quotient;
use super::{Context, Effort, Prover, absurdity};
use crate::exact::Rational;
use crate::lemma::tree::{Comparison, Expr, Op, Shape, build};
use crate::prove::check::formula::Sign;
use crate::prove::check::{Fact, Poly, Rule, Term};

/// ⟨u, v⟩ = tr(u'Gv), perhaps summed or averaged.
struct Form {
    inside: Option<Inside>,
    weight: Option<Fact>,
}

impl Prover {
    pub(super) fn learn_inner_products(&mut self, context: &mut Context, subject: &Expr, effort: Effort) -> Option<()> {
        let value = self.normal(subject).filter(|value| value.shape == Shape::Number)?;
        let facts = context.signs.iter().map(|signed| signed.value.clone()).chain(context.zeros.clone());
        let mut known = BTreeSet::new();
        for value in facts.filter(|value| value.shape == Shape::Number).chain([value.clone()]).collect_vec() {
            let reduced = self.reduce(&mut context.basis, &value)?;
            known.extend(self.atoms_of(&value).into_iter().chain(self.atoms_of(&reduced)));
        }
        let atoms = self.atoms_of(&value).into_iter().chain(known.iter().copied()).unique().collect_vec();
        let mut vectors = self.measured_by(Op::Norm, &atoms);

        for cycle in atoms.iter().map(|&atom| self.kernel.algebra.atoms[atom as usize].cycle.clone()).collect_vec() {
            for (word, start) in
                [self.kernel.algebra.reversed(&cycle), cycle.clone()].iter().cartesian_product(1..cycle.len())
            {
                vectors.extend(self.word(&word[start..]));
            }
            // tr(A) is ⟨I, A⟩.
            if let [letter] = cycle[..] {
                let matrix = self.word(&[letter])?;
                vectors.extend([build::identity(matrix.shape.height()), matrix]);
            }
        }
        let vectors = vectors.into_iter().unique().take(10).collect_vec();
        for weight in std::iter::once(None).chain(context.semidefinite().iter().take(3).map(|signed| Some(signed.fact)))
        {
            self.learn_minors(context, &mut Form { inside: None, weight }, &vectors, &known);
        }
        for domain in self.totals(context, &atoms) {
            let at = next_index(context);
            let bodies = atoms.iter().filter_map(|&atom| Self::parts_of_total(self.kernel.algebra.atom(atom), &at));
            let bodies = bodies.filter(|(range, _)| *range == domain).map(|(_, body)| body).collect_vec();
            let mut factors = bodies.iter().flat_map(|body| self.factors_of(body)).unique().take(10).collect_vec();
            let centred = factors.iter().filter(|x| domain.is_none() && x.is_random);
            factors.extend(centred.map(|x| build::subtract(x, &build::expectation(x))).collect_vec());
            let mut form = Form { inside: Some(self.enter(context, domain.as_ref())?), weight: None };
            self.learn_minors(context, &mut form, &factors, &known);
            if effort < Effort::High {
                continue;
            }
            self.learn_totals_of_facts(context, form.inside.as_mut()?, &known);
            for factor in factors.iter().filter(|factor| factor.literal().is_none()) {
                let inner = &mut form.inside.as_mut()?.context;
                form.weight =
                    self.normal(factor).and_then(|x| self.exactly(inner, Sign::Nonnegative, &x, Effort::Glance));
                if form.weight.is_some() {
                    self.learn_minors(context, &mut form, &factors, &known);
                }
            }
        }
        (effort > Effort::Low).then(|| self.learn_of_norms(context, &atoms, subject, effort))?
    }

    /// Learns the totals of the inequalities inside that speak only of known atoms, so that they can be multiplied.
    fn learn_totals_of_facts(&mut self, context: &mut Context, inside: &mut Inside, known: &BTreeSet<u32>) {
        for signed in inside.context.signs.clone().iter().filter(|signed| signed.sign != Sign::Nonzero) {
            let total = self.total(inside.over(), &signed.value).filter(|total| *total != signed.value);
            let varies = |&atom: &u32| self.kernel.algebra.varies(inside.over(), atom);
            if self.atoms_of(&signed.value).iter().any(varies)
                && total.is_some_and(|total| self.atoms_of(&total).iter().all(|atom| known.contains(atom)))
                && let Some(total) = self.leave(inside, signed.fact)
            {
                self.learn_term(context, total);
            }
        }
    }

    /// 1, the number's root if it has one, its atoms, what is left of it without each, itself, and its denominators.
    fn factors_of(&mut self, body: &Expr) -> Vec<Expr> {
        let value = self.normal(body).filter(|value| value.shape == Shape::Number);
        let Some(scalars) = value.and_then(|value| Some(value.terms.into_keys().next()?.scalars)) else {
            return Vec::new();
        };
        let singles = scalars.iter().flat_map(|&atom| [Some(vec![atom]), quotient(&scalars, &[atom])]).flatten();
        let root = scalars.iter().copied().step_by(2).collect_vec();
        let parts = [Vec::new(), root].into_iter().chain(singles).chain([scalars.clone()]);
        let powers = scalars.iter().filter_map(|&atom| self.kernel.algebra.atom(atom).operands_of(Op::Power));
        parts.map(|factor| self.expr(&Poly::scalars(factor))).chain(powers.map(|power| power[0].clone())).collect()
    }

    /// The term that shows ⟨u, u⟩ ≥ 0.
    fn length(&mut self, form: &mut Form, u: &Expr) -> Option<Term<Expr>> {
        let square = match form.weight {
            Some(weight) => Term::Around { term: Box::new(Term::Fact(weight)), by: u.clone() },
            None => Term::Square(u.clone()),
        };
        let square = if u.shape.width().is_one() { square } else { Term::Trace(Box::new(square)) };
        let Some(inside) = &mut form.inside else { return Some(square) };
        let (_, value) = self.kernel.term(&square).ok()?;
        self.read_value(&mut inside.context, &value, Effort::Low);
        let claim =
            self.reduce(&mut inside.context.basis, &value).map(|value| self.claim(Sign::Nonnegative, &value))?;
        let fact = self.combine(&mut inside.context, &claim, vec![square], None)?;
        self.leave(inside, fact)
    }

    fn squared_length(&mut self, context: &mut Context, form: &mut Form, u: &Expr) -> Option<Poly> {
        let term = self.length(form, u)?;
        let (_, value) = self.kernel.term(&term).ok()?;
        self.reduce(&mut context.basis, &value)
    }

    /// Learns ⟨u, v⟩² ≤ ⟨u, u⟩⟨v, v⟩ for the pairs of which it speaks only of known atoms.
    fn learn_minors(
        &mut self,
        context: &mut Context,
        form: &mut Form,
        vectors: &[Expr],
        known: &BTreeSet<u32>,
    ) -> Option<()> {
        let height = form.weight.and_then(|weight| self.value(weight)).map(|weight| weight.shape.height());
        let is_known = |prover: &Self, value: &Poly| prover.atoms_of(value).iter().all(|atom| known.contains(atom));
        let mut measured = Vec::new();
        for u in vectors.iter().filter(|u| height.as_ref().is_none_or(|height| *height == u.shape.height())) {
            let length = self.squared_length(context, form, u).filter(|length| is_known(self, length));
            measured.extend(length.map(|length| (u, length)));
        }
        let mut learnt = 0;
        for [(u, a), (v, c)] in measured.iter().array_combinations().filter(|[x, y]| x.0.shape == y.0.shape) {
            let both = self.squared_length(context, form, &build::add(vec![(*u).clone(), (*v).clone()], &u.shape))?;
            let twice = self.minus(&both, a).and_then(|rest| self.minus(&rest, c))?;
            if is_known(self, &twice) && !twice.terms.is_empty() && twice != a.clone().scaled(&2.into()) && learnt < 8 {
                let products = [a, &twice.scaled(&Rational::from(2).recip()), c].map(|value| self.expr(value));
                let fact = self.minor(context, form, [u, v], &products)?;
                self.learn(context, fact);
                learnt += 1;
            }
        }
        Some(())
    }

    /// Shows b² ≤ ac, where a, b and c are ⟨u, u⟩, ⟨u, v⟩ and ⟨v, v⟩.
    fn minor(
        &mut self,
        context: &mut Context,
        form: &mut Form,
        [u, v]: [&Expr; 2],
        [a, b, c]: &[Expr; 3],
    ) -> Option<Fact> {
        let claim = build::compare(&build::power(b, 2), Comparison::AtMost, &build::multiply(a, c));
        let mut length = |w: &Expr| self.length(form, w);
        let mixed = |x: &Expr, y: &Expr| build::subtract(&build::multiply(x, u), &build::multiply(y, v));
        let ends = [length(u)?, length(v)?];
        let sides = vec![length(&build::subtract(u, v))?, length(&build::subtract(u, &build::negate(v)))?];
        let rests = vec![length(&mixed(c, b))?, length(&mixed(b, a))?];
        let supposition = self.step(Rule::Suppose { formula: negation(&claim) })?;
        // With s = a + c and d = b² − ac, the sides multiply to s² − 4b², and the rests add up to −sd.
        let excess = Term::Fact(supposition);
        let four = Term::Number(4.into());
        let terms = vec![
            Term::Multiply(vec![Term::Add(ends.to_vec()), Term::Add(rests)]),
            Term::Multiply(vec![excess.clone(), Term::Multiply(sides)]),
            Term::Multiply(vec![four, excess.clone(), Term::Add(vec![Term::Multiply(ends.to_vec()), excess])]),
        ];
        let fact = self.combine(context, &absurdity(), terms, None)?;
        let fact = self.step(Rule::Discharge { supposition, fact })?;
        self.logic(&claim, &[fact])
    }
}
