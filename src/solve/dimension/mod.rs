//! The margin-adapted dimension k_gamma.
//!
//! An approximate eigenbasis bounds every eigenvalue. It comes from floats, and then from integers of doubling
//! length until the bounds decide. Only an exact tie outlasts that, and a tie has a rational subspace.

mod factor;
mod tie;

use itertools::Itertools;

use self::factor::Factor;
use super::{SolveError, gram};
use crate::certificate::check::tails::Tails;
use crate::certificate::{CheckError, DimensionBounds, DimensionCertificate, MAX_DIGITS, Source};
use crate::exact::{Deadline, Matrix, Rational, ScaledMatrix};

/// The answer of [`dimension`].
#[derive(Clone, Debug)]
pub struct Dimension {
    /// The bounds on k_gamma at each margin, with their evidence.
    pub certificate: DimensionCertificate,
    /// Entry k has a lower and an upper bound on the sum of all eigenvalues but the k largest, for k from 0 to
    /// the lesser of the data's height and width. It is empty if time ran out before any was proved.
    pub tails: Vec<[Rational; 2]>,
}

/// For each γ², finds the least k ≥ 0 such that all eigenvalues but the k largest sum to at most γ²k.
///
/// The eigenvalues are those of X'X/n, uncentred, unless `source` says otherwise. At the deadline, each result
/// has the bounds proved so far.
///
/// # Errors
/// If there is no row or no margin, a margin is not positive, or a covariance matrix is not symmetric and
/// positive semidefinite, or time runs out before that is known.
///
/// ```
/// use shatterproof::certificate::Source;
/// use shatterproof::exact::{Deadline, Matrix, ratio};
///
/// let margins_squared = [ratio(1, 1), ratio(99, 100)];
/// let answer = shatterproof::solve::dimension(Matrix::identity(4), Source::Covariance, &margins_squared, &Deadline::NEVER)?;
/// let k: Vec<_> = answer.certificate.results.iter().map(|result| result.k()).collect();
/// assert_eq!(k, [Some(2), Some(3)]);
/// # Ok::<(), shatterproof::solve::SolveError>(())
/// ```
pub fn dimension(
    data: Matrix,
    source: Source,
    margins_squared: &[Rational],
    deadline: &Deadline,
) -> Result<Dimension, SolveError> {
    SolveError::expect_rows("rows", &data)?;
    if margins_squared.is_empty() {
        return Err(SolveError::Empty("margins"));
    }
    if !margins_squared.iter().all(Rational::is_positive) {
        return Err(SolveError::MarginNotPositive);
    }
    let data = if source == Source::Covariance { semidefinite(data, deadline)? } else { data };
    let at_most = data.height().min(data.width());
    let open =
        |margin: &Rational| DimensionBounds { margin_squared: margin.clone(), at_least: 0, at_most, subspace: None };
    let results = margins_squared.iter().map(open).collect();
    let certificate = DimensionCertificate { data, source, factor: Matrix::default(), scale: Rational::ONE, results };
    let mut answer = Dimension { certificate, tails: Vec::new() };
    match answer.refine(deadline) {
        Ok(()) | Err(SolveError::OutOfTime) => Ok(answer),
        Err(error) => Err(error),
    }
}

/// Hands the matrix back if it can be a covariance.
fn semidefinite(matrix: Matrix, deadline: &Deadline) -> Result<Matrix, SolveError> {
    let answer = gram(matrix, deadline)?;
    if answer.is_positive_semidefinite() { Ok(answer.matrix) } else { Err(SolveError::NotSemidefinite) }
}

impl Dimension {
    /// Raises the precision until every margin is decided. The answer is valid wherever this stops.
    fn refine(&mut self, deadline: &Deadline) -> Result<(), SolveError> {
        let a = self.certificate.matrix(deadline)?;
        let mut factor = Factor::from_floats(&a, deadline)?;
        loop {
            let tails = self.adopt(&a, &factor, deadline)?;
            for result in self.certificate.results.iter_mut().filter(|result| result.k().is_none()) {
                let Some(rows) = tie::subspace(&factor, &tails, result.at_least, deadline)? else {
                    continue;
                };
                let tied = DimensionBounds { at_most: result.at_least, subspace: Some(rows), ..result.clone() };
                match tied.check(&a, &tails, deadline) {
                    Err(CheckError::Rejected(_)) => {}
                    checked => *result = checked.map(|()| tied)?,
                }
            }
            if self.certificate.results.iter().all(|result| result.k().is_some()) {
                return Ok(());
            }
            let precision = (2 * factor.precision).max(128);
            if precision > 3 * MAX_DIGITS as u64 {
                return Err(SolveError::TooLarge);
            }
            factor = Factor::from_integers(&a, precision, deadline)?;
        }
    }

    /// Replaces the evidence by `factor`, and the bounds by those that it proves.
    fn adopt(&mut self, a: &ScaledMatrix, factor: &Factor, deadline: &Deadline) -> Result<Tails, SolveError> {
        let (size, rows) = (a.size(), factor.matrix());
        let tails = Tails::new(a, &rows, &factor.scale, deadline)?;
        let bounds: Vec<_> = (0..=size).map(|k| deadline.check().map(|()| tails.bounds(k))).try_collect()?;
        let mut results = self.certificate.results.clone();
        for result in &mut results {
            let first = |end: usize| (0..size).find(|&k| result.allows(&bounds[k][end], k)).unwrap_or(size);
            (result.at_least, result.at_most) =
                (first(0), result.subspace.as_ref().map_or_else(|| first(1), Matrix::height));
            result.check(a, &tails, deadline)?;
        }
        let reduced =
            bounds.into_iter().map(|tail| deadline.check().map(|()| tail.map(|end| end.reduced().max(Rational::ZERO))));
        self.tails = reduced.try_collect()?;
        (self.certificate.factor, self.certificate.scale) = (rows, factor.scale.clone());
        self.certificate.results = results;
        Ok(tails)
    }
}
