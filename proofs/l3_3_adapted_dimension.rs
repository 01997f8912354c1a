//! The report's figure for Lemma 3.3, which is in `l3_3_adapted_dimension.lemma`.

use shatterproof::prelude::*;
use shatterproof::theory::k_gamma;

pub fn figure(values: &serde_json::Value) -> Option<Figure> {
    let lambda = Vector::deserialize(&values["lambda"]).ok()?;
    let alpha = Rational::deserialize(&values["alpha"]).ok().filter(Rational::is_positive)?;
    let alpha_squared = alpha.squared();
    let curve = |label: &str, height: &dyn Fn(&Rational) -> Rational| {
        let margins = (2..=300).map(|n| ratio(n, 50));
        Series::new(
            label,
            Mark::Line,
            margins.map(|gamma| [gamma.approximate(), height(&gamma.squared()).approximate()]),
        )
    };
    let k = |gamma_squared: &Rational| Rational::from(k_gamma(&lambda, gamma_squared));
    Some(Figure {
        caption: format!(
            "The dimensions at margins $γ$ and $αγ$ under both upper bounds, for $α = {alpha}$ and the eigenvalues ${lambda}$."
        ),
        labels: ["γ", "dimension"],
        axes: Axes::Logarithmic,
        series: vec![
            curve("k at γ", &k),
            curve("k at αγ", &|square| k(&(square * &alpha_squared))),
            curve("the lemma's 2k/α² + 1", &|square| 2 * k(square) / &alpha_squared + 1),
            curve("our ⌈k/α²⌉", &|square| (k(square) / &alpha_squared).ceil()),
        ],
    })
}
