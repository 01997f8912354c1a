//! Parts of claims that are built at run time, as those of a `.lemma` file are.
//!
//! The engine knows a part only through these traits. Every [`Part`](super::Part) gets them for free.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value as Json;

use super::{Field, Figure, Given, InstanceError, Label, Outcome, Remarks, Scope, Tape, Text, Variant};
use crate::exact::Deadline;

/// Where the instances of a part come from.
pub trait AnyPart: Any + Send + Sync {
    /// Its name in saved instances.
    fn name(&self) -> Text;

    /// What it covers; it may be empty.
    fn about(&self) -> Text;

    /// Its lines, if they are known without running it. Otherwise they are learnt from its example.
    fn outline(&self) -> Option<Outline> {
        None
    }

    /// Draws an instance.
    fn generate(&self, tape: &mut Tape) -> Arc<dyn Values>;

    /// Reads the `values` of an instance file.
    fn read(&self, values: &Json) -> Result<Arc<dyn Values>, InstanceError>;

    /// The worked instance. Without one, a generated instance is taken.
    fn example(&self) -> Option<Arc<dyn Values>>;

    /// Every instance of a small scope; none if it states no scope. Those outside the variant's hypotheses may be left out.
    fn scope(&self, scope: &mut Scope, variant: &Variant) -> Vec<Arc<dyn Values>>;

    /// A search of its own, which takes turns with the generator in a hunt.
    fn search(&self, _variant: &Variant, _seed: u64) -> Option<Box<dyn Search + '_>> {
        None
    }
}

/// One instance of a part.
pub trait Values: Send + Sync {
    /// Records the hypotheses, and then each section that [`Given::enter`] admits.
    fn run(&self, given: &mut Given) -> Outcome;

    /// The `values` of its instance file.
    fn json(&self) -> Json;

    /// Its values as people are shown them.
    fn fields(&self) -> Vec<Field>;

    /// Its picture.
    fn figure(&self) -> Option<Figure> {
        None
    }

    /// Whether it is plain enough to follow and rich enough to learn from, as a worked example should be.
    fn is_telling(&self) -> bool {
        true
    }

    /// For a counterexample, a simpler one that fails at the same line. The engine confirms it.
    /// With `None`, the tape that generated the instance is shrunk.
    fn simplified(&self, _variant: &Variant, _line: &Label) -> Option<Arc<dyn Values>> {
        None
    }
}

/// A search that proposes counterexamples. It decides nothing: the engine runs each one.
pub trait Search {
    /// The next candidate, if any. So that a hunt replays, it depends only on the seed and on the rounds before. A round
    /// that is still running at the deadline should stop, and is discarded.
    fn round(&mut self, deadline: &Deadline) -> Option<Arc<dyn Values>>;

    /// The name of a line whose slack was still falling when the search had to stop.
    fn falling(&self) -> Option<Text>;
}

/// What a part declares of itself.
#[derive(Default)]
pub struct Outline {
    /// Its hypotheses and steps.
    pub relations: Vec<Label>,
    /// The names of its definitions.
    pub definitions: Vec<Text>,
    /// Its errata, notes and dependencies.
    pub remarks: Remarks,
}
