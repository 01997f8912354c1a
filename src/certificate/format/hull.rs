//! The fields and conditions of a `hull` certificate.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Position, Weight, WeightFlaw};
use crate::exact::{Matrix, Rational, Vector};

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
