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

type Test<'a> = &'a (dyn Fn(&[Label]) -> Result<bool, OutOfTime> + Sync);

pub(super) struct Walk<'a> {
    r: &'a [Vec<i32>],
    test: Test<'a>,
    deadline: &'a Deadline,
}

impl<'a> Walk<'a> {
    /// `None` unless each entry of Rz fits an `i32`, and ‖Rz‖² an `i64`, whatever z is.
    pub fn new(r: &'a [Vec<i32>], test: Test<'a>, deadline: &'a Deadline) -> Option<Self> {
        let largest_entry = |row: &[i32]| row.iter().try_fold(0_i32, |sum, r| sum.checked_add(r.checked_abs()?));
        r.iter().try_fold(0_i64, |sum, row| sum.checked_add(i64::from(largest_entry(row)?).pow(2)))?;
        Some(Self { r, test, deadline })
    }

    /// The first labeling that starts with +1, is within the budget and passes the test. The order is fixed, so the
    /// result does not depend on the number of threads.
    pub fn find(&self, budget: &BigInt) -> Result<Option<Vec<Label>>, OutOfTime> {
        let left = budget.to_i64().unwrap_or(if budget.is_negative() { -1 } else { i64::MAX });
        let mut branches = vec![(Vec::new(), left.max(-1))];
        for _ in self.r {
            self.deadline.check()?;
            let longer = |(z, left): &(Vec<Label>, i64)| {
                let z = z.clone();
                self.choices(&z, *left).map(move |(label, left)| ([&z[..], &[label]].concat(), left))
            };
            branches = branches.iter().flat_map(longer).filter(|(z, _)| z[0] == Positive).collect();
            if branches.len() >= BRANCHES {
                return branches
                    .into_par_iter()
                    .with_max_len(1)
                    .find_map_first(|branch| self.finish(branch))
                    .transpose();
            }
        }
        branches.into_iter().find_map(|branch| self.finish(branch)).transpose()
    }

    fn finish(&self, (mut z, left): (Vec<Label>, i64)) -> Option<Result<Vec<Label>, OutOfTime>> {
        self.descend(&mut z, left, &mut 0).map(|found| found.then_some(z)).transpose()
    }

    /// Whether some labeling that starts with z passes the test. If so, it is left in z.
    fn descend(&self, z: &mut Vec<Label>, left: i64, nodes: &mut u64) -> Result<bool, OutOfTime> {
        if z.len() == self.r.len() {
            return (self.test)(z);
        }
        if nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.deadline.check()?;
        }
        *nodes += 1;
        for (label, left) in self.choices(z, left) {
            z.push(label);
            if self.descend(z, left, nodes)? {
                return Ok(true);
            }
            z.pop();
        }
        Ok(false)
    }

    /// The labels after z whose square fits in what is `left`, each with what is left then. The cheaper is first.
    #[inline]
    fn choices(&self, z: &[Label], left: i64) -> impl Iterator<Item = (Label, i64)> + use<> {
        let row = &self.r[z.len()];
        // Nothing wraps; saying so lets this vectorize.
        let terms = row.iter().zip(z).map(|(&r, &label)| if label == Positive { r } else { r.wrapping_neg() });
        let (sum, diagonal) = (terms.fold(0, i32::wrapping_add), row[z.len()]);
        let after = |entry: i32| left - i64::from(entry) * i64::from(entry);
        let (plus, minus) = ((Positive, after(sum + diagonal)), (Negative, after(sum - diagonal)));
        (if plus.1 >= minus.1 { [plus, minus] } else { [minus, plus] }).into_iter().take_while(|&(_, left)| left >= 0)
    }
}
