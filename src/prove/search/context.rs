//! What is known at a point of a proof, sorted by the use that can be made of it.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::rewrite::Basis;
use super::{Effort, Prover};
use crate::lemma::tree::{Adjective, Comparison, Expr, Kind, Loop, Op, Shape, build};
use crate::prove::check::formula::{Formula, Sign, literal, open};
use crate::prove::check::{Fact, Poly, Rule, Term};

/// The top of a formula, with `not` pushed inside.
pub enum View {
    And(Vec<Expr>),
    Or(Vec<Expr>),
    All(Loop, Expr),
    Sign(Sign, Expr),
    /// The negation of this, which is none of the above.
    Denial(Expr),
    Other,
}

pub fn view(formula: &Expr) -> View {
    if let Some((sign, value)) = literal(formula) {
        return View::Sign(sign, value);
    }
    match open(formula) {
        Formula::And(parts) => View::And(parts),
        Formula::All(each, body) => View::All(each, body),
        Formula::Not(denied) => match view(&denied) {
            View::And(parts) => View::Or(parts.iter().map(negation).collect()),
            View::Or(parts) => View::And(parts.iter().map(negation).collect()),
            View::Denial(twice) => view(&twice),
            _ => View::Denial(denied),
        },
        _ => View::Other,
    }
}

/// `not`, as a person would write it of two numbers.
pub fn negation(formula: &Expr) -> Expr {
    use Comparison::*;
    let Kind::Apply(Op::Compare(comparison), sides) = &formula.kind else { return build::not(formula) };
    let opposite = match comparison {
        Equal => Unequal,
        Unequal => Equal,
        _ if sides.iter().any(|side| side.shape != Shape::Number) => return build::not(formula),
        Below => AtLeast,
        Above => AtMost,
        AtMost | Precedes => Above,
        AtLeast | Follows => Below,
    };
    build::compare(&sides[0], opposite, &sides[1])
}

/// An inequality, or that a number is not 0.
#[derive(Clone)]
pub struct Signed {
    pub fact: Fact,
    pub sign: Sign,
    pub value: Poly,
}

#[derive(Clone, Default)]
pub struct Context {
    /// By canonical formula.
    known: HashMap<Expr, Fact>,
    /// All but the conjunctions.
    pub(super) facts: Vec<Fact>,
    pub(super) basis: Basis,
    /// The equations as they were learnt.
    pub(super) zeros: Vec<Poly>,
    pub(super) signs: Vec<Signed>,
    pub(super) invertible: Vec<Expr>,
    pub(super) universals: Vec<Fact>,
    pub(super) denials: Vec<(Fact, Expr)>,
    /// Disjunctions, each with how many facts were known, and the effort, when it was last tried.
    pub(super) clauses: Vec<(Fact, Option<(usize, Effort)>)>,
    /// Values whose atoms are still to be looked up in the axioms, and the atoms that have been.
    pub(super) unread: Vec<Poly>,
    pub(super) atoms: BTreeSet<u32>,
    /// Whether something new is known inside the sums and expectations among those.
    pub(super) has_stale_totals: bool,
    /// The indices at which the universal facts are taken.
    pub(super) places: Vec<Expr>,
    /// How many free indices are in use.
    pub(super) indices: u32,
}

impl Context {
    pub(super) fn semidefinite(&self) -> Vec<Signed> {
        self.signs.iter().filter(|signed| signed.value.shape != Shape::Number).cloned().collect()
    }
}

impl Prover {
    pub fn learn(&mut self, context: &mut Context, fact: Fact) -> Option<()> {
        let formula = self.kernel.formula(fact).clone();
        let view = view(&formula);
        if let View::And(parts) = &view {
            for part in parts {
                // One part may be of a kind that the rules say nothing of, and then none can be had.
                let part = self.logic(part, &[fact])?;
                self.learn(context, part);
            }
            return Some(());
        }
        let canonical = self.kernel.algebra.proposition(&formula).ok()?;
        if canonical == build::truth() || context.known.contains_key(&canonical) {
            return Some(());
        }
        if let View::Or(parts) = &view
            && let Some(only) =
                parts.iter().find(|part| self.kernel.algebra.proposition(part).as_ref() == Ok(&canonical))
        {
            return self.logic(only, &[fact]).and_then(|fact| self.learn(context, fact));
        }
        context.known.insert(canonical.clone(), fact);
        context.facts.push(fact);
        match view {
            View::And(_) => {}
            View::Or(_) => context.clauses.push((fact, None)),
            View::All(..) => self.learn_universal(context, fact)?,
            View::Sign(sign, value) => self.learn_sign(context, fact, sign, &value)?,
            View::Denial(denied) => context.denials.push((fact, denied)),
            View::Other if canonical.independent_variables().is_some() => context.basis.learn_independence(fact),
            View::Other if let Some([whole]) = formula.operands_of(Op::Is(Adjective::Integer)) => {
                self.learn_axiom(context, "whole-numbers", &[whole])?;
            }
            View::Other => {
                let matrix = &formula.operands_of(Op::Is(Adjective::Invertible))?[0];
                context.invertible.push(matrix.clone());
                self.learn_axiom(context, "inverse", &[matrix])?;
            }
        }
        Some(())
    }

    fn learn_sign(&mut self, context: &mut Context, fact: Fact, sign: Sign, subject: &Expr) -> Option<()> {
        let value = self.normal(subject)?;
        context.unread.push(value.clone());
        if sign == Sign::Zero {
            self.enqueue_equation(&mut context.basis, fact, &value);
            context.zeros.push(value);
            context.has_stale_totals |= subject.is_random;
            return Some(());
        }
        context.signs.push(Signed { fact, sign, value: value.clone() });
        if value.shape != Shape::Number {
            return self.learn_axiom(context, "semidefinite", &[subject]);
        }
        // From x ≥ 1 comes x > 0, which can be cancelled.
        let constant = value.terms.get(&Default::default()).filter(|constant| constant.is_negative());
        if let Some(constant) = constant.filter(|_| sign != Sign::Nonzero && value.terms.len() == 2) {
            let claim = self.minus(&value, &Poly::constant(constant)).map(|rest| self.claim(Sign::Positive, &rest))?;
            let sum = Term::Add(vec![Term::Fact(fact), Term::Number(-constant)]);
            let positive = self.step(Rule::Combine { claim, sum, multiplier: None })?;
            self.learn(context, positive)?;
        }
        Some(())
    }

    /// Learns an instance of an axiom: at once if its hypotheses are known, and otherwise when they are shown.
    pub(super) fn learn_axiom(&mut self, context: &mut Context, name: &str, arguments: &[&Expr]) -> Option<()> {
        let instance = self.axiom(name, arguments)?;
        self.learn_conditional(context, instance)
    }

    pub(super) fn learn_conditional(&mut self, context: &mut Context, mut fact: Fact) -> Option<()> {
        if let Some([premise, conclusion]) = self.kernel.formula(fact).clone().operands_of(Op::Implies)
            && let Some(premise) = self.recall(context, premise)
        {
            fact = self.logic(conclusion, &[fact, premise])?;
        }
        self.learn(context, fact)
    }

    /// A formula that is known as it stands, or whose parts are.
    pub(super) fn recall(&mut self, context: &Context, goal: &Expr) -> Option<Fact> {
        let canonical = self.kernel.algebra.proposition(goal).ok()?;
        let facts = match (context.known.get(&canonical), view(goal)) {
            (Some(&fact), _) => return Some(fact),
            _ if canonical == build::truth() => Vec::new(),
            (_, View::And(parts)) => parts.iter().map(|part| self.recall(context, part)).collect::<Option<_>>()?,
            (_, View::Or(parts)) => vec![parts.iter().find_map(|part| self.recall(context, part))?],
            _ => return None,
        };
        self.logic(goal, &facts)
    }

    /// A formula that follows by logic alone, from as few facts as will do.
    pub(super) fn by_logic(&mut self, context: &Context, goal: &Expr) -> Option<Fact> {
        let mut facts = context.facts.clone();
        let mut suffice = |facts: &[Fact]| {
            let formulas = facts.iter().map(|&fact| self.kernel.formula(fact).clone()).collect_vec();
            self.kernel.algebra.entails(&formulas, goal) == Ok(true)
        };
        if !suffice(&facts) {
            return None;
        }
        for position in (0..facts.len()).rev() {
            let dropped = facts.remove(position);
            if !suffice(&facts) {
                facts.insert(position, dropped);
            }
        }
        self.logic(goal, &facts)
    }

    /// Tries the disjunctions that have not been tried with these facts, and says whether any gave way.
    pub(super) fn resolve_clauses(&mut self, context: &mut Context, effort: Effort) -> bool {
        let mut has_learnt = false;
        let mut waiting = Vec::new();
        for (clause, tried) in std::mem::take(&mut context.clauses) {
            let is_stale = tried.is_some_and(|(facts, before)| facts == context.facts.len() && before >= effort);
            if is_stale {
                waiting.push((clause, tried));
            } else if self.resolve(context, clause, effort).is_some() {
                has_learnt = true;
            } else {
                waiting.push((clause, Some((context.facts.len(), effort))));
            }
        }
        context.clauses.extend(waiting);
        has_learnt
    }

    fn resolve(&mut self, context: &mut Context, clause: Fact, effort: Effort) -> Option<()> {
        let formula = self.kernel.formula(clause).clone();
        if self.recall_a_part(context, &formula) {
            return Some(());
        }
        let mut facts = vec![clause];
        let conclusion = match (formula.operands_of(Op::Implies), view(&formula)) {
            (Some([premise, conclusion]), _) => {
                facts.push(self.prove(context, premise, effort)?);
                conclusion.clone()
            }
            (_, View::Or(mut parts)) => {
                parts.retain(|part| self.recall(context, &negation(part)).map(|fact| facts.push(fact)).is_none());
                parts.into_iter().exactly_one().ok()?
            }
            _ => return None,
        };
        let fact = self.logic(&conclusion, &facts)?;
        self.learn(context, fact)
    }

    fn recall_a_part(&mut self, context: &Context, clause: &Expr) -> bool {
        matches!(view(clause), View::Or(parts) if parts.iter().any(|part| self.recall(context, part).is_some()))
    }

    /// Runs `inner` under a supposition, and gives the fact that the supposition implies its result.
    pub(super) fn supposing(
        &mut self,
        context: &Context,
        formula: &Expr,
        inner: impl FnOnce(&mut Self, &mut Context) -> Option<Fact>,
    ) -> Option<Fact> {
        let supposition = self.step(Rule::Suppose { formula: formula.clone() })?;
        let mut context = context.clone();
        self.learn(&mut context, supposition);
        let fact = inner(self, &mut context)?;
        self.step(Rule::Discharge { supposition, fact })
    }
}
