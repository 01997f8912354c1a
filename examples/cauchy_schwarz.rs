//! A true lemma: `cargo run --example cauchy_schwarz -- check`.

use shatterproof::prelude::*;

#[derive(Serialize, Deserialize)]
struct Pair {
    u: Vector,
    v: Vector,
}

impl Part for Pair {
    fn generate(tape: &mut Tape) -> Self {
        let n = tape.size(1..=5);
        let u = tape.vector(n);
        // Parallel vectors give equality, and chance alone would seldom draw them.
        let v = if tape.one_in(4) { tape.rational() * &u } else { tape.vector(n) };
        Self { u, v }
    }

    fn hypotheses(&self, given: &mut Given) -> Outcome {
        given.require(self.u.len() == self.v.len(), "u and v have one length")
    }

    fn statement(&self, claim: &mut Proof) -> Outcome {
        let Self { u, v } = self;
        let product = u.norm_squared() * v.norm_squared();
        claim.step("inequality", "⟨u, v⟩² ≤ ‖u‖²‖v‖²", at_most(u.dot(v).squared(), product))
    }
}

fn claim() -> Claim {
    Claim::new::<Pair>("cs", "Cauchy-Schwarz", "For all $u, v ∈ ℝⁿ$, $⟨u, v⟩² ≤ ‖u‖²‖v‖²$.")
}

fn main() -> std::process::ExitCode {
    shatterproof::cli::run([claim()])
}

#[test]
fn cauchy_schwarz_holds() {
    shatterproof::suite::assert_holds(&claim());
}
