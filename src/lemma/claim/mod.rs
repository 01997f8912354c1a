//! A lemma as an ordinary [`Claim`], on which every command runs.

mod cite;
mod errata;
mod fields;
mod file;
mod point;
mod record;
mod scope;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use serde_json::Value as Json;

pub use self::cite::{CitationError, Cited};
pub(super) use self::errata::instances_fit;
use self::point::{Point, TooLarge};
use super::evaluate::{Assignment, MAX_WORK};
use super::search::{Hunter, Space};
use super::tree::{Expr, Lemma, Role};
use crate::exact::Deadline;
use crate::harness::runtime::{AnyPart, Outline, Search, Values};
use crate::harness::{Claim, Erratum, Figure, InstanceError, Label, Scope, Section, Tape, Text, Variant};

/// The work allowed on one instance among many, so that a few dear ones do not hold up a run.
const ROUTINE_WORK: u64 = MAX_WORK / 32;

/// A lemma written as text, as the one part of a claim.
#[derive(Clone)]
pub struct Stated {
    /// The lemma.
    pub lemma: Arc<Lemma>,
    /// For each of its sizes, the only value that is tried, if there is one.
    pub sizes: Arc<[Option<usize>]>,
    /// The name and the text of each line.
    wording: Arc<[[Text; 2]]>,
    /// One for each of its misprints.
    errata: Arc<[Erratum<Text>]>,
    spaces: Arc<Mutex<HashMap<Change, Arc<Space>>>>,
    /// Whether the checker has accepted a proof, for all sizes, of the lemma of this name in its file. Only a file that
    /// is compiled in has saved proofs.
    saved_proofs: Option<Arc<SavedProofs>>,
    drawing: Drawing,
}

/// The picture of an instance, from the `values` of its file.
pub type Drawing = fn(&Json) -> Option<Figure>;

type SavedProofs = dyn Fn(&str) -> bool + Send + Sync;

/// The position of the line that is dropped, and those of the errata that stand as printed.
type Change = (Option<usize>, Vec<usize>);

/// A line in the form that runs.
struct Form<'a> {
    formula: &'a Expr,
    label: Label,
    role: Role,
}

impl Stated {
    /// The largest value at which a size can be fixed.
    pub const MAX_SIZE: usize = 1000;

    /// The lemma, for all sizes.
    pub fn new(lemma: Arc<Lemma>) -> Self {
        let wording = lemma.lines.iter().map(|line| [line.name.clone().into(), Text::verbatim(&line.text)]).collect();
        Self {
            sizes: vec![None; lemma.sizes.len()].into(),
            wording,
            errata: lemma.remarks.misprints.iter().map(|misprint| errata::erratum(&lemma, misprint)).collect(),
            spaces: Arc::default(),
            saved_proofs: None,
            drawing: |_| None,
            lemma,
        }
    }

    pub(crate) fn proved_if(self, is_proved: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Self { saved_proofs: Some(Arc::new(is_proved)), ..self }
    }

    fn is_proved(&self, name: &str) -> bool {
        self.saved_proofs.as_ref().is_some_and(|is_proved| is_proved(name))
    }

    /// Whether it is compiled in, and no proof was saved with it.
    pub(crate) fn is_left_open(&self) -> bool {
        self.saved_proofs.is_some() && !self.is_proved(&self.lemma.name)
    }

    pub(crate) fn drawn_by(self, drawing: Drawing) -> Self {
        Self { drawing, ..self }
    }

    /// The lemma behind a claim, unless that is written in Rust.
    pub fn of(claim: &Claim) -> Option<&Self> {
        claim.only_part()
    }

    /// The same lemma with these sizes fixed. A name that is not one of its sizes changes nothing.
    pub fn at_sizes(&self, fixed: &[(String, usize)]) -> Self {
        let value = |size: &String| fixed.iter().find(|(name, _)| name == size).map(|(_, value)| *value);
        Self { sizes: self.lemma.sizes.iter().map(value).collect(), spaces: Arc::default(), ..self.clone() }
    }

    /// The sizes that are fixed, by name.
    pub fn fixed_sizes(&self) -> impl Iterator<Item = (&String, usize)> {
        self.lemma.sizes.iter().zip(&*self.sizes).filter_map(|(name, size)| Some((name, (*size)?)))
    }

    /// The claim, whose statement is what the lemma `says`, or else the lemma as it was typed.
    pub fn claim(self) -> Claim {
        let Lemma { name, title, source, remarks, .. } = &*self.lemma.clone();
        let statement = remarks.says.clone().map_or_else(|| Text::verbatim(source), Text::from);
        Claim::of(name.clone().into(), title.clone().into(), statement, Arc::new(self)).called("Lemma")
    }

    fn restored(&self, variant: &Variant) -> Vec<usize> {
        self.errata.iter().positions(|erratum| variant.restores(erratum)).collect()
    }

    fn lines<'a>(&'a self, variant: &Variant) -> impl Iterator<Item = Form<'a>> + use<'a> {
        let Lemma { name, lines, remarks, .. } = &*self.lemma;
        let restored = self.restored(variant);
        let is_proved = variant.is_default() && self.is_proved(name);
        lines.iter().zip(&*self.wording).enumerate().map(move |(position, (line, [name, text]))| {
            let printed = restored.iter().map(|&erratum| &remarks.misprints[erratum]).find(|it| it.line == position);
            let label = Label {
                section: if remarks.further.contains(&position) { Section::Stronger } else { section(line.role) },
                name: name.clone(),
                text: printed.map_or_else(|| text.clone(), |printed| Text::verbatim(&printed.text)),
                explicit_form: false,
                is_proved: is_proved && line.role != Role::Assume,
            };
            Form { formula: printed.map_or(&line.formula, |printed| &printed.formula), label, role: line.role }
        })
    }

    /// Those that a harness gains by citing it: not its `also` lines, nor those that a `use` brings.
    fn own_lines<'a>(&'a self, variant: &Variant) -> impl Iterator<Item = Form<'a>> + use<'a> {
        let is_typed = |line: &Form| matches!(line.role, Role::Assume | Role::Step | Role::Show);
        self.lines(variant).filter(is_typed).filter(|line| line.label.section != Section::Stronger)
    }

    fn space(&self, variant: &Variant) -> Arc<Space> {
        let change = (self.lemma.lines.iter().position(|line| variant.drops(&line.name)), self.restored(variant));
        let space = |(dropped, restored): &Change| {
            Arc::new(Space::new(errata::as_printed(&self.lemma, restored).into(), *dropped, self.sizes.to_vec()))
        };
        self.spaces.lock().unwrap_or_else(PoisonError::into_inner).entry(change).or_insert_with_key(space).clone()
    }

    fn point(&self, values: Assignment, work: u64) -> Arc<dyn Values> {
        Arc::new(Point { stated: self.clone(), values, work })
    }
}

fn section(role: Role) -> Section {
    match role {
        Role::Assume => Section::Hypotheses,
        Role::Show => Section::Statement,
        Role::Step | Role::Required(_) | Role::Cited(_) => Section::Proof,
    }
}

impl AnyPart for Stated {
    fn name(&self) -> Text {
        "main".into()
    }

    fn about(&self) -> Text {
        let sizes = self.fixed_sizes().map(|(name, size)| format!("{name} = {size}")).join(", ");
        Text::verbatim(&if sizes.is_empty() { sizes } else { format!("only {sizes}") })
    }

    fn outline(&self) -> Option<Outline> {
        let Lemma { definitions, citations, remarks, .. } = &*self.lemma;
        let mut outline = Outline::default();
        outline.relations.extend(self.lines(&Variant::default()).map(|line| line.label));
        outline.remarks.errata = self.errata.to_vec();
        outline.remarks.notes.extend(remarks.notes.iter().cloned().map(Text::from));
        outline.definitions.extend(definitions.iter().map(|(named, _)| record::name_of(named).to_owned().into()));
        let cited = citations.iter().map(|citation| &citation.lemma().name);
        outline.remarks.uses.extend(cited.filter(|name| !self.is_proved(name)).cloned().map(Text::from));
        Some(outline)
    }

    fn generate(&self, tape: &mut Tape) -> Arc<dyn Values> {
        // The first cases show whether the lemma needs more than routine work at all.
        let case = tape.case();
        let work = if case < 2 || self.fixed_sizes().next().is_some() { MAX_WORK } else { ROUTINE_WORK };
        match self.space(tape.variant()).draw(&mut |count| tape.below(count), case) {
            Some(values) => self.point(values, work),
            None => Arc::new(TooLarge),
        }
    }

    fn read(&self, values: &Json) -> Result<Arc<dyn Values>, InstanceError> {
        Ok(self.point(file::read(&self.lemma, values)?, MAX_WORK))
    }

    fn example(&self) -> Option<Arc<dyn Values>> {
        let values = file::read(&self.lemma, &self.lemma.remarks.example.as_ref()?.values).ok()?;
        let fits = values.sizes.iter().zip(&*self.sizes).all(|(size, fixed)| fixed.is_none_or(|fixed| fixed == *size));
        fits.then(|| self.point(values, MAX_WORK))
    }

    fn scope(&self, scope: &mut Scope, variant: &Variant) -> Vec<Arc<dyn Values>> {
        scope::instances(self, &self.space(variant), scope)
            .into_iter()
            .map(|values| self.point(values, ROUTINE_WORK))
            .collect()
    }

    fn search(&self, variant: &Variant, seed: u64) -> Option<Box<dyn Search + '_>> {
        Some(Box::new(Descents { stated: self, space: self.space(variant), hunter: Hunter::new(seed) }))
    }
}

struct Descents<'a> {
    stated: &'a Stated,
    space: Arc<Space>,
    hunter: Hunter,
}

impl Search for Descents<'_> {
    fn round(&mut self, deadline: &Deadline) -> Option<Arc<dyn Values>> {
        self.hunter.round(&self.space, deadline).map(|values| self.stated.point(values, MAX_WORK))
    }

    fn falling(&self) -> Option<Text> {
        self.hunter.falling().map(|(line, _)| self.stated.wording[line][0].clone())
    }
}
