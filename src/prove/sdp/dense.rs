//! Square matrices of floats, as slices that hold them row by row.

pub use crate::solve::floats::{add_multiple, dot};

/// Adds the product of two matrices.
pub fn add_product(to: &mut [f64], left: &[f64], right: &[f64], size: usize) {
    for (sum, factors) in to.chunks_mut(size).zip(left.chunks(size)) {
        factors.iter().zip(right.chunks(size)).for_each(|(&factor, row)| add_multiple(sum, factor, row));
    }
}

/// Replaces the lower triangle by L, where LL' is the matrix. `mend` may replace a pivot, given the diagonal entry.
/// Fails at a pivot that is not positive.
pub fn factor_with(matrix: &mut [f64], size: usize, mend: impl Fn(f64, f64) -> f64) -> bool {
    for i in 0..size {
        let (above, rest) = matrix.split_at_mut(i * size);
        for (j, earlier) in above.chunks(size).enumerate() {
            rest[j] = (rest[j] - dot(&rest[..j], &earlier[..j])) / earlier[j];
        }
        let pivot = mend(rest[i] - dot(&rest[..i], &rest[..i]), rest[i]);
        if pivot.is_nan() || pivot <= 0.0 {
            return false;
        }
        rest[i] = pivot.sqrt();
    }
    true
}

pub fn factor(matrix: &mut [f64], size: usize) -> bool {
    factor_with(matrix, size, |pivot, _| pivot)
}

/// Replaces b by the x with LL'x = b.
pub fn solve(lower: &[f64], b: &mut [f64]) {
    let size = b.len();
    for (i, row) in lower.chunks(size).enumerate() {
        b[i] = (b[i] - dot(&row[..i], &b[..i])) / row[i];
    }
    for (i, row) in lower.chunks(size).enumerate().rev() {
        let solved = b[i] / row[i];
        b[i] = solved;
        add_multiple(&mut b[..i], -solved, row);
    }
}
