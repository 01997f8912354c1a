//! Faults planted in the claims of linear algebra, each of which a search must find.

use shatterproof::exact::{Matrix, Rational, Vector, ratio};
use shatterproof::harness::Operator::{Above, Below};
use shatterproof::harness::Variant;

use crate::assert_all_found;

#[test]
fn l3_3_planted_faults() {
    assert_all_found(
        "3.3",
        [
            Variant::restate("lower-bound", |step| step.with_operator(Below)),
            Variant::restate("upper-bound", |step| step.scale_right(ratio(1, 3))),
            Variant::restate("definition", |step| step.with_operator(Above)),
            Variant::restate("ceiling", |step| step.with_operator(Below)),
            Variant::redefine("γ²k", |budget: Rational| budget * ratio(99, 100)),
        ],
    );
}

#[test]
fn a1_planted_faults() {
    assert_all_found(
        "A.1",
        [
            Variant::redefine("r̃", |column: Vector| ratio(9, 10) * column),
            Variant::redefine("ε", |epsilon: Rational| epsilon / 2),
            Variant::restate("beyond-corners", |step| step.with_operator(Above)),
            Variant::restate("no-epsilon", |step| step.scale_right(ratio(999_999, 1_000_000))),
        ],
    );
}

#[test]
fn t4_2_planted_faults() {
    let keeps_the_new_column = |mut p: Matrix| {
        let last = p.height() - 1;
        p[(last, last)] = Rational::ONE;
        p
    };
    assert_all_found(
        "4.2",
        [
            Variant::redefine("P̃", keeps_the_new_column),
            Variant::restate("still-limited", |step| step.with_operator(Below)),
            Variant::restate("excess-points", |step| step.scale_right(ratio(99, 100))),
            Variant::restate("explicit-bound", |step| step.scale_right(ratio(7, 10))),
        ],
    );
}

#[test]
fn a3_planted_faults() {
    assert_all_found(
        "A.3",
        [
            Variant::redefine("w", |w: Vector| -w),
            Variant::redefine("T", |t: Matrix| ratio(1001, 1000) * t),
            Variant::redefine("P", |p: Matrix| Matrix::identity(p.height())),
            Variant::restate("no-longer", |step| step.with_operator(Below)),
            Variant::restate("norm-attained", |step| step.scale_right(ratio(99, 100))),
        ],
    );
}

#[test]
fn a4_planted_faults() {
    assert_all_found(
        "A.4",
        [
            Variant::redefine("θ", |theta: Rational| 1 - theta),
            Variant::redefine("y*_b", |point: Vector| -point),
            Variant::restate("a-above", |step| step.with_operator(Above)),
            Variant::restate("base-right", |step| step.scale_right(ratio(101, 100))),
        ],
    );
}

#[test]
fn t5_2_planted_faults() {
    assert_all_found(
        "5.2",
        [
            Variant::restate("necessary", |step| step.with_operator(Below)),
            Variant::restate("sufficient", |step| step.scale_right(ratio(1_000_001, 1_000_000))),
            Variant::restate("least-eigenvalue", |step| step.with_operator(Above)),
            Variant::redefine("w̃", |w: Vector| -w),
            Variant::redefine("μ²", |margin: Rational| margin * ratio(101, 100)),
        ],
    );
}
