use itertools::Itertools;
use proptest::prelude::*;
use shatterproof::exact::{Rational, Vector, ratio};
use shatterproof::theory::{is_net, minimal_net_size, separated_net, sphere_point};

use crate::common::config;

fn unit_vectors(n: usize) -> impl Strategy<Value = Vector> {
    let entry = (-9..10_i64, 1..7_i64).prop_map(|(p, q)| ratio(p, q));
    prop::collection::vec(entry, n - 1).prop_map(|t| sphere_point(&t.into()))
}

fn sizes() -> [(usize, Rational); 9] {
    [(1, 1, 9), (2, 1, 50), (2, 4, 5), (3, 2, 5), (3, 4, 5), (3, 3, 2), (4, 9, 10), (6, 6, 5), (6, 2, 1)]
        .map(|(n, p, q)| (n, ratio(p, q)))
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_built_net_is_near_every_point(
        (n, epsilon, y) in prop::sample::select(sizes().to_vec())
            .prop_flat_map(|(n, epsilon)| (Just(n), Just(epsilon), unit_vectors(n)))
    ) {
        prop_assert_eq!(y.norm_squared(), Rational::ONE);
        prop_assert!(separated_net(n, &epsilon).unwrap().iter().any(|x| (x - &y).norm_squared() <= epsilon.squared()));
    }

    /// Sets on a circle of the sphere are the flat cases, and radii above √2 the ones that a facet does not settle.
    #[test]
    fn an_accepted_set_is_near_every_point(
        points in prop_oneof![
            prop::collection::vec(unit_vectors(3), 1..9),
            prop::collection::vec(unit_vectors(2).prop_map(|x| x.with_entry(Rational::ZERO)), 1..6),
        ],
        probes in prop::collection::vec(unit_vectors(3), 30),
        tenths in 10..20_i64,
    ) {
        let epsilon = ratio(tenths, 10);
        let is_near = |y: &Vector| points.iter().any(|x| (x - y).norm_squared() <= epsilon.squared());
        prop_assert!(is_net(&points, 3, &epsilon) != Some(true) || probes.iter().all(is_near));
    }

    #[test]
    fn on_the_circle_the_widest_gap_decides(points in prop::collection::vec(unit_vectors(2), 1..12), n in 1..28_i64) {
        let angles = points.iter().map(|x| x[1].approximate().atan2(x[0].approximate())).sorted_by(f64::total_cmp).collect_vec();
        let around = angles.iter().copied().chain([angles[0] + std::f64::consts::TAU]);
        let widest = around.array_windows().map(|[a, b]| b - a).fold(0.0, f64::max);
        let (radius, epsilon) = (2.0 * (widest / 4.0).sin(), ratio(n, 20));
        prop_assume!((radius - epsilon.approximate()).abs() > 1e-9);
        prop_assert_eq!(is_net(&points, 2, &epsilon), Some(radius < epsilon.approximate()));
    }
}

#[test]
fn built_nets_are_certified_separated_and_within_the_range_of_minimal_sizes() {
    for (n, epsilon) in sizes() {
        let net = separated_net(n, &epsilon).unwrap();
        assert_eq!(is_net(&net, n, &epsilon), Some(true), "{n}, {epsilon}: {}", net.len());
        assert!(net.iter().array_combinations().all(|[x, y]| (x - y).norm_squared() > epsilon.squared()));
        assert!(minimal_net_size(n, &epsilon).compare(&(net.len() + 1).into()).unwrap().is_lt());
    }
}

#[test]
fn a_hole_of_exactly_epsilon_is_covered() {
    let axes = separated_net(4, &ratio(6, 5)).unwrap();
    assert_eq!(axes.len(), 8);
    assert_eq!(is_net(&axes, 4, &ratio(1, 1)), Some(true));
    assert_eq!(is_net(&axes, 4, &ratio(999_999, 1_000_000)), Some(false));
}

#[test]
fn degenerate_sets_are_not_nets() {
    let equator = [[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]].map(Vector::from);
    let inside = [[1], [-1], [0]].map(Vector::from);
    let one = Rational::ONE;
    for (points, n) in
        [(&equator[..], 3), (&equator[..2], 3), (&equator[..], 2), (&[], 1), (&inside, 1), (&inside[..1], 1)]
    {
        assert_eq!(is_net(points, n, &one), Some(false), "{points:?}");
    }
    assert_eq!(is_net(&equator, 3, &ratio(3, 2)), Some(true));
    assert_eq!(is_net(&equator[..2], 3, &ratio(3, 2)), None);
    let short_arc = [[25, 0, 0], [24, 7, 0], [24, -7, 0]].map(|x| Vector::from(x) / ratio(25, 1));
    assert_eq!(is_net(&short_arc, 3, &ratio(3, 2)), None);
}

#[test]
fn minimal_sizes() {
    let size = |n, p, q| minimal_net_size(n, &ratio(p, q)).to_string();
    assert_eq!(
        [size(1, 1, 9), size(5, 3, 2), size(5, 2, 1), size(2, 0, 1)],
        ["2", "2", "1", "undefined or out of range"]
    );
    assert_eq!(size(7, 1, 2), "between 128 and 75938");
    // The least 1/10-net of the circle has ⌈π / (2 arcsin(1/20))⌉ = 32 points.
    assert_eq!(minimal_net_size(2, &ratio(1, 10)).compare(&32.into()), None);
    assert_eq!(separated_net(3, &ratio(1, 1000)), None);
}
