use serde_json::{Value, json};
use shatterproof::harness::{Claim, Finding, Hunt, Instance, Sampling, Variant, Verdict, check, hunt};
use shatterproof::lemma::claims;

use super::{claim, run};

fn refute(claim: &Claim, variant: &Variant) -> Finding {
    let run = hunt(claim, variant, &Hunt::new(0, 400_000), |_| {}).unwrap();
    run.finding.unwrap_or_else(|| panic!("{} was not refuted", claim.id))
}

#[test]
fn every_false_lemma_is_refuted() {
    let least_sizes = [
        ("squares_are_monotone", "n", 2),
        ("pairwise_minors", "n", 3),
        ("harmonic_bound", "n", 31),
        ("cyclic_products", "n", 5),
    ];
    for claim in claims(include_str!("false.lemma")).unwrap() {
        let found = refute(&claim, &Variant::default());
        assert!(found.refutes_statement(), "{}", claim.id);
        for (_, size, least) in least_sizes.iter().filter(|(id, ..)| claim.id == *id) {
            assert_eq!(found.instance.values()[size], *least, "{}", claim.id);
        }
    }
}

#[test]
fn every_true_lemma_holds_on_most_draws() {
    for claim in claims(include_str!("true.lemma")).unwrap() {
        let run = run(&claim, 80);
        assert_eq!(run.verdict(), Verdict::Held, "{}", claim.id);
        assert!(run.tally.instances() >= 40, "{}: {}", claim.id, run.tally.instances());
    }
}

#[test]
fn thin_hypotheses_are_met() {
    let hypotheses = [
        "given u, v: unit vector(3);;assume dot(u, v) = 0",
        "given a, b, c: positive real;;assume 1/a + 1/b + 1/c = 1",
        "given a, b, c: real;;assume a + b + c = 0 and a^2 + b^2 + c^2 = 6",
        "given A: pd matrix(3, 3);;assume det(A) = 1",
        "given A, B: matrix(3, 3);;assume A B = B A and A != 0 and B != 0",
        "given A: matrix(3, 3);;given X: pd matrix(3, 3);;assume A' X + X A = -I",
        "given x[k]: unit vector(3) for k in 1..3;;assume dot(x[1], x[2]) > 0.99 and dot(x[2], x[3]) < -0.99",
        "given X[i]: random real for i in 1..3;;assume independent(X[i] for i in 1..3);;assume E[X[i]] = 0 and Var[X[i]] > 0 for i in 1..3",
        "given X[i]: random real for i in 1..3;;assume iid(X[i] for i in 1..3);;assume Var[X[1]] > 0",
        "given X: random vector(3);;assume iid(X[i] for i in 1..3);;assume E[X] = 0 and all(E[X[i]^2] = 2 for i in 1..3)",
        "given X, Y: random real;;given v: positive real;;assume iid(X, Y) and E[X] = 1 and Var[X] = v and E[X^3] != 1 + 3 v",
        "given k: integer;;assume 1000 < k < 1003",
        "given x: vector(n - 5)",
    ];
    for lines in hypotheses {
        let instances = run(&claim(&format!("{lines};;show 0 < 1")), 60).tally.instances();
        assert!(instances >= 15, "{lines}: {instances}");
    }
}

/// The fourth moment of such a sum nears 3 from below, and only with three terms is it above 2.
#[test]
fn standardised_copies_are_searched() {
    let lemma = claim(
        "given X[j]: random real for j in 1..m;;assume iid(X[j] for j in 1..m);;\
         assume E[X[j]] = 0 and E[X[j]^2] = 1 for j in 1..m;;\
         show E[sum(X[j] for j in 1..m)^4] <= 2 m^2 E[X[1]^4]",
    );
    assert_eq!(refute(&lemma, &Variant::default()).instance.values()["m"], 3);
}

#[test]
fn copies_have_one_law_and_are_independent() {
    let lemma = claim("given X, Y: random real;;show iid(X, Y)");
    let holds = |chances: [&str; 4], y: [i64; 4]| {
        let values = json!({"values": {"probabilities": chances, "X": [0, 0, 1, 1], "Y": y}});
        Instance::read(&lemma, &values.to_string()).unwrap().evaluate(&Variant::default()).verdict() == Verdict::Held
    };
    assert!(holds(["1/9", "2/9", "2/9", "4/9"], [0, 1, 0, 1]));
    assert!(!holds(["1/9", "2/9", "2/9", "4/9"], [1, 0, 1, 0]));
    assert!(!holds(["1/4"; 4], [0, 2, 0, 2]));
    assert!(!holds(["1/4"; 4], [0, 0, 1, 1]));
}

#[test]
fn an_adjective_can_be_dropped() {
    let lemma = claim("given A, B: psd matrix(n, n);;show tr(A B) >= 0");
    let values = refute(&lemma, &Variant::without("A-psd")).instance.values();
    assert_eq!(values, serde_json::json!({"n": 1, "A": [["-1"]], "B": [["1"]]}));
    let check = check(&lemma, &Variant::default(), &Sampling::Random { cases: 100, seed: 0 }).unwrap();
    assert_eq!(check.run.verdict(), Verdict::Held);
}

#[test]
fn a_find_keeps_only_the_outcomes_that_it_needs() {
    let values = refute(&claim("given X: random real;;show E[X^2] <= E[X]^2"), &Variant::default()).instance.values();
    assert_eq!(values["probabilities"], Value::from(["1/2", "1/2"]));
}

#[test]
fn a_slack_that_falls_with_the_size_is_reported() {
    let falling = |lines| hunt(&claim(lines), &Variant::default(), &Hunt::new(0, 400), |_| {}).unwrap().still_falling;
    assert!(falling("given x: vector(n);;assume 1 <= x <= 2;;show sum(1 / (i x[i]) for i in 1..n) <= 10").is_some());
    assert!(falling("given x: real;;show x^2 + 1 >= 2 x").is_none());
}
