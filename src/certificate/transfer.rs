//! Certificates for Lemma A.3: weights for X that do what given weights do for Y.

use itertools::iproduct;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::products::Products;
use super::scaled::{Scaled, dot};
use super::{CheckError, Condition, Limit, Position, require};
use crate::exact::{Deadline, Matrix, Rational, Vector};

/// Whether two feature maps have one Gram matrix, and if so the weights carried from one to the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TransferCertificate {
    /// The points under the map that the weights are wanted for, one a row.
    pub x: Matrix,
    /// The same points under the map that the weights are given for.
    pub y: Matrix,
    /// The given weights, one for each column of Y.
    pub weights: Vector,
    /// The answer, with its evidence.
    pub verdict: Transfer,
}

/// How XX' and YY' compare.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Transfer {
    /// XX' = YY', Xw = Y·weights and ‖w‖ ≤ ‖weights‖.
    Transferred {
        /// The weights for X.
        w: Vector,
        /// ‖w‖².
        norm_squared: Rational,
    },
    /// XX' = YY', but time ran out before w was found.
    SameGram,
    /// XX' and YY' differ in this entry.
    GramsDiffer {
        /// Its row.
        row: Position,
        /// Its column.
        column: Position,
    },
}

/// The condition that a [`TransferCertificate`] failed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum TransferRejection {
    /// The matrices and the weights do not fit together.
    #[error("X and Y must have equally many rows, at least one, and one weight for each column")]
    Shape,
    /// The entry said to differ is past the last row.
    #[error("the Gram matrices have no such entry")]
    NoSuchEntry,
    /// The entry said to differ does not.
    #[error("the Gram matrices agree in that entry")]
    EntryAgrees,
    /// The Gram matrices are said to be equal and are not.
    #[error("XX' is not YY'")]
    GramsDiffer,
    /// The two outputs differ on this row.
    #[error("Xw differs from Y·weights in row {0}")]
    Output(Position),
    /// The stated norm is wrong.
    #[error("norm_squared is not ‖w‖²")]
    Norm,
    /// ‖w‖ > ‖weights‖.
    #[error("w is longer than the given weights")]
    Longer,
}

impl Condition for TransferRejection {}

type Checked = Result<(), CheckError<TransferRejection>>;

impl TransferCertificate {
    /// Checks everything that the verdict states.
    pub fn check(&self, deadline: &Deadline) -> Checked {
        let Self { x, y, weights, verdict } = self;
        let fits = x.height() > 0 && x.height() == y.height() && weights.len() == y.width();
        require(fits, TransferRejection::Shape)?;
        if let Transfer::GramsDiffer { row, column } = verdict {
            require(row.max(column).index() < x.height(), TransferRejection::NoSuchEntry)?;
            return require(self.differ_at(row.index(), column.index(), deadline)?, TransferRejection::EntryAgrees);
        }
        require(Grams::new(x, y, deadline)?.agree(deadline)?, TransferRejection::GramsDiffer)?;
        self.check_weights(deadline)
    }

    pub(crate) fn differ_at(&self, i: usize, j: usize, deadline: &Deadline) -> Result<bool, Limit> {
        let entry = |m: &Matrix| -> Result<_, Limit> {
            Ok(Scaled::new(m.row(i), deadline)?.dot(&Scaled::new(m.row(j), deadline)?, deadline)?)
        };
        Ok(entry(&self.x)?.compare(&entry(&self.y)?).is_ne())
    }

    pub(crate) fn check_weights(&self, deadline: &Deadline) -> Checked {
        let Transfer::Transferred { w, norm_squared } = &self.verdict else { return Ok(()) };
        require(w.len() == self.x.width(), TransferRejection::Shape)?;
        let (w, given) = (Scaled::new(w, deadline)?, Scaled::new(&self.weights, deadline)?);
        for (row, (x, y)) in self.x.rows().zip(self.y.rows()).enumerate() {
            let left = Scaled::new(x, deadline)?.dot(&w, deadline)?;
            let right = Scaled::new(y, deadline)?.dot(&given, deadline)?;
            require(left.compare(&right).is_eq(), TransferRejection::Output(Position::at(row)))?;
        }
        let norm = w.dot(&w, deadline)?;
        require(norm.compare(&norm_squared.into()).is_eq(), TransferRejection::Norm)?;
        require(norm.compare(&given.dot(&given, deadline)?).is_le(), TransferRejection::Longer)
    }
}

/// The smaller of two sets of products, either of which decides whether XX' = YY'.
pub(crate) enum Grams {
    /// XX' and YY'.
    Rows(Products, Products),
    /// Z'Z for Z = [X Y], and the width of X.
    Columns(Products, usize),
}

impl Grams {
    pub fn new(x: &Matrix, y: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        let (height, split) = x.shape();
        let width = split + y.width();
        if height <= width {
            return Ok(Self::Rows(Products::of_rows(x, deadline)?, Products::of_rows(y, deadline)?));
        }
        Ok(Self::Columns(Products::of_columns(&x.beside(y), deadline)?, split))
    }

    pub fn agree(&self, deadline: &Deadline) -> Result<bool, Limit> {
        match self {
            Self::Rows(x, y) => {
                for (i, j) in iproduct!(0..x.numerators.height(), 0..x.numerators.height()) {
                    deadline.check()?;
                    if x.entry(i, j).compare(&y.entry(i, j)).is_ne() {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            // With D = XX' − YY', each column z of Z has z'Dz = ‖X'z‖² − ‖Y'z‖². Adding those of X and subtracting
            // those of Y gives the sum of D's squared entries, so D = 0 exactly when all are 0.
            Self::Columns(Products { numerators, .. }, split) => {
                for (with_x, with_y) in numerators.rows().map(|row| row.split_at(*split)) {
                    if dot(with_x, with_x, deadline)? != dot(with_y, with_y, deadline)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }
}
