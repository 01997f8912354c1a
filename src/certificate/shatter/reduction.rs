//! Removing rows whose labels follow from others. It uncovers weights that rounding would hide behind larger ones.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::form::{self, Form};
use super::{Block, Checked, ShatterRejection};
use crate::certificate::{Label, Position, require};
use crate::exact::{Deadline, IntegerMatrix, OutOfTime};

/// Merges that keep a labeling that exceeds the claim, if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Reduction {
    /// The weight between the two rows is at least all the others of the first row together.
    Dominant(Merge),
    /// The block's rows outweigh the rest, and every labeling of them that exceeds its bound obeys the merges.
    Forced {
        /// The heavy rows.
        block: Block,
        /// Merges among them.
        merges: Vec<Merge>,
    },
}

/// One row taking its label from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Merge {
    /// The row that is removed.
    pub row: Position,
    /// The row that it follows.
    pub into: Position,
    /// Whether the two labels differ.
    pub opposite: bool,
}

impl Reduction {
    pub(crate) fn merges(&self) -> &[Merge] {
        match self {
            Self::Dominant(merge) => std::slice::from_ref(merge),
            Self::Forced { merges, .. } => merges,
        }
    }

    /// Checks the step on the `weights` that earlier ones left, for the claim that no value is above `allowed`.
    pub(super) fn check(
        &self,
        step: Position,
        weights: &IntegerMatrix,
        form: &Form,
        allowed: &BigInt,
        deadline: &Deadline,
    ) -> Checked {
        let rows = match self {
            Self::Dominant(_) => (0..weights.height()).collect(),
            Self::Forced { block, .. } => block.indices(weights.height())?,
        };
        let mut places = Vec::new();
        for merge in self.merges() {
            deadline.check()?;
            let place = |wanted: Position| rows.iter().position(|&row| row == wanted.index());
            let (i, j) =
                place(merge.row).zip(place(merge.into)).filter(|(i, j)| i != j).ok_or(ShatterRejection::Merge(step))?;
            places.push((i, j, merge.opposite));
        }
        let justified = match self {
            Self::Dominant(_) => places.iter().all(|&(i, j, opposite)| form::dominates(weights, i, j, opposite)),
            Self::Forced { block, .. } => {
                let disobeys = |y: &[Label]| Ok(places.iter().any(|&(i, j, opposite)| (y[i] != y[j]) != opposite));
                deadline.check()?;
                form.whole(&block.bound) + form::outside(weights, &rows) <= *allowed
                    && block.find_excess(weights, form, &disobeys, deadline)?.is_none()
            }
        };
        require(justified, ShatterRejection::Unforced(step))
    }

    pub(crate) fn apply(&self, weights: &mut IntegerMatrix, deadline: &Deadline) -> Result<(), OutOfTime> {
        self.merges().iter().try_for_each(|Merge { row, into, opposite }| {
            deadline.check().map(|()| form::merge(weights, row.index(), into.index(), *opposite))
        })
    }
}
