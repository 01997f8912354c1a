//! Proposition A.6. The norm of an operator is nearly attained on a net.
//!
//! The paper cites it. The steps here are the usual argument, for the unit vector v that an instance gives. We
//! check it for any certified net, which includes the smallest.

use shatterproof::generate::{net_radius, unit_vector};
use shatterproof::prelude::*;
use shatterproof::theory::{is_net, operator_norm};

use super::a5_net_size::net;
use super::random::require_short_numbers;

pub fn claim() -> Claim {
    Claim::new::<Operator>(
        "A.6",
        "Operator norm from a net",
        "Let $A$ be a $d × m$ matrix, let $0 < ε < 1$, and let $N$ be an $ε$-net of the unit sphere of $ℝ^m$. Then \
         $‖A‖ ≤ max_{x ∈ N} ‖Ax‖/(1 - ε)$.",
    )
    .source("proofs/a6_operator_norm.rs", include_str!("a6_operator_norm.rs"))
}

#[derive(Serialize, Deserialize)]
struct Operator {
    #[serde(rename = "A")]
    a: Matrix,
    v: Vector,
    epsilon: Rational,
    net: Vec<Vector>,
}

const RADIUS_RANGE: Erratum = Erratum {
    name: "radius-range-in-a6",
    kind: ErratumKind::Slip,
    printed: "No range is given for $ε$.",
    why: "Above $1$ the factor $1/(1 - ε)$ is negative: for $A = (1)$ and $ε = 2$ the bound reads $1 ≤ -1$.",
    repair: "Assume $ε < 1$.",
    corrected_in: None,
    counterexample: include_str!("counterexamples/a6-radius-range.json"),
};

impl Part for Operator {
    fn hypotheses(&self, given: &mut Given) -> Outcome {
        let Self { a, v, epsilon, net } = self;
        require_shape(given, a)?;
        require_short_numbers(given, self)?;
        given.require(
            v.len() == a.width() && v.norm_squared() == Rational::ONE,
            "v is a unit vector with an entry for each column of A",
        )?;
        assume_radius(given, epsilon, &RADIUS_RANGE)?;
        assume_net(given, net, a.width(), epsilon)
    }

    /// ‖A‖ comes from exact tests of definiteness, which know nothing of the net.
    fn statement(&self, claim: &mut Proof) -> Outcome {
        let bound = self.greatest_on_net() / (1 - &self.epsilon);
        claim.step("norm", "‖A‖ ≤ max_{x∈N} ‖Ax‖ / (1 - ε)", at_most(operator_norm(&self.a), bound))
    }

    fn proof(&self, proof: &mut Proof) -> Outcome {
        proof.note("The paper cites the bound without a proof, so the steps are the usual argument.");
        let Self { a, v, epsilon, net } = self;
        let (norm, on_net) =
            (proof.define("‖A‖", operator_norm(a)), proof.define("max_{x∈N} ‖Ax‖", self.greatest_on_net()));
        let x = proof.define("x = the point of N nearest to v", nearest(net, v));
        let rest = v - &x;
        proof.step("near", "‖v - x‖ ≤ ε", at_most(length(&rest), epsilon))?;
        proof.step(
            "triangle",
            "‖Av‖ ≤ ‖Ax‖ + ‖A(v - x)‖",
            at_most(length(&(a * v)), length(&(a * &x)) + length(&(a * &rest))),
        )?;
        proof.step("remainder", "‖A(v - x)‖ ≤ ε‖A‖", at_most(length(&(a * rest)), epsilon * &norm))?;
        proof.step("supremum", "‖A‖ ≤ max_{x∈N} ‖Ax‖ + ε‖A‖", at_most(&norm, on_net + epsilon * &norm))
    }

    /// The net has a point x with ⟨x, u⟩ ≥ 1 - ε²/2 for the top singular vector u, and ‖Ax‖ ≥ ‖A‖⟨x, u⟩.
    fn stronger(&self, ours: &mut Proof) -> Outcome {
        let bound = self.greatest_on_net() / cosine(&self.epsilon);
        ours.step("cosine", "‖A‖ ≤ max_{x∈N} ‖Ax‖ / (1 - ε²/2)", at_most(operator_norm(&self.a), bound))
    }

    /// Half the operators keep only their first column, which is the direction that the tight net misses most.
    fn generate(tape: &mut Tape) -> Self {
        let (d, m) = (tape.size(1..=3), tape.size(1..=3));
        let a = tape.matrix(d, m).resized(d, if tape.one_in(2) { 1 } else { m }).resized(d, m);
        let (epsilon, net) = radius_and_net(tape, m, &RADIUS_RANGE);
        Self { a, v: unit_vector(tape, m), epsilon, net }
    }

    fn example() -> Option<Self> {
        let (v, epsilon) = (Vector::from([5, 12]) / ratio(13, 1), ratio(4, 5));
        Some(Self { a: Matrix::from([[1, 1], [0, 1]]), v, net: net(2, &epsilon), epsilon })
    }

    fn scope(scope: &mut Scope) -> Vec<Self> {
        let a = scope.matrices("A", (2, 2), [-2, -1, 0, 1, 2]);
        let v = scope.values("v", [Vector::from([5, 12]) / ratio(13, 1)]);
        iproduct!(a, v, small_nets(scope)).map(|(a, v, (epsilon, net))| Self { a, v, epsilon, net }).collect()
    }
}

impl Operator {
    fn greatest_on_net(&self) -> Real {
        Real::from(self.net.iter().map(|x| (&self.a * x).norm_squared()).max().unwrap_or_default()).sqrt()
    }
}

pub(super) fn length(v: &Vector) -> Real {
    Real::from(v.norm_squared()).sqrt()
}

/// 1 - ε²/2, the least inner product of two unit vectors within ε of each other.
pub(super) fn cosine(epsilon: &Rational) -> Rational {
    1 - epsilon.squared() / 2
}

/// The point of a net on the sphere that is nearest to a direction.
pub(super) fn nearest(net: &[Vector], direction: &Vector) -> Vector {
    net.iter().max_by_key(|x| x.dot(direction)).cloned().unwrap_or_default()
}

pub(super) fn require_shape(given: &mut Given, a: &Matrix) -> Outcome {
    given.require((1..=6).contains(&a.height()) && (1..=6).contains(&a.width()), "A has 1 to 6 rows and columns")
}

/// 0 < ε < 1, of which the text leaves the second half unsaid.
pub(super) fn assume_radius(given: &mut Given, epsilon: &Rational, slip: &'static Erratum) -> Outcome {
    given.require(epsilon.is_positive(), "ε is positive")?;
    if given.as_printed(slip) { Ok(()) } else { given.assume("small-radius", "ε < 1", below(epsilon, 1)) }
}

pub(super) fn assume_net(given: &mut Given, net: &[Vector], n: usize, epsilon: &Rational) -> Outcome {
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
pub(super) fn radius(tape: &mut Tape, n: usize, slip: &Erratum) -> Rational {
    if tape.breaks("small-radius") || tape.as_printed(slip) {
        tape.pick(&[ratio(3, 2), ratio(3, 1), ratio(6, 5)])
    } else {
        net_radius(tape, n)
    }
}

/// One net of the circle in four has a hole of exactly ε, around the first axis.
pub(super) fn radius_and_net(tape: &mut Tape, n: usize, slip: &Erratum) -> (Rational, Vec<Vector>) {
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

pub(super) fn small_nets(scope: &mut Scope) -> Vec<(Rational, Vec<Vector>)> {
    let radii = scope.values("ε", [ratio(1, 4), ratio(1, 2), ratio(4, 5)]);
    scope.fixed("one certified net of the circle for each ε");
    radii.into_iter().map(|epsilon| (epsilon.clone(), net(2, &epsilon))).collect()
}
