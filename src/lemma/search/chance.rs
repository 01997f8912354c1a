//! The outcomes of an instance. Variables that must be independent get spaces of their own.

use std::sync::Arc;

use super::build::{Source, normalised};
use super::facts::givens_in;
use super::plan::Plan;
use crate::lemma::evaluate::{Layout, Scalar};
use crate::lemma::tree::{Kind, Lemma, Op};

/// The most outcomes that are drawn. Past that, further independent variables are constant.
const MOST_OUTCOMES: usize = 256;
/// Every line costs in proportion to the outcomes, so variables seldom get more values than keep them under this.
const USUAL_OUTCOMES: usize = 27;

/// For each member of a given, the `picks` of its [`Variable`](crate::lemma::evaluate::Variable).
pub type Picks = Vec<Vec<Arc<[usize]>>>;

/// The spaces, and each given's picks.
pub fn outcomes<S: Scalar>(
    lemma: &Lemma,
    plan: &Plan,
    layouts: &[Layout],
    source: &mut impl Source<S>,
) -> (Vec<Vec<S>>, Vec<Picks>) {
    if !lemma.is_random() {
        return (Vec::new(), layouts.iter().map(|layout| vec![Vec::new(); layout.members]).collect());
    }
    let parts = independent_parts(lemma, plan, layouts);
    let count: usize = layouts.iter().zip(&parts).map(|(layout, parts)| layout.members * parts).sum();
    // Sums of uniform digits are independent in pairs and not jointly; a shared space serves `independent(X + Y, Z)`.
    let has_copies = plan.stages.iter().any(|stage| !stage.alike.is_empty());
    let style = if count > 2 && !has_copies { source.choose(8) } else { 0 };
    let is_linear = style >= 6;
    let is_shared = style == 5;
    let wanted = if is_linear { 2 + source.choose(2) } else { count.max(1) };
    let mut points = 2 + source.choose(if count == 0 { 5 } else { 3 - usize::from(is_linear) });
    let most = if count > 2 && source.choose(16) < 15 { USUAL_OUTCOMES } else { MOST_OUTCOMES / 2 };
    while points > 2 && points.saturating_pow(wanted.min(32) as u32) > most {
        points -= 1;
    }
    let spaces = wanted.min(MOST_OUTCOMES.ilog(points) as usize);
    let outcomes = points.pow(spaces as u32);
    let digit = |outcome: usize, space: usize| outcome / points.pow((spaces - 1 - space) as u32) % points;

    let mut next = 0..;
    let mut pick = |is_independent: bool| -> Arc<[usize]> {
        let own = match is_independent {
            false if source.choose(3) < 2 => return (0..outcomes).collect(),
            true if !is_shared => next.next(),
            _ => Some(source.choose(spaces)),
        };
        let weight = |space| if is_linear { source.choose(points) } else { usize::from(own == Some(space)) };
        let weights: Vec<_> = (0..spaces).map(weight).collect();
        let sum =
            |outcome| weights.iter().zip(0..).map(|(weight, space)| weight * digit(outcome, space)).sum::<usize>();
        (0..outcomes).map(|outcome| sum(outcome) % points).collect()
    };
    let mut picks = Vec::new();
    for ((given, layout), &parts) in lemma.givens.iter().zip(layouts).zip(&parts) {
        let lists = if given.is_random { parts.max(1) } else { 0 };
        picks.push((0..layout.members).map(|_| (0..lists).map(|_| pick(parts > 0)).collect()).collect());
    }
    let mut space = |_| {
        let is_uniform = is_linear || source.choose(4) == 0;
        normalised((0..points).map(|_| if is_uniform { S::whole(1) } else { source.gap(true) }).collect())
    };
    ((0..spaces).map(&mut space).collect(), picks)
}

/// For each given, how many independent parts each member has: none, itself, or its entries.
fn independent_parts(lemma: &Lemma, plan: &Plan, layouts: &[Layout]) -> Vec<usize> {
    let mut parts = vec![0; layouts.len()];
    for fact in plan.facts.iter().filter(|fact| fact.atom.independent_variables().is_some()) {
        givens_in(lemma, &fact.atom).into_iter().for_each(|given| parts[given] = parts[given].max(1));
        fact.atom.walk(&mut |part| {
            if let Kind::Apply(Op::Entry | Op::Row | Op::Column, operands) = &part.kind
                && let Kind::Given(given, _) = operands[0].kind
            {
                parts[given] = layouts[given].height * layouts[given].width;
            }
        });
    }
    parts.iter().zip(&lemma.givens).map(|(&parts, given)| if given.is_random { parts } else { 0 }).collect()
}
