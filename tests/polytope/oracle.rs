//! Naive answers, for the property tests and the fuzzer.

use itertools::{Itertools, iproduct};
use shatterproof::certificate::{Label, Position, Transfer};
use shatterproof::exact::{Definiteness, Matrix, Rational, Vector};

/// Tries every subset of at most d + 1 rows.
pub fn naive_inside(points: &Matrix, query: &[Rational]) -> bool {
    let lifted = Matrix::from_rows(points.width() + 1, points.rows().map(|row| Vector::from(row).with_entry(1.into())));
    let target = Vector::from(query).with_entry(1.into());
    (0..points.height()).powerset().take_while(|rows| rows.len() <= lifted.width()).any(|rows| {
        let weights = lifted.select_rows(&rows).transpose().solve(&target);
        weights.is_ok_and(|weights| !weights.iter().any(Rational::is_negative))
    })
}

/// With a bias, the margin is half that of the differences between the classes through the origin.
pub fn naive_margin_squared(points: &Matrix, labels: &[Label], bias: bool) -> Rational {
    let class = |label| points.rows().zip(labels).filter(move |(_, y)| **y == label).map(|(x, _)| Vector::from(x));
    let (positive, negative) = (class(Label::Positive), class(Label::Negative).map(|x| -x));
    let signed = if bias {
        positive.cartesian_product(negative).map(|(p, n)| (p + n) / Rational::from(2)).collect_vec()
    } else {
        positive.chain(negative).collect()
    };
    let signed = Matrix::from_rows(points.width(), signed.into_iter().unique());
    let active_sets = (1..=points.width()).flat_map(|size| (0..signed.height()).combinations(size));
    let margins = active_sets.filter_map(|rows| {
        let active = signed.select_rows(&rows);
        let w = active.transpose() * active.gram().solve(&vec![Rational::ONE; rows.len()].into()).ok()?;
        signed.rows().all(|x| w.dot(x) >= Rational::ONE).then(|| w.norm_squared().recip())
    });
    margins.max().unwrap_or_default()
}

pub fn naive_transfer(x: &Matrix, y: &Matrix, weights: &Vector) -> Transfer {
    let difference = x.gram() - y.gram();
    if let Some((i, j)) = iproduct!(0..x.height(), 0..x.height()).find(|&at| !difference[at].is_zero()) {
        return Transfer::GramsDiffer { row: Position::at(i), column: Position::at(j) };
    }
    let w = x.pseudo_inverse() * (y * weights);
    Transfer::Transferred { norm_squared: w.norm_squared(), w }
}

/// Up to size 3, every tail is the trace less the largest eigenvalue, or the least eigenvalue.
pub fn by_definiteness(a: &Matrix, margin_squared: &Rational) -> usize {
    let minus = |level: Rational| a - level * Matrix::identity(a.height());
    let positive = |matrix: Matrix| matrix.definiteness().unwrap() == Definiteness::Positive;
    let fits = |k: usize| match k {
        0 => a.trace().is_zero(),
        _ if k == a.height() => true,
        1 => !positive(-minus(a.trace() - margin_squared)),
        _ => !positive(minus(margin_squared * 2)),
    };
    (0..).find(|&k| fits(k)).unwrap()
}

/// X'X/n, perhaps after the mean row is subtracted.
pub fn second_moments(x: &Matrix, centre: bool) -> Matrix {
    let n = Rational::from(x.height());
    let mean: Vector = (0..x.width()).map(|j| if centre { x.column(j).sum() / &n } else { 0.into() }).collect();
    Matrix::from_fn(x.width(), x.height(), |j, i| &x[(i, j)] - &mean[j]).gram() / n
}
