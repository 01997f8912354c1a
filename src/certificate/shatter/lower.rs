//! The claim that every labeling is separated with some margin: y'Sy ≤ 1/margin² for every y.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::form::Form;
use super::{Block, Checked, Reduction, ShatterRejection, UpperBound};
use crate::certificate::kernel::Kernel;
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
    /// Steps that remove rows of S whose labels follow from others, in order.
    pub reductions: Vec<Reduction>,
    /// The parts into which the rest of S falls, with no weight between them.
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

impl LowerBound {
    /// Checks the bound, given the form of its basis and inverse, and an upper bound that has been checked.
    pub(crate) fn check(&self, kernel: &Kernel, form: &Form, upper: &UpperBound, deadline: &Deadline) -> Checked {
        let in_range = self.margin_squared.is_positive() && self.margin_squared <= upper.margin_squared;
        require(in_range, ShatterRejection::LowerBound)?;
        let (mut weights, allowed) = (form.weights.clone(), form.whole(&self.margin_squared.recip()));
        for (index, reduction) in self.reductions.iter().enumerate() {
            reduction.check(Position::at(index), &weights, form, &allowed, deadline)?;
            reduction.apply(&mut weights, deadline)?;
        }
        self.check_partition(&weights)?;
        let bounds = self.blocks.iter().map(|block| deadline.check().map(|()| form.whole(&block.bound)));
        require(bounds.sum::<Result<BigInt, _>>()? <= allowed, ShatterRejection::Total)?;

        // S may overstate the labeling of the upper bound, which needs no search if its own margin is known.
        let whole = self.reductions.is_empty() && self.blocks.iter().any(|block| block.rows.len() == kernel.size);
        let excused = whole && upper.is_attained(kernel, deadline)?;
        for (index, block) in self.blocks.iter().enumerate() {
            let is_excused = |y: &[Label]| {
                excused && block.rows.iter().zip(y).map(|(row, &y)| upper.labeling[row.index()] == y).all_equal()
            };
            if let Some(labeling) = block.find_excess(&weights, form, &|y| Ok(!is_excused(y)), deadline)? {
                return Err(ShatterRejection::Exceeded { block: Position::at(index), labeling }.into());
            }
        }
        Ok(())
    }

    fn check_partition(&self, weights: &IntegerMatrix) -> Checked {
        let mut owners = vec![None; weights.height()];
        for (index, block) in self.blocks.iter().enumerate() {
            for row in block.indices(weights.height())? {
                require(owners[row].replace(index).is_none(), ShatterRejection::Blocks)?;
            }
        }
        let covered = weights.rows().zip(&owners).all(|(row, owner)| {
            row.iter().zip(&owners).all(|(weight, other)| weight.is_zero() || (owner.is_some() && owner == other))
        });
        require(covered, ShatterRejection::Blocks)
    }
}

impl UpperBound {
    /// Whether Kα is a multiple of y, so that y'K⁻¹y is exactly 1/margin².
    fn is_attained(&self, kernel: &Kernel, deadline: &Deadline) -> Checked<bool> {
        let alpha = kernel.whole(&self.coefficients, deadline)?;
        let outputs = kernel.integers(deadline)?.apply(&alpha, deadline)?;
        Ok(outputs.into_iter().zip(&self.labeling).map(|(output, &y)| output * i8::from(y)).all_equal())
    }
}
