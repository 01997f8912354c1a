//! Proofs about numbers alone: polynomial and rational inequalities, under any connectives.
//!
//! The goal is denied, and disjunctions are split until only signs of polynomials are left. `search` then plans a
//! contradiction, with no checker at hand, and `replay` leads the checker through the plan.

mod eliminate;
mod plan;
mod polynomial;
mod positive;
mod read;
mod replay;
mod search;
mod split;
mod squares;
mod system;

use eliminate::Reciprocal;
use itertools::Itertools;
use plan::{Claim, Sign};
use polynomial::Polynomial;
use read::{Case, Letters, Origin, Source};
use search::{MOST_EFFORT, Search};
use system::Draft;

use super::check::{Fact, Flaw, Kernel, Rule};
use crate::exact::Deadline;
use crate::lemma::tree::{Comparison, Expr, build};

/// Proves the goal from those of the facts that are about numbers and have no quantifier.
pub fn prove(kernel: &mut Kernel, facts: &[Fact], goal: &Expr, deadline: &Deadline) -> Option<Fact> {
    let mut prover =
        Prover { kernel, letters: Letters::default(), search: Search::new(deadline), factors: Vec::new(), deadline };
    let case = prover.read(facts, goal)?;
    prover.prove(&case, goal, MOST_EFFORT)
}

struct Prover<'a> {
    kernel: &'a mut Kernel,
    letters: Letters,
    search: Search<'a>,
    /// The factors in which denominators were written.
    factors: Vec<Polynomial>,
    deadline: &'a Deadline,
}

/// `0 > 0`.
fn absurd() -> Expr {
    build::versus_zero(&Expr::number(0), Comparison::Above)
}

impl Prover<'_> {
    fn logic(&mut self, claim: &Expr, facts: Vec<Fact>) -> Option<Fact> {
        self.kernel.apply(Rule::Logic { claim: claim.clone(), facts }).ok()
    }

    fn prove(&mut self, case: &Case, goal: &Expr, effort: usize) -> Option<Fact> {
        if let Some(known) = case.stated.get(&self.kernel.algebra.proposition(goal).ok()?) {
            return self.logic(goal, vec![*known]);
        }
        let (supposition, fact) = self.refute_with(case, &build::not(goal), Origin::Goal, effort)?;
        let discharged = self.kernel.apply(Rule::Discharge { supposition, fact }).ok()?;
        self.logic(goal, vec![discharged])
    }

    /// Supposes a formula. Returns that step, and a contradiction.
    fn refute_with(&mut self, case: &Case, formula: &Expr, origin: Origin, effort: usize) -> Option<(Fact, Fact)> {
        self.deadline.check().ok()?;
        let supposition = self.kernel.apply(Rule::Suppose { formula: formula.clone() }).ok()?;
        let mut case = case.clone();
        self.learn(&mut case, Source { formula: formula.clone(), fact: supposition, origin });
        Some((supposition, self.refute(case, effort)?))
    }

    fn refute(&mut self, mut case: Case, effort: usize) -> Option<Fact> {
        if let Some(facts) = case.clash.take() {
            return self.logic(&absurd(), facts);
        }
        let letters = case.letters_in_use();
        let is_in_use = |origin: Origin| !matches!(origin, Origin::Meaning(letter) if letters >> letter & 1 == 0);
        case.choices.retain(|choice| !choice.canonical.iter().any(|option| case.stated.contains_key(option)));
        let choices = case.choices.iter().enumerate().filter(|(_, choice)| is_in_use(choice.source.origin));
        let ranked = choices.map(|(at, choice)| {
            let open = choice.canonical.iter().filter(|option| !case.stated.contains_key(&build::not(option))).count();
            (open > 1 && choice.source.origin != Origin::Goal, choice.source.origin, open, at)
        });
        let next = ranked.min();
        // A choice that doubles the work is made only if the signs so far are not plainly enough.
        if next.is_none_or(|(is_dear, ..)| is_dear) {
            // The cases of a letter's meaning say more, and more simply, than an equation such as |x|² = x².
            let is_idle = |(claim, source): &(Claim, Source)| {
                let has_cases = case.choices.iter().any(|choice| choice.source.origin == source.origin);
                !is_in_use(source.origin)
                    || matches!(source.origin, Origin::Meaning(_)) && has_cases && claim.sign == Sign::Zero
            };
            let signs = case.signs.iter().filter(|known| !is_idle(known)).cloned().collect_vec();
            let found = self.refute_signs(&signs, if next.is_some() { 0 } else { effort });
            if found.is_some() {
                return found;
            }
        }
        let choice = case.choices.remove(next?.3);
        let mut facts = vec![choice.source.fact];
        for option in &choice.options {
            let (supposition, fact) = self.refute_with(&case, option, choice.source.origin, effort)?;
            if !self.kernel.suppositions(fact).contains(&supposition) {
                return Some(fact);
            }
            facts.push(self.kernel.apply(Rule::Discharge { supposition, fact }).ok()?);
        }
        self.logic(&absurd(), facts)
    }

    fn refute_signs(&mut self, signs: &[(Claim, Source)], effort: usize) -> Option<Fact> {
        let denial =
            signs.iter().rposition(|(claim, source)| claim.sign == Sign::Positive && source.origin == Origin::Goal);
        let mut draft = Draft { facts: signs.iter().map(|known| known.0.clone()).collect(), ..Draft::default() };
        draft.denial = denial.map(|at| draft.facts.remove(at).polynomial);
        let reciprocals = signs.iter().filter_map(|(claim, source)| match source.origin {
            Origin::Meaning(letter) if claim.sign == Sign::Zero && self.is_reciprocal(letter) => {
                Some(Reciprocal { letter, equation: claim.polynomial.clone() })
            }
            _ => None,
        });
        draft.clear(&reciprocals.collect_vec(), &self.factors, &mut self.search);
        let plan = self.search.refute(draft, effort)?;
        let fact = self.replay(signs, &plan);
        debug_assert!(!matches!(fact, Err(Flaw::Unequal | Flaw::Sign)), "{fact:?}");
        fact.ok()
    }
}
