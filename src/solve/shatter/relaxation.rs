//! The semidefinite relaxation of max y'Wy, and the integer factor made from it.
//!
//! For a diagonal D with D - W = R'R, y'Wy = tr D - ‖Ry‖². The smaller tr D, the more the search prunes.

use itertools::Itertools;

use crate::exact::{Deadline, OutOfTime};
use crate::solve::cholesky::Cholesky;
use crate::solve::floats::{Square, add_multiple, dot};

/// The factor by which the barrier's weight μ falls each time the central path is reached.
const STRIDE: f64 = 4.0;
const MAX_STEPS: usize = 100;
/// How close to the least trace is close enough: relative to the gap that the search must close, to the lightest
/// row, and to the trace itself, beyond which the rounding of R matters more.
const GAP_ACCURACY: f64 = 0.3;
const ROW_ACCURACY: f64 = 0.2;
const BEST_ACCURACY: f64 = 1e-7;
/// A trace this far below the target, relative to itself, stays below it when R is rounded.
const CLEARANCE: f64 = 1e-3;
/// The bound on ‖Ry‖² that R is scaled to, which leaves room for its rounding.
const LARGEST_COST: f64 = (1_u64 << 61) as f64;

pub(super) struct Relaxation {
    /// The rows in the order of the search.
    pub order: Vec<usize>,
    /// R times the magnification, rounded.
    pub factor: Vec<Vec<i32>>,
    pub magnification: u64,
}

impl Relaxation {
    /// For a symmetric W with a zero diagonal and entries up to 1, and a search for values of `target` or more.
    pub fn new(weights: &Square, target: f64, deadline: &Deadline) -> Result<Self, OutOfTime> {
        let (order, rows) = pivoted_factor(weights, &least_diagonal(weights, target, deadline)?, deadline)?;
        let cost: f64 = rows.iter().map(|row| row.iter().map(|r| r.abs()).sum::<f64>().powi(2)).sum();
        let magnification = (LARGEST_COST / cost.max(1.0)).sqrt().floor().max(1.0);
        let factor = rows.iter().map(|row| row.iter().map(|r| (r * magnification).round() as i32).collect());
        Ok(Self { order, factor: factor.collect(), magnification: magnification as u64 })
    }
}

/// Newton's method on tr D / μ - ln det(D - W), whose minimum is within mμ of the least trace.
fn least_diagonal(weights: &Square, target: f64, deadline: &Deadline) -> Result<Vec<f64>, OutOfTime> {
    let (size, m) = (weights.size(), weights.size() as f64);
    let factor_at = |d: &[f64]| Cholesky::new(size, |i, j| if i == j { d[i] } else { -weights[i][j] }, deadline);
    let trace = |d: &[f64]| d.iter().sum::<f64>();
    let mut d = weights.rows().map(|row| row.iter().map(|w| w.abs()).sum::<f64>() + 0.01).collect_vec();
    let Ok(mut factor) = factor_at(&d)? else { return Ok(d) };
    let mut mu = trace(&d) / m / STRIDE;
    for _ in 0..MAX_STEPS {
        if trace(&d) * (1.0 + CLEARANCE) < target {
            break;
        }
        let inverse = factor.inverse(deadline)?;
        let Ok(hessian) = Cholesky::new(size, |i, j| inverse[i][j] * inverse[i][j], deadline)? else { break };
        let descent = (0..size).map(|i| inverse[i][i] - 1.0 / mu).collect_vec();
        let mut step = hessian.solve(&descent);
        if dot(&step, &descent) < 1.0 {
            let lightest = d.iter().copied().fold(f64::INFINITY, f64::min);
            let enough = m * mu <= GAP_ACCURACY * (trace(&d) - target).abs() && mu <= ROW_ACCURACY * lightest;
            if enough || m * mu <= BEST_ACCURACY * trace(&d).max(1.0) {
                break;
            }
            // Follow the tangent of the central path to the next μ.
            add_multiple(&mut step, (1.0 / STRIDE - 1.0) / mu, &hessian.solve(&vec![1.0; size]));
            mu /= STRIDE;
        }
        let barrier = |d: &[f64], factor: &Cholesky| trace(d) / mu - factor.log_determinant();
        let mut accepted = None;
        for length in (0..30).map(|halvings| 1.0 / f64::from(1 << halvings)) {
            let mut next = d.clone();
            add_multiple(&mut next, length, &step);
            if let Some(better) = factor_at(&next)?.ok().filter(|new| barrier(&next, new) < barrier(&d, &factor)) {
                accepted = Some((next, better));
                break;
            }
        }
        let Some(next) = accepted else { break };
        (d, factor) = next;
    }
    Ok(d)
}

/// An order and a lower triangular R with R'R = D - W in that order. The smallest pivots are eliminated first, so
/// that the search begins with the labels that cost the most.
fn pivoted_factor(
    weights: &Square,
    diagonal: &[f64],
    deadline: &Deadline,
) -> Result<(Vec<usize>, Vec<Vec<f64>>), OutOfTime> {
    let size = weights.size();
    let mut a: Vec<Vec<f64>> = weights.rows().map(|row| row.iter().map(|w| -w).collect()).collect();
    (0..size).for_each(|i| a[i][i] = diagonal[i]);
    let mut order = (0..size).collect_vec();
    for last in (0..size).rev() {
        deadline.check()?;
        let smallest = (0..=last).min_by(|&i, &j| a[i][i].total_cmp(&a[j][j])).unwrap_or(last);
        order.swap(smallest, last);
        a.swap(smallest, last);
        a.iter_mut().for_each(|row| row.swap(smallest, last));
        let (rest, done) = a.split_at_mut(last);
        let pivot_row = &mut done[0];
        pivot_row.truncate(last + 1);
        let inverse_root = if pivot_row[last] > 0.0 { pivot_row[last].sqrt().recip() } else { 0.0 };
        pivot_row.iter_mut().for_each(|entry| *entry *= inverse_root);
        rest.iter_mut().zip(pivot_row.iter()).for_each(|(row, r)| add_multiple(row, -r, pivot_row));
    }
    Ok((order, a))
}
