use std::fmt;

use crate::certificate::{Label, Sample, ShatterCertificate};
use crate::exact::Rational;

impl ShatterCertificate {
    /// The squared margin is at least this.
    pub fn at_least(&self) -> &Rational {
        static ZERO: Rational = Rational::ZERO;
        self.lower.as_ref().map_or(&ZERO, |lower| &lower.margin_squared)
    }

    /// The squared margin is at most this.
    pub fn at_most(&self) -> &Rational {
        &self.upper.margin_squared
    }

    /// The largest squared margin at which the points are shattered, if the bounds meet. It is 0 for dependent
    /// points.
    pub fn margin_squared(&self) -> Option<&Rational> {
        (self.at_least() == self.at_most()).then(|| self.at_most())
    }

    /// The hardest labeling found: a hardest of all, if the bounds meet.
    pub fn labeling(&self) -> &[Label] {
        &self.upper.labeling
    }

    /// Whether the points are shattered at a positive squared margin, if the bounds tell.
    pub fn shattered_at(&self, margin_squared: &Rational) -> Option<bool> {
        if margin_squared > self.at_most() { Some(false) } else { (margin_squared <= self.at_least()).then_some(true) }
    }
}

impl fmt::Display for ShatterCertificate {
    /// What the certificate claims, in words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, rank) = (self.sample.matrix().height(), self.rank);
        let which = match self.sample {
            Sample::Points(_) => format!("the {count} points (rank {rank})"),
            Sample::Gram(_) if self.lower.is_none() => {
                format!("any {count} points with this Gram matrix (rank {rank}), if there are such points,")
            }
            Sample::Gram(_) => format!("any {count} points with this Gram matrix (rank {rank})"),
        };
        let (at_least, at_most) = (self.at_least().abridged(), self.at_most().abridged());
        match (self.margin_squared(), &self.lower) {
            (Some(_), None) => write!(f, "{which} are linearly dependent, and shattered at no margin"),
            (Some(_), Some(_)) => {
                write!(f, "{which} are shattered at margin² = {at_most}, and at no larger margin")
            }
            (None, None) => write!(f, "{which} are not shattered at any margin² above {at_most}"),
            (None, Some(_)) => {
                write!(f, "{which} are shattered at margin² = {at_least}, and at none above {at_most}")
            }
        }
    }
}
