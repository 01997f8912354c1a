//! Seeded point sets: plain, degenerate, tied and badly scaled.

use fastrand::Rng;
use proptest::prelude::*;
use serde_json::Value;
use shatterproof::certificate::Certificate;
use shatterproof::exact::{Deadline, Matrix, Rational, Vector, ratio};

pub const NEVER: &Deadline = &Deadline::NEVER;

pub fn power_of_ten(exponent: i32) -> Rational {
    Rational::from(10).pow(exponent)
}

pub fn random(seed: u64, count: usize, dimension: usize) -> Matrix {
    let mut rng = Rng::with_seed(seed);
    Matrix::from_fn(count, dimension, |_, _| rng.i32(-99..=99).into())
}

/// Points e₀ + wᵢeᵢ. Equal weights give a simplex; unequal ones pose number partitioning.
pub fn star(weights: &[Rational]) -> Matrix {
    Matrix::from_fn(weights.len(), 1, |_, _| Rational::ONE).beside(&Matrix::from_diagonal(weights))
}

/// Random blocks on the diagonal.
pub fn orthogonal_blocks(seed: u64, blocks: usize, size: usize) -> Matrix {
    let full = random(seed, blocks * size, blocks * 2 * size);
    Matrix::from_fn(full.height(), full.width(), |i, j| &full[(i, j)] * i64::from(i / size == j / (2 * size)))
}

fn draw(rng: &mut Rng) -> Matrix {
    let count = rng.usize(1..=8);
    let dimension = (count + rng.usize(0..4)).max(2) - 1;
    let mut small = |limit: i32| Matrix::from_fn(count, dimension, |_, _| rng.i32(-limit..=limit).into());
    let (plain, tied) = (small(9), small(1));
    let tiny = power_of_ten(-[3, 7, 9, 16, 30, 400][rng.usize(0..if count > 4 { 5 } else { 6 })]);
    match rng.u8(0..10) {
        0 => plain.map(|x| x / rng.i64(1..=7)),
        1 => tied,
        2 => tied + tiny * plain,
        3 => Matrix::identity(count).resized(count, dimension) + tiny * tied,
        4 => Matrix::from_diagonal(&(0..count).map(|_| tiny.pow(rng.i32(-1..=1))).collect::<Vector>()) * plain,
        5 => plain * Matrix::from_diagonal(&(0..dimension).map(|_| tiny.pow(rng.i32(-1..=1))).collect::<Vector>()),
        6 => star(&(0..count).map(|_| ratio(1, 2) + &tiny * rng.i64(0..3)).collect::<Vector>()),
        7 => orthogonal_blocks(rng.u64(..), rng.usize(1..=2), 4),
        8 => Matrix::from_fn(count, dimension, |i, j| match i {
            0 => plain.column(j).iter().skip(1).take(3).sum::<Rational>() + &tiny * &tied[(0, j)],
            _ => plain[(i, j)].clone(),
        }),
        _ => plain.select_rows(&(0..count).map(|_| rng.usize(0..count)).collect::<Vec<_>>()),
    }
}

pub fn point_sets() -> impl Strategy<Value = Matrix> {
    any::<u64>().prop_map(|seed| draw(&mut Rng::with_seed(seed)))
}

/// Gram matrices, as they are or pushed off the semidefinite cone, and matrices with no structure.
pub fn symmetric_matrices() -> impl Strategy<Value = Matrix> {
    (point_sets(), any::<u64>()).prop_map(|(points, seed)| {
        let (mut rng, size) = (Rng::with_seed(seed), points.height());
        let half = Matrix::from_fn(size, size, |_, _| (rng.i32(-2..=2) / 2).into());
        let noise = &half + half.transpose();
        match rng.u8(0..4) {
            0 => points.gram(),
            1 => noise,
            2 => points.gram() + power_of_ten(-rng.i32(0..40)) * noise,
            _ => points.transpose().gram() - power_of_ten(-rng.i32(0..40)) * Matrix::identity(points.width()),
        }
    })
}

/// Asserts that the certificate survives being written and read, and then verifies.
pub fn assert_verifies(certificate: Certificate) {
    let mut json = Vec::new();
    certificate.write_json(&mut json).unwrap();
    let read = Certificate::from_json(&json, NEVER).unwrap();
    assert_eq!(read, certificate);
    assert_eq!(read.verify(NEVER), Ok(()));
}

/// The JSON with each value that a pointer names replaced.
pub fn edited(original: &Value, edits: &Value) -> Value {
    let mut result = original.clone();
    for (pointer, value) in edits.as_object().unwrap() {
        *result.pointer_mut(pointer).expect(pointer) = value.clone();
    }
    result
}
