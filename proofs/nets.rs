//! What the claims about ε-nets share: their hypotheses, and the nets that they run on.

use shatterproof::generate::net_radius;
use shatterproof::prelude::*;
use shatterproof::theory::{is_net, separated_net};

/// Refuses a sphere on which no net is built.
pub fn require_net(given: &mut Given, n: usize, epsilon: &Rational) -> Outcome {
    let what = "ε is above 0, and at least 1/50 in dimension 2, 2/5 in dimension 3, 9/10 in dimension 4, and 6/5 in \
                dimensions 5 and 6, which are the highest";
    given.require(separated_net(n, epsilon).is_some(), what)
}

/// A certified ε-net, where [`require_net`] has passed.
pub fn net(n: usize, epsilon: &Rational) -> Vec<Vector> {
    separated_net(n, epsilon).unwrap_or_default()
}

pub fn length(v: &Vector) -> Real {
    Real::from(v.norm_squared()).sqrt()
}

/// 1 - ε²/2, the least inner product of two unit vectors within ε of each other.
pub fn cosine(epsilon: &Rational) -> Rational {
    1 - epsilon.squared() / 2
}

/// The point of a net on the sphere that is nearest to a direction.
pub fn nearest(net: &[Vector], direction: &Vector) -> Vector {
    net.iter().max_by_key(|x| x.dot(direction)).cloned().unwrap_or_default()
}

pub fn require_shape(given: &mut Given, a: &Matrix) -> Outcome {
    given.require((1..=6).contains(&a.height()) && (1..=6).contains(&a.width()), "A has 1 to 6 rows and columns")
}

/// 0 < ε < 1, of which the text leaves the second half unsaid.
pub fn assume_radius(given: &mut Given, epsilon: &Rational, slip: &'static Erratum) -> Outcome {
    given.require(epsilon.is_positive(), "ε is positive")?;
    if given.as_printed(slip) { Ok(()) } else { given.assume("small-radius", "ε < 1", below(epsilon, 1)) }
}

pub fn assume_net(given: &mut Given, net: &[Vector], n: usize, epsilon: &Rational) -> Outcome {
    let is_shaped = (1..=250).contains(&net.len()) && net.iter().all(|x| x.len() == n);
    given.require(is_shaped, "the net has 1 to 250 points, all of the sphere's dimension")?;
    let points = Matrix::from_rows(n, net.to_vec());
    given.assume(
        "net",
        "N lies on the unit sphere, and comes within ε of all of it",
        holds(is_net(net, n, epsilon), points),
    )
}

/// An ε below 1, or above 1 where nothing forbids that.
pub fn radius(tape: &mut Tape, n: usize, slip: &Erratum) -> Rational {
    if tape.breaks("small-radius") || tape.as_printed(slip) {
        tape.pick(&[ratio(3, 2), ratio(3, 1), ratio(6, 5)])
    } else {
        net_radius(tape, n)
    }
}

/// One net of the circle in four has a hole of exactly ε, around the first axis.
pub fn radius_and_net(tape: &mut Tape, n: usize, slip: &Erratum) -> (Rational, Vec<Vector>) {
    let epsilon = radius(tape, n, slip);
    let mut points = net(n, &epsilon);
    if tape.breaks("net") {
        points.truncate(tape.size(1..=points.len().min(6)));
    } else if tape.one_in(4) && n == 2 {
        let corners = Vector::labelings(2).map(|signs| signs.entrywise_product(&[ratio(119, 169), ratio(120, 169)]));
        return (ratio(10, 13), corners.collect());
    }
    (epsilon, points)
}

pub fn small_nets(scope: &mut Scope) -> Vec<(Rational, Vec<Vector>)> {
    let radii = scope.values("ε", [ratio(1, 4), ratio(1, 2), ratio(4, 5)]);
    scope.fixed("one certified net of the circle for each ε");
    radii.into_iter().map(|epsilon| (epsilon.clone(), net(2, &epsilon))).collect()
}
