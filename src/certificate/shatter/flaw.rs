use thiserror::Error;

use crate::certificate::{Condition, Label, Position};
use crate::exact::AlgebraError;

/// The condition that a [`ShatterCertificate`](super::ShatterCertificate) failed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ShatterRejection {
    /// The sample is empty.
    #[error("there are no points")]
    NoPoints,
    /// The Gram matrix is not square, or not symmetric.
    #[error(transparent)]
    Gram(AlgebraError),
    /// The rank is another.
    #[error("the rank of the points is {0}")]
    Rank(usize),
    /// The labeling or the coefficients have the wrong length.
    #[error("there must be one label and one coefficient for each point")]
    Length,
    /// A coefficient has the sign opposite to its label, or all are 0.
    #[error("the coefficients must have the signs of the labeling, and not all be 0")]
    Signs,
    /// The upper bound is not the value that its coefficients give.
    #[error("the upper bound on the squared margin is not the one that its labeling and coefficients show")]
    UpperBound,
    /// The lower bound is not positive, or is above the upper bound.
    #[error("the lower bound on the squared margin must be positive and at most the upper bound")]
    LowerBound,
    /// The basis is not m × m.
    #[error("the basis must have one row and one column for each point")]
    BasisShape,
    /// The Gram matrix is singular or has a negative direction, or the basis does not make it dominant.
    #[error("the Gram matrix is not shown to be positive definite")]
    NotDefinite,
    /// The computed inverse does not multiply back, which would be a fault in the arithmetic.
    #[error("the inverse of the Gram matrix does not multiply back")]
    Inverse,
    /// A merge names a row twice, or one that is out of range or not in its reduction's block.
    #[error("each merge of reduction {0} must join two different rows that it has evidence for")]
    Merge(Position),
    /// A merge may lose the labelings that exceed the claim.
    #[error("the merges of reduction {0} are not shown to keep a hardest labeling")]
    Unforced(Position),
    /// The blocks are empty, overlap, name a row out of range, or leave out a weight.
    #[error("the blocks must be disjoint lists of rows, with every non-zero weight inside one of them")]
    Blocks,
    /// The bounds of the blocks sum to too much.
    #[error("the bounds of the blocks add up to more than 1/margin²")]
    Total,
    /// A block's factor is not triangular, or its scale is not positive.
    #[error("each block needs a triangular factor of its own size and a positive scale")]
    Factor,
    /// A block's factor is too large for the search's machine integers.
    #[error("a block's factor is large enough to overflow the search")]
    Overflow,
    /// The search found a labeling that the claim does not cover.
    #[error("a labeling exceeds the bound of block {block}, so the claimed margin is not shown")]
    Exceeded {
        /// The block.
        block: Position,
        /// The labels of the block's rows, in the block's order.
        labeling: Vec<Label>,
    },
}

impl Condition for ShatterRejection {}
