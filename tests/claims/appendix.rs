//! For each claim: it holds once repaired, on random instances and on its whole scope, and a search finds each
//! of its errata again.

use serde_json::json;
use shatterproof::exact::Rational;
use shatterproof::harness::Necessity::{Needed, NoCounterexample, UsedByProof};
use shatterproof::harness::{
    Cause, Ending, ErratumKind, Hunt, Instance, Sampling, Variant, Verdict, check, hunt, necessity,
};
use shatterproof::suite::assert_holds;

use super::{claim, read};

/// The cases within which a hunt must find an erratum.
const CASES: u64 = 5_000;

fn holds_on_its_whole_scope(id: &str) {
    let run = check(&claim(id), &Variant::default(), &Sampling::Exhaustive).unwrap().run;
    assert_eq!(run.verdict(), Verdict::Held, "{run:#?}");
    assert!(run.tally.is_exhaustive());
}

fn errata_are_rediscovered(id: &str) {
    let claim = claim(id);
    for saved in claim.errata() {
        let (name, saved) = (&saved.erratum.name, saved.refutation.unwrap());
        let mut search = Hunt::new(0, CASES);
        // It is no use seeking long for a counterexample to a statement that is proved.
        if claim.outline().steps().all(|count| count.label.is_proved) {
            search.patience = 8;
        }
        let run = hunt(&claim, &Variant::erratum(name), &search, |_| {}).unwrap();
        let found = run.finding.unwrap_or_else(|| panic!("{name} was not found"));
        assert_eq!(found.refutes_statement(), saved.refutes_statement(), "{name}");
        assert!(
            found.instance.numbers() <= saved.instance.numbers() * 3 / 2,
            "{name} shrank only to {:?}",
            found.instance
        );
        assert!(
            saved.instance.numbers() <= found.instance.numbers(),
            "{name} has a smaller case: {:?}",
            found.instance
        );
    }
}

/// As printed, a claim fails exactly as badly as its worst erratum says.
fn as_printed(id: &str, expected: Option<ErratumKind>) {
    let run = check(&claim(id), &Variant::printed(), &Sampling::Random { cases: 128, seed: 1 }).unwrap().run;
    let kind = |statement| if statement { ErratumKind::Statement } else { ErratumKind::Step };
    assert_eq!(run.finding.as_ref().map(|finding| kind(finding.refutes_statement())), expected);
    assert_ne!(run.verdict(), Verdict::Undecided);
}

#[test]
fn hunts_refute_the_printed_text_on_twenty_seeds_within_128_cases() {
    for id in ["A.1", "4.4", "6.2", "A.9", "A.11"] {
        let claim = claim(id);
        let largest_saved = claim.errata().into_iter().map(|check| check.refutation.unwrap().instance.numbers()).max();
        for seed in 0..20 {
            let found = hunt(&claim, &Variant::printed(), &Hunt::new(seed, 128), |_| {}).unwrap().finding;
            let found = found.unwrap_or_else(|| panic!("{id} was not refuted on seed {seed}"));
            assert_eq!(found.refutes_statement(), id == "A.9", "{id}, seed {seed}");
            assert!(Some(found.instance.numbers()) <= largest_saved, "{id}, seed {seed}: {:?}", found.instance);
        }
    }
}

#[test]
fn every_hypothesis_is_needed_but_these() {
    let exceptions = [
        ("3.3", "lambda-nonnegative", UsedByProof),
        ("3.3", "lambda-decreasing", NoCounterexample),
        ("3.3", "Q-orthogonal", UsedByProof),
        ("A.3", "invertible", UsedByProof),
        ("6.2", "room", UsedByProof),
        ("A.8", "few-columns", NoCounterexample),
        ("A.9", "lambda-nonnegative", UsedByProof),
        ("A.9", "few-columns", NoCounterexample),
        ("A.11", "few-columns", NoCounterexample),
    ];
    for claim in shatterproof::proofs::claims() {
        for name in claim.outline().hypotheses().map(|count| &*count.label.name) {
            let exception = exceptions.iter().find(|(id, hypothesis, _)| (*id, *hypothesis) == (&*claim.id, name));
            let expected = exception.map_or(Needed, |exception| exception.2);
            let mut search = Hunt::new(0, if expected == NoCounterexample { 64 } else { 2000 });
            if expected == UsedByProof {
                search.patience = 64;
            }
            assert_eq!(necessity(&claim, name, &search).unwrap().0, expected, "{} {name}", claim.id);
        }
    }
}

#[test]
fn lines_with_one_cause_count_once() {
    let claims = shatterproof::proofs::claims();
    let errata: Vec<_> = claims.iter().map(|claim| claim.errata()).collect();
    let causes = errata.iter().flat_map(|errata| Cause::of(errata));
    let errors = causes.filter(|cause| cause.first.erratum.kind != ErratumKind::Slip);
    let found: Vec<_> = errors.map(|cause| (&*cause.first.erratum.name, cause.rest.len())).collect();
    let expected =
        [("threshold-sign", 0), ("weight-sum", 5), ("net-dimension", 0), ("trace-direction", 0), ("block-count", 1)];
    assert_eq!(found, expected);
}

/// Two rows of 348 signs have λ_min < 2 only if they are equal or opposite, which has probability 2^-347.
#[test]
fn a_bound_that_no_instance_comes_near_is_shown_as_such() {
    let claim = claim("6.2");
    let (example, _) = claim.worked_examples(&Variant::default()).pop().unwrap();
    let run = check(&claim, &Variant::default(), &Sampling::One(example)).unwrap().run;
    let closest = run.tally.steps().find(|count| count.label.name == "least-eigenvalue").unwrap().closest.unwrap();
    assert!((closest / (10.0 * 0.5_f64.powi(347)) - 1.0).abs() < 1e-6, "{closest:e}");
}

/// The family in the erratum's text: for each C there is an s.
#[test]
fn no_constant_saves_the_printed_choice_of_alpha() {
    for (c, s) in [(17, 8), (100, 18), (1_000_000, 1733_i64)] {
        let coordinate = [-s, s].map(|value| json!({"value": value.to_string(), "probability": "1/2"}));
        let values = json!({
            "X": [coordinate, coordinate], "gamma_squared": (s * s).to_string(), "rho_squared": "1",
            "alpha": "1", "m": 1, "delta": format!("{}/{}", s * s - 1, s * s),
        });
        let instance = read(&claim("4.4"), "main", &values).unwrap();
        let mut variant = Variant::redefine("C", move |_: Rational| c.into());
        assert_eq!(instance.evaluate(&variant).ending, Ending::Held);
        variant.errata.push("universal-constant".into());
        assert_eq!(instance.evaluate(&variant).refuted().map(|label| &*label.name), Some("constant"));
    }
}

fn instances_survive_their_files(id: &str) {
    let claim = claim(id);
    for instance in (0..60).map(|index| claim.generate(0, index)) {
        assert_eq!(Instance::read(&claim, &instance.to_file(None)).unwrap().values(), instance.values());
    }
}

macro_rules! claims {
    ($($name:ident: $id:literal, $printed:expr;)*) => {
        $(mod $name {
            #[test]
            fn holds() {
                super::assert_holds(&super::claim($id));
            }

            #[test]
            fn holds_on_its_whole_scope() {
                super::holds_on_its_whole_scope($id);
            }

            #[test]
            fn as_printed() {
                super::as_printed($id, $printed);
                super::errata_are_rediscovered($id);
            }

            #[test]
            fn instances_survive_their_files() {
                super::instances_survive_their_files($id);
            }
        })*

        #[test]
        fn every_claim_is_tested_in_the_order_of_the_appendix() {
            let ids: Vec<_> = shatterproof::proofs::claims().iter().map(|claim| claim.id.clone()).collect();
            assert_eq!(ids, [$($id),*]);
        }
    };
}

claims! {
    l3_3: "3.3", None;
    a1: "A.1", Some(super::ErratumKind::Step);
    t4_2: "4.2", None;
    t4_4: "4.4", Some(super::ErratumKind::Step);
    a2: "A.2", None;
    a3: "A.3", None;
    a4: "A.4", None;
    t5_2: "5.2", None;
    a5: "A.5", None;
    t6_2: "6.2", Some(super::ErratumKind::Step);
    a6: "A.6", None;
    a7: "A.7", None;
    a8: "A.8", None;
    a9: "A.9", Some(super::ErratumKind::Statement);
    a10: "A.10", None;
    a11: "A.11", Some(super::ErratumKind::Step);
}
