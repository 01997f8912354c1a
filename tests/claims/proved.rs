//! What is proved of the appendix, and that nothing else is called so.

use std::time::Duration;

use serde_json::json;
use shatterproof::certificate::Certificate;
use shatterproof::harness::{Check, Ending, Instance, Operator, Sampling, Variant, Verdict, check};
use shatterproof::lemma;
use shatterproof::prelude::*;
use shatterproof::prove::{LemmaCertificate, Options, prove};

use super::{claim, reads};

const A4: &str = include_str!("../../proofs/a4_convex_hull.lemma");
const A4_CERTIFICATE: &str = include_str!("../../proofs/certificates/a4_convex_hull.json");

fn checked(claim: &Claim, variant: &Variant) -> Check {
    check(claim, variant, &Sampling::Random { cases: 8, seed: 0 }).unwrap()
}

fn unproved(claim: &Claim) -> Vec<String> {
    let tally = checked(claim, &Variant::default()).run.tally;
    tally.steps().filter(|count| !count.label.is_proved).map(|count| count.label.name.to_string()).collect()
}

/// With `SHATTERPROOF_UPDATE=1` the certificates are saved.
#[test]
fn the_text_lemmas_are_proved_afresh_and_their_certificates_verify() {
    let options = Options { time: Duration::from_secs(600), ..Options::default() };
    for id in ["A.3", "A.4", "5.2", "A.9"] {
        let (path, text) = claim(id).sources.pop().unwrap();
        let proof = |lemma: lemma::Lemma| {
            let attempt = prove(&lemma.into(), &options);
            attempt.certificate.unwrap_or_else(|| panic!("{:#?}", attempt.lines))
        };
        // Of A.9, only the inequalities that it cites are within reach.
        let lemmas = lemma::parse(&text).unwrap().into_iter().filter(|lemma| lemma.name != "A.9");
        let proofs: Vec<_> = lemmas.map(proof).collect();
        let mut json = Vec::new();
        Certificate::Lemmas(LemmaCertificate::merged(&proofs)).write_json(&mut json).unwrap();
        Certificate::from_json(&json, &Deadline::NEVER).unwrap().verify(&Deadline::NEVER).unwrap();
        if std::env::var_os("SHATTERPROOF_UPDATE").is_some() {
            let saved = path.replace("proofs/", "proofs/certificates/").replace(".lemma", ".json");
            std::fs::write(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(saved), json).unwrap();
        }
    }
}

/// If this fails after an edit, save the certificates anew.
#[test]
fn the_saved_certificates_prove_all_but_these_steps() {
    assert_eq!(unproved(&claim("A.3")), [""; 0]);
    let hypotheses = ["base-left", "base-right", "corner", "halves", "convex", "same-shadow"];
    assert_eq!(unproved(&claim("A.4")), [&["corners-inside", "inherited"][..], &hypotheses, &["whole-cube"]].concat());
    // What A.9 cites is proved, so it rests on no other claim; but its own lines lean on steps that only held.
    assert!(claim("A.9").outline().remarks.uses.is_empty());
    assert_eq!(["3.3", "A.9"].map(|id| claim(id).outline().steps_proved()), [0, 0]);
    let open = unproved(&claim("5.2"));
    let is_proved = |name: &str| !open.contains(&name.into());
    assert!(["separates", "in-ball", "condition", "spread-condition", "norm-of-w-tilde"].into_iter().all(is_proved));
    assert!(!["sufficient", "necessary", "exact-outputs", "spread", "to-x", "dependent"].into_iter().any(is_proved));
}

#[test]
fn nothing_is_proved_of_another_form() {
    let fault = || Variant::redefine("w", |w: Vector| w);
    for variant in [Variant::without("invertible"), Variant::erratum("norm-not-squared"), fault()] {
        assert_eq!(checked(&claim("A.3"), &variant).run.tally.steps_proved(), 0);
    }
    for variant in [Variant::without("outward"), reads("a-above", Operator::Above)] {
        assert_eq!(checked(&claim("A.4"), &variant).run.tally.steps_proved(), 0);
    }
}

#[test]
fn a_certificate_counts_only_if_it_is_accepted_and_of_the_same_text() {
    let proved = |text: String, certificate: String| {
        let file = Box::leak(Box::new(LemmaFile::certified("a4.lemma", text.leak(), certificate.leak())));
        file.claim("A.4-base").outline().steps_proved()
    };
    assert_eq!(proved(A4.into(), A4_CERTIFICATE.into()), 2);
    let weaker = |text: &str| text.replace("base-right: b >= 1", "base-right: b >= 0");
    assert_eq!(proved(weaker(A4), A4_CERTIFICATE.into()), 0);
    assert_eq!(proved(weaker(A4), weaker(A4_CERTIFICATE)), 0);
}

/// Cites the base of A.4 in one of several wrong ways.
#[derive(Serialize, Deserialize)]
struct Careless {
    way: usize,
}

impl Part for Careless {
    fn generate(_: &mut Tape) -> Self {
        Self { way: 0 }
    }

    fn statement(&self, claim: &mut Proof) -> Outcome {
        static LEMMAS: LemmaFile = LemmaFile::certified("a4.lemma", A4, A4_CERTIFICATE);
        let cited = LEMMAS.cite(claim, "A.4-base", [(-1).into(), 2.into(), 1.into()])?;
        match self.way {
            0 => claim.step("base-between", "a step of the harness, under a proved line's name", at_most(0, 1)),
            1 => LEMMAS.cite(claim, "A.4-base", [0.into(), 2.into(), 1.into()]).map(drop),
            2 => LEMMAS.cite(claim, "A.4-base", [0.into()]).map(drop),
            3 => LEMMAS.cite(claim, "A.4-mean", [Vector::from([1, 0]).into(), 1.into()]).map(drop),
            4 => LEMMAS.cite(claim, "A.5", []).map(drop),
            _ => Ok(cited.number("γ").map(drop)?),
        }
    }
}

#[test]
fn a_citation_proves_only_its_own_lines_and_checks_its_values() {
    let open = unproved(&Claim::new::<Careless>("careless", "", ""));
    assert_eq!(open, ["base-left", "base-right", "corner", "base-between"]);
    let trace = |way| Instance::new("careless", Careless { way }).evaluate(&Variant::default());
    assert_eq!(trace(1).refuted().unwrap().name, "base-left");
    for way in 2..=5 {
        assert!(matches!(trace(way).ending, Ending::Broken(_)), "{way}");
    }
}

#[test]
fn an_instance_of_a3_needs_no_sizes() {
    let saved = r#"{"format": 1, "claim": "A.3", "part": "main", "values": {"X": [["1"]], "Y": [["0", "1"]], "w_tilde": ["2", "3"]}}"#;
    let instance = Instance::read(&claim("A.3"), saved).unwrap();
    assert_eq!(instance.evaluate(&Variant::default()).verdict(), Verdict::Held);
    assert_eq!(instance.evaluate(&Variant::erratum("norm-not-squared")).refuted().unwrap().name, "norm-of-w");
}

#[test]
fn an_instance_of_a9_may_give_the_law_of_one_column() {
    let values = |m: usize, chance: &str| {
        let column = [("-1/2", "4/5"), ("2", chance)].map(|(y, p)| json!({"value": [y, y], "probability": p}));
        let x = &["3/5", "4/5"].repeat(m / 2);
        json!({"values": {"column": column, "lambda": ["2", "1"], "x": x, "B": "4", "L": "3"}}).to_string()
    };
    let instance = Instance::read(&claim("A.9"), &values(2, "1/5")).unwrap();
    assert_eq!(instance.values()["probabilities"], json!(["16/25", "4/25", "4/25", "1/25"]));
    assert_eq!(instance.values()["Y"][1][1], json!(["2", "2"]));
    assert_eq!(instance.evaluate(&Variant::default()).verdict(), Verdict::Held);
    let refusal = |m, chance| Instance::read(&claim("A.9"), &values(m, chance)).unwrap_err().to_string();
    assert!(refusal(2, "1/2").contains("column: "));
    assert!(refusal(100, "1/5").contains("5000 outcomes"));
}
