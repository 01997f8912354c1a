use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::tape::{Recording, Script};
use super::{Figure, Given, Instance, Outcome, Proof, Scope, Tally, Tape, Trace, Variant};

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

/// A lemma or theorem, with the parts that check it.
#[derive(Clone)]
pub struct Claim {
    /// The id that commands take, such as `A.3`.
    pub id: &'static str,
    /// A short title.
    pub title: &'static str,
    /// The statement in words, with mathematics between dollar signs.
    pub statement: &'static str,
    /// The harness's source files, as (name, text).
    pub sources: Vec<(&'static str, &'static str)>,
    pub(super) parts: Vec<Arc<dyn AnyPart>>,
    /// Which part each case goes to, cyclically: (round, part), so that every part comes early.
    schedule: Vec<(usize, usize)>,
    outline: OnceLock<Tally>,
}

/// How many generated instances are tried in search of a default example.
const EXAMPLE_TRIES: u64 = 1000;

impl Claim {
    /// A claim with its first part.
    pub fn new<P: Part>(id: &'static str, title: &'static str, statement: &'static str) -> Self {
        let (sources, parts, schedule, outline) = Default::default();
        Self { id, title, statement, sources, parts, schedule, outline }.part::<P>()
    }

    /// Adds a part.
    ///
    /// # Panics
    /// If the claim has a part of that name already.
    pub fn part<P: Part>(mut self) -> Self {
        assert!(self.parts.iter().all(|part| part.name() != P::NAME), "{} has two parts named {}", self.id, P::NAME);
        self.schedule.extend((0..P::WEIGHT.max(1)).map(|round| (round, self.parts.len())));
        self.schedule.sort_unstable();
        self.parts.push(Arc::new(PhantomData::<P>));
        self.outline = OnceLock::new();
        self
    }

    /// Adds a source file, for the report to show.
    pub fn source(mut self, name: &'static str, text: &'static str) -> Self {
        self.sources.push((name, text));
        self
    }

    fn examples(&self) -> Vec<Instance> {
        let variant = Variant::default();
        let generated = |part| {
            let mut instances = (0..EXAMPLE_TRIES).map(|index| self.play(part, Script::seeded(0, index), &variant).0);
            instances.find(|instance| instance.evaluate(&variant).ending == super::Ending::Held)
        };
        self.parts
            .iter()
            .enumerate()
            .filter_map(|(index, part)| part.example(self.id).or_else(|| generated(index)))
            .collect()
    }

    /// The worked instance of each part, with its trace under a variant.
    pub fn worked_examples(&self, variant: &Variant) -> Vec<(Instance, Trace)> {
        self.examples().into_iter().map(|example| (example.clone(), example.evaluate(variant))).collect()
    }

    /// The claim's hypotheses, steps and remarks, learnt by running its examples, with every count at 0.
    pub fn outline(&self) -> &Tally {
        if let Some(outline) = self.outline.get() {
            return outline;
        }
        // Computed outside the lock: a harness may use the thread pool, whose other tasks may come here too.
        let mut outline = Tally::new(self);
        self.worked_examples(&Variant::default()).iter().for_each(|(_, trace)| outline.learn(trace));
        self.outline.get_or_init(|| outline)
    }

    /// The instance of the repaired claim that `check` generates as case `index` under this seed.
    pub fn generate(&self, seed: u64, index: u64) -> Instance {
        self.play(self.part_of_case(index), Script::seeded(seed, index), &Variant::default()).0
    }

    /// The instance that a fuzzer's bytes stand for: the first picks the part, and each other is a choice.
    pub fn decode(&self, bytes: &[u8]) -> Instance {
        let (first, rest) = bytes.split_first().unwrap_or((&0, &[]));
        // A byte below 255 is a choice; 255 says that the next two bytes are one.
        let mut rest = rest.iter().map(|&byte| u32::from(byte));
        let choices = std::iter::from_fn(|| match rest.next()? {
            255 => Some(rest.next()? << 8 | rest.next()?),
            byte => Some(byte),
        });
        let script = Script { choices: choices.collect(), seed: None };
        self.play(self.part_of_case(u64::from(*first)), script, &Variant::default()).0
    }

    pub(super) fn part_of_case(&self, index: u64) -> usize {
        self.schedule[(index % self.schedule.len() as u64) as usize].1
    }

    pub(super) fn play(&self, part: usize, script: Script, variant: &Variant) -> (Instance, Recording) {
        script.play(variant, |tape| self.parts[part].generate(self.id, tape))
    }
}
