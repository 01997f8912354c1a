use std::fmt;

use itertools::Itertools;

use crate::certificate::{DimensionBounds, DimensionCertificate, Source};

/// The most results that the claim spells out.
const MARGINS_IN_WORDS: usize = 20;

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
