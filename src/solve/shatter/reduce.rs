//! Merging the rows of an exact inverse, until none is hidden behind far heavier ones or no merge is safe.

use std::sync::Mutex;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::part::Part;
use crate::certificate::check::shatter::form::{self, Form};
use crate::certificate::check::shatter::reduction::most_outside;
use crate::certificate::{Label, Merge, Position, Reduction};
use crate::exact::{Deadline, IntegerMatrix, absolute_sum};
use crate::solve::SolveError;

/// A row this many bits lighter than the heaviest is blurred by the rounding of the search's factor.
const HIDDEN_BITS: u64 = 16;
/// Rows that are this many bits heavier than all the rest together can be labeled almost without them.
const GAP_BITS: u64 = 5;
/// Where there is no such gap, this many of the heaviest rows are tried: few enough to list every labeling.
const FEW_ROWS: usize = 12;
/// More good labelings of the heavy rows than this will agree on too little.
const MAX_RIVALS: usize = 1 << (FEW_ROWS - 1);

pub(super) struct Reduced {
    pub weights: IntegerMatrix,
    /// The rows that are left.
    pub rows: Vec<usize>,
    /// A labeling whose value on the merged weights only ever rises.
    pub labels: Vec<Label>,
    pub reductions: Vec<Reduction>,
}

impl Reduced {
    pub fn new(form: &Form, start: &[Label], deadline: &Deadline) -> Result<Self, SolveError> {
        let (weights, rows) = (form.weights.clone(), (0..start.len()).collect());
        let mut reduced = Self { weights, rows, labels: start.to_vec(), reductions: Vec::new() };
        loop {
            let count = reduced.rows.len();
            for i in reduced.rows.clone() {
                deadline.check()?;
                reduced.take(reduced.dominant(i), deadline)?;
            }
            if reduced.rows.len() == count {
                let forced = reduced.forced(form, deadline)?;
                reduced.take(forced, deadline)?;
            }
            if reduced.rows.len() == count {
                return Ok(reduced);
            }
        }
    }

    fn take(&mut self, reduction: Option<Reduction>, deadline: &Deadline) -> Result<(), SolveError> {
        if let Some(reduction) = reduction {
            reduction.apply(&mut self.weights, deadline)?;
            self.rows.retain(|&i| reduction.merges().iter().all(|merge| merge.row.index() != i));
            self.reductions.push(reduction);
        }
        Ok(())
    }

    fn dominant(&self, i: usize) -> Option<Reduction> {
        let &j = self.rows.iter().filter(|&&j| j != i).max_by_key(|&&j| self.weights[(i, j)].magnitude())?;
        let opposite = self.weights[(i, j)].is_negative();
        let merge = Merge { row: Position::at(i), into: Position::at(j), opposite };
        merge.is_dominant(&self.weights).then_some(Reduction::Dominant(merge))
    }

    /// The merges on which all labelings of the heavy rows agree that could be part of a harder labeling.
    fn forced(&mut self, form: &Form, deadline: &Deadline) -> Result<Option<Reduction>, SolveError> {
        let Some(heavy) = self.heavy_rows() else { return Ok(None) };
        let mut part = Part::new(&self.weights, heavy, &self.labels, deadline)?;
        let mut improved = self.labels.clone();
        part.rows.iter().zip(&part.labels).for_each(|(&row, &label)| improved[row] = label);
        let (old, new) =
            (form::value(&self.weights, &self.labels, deadline)?, form::value(&self.weights, &improved, deadline)?);
        if new > old {
            self.labels = improved;
        }
        let bound = new.max(old) - most_outside(&self.weights, &part.rows);
        part.relax(&bound, deadline)?;
        let block = part.block(bound, &form.unit).expect("the part was relaxed");

        let rivals = Mutex::new(Vec::new());
        let is_one_too_many = |y: &[Label]| {
            let mut rivals = rivals.lock().expect("no thread panics");
            rivals.push(y.to_vec());
            rivals.len() > MAX_RIVALS
        };
        if block.find_excess(&self.weights, form, &is_one_too_many, deadline)?.is_some() {
            return Ok(None);
        }
        let rivals = rivals.into_inner().expect("no thread panics");
        let label = |k: usize| self.labels[block.rows[k].index()];
        let merge_into_earlier = |k: usize| {
            let follows = |&l: &usize| rivals.iter().all(|y| (y[k] == y[l]) == (label(k) == label(l)));
            (0..k).find(follows).map(|l| Merge {
                row: block.rows[k],
                into: block.rows[l],
                opposite: label(k) != label(l),
            })
        };
        let merges = (0..block.rows.len()).filter_map(merge_into_earlier).collect_vec();
        Ok((!merges.is_empty()).then_some(Reduction::Forced { block, merges }))
    }

    /// The rows above the first wide gap in weight, if some row is hidden.
    fn heavy_rows(&self) -> Option<Vec<usize>> {
        let weight = |i: usize| absolute_sum(self.rows.iter().filter(|&&j| j != i).map(|&j| &self.weights[(i, j)]));
        let mut sorted: Vec<(usize, BigInt)> = self.rows.iter().map(|&i| (i, weight(i))).collect();
        sorted.retain(|(_, weight)| !weight.is_zero());
        sorted.sort_by(|a, b| b.1.cmp(&a.1));
        let visible = sorted.iter().position(|(_, weight)| weight.bits() + HIDDEN_BITS < sorted[0].1.bits())?;
        let lighter = |count: usize| sorted[count..].iter().map(|(_, weight)| weight).sum::<BigInt>();
        let gap = (2..=visible).find(|&count| lighter(count).bits() + GAP_BITS <= sorted[count - 1].1.bits());
        Some(sorted[..gap.unwrap_or(visible.min(FEW_ROWS))].iter().map(|&(i, _)| i).collect())
    }
}
