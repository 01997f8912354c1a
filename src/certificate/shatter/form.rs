//! A quadratic form S that is at least K⁻¹, and the operations on it that keep its maximum over the labelings.

use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Checked, Inverse, ShatterRejection};
use crate::certificate::kernel::{Kernel, cleared, dominance};
use crate::certificate::{Label, require};
use crate::exact::{Deadline, IntegerMatrix, Matrix, OutOfTime, Rational, gcd};

/// S = `unit` · `weights`, with S ⪰ K⁻¹ for a K that has been shown positive definite.
pub(crate) struct Form {
    pub weights: IntegerMatrix,
    pub unit: Rational,
}

impl Form {
    /// If MKM' ⪰ gI with g > 0 and M square, then K ≻ 0 and K⁻¹ ⪯ M'M/g.
    pub fn new(kernel: &Kernel, basis: &Matrix, inverse: Inverse, deadline: &Deadline) -> Checked<Self> {
        let size = kernel.size;
        require(basis.shape() == (size, size), ShatterRejection::BasisShape)?;
        let (gram, (basis, _)) = (kernel.integers(deadline)?, cleared(basis, deadline)?);
        let least = dominance(gram, &basis, deadline)?;
        let least = least.filter(Signed::is_positive).ok_or(ShatterRejection::NotDefinite)?;
        let (weights, denominator) = match inverse {
            Inverse::Approximate => (basis.transpose().gram(deadline)?, least),
            Inverse::Exact => exact_inverse(gram, deadline)?,
        };
        Ok(Self { weights, unit: Rational::new(kernel.scale.clone(), denominator) })
    }

    /// The largest whole value of the weights at which S is at most `bound`.
    pub fn whole(&self, bound: &Rational) -> BigInt {
        let units = &*bound.numerator() * &*self.unit.denominator();
        units.div_floor(&(&*bound.denominator() * &*self.unit.numerator()))
    }
}

fn exact_inverse(gram: &IntegerMatrix, deadline: &Deadline) -> Checked<(IntegerMatrix, BigInt)> {
    let size = gram.height();
    let inverse = gram.solve(&IntegerMatrix::identity(size), deadline)?.ok_or(ShatterRejection::Inverse)?;
    let product = gram.times_transpose(&inverse.numerators, deadline)?;
    let expected = |i, j| if i == j { inverse.denominator.clone() } else { BigInt::ZERO };
    require(product == IntegerMatrix::from_fn(size, size, expected), ShatterRejection::Inverse)?;
    Ok((inverse.numerators, inverse.denominator))
}

/// Whether W_ij, times -1 if `opposite`, is at least the rest of row i off the diagonal. Then some best labeling
/// has yᵢ = ±yⱼ with that sign.
pub(crate) fn dominates(weights: &IntegerMatrix, i: usize, j: usize, opposite: bool) -> bool {
    let mut left = if opposite { -&weights[(i, j)] } else { weights[(i, j)].clone() };
    weights.row(i).iter().enumerate().all(|(k, weight)| {
        if k != i && k != j {
            left -= weight.abs();
        }
        !left.is_negative()
    })
}

/// Puts yᵢ = yⱼ, or -yⱼ if `opposite`, for i ≠ j. That leaves row and column i zero.
pub(crate) fn merge(weights: &mut IntegerMatrix, i: usize, j: usize, opposite: bool) {
    let take = |entry: &mut BigInt| if opposite { -std::mem::take(entry) } else { std::mem::take(entry) };
    for k in 0..weights.height() {
        let moved = take(&mut weights[(i, k)]);
        weights[(j, k)] += moved;
    }
    for k in 0..weights.height() {
        let moved = take(&mut weights[(k, i)]);
        weights[(k, j)] += moved;
    }
}

/// The most that the weights outside these rows and columns can add to y'Wy.
pub(crate) fn outside(weights: &IntegerMatrix, rows: &[usize]) -> BigInt {
    let inside = (0..weights.height()).map(|i| rows.contains(&i)).collect_vec();
    let pairs = iproduct!(0..inside.len(), 0..inside.len()).filter(|&(i, j)| !(inside[i] && inside[j]));
    pairs.map(|(i, j)| if i == j { weights[(i, i)].clone() } else { weights[(i, j)].abs() }).sum()
}

/// y'Wy.
pub(crate) fn value(weights: &IntegerMatrix, y: &[Label], deadline: &Deadline) -> Result<BigInt, OutOfTime> {
    let (mut diagonal, mut below) = (BigInt::ZERO, BigInt::ZERO);
    for (i, row) in weights.rows().enumerate() {
        deadline.check()?;
        diagonal += &row[i];
        below = (0..i).fold(below, |sum, j| if y[i] == y[j] { sum + &row[j] } else { sum - &row[j] });
    }
    Ok(diagonal + below * 2)
}

/// A number above `bound` that every value of y'Wy above `bound` reaches: any two values differ by a multiple
/// of four times the gcd of the weights off the diagonal.
pub(crate) fn next_value(weights: &IntegerMatrix, bound: &BigInt, deadline: &Deadline) -> Result<BigInt, OutOfTime> {
    let mut divisor = BigInt::ZERO;
    for weight in weights.rows().enumerate().flat_map(|(i, row)| &row[..i]) {
        if !divisor.is_one() && !weight.is_zero() {
            deadline.check()?;
            divisor = gcd(&divisor, weight);
        }
    }
    let step = (divisor * 4_u8).max(BigInt::one());
    let all_positive = value(weights, &vec![Label::Positive; weights.height()], deadline)?;
    Ok(bound + &step - (bound - all_positive).mod_floor(&step))
}
