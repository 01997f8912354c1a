//! Values written as short text.

use shatterproof::exact::{Matrix, Rational, Vector};

/// A matrix typed as `1 2; 3 4`.
pub fn matrix(text: &str) -> Matrix {
    Matrix::try_from(text.split(';').map(vector).collect::<Vec<_>>()).unwrap()
}

pub fn vector(text: &str) -> Vector {
    text.split_whitespace().map(number).collect()
}

pub fn number(text: &str) -> Rational {
    text.parse().unwrap()
}
