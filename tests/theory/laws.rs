use std::cmp::Ordering::Equal;

use proptest::prelude::*;
use shatterproof::exact::{Rational, Real, ratio};
use shatterproof::theory::{ExpSum, Law, LawError};

use crate::common::config;

fn laws() -> impl Strategy<Value = Law> {
    prop::collection::vec((-6..=6_i64, 1..6_i64), 1..5).prop_map(|atoms| {
        let total = atoms.iter().map(|(_, weight)| weight).sum();
        Law::new(atoms.iter().map(|&(value, weight)| (ratio(value, 2), ratio(weight, total)))).unwrap()
    })
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn convolution_is_the_sum_over_the_joint_law(laws in prop::collection::vec(laws(), 0..4)) {
        let sum: Law = laws.iter().cloned().sum();
        prop_assert_eq!(&sum, &Law::joint(&laws).map(|x| x.sum()));
        prop_assert_eq!(sum.mean(), laws.iter().map(Law::mean).sum::<Rational>());
        prop_assert_eq!(sum.probability(|_| true), Rational::ONE);
        prop_assert!(sum.values().len() <= Law::sum_size_bound(&laws));
    }

    #[test]
    fn the_multinomial_formula_is_repeated_convolution(law in laws(), count in 0..7_usize) {
        let sum = law.sum_of_copies(count as u32);
        prop_assert!(sum.values().len() <= law.copies_size_bound(count));
        prop_assert_eq!(sum, std::iter::repeat_n(law, count).sum::<Law>());
    }

    #[test]
    fn independence_multiplies_generating_functions(x in laws(), y in laws(), t in -3..4_i64) {
        let t = ratio(t, 3);
        prop_assert_eq!(x.convolve(&y).mgf(&t), [x.mgf(&t), y.mgf(&t)].into_iter().product::<ExpSum>());
        prop_assert_eq!(x.mgf(&t).pow(3).compare(&x.sum_of_copies(3).mgf(&t).into()), Some(Equal));
    }

    #[test]
    fn the_sign_of_all_moments_agrees_with_the_first_hundred(law in laws()) {
        prop_assert_eq!(law.has_nonnegative_moments(), Some((0..100).all(|n| !law.moment(n).is_negative())));
    }

    /// The least B² is the supremum of 2 ln E exp(tX) / t², which a grid of floats finds well enough.
    #[test]
    fn sub_gaussianity_changes_at_the_best_moment(law in laws()) {
        let mean = law.mean();
        let law = law.map(|x| x - &mean);
        prop_assume!(law.values().len() > 1);
        let mgf = |t: f64| law.atoms().map(|(x, p)| p.approximate() * (t * x.approximate()).exp()).sum::<f64>();
        let grid = (-4000..4000).map(|i| (f64::from(i) + 0.5) / 200.0);
        let best = grid.map(|t| 2.0 * mgf(t).ln() / (t * t)).fold(0.0, f64::max);
        let near = |factor: f64| ratio((best * factor * 1e6) as i64, 1_000_000);
        prop_assert_eq!(law.is_sub_gaussian(&near(1.005)), Some(true));
        prop_assert_eq!(law.is_sub_gaussian(&near(0.995)), Some(false));
    }

    #[test]
    fn json_round_trips(law in laws()) {
        prop_assert_eq!(serde_json::from_str::<Law>(&serde_json::to_string(&law).unwrap()).unwrap(), law);
    }
}

#[test]
fn known_sub_gaussian_moments() {
    let table = [
        (Law::signs(), ratio(1, 1), true),
        (Law::signs(), ratio(999_999, 1_000_000), false),
        (Law::signs().sum_of_copies(16), ratio(16, 1), true),
        // Its fourth moment is the Gaussian's, so the sixth decides.
        (Law::sparse(1, ratio(1, 3)), ratio(1, 3), true),
        (Law::sparse(1, ratio(1, 4)), ratio(1, 4), false),
        // Its fourth moment is above 3B⁴.
        (Law::sparse(2, ratio(1, 5)), ratio(1, 1), true),
        (Law::sparse(3, ratio(1, 64)), ratio(1, 1), true),
        (Law::sparse(3, ratio(1, 32)), ratio(1, 1), false),
        (Law::constant(Rational::ZERO), ratio(0, 1), true),
        (Law::constant(Rational::ONE), ratio(100, 1), false),
    ];
    for (law, b_squared, expected) in table {
        assert_eq!(law.is_sub_gaussian(&b_squared), Some(expected), "{law} with B² = {b_squared}");
    }
}

#[test]
fn tails_treat_an_atom_at_the_bound_as_named() {
    let (law, one) = (Law::sparse(1, ratio(1, 2)), Rational::ONE);
    assert_eq!([law.below(&one), law.at_most(&one), law.at_least(&one)], [ratio(3, 4), ratio(1, 1), ratio(1, 4)]);
    assert_eq!(law.above(&one).as_rational(), Some(&Rational::ZERO));
    assert_eq!(law.above(Real::from(2).ln()).as_rational(), Some(&ratio(1, 4)));
    assert_eq!(law.above(Real::between(ratio(-1, 2), ratio(1, 2))).to_string(), "between 0.25 and 0.75");
}

#[test]
fn what_is_not_a_law_is_refused() {
    let law = |ps: &[Rational]| Law::new(ps.iter().cloned().enumerate());
    assert_eq!(law(&[]), Err(LawError::Total(Rational::ZERO)));
    assert_eq!(law(&[ratio(1, 2), ratio(1, 3)]), Err(LawError::Total(ratio(5, 6))));
    assert_eq!(law(&[ratio(3, 2), ratio(-1, 2)]), Err(LawError::Negative(ratio(-1, 2))));
    let typed = serde_json::from_str::<Law>(r#"[{"value": "1", "probability": "1/2"}]"#);
    assert!(typed.unwrap_err().to_string().contains("add up to 1/2"));
}
