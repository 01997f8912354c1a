//! Margins by enumeration.

use shatterproof::exact::{Deadline, IntegerMatrix, Matrix, Rational};

/// The largest y'Qy, by trying every labeling.
pub fn enumerated_maximum(q: &Matrix) -> Rational {
    let (q, scale) = IntegerMatrix::clear_denominators(q, &Deadline::NEVER).unwrap();
    let size = q.height();
    let value = |y: usize| {
        let pairs = itertools::iproduct!(0..size, 0..size);
        pairs.fold(num_bigint::BigInt::ZERO, |sum, (i, j)| {
            if (y >> i ^ y >> j) & 1 == 0 { sum + &q[(i, j)] } else { sum - &q[(i, j)] }
        })
    };
    Rational::new((0..1 << (size - 1)).map(value).max().unwrap(), scale)
}

pub fn enumerated_margin(points: &Matrix) -> Rational {
    points.gram().inverse().map_or(Rational::ZERO, |q| enumerated_maximum(&q).recip())
}
