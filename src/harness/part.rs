//! What the author of a claim implements.

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Figure, Given, Instance, Outcome, Proof, Scope, Tape};

/// One type of instance of a claim, with everything that is checked on it.
///
/// Only [`generate`](Self::generate) and [`statement`](Self::statement) are needed. The fields of the type
/// are what a saved instance holds and what a counterexample shows.
pub trait Part: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its name in saved instances. The parts of one claim need different names.
    const NAME: &'static str = "main";
    /// What it covers, where a claim has several parts.
    const ABOUT: &'static str = "";
    /// Its share of the claim's cases, at least 1. Lower it for a slow part.
    const WEIGHT: usize = 10;

    /// Draws an instance. It should construct what the hypotheses ask, since filtering wastes cases, and
    /// make ties and degenerate cases on purpose.
    fn generate(tape: &mut Tape) -> Self;

    /// The form that an instance must have, then the hypotheses by name.
    fn hypotheses(&self, _given: &mut Given) -> Outcome {
        Ok(())
    }

    /// The conclusion, checked by a route that uses nothing that the proof builds.
    fn statement(&self, claim: &mut Proof) -> Outcome;

    /// The proof, one relation a step.
    fn proof(&self, _proof: &mut Proof) -> Outcome {
        Ok(())
    }

    /// Conclusions beyond the text's. They run only on the repaired claim with all its hypotheses.
    fn stronger(&self, _ours: &mut Proof) -> Outcome {
        Ok(())
    }

    /// The worked instance that `explain` shows. It should reach every step, if only to skip it, since the
    /// claim's names are learnt from it. By default, the first generated instance on which all holds.
    fn example() -> Option<Self> {
        None
    }

    /// Every instance of a small scope, for `--exhaustive`.
    fn scope(_scope: &mut Scope) -> Vec<Self> {
        Vec::new()
    }

    /// A picture of this instance. The report draws that of the example.
    fn figure(&self) -> Option<Figure> {
        None
    }
}

/// A part with its type erased.
pub(super) trait AnyPart: Send + Sync {
    fn name(&self) -> &'static str;
    fn about(&self) -> &'static str;
    fn generate(&self, claim: &'static str, tape: &mut Tape) -> Instance;
    fn read(&self, claim: &'static str, values: serde_json::Value) -> Result<Instance, String>;
    fn example(&self, claim: &'static str) -> Option<Instance>;
    fn scope(&self, claim: &'static str, scope: &mut Scope) -> Vec<Instance>;
}

impl<P: Part> AnyPart for PhantomData<P> {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn about(&self) -> &'static str {
        P::ABOUT
    }

    fn generate(&self, claim: &'static str, tape: &mut Tape) -> Instance {
        Instance::new(claim, P::generate(tape))
    }

    fn read(&self, claim: &'static str, values: serde_json::Value) -> Result<Instance, String> {
        let part: P = serde_path_to_error::deserialize(values).map_err(|error| error.to_string())?;
        Ok(Instance::new(claim, part))
    }

    fn example(&self, claim: &'static str) -> Option<Instance> {
        P::example().map(|part| Instance::new(claim, part))
    }

    fn scope(&self, claim: &'static str, scope: &mut Scope) -> Vec<Instance> {
        P::scope(scope).into_iter().map(|part| Instance::new(claim, part)).collect()
    }
}
