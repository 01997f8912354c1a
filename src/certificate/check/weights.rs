//! Convex combinations of labeled rows.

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
    let terms = weights.iter().map(|Weight { row, weight }| (row.index(), weight));
    for group in groups {
        let members = terms.clone().filter(|&(i, _)| group.contains(&y(i))).map(|(_, weight)| weight);
        require(ScaledVector::new(members, deadline)?.sum() == (&Rational::ONE).into(), WeightFlaw::Sum)?;
    }
    let signed = terms.map(|(i, weight)| (i, if y(i) == Label::Positive { weight.clone() } else { -weight }));
    Ok(ScaledVector::combination(points, &signed.collect_vec(), deadline)?)
}
