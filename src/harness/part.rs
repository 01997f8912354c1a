//! What the author of a claim implements.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::runtime::{AnyPart, Values};
use super::shrink::Size;
use super::{Field, Figure, Given, InstanceError, Outcome, Proof, Scope, Section, Tape, Text, Variant};

/// The most numbers in a typed instance of a [`Part`].
const MOST_NUMBERS: usize = 10_000;
/// The most characters that they may take together, written as fractions.
const MOST_CHARACTERS: usize = 30_000;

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

impl<P: Part> AnyPart for PhantomData<P> {
    fn name(&self) -> Text {
        P::NAME.into()
    }

    fn about(&self) -> Text {
        P::ABOUT.into()
    }

    fn generate(&self, tape: &mut Tape) -> Arc<dyn Values> {
        erased(P::generate(tape))
    }

    fn read(&self, typed: &Json) -> Result<Arc<dyn Values>, InstanceError> {
        ensure_small(typed)?;
        let part: P =
            serde_path_to_error::deserialize(typed).map_err(|error| InstanceError::Values(error.to_string()))?;
        let part = erased(part);
        ensure_all_read(typed, &part.json()).map(|()| part)
    }

    fn example(&self) -> Option<Arc<dyn Values>> {
        P::example().map(erased)
    }

    fn scope(&self, scope: &mut Scope, _: &Variant) -> Vec<Arc<dyn Values>> {
        P::scope(scope).into_iter().map(erased).collect()
    }
}

fn ensure_small(values: &Json) -> Result<(), InstanceError> {
    let size = Size::of(values);
    if size.numbers > MOST_NUMBERS || size.length > MOST_CHARACTERS {
        return Err(InstanceError::TooLarge(format!("{MOST_NUMBERS} numbers, of {MOST_CHARACTERS} characters in all")));
    }
    Ok(())
}

fn ensure_all_read(typed: &Json, read: &Json) -> Result<(), InstanceError> {
    // Again, since 1e9999 is short as typed.
    ensure_small(read)?;
    let mut fields = typed.as_object().into_iter().flatten();
    let unread = fields.find(|(name, value)| read.get(name).is_none() && !value.is_null());
    unread.map_or(Ok(()), |(name, _)| Err(InstanceError::UnknownField(name.clone())))
}

struct Compiled<P>(P);

pub(super) fn erased(part: impl Part) -> Arc<dyn Values> {
    Arc::new(Compiled(part))
}

impl<P: Part> Values for Compiled<P> {
    fn run(&self, given: &mut Given) -> Outcome {
        self.0.hypotheses(given)?;
        given.enter(Section::Statement, |claim| self.0.statement(claim))?;
        given.enter(Section::Proof, |proof| self.0.proof(proof))?;
        given.enter(Section::Stronger, |ours| self.0.stronger(ours))
    }

    fn json(&self) -> Json {
        serde_json::to_value(&self.0).expect("an instance's fields have a JSON form")
    }

    fn fields(&self) -> Vec<Field> {
        Field::of_serialised("", "", &self.json())
    }

    fn figure(&self) -> Option<Figure> {
        self.0.figure()
    }
}
