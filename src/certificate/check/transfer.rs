//! Lemma A.3 on given matrices. Each part of the claim is computed as it is stated.

use super::Checked;
use crate::certificate::TransferRejection::{self, *};
use crate::certificate::{Position, Transfer, TransferCertificate, require};
use crate::exact::{Deadline, Grams, Limit, Matrix, ScaledVector};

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
