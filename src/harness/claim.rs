//! A claim: its parts, its outline and its instances.

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use super::part::AnyPart;
use super::tape::{Recording, Script};
use super::{Ending, Instance, Part, Tally, Trace, Variant};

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
            instances.find(|instance| instance.evaluate(&variant).ending == Ending::Held)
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

/// Claims that belong together, such as those of one paper.
#[derive(Clone)]
pub struct Collection {
    /// The report's title.
    pub title: &'static str,
    /// The report's first paragraph, with mathematics between dollar signs.
    pub introduction: &'static str,
    /// The claims, in reading order.
    pub claims: Vec<Claim>,
}

impl<T: IntoIterator<Item = Claim>> From<T> for Collection {
    fn from(claims: T) -> Self {
        Self { title: "Claims checked in exact arithmetic", introduction: "", claims: claims.into_iter().collect() }
    }
}
