//! The pruned search through the labelings.
//!
//! With F = sW + R'R, every labeling has s · y'Wy = y'Fy - ‖Ry‖² ≤ tr F + Σ_{i≠j} |F_ij| - ‖Ry‖². So a large
//! y'Wy needs a small ‖Ry‖². R is triangular: each label that is chosen adds one square to that sum for good.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use rayon::prelude::*;

use super::{Checked, ShatterRejection};
use crate::certificate::{Label, require};
use crate::exact::{Deadline, IntegerMatrix, OutOfTime, Rational};

/// The search is shared among threads once it has this many open branches.
const BRANCHES: usize = 1024;
/// The number of nodes between two looks at the clock.
const NODES_BETWEEN_LOOKS: u64 = 1 << 12;
const _: () = assert!(NODES_BETWEEN_LOOKS > 0, "no later count is a multiple of 0, so the clock would go unread");

/// A factor R for which no entry of Ry overflows an `i32`, and ‖Ry‖² does not overflow an `i64`.
pub(crate) struct Tree {
    /// The columns of R, each from the diagonal down.
    columns: Vec<Vec<i32>>,
}

/// The first labels of a labeling.
struct Branch {
    labels: Vec<Label>,
    /// What those labels add to the entries of Ry that are not yet complete.
    sums: Vec<i32>,
    /// The budget less the squares of the complete entries.
    left: i64,
}

/// The question put to each labeling that cannot be excluded.
pub(crate) type Test<'a> = &'a (dyn Fn(&[Label]) -> Result<bool, OutOfTime> + Sync);

impl Tree {
    pub fn new(factor: &[Vec<i32>], scale: &Rational, size: usize) -> Checked<Self> {
        let triangular = factor.iter().map(Vec::len).eq(1..=size);
        require(triangular && scale.is_positive(), ShatterRejection::Factor)?;
        let largest_cost = factor.iter().try_fold(0_i64, |cost, row| {
            let largest_entry = row.iter().try_fold(0_i32, |sum, r| sum.checked_add(r.checked_abs()?))?;
            cost.checked_add(i64::from(largest_entry).pow(2))
        });
        require(largest_cost.is_some(), ShatterRejection::Overflow)?;
        Ok(Self { columns: (0..size).map(|j| factor[j..].iter().map(|row| row[j]).collect()).collect() })
    }

    /// A bound on ‖Ry‖² for every labeling with y'Wy ≥ `value`.
    pub fn budget(
        &self,
        weights: &IntegerMatrix,
        scale: &Rational,
        value: &BigInt,
        deadline: &Deadline,
    ) -> Result<BigInt, OutOfTime> {
        let size = self.columns.len();
        let transpose =
            IntegerMatrix::from_fn(size, size, |j, i| if i < j { 0 } else { self.columns[j][i - j] }.into());
        let (squares, p, q) = (transpose.gram(deadline)?, scale.numerator(), scale.denominator());
        let (mut trace, mut below) = (BigInt::ZERO, BigInt::ZERO);
        for i in 0..size {
            let entry = |j| &*p * &weights[(i, j)] + &*q * &squares[(i, j)];
            deadline.check()?;
            trace += entry(i);
            for j in 0..i {
                deadline.check_if_long(scale.bits())?;
                below += entry(j).abs();
            }
        }
        Ok((trace + below * 2_u8 - &*p * value).div_floor(&q))
    }

    /// The first labeling that starts with +1, has ‖Ry‖² ≤ `budget` and passes `test`. The order is fixed, so the
    /// result does not depend on the number of threads.
    pub fn find(&self, budget: &BigInt, test: Test, deadline: &Deadline) -> Result<Option<Vec<Label>>, OutOfTime> {
        if budget.is_negative() {
            return Ok(None);
        }
        let size = self.columns.len();
        let left = budget.to_i64().unwrap_or(i64::MAX);
        let mut branches = vec![Branch { labels: Vec::new(), sums: vec![0; size], left }];
        for column in &self.columns {
            deadline.check()?;
            branches = branches.iter().flat_map(|branch| branch.children(column)).collect();
            if branches.len() >= BRANCHES {
                break;
            }
        }
        let finish = |Branch { labels, sums, left }| {
            let mut scratch = vec![0; sums.len() * sums.len() / 2];
            let mut walk = Walk { labels, nodes: 0, test, deadline };
            let found = walk.descend(&self.columns[size - sums.len()..], &sums, left, &mut scratch);
            found.map(|found| found.then_some(walk.labels)).transpose()
        };
        if branches.len() < BRANCHES {
            return branches.into_iter().find_map(finish).transpose();
        }
        branches.into_par_iter().with_max_len(1).find_map_first(finish).transpose()
    }
}

impl Branch {
    fn children(&self, column: &[i32]) -> impl Iterator<Item = Self> {
        // y and -y have the same value, so the first label is +1 only.
        let allowed = |&(label, _): &(Label, i64)| label == Label::Positive || !self.labels.is_empty();
        choices(column[0], self.sums[0], self.left).filter(allowed).map(move |(label, left)| {
            let mut sums = vec![0; column.len() - 1];
            add_column(&mut sums, &self.sums, column, label);
            Self { labels: [&self.labels[..], &[label]].concat(), sums, left }
        })
    }
}

/// A depth-first search below one branch.
struct Walk<'a> {
    labels: Vec<Label>,
    nodes: u64,
    test: Test<'a>,
    deadline: &'a Deadline,
}

impl Walk<'_> {
    /// Whether some way to label `columns` passes the test; if so, it is left in `labels`.
    fn descend(
        &mut self,
        columns: &[Vec<i32>],
        sums: &[i32],
        left: i64,
        scratch: &mut [i32],
    ) -> Result<bool, OutOfTime> {
        let Some((column, later)) = columns.split_first() else { return (self.test)(&self.labels) };
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.deadline.check()?;
        }
        self.nodes += 1;
        let (next_sums, scratch) = scratch.split_at_mut(later.len());
        for (label, left) in choices(column[0], sums[0], left) {
            add_column(next_sums, sums, column, label);
            self.labels.push(label);
            if self.descend(later, next_sums, left, scratch)? {
                return Ok(true);
            }
            self.labels.pop();
        }
        Ok(false)
    }
}

/// The labels that keep the next square within the budget, each with what is then left. The cheaper is first.
#[inline]
fn choices(diagonal: i32, sum: i32, left: i64) -> impl Iterator<Item = (Label, i64)> {
    let after = |entry: i32| left - i64::from(entry) * i64::from(entry);
    let (plus, minus) = ((Label::Positive, after(sum + diagonal)), (Label::Negative, after(sum - diagonal)));
    let ordered = if plus.1 >= minus.1 { [plus, minus] } else { [minus, plus] };
    ordered.into_iter().take_while(|&(_, left)| left >= 0)
}

/// Adds the column, times the label, to the sums after the first. Nothing wraps; saying so lets this vectorize.
#[inline]
fn add_column(result: &mut [i32], sums: &[i32], column: &[i32], label: Label) {
    let flip = if label == Label::Positive { 0 } else { -1 };
    for (result, (sum, r)) in result.iter_mut().zip(sums[1..].iter().zip(&column[1..])) {
        *result = sum.wrapping_add((r ^ flip).wrapping_sub(flip));
    }
}
