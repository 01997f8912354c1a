//! The line that "follows from Proposition A.5". Both sides of each term share an exponential factor, which is left out.

use shatterproof::generate::net_radius;
use shatterproof::prelude::*;
use shatterproof::theory::{minimal_net_size, separated_net};

use super::super::a5_net_size::net_size_bound;
use super::super::limits::require_short_numbers;

#[derive(Serialize, Deserialize)]
pub struct NetSizes {
    d: usize,
    #[serde(rename = "L")]
    l: Rational,
    m: usize,
    epsilon: Rational,
}

const NET_DIMENSION: Erratum = Erratum {
    name: "net-dimension",
    kind: ErratumKind::Step,
    printed: "By Proposition A.5, $2|N_m(1/2)||N_d(1/2)| ≤ 4βL² 5^{(1 + β)L - 1}$, where $m = βL$.",
    why: "The trace $L$ has taken the place of the dimension $d$, which no hypothesis limits. For $Σ = I/3$ in \
          dimension $6$ and $m = 1$ the right side is $200$. The left is at least $256$, since a cap of radius $1/2$ \
          is at most $1/64$ of that sphere. It fails for every $β$ and $L$ once $d$ is large.",
    repair: "Use a form of Lemma A.8 with one net, $P[‖√(Σ)Y‖ ≥ t] ≤ |N_m(ε)| 2^{L/2} exp(-(1 - ε)²t²/(4B²))$, in which $d$ does not appear.",
    corrected_in: Some("Lemma 27 of the journal version has no net in dimension $d$."),
    counterexample: include_str!("../counterexamples/t6_2-net-dimension.json"),
};

impl Part for NetSizes {
    const NAME: &'static str = "net-sizes";
    const ABOUT: &'static str = "the sizes of the nets, for a dimension d and a trace L ≤ d";
    const WEIGHT: usize = 4;

    fn hypotheses(&self, given: &mut Given) -> Outcome {
        let Self { d, l, m, epsilon } = self;
        given.require(
            *m >= 1 && Rational::from(*m) < *l && *l <= Rational::from(*d) && *d <= 64,
            "1 ≤ m < L ≤ d ≤ 64",
        )?;
        given.require(epsilon.is_positive(), "ε is positive")?;
        require_short_numbers(given, self)
    }

    /// These numbers are no sample.
    fn statement(&self, _: &mut Proof) -> Outcome {
        Ok(())
    }

    fn proof(&self, proof: &mut Proof) -> Outcome {
        let (Self { d, l, m, epsilon }, half) = (self, ratio(1, 2));
        proof.uses("A.5");
        // Where no net is built, all that is known of its size is the proposition's own argument.
        let (is_built, text) = (separated_net(*m, epsilon).is_some(), "|N_m(ε)| ≤ 2βL(1 + 2/ε)^(βL - 1), where βL = m");
        proof.step_if(is_built, "first-size", text, || {
            at_most(minimal_net_size(*m, epsilon), net_size_bound(*m, epsilon))
        })?;
        let small_net = proof.define("|N_m(1/2)|", minimal_net_size(*m, &half));
        let bound = Rational::from(4 * m) * l * Real::from(5).pow(Rational::from(m - 1) + l);
        if proof.as_printed(&NET_DIMENSION) {
            let large_net = proof.define("|N_d(1/2)|", minimal_net_size(*d, &half));
            proof.step(
                "second-size",
                "2|N_m(1/2)||N_d(1/2)| ≤ 4βL² 5^((1 + β)L - 1)",
                at_most(2 * small_net * large_net, bound),
            )
        } else {
            let count = small_net * Real::from(2).pow(l / 2);
            proof.step("second-size", "|N_m(1/2)| 2^(L/2) ≤ 4βL² 5^((1 + β)L - 1)", at_most(count, bound))
        }
    }

    fn generate(tape: &mut Tape) -> Self {
        let m = tape.size(1..=4);
        let l = m + tape.size(1..=4);
        Self { d: l + tape.size(0..=20), l: l.into(), m, epsilon: net_radius(tape, 2) }
    }

    fn example() -> Option<Self> {
        Some(Self { d: 5, l: 4.into(), m: 2, epsilon: ratio(1, 4) })
    }

    fn scope(scope: &mut Scope) -> Vec<Self> {
        let (d, l, m) = (scope.values("d", 5..=12), scope.values("L", 3..=5), scope.values("m", 1..=2));
        let epsilon = scope.values("ε", [ratio(1, 10), ratio(1, 2)]);
        iproduct!(d, l, m, epsilon).map(|(d, l, m, epsilon)| Self { d, l: l.into(), m, epsilon }).collect()
    }
}
