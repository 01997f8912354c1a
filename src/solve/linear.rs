//! Integer linear algebra in the forms that the solvers use.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::certificate::scaled::{Scaled, dot};
use crate::exact::{Deadline, IntegerMatrix, OutOfTime};

/// AA'.
pub(super) fn row_products(a: &IntegerMatrix, deadline: &Deadline) -> Result<IntegerMatrix, OutOfTime> {
    let mut gram = IntegerMatrix::from_fn(a.height(), a.height(), |_, _| BigInt::ZERO);
    for i in 0..a.height() {
        for j in 0..=i {
            gram[(i, j)] = dot(a.row(i), a.row(j), deadline)?;
            gram[(j, i)] = gram[(i, j)].clone();
        }
    }
    Ok(gram)
}

/// The solution of a square system, unless that is singular.
pub(super) fn solve_square(
    a: &IntegerMatrix,
    right: &[BigInt],
    deadline: &Deadline,
) -> Result<Option<Scaled>, OutOfTime> {
    let size = right.len();
    let augmented =
        IntegerMatrix::from_fn(size, size + 1, |i, j| a.row(i).get(j).unwrap_or(&right[i]).clone());
    let echelon = augmented.echelon(deadline)?;
    Ok(echelon.pivots.iter().copied().eq(0..size).then(|| Scaled {
        numerators: (0..size)
            .map(|i| &echelon.numerators[(i, size)] * echelon.denominator.signum())
            .collect(),
        denominator: echelon.denominator.abs(),
    }))
}
