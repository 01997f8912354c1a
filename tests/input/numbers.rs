use num_bigint::BigInt;
use proptest::prelude::*;
use shatterproof::exact::number::{self, Flaw, MAX_DIGITS};
use shatterproof::exact::{Rational, ratio};

#[test]
fn each_form_is_read_exactly() {
    let forms = [
        ("0", 0, 1),
        ("-0.0", 0, 1),
        ("0e9999", 0, 1),
        ("+7", 7, 1),
        ("007", 7, 1),
        ("0.1", 1, 10),
        (".5", 1, 2),
        ("5.", 5, 1),
        ("−2.50", -5, 2),
        ("1e3", 1000, 1),
        ("1.5E-2", 3, 200),
        ("2e+01", 20, 1),
        ("6/8", 3, 4),
        ("2/-4", -1, 2),
        ("0.5/1e1", 1, 20),
        ("-9223372036854775807", -i64::MAX, 1),
        ("0.5000000000000000000000000000000000000000000", 1, 2),
    ];
    for (text, numerator, denominator) in forms {
        assert_eq!(number::parse(text), Ok(ratio(numerator, denominator)), "{text}");
    }
}

#[test]
fn each_flaw_is_named() {
    let not_numbers = [
        "", "-", ".", "e5", "1e", "1e+", "--1", "1.2.3", "1,5", "1 2", " 1", "1_000", "0x1F", "NaN", "inf", "1/", "/2",
        "1/2/3", ".-5", "１",
    ];
    for text in not_numbers {
        assert_eq!(number::parse(text), Err(Flaw::Syntax), "{text}");
    }
    for text in ["1e10001", "1e-10001", "1e999999999", "1/1e99999999999999999999999"] {
        assert_eq!(number::parse(text), Err(Flaw::ExponentTooLarge), "{text}");
    }
    assert_eq!(number::parse("1/0.0"), Err(Flaw::ZeroDenominator));
    assert_eq!(number::parse(&"1".repeat(MAX_DIGITS + 1)), Err(Flaw::TooManyDigits));
}

#[test]
fn the_limits_themselves_are_allowed() {
    assert_eq!(number::parse("1e-10000"), Ok(Rational::from(10).pow(-10_000)));
    assert_eq!(number::parse(&"9".repeat(MAX_DIGITS)), Ok(Rational::from(10).pow(MAX_DIGITS as i32) - 1));
}

#[test]
fn a_message_quotes_little_and_no_control_codes() {
    let message = format!("\x1b[31m{}", "x".repeat(1000)).parse::<Rational>().unwrap_err().to_string();
    assert!(message.len() < 100 && !message.contains('\x1b'), "{message}");
}

#[test]
fn json_takes_no_rounded_float() {
    assert_eq!(serde_json::from_str::<Vec<Rational>>(r#"[-3, "0.1"]"#).unwrap(), [ratio(-3, 1), ratio(1, 10)]);
    assert!(serde_json::from_str::<Rational>("0.1").unwrap_err().to_string().contains("in quotes"));
}

proptest! {
    #![proptest_config(crate::common::config(2000))]

    /// The powers of 2 and 5 are there to cancel against the denominator.
    #[test]
    fn decimals_match_plain_arithmetic(
        seed in "[0-9]{1,22}", twos in 0u32..40, fives in 0u32..70, plain: bool, negative: bool, point in 0usize..90,
        exponent in -60i32..45,
    ) {
        let factor = if plain { 1.into() } else { BigInt::from(5).pow(fives) << twos };
        let size = seed.parse::<BigInt>().unwrap() * factor;
        let digits = size.to_string();
        let (whole, fraction) = digits.split_at(point.min(digits.len()));
        let text = format!("{}{whole}.{fraction}e{exponent}", if negative { "-" } else { "" });
        let value = Rational::from(if negative { -size } else { size }) * Rational::from(10).pow(exponent - fraction.len() as i32);
        prop_assert_eq!(number::parse(&value.to_string()), Ok(value.clone()));
        prop_assert_eq!(number::parse(&text), Ok(value));
    }
}
