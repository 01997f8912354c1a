use std::fmt;

use crate::certificate::{Position, Transfer, TransferCertificate};
use crate::exact::{Rational, Vector};

impl TransferCertificate {
    /// Entry (`row`, `column`) of XX' and of YY'.
    ///
    /// # Panics
    /// If either position is past the last row.
    pub fn gram_entries(&self, row: Position, column: Position) -> [Rational; 2] {
        [&self.x, &self.y].map(|m| Vector::from(m.row(row.index())).dot(m.row(column.index())))
    }
}

impl fmt::Display for TransferCertificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((height, width), other) = (self.x.shape(), self.y.width());
        write!(f, "for the {height} × {width} matrix X and the {height} × {other} matrix Y, ")?;
        match &self.verdict {
            Transfer::Transferred { norm_squared, .. } => write!(
                f,
                "XX' = YY', and w, with ‖w‖² = {}, gives on X the outputs that the weights give on Y, at no greater norm",
                norm_squared.abridged()
            ),
            Transfer::SameGram => write!(f, "XX' = YY'"),
            Transfer::GramsDiffer { row, column } => {
                write!(f, "XX' and YY' differ in entry ({row}, {column})")
            }
        }
    }
}
