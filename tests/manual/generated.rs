use std::sync::LazyLock;

use shatterproof::harness::{Audit, Claim, ErratumCheck, Instance, Necessity, Variant};
use shatterproof::lemma::Stated;
use shatterproof::render::markdown;

use super::{files, read, root};

const MARKER: &str = "<!-- Written by the harnesses from here on: SHATTERPROOF_UPDATE=1 cargo test manual:: -->\n";

static CLAIMS: LazyLock<Vec<Claim>> = LazyLock::new(shatterproof::proofs::claims);
static AUDITS: LazyLock<Vec<Audit>> = LazyLock::new(|| Audit::of_all(&CLAIMS, 500, 0));

fn assert_current(path: &str, generated: &str) {
    let page = read(path);
    let current = format!("{}{MARKER}{generated}", page.split_once(MARKER).expect("the marker").0);
    if std::env::var_os("SHATTERPROOF_UPDATE").is_some() {
        std::fs::write(root().join(path), &current).unwrap();
    } else {
        assert!(page == current, "{path} is out of date; see the comment in it. It should end:\n{generated}");
    }
}

#[test]
fn the_errata_page_is_current() {
    assert_current("docs/errata.md", &markdown::errata(&CLAIMS));
}

#[test]
fn the_hypotheses_page_is_current() {
    assert_current("docs/hypotheses.md", &markdown::hypotheses(&AUDITS));
    let mut found = AUDITS.iter().flat_map(|audit| &audit.hypotheses);
    assert_eq!(found.find(|(_, necessity, _)| *necessity == Necessity::Undecided).map(|(label, ..)| label), None);
}

#[test]
fn every_formula_of_the_report_is_typeset() {
    let page = shatterproof::suite::report(&shatterproof::proofs::collection(), 16, 0);
    assert_eq!(page.split("class=\"untypeset\">").nth(1).and_then(|rest| rest.split('<').next()), None);
}

#[test]
fn every_file_of_proofs_is_in_use_and_on_the_map() {
    let (map, errata) = (read("proofs/README.md"), CLAIMS.iter().flat_map(Claim::errata).collect::<Vec<_>>());
    for claim in CLAIMS.iter() {
        let file = claim.sources[0].0.trim_start_matches("proofs/");
        let mapped = |line: &str| line.contains(&format!(" {} |", claim.id)) && line.contains(file);
        assert!(map.lines().any(mapped), "{} is not mapped to {file}", claim.id);
    }
    for path in files("proofs/counterexamples") {
        let text = read(&path);
        // The errata of a text lemma hold their own instances, and these files must still refute them.
        let refutes = |claim: &Claim| {
            let is_its_file = |check: &ErratumCheck| {
                let refuted =
                    |instance: Instance| instance.evaluate(&Variant::erratum(&check.erratum.name)).refuted().is_some();
                path.to_string_lossy().ends_with(&format!("{}.json", check.erratum.name))
                    && Instance::read(claim, &text).is_ok_and(refuted)
            };
            Stated::of(claim).is_some() && claim.errata().iter().any(is_its_file)
        };
        let is_saved = errata.iter().any(|check| check.erratum.counterexample.replace("\r\n", "\n") == text);
        assert!(is_saved || CLAIMS.iter().any(refutes), "{path:?} is unused");
    }
}

#[test]
fn the_tutorial_quotes_the_examples_as_they_are() {
    let sources = read("examples/cauchy_schwarz.rs") + &read("examples/matrix_squares.rs");
    let tutorial = read("docs/writing-a-claim.md");
    let blocks: Vec<_> = tutorial.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!blocks.is_empty());
    for line in blocks.iter().flat_map(|block| block.lines()) {
        assert!(sources.contains(line.trim()), "not in examples/: {line}");
    }
}
