//! Instances of the probabilistic claims as a user might mistype them, and the part that each hypothesis plays.

use serde_json::{Value as Json, json};
use shatterproof::exact::Rational;
use shatterproof::harness::Necessity::{Needed, NoCounterexample, UsedByProof};
use shatterproof::harness::{Claim, Ending, Hunt, Instance, Variant, necessity};

const CLAIMS: [&str; 10] = ["4.4", "A.2", "A.5", "6.2", "A.6", "A.7", "A.8", "A.9", "A.10", "A.11"];

fn claim(id: &str) -> Claim {
    shatterproof::proofs::claims().into_iter().find(|claim| claim.id == id).unwrap()
}

fn read(claim: &Claim, part: &str, values: &Json) -> Option<Instance> {
    Instance::read(claim, &json!({"part": part, "values": values}).to_string()).ok()
}

/// The value with one number made extreme, or one list made empty, shorter or much longer.
fn mistypings(value: &Json) -> Vec<Json> {
    let inside = |key: Json, item: &Json| {
        let replace = |changed| {
            let mut whole = value.clone();
            match key.as_str() {
                Some(name) => whole[name] = changed,
                None => whole[0] = changed,
            }
            whole
        };
        mistypings(item).into_iter().map(replace).collect::<Vec<_>>()
    };
    match value {
        Json::String(_) => ["0", "-1", "1", "2", "1e12", "1e-12", "1e900"].map(Json::from).into(),
        Json::Number(_) => [0, 1, 7, 1 << 20, u64::from(u32::MAX), u64::MAX].map(Json::from).into(),
        Json::Array(items) => {
            let resized =
                [0, items.len() - 1, items.len() + 1, 30].map(|n| items.iter().cycle().take(n).cloned().collect());
            [resized.into(), inside(0.into(), &items[0])].concat()
        }
        Json::Object(fields) => fields.iter().flat_map(|(name, item)| inside(name.as_str().into(), item)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn a_mistyped_instance_is_refused_or_settled_and_never_breaks_a_harness() {
    for claim in CLAIMS.map(claim) {
        let dropped = claim.outline().hypotheses().map(|count| Variant::without(count.label.name));
        let slips = claim.outline().remarks.errata.iter().map(|erratum| Variant::erratum(erratum.name));
        let variants: Vec<_> = dropped.chain(slips).collect();
        let mut refused = 0;
        for (example, _) in claim.worked_examples(&Variant::default()) {
            for instance in mistypings(&example.values()).iter().filter_map(|values| read(&claim, example.part, values))
            {
                match instance.evaluate(&Variant::default()).ending {
                    Ending::Malformed(_) => refused += 1,
                    Ending::Held | Ending::Undecided(_) => {}
                    // Without the hypothesis it may be a counterexample, but still no fault.
                    Ending::Rejected(_) => variants.iter().for_each(|variant| {
                        let ending = instance.evaluate(variant).ending;
                        assert!(
                            !matches!(ending, Ending::Broken(_)),
                            "{ending:?} with{} on {instance:?}",
                            variant.flags()
                        );
                    }),
                    ending => panic!("{ending:?} on {instance:?}"),
                }
            }
        }
        assert!(refused > 0, "{}", claim.id);
    }
}

#[test]
fn every_hypothesis_is_needed_but_these() {
    let exceptions = [
        ("6.2", "room", UsedByProof),
        ("A.8", "few-columns", NoCounterexample),
        ("A.9", "few-columns", NoCounterexample),
        ("A.11", "few-columns", NoCounterexample),
    ];
    for claim in CLAIMS.map(claim) {
        for name in claim.outline().hypotheses().map(|count| count.label.name) {
            let exception = exceptions.iter().find(|(id, hypothesis, _)| (*id, *hypothesis) == (claim.id, name));
            let (expected, cases) = exception.map_or((Needed, 2000), |exception| (exception.2, 64));
            assert_eq!(necessity(&claim, name, &Hunt::new(0, cases)).unwrap().0, expected, "{} {name}", claim.id);
        }
    }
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
        assert_eq!(instance.evaluate(&variant).refuted().map(|label| label.name), Some("constant"));
    }
}
