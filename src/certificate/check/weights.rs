//! Convex combinations of labeled rows: positive weights, on rows that exist, that sum to 1.

use itertools::Itertools;

use super::Checked;
use crate::certificate::{Label, Weight, WeightFlaw, require};
use crate::exact::{Deadline, Matrix, Rational, ScaledVector};

/// Σ λᵢyᵢxᵢ, for positive weights λ whose sum over the rows with the labels of each of the `groups` is 1.
pub(super) fn combine(
    points: &Matrix,
    weights: &[Weight],
    y: impl Fn(usize) -> Label,
    groups: &[&[Label]],
    deadline: &Deadline,
) -> Checked<WeightFlaw, ScaledVector> {
    for Weight { row, weight } in weights {
        require(row.index() < points.height(), WeightFlaw::NoSuchRow(*row))?;
        require(weight.is_positive(), WeightFlaw::NotPositive(*row))?;
    }
    require(weights.is_sorted_by(|a, b| a.row < b.row), WeightFlaw::Order)?;
    for group in groups {
        let members = weights.iter().filter(|w| group.contains(&y(w.row.index()))).map(|w| &w.weight);
        require(ScaledVector::new(members, deadline)?.sum() == (&Rational::ONE).into(), WeightFlaw::Sum)?;
    }
    let signed = weights.iter().map(|w| &w.weight * Rational::from(i8::from(y(w.row.index())))).collect_vec();
    let rows = weights.iter().map(|w| points.row(w.row.index()));
    Ok(ScaledVector::new(&signed, deadline)?.combine(rows, points.width(), deadline)?)
}
