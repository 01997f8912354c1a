//! Cholesky factors in floats, for guesses.

use super::floats::{Square, add_multiple, dot};
use crate::exact::{Deadline, OutOfTime};

/// The upper triangular U with U'U = A.
pub(super) struct Cholesky(Square);

/// The factor, or else a direction v in which v'Av did not come out positive.
pub(super) type Factored = Result<Cholesky, Vec<f64>>;

impl Cholesky {
    /// Factors the symmetric matrix whose entries on and above the diagonal are `entry(i, j)`.
    pub fn new(size: usize, entry: impl Fn(usize, usize) -> f64, deadline: &Deadline) -> Result<Factored, OutOfTime> {
        let (mut factor, mut column, mut explained) = (Self(Square::zeros(size)), Vec::new(), Vec::new());
        for k in 0..size {
            deadline.check_at_step(k)?;
            factor.0.column(k, 0..k, &mut column);
            factor.0.combine(&column, k..size, |_| 0..k, &mut explained);
            let pivot = entry(k, k) - explained[k];
            if pivot.is_nan() || pivot <= 0.0 {
                factor.0[k][k] = 1.0;
                let mut direction = factor.solve_upper((0..=k).map(|j| f64::from(j == k)).collect());
                direction.resize(size, 0.0);
                return Ok(Err(direction));
            }
            let inverse_root = pivot.sqrt().recip();
            for ((u, explained), j) in factor.0[k][k..].iter_mut().zip(&explained[k..]).zip(k..size) {
                *u = (entry(k, j) - explained) * inverse_root;
            }
        }
        Ok(Ok(factor))
    }

    /// The lower triangular M = U'⁻¹, for which MAM' = I.
    pub fn whitening(&self, deadline: &Deadline) -> Result<Square, OutOfTime> {
        let (mut m, mut column, mut sum) = (Square::zeros(self.0.size()), Vec::new(), Vec::new());
        for k in 0..m.size() {
            deadline.check_at_step(k)?;
            self.0.column(k, 0..k, &mut column);
            m.combine(&column, 0..k, |first| first..k, &mut sum);
            let inverse = self.0[k][k].recip();
            add_multiple(&mut m[k][..k], -inverse, &sum);
            m[k][k] = inverse;
        }
        Ok(m)
    }

    /// A⁻¹ = M'M, on and above the diagonal.
    pub fn inverse(&self, deadline: &Deadline) -> Result<Square, OutOfTime> {
        let (m, size) = (self.whitening(deadline)?, self.0.size());
        let (mut inverse, mut column, mut sum) = (Square::zeros(size), Vec::new(), Vec::new());
        for k in 0..size {
            deadline.check_at_step(k)?;
            m.column(k, k..size, &mut column);
            m.combine(&column, k..size, |first| first.max(k)..size, &mut sum);
            inverse[k][k..].copy_from_slice(&sum[k..size]);
        }
        Ok(inverse)
    }

    /// A⁻¹b.
    pub fn solve(&self, b: &[f64]) -> Vec<f64> {
        let mut x = b.to_vec();
        for (k, row) in self.0.rows().enumerate() {
            let solved = x[k] / row[k];
            x[k] = solved;
            add_multiple(&mut x[k + 1..], -solved, &row[k + 1..]);
        }
        self.solve_upper(x)
    }

    /// The largest absolute row sum of U.
    pub fn norm(&self) -> f64 {
        self.0.rows().enumerate().map(|(i, row)| row[i..].iter().map(|u| u.abs()).sum()).fold(0.0, f64::max)
    }

    pub fn log_determinant(&self) -> f64 {
        self.0.rows().enumerate().map(|(i, row)| 2.0 * row[i].ln()).sum()
    }

    /// The x with Ux = b, in as many leading rows and columns as b has entries.
    fn solve_upper(&self, mut b: Vec<f64>) -> Vec<f64> {
        for k in (0..b.len()).rev() {
            b[k] = (b[k] - dot(&b[k + 1..], &self.0[k][k + 1..])) / self.0[k][k];
        }
        b
    }
}
