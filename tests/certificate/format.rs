use std::time::Duration;

use serde_json::{Value, json};
use shatterproof::certificate::{Certificate, CheckError, FormatError, MAX_DIGITS};
use shatterproof::exact::{Deadline, Rational};

use super::Sample;

pub const KINDS: [&str; 6] = ["shatter", "hull", "separate", "transfer", "dimension", "gram"];

fn refusal(text: &str) -> FormatError {
    Certificate::from_json(text.as_bytes(), &Deadline::NEVER).unwrap_err()
}

/// This one has a step of each rule. Like the others, it is never rewritten.
#[test]
fn the_sample_of_proofs_verifies() {
    let certificate = Certificate::from_json(include_bytes!("samples/prove.json"), &Deadline::NEVER).unwrap();
    assert_eq!(certificate.verify(&Deadline::NEVER), Ok(()));
}

/// Files of this version stay valid, so the samples are never rewritten.
#[test]
fn every_sample_verifies_and_survives_writing() {
    for kind in KINDS {
        let sample = Sample::load(kind);
        let (certificate, mut written) = (sample.read(), Vec::new());
        assert_eq!((certificate.kind(), sample.verify()), (kind, Ok(())));
        assert_eq!(certificate.data().len(), if kind == "transfer" { 2 } else { 1 });
        certificate.write_json(&mut written).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), sample.text() + "\n");
    }
}

#[test]
fn a_passed_deadline_is_neither_valid_nor_invalid() {
    let passed = Deadline::after(Duration::ZERO);
    for sample in KINDS.map(Sample::load) {
        assert!(matches!(Certificate::from_json(sample.text().as_bytes(), &passed), Err(FormatError::OutOfTime)));
        assert_eq!(sample.read().verify(&passed), Err(CheckError::OutOfTime));
    }
}

#[test]
fn malformed_files_are_refused_with_the_cause() {
    let text = Sample::load("separate").text();
    let cases = [
        ("shatterproof-certificate", "other", "its format is not"),
        (r#""version":1"#, r#""version":2,"new":0"#, "format version 2"),
        (r#""version":1"#, r#""version":1,"version":1"#, "duplicate field `version`"),
        (r#""bias":true"#, r#""bias":false,"bias":true"#, "duplicate field `bias`"),
        (r#""bias":true"#, r#""bias":true,"note":0"#, "unknown field `note`"),
        (r#""b":"-1""#, r#""b":"-1","note":0"#, "unknown field `note`"),
        (r#""margin_squared""#, r#""note":0,"margin_squared""#, "unknown field `note`"),
        (r#""bias":true,"#, "", "missing field `bias`"),
        (r#""separate""#, r#""other""#, "unknown variant `other`"),
        (r#""row":1"#, r#""row":0"#, "nonzero"),
        ("[1,1,-1,-1]", "[1,0,-1,-1]", "a label is 1 or -1"),
        (r#"["0","0"]"#, r#"["0"]"#, "row 3 has 1 entries"),
        (r#""-1/2""#, r#""1/0""#, "not a certificate"),
        (r#""-1/2""#, "0.5", "floating point"),
        (r#""-1/2""#, r#""1e9999""#, "neither exponents"),
        (r#""-1/2""#, r#""1.E9999""#, "neither exponents"),
        (r#""-1/2""#, r#""\u0031""#, "nor backslashes"),
    ];
    for (old, new, cause) in cases {
        let message = refusal(&text.replacen(old, new, 1)).to_string();
        assert!(message.contains(cause), "{new}: {message}");
    }
    (0..text.len()).for_each(|end| assert!(matches!(refusal(&text[..end]), FormatError::Malformed(_))));
    assert!(matches!(refusal(&format!("{text}{text}")), FormatError::Malformed(_)));
}

#[test]
fn numbers_follow_the_stated_grammar() {
    let with = |number: Value| Sample::load("hull").with("/queries/2/point/0", number);
    let spellings = [("1/-2", "-1/2"), ("1.5/2", "3/4"), ("007.", "7"), ("+.5", "1/2"), ("−2/−4", "1/2"), ("-0", "0")];
    for (typed, written) in spellings {
        assert_eq!(with(typed.into()).read(), with(written.into()).read(), "{typed}");
    }
    assert_eq!(with(u64::MAX.into()).read(), with(u64::MAX.to_string().into()).read());
    for typed in
        ["", ".", "-", " 1", "1 /2", "1/2/3", "1/", "1/0.0", "--1", "1,5", "0x1", "1_0", "1e0", "1D0", "inf", "٣"]
    {
        assert!(
            matches!(refusal(&with(typed.into()).text()), FormatError::Malformed(_) | FormatError::Notation),
            "{typed}"
        );
    }
}

#[test]
fn points_may_have_no_coordinates_and_only_gram_no_rows() {
    let query = json!({"point": [], "verdict": {"inside": {"weights": [{"row": 2, "weight": 1}]}}});
    let hull = Sample { kind: "hull", body: json!({"points": [[], []], "queries": [query]}) };
    assert_eq!(hull.proves(), "() is in the convex hull of the rows of the 2 × 0 matrix");
    let gram = json!({"matrix": [], "rank": 0, "spectrum": {"semidefinite": {"basis": []}}});
    assert_eq!(Sample { kind: "gram", body: gram }.proves(), "the 0 × 0 matrix has rank 0 and is positive definite");
    let upper = json!({"margin_squared": 0, "labeling": [], "coefficients": []});
    let shatter = Sample { kind: "shatter", body: json!({"sample": {"points": []}, "rank": 0, "upper": upper}) };
    let without_rows = [
        shatter,
        hull.with("/points", json!([])),
        Sample::load("separate").with("/points", json!([])).with("/labels", json!([])),
        Sample::load("transfer").with("/x", json!([])).with("/y", json!([])),
        Sample::load("dimension").with("/data", json!([])),
    ];
    for sample in without_rows {
        assert!(matches!(sample.verify(), Err(CheckError::Rejected(_))), "{}", sample.kind);
    }
}

#[test]
fn deep_nesting_and_long_names_get_short_refusals() {
    let text = Sample::load("separate").text();
    let deep = "[".repeat(200_000) + &"]".repeat(200_000);
    for hostile in [text.replace("true", &deep), text.replace("bias", &"é".repeat(200_000)), deep] {
        assert!(refusal(&hostile).to_string().chars().count() < 400);
    }
}

#[test]
fn whatever_is_written_can_be_read() {
    let with_digits = |digits| Sample::load("hull").with("/queries/2/point/0", "9".repeat(digits));
    assert!(matches!(refusal(&with_digits(MAX_DIGITS + 1).text()), FormatError::LongNumber));
    let longest = with_digits(MAX_DIGITS).read();
    longest.write_json(Vec::new()).unwrap();
    let Certificate::Hull(mut hull) = longest else { panic!("another kind") };
    hull.queries[2].point[0] += Rational::ONE;
    assert!(matches!(Certificate::Hull(hull).write_json(Vec::new()), Err(FormatError::LongNumber)));
}

#[test]
fn a_full_destination_is_an_error() {
    let (certificate, mut room) = (Sample::load("hull").read(), [0; 10]);
    assert!(matches!(certificate.write_json(&mut room[..]), Err(FormatError::Io(_))));
    assert!(matches!(certificate.write_json(std::io::BufWriter::new(&mut room[..])), Err(FormatError::Io(_))));
}
