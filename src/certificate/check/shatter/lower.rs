//! The claim that y'Sy ≤ 1/margin² for every labeling y.
//!
//! Reductions remove rows. What is left falls into blocks with no weight between them, so its maximum is the sum of
//! theirs, and each block is searched for a labeling above its bound.

use std::borrow::Cow;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;

use super::Checked;
use super::form::Form;
use crate::certificate::ShatterRejection::{self, Blocks, Exceeded, Total};
use crate::certificate::{Label, LowerBound, Position, UpperBound, require};
use crate::exact::{Deadline, IntegerMatrix, ScaledMatrix, ScaledVector};

impl LowerBound {
    /// Checks the bound, given the form of its basis and inverse, and an upper bound that has been checked.
    pub(crate) fn check(&self, k: &ScaledMatrix, form: &Form, upper: &UpperBound, deadline: &Deadline) -> Checked {
        let in_range = self.margin_squared.is_positive() && self.margin_squared <= upper.margin_squared;
        require(in_range, ShatterRejection::LowerBound)?;
        let (mut w, allowed) = (Cow::Borrowed(&form.weights), form.whole(&self.margin_squared.recip()));
        for (index, reduction) in self.reductions.iter().enumerate() {
            reduction.check(Position::at(index), &w, form, &allowed, deadline)?;
            reduction.apply(w.to_mut(), deadline)?;
        }
        self.check_partition(&w)?;
        let bounds = self.blocks.iter().map(|block| deadline.check().map(|()| form.whole(&block.bound)));
        require(bounds.sum::<Result<BigInt, _>>()? <= allowed, Total)?;

        // S may overstate the labelings ±y of the upper bound. They need no search if y'K⁻¹y is known exactly.
        // A block with every row is the only one, since blocks are disjoint and not empty.
        let searches_whole_labelings =
            self.reductions.is_empty() && self.blocks.iter().any(|b| b.rows.len() == k.size());
        let excuses = searches_whole_labelings && upper.is_attained(k, deadline)?;
        for (index, block) in self.blocks.iter().enumerate() {
            let is_upper =
                |z: &[Label]| block.rows.iter().zip(z).map(|(i, &z)| upper.labeling[i.index()] == z).all_equal();
            if let Some(labeling) = block.find_excess(&w, form, &|z| !(excuses && is_upper(z)), deadline)? {
                return Err(Exceeded { block: Position::at(index), labeling }.into());
            }
        }
        Ok(())
    }

    /// Requires disjoint blocks, with every weight other than 0 inside one.
    fn check_partition(&self, w: &IntegerMatrix) -> Checked {
        let mut owners = vec![None; w.height()];
        for (index, block) in self.blocks.iter().enumerate() {
            for row in block.indices(w.height())? {
                require(owners[row].replace(index).is_none(), Blocks)?;
            }
        }
        let covered = w.rows().zip(&owners).all(|(row, owner)| {
            row.iter().zip(&owners).all(|(weight, other)| weight.is_zero() || (owner.is_some() && owner == other))
        });
        require(covered, Blocks)
    }
}

impl UpperBound {
    /// Whether Kα = cy for some c. Then α'Kα = c Σ |αᵢ| and y'K⁻¹y = Σ |αᵢ| / c, which is 1 over the upper bound.
    fn is_attained(&self, k: &ScaledMatrix, deadline: &Deadline) -> Checked<bool> {
        let outputs = k.apply(&ScaledVector::new(&self.coefficients, deadline)?, deadline)?.numerators;
        Ok(outputs.into_iter().zip(&self.labeling).map(|(output, &y)| output * i8::from(y)).all_equal())
    }
}
