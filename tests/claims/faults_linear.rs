//! Faults planted in the claims of linear algebra, each of which a search must find.

use shatterproof::exact::{Matrix, Rational, Vector, ratio};
use shatterproof::harness::Operator::{Above, Below};
use shatterproof::harness::Variant;

use super::{assert_all_found, reads, scaled};

#[test]
fn l3_3_planted_faults() {
    assert_all_found(
        "3.3",
        [
            reads("lower-bound", Below),
            scaled("upper-bound", 1, 3),
            reads("definition", Above),
            reads("ceiling", Below),
            Variant::redefine("budget", |budget: Rational| budget * ratio(99, 100)),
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
            reads("beyond-corners", Above),
            scaled("no-epsilon", 999_999, 1_000_000),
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
            reads("still-limited", Below),
            scaled("excess-points", 99, 100),
            scaled("explicit-bound", 7, 10),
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
            reads("no-longer", Below),
            scaled("norm-attained", 99, 100),
        ],
    );
}

#[test]
fn a4_planted_faults() {
    assert_all_found(
        "A.4",
        [
            Variant::redefine("θ", |theta: Rational| 1 - theta),
            Variant::redefine("b", |last: Rational| -last),
            reads("a-above", Above),
            scaled("base-right", 101, 100),
        ],
    );
}

#[test]
fn t5_2_planted_faults() {
    assert_all_found(
        "5.2",
        [
            reads("necessary", Below),
            scaled("sufficient", 1_000_001, 1_000_000),
            reads("least-eigenvalue", Above),
            Variant::redefine("w̃", |w: Vector| -w),
            Variant::redefine("μ²", |margin: Rational| margin * ratio(101, 100)),
        ],
    );
}
