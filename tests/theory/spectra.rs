use std::cmp::Ordering::{Equal, Greater, Less};

use itertools::Itertools;
use proptest::prelude::*;
use shatterproof::exact::{Matrix, Rational, Real, Vector, ratio};
use shatterproof::theory::{greatest_eigenvalue, k_gamma, least_eigenvalue, operator_norm, sphere_point};

use crate::common::config;

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_reflected_diagonal_keeps_its_extremes(
        entries in prop::collection::vec((-4..5_i64, -3..4_i64), 1..5),
        scale in prop::sample::select(vec![0, 0, 0, 400, -400]),
    ) {
        let scale = ratio(10, 1).pow(scale);
        let spectrum = entries.iter().map(|&(n, _)| ratio(n, 3) * &scale).collect_vec();
        let u = Matrix::from(&sphere_point(&entries[1..].iter().map(|&(_, t)| ratio(t, 2)).collect()));
        let q = Matrix::identity(entries.len()) - ratio(2, 1) * u.gram();
        let a = &q * Matrix::from_diagonal(&spectrum) * &q;
        let hair = scale * ratio(10, 1).pow(-40);
        for (ours, known) in [(least_eigenvalue(&a), spectrum.iter().min()), (greatest_eigenvalue(&a), spectrum.iter().max())] {
            let around = [-1, 0, 1_i64].map(|side| ours.compare(&(known.unwrap() + side * &hair).into()));
            prop_assert_eq!(around, [Some(Greater), Some(Equal), Some(Less)]);
        }
    }
}

#[test]
fn an_irrational_eigenvalue_is_refined() {
    let path = Matrix::from([[0, 1, 0], [1, 0, 1], [0, 1, 0]]);
    let (root, hair) = (Real::from(2).sqrt(), ratio(10, 1).pow(-40));
    assert_eq!(greatest_eigenvalue(&path).compare(&(&root + &hair)), Some(Less));
    assert_eq!(least_eigenvalue(&path).compare(&(-root - hair)), Some(Greater));
}

#[test]
fn operator_norms() {
    assert_eq!(operator_norm(&Matrix::from([[3], [4]])).to_string(), "5");
    assert_eq!(operator_norm(&Matrix::from([[1, 1], [0, 1]])).to_string(), "≈1.61803");
    assert_eq!(operator_norm(&Matrix::from([[1, 1, 1]; 3])).to_string(), "3");
    assert_eq!(operator_norm(&Matrix::zeros(0, 2)).to_string(), "0");
    assert_eq!(least_eigenvalue(&Matrix::from([[1, 1], [0, 1]])).to_string(), "undefined or out of range");
}

#[test]
fn the_journal_versions_worked_values_of_k_gamma() {
    let spiked: Vector = std::iter::once(ratio(1000, 1)).chain(vec![ratio(1, 1000); 1000]).collect();
    assert_eq!(k_gamma(&spiked, &Rational::ONE), 1);
    for d in 0..9_usize {
        assert_eq!(k_gamma(&vec![Rational::ONE; d], &Rational::ONE), d.div_ceil(2));
    }
}
