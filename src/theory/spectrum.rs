//! Extreme eigenvalues and operator norms, and the margin-adapted dimension of a spectrum.

use std::cmp::Ordering;

use nalgebra::DMatrix;

use crate::exact::{Deadline, Definiteness, IntegerMatrix, Matrix, Rational, Real, ratio};

/// Entries beyond the range of floats would keep the guess iterating for ever.
const MOST_SWEEPS: usize = 1000;

/// The sum of the eigenvalues after the first k.
pub fn spectral_tail(spectrum: &[Rational], k: usize) -> Rational {
    spectrum.iter().skip(k).sum()
}

/// The least k ≥ 0 whose tail is at most γ²k. For a descending spectrum this is the paper's k_γ.
pub fn k_gamma(spectrum: &[Rational], gamma_squared: &Rational) -> usize {
    let d = spectrum.len();
    (0..d).find(|&k| spectral_tail(spectrum, k) <= gamma_squared * Rational::from(k)).unwrap_or(d)
}

/// ‖A‖, the greatest ‖Ax‖ over unit vectors x.
pub fn operator_norm(a: &Matrix) -> Real {
    match a.shape() {
        (0, _) | (_, 0) => 0.into(),
        (height, width) if height <= width => greatest_eigenvalue(&a.gram()).sqrt(),
        _ => operator_norm(&a.transpose()),
    }
}

/// The greatest eigenvalue of a symmetric matrix; undefined for any other, and for the empty one.
///
/// Its comparison with a rational is exact, ties included.
pub fn greatest_eigenvalue(a: &Matrix) -> Real {
    extreme_eigenvalue(a, Ordering::Greater)
}

/// The least eigenvalue of a symmetric matrix; undefined for any other, and for the empty one.
///
/// Its comparison with a rational is exact, ties included.
pub fn least_eigenvalue(a: &Matrix) -> Real {
    extreme_eigenvalue(a, Ordering::Less)
}

/// The eigenvalue that is on the given side of all the others.
fn extreme_eigenvalue(a: &Matrix, side: Ordering) -> Real {
    match a.symmetric_size() {
        Ok(0) | Err(_) => Real::undefined(),
        Ok(1) => a.trace().into(),
        Ok(2) => {
            let half_gap = (&a[(0, 0)] - &a[(1, 1)]) / 2_i64;
            a.trace() / 2_i64 + side as i64 * Real::from(half_gap.squared() + a[(0, 1)].squared()).sqrt()
        }
        Ok(_) => locate(a.clone(), side),
    }
}

/// Brackets the eigenvalue around a float guess if exact tests confirm that, and otherwise by the size of A.
fn locate(a: Matrix, side: Ordering) -> Real {
    let radius = (1_i64 + a.entries().iter().map(Rational::abs).sum::<Rational>()).ceil();
    let guess = guess(&a, side).unwrap_or_default();
    let nearest_multiple = |unit: &Rational| (&guess / unit + ratio(1, 2)).floor() * unit;
    // A rational eigenvalue of a whole matrix is whole.
    let (_, denominator) = Deadline::unlimited(|deadline| IntegerMatrix::clear_denominators(&a, deadline));
    let candidate = nearest_multiple(&Rational::from(denominator).recip());
    let oracle = move |q: &Rational| compare_extreme(&a, side, q);
    let step = &radius / (1_i64 << 36);
    if (&candidate - &guess).abs() < step && oracle(&candidate).is_eq() {
        return candidate.into();
    }
    let (low, high) = (nearest_multiple(&step) - &step, nearest_multiple(&step) + &step);
    let is_confirmed = oracle(&low).is_ge() && oracle(&high).is_le();
    if is_confirmed { Real::located(low, high, oracle) } else { Real::located(-&radius, radius, oracle) }
}

fn guess(a: &Matrix, side: Ordering) -> Option<Rational> {
    let floats = DMatrix::from_fn(a.height(), a.width(), |i, j| a[(i, j)].approximate());
    let eigenvalues = floats.try_symmetric_eigen(f64::EPSILON, MOST_SWEEPS)?.eigenvalues;
    Rational::from_float(if side.is_lt() { eigenvalues.min() } else { eigenvalues.max() })
}

/// The least eigenvalue is above q when A - qI is positive definite, and equal to q when it is only semidefinite.
fn compare_extreme(a: &Matrix, side: Ordering, q: &Rational) -> Ordering {
    let shifted = a - q * Matrix::identity(a.height());
    match if side.is_lt() { shifted } else { -shifted }.definiteness() {
        Ok(Definiteness::Positive) => side.reverse(),
        Ok(sign) if sign.is_semidefinite() => Ordering::Equal,
        _ => side,
    }
}
