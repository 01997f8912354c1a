//! Certificates for k_gamma: the least k ≥ 0 with tail(k) ≤ γ²k, where tail(k) is the sum of all eigenvalues
//! but the k largest.
//!
//! tail(k) − γ²k is convex in k. So if it is positive at l − 1 and not at some u ≥ l, then l ≤ k_gamma ≤ u.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::products::Products;
use super::scaled::{Fraction, Scaled, dot};
use super::spectrum::{Spectrum, moments};
use super::{CheckError, Condition, Position, require};
use crate::exact::{Deadline, Matrix, Rational};

/// k_gamma of one matrix at some margins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DimensionCertificate {
    /// The points, one a row, or the matrix itself.
    pub data: Matrix,
    /// How the matrix A comes from the data.
    pub source: Source,
    /// Nearly orthogonal integer rows F with A ≈ scale·F'F.
    pub factor: Matrix,
    /// The positive scale of the factor.
    pub scale: Rational,
    /// One result for each margin, in the order asked.
    pub results: Vec<DimensionBounds>,
}

/// Which matrix's eigenvalues are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// X'X/n, for n rows X.
    Points,
    /// The same after the mean row is subtracted; the divisor is still n.
    CenteredPoints,
    /// The data itself, which is symmetric.
    Covariance,
}

/// Bounds on k_gamma at one margin. They are equal unless time ran out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DimensionBounds {
    /// γ².
    pub margin_squared: Rational,
    /// The lower bound.
    pub at_least: usize,
    /// The upper bound.
    pub at_most: usize,
    /// For a tie, which no approximation settles: `at_most` orthogonal integer rows that leave at most
    /// γ²·`at_most` of the trace outside their span.
    pub subspace: Option<Matrix>,
}

/// The condition that a [`DimensionCertificate`] failed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum DimensionRejection {
    /// There is no row or no result.
    #[error("there must be at least one row and one result")]
    Empty,
    /// A covariance matrix is not square and symmetric.
    #[error("the covariance matrix is not symmetric")]
    NotSymmetric,
    /// The factor or its scale has the wrong form.
    #[error("the factor must be of integers, as wide as the matrix and no taller, with a positive scale")]
    Factor,
    /// This result's evidence is wrong.
    #[error("result {0}: {1}")]
    Result(Position, BoundFlaw),
}

/// What is wrong with one result.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum BoundFlaw {
    /// γ² ≤ 0.
    #[error("the squared margin is not positive")]
    Margin,
    /// The bounds are reversed or past the size of the matrix.
    #[error("the bounds must be in order and at most the size of the matrix")]
    Range,
    /// tail(k) > γ²k was not shown for k = `at_least` − 1.
    #[error("the evidence does not show that k_gamma is as large as claimed")]
    LowerBound,
    /// tail(k) ≤ γ²k was not shown for k = `at_most`.
    #[error("the evidence does not show that k_gamma is as small as claimed")]
    UpperBound,
    /// The subspace has the wrong form.
    #[error("the subspace must be `at_most` non-zero, orthogonal integer rows as wide as the matrix")]
    Subspace,
}

impl Condition for DimensionRejection {}
impl Condition for BoundFlaw {}

impl DimensionCertificate {
    /// Checks both bounds at every margin.
    pub fn check(&self, deadline: &Deadline) -> Result<(), CheckError<DimensionRejection>> {
        let Self { data, source, factor, scale, results } = self;
        require(data.height() > 0 && !results.is_empty(), DimensionRejection::Empty)?;
        require(*source != Source::Covariance || data.symmetric_size().is_ok(), DimensionRejection::NotSymmetric)?;
        require(
            are_integer_rows(factor, data.height().min(data.width())) && scale.is_positive(),
            DimensionRejection::Factor,
        )?;
        let a = moments(data, *source, deadline)?;
        let spectrum = Spectrum::new(&a, factor, scale, deadline)?;
        results.iter().enumerate().try_for_each(|(index, result)| {
            let in_result = |flaw| DimensionRejection::Result(Position::at(index), flaw);
            result.check(&a, &spectrum, deadline).map_err(|error| error.map(in_result))
        })
    }
}

/// Whether there are at most `size` rows, each of `size` integers.
fn are_integer_rows(matrix: &Matrix, size: usize) -> bool {
    matrix.height() <= size && matrix.rows().all(|row| row.len() == size && row.iter().all(Rational::is_integer))
}

impl DimensionBounds {
    pub(crate) fn check(
        &self,
        a: &Products,
        spectrum: &Spectrum,
        deadline: &Deadline,
    ) -> Result<(), CheckError<BoundFlaw>> {
        deadline.check()?;
        require(self.margin_squared.is_positive(), BoundFlaw::Margin)?;
        require(self.at_least <= self.at_most && self.at_most <= a.numerators.height(), BoundFlaw::Range)?;
        if let Some(k) = self.at_least.checked_sub(1) {
            let [lower, _] = spectrum.tail(k);
            require(!self.allows(&lower, k), BoundFlaw::LowerBound)?;
        }
        let [_, mut upper] = spectrum.tail(self.at_most);
        if let Some(rows) = &self.subspace {
            require(rows.height() == self.at_most, BoundFlaw::Subspace)?;
            upper = trace_outside(a, rows, deadline)?;
        }
        require(self.allows(&upper, self.at_most), BoundFlaw::UpperBound)
    }

    /// Whether tail ≤ γ²k.
    pub(crate) fn allows(&self, tail: &Fraction, k: usize) -> bool {
        let mut allowance = Fraction::from(&self.margin_squared);
        allowance.numerator *= k;
        tail.compare(&allowance).is_le()
    }
}

/// tr A − Σ v'Av/v'v over k orthogonal rows v, which by Ky Fan's principle is at least tail(k).
fn trace_outside(a: &Products, rows: &Matrix, deadline: &Deadline) -> Result<Fraction, CheckError<BoundFlaw>> {
    require(are_integer_rows(rows, a.numerators.height()), BoundFlaw::Subspace)?;
    let gram = Products::of_rows(rows, deadline)?.numerators;
    let mut quotients = Vec::new();
    for (i, row) in rows.rows().enumerate() {
        require(gram.row(i).iter().positions(|product| !product.is_zero()).eq([i]), BoundFlaw::Subspace)?;
        let v = Scaled::new(row, deadline)?.numerators;
        let mut form = BigInt::ZERO;
        for j in v.iter().positions(|entry| !entry.is_zero()) {
            form += &v[j] * dot(a.numerators.row(j), &v, deadline)?;
        }
        quotients.push(Rational::new(form, gram[(i, i)].clone()));
    }
    let (inside, whole) = (Scaled::new(&quotients, deadline)?, a.trace());
    Ok(Fraction {
        numerator: whole.numerator * &inside.denominator - inside.numerators.iter().sum::<BigInt>(),
        denominator: whole.denominator * inside.denominator,
    })
}
