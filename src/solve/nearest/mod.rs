//! The point of a polytope nearest to a target, by Wolfe's algorithm.
//!
//! The problem is to minimise ‖z‖, where z = Σ λᵢyᵢxᵢ − target, the λᵢ are not negative, and they sum to 1
//! in each of one or two groups. The algorithm keeps a *corral* of independent rows. It moves to the shortest
//! z in their affine hull, dropping rows whose weight reaches 0 on the way, then admits a row that shortens z
//! further. It runs first in floats, and then exactly from the rows that those found.

mod basis;
mod exact;
mod float;

use std::ops::{Add, Div, Mul, Sub};

pub(super) use exact::{Nearest, nearest};
pub(super) use float::{Cloud, Guess};

use crate::certificate::check::separate::Labeled;
use crate::certificate::{Label, Position, Weight};
use crate::exact::halfspace::RoundedPoints;
use crate::exact::{Limit, Rational};

/// The polytope and the target.
#[derive(Clone, Copy)]
pub(super) enum Problem<'a> {
    /// The hull of the points, and a query. Any z that separates the two ends the search.
    Hull(&'a RoundedPoints<'a>, &'a [Rational]),
    /// The signed points, and the origin.
    Margin(Labeled<'a>),
}

impl Problem<'_> {
    fn points(&self) -> &RoundedPoints<'_> {
        match self {
            Self::Hull(points, _) | Self::Margin(Labeled { points, .. }) => points,
        }
    }

    /// How many sums of weights must be 1: one for each class if there is a bias.
    fn groups(&self) -> usize {
        1 + usize::from(matches!(self, Self::Margin(Labeled { bias: true, .. })))
    }

    fn group(&self, row: usize) -> usize {
        usize::from(self.groups() == 2 && self.is_negated(row))
    }

    fn is_negated(&self, row: usize) -> bool {
        matches!(self, Self::Margin(sample) if sample.labels[row] == Label::Negative)
    }

    /// How many promising rows a pass over all of them keeps, to be tried before the next such pass.
    fn shortlist_length(&self) -> usize {
        4 * (self.points().exact.width() + 2)
    }

    /// The first row of each group: a corral to start from.
    fn first_rows(&self) -> Vec<usize> {
        let rows = 0..self.points().exact.height();
        (0..self.groups()).filter_map(|group| rows.clone().find(|&row| self.group(row) == group)).collect()
    }
}

/// Independent rows, at least one of each group, in one kind of arithmetic.
trait Corral {
    type Number: Clone
        + Default
        + PartialOrd
        + Add<Output = Self::Number>
        + Sub<Output = Self::Number>
        + Mul<Output = Self::Number>
        + Div<Output = Self::Number>;

    /// The weights, of any sign, that give the shortest z; or `None` if the rows are dependent after all.
    fn affine_minimum(&mut self) -> Result<Option<Vec<Self::Number>>, Limit>;

    /// Appends a row that improves on the last affine minimum, if there is one.
    fn admit(&mut self) -> Result<bool, Limit>;

    fn remove(&mut self, position: usize);
}

/// Improves the convex `weights` until no row helps. Returns false if the corral was dependent.
fn descend<C: Corral>(corral: &mut C, weights: &mut Vec<C::Number>) -> Result<bool, Limit> {
    let zero = C::Number::default();
    while let Some(goal) = corral.affine_minimum()? {
        let steps = (0..goal.len())
            .filter(|&i| goal[i] < zero)
            .map(|i| (weights[i].clone() / (weights[i].clone() - goal[i].clone()), i));
        if let Some((step, blocking)) = steps.reduce(|least, next| if next.0 < least.0 { next } else { least }) {
            for (weight, goal) in weights.iter_mut().zip(goal) {
                *weight = weight.clone() + step.clone() * (goal - weight.clone());
            }
            weights.remove(blocking);
            corral.remove(blocking);
            continue;
        }
        *weights = goal;
        while let Some(unused) = weights.iter().position(|weight| *weight == zero) {
            weights.remove(unused);
            corral.remove(unused);
        }
        if !corral.admit()? {
            return Ok(true);
        }
        weights.push(zero.clone());
    }
    Ok(false)
}

/// The positive weights, in the order that a certificate lists them.
fn by_row(rows: &[usize], weights: Vec<Rational>) -> Vec<Weight> {
    let mut listed: Vec<_> =
        rows.iter().zip(weights).map(|(&row, weight)| Weight { row: Position::at(row), weight }).collect();
    listed.retain(|weight| weight.weight.is_positive());
    listed.sort_by_key(|weight| weight.row);
    listed
}
