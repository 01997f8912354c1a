use shatterproof::harness::{Truth, Verdict};

use super::{claim, run};

/// Each formula holds, and its negation is false.
#[track_caller]
fn assert_true(definitions: &str, formulas: &[&str]) {
    for formula in formulas {
        assert_eq!(run(&claim(&format!("{definitions};;show {formula}")), 1).verdict(), Verdict::Held, "{formula}");
        let negation = run(&claim(&format!("{definitions};;show not ({formula})")), 1);
        assert_eq!(negation.finding.map(|found| found.relation.truth()), Some(Truth::False), "not {formula}");
    }
}

#[test]
fn operators_bind_as_a_paper_reads_them() {
    assert_true(
        "let x = 3;;let A = [1, 2; 3, 4];;let v = [1; -1]",
        &[
            "-x^2 = -9 and 2^-1 = 0.5 and 1e-2 = 1/100",
            "12 / 2 / 3 = 2 and 12 / 2 * 3 = 18 and 2 x^2 / 3 = 6 and x - 1 - 1 = 1",
            "1 < 2 <= 2 != 3",
            "not 1 > 2 and 2 > 1 or 1 / 0 > 0",
            "(1 > 2 implies 1 / 0 > 0) and (1 > 2 iff 2 > 3)",
            "(if x > 3 then 1 / 0 else 5) = 5",
            "A(v + v)[1] = 2 A and tr(A)(x + 1) = 20",
            "A'^-1 = (A^-1)' and A^0 = I and A^3 = A A A and v'^+ = v / 2",
            "sum(ones(2 max(0, 3 / 2))) = 3 and sum(ones(max(0, sqrt(2))^2)) = 2",
            "vector(i for i in floor(x / 2)..floor(x / 2) + 1) = [1; 2]",
            "v' A v = 0 and A'[1, 2] = 3 and (A v)[2] = -1",
            "|x - 5| |1 - x| = 4 and ‖v‖² = ⟨v, v⟩ and Aᵀ · A⁻¹ = A′ A⁺ and −x ≤ x³",
        ],
    );
}

#[test]
fn functions_have_their_values() {
    assert_true(
        "let A = [2, 1; 1, 2];;let B = [1, 2, 2; 2, 4, 4];;let v = [3; -4]",
        &[
            "floor(-3/2) = -2 and ceil(sqrt(2)) = 2 and mod(-1, 5) = 4 and indicator(1 < 2) = 1",
            "8^(1/3) = 2 and 0^0 = 1 and 0^(1/2) = 0 and (-2)^3 = -8 and 2^sqrt(2) < 2.67",
            "min(3, 1, 2) = 1 and max(v) = 3 and sum(v) = -1 and prod(v) = -12",
            "norm(v) = 5 and norm1(v) = 7 and norminf(v) = 4 and frobenius(B) = sqrt(45)",
            "tr(A) = 4 and det(A) = 3 and det([0, 1; 1, 0]) = -1 and rank(B) = 1 and inv(A) A = I",
            "pinv(B) = B' / 45 and pinv(zeros(2, 3)) = 0 and pinv(0) = 0",
            "diag(A) = 2 ones(2) and diag(v) = [3, 0; 0, -4] and row(B, 2) = [2; 4; 4] and column(B, 1) = [1; 2]",
            "hadamard(v, v) = [9; 16] and kron(v, A) = [3 A; -4 A] and [A, v; v', 0][3, 2] = -4",
            "eig(A, 1) = 3 and eigmin(A) = 1 and sv(B, 2) = 0 and opnorm(B) = nuclear(B)",
            "sqrt(A) sqrt(A) = A and tr(ln(A)) = ln(3) and exp(0 A) = I",
            "ln(81) = 2 ln(9) and sqrt(2) + sqrt(3) = sqrt(5 + 2 sqrt(6))",
        ],
    );
}

#[test]
fn comparisons_and_adjectives_are_about_every_entry() {
    assert_true(
        "let v = [1; 0];;let J = [1, 1; 1, 1]",
        &[
            "v >= 0 and not v > 0 and v != 0 and v != 1 and not v = 1",
            "0 << J and J << 2 I and not J << 1.99 I and not psd([0, 1; 1, 0]) and not psd([1, 1; 0, 1])",
            "psd(J) and not pd(J) and pd(J + I) and not invertible(J) and projection(J / 2) and not projection([1, 1; 0, 0])",
            "unit(v) and probability(v) and decreasing(v) and orthogonal(v) and not orthogonal(v') and not signs(v)",
            "symmetric(J) and not diagonal(J) and positive(J) and integer(J) and not integer(sqrt(2))",
        ],
    );
}

#[test]
fn comprehensions_and_families_run_their_ranges() {
    assert_true(
        "let f[0] = 0;;let f[1] = 1;;let f[t] = f[t - 1] + f[t - 2] for t in 2..2000\
         ;;let w[0] = 0;;let w[t] = w[t - 1] + t for t in 1..3;;let bad[t] = 1 / (t - 1) for t in 1..2\
         ;;let twice(a) = sum(a for i in 1..2)",
        &[
            "sum(i j for i in 1..3 for j in i..3 if j != 2) = 19",
            "sum(i for i in 1..0) = 0 and prod(i for i in 1..0) = 1 and all(1 < 0 for i in 1..0) and not any(1 > 0 for i in 1..0)",
            "sum(identity(2) for i in 1..0) = 0 and prod([1, i; 0, i] for i in 1..2) = [1, 4; 0, 2]",
            "sum(y y' for y in signs(3)) = 8 I",
            "matrix(i - 2 j for i in 1..2 for j in 1..3)[2, 3] = -4 and sum(vector(i for i in 1..5 if i != 2)) = 13",
            "f[10] = 55 and f[2000] > 1e417 and w[3] = 6 and bad[2] = 1",
            "sum(twice(i) for i in 1..3) = 12",
        ],
    );
}

#[test]
fn what_has_no_value_is_undefined_and_not_false() {
    let terms = [
        "1 / 0",
        "sum(ones(1 + 1 / 0 - 1 / 0))",
        "sum(ones(1 + 0 * (1 / 0)))",
        "0 / (sqrt(2)^2 - 2)",
        "0^-1",
        "(-8)^(1/3)",
        "ln(0)",
        "sqrt(-1)",
        "mod(1, 0)",
        "mod(1/2, 2)",
        "tr([1, 1; 1, 1]^-1)",
        "eigmax([1, 1; 0, 1])",
        "tr(sqrt([0, 1; 1, 0]))",
        "eig(identity(2), 3)",
        "max(i for i in 1..0)",
        "[1; 2][3]",
        "[1; 2][3/2]",
        "sum(i for i in 1..5/2)",
        "f[3]",
        "endless[2]",
        "indicator(any(1 / (i - 2) < 0 for i in 1..2))",
    ];
    for term in terms {
        let lines = "let f[t] = t for t in 1..2;;let endless[t] = endless[t - 1] for t in 1..2";
        let shown = run(&claim(&format!("{lines};;show 0 * ({term}) = 0")), 1);
        assert_eq!(shown.finding.map(|found| found.relation.truth()), Some(Truth::Undefined), "{term}");
        let assumed = run(&claim(&format!("{lines};;assume 0 * ({term}) = 0;;show 1 < 0")), 1);
        assert_eq!(assumed.verdict(), Verdict::Undecided, "{term}");
    }
}

#[test]
fn these_lemmas_hold() {
    let lemmas = [
        "given X: random real;;let centred(Z) = Z - E[Z];;show E[centred(X)] = 0 and E[centred(X)^2] = Var[X]",
        "given X: random real;;assume X >= 1;;show Pr[X >= 1] = 1 and P[X < 1] = 0 and X > 0",
        "given P, E: real;;given I: vector(2);;given max: real;;show P E I[1] max(P + 1) = max (1 + P) I[1] E P",
        "given g[t]: vector(d) for t in 1..T;;let m[0] = 0;;let m[t] = m[t - 1] + g[t] for t in 1..T\
         ;;let V[0] = 2 I;;let V[t] = V[t - 1] + g[t] g[t]' for t in 1..T\
         ;;show m[T] = sum(g[t] for t in 1..T) and pd(V[T])",
        "given A: pd matrix(n, n);;show det(matrix(A[i, j] for i in 1..k for j in 1..k)) > 0 for k in 1..n",
        "given x: vector(n);;show dot(x, x) >= 0;;lemma other;;given A: matrix(m, k);;use test(column(A, j)) for j in 1..k\
         ;;show tr(A' A) >= 0",
    ];
    for lines in lemmas {
        assert_eq!(run(&claim(lines), 60).verdict(), Verdict::Held, "{lines}");
    }
}

#[test]
fn a_citation_asks_for_the_hypotheses_of_its_lemma() {
    let found =
        run(&claim("given x: positive real;;show x > 0;;lemma other;;given y: real;;use test(y);;show 1 > 0"), 60);
    assert_eq!(found.finding.unwrap().label.name, "test.x-positive");
}
