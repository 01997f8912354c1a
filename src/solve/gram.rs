//! Rank and definiteness of a symmetric matrix.

use num_bigint::BigInt;

use super::SolveError;
use super::cholesky::{Cholesky, Rows};
use super::definite::{self, Evidence, LOOSE, primitive, to_matrix, to_vector};
use super::rounding::shortened;
use crate::certificate::gram::shifted;
use crate::certificate::kernel::Kernel;
use crate::certificate::scaled::dot;
use crate::certificate::{EigenvalueFloor, GramCertificate, NegativeEigenvalue, Spectrum};
use crate::exact::{Deadline, Matrix, OutOfTime, Rational};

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
    matrix.symmetric_size()?;
    let kernel = Kernel::of_matrix(&matrix, deadline)?;
    let spectrum = match definite::semidefinite(&kernel, LOOSE, deadline)? {
        Evidence::Basis(basis) => Spectrum::Semidefinite { basis: to_matrix(basis) },
        Evidence::Direction(v) => {
            let at_most = shortened(&rayleigh(&kernel, &v, deadline)?, DIGITS);
            Spectrum::Negative(NegativeEigenvalue { at_most, direction: to_vector(v), floor: None })
        }
    };
    let rank = kernel.row_basis(deadline)?.len();
    let null_vector = definite::null_vector(&kernel, deadline)?.map(to_vector);
    let mut certificate = GramCertificate { matrix, rank, null_vector, spectrum };
    certificate.check_against(&kernel, deadline)?;
    let Some(first) = certificate.negative().cloned() else { return Ok(certificate) };

    let narrowed = narrow(&certificate, &kernel, first.clone(), deadline).and_then(|bounds| {
        certificate.spectrum = Spectrum::Negative(bounds);
        Ok(certificate.check_against(&kernel, deadline)?)
    });
    match narrowed {
        Ok(()) => Ok(certificate),
        Err(SolveError::OutOfTime) => Ok(GramCertificate { spectrum: Spectrum::Negative(first), ..certificate }),
        Err(error) => Err(error),
    }
}

/// v'Kv / v'v.
fn rayleigh(kernel: &Kernel, v: &[BigInt], deadline: &Deadline) -> Result<Rational, OutOfTime> {
    Ok(Rational::new(kernel.value(v, deadline)?, dot(v, v, deadline)? * &kernel.scale))
}

/// Bounds on the least eigenvalue that lie on one side of the rounding level.
fn narrow(
    certificate: &GramCertificate,
    kernel: &Kernel,
    mut bounds: NegativeEigenvalue,
    deadline: &Deadline,
) -> Result<NegativeEigenvalue, SolveError> {
    // Tells on which side of t the least eigenvalue lies, and moves that bound.
    let probe = |bounds: &mut NegativeEigenvalue, t: &Rational| {
        if *t >= bounds.at_most || bounds.floor.as_ref().is_some_and(|floor| floor.above >= *t) {
            return Ok::<_, SolveError>(());
        }
        match definite::definite(&shifted(kernel, t, deadline)?, deadline)? {
            Evidence::Basis(basis) => {
                bounds.floor = Some(EigenvalueFloor { above: t.clone(), basis: to_matrix(basis) })
            }
            Evidence::Direction(v) => {
                bounds.at_most = shortened(&rayleigh(kernel, &v, deadline)?, DIGITS).min(t.clone());
                bounds.direction = to_vector(primitive(v, deadline)?);
            }
        }
        Ok(())
    };
    let level = -certificate.rounding_level();
    let guess = guess_least_eigenvalue(&certificate.matrix, deadline)?.min(bounds.at_most.clone());
    let percent = |percent: i64, of: &Rational| shortened(&(of * percent / 100), DIGITS);
    if guess < level {
        probe(&mut bounds, &percent(99, &guess))?;
    }
    let mut t = percent(101, &guess);
    while bounds.floor.is_none() {
        probe(&mut bounds, &t)?;
        t = percent(200, &bounds.at_most.clone().min(t));
    }
    probe(&mut bounds, &level)?;
    Ok(bounds)
}

/// A negative number just below the least eigenvalue, by bisection on where a float factorization breaks down.
/// It is no closer to 0 than a quarter of the rounding level, where floats stop being able to tell.
fn guess_least_eigenvalue(matrix: &Matrix, deadline: &Deadline) -> Result<Rational, OutOfTime> {
    let size = matrix.height();
    let largest = matrix.entries().iter().map(Rational::abs).max().unwrap_or_default();
    let unit = largest.approximate();
    let relative = |x: &Rational| {
        if (1e-250..1e250).contains(&unit) { x.approximate() / unit } else { (x / &largest).approximate() }
    };
    let floats: Rows = matrix
        .rows()
        .map(|row| deadline.check().map(|()| row.iter().map(relative).collect()))
        .collect::<Result<_, _>>()?;
    let factors =
        |t: f64| Ok(Cholesky::new(size, |i, j| floats[i][j] + if i == j { t } else { 0.0 }, deadline)?.is_ok());
    let (mut low, mut high) = (size as f64 * f64::EPSILON / 4.0, size as f64);
    if factors(low)? {
        high = low;
    }
    while high > 1.004 * low {
        let middle = (low * high).sqrt();
        *(if factors(middle)? { &mut high } else { &mut low }) = middle;
    }
    Ok(-largest * Rational::from_float(high).expect("the bisection stays finite"))
}
