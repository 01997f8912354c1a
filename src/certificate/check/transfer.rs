//! Lemma A.3 on given matrices. Each part of the claim is computed as it is stated, but for XX' = YY' on tall data.

use super::Checked;
use crate::certificate::TransferRejection::{self, *};
use crate::certificate::{Position, Transfer, TransferCertificate, require};
use crate::exact::{Deadline, Limit, Matrix, ScaledMatrix, ScaledVector, dot};

impl TransferCertificate {
    /// Checks everything that the verdict states.
    pub fn check(&self, deadline: &Deadline) -> Checked<TransferRejection> {
        let Self { x, y, weights, verdict } = self;
        require(x.height() > 0 && x.height() == y.height() && weights.len() == y.width(), Shape)?;
        if let Transfer::GramsDiffer { row, column } = verdict {
            require(row.max(column).index() < x.height(), NoSuchEntry)?;
            return require(self.differ_at(row.index(), column.index(), deadline)?, EntryAgrees);
        }
        require(Grams::new(x, y, deadline)?.agree(deadline)?, GramsDiffer)?;
        self.check_weights(deadline)
    }

    pub(crate) fn differ_at(&self, i: usize, j: usize, deadline: &Deadline) -> Result<bool, Limit> {
        let row = |matrix: &Matrix, k| ScaledVector::new(matrix.row(k), deadline);
        Ok(row(&self.x, i)?.dot(&row(&self.x, j)?, deadline)? != row(&self.y, i)?.dot(&row(&self.y, j)?, deadline)?)
    }

    pub(crate) fn check_weights(&self, deadline: &Deadline) -> Checked<TransferRejection> {
        let Transfer::Transferred { w, norm_squared } = &self.verdict else { return Ok(()) };
        require(w.len() == self.x.width(), Shape)?;
        let (w, given) = (ScaledVector::new(w, deadline)?, ScaledVector::new(&self.weights, deadline)?);
        for (i, (x, y)) in self.x.rows().zip(self.y.rows()).enumerate() {
            let (x, y) = (ScaledVector::new(x, deadline)?, ScaledVector::new(y, deadline)?);
            require(x.dot(&w, deadline)? == y.dot(&given, deadline)?, Output(Position::at(i)))?;
        }
        require(w.norm_squared(deadline)? == norm_squared.into(), Norm)?;
        require(given.norm_squared(deadline)? >= norm_squared.into(), Longer)
    }
}

/// The smaller of two sets of products, either of which decides whether XX' = YY'.
pub(crate) enum Grams {
    /// XX' and YY'.
    Rows(ScaledMatrix, ScaledMatrix),
    /// Z'Z for Z = [X Y], and the width of X.
    Columns(ScaledMatrix, usize),
}

impl Grams {
    pub fn new(x: &Matrix, y: &Matrix, deadline: &Deadline) -> Result<Self, Limit> {
        Ok(if x.height() <= x.width() + y.width() {
            Self::Rows(ScaledMatrix::row_products(x, deadline)?, ScaledMatrix::row_products(y, deadline)?)
        } else {
            Self::Columns(ScaledMatrix::column_products(&x.beside(y), deadline)?, x.width())
        })
    }

    pub fn agree(&self, deadline: &Deadline) -> Result<bool, Limit> {
        match self {
            Self::Rows(x, y) => Ok(x.first_difference(y, deadline)?.is_none()),
            // With D = XX' − YY', each column z of Z has z'Dz = ‖X'z‖² − ‖Y'z‖². Adding those of X and subtracting
            // those of Y gives the sum of D's squared entries, so D = 0 exactly when all are 0.
            Self::Columns(products, width) => products.numerators.rows().try_fold(true, |agree, row| {
                let (with_x, with_y) = row.split_at(*width);
                Ok(agree && dot(with_x, with_x, deadline)? == dot(with_y, with_y, deadline)?)
            }),
        }
    }
}
