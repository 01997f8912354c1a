//! A test of the checker by a route that does not use its normal form: evaluating what it has accepted.

use std::sync::Arc;

use itertools::Itertools;

use super::certificate::LemmaCertificate;
use super::check::{Fact, Kernel};
use crate::exact::Deadline;
use crate::lemma::evaluate::{Assignment, Evaluator, MAX_WORK};
use crate::lemma::search::Space;
use crate::lemma::tree::{Expr, build};
use crate::lemma::{Lemma, parse};

/// What [`LemmaCertificate::audit`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audit {
    /// How many times a step was evaluated, and was defined and true.
    pub held: usize,
    /// The accepted steps that were false on some instance. Each is a fault in the checker or in an axiom.
    pub false_steps: Vec<String>,
}

/// Of so many random draws, those that meet the hypotheses.
pub(super) fn instances(lemma: &Arc<Lemma>, draws: u64, seed: u64) -> impl Iterator<Item = Assignment> {
    let space = Space::new(lemma.clone(), None, vec![None; lemma.sizes.len()]);
    let mut random = fastrand::Rng::with_seed(seed);
    (0..draws).filter_map(move |case| space.draw(&mut |count| random.usize(..count), 3 * case)).filter(|values| {
        let mut evaluator = Evaluator::new(lemma, values);
        lemma.hypotheses().all(|line| evaluator.asserts(&line.formula) == Ok(true))
    })
}

impl LemmaCertificate {
    /// Evaluates every step that the checker accepts, even in a proof that it then rejects, on random instances.
    pub fn audit(&self, draws: u64, seed: u64, deadline: &Deadline) -> Audit {
        let mut audit = Audit::default();
        let mut theorems = Vec::new();
        for lemma in parse(&self.source).into_iter().flatten() {
            let Some(proof) = self.proofs.iter().find(|proof| proof.lemma == lemma.name) else { continue };
            let Ok(mut kernel) = proof.start(Arc::new(lemma), &theorems, deadline) else { continue };
            let is_whole = proof.feed(&mut kernel).is_ok();
            theorems.extend(kernel.finish().ok().filter(|_| is_whole));
            let instances = instances(&kernel.algebra.lemma, draws, seed).collect_vec();
            for fact in (0..kernel.len()).map(Fact).take_while(|_| deadline.check().is_ok()) {
                audit.evaluate(&kernel, fact, &instances);
            }
        }
        audit
    }
}

impl Audit {
    fn evaluate(&mut self, kernel: &Kernel, fact: Fact, instances: &[Assignment]) {
        let lemma = &kernel.algebra.lemma;
        let claim = build::implies(&build::and(kernel.supposed(fact).cloned()), kernel.formula(fact));
        let choices = claim.free.iter().map(|&id| (0..3).map(move |value| (id, Expr::number(value))));
        let claims = choices.multi_cartesian_product().take(9).map(|at| build::substitute(&claim, &at)).collect_vec();
        for (values, claim) in instances.iter().cartesian_product(&claims) {
            let mut evaluator = Evaluator::new(lemma, values);
            evaluator.work = MAX_WORK / 256;
            match evaluator.asserts(claim) {
                Ok(true) => self.held += 1,
                Ok(false) => {
                    return self.false_steps.push(format!("{}, step {}: {}", lemma.name, fact.0, lemma.print(claim)));
                }
                Err(_) => {}
            }
        }
    }
}
