//! ε-nets of the unit sphere, made of rational points and certified exactly.

use itertools::Itertools;

use super::facet::Facet;
use super::memo::Memo;
use crate::exact::{Rational, Real, Vector, ratio};

/// The most sets of corners that a certification tries.
const MOST_CORNER_SETS: usize = 100_000;

/// For dimensions 2, 3 and 4, the least ε at which a net is built. Each of those takes under a second.
const FINEST: [(i64, i64); 3] = [(1, 50), (2, 5), (9, 10)];

/// The highest dimension in which a net is built.
const MOST_DIMENSIONS: usize = 6;

static DEPTHS: Memo<Vec<Vector>, Option<Rational>> = Memo::new();
static NETS: Memo<(usize, Rational), Option<Vec<Vector>>> = Memo::new();

/// The unit vector, one entry longer, whose stereographic projection is t. The origin gives (1, 0, ..., 0).
pub fn sphere_point(t: &Vector) -> Vector {
    let size = t.norm_squared();
    std::iter::once(1 - &size).chain(t.iter().map(|entry| 2 * entry)).collect::<Vector>() / (1 + size)
}

/// Whether the points lie on the unit sphere of Rⁿ and every point of that sphere is within ε of one of them.
///
/// `None` if there are too many points to certify, or if ε > √2 and the origin is not plainly in their hull.
pub fn is_net(points: &[Vector], n: usize, epsilon: &Rational) -> Option<bool> {
    let on_sphere = |x: &Vector| x.len() == n && x.norm_squared() == Rational::ONE;
    if points.is_empty() || !points.iter().all(on_sphere) || epsilon.is_negative() {
        return Some(false);
    }
    let cosine = least_cosine(epsilon);
    if *epsilon >= ratio(2, 1) || cosine.is_negative() && points.iter().any(|x| points.contains(&-x)) {
        return Some(true);
    }
    if points.iter().all_equal() {
        return Some(false);
    }
    let corner_sets =
        (0..n.min(points.len())).try_fold(1_usize, |sets, i| Some(sets.checked_mul(points.len() - i)? / (i + 1)));
    corner_sets.filter(|&sets| sets <= MOST_CORNER_SETS)?;
    let depth = DEPTHS.get(points.to_vec(), || Facet::all(points, n).into_iter().map(|facet| facet.depth).min());
    match depth {
        // At depth 0 the points may lie in a plane through the origin without surrounding it.
        Some(depth) if depth.is_positive() => Some(depth >= cosine.abs() * cosine),
        _ => cosine.is_positive().then_some(false),
    }
}

/// Two unit vectors are within ε when their inner product is at least this.
fn least_cosine(epsilon: &Rational) -> Rational {
    1 - epsilon.squared() / 2
}

/// An ε-net whose points are also more than ε apart, or `None` where building one would take too long.
///
/// Nets are built from ε = 1/50 in the plane, 2/5 in dimension 3, 9/10 in dimension 4, and 6/5 up to dimension 6.
pub fn separated_net(n: usize, epsilon: &Rational) -> Option<Vec<Vector>> {
    let finest = FINEST.get(n.wrapping_sub(2)).map_or(ratio(6, 5), |&(p, q)| ratio(p, q));
    if !(1..=MOST_DIMENSIONS).contains(&n) || !epsilon.is_positive() || n > 1 && *epsilon < finest {
        return None;
    }
    let axes = (0..n).flat_map(|i| [Vector::basis(n, i), -Vector::basis(n, i)]);
    match epsilon.squared() {
        square if square >= ratio(4, 1) => Some(axes.take(1).collect()),
        square if square >= ratio(2, 1) || n == 1 => Some(axes.take(2).collect()),
        _ => NETS.get((n, epsilon.clone()), || fill_holes(axes.collect(), n, &least_cosine(epsilon))),
    }
}

/// Adds a point in the deepest hole until none is deeper than the cosine allows.
fn fill_holes(mut points: Vec<Vector>, n: usize, cosine: &Rational) -> Option<Vec<Vector>> {
    let mut facets = Facet::all(&points, n);
    loop {
        let hole = facets.iter().min_by_key(|facet| &facet.depth)?;
        if hole.depth >= cosine.squared() {
            return Some(points);
        }
        let is_apart = |new: &Vector| points.iter().all(|old| new.dot(old) < *cosine);
        let new = (2..40).filter_map(|bits| unit_vector_near(&hole.normal, 1 << bits)).find(is_apart)?;
        let (reached, kept): (Vec<_>, _) = facets.into_iter().partition(|facet| facet.is_reached_by(&new));
        points.push(new);
        // Each new facet joins the new point to corners of the facets that it reached.
        let rim = reached.into_iter().flat_map(|facet| facet.corners).sorted().dedup();
        let joined = rim.combinations(n - 1).map(|corners| [corners, vec![points.len() - 1]].concat());
        facets = kept;
        facets.extend(joined.filter_map(|corners| Facet::through(corners, &points)));
    }
}

/// A rational unit vector near a direction: its stereographic projection, rounded to a grid.
fn unit_vector_near(direction: &Vector, grid: i64) -> Option<Vector> {
    let sign = Rational::from(if direction[0].is_negative() { -1 } else { 1 });
    let u = (&sign * direction).iter().map(Rational::approximate).collect_vec();
    let length = u.iter().map(|x| x * x).sum::<f64>().sqrt();
    let rounded = |x: &f64| Some(Rational::from_float((x / (length + u[0]) * grid as f64).round())? / grid);
    Some(sign * sphere_point(&u[1..].iter().map(rounded).collect::<Option<_>>()?))
}

/// (2/ε + 1)ⁿ - (2/ε - 1)ⁿ: how many disjoint balls of radius ε/2 centred on the sphere its shell can hold, for ε ≤ 2.
pub fn shell_bound(n: usize, epsilon: &Rational) -> Real {
    let r = 2 / Real::from(epsilon);
    (&r + 1_i64).pow(n) - (r - 1_i64).pow(n)
}

/// |Nₙ(ε)|, the size of a smallest ε-net of the unit sphere of Rⁿ, as a range. Undefined unless n ≥ 1 and ε > 0.
///
/// Below: for ε < √2 a cap is at most εⁿ⁻¹/2 of the sphere, and n points always leave a hemisphere empty.
/// Above: a certified net where one is built, and otherwise the [`shell_bound`].
pub fn minimal_net_size(n: usize, epsilon: &Rational) -> Real {
    if n == 0 || !epsilon.is_positive() {
        return Real::undefined();
    }
    if n == 1 || epsilon.squared() >= ratio(2, 1) {
        return Real::from(if *epsilon < ratio(2, 1) { 2 } else { 1 });
    }
    let built = separated_net(n, epsilon).map(|net| Rational::from(net.len()));
    let most = built.or_else(|| shell_bound(n, epsilon).as_rational().map(Rational::floor));
    let caps = (2_i64 / Real::from(epsilon).pow(n - 1)).as_rational().map(Rational::ceil);
    caps.zip(most).map_or_else(Real::undefined, |(caps, most)| Real::between(caps.max(Rational::from(n) + 1), most))
}
