//! Certificates that points are, or are not, in a convex hull.

use num_traits::Signed;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::halfspace::RoundedPoints;
use super::scaled::Scaled;
use super::weights::{Role, combine};
use super::{CheckError, Condition, Position, Weight, WeightFlaw, require};
use crate::exact::{Deadline, Matrix, Rational, Vector};

/// Where each of some query points lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HullCertificate {
    /// The points whose hull is meant, one a row.
    pub points: Matrix,
    /// The queries, in the order asked.
    pub queries: Vec<Query>,
}

/// A point and where it lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    /// The point asked about.
    pub point: Vector,
    /// The answer, with its evidence.
    pub verdict: Membership,
}

/// Whether a point is in the hull. The boundary counts as inside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Membership {
    /// The point is a convex combination of rows.
    Inside {
        /// The combination.
        weights: Vec<Weight>,
    },
    /// normal·x ≤ offset for every row x, and normal·point > offset.
    Outside {
        /// The normal of the separating plane.
        normal: Vector,
        /// Its offset.
        offset: Rational,
    },
    /// Nothing is claimed: time ran out.
    Undecided,
}

/// The condition that a [`HullCertificate`] failed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum HullRejection {
    /// There is no point or no query.
    #[error("there must be at least one point and one query")]
    Empty,
    /// This query's evidence is wrong.
    #[error("query {0}: {1}")]
    Query(Position, QueryFlaw),
}

/// What is wrong with one query.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum QueryFlaw {
    /// The point or the normal has the wrong length.
    #[error("the point and the normal must be as long as a row")]
    Length,
    /// The weights are not convex.
    #[error(transparent)]
    Weights(WeightFlaw),
    /// The combination is some other point.
    #[error("the weighted rows do not add up to the point")]
    Combination,
    /// normal·point ≤ offset.
    #[error("the point is not beyond the plane")]
    PointNotBeyond,
    /// normal·x > offset for this row.
    #[error("row {0} is beyond the plane")]
    RowBeyond(Position),
}

impl Condition for HullRejection {}
impl Condition for QueryFlaw {}

impl HullCertificate {
    /// Checks the evidence of every query.
    pub fn check(&self, deadline: &Deadline) -> Result<(), CheckError<HullRejection>> {
        require(self.points.height() > 0 && !self.queries.is_empty(), HullRejection::Empty)?;
        let points = RoundedPoints::new(&self.points, deadline)?;
        self.queries.iter().enumerate().try_for_each(|(index, Query { point, verdict })| {
            let in_query = |flaw| HullRejection::Query(Position::at(index), flaw);
            verdict.check(&points, point, deadline).map_err(|error| error.map(in_query))
        })
    }
}

impl Membership {
    pub(crate) fn check(
        &self,
        points: &RoundedPoints,
        point: &[Rational],
        deadline: &Deadline,
    ) -> Result<(), CheckError<QueryFlaw>> {
        let (height, width) = points.exact.shape();
        require(point.len() == width, QueryFlaw::Length)?;
        match self {
            Self::Inside { weights } => {
                let combination = combine(points.exact, weights, 1, |_| Role::default(), deadline)
                    .map_err(|error| error.map(QueryFlaw::Weights))?;
                require(combination.equals(point, deadline)?, QueryFlaw::Combination)
            }
            Self::Outside { normal, offset } => {
                require(normal.len() == width, QueryFlaw::Length)?;
                let within = points.halfspace(Scaled::new((-normal).iter().chain([offset]), deadline)?.numerators);
                require(within.value(point, deadline)?.numerator.is_negative(), QueryFlaw::PointNotBeyond)?;
                let beyond = within.first_outside(0..height, deadline)?;
                beyond.map_or(Ok(()), |row| Err(QueryFlaw::RowBeyond(Position::at(row)).into()))
            }
            Self::Undecided => Ok(()),
        }
    }
}
