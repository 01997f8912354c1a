//! Schoolbook linear algebra that shares nothing with the library's.

use num_rational::BigRational;
use num_traits::{One, Zero};
use shatterproof::exact::{Matrix, Rational};

fn entry(matrix: &Matrix, i: usize, j: usize) -> BigRational {
    (&matrix[(i, j)]).into()
}

pub fn product(a: &Matrix, b: &Matrix) -> Matrix {
    Matrix::from_fn(a.height(), b.width(), |i, j| {
        (0..a.width()).map(|k| entry(a, i, k) * entry(b, k, j)).sum::<BigRational>().into()
    })
}

pub struct Reduced {
    pub form: Matrix,
    pub pivots: Vec<usize>,
    /// Meaningful for a square matrix.
    pub determinant: Rational,
}

/// Gauss-Jordan elimination.
pub fn reduce(matrix: &Matrix) -> Reduced {
    let (height, width) = matrix.shape();
    let mut rows: Vec<Vec<_>> = (0..height).map(|i| (0..width).map(|j| entry(matrix, i, j)).collect()).collect();
    let (mut pivots, mut determinant) = (Vec::new(), BigRational::one());
    for column in 0..width {
        let top = pivots.len();
        let Some(found) = (top..height).find(|&i| !rows[i][column].is_zero()) else {
            determinant.set_zero();
            continue;
        };
        rows.swap(top, found);
        let pivot = rows[top][column].clone();
        determinant *= if found == top { pivot.clone() } else { -&pivot };
        let unit: Vec<_> = rows[top].iter().map(|x| x / &pivot).collect();
        for row in &mut rows {
            let factor = row[column].clone();
            row.iter_mut().zip(&unit).for_each(|(x, u)| *x -= &factor * u);
        }
        rows[top] = unit;
        pivots.push(column);
    }
    let form = Matrix::from_fn(height, width, |i, j| rows[i][j].clone().into());
    Reduced { form, pivots, determinant: determinant.into() }
}
