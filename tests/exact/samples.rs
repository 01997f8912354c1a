//! Seeded numbers and matrices, weighted toward the boundaries of the fast paths.

use fastrand::Rng;
use num_bigint::BigInt;
use proptest::prelude::*;
use shatterproof::exact::{Matrix, Rational, ratio};

/// The first two primes that the library computes modulo. Their multiples make it start again.
pub const UNLUCKY: [i64; 2] = [(1 << 56) - 5, (1 << 56) - 27];

pub fn rngs() -> impl Strategy<Value = Rng> {
    any::<u64>().prop_map(Rng::with_seed)
}

/// Up to `bits` bits, often with long runs of ones or zeros.
pub fn integer(rng: &mut Rng, bits: usize) -> BigInt {
    let length = rng.usize(0..=bits);
    let size = match rng.u8(0..4) {
        0 => (BigInt::from(1) << length) + rng.i32(-2..=2),
        _ => {
            (0..length.div_ceil(64)).fold(BigInt::ZERO, |high, _| (high << 64) + rng.u64(..))
                >> (length.wrapping_neg() % 64)
        }
    };
    if rng.bool() { size } else { -size }
}

pub fn fraction(rng: &mut Rng, bits: usize) -> Rational {
    Rational::new(integer(rng, bits), integer(rng, bits).pow(2).sqrt() + 1)
}

/// Entries of one randomly chosen kind.
fn filled(rng: &mut Rng, height: usize, width: usize) -> Matrix {
    let kind = rng.u8(0..if height.max(width) > 4 { 5 } else { 6 });
    Matrix::from_fn(height, width, |_, _| match kind {
        0 => rng.i32(-1..=1).into(),
        1 => (rng.i32(-9..=9) * i32::from(rng.u8(0..4) == 0)).into(),
        2 => ratio(rng.i64(-20..=20), rng.i64(1..=6)),
        3 => integer(rng, 66).into(),
        4 => [0, 1, UNLUCKY[0], -UNLUCKY[1], UNLUCKY[0]][rng.usize(0..5)].into(),
        _ => fraction(rng, 130),
    })
}

/// One time in three, of a rank that may be lower than the shape allows.
pub fn matrix(rng: &mut Rng, height: usize, width: usize) -> Matrix {
    if rng.u8(0..3) > 0 {
        return filled(rng, height, width);
    }
    let inner = rng.usize(0..=height.min(width));
    Matrix::from_fn(height, inner, |_, _| rng.i32(-2..=2).into()) * filled(rng, inner, width)
}

/// Sizes on both sides of the switch from elimination to residues.
pub fn size(rng: &mut Rng) -> usize {
    rng.usize(0..=11)
}

pub fn matrices() -> impl Strategy<Value = Matrix> {
    rngs().prop_map(|mut rng| {
        let (height, width) = (size(&mut rng), size(&mut rng));
        matrix(&mut rng, height, width)
    })
}

pub fn square_matrices() -> impl Strategy<Value = Matrix> {
    rngs().prop_map(|mut rng| {
        let size = size(&mut rng);
        matrix(&mut rng, size, size)
    })
}
