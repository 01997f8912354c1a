//! Nothing false is proved. The seeded cases here run the bodies of the fuzz targets `prover` and `proof`.

use std::time::Duration;

use shatterproof::harness::{Hunt, Variant, Verdict, hunt};
use shatterproof::lemma::claims;
use shatterproof::prove::{AXIOMS, Options, prove};

use super::mutants::{Choose, edited_certificate, mutant_lemma, random_citation, random_lemma};
use super::oracle::{accepts_only_truth, proves_only_truth};
use super::{lemma, lemmas};

/// How many of so many seeded cases pass a test. `SHATTERPROOF_EFFORT` multiplies their number.
fn passing(cases: u64, case: impl Fn(Choose, u64) -> bool) -> usize {
    let cases = cases * u64::from(shatterproof::suite::effort());
    let passes = |&seed: &u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        case(&mut |count| random.usize(..count), seed)
    };
    let passed = (0..cases).filter(passes).count();
    println!("{passed} of {cases}");
    passed
}

#[test]
fn no_axiom_is_refuted() {
    for axiom in claims(AXIOMS).unwrap() {
        for seed in 0..4 {
            let run = hunt(&axiom, &Variant::default(), &Hunt::new(seed, 8), |_| {}).unwrap();
            assert!(run.verdict() == Verdict::Held, "{}: {:?}", axiom.id, run.verdict());
        }
    }
}

/// The rule for axioms puts any values for their givens, outcome by outcome, which is sound only so.
#[test]
fn no_axiom_speaks_of_chance_or_of_a_family() {
    for line in AXIOMS.lines().map(str::trim).filter(|line| !line.starts_with(['#', 'l']) || line.starts_with("let")) {
        let has_family = line.starts_with(['g', 'l']) && line.contains(" for ");
        let has_chance =
            ["random", "E[", "Pr[", "P[", "Var[", "independent", "iid"].iter().any(|word| line.contains(word));
        assert!(!has_family && !has_chance && !line.starts_with("use"), "{line}");
    }
}

#[test]
fn no_false_lemma_is_proved() {
    let options = Options { time: Duration::from_millis(200), ..Options::default() };
    for lemma in lemmas(include_str!("../lemma/false.lemma")) {
        assert!(prove(&lemma, &options).certificate.is_none(), "{}", lemma.name);
    }
}

#[test]
fn no_near_miss_is_proved() {
    let near_misses = [
        "given A: matrix(m, n);; given B: matrix(n, m);; assume A B = I;; show B A = I",
        "given Q: orthogonal matrix(m, n);; show Q Q' = I",
        "given A: matrix(n, n);; given x, y: vector(n);; show x' A y = y' A x",
        "given A, B, C: matrix(n, n);; show tr(A B C) = tr(B A C)",
        "given A, B: psd matrix(n, n);; show psd(A B)",
        "given A, B: psd matrix(n, n);; show psd(A B + B A)",
        "given A: matrix(n, n);; assume psd(A + A');; show psd(A)",
        "given A: matrix(m, n);; show pd(A' A)",
        "given x: vector(n);; show x' x > 0",
        "given A: psd matrix(n, n);; given x: vector(n);; assume x != 0;; show x' A x > 0",
        "given x: positive vector(n);; show sum(x[i] for i in 2..n) > 0",
        "given x: vector(n);; assume 0 > 1 for i in 2..n;; show x = 0",
        "given x: vector(n);; show max(x[i] for i in 2..n) = max(x[i] for i in 2..n)",
        "given x: vector(n);; show sum(sum(x[i] x[j] for j in 1..n) for i in 1..n) = n x' x",
        "given x: vector(n);; assume x[1] > 0;; show x[i] > 0 for i in 1..n",
        "given x: vector(n);; show x[i + 1] = x[i + 1] for i in 1..n",
        "given x: real;; show 1 / x = 1 / x",
        "given x: real;; show 1 / x > 0 or x <= 0",
        "given A: matrix(n, n);; show 0 A^-1 = 0",
        "given A: matrix(n, n);; show eigmax(A) <= eigmax(A)",
        "given X: random real;; show X > 0 implies E[X] > 0",
        "given X: random real;; show X != 0 implies E[1 / X] = E[1 / X]",
        "given X, Y: random real;; show E[X Y] = E[X] E[Y]",
        "given X, Y: random real;; assume independent(X, Y);; show E[X^2 Y] = E[X]^2 E[Y]",
        "given X: random matrix(n, n);; show E[X]' = E[X]",
        "given X: random real;; show E[sum(X for i in 1..2 if X > 0)] = sum(E[X] for i in 1..2 if X > 0)",
        "given g[i]: vector(d) for i in 1..n;; given w: vector(n);; show norm(sum(w[i] g[i] for i in 1..n)) <= sum(w[i] norm(g[i]) for i in 1..n)",
        "given A: symmetric matrix(n, n);; show eigmax(A) <= tr(A)",
        "given k: real;; let f[t] = tr((4 identity(t))^k) for t in 1..2;; show f[1] = 4^k",
        "let f[t] = sum(ones((t - 1) * (1 / 0) + 1)) for t in 1..1;; show f[1] = 1",
        "let f[t] = sum(ones((t - 1) f[t] + 1)) for t in 1..1;; show f[1] = 1",
        "given x: real;; show sum(vector(1 for i in 1 / x..1 / x + 1)) = sum(vector(1 for i in 1 / x..1 / x + 1))",
        "given x: real;; show sum(ones(1 + 0 * (1 / x))) = 1",
        "given X, Y: random real;; assume iid(X, Y);; show E[X Y] = E[X^2]",
    ];
    let options = Options { time: Duration::from_millis(300), ..Options::default() };
    for lines in near_misses {
        assert!(prove(&lemma(lines), &options).certificate.is_none(), "{lines}");
    }
}

/// Each cited lemma reads "defined" otherwise than the one that cites it.
#[test]
fn a_citation_keeps_the_two_senses_of_defined_apart() {
    let cited = "given x[t]: real for t in 1..T;; given k: integer;; assume x[k] >= 0;; show 1 <= k <= T;; lemma wrong";
    let wider = format!("{cited};; given y[t]: real for t in 0..T;; assume y[0] >= 0;; use test(y, 0);; show 0 >= 1");
    let power = "given A: matrix(n, n);; given k: real;; assume A^k = A^k;; show integer(k);; \
                 lemma wrong;; use test(4, 1/2);; show integer(1/2)";
    let options = Options { time: Duration::from_millis(300), ..Options::default() };
    let size = "given x[s, t]: real for s in 1..0 for t in 1..T;; show T >= 1;; lemma wrong;; \
                let y[s, t] = 1 for s in 1..1 for t in 1..1 + 0 * (1 / 0);; use test(y);; show 0 >= 1";
    for lines in [&wider, power, size] {
        assert!(prove(&lemma(lines), &options).certificate.is_none(), "{lines}");
    }
    let right = format!("{cited};; given y[t]: real for t in 0..T;; assume y[T] >= 0;; use test(y, T);; show T >= 1");
    let options = Options { time: Duration::from_secs(600), ..options };
    assert!(prove(&lemma(&right), &options).certificate.is_some());
}

#[test]
fn random_citations_are_not_both_proved_and_refuted() {
    assert!(passing(40, |choose, seed| proves_only_truth(&random_citation(choose), seed)) > 0);
}

#[test]
fn random_lemmas_are_not_both_proved_and_refuted() {
    assert!(passing(40, |choose, seed| proves_only_truth(&random_lemma(choose), seed)) > 0);
}

#[test]
fn mutants_are_not_both_proved_and_refuted() {
    assert!(passing(40, |choose, seed| proves_only_truth(&mutant_lemma(choose), seed)) > 0);
}

#[test]
fn edited_proofs_have_no_false_step() {
    let is_rejected =
        |choose: Choose, seed| edited_certificate(choose).is_some_and(|it| !accepts_only_truth(&it, seed));
    assert!(passing(60, is_rejected) > 0);
}
