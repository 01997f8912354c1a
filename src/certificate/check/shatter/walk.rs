//! Lists the labelings z with ‖Rz‖² within a budget, for a lower triangular R.
//!
//! Entry k of Rz depends only on the first k labels, so each label that is chosen spends one square for good.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use rayon::prelude::*;

use crate::certificate::Label::{self, Negative, Positive};
use crate::exact::{Deadline, OutOfTime};

/// The walk is shared among threads once it has this many open branches.
const BRANCHES: usize = 1024;
/// The number of nodes between two looks at the clock.
const NODES_BETWEEN_LOOKS: u64 = 4096;

/// The question put to each labeling that the budget does not exclude.
type Test<'a> = &'a (dyn Fn(&[Label]) -> Result<bool, OutOfTime> + Sync);

/// The columns of R, each from the diagonal down.
pub(super) struct Walk(Vec<Vec<i32>>);

/// The first labels of a labeling.
struct Branch {
    labels: Vec<Label>,
    /// What they add to the entries of Rz that are not yet complete.
    sums: Vec<i32>,
    /// The budget less the squares of the complete entries.
    left: i64,
}

impl Walk {
    /// `None` unless each entry of Rz fits an `i32`, and ‖Rz‖² an `i64`, whatever z is.
    pub fn new(r: &[Vec<i32>]) -> Option<Self> {
        let largest_entry = |row: &[i32]| row.iter().try_fold(0_i32, |sum, r| sum.checked_add(r.checked_abs()?));
        r.iter().try_fold(0_i64, |sum, row| sum.checked_add(i64::from(largest_entry(row)?).pow(2)))?;
        Some(Self((0..r.len()).map(|j| r[j..].iter().map(|row| row[j]).collect()).collect()))
    }

    /// The first labeling that starts with +1, is within the budget and passes the test. The order is fixed, so the
    /// result does not depend on the number of threads.
    pub fn find(&self, budget: &BigInt, test: Test, deadline: &Deadline) -> Result<Option<Vec<Label>>, OutOfTime> {
        if budget.is_negative() {
            return Ok(None);
        }
        // No labeling costs more than `i64::MAX`, so a larger budget is the same.
        let (left, mut rest) = (budget.to_i64().unwrap_or(i64::MAX), &self.0[..]);
        let mut branches = vec![Branch { labels: Vec::new(), sums: vec![0; rest.len()], left }];
        // Breadth first, until there are enough branches to share.
        while let Some((column, later)) = rest.split_first().filter(|_| branches.len() < BRANCHES) {
            deadline.check()?;
            for Branch { labels, sums, left } in std::mem::take(&mut branches) {
                for (label, left) in choices(column, &sums, left).filter(|c| c.0 == Positive || !labels.is_empty()) {
                    let mut branch =
                        Branch { labels: [&labels[..], &[label]].concat(), sums: vec![0; later.len()], left };
                    add_column(&mut branch.sums, &sums, column, label);
                    branches.push(branch);
                }
            }
            rest = later;
        }
        // Then each branch goes on depth first, with room for n − 1, n − 2, … sums at its deeper levels.
        let finish = |Branch { labels, sums, left }| {
            let mut search = DepthFirst { labels, nodes: 0, test, deadline };
            let found = search.descend(rest, &sums, left, &mut vec![0; rest.len().pow(2) / 2]);
            found.map(|found| found.then_some(search.labels)).transpose()
        };
        if branches.len() < BRANCHES {
            return branches.into_iter().find_map(finish).transpose();
        }
        branches.into_par_iter().with_max_len(1).find_map_first(finish).transpose()
    }
}

struct DepthFirst<'a> {
    labels: Vec<Label>,
    nodes: u64,
    test: Test<'a>,
    deadline: &'a Deadline,
}

impl DepthFirst<'_> {
    /// Whether some way to label the `rest` passes the test; if so, it is left in `labels`.
    fn descend(&mut self, rest: &[Vec<i32>], sums: &[i32], left: i64, room: &mut [i32]) -> Result<bool, OutOfTime> {
        let Some((column, later)) = rest.split_first() else { return (self.test)(&self.labels) };
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.deadline.check()?;
        }
        self.nodes += 1;
        let (next_sums, room) = room.split_at_mut(later.len());
        for (label, left) in choices(column, sums, left) {
            add_column(next_sums, sums, column, label);
            self.labels.push(label);
            if self.descend(later, next_sums, left, room)? {
                return Ok(true);
            }
            self.labels.pop();
        }
        Ok(false)
    }
}

/// The labels whose square fits in what is `left`, each with what is left then. The cheaper is first.
#[inline]
fn choices(column: &[i32], sums: &[i32], left: i64) -> impl Iterator<Item = (Label, i64)> {
    let after = |entry: i32| left - i64::from(entry) * i64::from(entry);
    let (plus, minus) = ((Positive, after(sums[0] + column[0])), (Negative, after(sums[0] - column[0])));
    (if plus.1 >= minus.1 { [plus, minus] } else { [minus, plus] }).into_iter().take_while(|&(_, left)| left >= 0)
}

/// Adds the column, times the label, to the sums after the first. Nothing wraps; saying so lets this vectorize.
#[inline]
fn add_column(result: &mut [i32], sums: &[i32], column: &[i32], label: Label) {
    let flip = if label == Positive { 0 } else { -1 };
    for (result, (sum, r)) in result.iter_mut().zip(sums[1..].iter().zip(&column[1..])) {
        *result = sum.wrapping_add((r ^ flip).wrapping_sub(flip));
    }
}
