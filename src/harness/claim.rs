//! A claim: its parts, its outline and its instances.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

use super::proof::Depth;
use super::run::FUTILE;
use super::runtime::{AnyPart, Values};
use super::tape::{Recording, Script};
use super::{Ending, Erratum, Instance, InstanceError, Part, Tally, Text, Trace, Variant};

/// A lemma or theorem, with the parts that check it.
#[derive(Clone)]
pub struct Claim {
    /// The id that commands take, such as `A.3`.
    pub id: Text,
    /// A short title.
    pub title: Text,
    /// The statement in words, with mathematics between dollar signs.
    pub statement: Text,
    /// The harness's source files, as (name, text).
    pub sources: Vec<(Text, Text)>,
    /// What stands before its id in a heading, such as `Lemma`.
    noun: Text,
    /// The name of an erratum, and of the one that it comes from.
    pub(super) causes: Vec<(Text, Text)>,
    pub(super) parts: Vec<Arc<dyn AnyPart>>,
    /// Which part each case goes to, cyclically: (round, part), so that every part comes early.
    schedule: Vec<(usize, usize)>,
    outline: OnceLock<Tally>,
    pub(super) migration: Option<Migration>,
}

/// From the `values` of an instance file in an earlier layout to the present one. `None` if they are in no such layout.
pub type Migration = fn(&Json) -> Option<Result<Json, InstanceError>>;

/// How many generated instances are tried in search of a default example.
const EXAMPLE_TRIES: u64 = 1000;

impl Claim {
    /// A claim with its first part.
    pub fn new<P: Part>(id: impl Into<Text>, title: impl Into<Text>, statement: impl Into<Text>) -> Self {
        Self::without_parts(id.into(), title.into(), statement.into()).part::<P>()
    }

    /// A claim whose one part was built at run time.
    pub fn of(id: Text, title: Text, statement: Text, part: Arc<dyn AnyPart>) -> Self {
        Self::without_parts(id, title, statement).with(part, 1)
    }

    fn without_parts(id: Text, title: Text, statement: Text) -> Self {
        Self {
            id,
            title,
            statement,
            noun: "".into(),
            causes: vec![],
            sources: vec![],
            parts: vec![],
            schedule: vec![],
            outline: OnceLock::new(),
            migration: None,
        }
    }

    /// Adds a part.
    ///
    /// # Panics
    /// If the claim has a part of that name already.
    pub fn part<P: Part>(self) -> Self {
        self.with(Arc::new(PhantomData::<P>), P::WEIGHT)
    }

    fn with(mut self, part: Arc<dyn AnyPart>, weight: usize) -> Self {
        let name = part.name();
        assert!(self.parts.iter().all(|part| part.name() != name), "{} has two parts named {name}", self.id);
        self.schedule.extend((0..weight.max(1)).map(|round| (round, self.parts.len())));
        self.schedule.sort_unstable();
        self.parts.push(part);
        self.outline = OnceLock::new();
        self
    }

    /// Its one part, if that was built at run time and has this type.
    pub(crate) fn only_part<P: AnyPart>(&self) -> Option<&P> {
        let [part] = &self.parts[..] else { return None };
        (&**part as &dyn Any).downcast_ref()
    }

    /// The same claim with this part in place of its own.
    #[cfg(feature = "cli")]
    pub(crate) fn with_only_part(self, part: impl AnyPart) -> Self {
        Self { parts: vec![], schedule: vec![], ..self }.with(Arc::new(part), 1)
    }

    /// Says what the text calls it, such as `Lemma`.
    pub fn called(self, noun: impl Into<Text>) -> Self {
        Self { noun: noun.into(), ..self }
    }

    /// Its id as the text has it, such as `Lemma A.3`.
    pub fn heading(&self) -> String {
        format!("{} {}", self.noun, self.id).trim_start().into()
    }

    /// Says that the `later` errata come from the same oversight as the `first`. They are shown beneath it, and
    /// count as one with it.
    pub fn one_cause(mut self, first: &Erratum, later: &[Erratum]) -> Self {
        self.causes.extend(later.iter().map(|erratum| (erratum.name.into(), first.name.into())));
        self
    }

    /// Keeps saved instances opening after the layout of their values has changed.
    pub fn migrating(self, migration: Migration) -> Self {
        Self { migration: Some(migration), ..self }
    }

    /// Adds a source file, for the report to show.
    pub fn source(mut self, name: impl Into<Text>, text: impl Into<Text>) -> Self {
        self.sources.push((name.into(), text.into()));
        self
    }

    /// A part's own example. Failing that, a generated instance: one that holds and is telling, one that holds, or
    /// one that refutes it.
    fn example(&self, part: usize) -> Option<Instance> {
        if let Some(values) = self.parts[part].example() {
            return Some(self.instance(part, values));
        }
        let variant = Variant::default();
        let mut held = None;
        let mut refuting = None;
        let mut undecided = 0;
        for index in 0..EXAMPLE_TRIES {
            let instance = self.play(part, Script::seeded(0, index), &variant).0;
            let is_telling = instance.values.is_telling();
            match (is_telling || held.is_none()).then(|| instance.run(&variant, Depth::Steps).ending) {
                Some(Ending::Held) if is_telling => return Some(instance),
                Some(Ending::Held) => held = Some(instance),
                Some(Ending::Refuted(_)) => refuting = refuting.or(Some(instance)),
                Some(Ending::Undecided(_) | Ending::TooLarge) if undecided == FUTILE => break,
                Some(Ending::Undecided(_) | Ending::TooLarge) => undecided += 1,
                _ => {}
            }
        }
        held.or(refuting)
    }

    /// The worked instance of each part, with its trace under a variant.
    pub fn worked_examples(&self, variant: &Variant) -> Vec<(Instance, Trace)> {
        let examples = (0..self.parts.len()).filter_map(|part| self.example(part));
        examples.map(|example| (example.clone(), example.evaluate(variant))).collect()
    }

    /// The claim's hypotheses, steps and remarks, as declared or as learnt from its examples, with every count at 0.
    pub fn outline(&self) -> &Tally {
        if let Some(outline) = self.outline.get() {
            return outline;
        }
        // Computed outside the lock: a harness may use the thread pool, whose other tasks may come here too.
        let mut outline = Tally::new(self);
        for (index, part) in self.parts.iter().enumerate() {
            let learnt = || Some(self.example(index)?.evaluate(&Variant::default()).outline());
            outline.declare(part.outline().or_else(learnt).unwrap_or_default());
        }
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
        let script = Script { choices: choices.collect(), ..Script::default() };
        self.play(self.part_of_case(u64::from(*first)), script, &Variant::default()).0
    }

    pub(super) fn part_of_case(&self, index: u64) -> usize {
        self.schedule[(index % self.schedule.len() as u64) as usize].1
    }

    pub(super) fn play(&self, part: usize, script: Script, variant: &Variant) -> (Instance, Recording) {
        script.play(variant, |tape| self.instance(part, self.parts[part].generate(tape)))
    }

    pub(super) fn instance(&self, part: usize, values: Arc<dyn Values>) -> Instance {
        Instance { claim: self.id.clone(), part: self.parts[part].name(), values }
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
