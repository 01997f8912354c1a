//! Proposition A.7. The length of a vector is nearly its greatest inner product with a net.
//!
//! The paper cites it. The steps here are the usual argument, with z = Ax. We check it for any certified net,
//! which includes the smallest.

use shatterproof::prelude::*;

use super::limits::require_short_numbers;
use super::nets::{assume_net, assume_radius, cosine, length, nearest, net, radius_and_net, require_shape, small_nets};

pub fn claim() -> Claim {
    Claim::new::<Image>(
        "A.7",
        "Vector length from a net",
        "Let $A$ be a $d × m$ matrix, let $0 < ε < 1$, and let $N$ be an $ε$-net of the unit sphere of $ℝ^d$. Then \
         for every $x$, $‖Ax‖ ≤ max_{y ∈ N} ⟨Ax, y⟩/(1 - ε)$.",
    )
    .source("proofs/a7_vector_norm.rs", include_str!("a7_vector_norm.rs"))
}

#[derive(Serialize, Deserialize)]
struct Image {
    #[serde(rename = "A")]
    a: Matrix,
    x: Vector,
    epsilon: Rational,
    net: Vec<Vector>,
}

const RADIUS_RANGE: Erratum = Erratum {
    name: "radius-range-in-a7",
    kind: ErratumKind::Slip,
    printed: "No range is given for $ε$.",
    why: "Above $1$ the factor $1/(1 - ε)$ is negative: for $Ax = (1)$ and $ε = 2$ the bound reads $1 ≤ -1$.",
    repair: "Assume $ε < 1$.",
    corrected_in: None,
    counterexample: include_str!("counterexamples/a7-radius-range.json"),
};

impl Part for Image {
    fn hypotheses(&self, given: &mut Given) -> Outcome {
        let Self { a, x, epsilon, net } = self;
        require_shape(given, a)?;
        given.require(x.len() == a.width(), "x has an entry for each column of A")?;
        require_short_numbers(given, self)?;
        assume_radius(given, epsilon, &RADIUS_RANGE)?;
        assume_net(given, net, a.height(), epsilon)
    }

    fn statement(&self, claim: &mut Proof) -> Outcome {
        let bound = self.greatest_on_net() / (1 - &self.epsilon);
        claim.step("length", "‖Ax‖ ≤ max_{y∈N} ⟨Ax, y⟩ / (1 - ε)", at_most(length(&(&self.a * &self.x)), bound))
    }

    fn proof(&self, proof: &mut Proof) -> Outcome {
        proof.note("The paper cites the bound without a proof, so the steps are the usual argument.");
        let z = proof.define("z = Ax", &self.a * &self.x);
        if z.is_zero() {
            return Ok(());
        }
        let y = proof.define("y = the point of N nearest to z/‖z‖", nearest(&self.net, &z));
        let (norm, product) = (length(&z), z.dot(&y));
        let distance_squared = 1 + y.norm_squared() - 2 * &product / &norm;
        proof.step("near", "‖z/‖z‖ - y‖² ≤ ε²", at_most(distance_squared, self.epsilon.squared()))?;
        proof.step("cauchy-schwarz", "⟨z, z/‖z‖ - y⟩ ≤ ε‖z‖", at_most(&norm - &product, &self.epsilon * &norm))?;
        proof.step("rearrange", "(1 - ε)‖z‖ ≤ ⟨z, y⟩", at_most((1 - &self.epsilon) * norm, product))
    }

    /// For unit vectors ‖u - y‖² = 2 - 2⟨u, y⟩, so the point y nearest to u = Ax/‖Ax‖ has ⟨u, y⟩ ≥ 1 - ε²/2.
    fn stronger(&self, ours: &mut Proof) -> Outcome {
        let bound = self.greatest_on_net() / cosine(&self.epsilon);
        ours.step("cosine", "‖Ax‖ ≤ max_{y∈N} ⟨Ax, y⟩ / (1 - ε²/2)", at_most(length(&(&self.a * &self.x)), bound))
    }

    /// A third of the images lie on the first axis, which is the direction that the tight net misses most.
    fn generate(tape: &mut Tape) -> Self {
        let (d, m) = (tape.size(1..=3), tape.size(1..=3));
        let a = tape.matrix(d, m).resized(if tape.one_in(3) { 1 } else { d }, m).resized(d, m);
        let (epsilon, net) = radius_and_net(tape, d, &RADIUS_RANGE);
        Self { a, x: tape.vector(m), epsilon, net }
    }

    fn example() -> Option<Self> {
        let epsilon = ratio(4, 5);
        Some(Self { a: Matrix::from([[1, 1], [0, 2]]), x: Vector::from([1, 2]), net: net(2, &epsilon), epsilon })
    }

    fn scope(scope: &mut Scope) -> Vec<Self> {
        let (a, x) = (scope.matrices("A", (2, 2), [-1, 0, 2]), scope.vectors("x", 2, [-1, 0, 1, 3]));
        iproduct!(a, x, small_nets(scope)).map(|(a, x, (epsilon, net))| Self { a, x, epsilon, net }).collect()
    }
}

impl Image {
    fn greatest_on_net(&self) -> Real {
        let image = &self.a * &self.x;
        self.net.iter().map(|y| image.dot(y)).max().unwrap_or_default().into()
    }
}
