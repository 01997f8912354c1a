//! Forged proofs: one for each condition of each rule, whose last step would be false if it were accepted.

use std::time::Duration;

use serde_json::{Value, json};
use shatterproof::certificate::{Certificate, CheckError, Kind};
use shatterproof::exact::Deadline;
use shatterproof::prove::{LemmaCertificate, LemmaRejection};

use super::oracle::accepts_only_truth;

const GIVENS: &str = "lemma test
given A, B: psd matrix(n, n)
given M: matrix(n, n)
given C: matrix(m, n)
given x, y: vector(n)
given a: positive real
given b: real
given X, Y, Z: random real
assume apart: independent(X, Y)
assume first: A >> 0
assume second: B >> 0
assume plus: a > 0
show wrong: b > 0
show undefined: 1 / b = 1 / b
";

const FOLLOW: &str = "its claim does not follow from the steps that it cites";
const UNEQUAL: &str = "its terms do not add up to its claim";
const SIGN: &str = "its terms do not have the sign that it needs";
const SUPPOSITION: &str = "it rests on a supposition that this rule does not allow";
const SHAPES: &str = "its shapes do not fit";
const FORM: &str = "a formula is not of the form that the rule takes";
const DEPENDENT: &str = "its factors are not functions of separate independent variables";

fn certificate(source: &str, steps: &[Value]) -> LemmaCertificate {
    let proof = json!({"lemma": "test", "sizes": null, "indices": ["i"], "steps": steps});
    serde_json::from_value(json!({"source": source, "proofs": [proof]})).unwrap()
}

#[track_caller]
fn assert_last_fails_in(source: &str, steps: &[Value], reason: &str) {
    let certificate = certificate(source, steps);
    assert!((0..3).all(|seed| !accepts_only_truth(&certificate, seed)));
    let expected = LemmaRejection::Step { lemma: "test".into(), step: steps.len() - 1, reason: reason.into() };
    assert_eq!(certificate.verify(&Deadline::NEVER), Err(CheckError::Rejected(expected)));
}

#[track_caller]
fn assert_last_fails(steps: &[Value], reason: &str) {
    assert_last_fails_in(GIVENS, steps, reason);
}

fn hypothesis(line: &str) -> Value {
    json!({"hypothesis": {"line": line}})
}

fn suppose(formula: &str) -> Value {
    json!({"suppose": {"formula": formula}})
}

fn logic(claim: &str, facts: &[usize]) -> Value {
    json!({"logic": {"claim": claim, "facts": facts}})
}

fn combine(claim: &str, sum: Value) -> Value {
    json!({"combine": {"claim": claim, "sum": sum}})
}

fn fact(step: usize) -> Value {
    json!({"fact": step})
}

#[test]
fn a_conclusion_is_no_hypothesis() {
    assert_last_fails(&[hypothesis("wrong")], "the lemma has no such line");
}

#[test]
fn an_axiom_keeps_its_hypotheses_and_its_shapes() {
    let axiom = |name: &str, arguments: &[&str]| json!({"axiom": {"name": name, "arguments": arguments}});
    assert_last_fails(&[axiom("semidefinite", &["M"]), logic("M' = M", &[0])], FOLLOW);
    assert_last_fails(&[axiom("one-sided-inverse", &["C", "C'"])], SHAPES);
    assert_last_fails(&[axiom("antisymmetry", &["a"])], SHAPES);
    assert_last_fails(&[axiom("riemann", &[])], "there is no such axiom");
}

#[test]
fn a_supposition_stays_until_it_is_discharged() {
    assert_last_fails(&[suppose("b > 0"), json!({"conclude": {"line": "wrong", "fact": 0}})], SUPPOSITION);
}

#[test]
fn only_the_named_supposition_is_discharged() {
    let discharge = json!({"discharge": {"supposition": 1, "fact": 0}});
    let conclude = json!({"conclude": {"line": "wrong", "fact": 3}});
    assert_last_fails(&[suppose("b > 0"), suppose("1 > 0"), discharge, logic("b > 0", &[2]), conclude], SUPPOSITION);
}

#[test]
fn logic_proves_only_what_follows() {
    assert_last_fails(&[logic("b > 0", &[])], FOLLOW);
    assert_last_fails(&[suppose("b > 0 or b < -1"), logic("b > 0", &[0])], FOLLOW);
    assert_last_fails(&[suppose("b >= 0"), logic("b > 0", &[0])], FOLLOW);
    assert_last_fails(&[logic("A >> B or B >> A", &[])], FOLLOW);
    assert_last_fails(&[logic("x >= 0 or x < 0", &[])], FOLLOW);
    assert_last_fails(&[logic("b > 0", &[0])], "it cites a step that is not before it");
}

#[test]
fn a_comparison_is_scaled_only_by_positive_numbers() {
    assert_last_fails(&[hypothesis("plus"), logic("-a > 0", &[0])], FOLLOW);
}

#[test]
fn the_normal_form_keeps_what_differs_apart() {
    for claim in [
        "M A = A M",
        "x' M y = y' M x",
        "tr(M A B) = tr(A M B)",
        "(M A)' = M' A'",
        "M[1, n] = M[n, 1]",
        "[x; y] = [y; x]",
        "sum(x[j] y[j] for j in 1..n - 1) = x' y",
        "sum(sum(x[j] x[k] for j in 1..n) for k in 1..n) = n x' x",
        "E[X Z] = E[X] E[Z]",
        "E[X M] = E[X] M'",
    ] {
        assert_last_fails(&[logic(claim, &[])], FOLLOW);
    }
}

#[test]
fn a_combination_must_add_up() {
    assert_last_fails(&[combine("b >= 0", json!({"square": "b"}))], UNEQUAL);
    assert_last_fails(&[combine("b >= 0", json!({"add": []}))], UNEQUAL);
}

#[test]
fn a_weak_sum_gives_no_strict_claim() {
    assert_last_fails(&[combine("(b - b)^2 > 0", json!({"square": "b - b"}))], SIGN);
}

#[test]
fn a_negative_weight_has_no_sign() {
    assert_last_fails(&[combine("-a^2 >= 0", json!({"multiply": [{"number": "-1"}, {"square": "a"}]}))], SIGN);
    assert_last_fails(&[combine("0 != 0", json!({"add": [{"number": "-1"}, {"number": "1"}]}))], SIGN);
}

#[test]
fn only_a_positive_number_is_cancelled() {
    for multiplier in [json!({"number": "-1"}), json!({"square": "0"})] {
        let sum = json!({"multiply": [multiplier, multiplier]});
        assert_last_fails(&[json!({"combine": {"claim": "-1 >= 0", "sum": sum, "multiplier": multiplier}})], SIGN);
    }
}

#[test]
fn semidefinite_matrices_are_not_multiplied() {
    let product = json!({"multiply": [fact(0), fact(1)]});
    assert_last_fails(&[hypothesis("first"), hypothesis("second"), combine("psd(A B)", product)], SHAPES);
}

#[test]
fn only_an_equation_takes_any_multiple() {
    let multiple = json!({"times": {"left": "-1", "term": fact(0)}});
    assert_last_fails(&[hypothesis("plus"), combine("-a > 0", multiple)], SIGN);
}

#[test]
fn a_form_around_a_positive_number_may_vanish() {
    assert_last_fails(&[hypothesis("plus"), combine("0 > 0", json!({"around": {"term": fact(0), "by": "0"}}))], SIGN);
}

#[test]
fn a_range_may_be_empty() {
    let all = "all(1 > 0 for j in 2..1)";
    let generalize = json!({"generalize": {"claim": all, "index": "i", "fact": 0}});
    assert_last_fails(&[logic("1 > 0", &[]), generalize, combine("sum(1 for j in 2..1) > 0", json!({"sum": 1}))], SIGN);
}

#[test]
fn an_expectation_needs_every_outcome() {
    assert_last_fails(&[suppose("X > E[X]"), combine("E[X] > E[X]", json!({"expectation": 0}))], SUPPOSITION);
}

#[test]
fn an_instance_is_only_in_the_range() {
    let instance = json!({"instance": {"fact": 0, "value": "0"}});
    assert_last_fails(&[suppose("all(j >= 1 for j in 1..n)"), instance, logic("0 >= 1", &[1])], FOLLOW);
}

#[test]
fn an_index_is_not_random() {
    let instance = json!({"instance": {"fact": 0, "value": "floor(indicator(X > E[X]))"}});
    assert_last_fails(&[suppose("all(E[j] = j for j in 0..1)"), instance], FORM);
}

#[test]
fn a_member_with_a_random_index_is_not_its_body() {
    let source = "lemma test\ngiven X: random real\nlet V[t] = E[t] for t in 0..1\nshow X = X";
    assert_last_fails_in(source, &[logic("V[indicator(X > E[X])] = Pr[X > E[X]]", &[])], FOLLOW);
}

#[test]
fn a_lemma_proved_at_fixed_sizes_cannot_be_cited() {
    let source = "lemma one\ngiven x: vector(n)\nshow n = 1\nlemma test\ngiven y: vector(m)\nuse one(y)\nshow m = 1";
    let last = |rule: &str, line: &str| [logic("0 = 0", &[]), json!({rule: {"line": line, "fact": 0}})];
    let first = json!({"lemma": "one", "sizes": [["n", 1]], "indices": [], "steps": last("conclude", "show-1")});
    let second = json!({"lemma": "test", "indices": [], "steps": last("cite", "one.show-1")});
    let certificate = serde_json::from_value(json!({"source": source, "proofs": [first, second]})).unwrap();
    assert!(!accepts_only_truth(&certificate, 0));
    assert!(certificate.verify(&Deadline::NEVER).unwrap_err().to_string().ends_with("is not proved for all sizes"));
}

#[test]
fn an_instance_captures_no_index() {
    let all = suppose("all(sum(j for k in 1..2) = 2 j for j in 0..3)");
    let instance = json!({"instance": {"fact": 0, "value": "i"}});
    assert_last_fails(&[all, instance, logic("0 <= i and i <= 3 implies sum(k for k in 1..2) = 2 i", &[1])], FOLLOW);
}

#[test]
fn an_index_that_is_supposed_of_is_not_arbitrary() {
    let generalize = json!({"generalize": {"claim": "all(j = 1 for j in 1..2)", "index": "i", "fact": 0}});
    assert_last_fails(&[suppose("i = 1"), generalize], SUPPOSITION);
}

#[test]
fn an_index_that_stays_in_the_claim_is_not_arbitrary() {
    let generalize = json!({"generalize": {"claim": "all(j = i for j in 1..2)", "index": "i", "fact": 0}});
    assert_last_fails(&[logic("i = i", &[]), generalize], SUPPOSITION);
}

#[test]
fn an_indicator_is_1_only_where_its_condition_holds() {
    assert_last_fails(&[json!({"indicator": {"condition": "b > 0"}}), logic("indicator(b > 0) = 1", &[0])], FOLLOW);
}

#[test]
fn independence_needs_separate_variables() {
    for [left, right] in [["X", "X"], ["X Y", "Y"], ["X + Z", "Z"]] {
        let split = json!({"independence": {"fact": 0, "left": left, "right": right}});
        assert_last_fails(&[hypothesis("apart"), split], DEPENDENT);
    }
}

#[test]
fn congruence_needs_equal_operands_at_every_outcome() {
    let congruence = |claim: &str| json!({"congruence": {"claim": claim, "facts": [0]}});
    assert_last_fails(&[hypothesis("plus"), congruence("abs(a) = abs(b)")], FOLLOW);
    assert_last_fails(&[hypothesis("plus"), congruence("floor(b) = ceil(b)")], FORM);
    assert_last_fails(&[suppose("indicator(X > E[X]) = 1"), congruence("Pr[X > E[X]] = E[1]")], FORM);
}

#[test]
fn sums_change_order_only_over_fixed_ranges() {
    let totals = [
        "sum(sum(x[k] for k in 1..j) for j in 1..n)",
        "sum(sum(x[k] for k in 1..n if k < j) for j in 1..n)",
        "E[sum(X for j in 1..n if X > 0)]",
        "sum(prod(x[k] + j for k in 1..n) for j in 1..n)",
        "max(sum(A[j, k] for k in 1..n) for j in 1..n)",
    ];
    for total in totals {
        assert_last_fails(&[json!({"exchange": {"total": total}})], FORM);
    }
}

#[test]
fn inside_an_atom_a_conjunction_has_no_order() {
    let source = "lemma test\ngiven v: vector(n)\nassume 1 / v[j] > 0 for j in 1..n\nshow 0 = 0";
    let steps = [
        hypothesis("assume-1"),
        logic("all(v[j] != 0 and j <= n and 1 <= j for j in 1..n)", &[0]),
        json!({"conclude": {"line": "show-1", "fact": 1}}),
    ];
    assert_eq!(certificate(source, &steps).verify(&Deadline::NEVER), Ok(()));
}

#[test]
fn writing_out_entries_keeps_to_the_limits() {
    let many = ["x"; 90_000].join(",");
    for line in ["sum(det(A) for i in 1..4096) >= 0", &format!("max({many}) >= x")] {
        let source = format!("lemma test\ngiven A: matrix(6, 6)\ngiven x: real\nshow {line}");
        let proof = json!({"lemma": "test", "sizes": [], "indices": [], "steps": []});
        let certificate: LemmaCertificate =
            serde_json::from_value(json!({"source": source, "proofs": [proof]})).unwrap();
        assert_eq!(certificate.verify(&Deadline::NEVER), Err(CheckError::TooLarge));
    }
}

#[test]
fn a_line_must_be_shown_defined() {
    let conclude = json!({"conclude": {"line": "undefined", "fact": 0}});
    assert_last_fails(&[logic("1 / b = 1 / b", &[]), conclude], FOLLOW);
}

#[test]
fn a_cited_lemma_must_be_proved() {
    let source = "lemma any\ngiven c: real\nshow c > 0\nlemma test\ngiven b: real\nuse any(b)\nshow b > 0";
    let steps = [logic("0 = 0", &[]), json!({"cite": {"line": "any.show-1", "fact": 0}})];
    assert_last_fails_in(source, &steps, "the lemma that it cites is not proved for all sizes");
}

#[test]
fn a_cited_lemma_keeps_its_hypotheses() {
    let source =
        "lemma any\ngiven c: real\nassume c > 0\nshow c > 0\nlemma test\ngiven b: real\nuse any(b)\nshow b > 0";
    let first = [hypothesis("assume-1"), json!({"conclude": {"line": "show-1", "fact": 0}})];
    let second = [logic("0 = 0", &[]), json!({"cite": {"line": "any.show-1", "fact": 0}})];
    let proofs =
        [("any", first), ("test", second)].map(|(name, steps)| json!({"lemma": name, "indices": [], "steps": steps}));
    let certificate = serde_json::from_value(json!({"source": source, "proofs": proofs})).unwrap();
    assert!(!accepts_only_truth(&certificate, 0));
    assert!(certificate.verify(&Deadline::NEVER).unwrap_err().to_string().ends_with(FOLLOW));
}

#[test]
fn every_line_of_every_lemma_needs_its_proof() {
    let unfinished = LemmaRejection::Unfinished { lemma: "test".into(), line: "wrong".into() };
    assert!(!accepts_only_truth(&certificate(GIVENS, &[]), 0));
    assert_eq!(certificate(GIVENS, &[]).verify(&Deadline::NEVER), Err(unfinished.into()));
    let steps = [logic("1 > 0", &[]), json!({"conclude": {"line": "show-1", "fact": 0}})];
    assert_eq!(certificate("lemma test\nshow 1 > 0", &steps).verify(&Deadline::NEVER), Ok(()));
    for source in ["lemma test\nshow 1 > 0\nlemma more\nshow 0 > 1", "lemma other\nshow 1 > 0"] {
        assert_eq!(certificate(source, &steps).verify(&Deadline::NEVER), Err(LemmaRejection::Proofs.into()));
    }
}

#[test]
fn a_short_proof_cannot_blow_up() {
    let nested = (0..40).fold(json!({"number": "3"}), |term, _| json!({"squared": term}));
    let powers = (0..6).fold("a".to_owned(), |text, _| format!("({text}^60)"));
    let words = format!("(10^60)^60 {} = 0", ["(A + B + M + M')"; 40].join(" "));
    for step in [combine("1 > 0", nested), logic(&format!("{powers} > 0"), &[]), logic(&words, &[])] {
        let outcome = certificate(GIVENS, &[step]).verify(&Deadline::after(Duration::from_secs(600)));
        assert_eq!(outcome, Err(CheckError::TooLarge));
    }
}

#[test]
fn a_number_in_a_proof_has_no_exponent() {
    let file = |number: &str| {
        let proof = json!({"lemma": "test", "indices": [], "steps": [combine("1e3 > 0", json!({"number": number}))]});
        let certificate = json!({"prove": {"source": GIVENS, "proofs": [proof]}});
        json!({"format": "shatterproof-certificate", "version": 1, "certificate": certificate}).to_string()
    };
    assert!(Certificate::from_json(file("1000").as_bytes(), &Deadline::NEVER).is_ok());
    assert!(Certificate::from_json(file("1e3").as_bytes(), &Deadline::NEVER).is_err());
}
