use std::fmt;

use crate::certificate::{SeparateCertificate, Separation};
use crate::exact::Rational;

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
