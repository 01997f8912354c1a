//! What the search proves, and what it says when it cannot.

use std::time::Duration;

use shatterproof::exact::Deadline;
use shatterproof::prove::{Attempt, Options, Verdict, at_smallest_sizes, is_vacuous, prove};

use super::{lemma, lemmas};

/// A proof returns as soon as it is found, so this only guards against a busy machine.
const AMPLE: Duration = Duration::from_secs(600);

fn attempt(lines: &str) -> Attempt {
    prove(&lemma(lines), &Options { time: AMPLE, words: true, ..Options::default() })
}

fn verdicts(lines: &str) -> Vec<Verdict> {
    attempt(lines).lines.into_iter().map(|line| line.verdict).collect()
}

/// Every step of every proof is also evaluated on instances.
fn assert_proved(source: &str) {
    for lemma in lemmas(source) {
        let attempt = prove(&lemma, &Options { time: AMPLE, ..Options::default() });
        let certificate = attempt.certificate.unwrap_or_else(|| panic!("{}: {:#?}", lemma.name, attempt.lines));
        let audit = certificate.audit(4, 0, &Deadline::after(Duration::from_secs(20)));
        assert!(audit.false_steps.is_empty() && audit.held > 0, "{}: {audit:#?}", lemma.name);
    }
}

#[test]
fn the_true_lemmas_are_proved() {
    let source = include_str!("../lemma/true.lemma");
    let beyond = [
        "elliptical_potential",
        "golden_thompson",
        "eigenvalues_sum_to_the_trace",
        "schur_product",
        "pinsker",
        "shapiro_12",
        "log_det_adds",
        "float_trap",
    ];
    let lemmas = lemmas(source).into_iter().filter(|lemma| !beyond.contains(&&*lemma.name));
    lemmas.for_each(|lemma| assert_proved(&lemma.source));
}

#[test]
fn more_lemmas_of_each_kind_are_proved() {
    assert_proved(include_str!("provable.lemma"));
}

#[test]
fn a_line_that_leans_on_an_open_line_is_not_proved() {
    let found = verdicts("given A: matrix(n, n);; step guess: A' = A;; show A' A = A A;; show A + A = 2 A");
    assert!(matches!(&found[0], Verdict::Open(hint) if hint.starts_with("it needs A' = A;")), "{found:?}");
    assert_eq!(found[1..], [Verdict::Leans(vec!["guess".into()]), Verdict::Proved]);
}

#[test]
fn a_line_that_is_past_the_limits_leaves_the_next_one_provable() {
    let large = (1..=30).map(|k| format!("det({k} (A + B)^13)")).collect::<Vec<_>>().join(" + ");
    let found = verdicts(&format!("given A, B: matrix(n, n);; step {large} = 0;; show tr(A B) = tr(B A)"));
    assert!(matches!(found[..], [Verdict::Open(_), Verdict::Proved]), "{found:?}");
}

#[test]
fn many_steps_do_not_hide_the_hypotheses() {
    let steps: String = (1..=12).map(|k| format!("step psd(A + {k} B);; ")).collect();
    let found = verdicts(&format!("given A, B: psd matrix(n, n);; {steps}show psd(A + 13 B)"));
    assert_eq!(found, vec![Verdict::Proved; 13]);
}

#[test]
fn an_open_line_says_what_is_not_defined() {
    let found = verdicts("given A: matrix(n, n);; show A A^-1 = I");
    assert!(
        matches!(&found[0], Verdict::Open(hint) if hint.starts_with("it needs invertible(A); assume it")),
        "{found:?}"
    );
}

#[test]
fn connectives_guard_what_follows_them() {
    let lines = "given A: matrix(n, n);; show invertible(A) implies A A^-1 = I;; show not invertible(A) or A^-1 A = I";
    assert_eq!(verdicts(lines), [Verdict::Proved, Verdict::Proved]);
}

#[test]
fn an_open_lemma_cannot_be_cited() {
    let found = verdicts(
        "given A: matrix(n, n);; show A' = A;; lemma user;; given B: matrix(k, k);; use test(B);; show B = B'",
    );
    assert_eq!(found[0], Verdict::Open("the lemma test, which it comes from, is not proved".into()));
    assert_eq!(found[1], Verdict::Leans(vec!["test.show-1".into()]));
}

#[test]
fn a_lemma_may_have_the_names_that_a_proof_would_use() {
    let lines = "given i, j: nonnegative vector(k);;  show sum(i) + dot(i, j) >= 0";
    assert_eq!(verdicts(lines), [Verdict::Proved]);
}

#[test]
fn the_words_give_the_square_and_its_source() {
    let attempt = attempt("given P: matrix(n, n);; given v: vector(n);; assume gram: P' P = P;; show v' P v <= v' v");
    let words = attempt.words.join("\n");
    assert!(
        (words.contains("norm(P v - v)^2") || words.contains("norm(v - P v)^2")) && words.contains("gram"),
        "{words}"
    );
}

#[test]
fn contradictory_hypotheses_are_found() {
    for (lines, expected) in [
        ("given x: real;; assume x > 1 and x^2 < 1", true),
        ("given A: pd matrix(n, n);; assume A = 0", true),
        ("given x: unit vector(n);; assume x' x < 1/2", true),
        ("given x: real;; assume x >= 1 and x^2 <= 1", false),
        ("given A: psd matrix(n, n);; assume A = 0", false),
    ] {
        assert_eq!(is_vacuous(&lemma(&format!("{lines};; show 0 = 1")), AMPLE), expected, "{lines}");
    }
}

#[test]
fn the_smallest_sizes_stop_where_a_lemma_fails() {
    let proved =
        at_smallest_sizes(&lemma("given A, B: matrix(n, n);; show A B = B A"), &[None], Duration::from_secs(4));
    assert_eq!(proved, [[("n".to_owned(), 1)]]);
}
