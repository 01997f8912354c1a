//! Convex combinations of rows.

use itertools::Itertools;
use num_bigint::BigInt;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::scaled::{Scaled, dot, ensure_room};
use super::{CheckError, Position, require};
use crate::exact::{Deadline, Matrix, Rational};

/// One row's share in a convex combination.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weight {
    /// The row.
    pub row: Position,
    /// Its weight, which is positive.
    pub weight: Rational,
}

/// Why weights are not a convex combination of the rows.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum WeightFlaw {
    /// A row is past the last.
    #[error("there is no row {0}")]
    NoSuchRow(Position),
    /// The rows do not strictly increase.
    #[error("the weighted rows are not in increasing order")]
    Order,
    /// A weight is 0 or negative.
    #[error("the weight of row {0} is not positive")]
    NotPositive(Position),
    /// The weights of a group do not sum to 1.
    #[error("the weights do not sum to 1")]
    Sum,
}

/// How a row enters a combination.
#[derive(Clone, Copy, Default)]
pub(crate) struct Role {
    /// Which of the sums that must be 1 its weight belongs to.
    pub group: usize,
    /// Whether the row is subtracted.
    pub negated: bool,
}

/// Σ ±weight · row, once the weights are known to be convex within each of the groups.
pub(crate) fn combine(
    points: &Matrix,
    weights: &[Weight],
    groups: usize,
    role: impl Fn(usize) -> Role,
    deadline: &Deadline,
) -> Result<Scaled, CheckError<WeightFlaw>> {
    for Weight { row, weight } in weights {
        require(row.index() < points.height(), WeightFlaw::NoSuchRow(*row))?;
        require(weight.is_positive(), WeightFlaw::NotPositive(*row))?;
    }
    let rows = weights.iter().map(|weight| weight.row.index()).collect_vec();
    require(rows.is_sorted_by(|a, b| a < b), WeightFlaw::Order)?;

    let mut shares = Scaled::new(weights.iter().map(|weight| &weight.weight), deadline)?;
    let mut sums = vec![BigInt::ZERO; groups];
    for (share, Role { group, negated }) in shares.numerators.iter_mut().zip(rows.iter().map(|&row| role(row))) {
        sums[group] += &*share;
        if negated {
            *share = -&*share;
        }
    }
    require(sums.iter().all(|sum| *sum == shares.denominator), WeightFlaw::Sum)?;

    // No share exceeds its denominator, so this is how much longer than the block's each sum can be.
    ensure_room(points.width(), shares.denominator.bits())?;
    let block = Scaled::new(rows.iter().flat_map(|&row| points.row(row)), deadline)?;
    let column = |j| block.numerators.iter().skip(j).step_by(points.width());
    let numerators = (0..points.width()).map(|j| dot(&shares.numerators, column(j), deadline)).try_collect()?;
    Ok(Scaled { numerators, denominator: shares.denominator * block.denominator })
}
