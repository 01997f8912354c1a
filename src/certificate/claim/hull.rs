use std::fmt;

use crate::certificate::{HullCertificate, Membership, Query};
use crate::exact::Rational;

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
