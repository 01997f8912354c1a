use std::fmt;

use crate::certificate::{GramCertificate, NegativeEigenvalue, Spectrum};
use crate::exact::Rational;

impl GramCertificate {
    /// Whether no eigenvalue is negative.
    pub fn is_positive_semidefinite(&self) -> bool {
        self.negative().is_none()
    }

    /// Whether every eigenvalue is positive.
    pub fn is_positive_definite(&self) -> bool {
        self.is_positive_semidefinite() && self.rank == self.matrix.height()
    }

    /// The bounds on the least eigenvalue, if that is negative.
    pub fn negative(&self) -> Option<&NegativeEigenvalue> {
        match &self.spectrum {
            Spectrum::Semidefinite { .. } => None,
            Spectrum::Negative(negative) => Some(negative),
        }
    }

    /// n · 2⁻⁵² · max |Kᵢⱼ|: barring underflow, rounding the entries to doubles moves no eigenvalue this far.
    pub fn rounding_level(&self) -> Rational {
        self.matrix.largest_size() * Rational::from(self.matrix.height()) / (1 << 52)
    }

    /// Whether the least eigenvalue is above minus the [rounding level](Self::rounding_level). `None` if it is not
    /// negative, or if its bounds do not tell.
    pub fn is_at_rounding_level(&self) -> Option<bool> {
        let (NegativeEigenvalue { at_most, floor, .. }, level) = (self.negative()?, -self.rounding_level());
        if *at_most <= level { Some(false) } else { (floor.as_ref()?.above >= level).then_some(true) }
    }
}

impl fmt::Display for GramCertificate {
    /// What the certificate claims, in words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {0} × {0} matrix has rank {1} and is ", self.matrix.height(), self.rank)?;
        let Some(NegativeEigenvalue { at_most, floor, .. }) = self.negative() else {
            return f.write_str(if self.is_positive_definite() {
                "positive definite"
            } else {
                "positive semidefinite"
            });
        };
        write!(f, "not positive semidefinite: its least eigenvalue is at most {}", at_most.abridged())?;
        floor.as_ref().map_or(Ok(()), |floor| write!(f, " and above {}", floor.above.abridged()))
    }
}
