//! `check`, `explain`, `hunt`, `report` and `decode`.

use serde_json::{Value, json};

use super::{Folder, assert_includes};

#[test]
fn check_prints_the_fields_that_scripts_rely_on() {
    let answer = Folder::with(&[]).json("check A.1 --cases 40 --seed 7", 0);
    let erratum = json!({"name": "threshold-sign", "kind": "step", "verdict": "refuted"});
    let claim = json!({"id": "A.1", "verdict": "held", "instances": 40, "errata": [erratum]});
    assert_includes(&answer, &json!({"seed": 7, "claims": [claim]}));
    assert_includes(&answer["claims"][0]["hypotheses"][0], &json!({"name": "margin", "rejected": 0}));
    assert_includes(&answer["claims"][0]["steps"][0], &json!({"checked": 40, "tight": 0}));
}

#[test]
fn an_errata_instance_is_what_instance_reads() {
    let folder = Folder::with(&[]);
    let instance: &Value = &folder.json("check A.1 --cases 1", 0)["claims"][0]["errata"][0]["instance"];
    folder.write("plain.json", &instance.to_string());
    folder.write("windows.json", &format!("\u{feff}{instance:#}\n").replace('\n', "\r\n"));
    for file in ["plain.json", "windows.json"] {
        assert!(folder.text(&format!("check A.1 --instance {file}"), 0).starts_with("A.1 held"));
        let printed = folder.text(&format!("check A.1 --instance {file} --as-printed"), 1);
        assert!(printed.contains("the statement itself was not refuted"), "{printed}");
        folder.text(&format!("explain A.1 --instance {file} --erratum threshold-sign"), 1);
    }
}

#[test]
fn a_saved_find_replays_with_its_own_command() {
    let folder = Folder::with(&[]);
    let found = folder.json("hunt A.3 --drop invertible --cases 16 --save found.json", 1);
    assert_includes(&found, &json!({"verdict": "refuted", "what": "step", "step": "k-inverse"}));
    let saved: Value = serde_json::from_str(&folder.read("found.json")).unwrap();
    let replay = saved["replay"].as_str().unwrap().strip_prefix("shatterproof ").unwrap();
    assert_eq!(folder.json(replay, 1)["claims"][0]["instance"], found["instance"]);
    assert!(folder.text("check A.3 --instance found.json", 3).contains("`invertible` does not hold"));
}

#[test]
fn a_hunt_that_finds_nothing_saves_nothing() {
    let folder = Folder::with(&[("kept.json", "mine")]);
    assert_includes(
        &folder.json("hunt A.4 --cases 70 --save kept.json", 0),
        &json!({"verdict": "held", "instances": 70}),
    );
    assert_eq!(folder.read("kept.json"), "mine");
}

#[test]
fn a_harness_is_not_proved_though_its_lemmas_are() {
    let folder = Folder::with(&[]);
    let answer = folder.json("prove A.3 A.4 --no-hunt --seconds 600 --certificate proof.json", 0);
    assert_includes(&answer["claims"][0], &json!({"id": "A.3", "verdict": "proved"}));
    assert!(answer["claims"].as_array().unwrap().iter().all(|claim| claim["id"] != "A.4"));
    assert_eq!(answer["not_proved"][0]["id"], "A.4");
    assert!(folder.text("verify proof.json", 0).contains("A.4-step"));
    folder.assert_refused("prove A.8", "written in Rust");
}

#[test]
fn no_cases_is_undecided() {
    assert_eq!(Folder::with(&[]).json("check A.4 --cases 0", 3)["claims"][0]["verdict"], "undecided");
}

#[test]
fn a_refutation_has_its_gap() {
    let found = Folder::with(&[]).text("check A.3 --erratum norm-not-squared", 1);
    assert!(found.contains("2 = 4   is false\n    the gap is 2\n"), "{found}");
}

#[test]
fn bad_usage_names_its_cause() {
    let folder = Folder::with(&[("short.json", r#"{"values": {"R": [[1]]}}"#)]);
    folder.assert_refused("check A.12", "choose from 3.3, A.1");
    folder.assert_refused("check A.1 --erratum sign", "threshold-sign");
    folder.assert_refused("hunt A.4 --drop invertible", "outward");
    folder.assert_refused("check --instance short.json", "exactly one CLAIM");
    folder.assert_refused("check A.4 --instance short.json", "2^m rows");
    folder.assert_refused("explain A.4 --instance absent.json", "absent.json");
}

#[test]
fn a_fuzzers_file_becomes_an_instance() {
    let folder = Folder::with(&[("crash", "\u{1}some bytes")]);
    assert!(folder.text("decode crash --save instance.json", 0).starts_with("A.1 held"));
    folder.text("check A.1 --instance instance.json", 0);
    folder.assert_refused("decode crash --save crash", "is an input");
}

#[test]
fn every_command_has_an_example_and_completions() {
    let folder = Folder::with(&[]);
    let (script, overview) = (folder.text("completions bash", 0), folder.text("--help", 0));
    let commands = "check explain hunt report decode shatter hull transfer separate dimension gram verify completions";
    for command in commands.split(' ') {
        let help = folder.text(&format!("{command} --help"), 0);
        assert!(overview.contains(help.lines().next().unwrap()), "{help}");
        assert!(help.contains(&format!("\n  shatterproof {command} ")));
        assert!(script.contains(command));
    }
}

#[test]
fn report_writes_the_page_that_it_names() {
    let folder = Folder::with(&[]);
    assert_includes(&folder.json("report --cases 20 --output audit.html", 0), &json!({"output": "audit.html"}));
    assert!(folder.read("audit.html").contains("Gram-matrix feature map"));
}

#[test]
fn a_length_of_time_is_a_number_like_any_other() {
    let folder = Folder::with(&[]);
    assert_includes(&folder.json("hunt A.7 --seconds 120/2 --cases 10", 0), &json!({"instances": 10}));
    folder.assert_refused("hunt A.7 --seconds=-1", "cannot be negative");
}
