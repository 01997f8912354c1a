//! The claim that every labeling is separated with some margin: y'Sy ≤ 1/margin² for every y.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::form::{self, Form};
use super::tree::Tree;
use super::{Checked, ShatterRejection, UpperBound};
use crate::certificate::kernel::Kernel;
use crate::certificate::scaled::Scaled;
use crate::certificate::{Label, Position, require};
use crate::exact::{Deadline, IntegerMatrix, Matrix, Rational};

/// A squared margin at which the points are shattered, with what makes the search through the labelings short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LowerBound {
    /// The squared margin.
    pub margin_squared: Rational,
    /// A square M that makes MKM' strictly diagonally dominant, which shows K to be positive definite.
    pub basis: Matrix,
    /// Which form S stands for K⁻¹.
    pub inverse: Inverse,
    /// Rows of S whose labels follow from others, in the order in which they are removed.
    pub merges: Vec<Merge>,
    /// The parts into which the rest of S falls.
    pub blocks: Vec<Block>,
}

/// The form S ⪰ K⁻¹ that is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inverse {
    /// M'M/g, where g is the least excess of a diagonal entry of MKM' over the rest of its row.
    Approximate,
    /// K⁻¹ itself, which can tell ties apart.
    Exact,
}

/// A row with one weight that is at least all its others together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Merge {
    /// The row.
    pub row: Position,
    /// The column of that weight.
    pub into: Position,
}

/// Rows of S that have no weight with any other row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// The rows, in the order in which the search labels them.
    pub rows: Vec<Position>,
    /// A bound on the block's part of y'Sy.
    pub bound: Rational,
    /// A number s > 0 for which sS + R'R is nearly diagonal.
    pub scale: Rational,
    /// The lower triangular R, by rows up to the diagonal.
    pub factor: Vec<Vec<i32>>,
}

impl LowerBound {
    /// Checks the bound, given the form of its basis and inverse, and an upper bound that has been checked.
    pub(crate) fn check(
        &self,
        kernel: &Kernel,
        form: &Form,
        upper: &UpperBound,
        deadline: &Deadline,
    ) -> Checked {
        let in_range = self.margin_squared.is_positive() && self.margin_squared <= upper.margin_squared;
        require(in_range, ShatterRejection::LowerBound)?;
        let weights = self.merged(form.weights.clone(), deadline)?;
        self.check_partition(&weights)?;
        let mut bounds = Vec::new();
        for block in &self.blocks {
            deadline.check()?;
            bounds.push(form.whole(&block.bound));
        }
        let total: BigInt = bounds.iter().sum();
        require(total <= form.whole(&self.margin_squared.recip()), ShatterRejection::Total)?;

        // S may overstate the labeling of the upper bound, which needs no search if its own margin is known.
        let whole =
            self.merges.is_empty() && self.blocks.iter().any(|block| block.rows.len() == kernel.size());
        let excused = whole && upper.is_attained(kernel, deadline)?;
        for (index, (block, bound)) in self.blocks.iter().zip(&bounds).enumerate() {
            let rows = block.rows.iter().map(|row| row.index()).collect_vec();
            let is_excused = |y: &[Label]| {
                excused && rows.iter().zip(y).map(|(&i, &y)| upper.labeling[i] == y).all_equal()
            };
            let tree = Tree::new(&block.factor, &block.scale, rows.len(), Position::at(index))?;
            let part = weights.select(&rows, &rows);
            let exceeds = |y: &[Label]| Ok(!is_excused(y) && form::value(&part, y, deadline)? > *bound);
            let scale = &block.scale * &form.unit;
            let budget = tree.budget(&part, &scale, &form::next_value(&part, bound, deadline)?, deadline)?;
            if let Some(labeling) = tree.find(&budget, &exceeds, deadline)? {
                return Err(ShatterRejection::Exceeded { block: Position::at(index), labeling }.into());
            }
        }
        Ok(())
    }

    fn merged(&self, mut weights: IntegerMatrix, deadline: &Deadline) -> Checked<IntegerMatrix> {
        for (index, Merge { row, into }) in self.merges.iter().enumerate() {
            deadline.check()?;
            let (i, j) = (row.index(), into.index());
            let allowed = i != j && i.max(j) < weights.height() && form::dominates(&weights, i, j);
            require(allowed, ShatterRejection::Merge(Position::at(index)))?;
            form::merge(&mut weights, i, j);
        }
        Ok(weights)
    }

    fn check_partition(&self, weights: &IntegerMatrix) -> Checked {
        let mut owners = vec![None; weights.height()];
        for (index, block) in self.blocks.iter().enumerate() {
            require(!block.rows.is_empty(), ShatterRejection::Blocks)?;
            for row in &block.rows {
                let owner = owners.get_mut(row.index()).ok_or(ShatterRejection::Blocks)?;
                require(owner.replace(index).is_none(), ShatterRejection::Blocks)?;
            }
        }
        let covered = weights.rows().zip(&owners).all(|(row, owner)| {
            row.iter()
                .zip(&owners)
                .all(|(weight, other)| weight.is_zero() || (owner.is_some() && owner == other))
        });
        require(covered, ShatterRejection::Blocks)
    }
}

impl UpperBound {
    /// Whether Kα is a multiple of y, so that y'K⁻¹y is exactly 1/margin².
    fn is_attained(&self, kernel: &Kernel, deadline: &Deadline) -> Checked<bool> {
        let alpha = Scaled::new(&self.coefficients, deadline)?.numerators;
        let outputs = kernel.integers(deadline)?.apply(&alpha, deadline)?;
        Ok(outputs.into_iter().zip(&self.labeling).map(|(output, &y)| output * i8::from(y)).all_equal())
    }
}
