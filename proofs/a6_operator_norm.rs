//! Proposition A.6. The norm of an operator is nearly attained on a net.
//!
//! The paper cites it. The steps here are the usual argument, for the unit vector v that an instance gives. We
//! check it for any certified net, which includes the smallest.

use shatterproof::generate::unit_vector;
use shatterproof::prelude::*;
use shatterproof::theory::operator_norm;

use super::limits::require_short_numbers;
use super::nets::{assume_net, assume_radius, cosine, length, nearest, net, radius_and_net, require_shape, small_nets};

pub fn claim() -> Claim {
    Claim::new::<Operator>(
        "A.6",
        "Operator norm from a net",
        "Let $A$ be a $d × m$ matrix, let $0 < ε < 1$, and let $N$ be an $ε$-net of the unit sphere of $ℝ^m$. Then \
         $‖A‖ ≤ max_{x ∈ N} ‖Ax‖/(1 - ε)$.",
    )
    .source("proofs/a6_operator_norm.rs", include_str!("a6_operator_norm.rs"))
    .source("proofs/nets.rs", include_str!("nets.rs"))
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
