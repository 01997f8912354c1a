//! `prove`, and `verify` of its certificates.

use serde_json::json;

use super::{Folder, assert_includes};

const LEMMAS: &str = r#"lemma gram "A Gram matrix"
  given A: matrix(m, n)
  step psd(A' A)
  show tr(A' A) >= 0

lemma commute
  given A, B: matrix(n, n)
  show right: (A B)' = B' A'
  show wrong: A B = B A

lemma empty
  given x: unit vector(n)
  assume x = 0
  show x[1] = 7
"#;

fn folder() -> Folder {
    Folder::with(&[("mine.lemma", LEMMAS), ("other.lemma", &LEMMAS.replace(">= 0", ">= -1"))])
}

#[test]
fn each_line_is_proved_refuted_or_open() {
    let folder = folder();
    let lines = json!([{"name": "step-1", "verdict": "proved"}, {"name": "show-1", "verdict": "proved"}]);
    let proved = json!({"claims": [{"id": "gram", "verdict": "proved", "sizes": "all", "lines": lines, "axioms": []}]});
    assert_includes(&folder.json("prove mine.lemma gram --seconds 600", 0), &proved);
    let refuted = json!({"claims": [{"verdict": "refuted", "lines": [{"verdict": "proved"}, {"verdict": "refuted"}]}]});
    assert_includes(&folder.json("prove mine.lemma commute --seconds 600", 1), &refuted);
    let open = json!({"claims": [{"verdict": "open", "lines": [{"verdict": "proved"}, {"verdict": "open"}], "proved_at": [{"n": 1}]}]});
    assert_includes(&folder.json("prove mine.lemma commute --no-hunt --seconds 5", 3), &open);
}

#[test]
fn contradictory_hypotheses_are_pointed_out() {
    assert!(folder().text("prove mine.lemma empty --seconds 600", 0).contains("The hypotheses contradict each other"));
}

#[test]
fn a_certificate_verifies_only_against_its_own_lemma() {
    let folder = folder();
    folder.text("prove mine.lemma gram empty --seconds 600 --certificate proof.json", 0);
    assert!(
        folder.text("verify proof.json --input mine.lemma", 0).starts_with("valid: gram holds for all sizes; empty")
    );
    assert!(folder.text("verify proof.json --input other.lemma", 1).contains("the lemma gram reads otherwise there"));
    folder.write("forged.json", &folder.read("proof.json").replacen("show tr(A' A) >= 0", "show tr(A' A) > 0", 1));
    assert!(folder.text("verify forged.json", 1).starts_with("invalid: step"));
    folder.assert_refused("prove mine.lemma --certificate mine.lemma", "is an input");
}

#[test]
fn a_proof_at_fixed_sizes_claims_only_those() {
    let folder = folder();
    let answer = folder.json("prove mine.lemma commute --sizes n=1 --seconds 600 --certificate proof.json", 0);
    assert_includes(&answer, &json!({"claims": [{"verdict": "proved", "sizes": {"n": 1}}]}));
    assert!(folder.text("verify proof.json", 0).starts_with("valid: commute holds for n = 1"));
    folder.write("forged.json", &folder.read("proof.json").replace(r#"[["n",1]]"#, "null"));
    folder.text("verify forged.json", 1);
}

#[test]
fn a_repaired_lemma_is_proved_only_as_repaired() {
    let source = r#"lemma square
        says "Every square is positive."
        given x: real
        show x^2 >= 0
        erratum strict: x^2 > 0
          because "It may be 0."
          counterexample {"x": 0}"#;
    let folder = Folder::with(&[("l.lemma", source)]);
    assert!(folder.text("prove l.lemma --seconds 600", 0).starts_with("square: proved, as repaired, for all sizes."));
    assert!(folder.text("explain l.lemma square --latex", 0).contains("the statement in words is not checked"));
    assert!(folder.text("report l.lemma --output l.html", 0).contains("square as repaired"));
}
