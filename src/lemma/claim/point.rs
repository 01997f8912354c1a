//! The instances of a lemma, as the engine holds them.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value as Json;

use super::{Stated, fields, file, record};
use crate::exact::Real;
use crate::harness::runtime::Values;
use crate::harness::{Field, Figure, Given, Label, Outcome, Variant};
use crate::lemma::evaluate::{Array, Assignment, MAX_WORK};

/// An instance of a lemma.
pub(super) struct Point {
    pub stated: Stated,
    pub values: Assignment,
    /// The limit on work.
    pub work: u64,
}

impl Values for Point {
    fn run(&self, given: &mut Given) -> Outcome {
        record::record(self, given)
    }

    fn json(&self) -> Json {
        file::write(&self.stated.lemma, &self.values)
    }

    fn fields(&self) -> Vec<Field> {
        fields::fields(&self.stated.lemma, &self.values)
    }

    fn figure(&self) -> Option<Figure> {
        (self.stated.drawing)(&self.json())
    }

    /// Sizes of 2 or 3, and short numbers of which most are not 0.
    fn is_telling(&self) -> bool {
        let Assignment { sizes, givens, .. } = &self.values;
        let draws = givens.iter().flatten().flat_map(|variable| &variable.draws);
        let numbers = draws.flat_map(Array::entries).filter_map(Real::as_rational).collect_vec();
        sizes.iter().zip(&*self.stated.sizes).all(|(size, fixed)| fixed.is_some() || (2..=3).contains(size))
            && (!self.stated.lemma.is_random() || (2..=6).contains(&self.values.outcomes()))
            && numbers.iter().all(|number| number.bits() <= 6)
            && 3 * numbers.iter().filter(|number| number.is_zero()).count() <= numbers.len()
    }

    fn simplified(&self, variant: &Variant, failing: &Label) -> Option<Arc<dyn Values>> {
        let Self { stated, values, .. } = self;
        let line = stated.lemma.lines.iter().position(|line| failing.name == line.name)?;
        Some(stated.point(stated.space(variant).simplify(values.clone(), line), MAX_WORK))
    }
}

/// What is drawn when no sizes give an instance within the limits.
pub(super) struct TooLarge;

impl Values for TooLarge {
    fn run(&self, given: &mut Given) -> Outcome {
        given.proof().give_up()
    }

    fn json(&self) -> Json {
        Json::Null
    }

    fn fields(&self) -> Vec<Field> {
        Vec::new()
    }
}
