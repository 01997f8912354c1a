//! What a certificate claims, as words and as values. Nothing here checks anything.

use std::fmt;

use itertools::Itertools;

use super::*;
use crate::exact::{Rational, Vector};

/// The most results that the claim spells out.
const MARGINS_IN_WORDS: usize = 20;

impl Membership {
    /// Whether the point is inside, if that was decided.
    pub fn is_inside(&self) -> Option<bool> {
        match self {
            Self::Inside { .. } => Some(true),
            Self::Outside { .. } => Some(false),
            Self::Undecided => None,
        }
    }
}

impl fmt::Display for HullCertificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (height, width) = self.points.shape();
        let hull = format!("the convex hull of the rows of the {height} × {width} matrix");
        if let [Query { point, verdict }] = &self.queries[..] {
            let short = point.iter().map(Rational::bits).sum::<u64>() <= 200;
            let point = if short { point.to_string() } else { "the query point".into() };
            return match verdict.is_inside() {
                Some(true) => write!(f, "{point} is in {hull}"),
                Some(false) => write!(f, "{point} is outside {hull}"),
                None => write!(f, "nothing is claimed about whether {point} is in {hull}"),
            };
        }
        let count = |answer| self.queries.iter().filter(|query| query.verdict.is_inside() == answer).count();
        let (all, inside, outside) = (self.queries.len(), count(Some(true)), count(Some(false)));
        write!(f, "of {all} query points, {hull} contains {inside} and excludes {outside}")?;
        match count(None) {
            0 => Ok(()),
            undecided => write!(f, "; nothing is claimed about the other {undecided}"),
        }
    }
}

impl Separation {
    /// The squared margin, 0 for inseparable classes, unless time ran out.
    pub fn margin_squared(&self) -> Option<&Rational> {
        let (at_least, at_most) = self.bounds();
        (at_least == at_most).then_some(at_least)
    }
}

impl fmt::Display for SeparateCertificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (height, width) = self.points.shape();
        let rows = format!("the labeled rows of the {height} × {width} matrix");
        let plane = if self.bias { "plane" } else { "plane through the origin" };
        let (at_least, at_most) = self.verdict.bounds();
        let (at_least, at_most) = (at_least.abridged(), at_most.abridged());
        match self.verdict {
            Separation::Separable { .. } => {
                write!(f, "the best {plane} separates {rows} with margin² = {at_most}")
            }
            Separation::Inseparable { .. } => write!(f, "no {plane} strictly separates {rows}"),
            Separation::Bounded { .. } => {
                write!(f, "for {rows}, the best {plane} has a margin² of at least {at_least} and at most {at_most}")
            }
        }
    }
}

impl TransferCertificate {
    /// Entry (`row`, `column`) of XX' and of YY'.
    ///
    /// # Panics
    /// If either position is past the last row.
    pub fn gram_entries(&self, row: Position, column: Position) -> [Rational; 2] {
        [&self.x, &self.y].map(|m| Vector::from(m.row(row.index())).dot(m.row(column.index())))
    }
}

impl fmt::Display for TransferCertificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((height, width), other) = (self.x.shape(), self.y.width());
        write!(f, "for the {height} × {width} matrix X and the {height} × {other} matrix Y, ")?;
        match &self.verdict {
            Transfer::Transferred { norm_squared, .. } => write!(
                f,
                "XX' = YY', and w, with ‖w‖² = {}, gives on X the outputs that the weights give on Y, at no greater norm",
                norm_squared.abridged()
            ),
            Transfer::SameGram => write!(f, "XX' = YY'"),
            Transfer::GramsDiffer { row, column } => {
                write!(f, "XX' and YY' differ in entry ({row}, {column})")
            }
        }
    }
}

impl DimensionBounds {
    /// k_gamma, unless time ran out.
    pub fn k(&self) -> Option<usize> {
        (self.at_least == self.at_most).then_some(self.at_most)
    }
}

impl fmt::Display for DimensionCertificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (height, width) = self.data.shape();
        match self.source {
            Source::Points => write!(f, "for X'X/n, with X the {height} × {width} matrix, uncentred, "),
            Source::CenteredPoints => {
                write!(f, "for X'X/n, with X the {height} × {width} matrix less its mean row, ")
            }
            Source::Covariance => write!(f, "for the symmetric {height} × {width} matrix, "),
        }?;
        let results = self.results.iter().take(MARGINS_IN_WORDS).format_with("; ", |result, write| {
            let margin = result.margin_squared.abridged();
            match result.k() {
                Some(k) => write(&format_args!("k_gamma = {k} at γ² = {margin}")),
                None => write(&format_args!("{} ≤ k_gamma ≤ {} at γ² = {margin}", result.at_least, result.at_most)),
            }
        });
        match self.results.len().saturating_sub(MARGINS_IN_WORDS) {
            0 => write!(f, "{results}"),
            more => write!(f, "{results}; and so on for {more} more margins"),
        }
    }
}
