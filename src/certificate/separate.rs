//! Certificates about the hard margin of one labeling.
//!
//! A separator w with y(w·x + b) ≥ 1 on every row shows margin² ≥ 1/‖w‖². Convex weights λ, with
//! z = Σ λyx, show margin² ≤ ‖z‖², or ‖z‖²/4 where a bias is allowed and each class's weights sum to 1.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::halfspace::RoundedPoints;
use super::scaled::{Fraction, Scaled};
use super::weights::{Role, combine};
use super::{CheckError, Condition, Position, Weight, WeightFlaw, require};
use crate::exact::{Deadline, Matrix, Rational, Vector};

/// The largest distance from labeled points at which a plane separates them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeparateCertificate {
    /// The points, one a row.
    pub points: Matrix,
    /// The label of each row.
    pub labels: Vec<Label>,
    /// Whether the plane may miss the origin.
    pub bias: bool,
    /// The answer, with its evidence.
    pub verdict: Separation,
}

/// A class. In JSON it is 1 or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "i8", try_from = "i8")]
pub enum Label {
    /// +1.
    Positive,
    /// −1.
    Negative,
}

/// What is known of the margin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Separation {
    /// The margin is known exactly, and is positive.
    Separable {
        /// Its square.
        margin_squared: Rational,
        /// The plane that attains it.
        separator: Separator,
        /// The support rows, whose weights show that no plane does better.
        weights: Vec<Weight>,
    },
    /// No plane separates the classes strictly.
    Inseparable {
        /// Weights with Σ λyx = 0.
        weights: Vec<Weight>,
    },
    /// Time ran out with the squared margin, taken as 0 for inseparable classes, between two bounds.
    Bounded {
        /// The lower bound.
        at_least: Rational,
        /// The upper bound.
        at_most: Rational,
        /// The evidence for a positive lower bound.
        separator: Option<Separator>,
        /// The evidence for the upper bound.
        weights: Vec<Weight>,
    },
}

/// A plane with y(w·x + b) ≥ 1 on every row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Separator {
    /// The normal.
    pub w: Vector,
    /// The bias: 0 for a plane through the origin.
    pub b: Rational,
}

/// The condition that a [`SeparateCertificate`] failed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SeparateRejection {
    /// The labels and the rows differ in number.
    #[error("there must be one label for each row")]
    LabelCount,
    /// The weights are not convex; with a bias, in each class.
    #[error(transparent)]
    Weights(WeightFlaw),
    /// The weights do not give the claimed upper bound.
    #[error("the weights do not show that the margin is as small as claimed")]
    UpperBound,
    /// A separable verdict has no positive margin.
    #[error("the squared margin is not positive")]
    NotPositive,
    /// The normal has the wrong length.
    #[error("w must be as long as a row")]
    Length,
    /// The plane has a bias, though none is allowed.
    #[error("the plane must pass through the origin")]
    Bias,
    /// y(w·x + b) < 1 on this row.
    #[error("y(w·x + b) is below 1 on row {0}")]
    RowInMargin(Position),
    /// The separator is missing, or too long for the claimed lower bound.
    #[error("no separator shows that the margin is as large as claimed")]
    LowerBound,
}

impl Condition for SeparateRejection {}

type Checked<T = ()> = Result<T, CheckError<SeparateRejection>>;

impl SeparateCertificate {
    /// Checks both bounds on the margin.
    pub fn check(&self, deadline: &Deadline) -> Checked {
        require(self.labels.len() == self.points.height(), SeparateRejection::LabelCount)?;
        let points = RoundedPoints::new(&self.points, deadline)?;
        Labeled { points: &points, labels: &self.labels, bias: self.bias }.check(&self.verdict, deadline)
    }
}

/// Points with one label each.
#[derive(Clone, Copy)]
pub(crate) struct Labeled<'a> {
    pub points: &'a RoundedPoints<'a>,
    pub labels: &'a [Label],
    pub bias: bool,
}

impl Labeled<'_> {
    pub fn check(&self, verdict: &Separation, deadline: &Deadline) -> Checked {
        let (at_least, at_most) = verdict.bounds();
        let claims_separable = matches!(verdict, Separation::Separable { .. });
        require(!claims_separable || at_least.is_positive(), SeparateRejection::NotPositive)?;
        let upper = self.upper_bound(verdict.weights(), deadline)?;
        require(upper.compare(&at_most.into()).is_le(), SeparateRejection::UpperBound)?;
        let Some(separator) = verdict.separator() else {
            return require(!at_least.is_positive(), SeparateRejection::LowerBound);
        };
        let lower = self.lower_bound(separator, deadline)?;
        require(lower.compare(&at_least.into()).is_ge(), SeparateRejection::LowerBound)
    }

    pub fn groups(&self) -> usize {
        1 + usize::from(self.bias)
    }

    pub fn role(&self, row: usize) -> Role {
        let negated = self.labels[row] == Label::Negative;
        Role { group: usize::from(self.bias && negated), negated }
    }

    pub fn rows_labeled(&self, label: Label) -> impl Iterator<Item = usize> + Clone {
        (0..self.labels.len()).filter(move |&row| self.labels[row] == label)
    }

    pub fn upper_bound(&self, weights: &[Weight], deadline: &Deadline) -> Checked<Fraction> {
        let mut z = combine(self.points.exact, weights, self.groups(), |row| self.role(row), deadline)
            .map_err(|error| error.map(SeparateRejection::Weights))?;
        z.denominator *= self.groups();
        Ok(z.dot(&z, deadline)?)
    }

    /// 1/‖w‖². The weights have shown that each group has a row, so a w that passes is not 0.
    fn lower_bound(&self, Separator { w, b }: &Separator, deadline: &Deadline) -> Checked<Fraction> {
        require(w.len() == self.points.exact.width(), SeparateRejection::Length)?;
        require(self.bias || b.is_zero(), SeparateRejection::Bias)?;
        let mut plane = Scaled::new(w.iter().chain([b]), deadline)?;
        for label in [Label::Positive, Label::Negative] {
            let mut coefficients: Vec<BigInt> = plane.numerators.iter().map(|a| a * i8::from(label)).collect();
            coefficients[w.len()] -= &plane.denominator;
            let safe = self.points.halfspace(coefficients);
            if let Some(row) = safe.first_outside(self.rows_labeled(label), deadline)? {
                return Err(SeparateRejection::RowInMargin(Position::at(row)).into());
            }
        }
        plane.numerators.pop();
        let Fraction { numerator, denominator } = plane.dot(&plane, deadline)?;
        Ok(Fraction { numerator: denominator, denominator: numerator })
    }
}

impl Separation {
    /// The lower and upper bounds on the squared margin, which are equal unless time ran out.
    pub fn bounds(&self) -> (&Rational, &Rational) {
        match self {
            Self::Separable { margin_squared, .. } => (margin_squared, margin_squared),
            Self::Inseparable { .. } => (&Rational::ZERO, &Rational::ZERO),
            Self::Bounded { at_least, at_most, .. } => (at_least, at_most),
        }
    }

    /// The separating plane, if one was found.
    pub fn separator(&self) -> Option<&Separator> {
        match self {
            Self::Separable { separator, .. } => Some(separator),
            Self::Inseparable { .. } => None,
            Self::Bounded { separator, .. } => separator.as_ref(),
        }
    }

    /// The weights that bound the margin from above.
    pub fn weights(&self) -> &[Weight] {
        let (Self::Separable { weights, .. } | Self::Inseparable { weights } | Self::Bounded { weights, .. }) = self;
        weights
    }
}

impl From<Label> for i8 {
    fn from(label: Label) -> Self {
        if label == Label::Positive { 1 } else { -1 }
    }
}

impl TryFrom<i8> for Label {
    type Error = &'static str;

    fn try_from(sign: i8) -> Result<Self, Self::Error> {
        match sign {
            1 => Ok(Self::Positive),
            -1 => Ok(Self::Negative),
            _ => Err("a label is 1 or -1"),
        }
    }
}
