//! Proposition A.5. The sphere of Rⁿ has an ε-net of at most 2n(1 + 2/ε)ⁿ⁻¹ points.
//!
//! The paper cites it. The steps here are the usual volume argument, on a net that is also ε-separated.

use shatterproof::generate::net_radius;
use shatterproof::prelude::*;
use shatterproof::theory::{is_net, minimal_net_size, shell_bound};

use super::limits::require_short_numbers;
use super::nets::{net, require_net};

pub fn claim() -> Claim {
    Claim::new::<Sphere>(
        "A.5",
        "The size of a net",
        "Let $Nₙ(ε)$ be a smallest subset of the unit sphere of $ℝⁿ$ that comes within $ε$ of all its points. For \
         every $ε > 0$, $|Nₙ(ε)| ≤ 2n(1 + 2/ε)^{n-1}$.",
    )
    .source("proofs/a5_net_size.rs", include_str!("a5_net_size.rs"))
}

#[derive(Serialize, Deserialize)]
struct Sphere {
    n: usize,
    epsilon: Rational,
}

/// 2n(1 + 2/ε)ⁿ⁻¹.
pub(super) fn net_size_bound(n: usize, epsilon: &Rational) -> Real {
    Real::from(2 * n) * (1_i64 + 2 / Real::from(epsilon)).pow(n - 1)
}

impl Part for Sphere {
    fn hypotheses(&self, given: &mut Given) -> Outcome {
        require_short_numbers(given, self)?;
        require_net(given, self.n, &self.epsilon)
    }

    /// Any net that is small enough settles the instance. Its covering is certified afresh, from every facet of
    /// its hull, and no volume is used.
    fn statement(&self, claim: &mut Proof) -> Outcome {
        claim.trust("Dimensions above $6$, and radii below those at which a net is built: there the cited bound stands unchecked.");
        let Self { n, epsilon } = self;
        let net = net(*n, epsilon);
        let points = claim.define("N, one point a row", Matrix::from_rows(*n, net.clone()));
        claim.step("covers", "N is an ε-net", holds(is_net(&net, *n, epsilon), points))?;
        claim.step("size", "|Nₙ(ε)| ≤ |N| ≤ 2n(1 + 2/ε)ⁿ⁻¹", at_most(net.len(), net_size_bound(*n, epsilon)))
    }

    fn proof(&self, proof: &mut Proof) -> Outcome {
        proof.note("The paper cites the bound without a proof, so the steps are the usual argument by volume.");
        let Self { n, epsilon } = self;
        let net = net(*n, epsilon);
        let closest = (0..net.len()).flat_map(|i| (0..i).map(move |j| (i, j))).map(|(i, j)| net[i].dot(&net[j])).max();
        let apart = closest.map(|cosine| above(2 - 2 * cosine, epsilon.squared()));
        proof.step("separated", "‖x - x'‖² > ε² for distinct x and x' in N", all(apart))?;

        let (has_shell, shell) = (*epsilon <= ratio(2, 1), shell_bound(*n, epsilon));
        proof.step_if(has_shell, "volume", "if ε ≤ 2, |N| ≤ (2/ε + 1)ⁿ - (2/ε - 1)ⁿ", || {
            at_most(net.len(), &shell)
        })?;
        let text = "if ε ≤ 2, (2/ε + 1)ⁿ - (2/ε - 1)ⁿ ≤ 2n(1 + 2/ε)ⁿ⁻¹";
        proof.step_if(has_shell, "mean-value", text, || at_most(&shell, net_size_bound(*n, epsilon)))?;
        proof.step_if(!has_shell, "one-point", "if ε > 2, |N| = 1", || equal(net.len(), 1))
    }

    /// For ε < √2, the convex hull of a cap of radius ε lies in the half-ball on the same base, whose radius is at
    /// most ε. A convex body has no more surface than one that holds it, so the cap is at most εⁿ⁻¹/2 of the sphere.
    /// This is the lower bound on |Nₙ(ε)| that the checks of Lemma A.8 and Theorem 6.2 rest on.
    fn stronger(&self, ours: &mut Proof) -> Outcome {
        let Self { n, epsilon } = self;
        ours.define("|Nₙ(ε)|", minimal_net_size(*n, epsilon));
        let caps = || at_least(net(*n, epsilon).len(), 2 / Real::from(epsilon).pow(n - 1));
        ours.step_if(epsilon.squared() < ratio(2, 1), "caps", "if ε < √2, |N| ≥ 2/εⁿ⁻¹", caps)
    }

    fn generate(tape: &mut Tape) -> Self {
        let n = tape.size(1..=6);
        let wide = tape.one_in(3);
        let epsilon = match n {
            ..=2 if !wide => ratio(tape.integer(1..=12), tape.integer(1..=12)),
            ..=4 if !wide => net_radius(tape, n),
            _ => ratio(tape.integer(12..=24), 10),
        };
        Self { n, epsilon }
    }

    fn example() -> Option<Self> {
        Some(Self { n: 2, epsilon: ratio(1, 2) })
    }

    fn scope(scope: &mut Scope) -> Vec<Self> {
        let (n, epsilon) = (scope.values("n", 1..=3), scope.values("ε", (2..=10).map(|quarters| ratio(quarters, 4))));
        iproduct!(n, epsilon).map(|(n, epsilon)| Self { n, epsilon }).collect()
    }

    fn figure(&self) -> Option<Figure> {
        let radius = self.epsilon.approximate();
        let points: Vec<_> =
            net(self.n, &self.epsilon).iter().map(|x| [x[0].approximate(), x[x.len() - 1].approximate()]).collect();
        let circle = |[x, y]: [f64; 2], radius: f64| {
            let angles = (0..=90).map(|step| f64::from(step) * std::f64::consts::TAU / 90.0);
            angles.map(move |angle| [x + radius * angle.cos(), y + radius * angle.sin()])
        };
        let series = vec![
            Series::new("within ε of one point", Mark::Region, circle(*points.first()?, radius)),
            Series::new("the unit circle", Mark::Line, circle([0.0, 0.0], 1.0)),
            Series::new("the net", Mark::Dots, points),
        ];
        let caption = format!("A certified net of rational points for $ε = {}$.", self.epsilon);
        (self.n == 2).then_some(Figure { caption, labels: ["x₁", "x₂"], axes: Axes::Equal, series })
    }
}
