//! What the claims about random variables share: moment hypotheses, a few laws and events, and a picture.

use shatterproof::harness::Value;
use shatterproof::prelude::*;
use shatterproof::theory::Law;

/// The hypotheses of Lemma A.11 on the entries of Y.
pub fn assume_standard_entries(given: &mut Given, entries: &[Law], b: &Rational) -> Outcome {
    let moments = |n| entries.iter().map(|entry| entry.moment(n)).collect::<Vector>();
    given.assume("centred", "E Yᵢⱼ = 0", equal(moments(1), 0))?;
    given.assume("unit-variance", "E Yᵢⱼ² = 1", equal(moments(2), 1))?;
    given.assume("fourth-moment", "E Yᵢⱼ⁴ ≤ B", at_most(moments(4), b))
}

/// An entry of Y, changed to violate the hypothesis on its mean or variance if that was dropped.
pub fn spoiled_entry(tape: &Tape, entry: &Rational) -> Rational {
    match (tape.breaks("centred"), tape.breaks("unit-variance")) {
        (true, _) => entry.abs(),
        (_, true) => entry / 16,
        _ => entry.clone(),
    }
}

/// M = max(B, 3), which bounds the fourth moment of every unit combination of standard entries.
pub fn kurtosis_bound(b: &Rational) -> Rational {
    b.clone().max(3.into())
}

/// E exp(tX) ≤ exp(B²t²/2) for every real t.
pub fn sub_gaussian(law: &Law, b_squared: &Rational) -> Relation {
    holds(law.is_sub_gaussian(b_squared), Value::of(law))
}

/// Each coordinate is sub-Gaussian with relative moment ρ.
pub fn assume_relative_moment(given: &mut Given, coordinates: &[Law], rho_squared: &Rational) -> Outcome {
    let each = coordinates.iter().map(|x| sub_gaussian(x, &(rho_squared * x.moment(2))));
    given.assume("sub-gaussian", "E exp(tX[i]) ≤ exp(ρ²λᵢt²/2) for all real t, where λᵢ = E X[i]²", all(each))
}

/// The law of ∑ᵢ cᵢ·vᵢvᵢ' for independent vectors vᵢ, given as pairs (cᵢ, law of vᵢ).
pub fn gram_law(vectors: impl IntoIterator<Item = (Rational, Law<Vector>)>) -> Law<Matrix> {
    vectors.into_iter().map(|(c, law)| law.map(|v| &c * Matrix::from(v).gram())).sum()
}

/// Whether left ≤ right, for an event whose sides are irrational.
pub fn is_at_most(left: &Real, right: &Real) -> Option<bool> {
    left.compare(right).map(|order| order.is_le())
}

/// The greatest of some numbers; undefined if there are none.
pub fn greatest<T: Into<Real>>(values: impl IntoIterator<Item = T>) -> Real {
    values.into_iter().map(Into::into).reduce(Real::max).unwrap_or_else(Real::undefined)
}

/// A probability, or a bound on it, as a function of one parameter.
pub type Curve<'a> = (&'a str, &'a dyn Fn(&Rational) -> Real);

/// An exact probability under its bounds, on a logarithmic scale.
pub fn tail_figure(caption: &str, parameter: &'static str, at: &[Rational], curves: &[Curve]) -> Figure {
    let series = curves.iter().map(|(label, height)| {
        Series::new(*label, Mark::Line, at.iter().map(|x| [x.approximate(), height(x).approximate()]))
    });
    let (labels, axes) = ([parameter, "probability"], Axes::Logarithmic);
    Figure { caption: caption.into(), labels, axes, series: series.collect() }
}
