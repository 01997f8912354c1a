//! A QR factorisation in floats, updated as columns come and go.

use crate::solve::floats::{add_multiple, dot, norm};

/// A column whose part outside the span of the others is relatively shorter than this counts as dependent.
const DEPENDENT: f64 = 1e-14;

/// Columns A = QR, with Q orthonormal and R upper triangular, both kept by column.
#[derive(Default)]
pub(super) struct Basis {
    q: Vec<Vec<f64>>,
    r: Vec<Vec<f64>>,
}

impl Basis {
    /// Appends a column, unless it is nearly dependent on the others.
    pub fn push(&mut self, mut column: Vec<f64>) -> bool {
        let length = norm(&column);
        let mut coordinates = self.project_out(&mut column);
        let rest = norm(&column);
        let independent = rest > DEPENDENT * length && self.q.len() < column.len();
        if independent {
            column.iter_mut().for_each(|entry| *entry /= rest);
            coordinates.push(rest);
            self.q.push(column);
            self.r.push(coordinates);
        }
        independent
    }

    /// Deletes a column, and restores the triangle by Givens rotations.
    pub fn remove(&mut self, position: usize) {
        self.r.remove(position);
        for k in position..self.r.len() {
            let (a, b) = (self.r[k][k], self.r[k][k + 1]);
            let length = (a * a + b * b).sqrt();
            let (cos, sin) = (a / length, b / length);
            let rotate = |x: f64, y: f64| (cos * x + sin * y, cos * y - sin * x);
            for column in &mut self.r[k..] {
                (column[k], column[k + 1]) = rotate(column[k], column[k + 1]);
            }
            self.r[k].pop();
            let (left, right) = self.q.split_at_mut(k + 1);
            left[k].iter_mut().zip(&mut right[0]).for_each(|(x, y)| (*x, *y) = rotate(*x, *y));
        }
        self.q.pop();
    }

    /// Leaves the part of `vector` orthogonal to the columns, and returns Q'·vector.
    ///
    /// The second pass makes that part orthogonal relative to its own length, however short. Thin gaps need it.
    pub fn project_out(&self, vector: &mut [f64]) -> Vec<f64> {
        let mut coordinates = vec![0.0; self.q.len()];
        for _ in 0..2 {
            for (q, coordinate) in self.q.iter().zip(&mut coordinates) {
                let along = dot(q, vector);
                *coordinate += along;
                add_multiple(vector, -along, q);
            }
        }
        coordinates
    }

    /// Row `i` of Q.
    pub fn q_row(&self, i: usize) -> Vec<f64> {
        self.q.iter().map(|column| column[i]).collect()
    }

    /// R⁻¹·right.
    pub fn back_substitute(&self, mut right: Vec<f64>) -> Vec<f64> {
        for (k, column) in self.r.iter().enumerate().rev() {
            let solved = right[k] / column[k];
            right[k] = solved;
            add_multiple(&mut right[..k], -solved, column);
        }
        right
    }
}
