//! Taking a goal apart by its connectives, with growing effort on what is left.

use itertools::Itertools;

use super::context::{View, negation, view};
use super::{Context, Prover, absurdity};
use crate::lemma::tree::{Adjective, Expr, Kind, Op, Shape, build};
use crate::prove::check::Fact;
use crate::prove::check::formula::Sign;

/// How goals may nest.
const MOST_DEPTH: usize = 40;

/// How hard to try. Each level allows all that those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// What is known, and what the present rules rewrite to nothing.
    Glance,
    Low,
    Medium,
    High,
    Utmost,
    /// Each of the above in turn.
    Growing,
}

impl Effort {
    /// The effort for a side condition.
    pub(super) fn less(self) -> Self {
        self.pick([Self::Glance, Self::Low, Self::Medium, Self::High])
    }

    /// One of four amounts, from that for `Low` to that for `Utmost`.
    pub(super) fn pick<T: Copy>(self, amounts: [T; 4]) -> T {
        amounts[(self as usize).clamp(1, 4) - 1]
    }
}

impl Prover {
    /// A fact that says what the goal says.
    pub fn prove(&mut self, context: &mut Context, goal: &Expr, effort: Effort) -> Option<Fact> {
        self.has_time().filter(|()| self.depth < MOST_DEPTH)?;
        if let Some(fact) = self.recall(context, goal) {
            return Some(fact);
        }
        self.depth += 1;
        let fact = self.take_apart(context, goal, effort);
        self.depth -= 1;
        fact
    }

    fn take_apart(&mut self, context: &mut Context, goal: &Expr, effort: Effort) -> Option<Fact> {
        match (view(goal), goal.operands_of(Op::Implies)) {
            (View::And(parts), _) => {
                let mut facts = Vec::new();
                for part in &parts {
                    let fact = self.prove(context, part, effort)?;
                    self.learn(context, fact);
                    facts.push(fact);
                }
                self.logic(goal, &facts)
            }
            (View::All(each, _), _) if each.value().shape == Shape::Number => {
                self.for_every_index(context, &each, goal, effort)
            }
            (_, Some([premise, conclusion])) => {
                let fact = self.supposing(context, premise, |prover, inner| prover.prove(inner, conclusion, effort))?;
                self.logic(goal, &[fact])
            }
            _ if effort == Effort::Growing => {
                let efforts = [Effort::Low, Effort::Medium, Effort::High, Effort::Utmost];
                let fact = efforts.into_iter().find_map(|effort| self.prove(context, goal, effort));
                self.stuck = fact.is_none().then(|| goal.clone());
                fact
            }
            (view, _) => {
                self.read(context, goal, effort);
                (self.by_logic(context, goal))
                    .or_else(|| self.directly(context, goal, view, effort))
                    .or_else(|| self.by_cases(context, goal, effort))
            }
        }
    }

    fn directly(&mut self, context: &mut Context, goal: &Expr, view: View, effort: Effort) -> Option<Fact> {
        match view {
            View::Sign(..) if *goal == absurdity() => self.contradiction(context, effort),
            View::Sign(Sign::Zero, value) => self.equation(context, goal, &value, effort),
            View::Sign(sign, value) => self.inequality(context, goal, sign, &value, effort),
            _ if effort == Effort::Glance => None,
            View::Or(parts) => (0..parts.len()).rev().take(4).find_map(|chosen| {
                let others = parts.iter().enumerate().filter(|(k, _)| *k != chosen).map(|(_, part)| negation(part));
                let fact = self.prove(context, &build::implies(&build::and(others), &parts[chosen]), effort)?;
                self.logic(goal, &[fact])
            }),
            View::Denial(_) => self.by_contradiction(context, goal, effort),
            _ => self.invertible(context, goal, &goal.operands_of(Op::Is(Adjective::Invertible))?[0], effort),
        }
    }

    pub(super) fn by_contradiction(&mut self, context: &Context, goal: &Expr, effort: Effort) -> Option<Fact> {
        let refute = |prover: &mut Self, inner: &mut Context| prover.prove(inner, &absurdity(), effort);
        let fact = self.supposing(context, &negation(goal), refute)?;
        self.logic(goal, &[fact])
    }

    /// Shows what is denied, or that a positive number is not, or finds that the numbers cannot be.
    fn contradiction(&mut self, context: &mut Context, effort: Effort) -> Option<Fact> {
        let denials = std::mem::take(&mut context.denials);
        let refuted = denials.iter().find_map(|(fact, denied)| Some([*fact, self.prove(context, denied, effort)?]));
        context.denials.extend(denials);
        match refuted {
            Some(facts) => self.logic(&absurdity(), &facts),
            None => self.impossible_numbers(context, effort),
        }
    }

    /// Splits a disjunction that speaks of matrices. Those of numbers alone go to the solver for numbers.
    fn by_cases(&mut self, context: &mut Context, goal: &Expr, effort: Effort) -> Option<Fact> {
        if effort < Effort::Medium {
            return None;
        }
        let is_stated = |formula: &Expr| formula.operands_of(Op::Or).is_some() && !is_about_numbers(formula);
        let position = context.clauses.iter().position(|clause| is_stated(self.kernel.formula(clause.0)))?;
        let mut rest = context.clone();
        let (clause, _) = rest.clauses.remove(position);
        let View::Or(parts) = view(self.kernel.formula(clause)) else { return None };
        let case = |part| self.supposing(&rest, part, |prover, inner| prover.prove(inner, goal, effort));
        let cases: Vec<_> = parts.iter().map(case).collect::<Option<_>>()?;
        self.logic(goal, &cases.into_iter().chain([clause]).collect_vec())
    }
}

/// Whether a formula only compares numbers, and has no `all` or `any`.
pub fn is_about_numbers(formula: &Expr) -> bool {
    match view(formula) {
        View::And(parts) | View::Or(parts) => parts.iter().all(is_about_numbers),
        View::Sign(_, value) => value.shape == Shape::Number,
        _ => false,
    }
}

/// Whether an expression is made of real variables by what the solver for numbers knows by itself.
pub fn is_elementary(expr: &Expr) -> bool {
    let is_beyond = |part: &Expr| {
        !matches!(part.shape, Shape::Number | Shape::Truth)
            || matches!(
                part.kind,
                Kind::Over(..)
                    | Kind::Size(_)
                    | Kind::Member(..)
                    | Kind::Apply(Op::Exp | Op::Ln | Op::Floor | Op::Ceil | Op::Expectation, _)
            )
    };
    !expr.is_random && !expr.contains(is_beyond)
}
