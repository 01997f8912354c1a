//! Lemma A.11. The squared length of √ΣYx is exponentially unlikely to fall far below its mean L.
//!
//! The paper says only that α and η exist. The statement is checked with our constants, and the proof with
//! those that it gets from Lemma A.10. We write T for ‖√ΣYx‖², T[j] for block j's share of it, and L' for the
//! number that the last chain takes as a lower bound on |J|.

use shatterproof::generate::{standard_law, unit_vector};
use shatterproof::prelude::*;
use shatterproof::theory::{Block, Law};

use super::a2_weighted_sum::partition;

use super::a10_independent_sum::constants;
use super::limits::{outcomes, require_outcomes, require_short_numbers};
use super::random::{assume_standard_entries, kurtosis_bound, spoiled_entry, tail_figure};

pub fn claim() -> Claim {
    Claim::new::<Entries>(
        "A.11",
        "An exponential lower tail",
        "Let the $d × m$ matrix $Y$, $m ≤ d$, have independent entries with mean $0$, variance $1$ and fourth \
         moment at most $B$. Let $Σ = diag(λ)$ with $0 ≤ λᵢ ≤ 1$, let $L = tr Σ$, and let $x$ be a unit vector. Then \
         $P[‖√(Σ)Yx‖² ≤ αL] ≤ η^{2L}$ for some $α > 0$ and $0 < η < 1$ that depend only on $B$. We check it with \
         $α = 1/2$ and $η = 16M/(16M + 1)$, where $M = max(B, 3)$.",
    )
    .one_cause(&BLOCK_COUNT, &[LAST_CHAIN])
    .source("proofs/a11_lower_tail.rs", include_str!("a11_lower_tail.rs"))
}

#[derive(Serialize, Deserialize)]
struct Entries {
    #[serde(rename = "Y")]
    y: Vec<Vec<Law>>,
    lambda: Vector,
    x: Vector,
    #[serde(rename = "B")]
    b: Rational,
}

const BLOCK_COUNT: Erratum = Erratum {
    name: "block-count",
    kind: ErratumKind::Step,
    printed: "The set $J$ of blocks heavier than $1/2$ has $|J| ≥ L$.",
    why: "One block may weigh $1/2$ or less. It counts in $L$ and not in $J$: for $λ = (1/2)$ the line reads $0 ≥ 1/2$.",
    repair: "$|J| ≥ L - 1/2$.",
    corrected_in: Some("Lemma 28 of the journal version has the threshold $α(tr Σ - 1)$."),
    counterexample: include_str!("counterexamples/a11-block-count.json"),
};

const LAST_CHAIN: Erratum = Erratum {
    name: "last-chain",
    kind: ErratumKind::Step,
    printed: "$P[‖√(Σ)Yx‖² < αL] ≤ P[‖√(Σ)Yx‖² < α|J|] ≤ η^{|J|} ≤ η^L$.",
    why: "Both ends need $|J| ≥ L$. For $λ = (1/2)$ the set $J$ is empty, so the last inequality reads \
          $1 ≤ √(η)$. If also $Y$ is $0$ with probability $3/4$, the first reads $3/4 ≤ 0$.",
    repair: "If $J$ is not empty, use $2L/3 ≤ |J|$ in place of $L$. If it is, there is one block, and Lemma A.9 is enough.",
    corrected_in: None,
    counterexample: include_str!("counterexamples/a11-last-chain.json"),
};

const BLOCK_ROOT: Erratum = Erratum {
    name: "block-root",
    kind: ErratumKind::Slip,
    printed: "Block $j$ contributes $‖Σ[j]Y[j]x‖²$.",
    why: "That squares each $λᵢ$: for $λ = (1/2)$ and one random sign it gives $1/4$ in place of $1/2$.",
    repair: "$‖√(Σ[j])Y[j]x‖²$.",
    corrected_in: Some("The journal version corrects it, in the proof of its Lemma 28."),
    counterexample: include_str!("counterexamples/a11-block-root.json"),
};

/// exp(-L/(8M)), our bound on P[‖√ΣYx‖² ≤ L/2].
pub(super) fn lower_tail_bound(l: &Rational, big_m: &Rational) -> Real {
    Real::from(-l / (8 * big_m)).exp()
}

impl Part for Entries {
    fn hypotheses(&self, given: &mut Given) -> Outcome {
        let Self { y, lambda, x, b } = self;
        let (d, m) = (lambda.len(), x.len());
        given.require((1..=32).contains(&d) && (1..=8).contains(&m), "λ has 1 to 32 entries, and x has 1 to 8")?;
        given.require(y.len() == d && y.iter().all(|row| row.len() == m), "Y has a row for each λᵢ, as long as x")?;
        given.require(!lambda.iter().any(Rational::is_negative), "no λᵢ is negative, since Σ has a square root")?;
        given.require(b.is_positive(), "B is positive")?;
        require_short_numbers(given, self)?;
        require_outcomes(given, y.iter().map(outcomes).fold(0, usize::saturating_add))?;
        require_outcomes(given, Law::sum_size_bound(&self.weighted_rows(lambda)))?;

        given.assume("few-columns", "m ≤ d", at_most(m, d))?;
        assume_standard_entries(given, &y.concat(), b)?;
        given.assume("small-weights", "λᵢ ≤ 1", at_most(lambda, 1))?;
        given.assume("unit-vector", "‖x‖² = 1", equal(x.norm_squared(), 1))
    }

    fn statement(&self, claim: &mut Proof) -> Outcome {
        claim.explicit_form();
        claim.trust("That some $α$ and $η$ serve every $d$, $m$ and law: an instance tests only explicit constants.");
        let l = claim.define("L = tr Σ", self.lambda.sum());
        let bound = Real::from(self.our_eta()).pow(2 * &l);
        let text = "P[‖√ΣYx‖² ≤ L/2] ≤ (16M/(16M + 1))^(2L), where M = max(B, 3)";
        claim.step("lower-tail", text, probability_at_most(self.total().at_most(&(l / 2)), bound))
    }

    fn proof(&self, proof: &mut Proof) -> Outcome {
        let (l, total) = (self.lambda.sum(), self.total());
        let blocks = partition(proof, &self.lambda)?;
        let weights = proof.erratum(&BLOCK_ROOT, self.lambda.map(Rational::squared), self.lambda.clone());
        let rows = self.weighted_rows(&weights);
        let share = |block: &Block| block.select(&rows).cloned().sum::<Law>();
        proof.step("decomposition", "T = ∑ⱼ T[j], in law", same(&total, &blocks.iter().map(share).sum()))?;

        proof.uses("A.9");
        proof.note(
            "A block need not have i.i.d. columns, nor as many rows as columns. The proof of Lemma A.9 uses neither.",
        );
        proof.note(
            "The text applies Lemma A.9 to every block. One of weight $Lⱼ = 0$ is left out here, since the bound is \
             false for it; the proof goes on to use only the blocks heavier than $1/2$.",
        );
        let mu = proof.define("μ = 1 - 1/(196B)", 1 - 1 / (196 * &self.b));
        let small = |block: &Block, level: Rational| probability_at_most(share(block).at_most(&level), &mu);
        let halves =
            blocks.iter().filter(|block| block.weight.is_positive()).map(|block| small(block, &block.weight / 2));
        proof.step("each-block", "P[T[j] ≤ Lⱼ/2] ≤ μ, where Lⱼ > 0", all(halves))?;
        let heavy = blocks.iter().filter(|block| block.weight > ratio(1, 2));
        let j = proof.define("|J| = the number of blocks with Lⱼ > 1/2", Rational::from(heavy.clone().count()));
        let quarters = heavy.clone().map(|block| small(block, ratio(1, 4)));
        proof.step("heavy-blocks", "P[T[j] ≤ 1/4] ≤ μ for j in J", all(quarters))?;
        if proof.as_printed(&BLOCK_COUNT) {
            proof.step("block-count", "|J| ≥ L", at_least(&j, &l))?;
        } else {
            proof.step("block-count", "|J| ≥ L - 1/2", at_least(&j, &l - ratio(1, 2)))?;
        }

        proof.uses("A.10");
        let (alpha, eta) = constants(&ratio(1, 4), &mu);
        let (alpha, eta) = (proof.define("α", alpha), proof.define("η", Real::from(eta)));
        let (reach, chained) = if proof.as_printed(&LAST_CHAIN) {
            (proof.define("L' = L", l.clone()), true)
        } else {
            (proof.define("L' = 2L/3", ratio(2, 3) * &l), j.is_positive())
        };
        let (below_j, heavy_below_j) =
            (total.below(&(&alpha * &j)), heavy.map(share).sum::<Law>().below(&(&alpha * &j)));
        proof.step_if(chained, "higher-level", "P[T < αL'] ≤ P[T < α|J|]", || {
            at_most(total.below(&(&alpha * &reach)), &below_j)
        })?;
        proof.step("fewer-blocks", "P[T < α|J|] ≤ P[∑_{j∈J} T[j] < α|J|]", at_most(&below_j, &heavy_below_j))?;
        proof.step(
            "independent-blocks",
            "P[∑_{j∈J} T[j] < α|J|] ≤ η^|J|",
            probability_at_most(heavy_below_j, eta.pow(&j)),
        )?;
        proof.step_if(chained, "last-power", "η^|J| ≤ η^{L'}", || at_most(eta.pow(&j), eta.pow(&reach)))?;
        proof.step_if(!chained, "one-block", "if J is empty, μ ≤ η^{L'}", || at_most(&mu, eta.pow(&reach)))?;

        proof.note("The proof ends with $<$ and $η^L$, and the statement has $≤$ and $η^{2L}$. Halve $α$, and take a root of $η$.");
        let small = total.at_most(&(alpha * &reach / 2));
        proof.step("conclusion", "P[T ≤ αL'/2] ≤ η^{L'}", probability_at_most(small, eta.pow(reach)))
    }

    /// No partition is needed. With Tᵢ = (Yx)ᵢ², e^(-u) ≤ 1 - u + u²/2 and λᵢ ≤ 1 give
    /// E exp(-sλᵢTᵢ) ≤ exp(-sλᵢ + s²λᵢM/2). Multiply, and apply Markov's inequality at s = 1/(2M).
    fn stronger(&self, ours: &mut Proof) -> Outcome {
        let (l, big_m) = (self.lambda.sum(), kurtosis_bound(&self.b));
        let s = ours.define("s = 1/(2M)", (2_i64 * &big_m).recip());
        let rows = self.weighted_rows(&self.lambda);
        let each = rows.iter().zip(&self.lambda).map(|(row, lambda)| {
            at_most(Real::from(row.mgf(&-&s)), Real::from(lambda * (s.squared() * &big_m / 2 - &s)).exp())
        });
        ours.step("laplace", "E exp(-sλᵢTᵢ) ≤ exp(-sλᵢ + s²λᵢM/2)", all(each))?;
        let (small, bound) = (self.total().at_most(&(&l / 2)), lower_tail_bound(&l, &big_m));
        ours.step("explicit", "P[T ≤ L/2] ≤ exp(-L/(8M))", probability_at_most(small, &bound))?;
        ours.step(
            "as-a-power",
            "exp(-L/(8M)) ≤ (16M/(16M + 1))^(2L)",
            at_most(bound, Real::from(self.our_eta()).pow(2 * l)),
        )
    }

    /// Beyond three rows, all the rows are alike and the weights repeat, so that the outcomes stay few.
    fn generate(tape: &mut Tape) -> Self {
        let d = tape.size(1..=6);
        let m = if tape.breaks("few-columns") { 2 } else { tape.size(1..=d.min(2)) };
        let entry = |tape: &mut Tape| standard_law(tape).map(|value| spoiled_entry(tape, value));
        let (y, lambda) = if d <= 3 {
            (tape.list(d, |tape| tape.list(m, entry)), tape.list(d, Tape::proportion))
        } else {
            (vec![vec![entry(tape); m]; d], tape.list(d, |tape| tape.pick(&[ratio(1, 1), ratio(1, 2), ratio(2, 3)])))
        };
        let lambda = Rational::from(if tape.breaks("small-weights") { 100 } else { 1 }) * Vector::from(lambda);
        let fourth = y.iter().flatten().map(|entry| entry.moment(4)).fold(Rational::ONE, Rational::max);
        let b = if tape.breaks("fourth-moment") { Rational::ONE } else { fourth };
        let x = unit_vector(tape, m) / Rational::from(if tape.breaks("unit-vector") { 2 } else { 1 });
        Self { y, lambda, x, b }
    }

    fn example() -> Option<Self> {
        let lambda = Vector::from([ratio(1, 1), ratio(1, 2), ratio(1, 2), ratio(1, 2)]);
        let x = Vector::from([ratio(3, 5), ratio(4, 5)]);
        Some(Self { y: vec![vec![Law::signs(); 2]; 4], lambda, x, b: 1.into() })
    }

    fn scope(scope: &mut Scope) -> Vec<Self> {
        let laws = [Law::signs(), Law::sparse(2, ratio(1, 4)), Law::either(ratio(-1, 2), ratio(2, 1), ratio(1, 5))];
        let entries = scope.lists("the entries of the 2 × 2 matrix Y", 4, &laws);
        let lambda = scope.vectors("λ", 2, [ratio(0, 1), ratio(1, 2), ratio(2, 3), ratio(1, 1)]);
        let x = scope.values("x", [[5, 0], [3, 4], [4, -3]].map(|x| Vector::from(x) / ratio(5, 1)));
        let b = scope.values("B", [ratio(4, 1)]);
        iproduct!(entries, lambda, x, b)
            .map(|(entries, lambda, x, b)| Self { y: entries.chunks(2).map(Vec::from).collect(), lambda, x, b })
            .collect()
    }

    fn figure(&self) -> Option<Figure> {
        let (total, l, big_m) = (self.total(), self.lambda.sum(), kurtosis_bound(&self.b));
        let stacked = std::iter::successors(Some(total.clone()), |sum| Some(sum.convolve(&total)));
        let laws: Vec<_> = stacked.take(if total.values().len() <= 8 { 12 } else { 1 }).collect();
        let traces: Vec<_> = (1..=laws.len()).map(|copies| Rational::from(copies) * &l).collect();
        let exact = |trace: &Rational| laws[traces.partition_point(|t| t < trace)].at_most(&(trace / 2)).into();
        Some(tail_figure(
            "The chance that $‖√(Σ)Yx‖² ≤ L/2$ as copies of these rows are added, under the bound.",
            "L",
            &traces,
            &[("exact", &exact), ("our exp(-L/(8M))", &|trace| lower_tail_bound(trace, &big_m))],
        ))
    }
}

impl Entries {
    /// The law of cᵢ(Yx)ᵢ² for each row.
    fn weighted_rows(&self, weights: &Vector) -> Vec<Law> {
        self.y.iter().zip(weights).map(|(row, c)| Law::linear_combination(&self.x, row).squared().scaled(c)).collect()
    }

    /// The law of ‖√ΣYx‖².
    fn total(&self) -> Law {
        self.weighted_rows(&self.lambda).into_iter().sum()
    }

    fn our_eta(&self) -> Rational {
        let scale = 16_i64 * kurtosis_bound(&self.b);
        &scale / (&scale + 1)
    }
}
