//! Some rows of a form, with a bound on their part of it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::form::{self, Form};
use super::tree::{Test, Tree};
use super::{Checked, ShatterRejection};
use crate::certificate::{Label, Position, require};
use crate::exact::{Deadline, IntegerMatrix, Rational};

/// Rows of S, with what makes the search through their labelings short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// The rows, in the order in which the search labels them.
    pub rows: Vec<Position>,
    /// A bound on the part of y'Sy in those rows and columns.
    pub bound: Rational,
    /// A number s > 0 for which sS + R'R is nearly diagonal there.
    pub scale: Rational,
    /// The lower triangular R, by rows up to the diagonal.
    pub factor: Vec<Vec<i32>>,
}

impl Block {
    /// The rows, which must be some of `size` rows, each named once.
    pub(super) fn indices(&self, size: usize) -> Checked<Vec<usize>> {
        let rows = self.rows.iter().map(|row| row.index()).collect_vec();
        let in_range = rows.iter().max().is_some_and(|&last| last < size);
        require(in_range && rows.iter().all_unique(), ShatterRejection::Blocks)?;
        Ok(rows)
    }

    /// The first labeling of the rows, up to sign, that exceeds the bound and passes `test`. `weights` are those
    /// of the form, after any merges.
    pub(crate) fn find_excess(
        &self,
        weights: &IntegerMatrix,
        form: &Form,
        test: Test,
        deadline: &Deadline,
    ) -> Checked<Option<Vec<Label>>> {
        let rows = self.indices(weights.height())?;
        let tree = Tree::new(&self.factor, &self.scale, rows.len())?;
        let (part, bound) = (weights.select(&rows, &rows), form.whole(&self.bound));
        let least_excess = form::next_value(&part, &bound, deadline)?;
        let budget = tree.budget(&part, &(&self.scale * &form.unit), &least_excess, deadline)?;
        Ok(tree.find(&budget, &|y| Ok(form::value(&part, y, deadline)? > bound && test(y)?), deadline)?)
    }
}
