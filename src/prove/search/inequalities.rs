//! Goals that are inequalities: the ways to bring them to sums of squares, or to the solver for numbers.

use std::time::Duration;

use itertools::Itertools;

use super::atoms::extremal_axiom;
use super::context::{View, view};
use super::goals::is_about_numbers;
use super::{Context, Effort, Prover, absurdity};
use crate::exact::Rational;
use crate::lemma::tree::{Comparison, Expr, Op, Shape, build};
use crate::prove::check::formula::Sign;
use crate::prove::check::{Atom, Fact, Monomial, Poly, Term};
use crate::prove::numbers;

impl Prover {
    pub(super) fn inequality(
        &mut self,
        context: &mut Context,
        goal: &Expr,
        sign: Sign,
        subject: &Expr,
        effort: Effort,
    ) -> Option<Fact> {
        let plain = self.by_one_fact(context, goal, subject).or_else(|| self.by_signs(context, goal, subject));
        if plain.is_some() || effort == Effort::Glance {
            return plain;
        }
        if sign == Sign::Nonzero {
            return self.nonzero(context, goal, subject, effort);
        }
        self.complete_for_inequalities(context, effort)?;
        self.learn_congruences(context);
        let direct = (self.by_extremum(context, goal, subject, effort))
            .or_else(|| self.by_events(context, goal, subject))
            .or_else(|| self.by_both_signs(context, goal, subject, effort))
            .or_else(|| self.by_squaring(context, goal, sign, subject, effort))
            .or_else(|| (effort == Effort::Low).then(|| self.by_squares(context, goal, effort))?);
        if direct.is_some() {
            return direct;
        }
        let mut richer = context.clone();
        self.learn_other_sides(&mut richer);
        self.learn_operator_bounds(&mut richer);
        self.learn_products(&mut richer, subject);
        self.learn_inner_products(&mut richer, subject, effort);
        self.catch_up(&mut richer, effort);
        self.complete(&mut richer.basis, 6, 3_000)?;
        let is_new = richer.facts.len() > context.facts.len() || effort > Effort::Low;
        (self.by_one_fact(&mut richer, goal, subject))
            .or_else(|| (effort == Effort::Medium).then(|| self.term_by_term(context, goal, effort))?)
            .or_else(|| is_new.then(|| self.by_squares(&mut richer, goal, effort))?)
            .or_else(|| (effort != Effort::Medium).then(|| self.term_by_term(context, goal, effort))?)
            .or_else(|| self.by_numbers(&mut richer, goal, effort))
            .or_else(|| {
                // A strict inequality of forms rests on some vector not being 0.
                let may_help = sign == Sign::Positive && !context.denials.is_empty();
                may_help.then(|| self.by_contradiction(context, goal, effort))?
            })
            .or_else(|| self.by_traces(context, goal, effort))
            .or_else(|| self.apart_from_zero(context, goal, subject, effort))
    }

    /// A comparison of events, or of their probabilities, which their conditions may settle with no other fact.
    fn by_events(&mut self, context: &Context, goal: &Expr, subject: &Expr) -> Option<Fact> {
        let atoms = self.normal(subject).map(|value| self.atoms_of(&value)).filter(|atoms| atoms.len() > 1)?;
        let atoms = atoms.into_iter().map(|atom| self.kernel.algebra.atom(atom).clone()).collect_vec();
        let is_event = |atom: &Expr| atom.operands_of(Op::Indicator).is_some();
        if atoms.iter().all(|atom| atom.operands_of(Op::Expectation).is_some_and(|x| is_event(&x[0]))) {
            let mut bare = Context::with_indices(context.indices);
            return self.term_by_term(&mut bare, goal, Effort::Low);
        }
        let deadline = self.at_most(Duration::from_millis(100));
        atoms.iter().all(is_event).then(|| numbers::prove(&mut self.kernel, &[], goal, &deadline))?
    }

    /// To show |x| ≤ c, shows x ≤ c and −x ≤ c as they are written, so that they can still be taken term by term.
    fn by_both_signs(&mut self, context: &mut Context, goal: &Expr, subject: &Expr, effort: Effort) -> Option<Fact> {
        let [_, lesser] = subject.operands_of(Op::Add).filter(|_| effort > Effort::Low)? else { return None };
        let size = &lesser.operands_of(Op::Negate)?[0];
        let x = &size.operands_of(Op::Abs)?[0];
        let mut facts = vec![self.axiom("abs", &[x])?];
        for signed in [x.clone(), build::negate(x)] {
            let plain = goal.replace(&|part| (part == size).then(|| signed.clone()));
            let bound = self.prove(context, &plain, effort).and_then(|fact| self.logic(&plain, &[fact]))?;
            let conclude = |prover: &mut Self, inner: &mut Context| {
                prover.complete(&mut inner.basis, 0, 0);
                prover.combine(inner, goal, vec![Term::Fact(bound)], None)
            };
            facts.push(self.supposing(&Context::default(), &build::equal(size, &signed), conclude)?);
        }
        self.logic(goal, &facts)
    }

    /// Tries again with each semidefinite matrix bounded by its trace, which few goals need.
    fn by_traces(&mut self, context: &Context, goal: &Expr, effort: Effort) -> Option<Fact> {
        let mut richer = (effort > Effort::Low).then(|| context.clone())?;
        self.learn_trace_bounds(&mut richer);
        (richer.facts.len() > context.facts.len()).then(|| self.prove(&mut richer, goal, Effort::Low))?
    }

    /// Treats u = 0 by itself, so that elsewhere ‖u‖² can be cancelled.
    fn apart_from_zero(&mut self, context: &mut Context, goal: &Expr, subject: &Expr, effort: Effort) -> Option<Fact> {
        let value = self.normal(subject).filter(|_| effort > Effort::Low)?;
        let value = self.reduce(&mut context.basis, &value)?;
        self.atoms_of(&value).into_iter().find_map(|atom| {
            let cycle = self.kernel.algebra.atoms[atom as usize].cycle.clone();
            let half = &cycle[cycle.len() / 2..];
            let is_square = !half.is_empty() && self.kernel.algebra.reversed(half) == cycle[..cycle.len() / 2];
            let is_positive = build::versus_zero(self.kernel.algebra.atom(atom), Comparison::Above);
            if !is_square || self.recall(context, &is_positive).is_some() {
                return None;
            }
            let root = self.word(half)?;
            let axiom = self.axiom("zero-gram", &[&root])?;
            let cases = [is_positive, build::versus_zero(&root, Comparison::Equal)];
            let case = |case| self.supposing(context, case, |prover, inner| prover.prove(inner, goal, Effort::Low));
            let facts: Vec<_> = cases.iter().map(case).chain([Some(axiom)]).collect::<Option<_>>()?;
            self.logic(goal, &facts)
        })
    }

    fn complete_for_inequalities(&mut self, context: &mut Context, effort: Effort) -> Option<bool> {
        self.complete(&mut context.basis, effort.pick([6, 8, 10, 12]), effort.pick([1_500, 6_000, 20_000, 60_000]))
    }

    /// The goal is a positive multiple of one fact, plus a constant, once both are rewritten.
    fn by_one_fact(&mut self, context: &mut Context, goal: &Expr, subject: &Expr) -> Option<Fact> {
        let value = self.normal(subject).and_then(|value| self.reduce(&mut context.basis, &value))?;
        let constant = |rest: &Poly| {
            let size = rest.as_constant().filter(|size| !size.is_zero())?;
            let identity = Term::Square(build::identity(rest.shape.height()));
            Some(if rest.shape == Shape::Number {
                Term::Number(size)
            } else {
                Term::Multiply(vec![Term::Number(size), identity])
            })
        };
        let Some((monomial, coefficient)) = value.terms.last_key_value().filter(|_| value.as_constant().is_none())
        else {
            return self.combine(context, goal, constant(&value).into_iter().collect(), None);
        };
        context.signs.clone().iter().filter(|signed| signed.value.shape == value.shape).find_map(|signed| {
            let known = self.reduce(&mut context.basis, &signed.value)?;
            let scale = coefficient / known.terms.get(monomial)?;
            let rest = self.minus(&value, &known.scaled(&scale)).filter(|rest| rest.as_constant().is_some())?;
            let mut multiple = Term::Fact(signed.fact);
            if scale != Rational::ONE {
                multiple = Term::Multiply(vec![Term::Number(scale), multiple]);
            }
            self.combine(context, goal, std::iter::once(multiple).chain(constant(&rest)).collect(), None)
        })
    }

    /// Each term is a positive coefficient times numbers that are known not to be negative.
    fn by_signs(&mut self, context: &mut Context, goal: &Expr, subject: &Expr) -> Option<Fact> {
        let value = self.normal(subject).filter(|value| value.shape == Shape::Number && value.terms.len() <= 20)?;
        let sign_of = |&atom: &u32| {
            let alone = Poly::scalars(vec![atom]);
            let known = context.signs.iter().filter(|signed| signed.sign != Sign::Nonzero && signed.value == alone);
            known.min_by_key(|signed| signed.sign != Sign::Positive).map(|signed| Term::Fact(signed.fact))
        };
        let term = |(monomial, coefficient): (&Monomial, &Rational)| {
            let size = (*coefficient != Rational::ONE)
                .then(|| coefficient.is_positive().then(|| Term::Number(coefficient.clone())));
            size.into_iter().chain(monomial.scalars.iter().map(sign_of)).collect::<Option<_>>().map(Term::Multiply)
        };
        let terms = value.terms.iter().map(term).collect::<Option<_>>()?;
        self.combine(context, goal, terms, None)
    }

    fn nonzero(&mut self, context: &mut Context, goal: &Expr, subject: &Expr, effort: Effort) -> Option<Fact> {
        let signed = [Comparison::Above, Comparison::Below].into_iter().find_map(|comparison| {
            let claim = build::versus_zero(subject, comparison);
            let effort = if comparison == Comparison::Above { effort.min(Effort::High) } else { effort.less() };
            self.prove(context, &claim, effort)
                .and_then(|fact| self.logic(&claim, &[fact]))
                .map(|fact| (fact, comparison))
        });
        let Some((fact, comparison)) = signed else { return self.by_contradiction(context, goal, effort) };
        self.learn(context, fact);
        let sign = Term::Number(if comparison == Comparison::Above { 1 } else { -1 }.into());
        self.combine(context, goal, vec![Term::Multiply(vec![sign, Term::Fact(fact)])], None)
    }

    /// To show eigmax(A) ≤ c, shows A ⪯ cI; and likewise for the other extremes.
    fn by_extremum(&mut self, context: &mut Context, goal: &Expr, subject: &Expr, effort: Effort) -> Option<Fact> {
        let value = self.normal(subject).filter(|value| value.shape == Shape::Number)?;
        value.terms.iter().find_map(|(monomial, coefficient)| {
            let [position] = monomial.scalars[..] else { return None };
            let atom = self.kernel.algebra.atom(position).clone();
            let (name, operand) = extremal_axiom(&atom)?;
            let bound = self.minus(&Poly::scalars(vec![position]), &value.clone().scaled(&coefficient.recip()))?;
            let axiom = self.axiom(name, &[operand, &self.expr(&bound)])?;
            let mut sides = None;
            self.kernel
                .formula(axiom)
                .walk(&mut |part| sides = part.operands_of(Op::Iff).map(<[_]>::to_vec).or(sides.take()));
            let sides = sides?;
            self.kernel.algebra.entails(&sides[..1], goal).ok().filter(|&is_the_goal| is_the_goal)?;
            let premise = self.kernel.formula(axiom).operands_of(Op::Implies).map(|parts| parts[0].clone());
            let fact = self.prove(context, &build::and(premise.into_iter().chain([sides[1].clone()])), effort)?;
            self.logic(goal, &[axiom, fact])
        })
    }

    /// A fact whose value is this very polynomial, and not a multiple of it.
    pub(super) fn exactly(&mut self, context: &mut Context, sign: Sign, value: &Poly, effort: Effort) -> Option<Fact> {
        let claim = self.claim(sign, value);
        self.prove(context, &claim, effort).and_then(|fact| self.logic(&claim, &[fact]))
    }

    /// Learns the squares of the facts that have roots, the products of semidefinite matrices that commute, and for a
    /// goal about traces the roots of semidefinite matrices.
    fn learn_products(&mut self, context: &mut Context, subject: &Expr) -> Option<()> {
        for signed in context.signs.clone().iter().filter(|signed| signed.sign != Sign::Nonzero) {
            if let Some([_, lesser]) = self.sides(&signed.value).filter(|sides| !sides[1].terms.is_empty())
                && let Some(lesser) = self.exactly(context, Sign::Nonnegative, &lesser, Effort::Glance)
            {
                let twice = Term::Multiply(vec![Term::Number(2.into()), Term::Fact(lesser)]);
                let sum = Term::Add(vec![Term::Fact(signed.fact), twice]);
                self.learn_term(context, Term::Multiply(vec![Term::Fact(signed.fact), sum]));
            }
        }
        let matrices = context.semidefinite().iter().take(6).map(|signed| self.expr(&signed.value)).collect_vec();
        for [a, b] in matrices.iter().array_combinations().filter(|[a, b]| a.shape == b.shape) {
            let commute = build::equal(&build::multiply(a, b), &build::multiply(b, a));
            if let Some(fact) = self.prove(context, &commute, Effort::Glance) {
                self.learn(context, fact);
                self.learn_axiom(context, "commuting-product", &[a, b]);
            }
        }
        let value = self.normal(subject)?;
        let has_trace = self.has_trace(&value);
        for matrix in
            matrices.iter().filter(|matrix| has_trace && matrices.len() > 1 && matrix.operands_of(Op::Sqrt).is_none())
        {
            self.learn_axiom(context, "sqrt", &[matrix]);
        }
        Some(())
    }

    /// Finds that the facts about numbers cannot all hold.
    pub(super) fn impossible_numbers(&mut self, context: &mut Context, effort: Effort) -> Option<Fact> {
        // Equations alone seldom contradict each other.
        if !context.signs.is_empty() || self.depth > 1 {
            self.complete_for_inequalities(context, effort)?;
        }
        // From I = 0 comes n = 0, which may be the first mention of n.
        let of_numbers = self.rules(&context.basis, 100).into_iter().filter(|rule| rule.shape == Shape::Number);
        context.unread.extend(of_numbers);
        self.catch_up(context, effort);
        let strict = context.signs.iter().rev().filter(|signed| signed.sign.implies(Sign::Nonzero));
        let strict =
            strict.map(|signed| Term::Fact(signed.fact)).take(6).chain([Term::Number(Rational::ONE)]).collect_vec();
        let vanishes =
            |term: &Term<Expr>| self.combine(context, &absurdity(), vec![Term::Squared(Box::new(term.clone()))], None);
        let plain = strict.iter().find_map(vanishes);
        if plain.is_some() || effort == Effort::Glance || context.signs.is_empty() {
            return plain;
        }
        for term in strict {
            let (Sign::Positive, value) = self.kernel.term(&term).ok()? else { continue };
            let opposite = self.claim(Sign::Nonnegative, &value.scaled(&-Rational::ONE));
            if let Some(fact) = self.by_squares(context, &opposite, effort) {
                return self.combine(context, &absurdity(), vec![term, Term::Fact(fact)], None);
            }
        }
        self.by_numbers(context, &absurdity(), effort)
    }

    /// Hands a comparison of numbers to their solver, with what is known of its atoms, all rewritten by the rules.
    pub(super) fn by_numbers(&mut self, context: &mut Context, goal: &Expr, effort: Effort) -> Option<Fact> {
        let View::Sign(sign, subject) = view(goal) else { return None };
        let value = self.normal(&subject).filter(|value| value.shape == Shape::Number)?;
        let value = self.reduce(&mut context.basis, &value)?;
        let mut facts = self.equations_of_numbers(&context.basis);
        let mut atoms = self.atoms_of(&value);
        for signed in context.signs.clone().iter().filter(|signed| signed.value.shape == Shape::Number) {
            let reduced = self.reduce(&mut context.basis, &signed.value)?;
            let claim = self.claim(signed.sign, &reduced);
            atoms.extend(self.atoms_of(&reduced));
            let is_reduced = reduced == signed.value;
            facts.extend(if is_reduced {
                Some(signed.fact)
            } else {
                self.combine(context, &claim, vec![Term::Fact(signed.fact)], None)
            });
        }
        for atom in atoms.into_iter().unique().take(24) {
            let Atom { expr, cycle, .. } = &self.kernel.algebra.atoms[atom as usize];
            if expr.shape == Shape::Number
                && (!cycle.is_empty() || Self::parts_of_total(expr, &Expr::number(1)).is_some())
            {
                let claim = build::versus_zero(expr, Comparison::AtLeast);
                facts.extend(
                    self.recall(context, &claim)
                        .is_none()
                        .then(|| self.by_squares(context, &claim, Effort::Low))
                        .flatten(),
                );
            }
        }
        facts.extend(
            context.clauses.iter().map(|clause| clause.0).filter(|&fact| is_about_numbers(self.kernel.formula(fact))),
        );
        let claim = self.claim(sign, &value);
        let deadline = self.at_most(Duration::from_millis(effort.pick([40, 200, 800, 4_000])));
        let fact = numbers::prove(&mut self.kernel, &facts, &claim, &deadline)?;
        let fact = self.logic(&claim, &[fact])?;
        self.combine(context, goal, vec![Term::Fact(fact)], None)
    }
}
