//! Merges of rows that keep a labeling with y'Wy above what is allowed, if there is one.
//!
//! - Dominant: if σWᵢⱼ outweighs the rest of row i off the diagonal, setting yᵢ = σyⱼ loses nothing.
//! - Forced: the weights outside a block add at most E. If its bound plus E is allowed, a labeling above that exceeds
//!   the bound in the block. So it obeys any merges that all such labelings of the block obey.
//!
//! A substitution keeps the value of each labeling that obeys it, so one that obeys all the merges keeps its value
//! through them in any order.

use std::mem::take;

use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_traits::Signed;

use super::Checked;
use super::form::Form;
use crate::certificate::{Label, Merge, Position, Reduction, ShatterRejection, require};
use crate::exact::{Deadline, IntegerMatrix, OutOfTime, absolute_sum};

impl Reduction {
    /// Checks the `step`-th reduction, on the weights that the earlier ones left.
    pub(super) fn check(
        &self,
        step: Position,
        w: &IntegerMatrix,
        form: &Form,
        allowed: &BigInt,
        deadline: &Deadline,
    ) -> Checked {
        deadline.check()?;
        // Where the two rows of a merge stand among `rows`.
        let places = |merge: &Merge, rows: &[usize]| {
            let place = |wanted: Position| rows.iter().position(|&row| row == wanted.index());
            place(merge.row).zip(place(merge.into)).filter(|(i, j)| i != j).ok_or(ShatterRejection::Merge(step))
        };
        let justified = match self {
            Self::Dominant(merge) => {
                places(merge, &(0..w.height()).collect_vec())?;
                merge.is_dominant(w)
            }
            Self::Forced { block, merges } => {
                let rows = block.indices(w.height())?;
                let mut pairs = Vec::new();
                for merge in merges {
                    deadline.check()?;
                    pairs.push((places(merge, &rows)?, merge.opposite));
                }
                let disobeys = |z: &[Label]| pairs.iter().any(|&((i, j), opposite)| (z[i] != z[j]) != opposite);
                form.in_units(&block.bound, deadline)? + most_outside(w, &rows) <= *allowed
                    && block.find_excess(w, form, &disobeys, deadline)?.is_none()
            }
        };
        require(justified, ShatterRejection::Unforced(step))
    }

    pub(crate) fn merges(&self) -> &[Merge] {
        match self {
            Self::Dominant(merge) => std::slice::from_ref(merge),
            Self::Forced { merges, .. } => merges,
        }
    }

    /// Substitutes yᵢ = σyⱼ for each merge: σ times row i moves onto row j, and then the same with the columns.
    pub(crate) fn apply(&self, w: &mut IntegerMatrix, deadline: &Deadline) -> Result<(), OutOfTime> {
        for merge in self.merges() {
            deadline.check()?;
            let (i, j, sigma) = (merge.row.index(), merge.into.index(), merge.sigma());
            for k in 0..w.height() {
                w[(j, k)] = take(&mut w[(i, k)]) * sigma + &w[(j, k)];
            }
            for k in 0..w.height() {
                w[(k, j)] = take(&mut w[(k, i)]) * sigma + &w[(k, j)];
            }
        }
        Ok(())
    }
}

impl Merge {
    /// For two different rows of W.
    pub(crate) fn is_dominant(&self, w: &IntegerMatrix) -> bool {
        let (i, j) = (self.row.index(), self.into.index());
        let rest = absolute_sum((0..w.width()).filter(|&k| k != i && k != j).map(|k| &w[(i, k)]));
        &w[(i, j)] * self.sigma() >= rest
    }

    fn sigma(&self) -> i8 {
        if self.opposite { -1 } else { 1 }
    }
}

/// E: the most that the weights outside these rows and columns can add to y'Wy.
pub(crate) fn most_outside(w: &IntegerMatrix, rows: &[usize]) -> BigInt {
    let inside = (0..w.height()).map(|i| rows.contains(&i)).collect_vec();
    let outside = iproduct!(0..w.height(), 0..w.height()).filter(|&(i, j)| !(inside[i] && inside[j]));
    outside.map(|(i, j)| if i == j { w[(i, i)].clone() } else { w[(i, j)].abs() }).sum()
}
