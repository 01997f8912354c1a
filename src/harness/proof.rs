//! The recorder that a harness writes to.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::relation::Truth;
use super::trace::add_once;
use super::{Ending, Entry, Erratum, Label, Line, Part, Relation, Remarks, Section, Trace, Value, Variant, holds};

/// The result of a line of a harness; `?` stops at the first that does not go through.
pub type Outcome<T = ()> = Result<T, Halt>;

/// Why a harness stopped. An ordinary error becomes a fault of the harness, never a counterexample.
#[derive(Debug)]
pub struct Halt(Ending);

impl<E: std::error::Error> From<E> for Halt {
    fn from(error: E) -> Self {
        Self(Ending::Broken(error.to_string()))
    }
}

/// How much of a harness to run and record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    StatementOnly,
    Steps,
    StepsAndDefinitions,
}

/// Records the definitions and steps of a statement or proof.
pub struct Proof<'a> {
    variant: &'a Variant,
    depth: Depth,
    section: Section,
    explicit_form: bool,
    trace: Trace,
}

/// Records the hypotheses.
pub struct Given<'a>(Proof<'a>);

impl Given<'_> {
    /// A hypothesis. An instance that violates it is rejected, unless the hypothesis was dropped.
    pub fn assume(&mut self, name: &'static str, text: &'static str, relation: Relation) -> Outcome {
        let (label, truth) = self.0.record(name, text, relation)?;
        match truth {
            _ if self.0.variant.drops(name) => Ok(()),
            Truth::False => Err(Halt(Ending::Rejected(label))),
            Truth::Undecided => Err(Halt(Ending::Undecided(label))),
            _ => Ok(()),
        }
    }

    /// A condition of form or size, without which the claim cannot even be read. It cannot be dropped.
    pub fn require(&mut self, condition: bool, what: &str) -> Outcome {
        if condition { Ok(()) } else { Err(Halt(Ending::Malformed(what.into()))) }
    }

    /// Whether to run the printed form of this erratum, and not its repair.
    pub fn as_printed(&mut self, erratum: &'static Erratum) -> bool {
        self.0.as_printed(erratum)
    }
}

impl<'a> Proof<'a> {
    /// One relation that should hold. A name may recur, in a loop say.
    pub fn step(&mut self, name: &'static str, text: &'static str, relation: Relation) -> Outcome {
        let relation = match &self.variant.restated {
            Some((restated, change)) if *restated == name => change(relation),
            _ => relation,
        };
        match self.record(name, text, relation)? {
            (label, Truth::False) => return Err(Halt(Ending::Refuted(label))),
            (label, Truth::Undecided) if self.trace.ending == Ending::Held => {
                self.trace.ending = Ending::Undecided(label)
            }
            _ => {}
        }
        Ok(())
    }

    /// A step that applies only in one case of the proof. It is listed even when it is skipped.
    pub fn step_if(
        &mut self,
        applies: bool,
        name: &'static str,
        text: &'static str,
        relation: impl FnOnce() -> Relation,
    ) -> Outcome {
        self.step(name, text, if applies { relation() } else { Relation::skipped() })
    }

    /// A step that says that something exists, such as an inverse, and hands it over.
    pub fn exists<T>(&mut self, name: &'static str, text: &'static str, object: Option<T>) -> Outcome<T> {
        self.step(name, text, holds(object.is_some(), object.is_some()))?;
        object.ok_or_else(|| Halt(Ending::Broken(format!("`{name}` was overridden, but there is no such object"))))
    }

    /// Names a value, so that `explain` shows it and a test can override it. The name may be a whole
    /// formula, such as `w = T'w̃`; an override then uses the part before ` = `.
    pub fn define<T: Clone + Display + Send + Sync + 'static>(&mut self, formula: &'static str, mut value: T) -> T {
        if self.depth != Depth::StepsAndDefinitions && self.variant.redefined.is_none() {
            return value;
        }
        let (name, text) = formula.split_once(" = ").unwrap_or((formula, ""));
        if let Some((_, change)) = self.variant.redefined.as_ref().filter(|(redefined, _)| *redefined == name) {
            assert!(change(&mut value), "the override of `{name}` has the wrong type");
        }
        self.write(self.label(name, text), Entry::Definition(Value::of(&value)));
        value
    }

    /// Whether to run the printed form of this erratum, and not its repair.
    pub fn as_printed(&mut self, erratum: &'static Erratum) -> bool {
        self.trace.remarks.add_erratum(erratum);
        self.variant.restores(erratum)
    }

    /// The printed or the repaired form of a value.
    pub fn erratum<T>(&mut self, erratum: &'static Erratum, printed: T, repaired: T) -> T {
        if self.as_printed(erratum) { printed } else { repaired }
    }

    /// Says that the proof invokes another claim here, by its id.
    pub fn uses(&mut self, claim: &'static str) {
        add_once(&mut self.trace.remarks.uses, claim);
    }

    /// A step that runs another claim's proof, in its repaired form, and takes what that builds.
    pub fn invoke<T>(
        &mut self,
        claim: &'static str,
        name: &'static str,
        text: &'static str,
        lemma: impl FnOnce(&mut Proof) -> Outcome<T>,
    ) -> Outcome<T> {
        self.uses(claim);
        let variant = Variant::default();
        let mut inner = Proof::new(&variant, Depth::Steps, self.section);
        let outcome = lemma(&mut inner);
        let relation = match &outcome {
            Ok(_) => holds((inner.trace.ending == Ending::Held).then_some(true), true),
            Err(Halt(Ending::Refuted(label))) => inner.trace.relation(label).cloned().unwrap_or(holds(false, false)),
            Err(_) => return outcome,
        };
        self.step(name, text, relation)?;
        outcome
    }

    /// Says that the text claims only that some constants exist, and that the harness supplies its own. A
    /// counterexample is then reported as one to this explicit form, since no instance can refute existence.
    pub fn explicit_form(&mut self) {
        self.explicit_form = true;
    }

    /// Says that no finite instance can check this, so that it is taken on trust.
    pub fn trust(&mut self, text: &'static str) {
        add_once(&mut self.trace.remarks.trusted, text);
    }

    /// Says how the text is read, for a misprint that no instance can refute.
    pub fn note(&mut self, text: &'static str) {
        add_once(&mut self.trace.remarks.notes, text);
    }

    fn new(variant: &'a Variant, depth: Depth, section: Section) -> Self {
        let trace = Trace { lines: Vec::with_capacity(16), remarks: Remarks::default(), ending: Ending::Held };
        Self { variant, depth, section, explicit_form: false, trace }
    }

    fn label(&self, name: &'static str, text: &'static str) -> Label {
        Label { section: self.section, name, text, explicit_form: self.explicit_form }
    }

    fn record(&mut self, name: &'static str, text: &'static str, relation: Relation) -> Outcome<(Label, Truth)> {
        let (label, truth) = (self.label(name, text), relation.truth);
        if truth == Truth::Mismatched {
            return Err(Halt(Ending::Broken(format!("the two sides of `{name}` cannot be compared"))));
        }
        self.write(label, Entry::Relation(relation));
        Ok((label, truth))
    }

    fn write(&mut self, label: Label, mut entry: Entry) {
        let ran = !matches!(&entry, Entry::Relation(relation) if relation.is_skipped());
        let Some(line) = self.trace.lines.iter_mut().find(|line| line.label == label) else {
            return self.trace.lines.push(Line { label, entry, times: ran.into() });
        };
        if let (Entry::Relation(old), Entry::Relation(new)) = (&line.entry, &mut entry) {
            new.summary = new.summary.and(old.summary);
        }
        if ran {
            line.entry = entry;
            line.times += 1;
        }
    }

    /// Runs a harness on one instance. A panic in it ends the trace as broken.
    pub(super) fn run(instance: &impl Part, variant: &'a Variant, depth: Depth) -> Trace {
        let mut given = Given(Self::new(variant, depth, Section::Hypotheses));
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            instance.hypotheses(&mut given)?;
            let proof = &mut given.0;
            proof.section = Section::Statement;
            instance.statement(proof)?;
            if depth != Depth::StatementOnly {
                proof.section = Section::Proof;
                instance.proof(proof)?;
                if variant.keeps_the_claim() {
                    proof.section = Section::Stronger;
                    instance.stronger(proof)?;
                }
            }
            Ok(())
        }));
        let mut trace = given.0.trace;
        match outcome {
            Ok(Ok(())) => {}
            Ok(Err(Halt(ending))) => trace.ending = ending,
            Err(panic) => {
                let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                trace.ending = Ending::Broken(format!("panic: {}", message.unwrap_or("no message")));
            }
        }
        trace
    }
}
