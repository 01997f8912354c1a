//! Goals that are equations, or that a matrix is invertible.

use itertools::Itertools;

use super::{Context, Effort, Prover};
use crate::lemma::tree::{Comparison, Expr, Kind, Op, Shape, build};
use crate::prove::check::formula::Sign;
use crate::prove::check::{Fact, Monomial, Poly, Term};

/// A longer polynomial is not squared.
const MOST_TERMS: usize = 16;

impl Prover {
    pub(super) fn equation(
        &mut self,
        context: &mut Context,
        goal: &Expr,
        subject: &Expr,
        effort: Effort,
    ) -> Option<Fact> {
        let known = self.combine(context, goal, Vec::new(), None);
        if known.is_some() || effort == Effort::Glance {
            return known;
        }
        if let Some(fact) = self.by_completion(context, goal, subject, effort) {
            return Some(fact);
        }
        if subject.shape == Shape::Number {
            return (self.term_by_term(context, goal, effort))
                .or_else(|| self.by_both_sides(context, goal, subject, effort))
                .or_else(|| self.by_numbers(context, goal, effort));
        }
        (self.term_by_term(context, goal, effort))
            .or_else(|| self.entry_by_entry(context, goal, subject, effort))
            .or_else(|| self.by_zero_forms(context, goal, subject, effort))
    }

    /// Completes the rules in rounds that grow, and after each tries all that is quick.
    fn by_completion(&mut self, context: &mut Context, goal: &Expr, subject: &Expr, effort: Effort) -> Option<Fact> {
        let is_number = subject.shape == Shape::Number;
        let most =
            effort.pick(if is_number { [500, 4_000, 40_000, 400_000] } else { [4_000, 40_000, 600_000, usize::MAX] });
        let start = self.rewrites;
        let mut round = 100;
        loop {
            let has_more = self.complete(&mut context.basis, usize::MAX, round)?;
            let fact = (self.combine(context, goal, Vec::new(), None))
                .or_else(|| self.by_cancelling(context, goal, subject))
                .or_else(|| self.by_gram(context, subject).and_then(|fact| self.logic(goal, &[fact])));
            if fact.is_some() {
                return fact;
            }
            let known = context.facts.len();
            self.learn_congruences(context);
            if round > 1_000 || !has_more {
                self.cancel_transposes(context);
                self.learn_other_sides(context);
                for multiple in self.multiples(context, subject) {
                    if let Some(fact) = self.by_gram(context, &multiple) {
                        self.learn(context, fact);
                    }
                }
            }
            if !has_more && context.facts.len() == known && effort > Effort::Medium {
                self.learn_a_pseudo_inverse(context);
            }
            if (!has_more && context.facts.len() == known) || self.rewrites - start > most {
                return None;
            }
            round += round / 2;
        }
    }

    /// Multiplies the goal by a number that is not 0, or by an invertible matrix.
    fn by_cancelling(&mut self, context: &mut Context, goal: &Expr, subject: &Expr) -> Option<Fact> {
        let nonzero = context.signs.iter().filter(|signed| signed.sign.implies(Sign::Nonzero));
        for fact in nonzero.map(|signed| signed.fact).take(8).collect_vec() {
            if let Some(fact) = self.combine(context, goal, Vec::new(), Some(Term::Fact(fact))) {
                return Some(fact);
            }
        }
        for (matrix, is_left) in context.invertible.clone().iter().cartesian_product([true, false]) {
            let side = if is_left { subject.shape.height() } else { subject.shape.width() };
            if side != matrix.shape.height() {
                continue;
            }
            let product = if is_left { build::multiply(matrix, subject) } else { build::multiply(subject, matrix) };
            let claim = build::versus_zero(&product, Comparison::Equal);
            let Some(multiplied) = self.combine(context, &claim, Vec::new(), None) else { continue };
            let inverse = build::power(matrix, -1);
            let cancelled = if is_left { build::multiply(&inverse, matrix) } else { build::multiply(matrix, &inverse) };
            let cancels = build::equal(&cancelled, &build::identity(side));
            let cancels = self.recall(context, &cancels).and_then(|fact| self.logic(&cancels, &[fact]))?;
            let by = |factor: Expr, fact, is_left: bool| Term::Times {
                left: is_left.then(|| factor.clone()),
                term: Box::new(Term::Fact(fact)),
                right: (!is_left).then_some(factor),
            };
            let terms = vec![by(inverse, multiplied, is_left), by(build::negate(subject), cancels, !is_left)];
            return self.combine(context, goal, terms, None);
        }
        None
    }

    /// U = 0, if the rules rewrite U'U or UU' to nothing.
    fn by_gram(&mut self, context: &mut Context, subject: &Expr) -> Option<Fact> {
        let value = self.normal(subject)?;
        let reduced = self.reduce(&mut context.basis, &value).filter(|value| value.terms.len() <= MOST_TERMS)?;
        let flipped = Some(self.kernel.algebra.transpose(&reduced)).filter(|flipped| !flipped.terms.is_empty())?;
        let claim = build::versus_zero(&squared_norm(subject, None), Comparison::AtMost);
        let fact =
            [(&flipped, &reduced), (&reduced, &flipped)].into_iter().enumerate().find_map(|(side, (x, y))| {
                let gram = self.times(x, y)?;
                self.reduce(&mut context.basis, &gram).filter(|gram| gram.terms.is_empty())?;
                let mut factors = [build::transpose(subject), subject.clone()];
                factors.rotate_left(side);
                let gram = build::equal(&build::zeros(&gram.shape), &build::multiply(&factors[0], &factors[1]));
                let gram = self.combine(context, &gram, Vec::new(), None)?;
                self.combine(context, &claim, vec![Term::Trace(Box::new(Term::Fact(gram)))], None)
            })?;
        let axiom = self.axiom("zero-gram", &[subject])?;
        self.logic(&build::versus_zero(subject, Comparison::Equal), &[axiom, fact])
    }

    /// A value times each letter of the equations that fits it, on the left and on the right.
    fn multiples(&mut self, context: &Context, subject: &Expr) -> Vec<Expr> {
        let letters = context.zeros.iter().flat_map(|zero| zero.terms.keys()).flat_map(|monomial| &monomial.word);
        let letters = letters.flat_map(|&letter| [letter, letter ^ 1]).unique().collect_vec();
        let letters = letters.iter().filter_map(|&letter| self.word(&[letter])).collect_vec();
        let before = letters.iter().filter(|letter| letter.shape.width() == subject.shape.height());
        let after = letters.iter().filter(|letter| letter.shape.height() == subject.shape.width());
        before.map(|x| build::multiply(x, subject)).chain(after.map(|x| build::multiply(subject, x))).take(24).collect()
    }

    /// From a rule A'AX = 0 learns AX = 0.
    fn cancel_transposes(&mut self, context: &mut Context) {
        for rule in self.rules(&context.basis, 300).iter().filter(|rule| rule.terms.len() <= 4) {
            let words = rule.terms.keys().map(|monomial| &monomial.word).collect_vec();
            let is_shared = |length: &usize| {
                words.iter().all(|word| word.len() > *length && word[..*length] == words[0][..*length])
            };
            for length in (1..4).take_while(is_shared) {
                let Ok(Poly { shape, .. }) = self.kernel.algebra.word(&words[0][length..]) else { return };
                let rest =
                    |monomial: &Monomial| Monomial { word: monomial.word[length..].to_vec(), ..monomial.clone() };
                let terms = rule.terms.iter().map(|(monomial, value)| (rest(monomial), value.clone())).collect();
                let rest = Poly { shape, terms };
                if self.reduce(&mut context.basis, &rest).is_some_and(|rest| !rest.terms.is_empty())
                    && let Some(fact) = self.by_gram(context, &self.expr(&rest))
                {
                    self.learn(context, fact);
                }
            }
        }
    }

    /// From AB = I learns that A and B are invertible if they are square, and so that BA = I.
    pub(super) fn learn_other_sides(&mut self, context: &mut Context) {
        for zero in context.zeros.clone().iter().filter(|zero| zero.terms.len() == 2) {
            let Some(&[left, right]) = zero.terms.keys().last().map(|monomial| &monomial.word[..]) else { continue };
            let factors = [left, right].map(|letter| self.word(&[letter]));
            if let [Some(a), Some(b)] = &factors
                && a.shape == b.shape
                && matches!(self.kernel.algebra.atom(left / 2).kind, Kind::Given(..))
                && !context.invertible.contains(a)
                && self
                    .recall(context, &build::equal(&build::multiply(a, b), &build::identity(a.shape.height())))
                    .is_some()
            {
                self.learn_axiom(context, "one-sided-inverse", &[a, b]);
            }
        }
    }

    /// Brings in the pseudo-inverse of one more short word of the rules, through which that word can be cancelled.
    fn learn_a_pseudo_inverse(&mut self, context: &mut Context) -> Option<()> {
        let is_plain = |letter: &u32| matches!(self.kernel.algebra.atom(letter / 2).kind, Kind::Given(..));
        let words = context.zeros.iter().flat_map(|zero| zero.terms.keys()).map(|monomial| &monomial.word);
        let runs = (1..=2).flat_map(|length| words.clone().flat_map(move |word| word.windows(length)));
        let runs =
            runs.filter(|run| run.iter().all(is_plain) && run[0] % 2 == 0).map(<[_]>::to_vec).unique().collect_vec();
        let known = context.facts.len();
        runs.into_iter().take(10).find_map(|run| {
            let word = self.kernel.algebra.word(&run).ok()?;
            self.learn_axiom(context, "penrose", &[&self.expr(&word)]).filter(|()| context.facts.len() > known)
        })
    }

    fn by_both_sides(&mut self, context: &mut Context, goal: &Expr, subject: &Expr, effort: Effort) -> Option<Fact> {
        let above = self.prove(context, &build::versus_zero(subject, Comparison::AtLeast), effort)?;
        let below = self.prove(context, &build::versus_zero(subject, Comparison::AtMost), effort)?;
        let axiom = self.axiom("antisymmetry", &[subject, &Expr::number(0)])?;
        self.logic(goal, &[axiom, above, below])
    }

    fn entry_by_entry(&mut self, context: &mut Context, goal: &Expr, subject: &Expr, effort: Effort) -> Option<Fact> {
        if !subject.shape.width().is_one() || context.universals.is_empty() {
            return None;
        }
        let axiom = self.axiom("entries", &[subject])?;
        let premise = self.kernel.formula(axiom).operands_of(Op::Implies)?[0].clone();
        let entries = self.prove(context, &premise, effort.less().max(Effort::Low))?;
        self.logic(goal, &[axiom, entries])
    }

    /// Shows U = 0 by inequalities: tr(U'U) ≤ 0, or tr(V'GV) ≤ 0 and so GV = 0, for G ⪰ 0 and V a multiple of U.
    fn by_zero_forms(&mut self, context: &mut Context, goal: &Expr, subject: &Expr, effort: Effort) -> Option<Fact> {
        let effort = effort.less().max(Effort::Low);
        let value = self.normal(subject)?;
        self.reduce(&mut context.basis, &value).filter(|value| value.terms.len() <= MOST_TERMS)?;
        let multiples =
            self.multiples(context, subject).into_iter().filter(|x| x.shape.width() == subject.shape.width());
        let candidates = std::iter::once(subject.clone()).chain(multiples.take(6)).collect_vec();
        let forms = context.semidefinite().into_iter().take(4).map(|signed| Some(self.expr(&signed.value)));
        let forms = std::iter::once(None).chain(forms).collect_vec();
        for (candidate, form) in candidates.iter().cartesian_product(&forms) {
            if form.as_ref().is_some_and(|form| form.shape.width() != candidate.shape.height()) {
                continue;
            }
            let claim = build::versus_zero(&squared_norm(candidate, form.as_ref()), Comparison::AtMost);
            let Some(fact) = self.by_squares(context, &claim, effort) else { continue };
            self.learn(context, fact);
            match form {
                Some(form) => self.learn_axiom(context, "zero-form", &[form, candidate]),
                None => self.learn_axiom(context, "zero-gram", &[candidate]),
            };
            if let Some(fact) = self.by_completion(context, goal, subject, Effort::Low) {
                return Some(fact);
            }
        }
        None
    }

    pub(super) fn invertible(
        &mut self,
        context: &mut Context,
        goal: &Expr,
        matrix: &Expr,
        effort: Effort,
    ) -> Option<Fact> {
        let stated = self.inverses.iter().filter(|[inverted, _]| inverted == matrix).map(|pair| pair[1].clone());
        let plain = [build::transpose(matrix), matrix.clone()];
        for guess in stated.chain(matrix.operands_of(Op::Power).map(|base| base[0].clone())).chain(plain).collect_vec()
        {
            let is_stated = self.inverses.iter().any(|pair| pair[1] == guess);
            let product = build::equal(&build::multiply(matrix, &guess), &build::identity(matrix.shape.height()));
            if let Some(fact) = self.prove(context, &product, if is_stated { Effort::Low } else { Effort::Glance }) {
                let axiom = self.axiom("one-sided-inverse", &[matrix, &guess])?;
                return self.logic(goal, &[axiom, fact]);
            }
        }
        let axiom = self.axiom("null-space", &[matrix])?;
        let [annihilates, suffices] = self.kernel.formula(axiom).operands_of(Op::And)? else { return None };
        let is_zero = suffices.operands_of(Op::Implies)?[0].clone();
        let annihilates = self.logic(&annihilates.clone(), &[axiom])?;
        // The projection is only a letter here: all that matters is that the matrix sends it to 0.
        let mut inner = context.clone();
        let projection = self.normal(is_zero.children()[0])?;
        inner.atoms.extend(self.atoms_of(&projection));
        self.learn(&mut inner, annihilates);
        let fact = self.prove(&mut inner, &is_zero, effort)?;
        self.logic(goal, &[axiom, fact])
    }
}

/// tr(U'GU), or tr(U'U).
fn squared_norm(u: &Expr, form: Option<&Expr>) -> Expr {
    let right = form.map_or_else(|| u.clone(), |form| build::multiply(form, u));
    let gram = build::multiply(&build::transpose(u), &right);
    if gram.shape == Shape::Number { gram } else { Expr::apply(Op::Trace, [gram], Shape::Number) }
}
