//! A convex combination of the rows is in their hull. A point beyond a plane that no row passes is not.

use super::Checked;
use super::weights::combine;
use crate::certificate::Label::Positive;
use crate::certificate::{HullCertificate, HullRejection, Membership, Position, Query, QueryFlaw, require};
use crate::exact::halfspace::RoundedPoints;
use crate::exact::{Deadline, Rational};

impl HullCertificate {
    /// Checks the evidence of every query.
    pub fn check(&self, deadline: &Deadline) -> Checked<HullRejection> {
        require(self.points.height() > 0 && !self.queries.is_empty(), HullRejection::Empty)?;
        let points = RoundedPoints::new(&self.points, deadline)?;
        self.queries.iter().enumerate().try_for_each(|(index, Query { point, verdict })| {
            let in_query = |flaw| HullRejection::Query(Position::at(index), flaw);
            verdict.check(&points, point, deadline).map_err(|error| error.map(in_query))
        })
    }
}

impl Membership {
    pub(crate) fn check(&self, points: &RoundedPoints, point: &[Rational], deadline: &Deadline) -> Checked<QueryFlaw> {
        let (height, width) = points.exact.shape();
        require(point.len() == width, QueryFlaw::Length)?;
        match self {
            Self::Inside { weights } => {
                let combination = combine(points.exact, weights, |_| Positive, &[&[Positive]], deadline)
                    .map_err(|error| error.map(QueryFlaw::Weights))?;
                require(combination.equals(point, deadline)?, QueryFlaw::Combination)
            }
            Self::Outside { normal, offset } => {
                require(normal.len() == width, QueryFlaw::Length)?;
                let within = points.at_least(&-normal, &-offset, deadline)?;
                require(!within.contains(point, deadline)?, QueryFlaw::PointNotBeyond)?;
                let beyond = within.first_outside(0..height, deadline)?;
                beyond.map_or(Ok(()), |row| Err(QueryFlaw::RowBeyond(Position::at(row)).into()))
            }
            Self::Undecided => Ok(()),
        }
    }
}
