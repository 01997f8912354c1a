//! A plausible lemma that is false: `cargo run --example matrix_squares -- hunt squares`.

use shatterproof::prelude::*;

#[derive(Serialize, Deserialize)]
struct Ordered {
    a: Matrix,
    b: Matrix,
}

impl Part for Ordered {
    /// Gram matrices are semidefinite, so the hypotheses hold by construction.
    fn generate(tape: &mut Tape) -> Self {
        let n = tape.size(1..=4);
        let a = tape.matrix(n, n).gram();
        Self { b: &a + tape.matrix(n, n).gram(), a }
    }

    fn hypotheses(&self, given: &mut Given) -> Outcome {
        let Self { a, b } = self;
        given.require(
            a.symmetric_size().is_ok_and(|n| b.symmetric_size() == Ok(n)),
            "A, B are symmetric, of one size",
        )?;
        given.assume("positive", "0 ⪯ A", semidefinite_order(Matrix::zeros(a.height(), a.height()), a))?;
        given.assume("ordered", "A ⪯ B", semidefinite_order(a, b))
    }

    fn statement(&self, claim: &mut Proof) -> Outcome {
        claim.step("squares", "A² ⪯ B²", semidefinite_order(&self.a * &self.a, &self.b * &self.b))
    }
}

fn claim() -> Claim {
    Claim::new::<Ordered>("squares", "Squaring keeps the order", "If $0 ⪯ A ⪯ B$, then $A² ⪯ B²$.")
}

fn main() -> std::process::ExitCode {
    shatterproof::cli::run([claim()])
}

#[test]
fn small_integers_refute_it() {
    let found = shatterproof::suite::assert_refuted(&claim(), &Default::default());
    let Ordered { a, b } = serde_json::from_value(found.instance.values()).unwrap();
    assert_eq!(a.shape(), (2, 2));
    assert!(a.beside(&b).entries().iter().all(|entry| entry.to_i64().is_some_and(|n| n.abs() <= 2)), "{a}, {b}");
}
