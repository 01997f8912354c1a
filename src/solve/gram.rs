//! Rank and definiteness of a symmetric matrix.

use num_bigint::BigInt;

use super::SolveError;
use super::cholesky::Cholesky;
use super::definite::{Attempt, Evidence, LOOSE};
use super::floats::Square;
use super::linear::{null_vector, primitive, to_vector};
use crate::certificate::{EigenvalueFloor, GramCertificate, NegativeEigenvalue, Spectrum};
use crate::exact::{Deadline, Limit, Matrix, OutOfTime, Rational, ScaledMatrix, dot};

/// The significant digits of the bounds on a negative eigenvalue.
const DIGITS: u32 = 4;

/// The rank and definiteness of a symmetric matrix, with a null vector or a negative direction.
///
/// A negative least eigenvalue is compared with the [rounding level](GramCertificate::rounding_level) and, beyond
/// that level, is bounded to within a few percent. At the deadline its lower bound may be missing.
///
/// # Errors
/// If the matrix is empty or not symmetric, or if the deadline passes before definiteness is decided.
pub fn gram(matrix: Matrix, deadline: &Deadline) -> Result<GramCertificate, SolveError> {
    SolveError::expect_rows("rows", &matrix)?;
    let size = matrix.symmetric_size()?;
    let k = ScaledMatrix::new(&matrix, deadline)?;
    let attempt = Attempt::new(&k.numerators, LOOSE, deadline)?;
    let rows = if attempt.looks_definite() { (0..size).collect() } else { k.numerators.row_basis(deadline)? };
    let spectrum = match attempt.semidefinite(&rows, deadline)? {
        Evidence::Basis(basis) => Spectrum::Semidefinite { basis },
        Evidence::Direction(v) => {
            let at_most = rayleigh(&k, &v, deadline)?;
            Spectrum::Negative(NegativeEigenvalue { at_most, direction: to_vector(v), floor: None })
        }
    };
    let part = |rows: &[usize]| Ok::<_, OutOfTime>(k.numerators.select(rows, rows));
    let null_vector = null_vector(&rows, size, part, deadline)?.map(to_vector);
    let certificate = GramCertificate { matrix, rank: rows.len(), null_vector, spectrum };
    certificate.check_evidence(&k, deadline)?;
    let Some(first) = certificate.negative().cloned() else { return Ok(certificate) };
    match narrow(&certificate, &k, first, deadline) {
        Ok(bounds) => Ok(GramCertificate { spectrum: Spectrum::Negative(bounds), ..certificate }),
        Err(SolveError::OutOfTime) => Ok(certificate),
        Err(error) => Err(error),
    }
}

/// A short number just above a negative v'Kv / v'v.
fn rayleigh(k: &ScaledMatrix, v: &[BigInt], deadline: &Deadline) -> Result<Rational, Limit> {
    Ok(k.quadratic_form(&v.to_vec().into(), deadline)?.over(dot(v, v, deadline)?).reduced().truncated(DIGITS))
}

/// Checked bounds on the least eigenvalue that lie on one side of the rounding level.
fn narrow(
    certificate: &GramCertificate,
    k: &ScaledMatrix,
    mut bounds: NegativeEigenvalue,
    deadline: &Deadline,
) -> Result<NegativeEigenvalue, SolveError> {
    // Tells on which side of t the least eigenvalue lies, and moves that bound.
    let probe = |bounds: &mut NegativeEigenvalue, t: &Rational| {
        if *t >= bounds.at_most || bounds.floor.as_ref().is_some_and(|floor| floor.above >= *t) {
            return Ok::<_, SolveError>(());
        }
        match Attempt::new(&k.shifted(t, deadline)?.numerators, LOOSE, deadline)?.definite(deadline)? {
            Evidence::Basis(basis) => bounds.floor = Some(EigenvalueFloor { above: t.clone(), basis }),
            Evidence::Direction(v) => {
                bounds.at_most = rayleigh(k, &v, deadline)?.min(t.clone());
                bounds.direction = to_vector(primitive(v, deadline)?);
            }
        }
        Ok(())
    };
    let level = -certificate.rounding_level();
    let guess = guess_least_eigenvalue(&certificate.matrix, &bounds.at_most, deadline)?;
    let percent = |percent: i64, of: &Rational| (of * percent / 100).truncated(DIGITS);
    if guess < level {
        probe(&mut bounds, &percent(99, &guess))?;
    }
    let mut t = percent(101, &guess);
    while bounds.floor.is_none() {
        probe(&mut bounds, &t)?;
        t = percent(200, &bounds.at_most.clone().min(t));
    }
    probe(&mut bounds, &level)?;
    bounds.check(k, deadline)?;
    Ok(bounds)
}

/// A number just below the least eigenvalue, which is `at_most` or less, by bisection on where a float factorization
/// breaks down. It is no closer to 0 than a quarter of the rounding level, where floats stop being able to tell.
fn guess_least_eigenvalue(matrix: &Matrix, at_most: &Rational, deadline: &Deadline) -> Result<Rational, OutOfTime> {
    let (size, largest) = (matrix.height(), matrix.largest_size());
    let unit = largest.approximate();
    let relative = |x: &Rational| {
        if (1e-250..1e250).contains(&unit) { x.approximate() / unit } else { (x / &largest).approximate() }
    };
    let mut floats = Square::zeros(size);
    for (i, row) in matrix.rows().enumerate() {
        deadline.check()?;
        (i..size).for_each(|j| floats[i][j] = relative(&row[j]));
    }
    let factors =
        |t: f64| Ok(Cholesky::new(size, |i, j| floats[i][j] + if i == j { t } else { 0.0 }, deadline)?.is_ok());
    let (mut low, mut high) = (relative(&-at_most).max(size as f64 * f64::EPSILON / 4.0), size as f64);
    if factors(low)? {
        high = low;
    }
    while high > 1.008 * low {
        let middle = (low * high).sqrt();
        *(if factors(middle)? { &mut high } else { &mut low }) = middle;
    }
    Ok((-largest * Rational::from_float(high).expect("the bisection stays finite")).min(at_most.clone()))
}
