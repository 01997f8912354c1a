//! Generators over a tape, as proptest strategies.

use std::fmt::{self, Debug};
use std::sync::Arc;

use proptest::prelude::{Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;
use serde::Serialize;

use super::shrink::{Shrinker, Size};
use super::tape::{Recording, Script};
use super::{Tape, Variant};

/// Turns a generator into a proptest strategy, which shrinks just as `hunt` does.
pub fn strategy<T>(generate: impl Fn(&mut Tape) -> T + Send + Sync + 'static) -> TapeStrategy<T> {
    TapeStrategy(Arc::new(generate))
}

/// The strategy that [`strategy`] returns.
#[derive(Clone)]
pub struct TapeStrategy<T>(Arc<dyn Fn(&mut Tape) -> T + Send + Sync>);

impl<T: Serialize> TapeStrategy<T> {
    fn play(&self, script: Script) -> (T, Recording, Size) {
        let (value, recording) = script.play(&Variant::default(), &*self.0);
        let size = Size::of(&serde_json::to_value(&value).unwrap_or_default());
        (value, recording, size)
    }
}

impl<T> Debug for TapeStrategy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TapeStrategy")
    }
}

impl<T: Clone + Debug + Serialize> Strategy for TapeStrategy<T> {
    type Tree = TapeTree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = any::<u64>().new_tree(runner)?.current();
        let (best, recording, size) = self.play(Script::seeded(seed, 0));
        Ok(TapeTree { strategy: self.clone(), shrinker: Shrinker::new(recording, size), best, candidate: None })
    }
}

/// A generated value and the state of its shrinking.
pub struct TapeTree<T> {
    strategy: TapeStrategy<T>,
    shrinker: Shrinker,
    best: T,
    candidate: Option<(T, Recording, Size)>,
}

impl<T: Serialize> TapeTree<T> {
    fn advance(&mut self) -> bool {
        self.candidate = None;
        while let Some(script) = self.shrinker.propose() {
            let (value, recording, size) = self.strategy.play(script);
            if self.shrinker.is_smaller(&recording, size) {
                self.candidate = Some((value, recording, size));
                return true;
            }
        }
        false
    }
}

impl<T: Clone + Debug + Serialize> ValueTree for TapeTree<T> {
    type Value = T;

    fn current(&self) -> T {
        self.candidate.as_ref().map_or(&self.best, |(value, ..)| value).clone()
    }

    /// The current value failed the test, so it is the one to beat.
    fn simplify(&mut self) -> bool {
        if let Some((value, recording, size)) = self.candidate.take() {
            self.shrinker.accept(recording, size);
            self.best = value;
        }
        self.advance()
    }

    /// The current value passed: try the next edit, or go back to the best once there is none.
    fn complicate(&mut self) -> bool {
        if self.candidate.is_none() {
            return false;
        }
        self.advance();
        true
    }
}
