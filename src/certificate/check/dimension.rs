//! k_gamma: the least k ≥ 0 with tail(k) ≤ γ²k.
//!
//! tail(k) − γ²k is convex in k. So if it is positive at l − 1 and not at some u ≥ l, then l ≤ k_gamma ≤ u.

use itertools::Itertools;
use num_traits::Zero;

use super::Checked;
use super::tails::Tails;
use crate::certificate::DimensionRejection::{self, Empty, Factor, NotSymmetric};
use crate::certificate::{BoundFlaw, DimensionBounds, DimensionCertificate, Position, Source, require};
use crate::exact::{Deadline, Fraction, Limit, Matrix, Rational, ScaledMatrix, ScaledVector};

impl DimensionCertificate {
    /// Checks both bounds at every margin.
    pub fn check(&self, deadline: &Deadline) -> Checked<DimensionRejection> {
        let Self { data, source, factor, scale, results } = self;
        require(data.height() > 0 && !results.is_empty(), Empty)?;
        require(*source != Source::Covariance || data.symmetric_size().is_ok(), NotSymmetric)?;
        require(are_integer_rows(factor, data.height().min(data.width())) && scale.is_positive(), Factor)?;
        let a = self.matrix(deadline)?;
        let tails = Tails::new(&a, factor, scale, deadline)?;
        results.iter().enumerate().try_for_each(|(index, result)| {
            let in_result = |flaw| DimensionRejection::Result(Position::at(index), flaw);
            result.check(&a, &tails, deadline).map_err(|error| error.map(in_result))
        })
    }

    /// The matrix A whose eigenvalues are meant.
    pub(crate) fn matrix(&self, deadline: &Deadline) -> Result<ScaledMatrix, Limit> {
        match self.source {
            Source::Covariance => ScaledMatrix::unmultiplied(&self.data, deadline),
            Source::Points => ScaledMatrix::moments(&self.data, false, deadline),
            Source::CenteredPoints => ScaledMatrix::moments(&self.data, true, deadline),
        }
    }
}

impl DimensionBounds {
    pub(crate) fn check(&self, a: &ScaledMatrix, tails: &Tails, deadline: &Deadline) -> Checked<BoundFlaw> {
        deadline.check()?;
        require(self.margin_squared.is_positive(), BoundFlaw::Margin)?;
        require(self.at_least <= self.at_most && self.at_most <= a.size(), BoundFlaw::Range)?;
        if let Some(k) = self.at_least.checked_sub(1) {
            let [low, _] = tails.bounds(k);
            require(!self.allows(&low, k), BoundFlaw::LowerBound)?;
        }
        let [_, mut high] = tails.bounds(self.at_most);
        if let Some(v) = &self.subspace {
            require(v.height() == self.at_most && are_integer_rows(v, a.size()), BoundFlaw::Subspace)?;
            high = trace_outside(a, v, deadline)?;
        }
        require(self.allows(&high, self.at_most), BoundFlaw::UpperBound)
    }

    /// Whether tail ≤ γ²k.
    pub(crate) fn allows(&self, tail: &Fraction, k: usize) -> bool {
        *tail <= Fraction::from(&self.margin_squared).times(&k.into())
    }
}

/// tr A − Σ v'Av/v'v over k orthogonal integer rows v, which by Ky Fan's principle is at least tail(k).
fn trace_outside(a: &ScaledMatrix, v: &Matrix, deadline: &Deadline) -> Checked<BoundFlaw, Fraction> {
    let gram = ScaledMatrix::row_products(v, deadline)?.numerators;
    let mut quotients = Vec::new();
    for (i, row) in v.rows().enumerate() {
        require(gram.row(i).iter().positions(|product| !product.is_zero()).eq([i]), BoundFlaw::Subspace)?;
        let form = a.sparse_form(&ScaledVector::new(row, deadline)?.numerators, deadline)?;
        quotients.push(Rational::new(form, gram[(i, i)].clone()));
    }
    Ok(a.trace() - ScaledVector::new(&quotients, deadline)?.sum().over(a.denominator.clone()))
}

/// Whether there are at most `size` rows, each of `size` integers.
fn are_integer_rows(matrix: &Matrix, size: usize) -> bool {
    matrix.height() <= size && matrix.rows().all(|row| row.len() == size && row.iter().all(Rational::is_integer))
}
