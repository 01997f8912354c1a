//! Each relation accepts and rejects what it should.

use shatterproof::prelude::*;

#[test]
fn numbers_are_compared_exactly() {
    let hair = ratio(1, 10).pow(400);
    let decisions = |relation: fn(Rational, Rational) -> Relation| {
        [1 - &hair, Rational::ONE, 1 + &hair].map(|left| relation(left, Rational::ONE).decision().unwrap())
    };
    assert_eq!(decisions(below), [true, false, false]);
    assert_eq!(decisions(at_most), [true, true, false]);
    assert_eq!(decisions(equal), [false, true, false]);
    assert_eq!(decisions(at_least), [false, true, true]);
    assert_eq!(decisions(above), [false, false, true]);
}

#[test]
fn vectors_and_matrices_are_compared_whole() {
    let (v, identity) = (Vector::from([1, 2]), Matrix::identity(2));
    let cases = [
        (at_most(&v, 2), Some(true)),
        (below(&v, 2), Some(false)),
        (at_most(&v, Vector::from([2, 1])), Some(false)),
        (at_most(&v, Vector::from([5])), None),
        (equal(&v, Vector::from([1, 2, 3])), None),
        (equal(&identity, Matrix::identity(3)), None),
        (semidefinite_order(Matrix::from([[0, 1], [1, 0]]), &identity), Some(true)),
        (semidefinite_order(Matrix::from([[0, 2], [2, 0]]), &identity), Some(false)),
        (semidefinite_order(Matrix::from([[0, 1], [0, 0]]), &identity), None),
        (invertible(Matrix::zeros(1, 2)), Some(false)),
        (same(&"a", &"b"), Some(false)),
    ];
    for (relation, expected) in cases {
        assert_eq!(relation.decision(), expected, "{relation:?}");
    }
}

#[test]
fn a_conjunction_is_as_bad_as_its_worst_member() {
    let (yes, no, open) = (|| below(0, 1), || below(1, 0), || holds(None, 0));
    assert_eq!(all([yes(), yes()]).decision(), Some(true));
    assert_eq!(all([yes(), open()]).decision(), None);
    assert_eq!(all([open(), no(), yes()]).decision(), Some(false));
    assert!(all([]).is_skipped());
}
