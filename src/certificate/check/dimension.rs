//! k_gamma: the least k ≥ 0 with tail(k) ≤ γ²k.
//!
//! tail(k) − γ²k is convex in k. So if it is positive at l − 1 and not at some u ≥ l, then l ≤ k_gamma ≤ u.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;

use super::Checked;
use super::spectrum::Spectrum;
use crate::certificate::DimensionRejection::{self, Empty, Factor, NotSymmetric};
use crate::certificate::{BoundFlaw, DimensionBounds, DimensionCertificate, Position, Source, require};
use crate::exact::{Deadline, Fraction, IntegerMatrix, Limit, Matrix, Rational, ScaledMatrix, ScaledVector};

impl DimensionCertificate {
    /// Checks both bounds at every margin.
    pub fn check(&self, deadline: &Deadline) -> Checked<DimensionRejection> {
        let Self { data, source, factor, scale, results } = self;
        require(data.height() > 0 && !results.is_empty(), Empty)?;
        require(*source != Source::Covariance || data.symmetric_size().is_ok(), NotSymmetric)?;
        require(are_integer_rows(factor, data.height().min(data.width())) && scale.is_positive(), Factor)?;
        let a = self.moments(deadline)?;
        let spectrum = Spectrum::new(&a, factor, scale, deadline)?;
        results.iter().enumerate().try_for_each(|(index, result)| {
            let in_result = |flaw| DimensionRejection::Result(Position::at(index), flaw);
            result.check(&a, &spectrum, deadline).map_err(|error| error.map(in_result))
        })
    }

    /// The matrix A. With fewer rows than columns it is XX'/n, which has the eigenvalues of X'X/n but for zeros.
    pub(crate) fn moments(&self, deadline: &Deadline) -> Result<ScaledMatrix, Limit> {
        let (x, (n, d)) = (&self.data, self.data.shape());
        let products = match self.source {
            Source::Covariance => return ScaledMatrix::new(x, deadline),
            _ if n < d => ScaledMatrix::row_products(x, deadline)?,
            _ => ScaledMatrix::column_products(x, deadline)?,
        };
        let (p, denominator) = (&products.numerators, products.denominator.clone());
        let centered = match self.source {
            // Each entry of XX' loses the means of its row and its column, and gains the mean of all.
            Source::CenteredPoints if n < d => {
                let sums: Vec<BigInt> =
                    p.rows().map(|row| deadline.check().map(|()| row.iter().sum())).try_collect()?;
                let total: BigInt = sums.iter().sum();
                let entry = |i, j| (&p[(i, j)] * n - &sums[i] - &sums[j]) * n + &total;
                ScaledMatrix { numerators: IntegerMatrix::square(n, entry, deadline)?, denominator }.over(n * n)
            }
            // X'X loses ss'/n, for the sum s of the rows. The denominator of s is the root of that of X'X.
            Source::CenteredPoints => {
                let s = ScaledVector::sum_of_rows(x, deadline)?.numerators;
                let entry = |i, j| &p[(i, j)] * n - &s[i] * &s[j];
                ScaledMatrix { numerators: IntegerMatrix::square(d, entry, deadline)?, denominator }.over(n)
            }
            _ => products,
        };
        Ok(centered.over(n))
    }
}

impl DimensionBounds {
    pub(crate) fn check(&self, a: &ScaledMatrix, spectrum: &Spectrum, deadline: &Deadline) -> Checked<BoundFlaw> {
        deadline.check()?;
        require(self.margin_squared.is_positive(), BoundFlaw::Margin)?;
        require(self.at_least <= self.at_most && self.at_most <= a.size(), BoundFlaw::Range)?;
        if let Some(k) = self.at_least.checked_sub(1) {
            let [low, _] = spectrum.tail(k);
            require(!self.allows(&low, k), BoundFlaw::LowerBound)?;
        }
        let [_, mut high] = spectrum.tail(self.at_most);
        if let Some(v) = &self.subspace {
            require(v.height() == self.at_most && are_integer_rows(v, a.size()), BoundFlaw::Subspace)?;
            high = trace_outside(a, &v.resized(v.height(), a.size()), deadline)?;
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
    let orthogonal = gram.rows().enumerate().all(|(i, row)| row.iter().positions(|entry| !entry.is_zero()).eq([i]));
    require(orthogonal, BoundFlaw::Subspace)?;
    let forms = a.numerators.congruent(&ScaledMatrix::new(v, deadline)?.numerators, deadline)?;
    let mut terms = vec![Rational::from(a.trace().numerator)];
    for i in 0..v.height() {
        deadline.check()?;
        terms.push(-Rational::new(forms[(i, i)].clone(), gram[(i, i)].clone()));
    }
    Ok(ScaledVector::new(&terms, deadline)?.sum().over(a.denominator.clone()))
}

/// Whether there are at most `size` rows, each of `size` integers.
fn are_integer_rows(matrix: &Matrix, size: usize) -> bool {
    matrix.height() <= size && matrix.rows().all(|row| row.len() == size && row.iter().all(Rational::is_integer))
}
