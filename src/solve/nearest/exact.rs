//! The nearest point in exact arithmetic. After a good guess this is one linear solve and one pass.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;

use super::{Corral, Guess, Problem, by_row, descend};
use crate::certificate::scaled::{Fraction, Scaled, dot};
use crate::certificate::{Label, Limit, Weight};
use crate::exact::{Deadline, IntegerMatrix, Rational};
use crate::solve::linear::{reduced, solve_square};

/// The shortest z; or, for a hull, one that separates.
pub(in crate::solve) struct Nearest {
    pub weights: Vec<Weight>,
    pub z: Scaled,
    /// The value of z·yx on each group's weighted rows, over z's denominator.
    pub levels: Vec<BigInt>,
}

/// Finishes the search from where the floats ended.
pub(in crate::solve) fn nearest(
    problem: Problem,
    guess: &Guess,
    deadline: &Deadline,
) -> Result<Nearest, Limit> {
    let target = match problem {
        Problem::Hull(_, query) => Scaled::new(query, deadline)?,
        Problem::Margin(sample) => Scaled::new(&vec![Rational::ZERO; sample.points.exact.width()], deadline)?,
    };
    let (rows, mut weights) = (guess.rows.clone(), guess.rounded_weights(problem));
    let mut corral = ExactCorral { problem, deadline, z: target.clone(), target, rows, levels: Vec::new() };
    // Only the floats' corral can be dependent: a row that is admitted lies off the plane of the others.
    while !descend(&mut corral, &mut weights)? {
        corral.rows = problem.first_rows();
        weights = vec![Rational::ONE; problem.groups()];
    }
    Ok(Nearest { weights: by_row(&corral.rows, weights), z: corral.z, levels: corral.levels })
}

struct ExactCorral<'a> {
    problem: Problem<'a>,
    deadline: &'a Deadline,
    target: Scaled,
    rows: Vec<usize>,
    z: Scaled,
    levels: Vec<BigInt>,
}

impl ExactCorral<'_> {
    /// The corral's signed rows, each times its own common denominator, and those denominators.
    fn integer_rows(&self) -> Result<(IntegerMatrix, Vec<BigInt>), Limit> {
        let points = self.problem.points().exact;
        let mut rows: Vec<_> =
            self.rows.iter().map(|&row| Scaled::new(points.row(row), self.deadline)).try_collect()?;
        let signed = IntegerMatrix::from_fn(rows.len(), points.width(), |i, j| {
            let entry = std::mem::take(&mut rows[i].numerators[j]);
            if self.problem.role(self.rows[i]).negated { -entry } else { entry }
        });
        Ok((signed, rows.into_iter().map(|row| row.denominator).collect()))
    }

    /// The one of `rows` farthest below the plane: by the estimates if they are sure of one, else exactly.
    fn violator(
        &self,
        rows: impl Iterator<Item = usize>,
        plane: Vec<BigInt>,
    ) -> Result<Option<usize>, Limit> {
        let side = self.problem.points().halfspace(plane);
        let doubtful = rows
            .map(|row| (side.estimate(row), row))
            .filter(|(value, _)| *value < side.error())
            .collect_vec();
        if let Some(&(_, row)) = doubtful.iter().min().filter(|(value, _)| *value < -side.error()) {
            return Ok(Some(row));
        }
        let (mut least, mut deepest) = (Fraction::from(&Rational::ZERO), None);
        for (_, row) in doubtful.into_iter().filter(|(_, row)| !self.rows.contains(row)) {
            let value = side.value(self.problem.points().exact.row(row), self.deadline)?;
            if value.compare(&least).is_lt() {
                (least, deepest) = (value, Some(row));
            }
        }
        Ok(deepest)
    }
}

impl Corral for ExactCorral<'_> {
    type Number = Rational;

    /// With A the integer rows, S their denominators by group and t/s the target, the weights are Sν/s where
    /// AA'ν − S·levels = At and S'ν = s. A full corral has z = 0, and A'ν = t needs half the digits.
    fn affine_minimum(&mut self) -> Result<Option<Vec<Rational>>, Limit> {
        let (a, denominators) = self.integer_rows()?;
        let (size, width, groups) = (a.height(), a.width(), self.problem.groups());
        let s = |i: usize, group: usize| {
            if self.problem.role(self.rows[i]).group == group {
                denominators[i].clone()
            } else {
                BigInt::ZERO
            }
        };
        let t = &self.target.numerators;
        let (system, mut right) = if size == width + groups {
            let entry = |j: usize, i| if j < width { a[(i, j)].clone() } else { s(i, j - width) };
            (IntegerMatrix::from_fn(size, size, entry), t.clone())
        } else {
            let mut gram = a.gram(self.deadline)?;
            let entry = |i, j| match (i < size, j < size) {
                (true, true) => std::mem::take(&mut gram[(i, j)]),
                (true, false) => -s(i, j - size),
                (false, true) => s(j, i - size),
                (false, false) => BigInt::ZERO,
            };
            let right = (0..size).map(|i| dot(a.row(i), t, self.deadline)).try_collect()?;
            (IntegerMatrix::from_fn(size + groups, size + groups, entry), right)
        };
        right.extend(vec![self.target.denominator.clone(); groups]);
        let Some(Scaled { numerators: mut nu, denominator }) = solve_square(&system, right, self.deadline)?
        else {
            return Ok(None);
        };
        self.levels = nu.split_off(size);
        self.z.numerators = if self.levels.is_empty() {
            vec![BigInt::ZERO; width]
        } else {
            let entry =
                |j| Ok(dot(&nu, (0..size).map(|i| &a[(i, j)]), self.deadline)? - &denominator * &t[j]);
            (0..width).map(entry).collect::<Result<_, Limit>>()?
        };
        self.z.denominator = denominator * &self.target.denominator;
        let numerators = nu.iter().zip(&denominators).map(|(nu, scale)| nu * scale).collect_vec();
        Ok(Some(reduced(&numerators, &self.z.denominator, self.deadline)?))
    }

    fn admit(&mut self) -> Result<bool, Limit> {
        let z = &self.z.numerators;
        if z.iter().all(BigInt::is_zero) {
            return Ok(false);
        }
        let found = match self.problem {
            Problem::Hull(points, _) => {
                // Rows past the halfway plane are already separated from the query.
                let (at_target, scale) =
                    (dot(z, &self.target.numerators, self.deadline)?, &self.target.denominator);
                let halfway = at_target + &self.levels[0] * scale;
                let plane = z.iter().map(|z| z * scale * 2).chain([-halfway]).collect();
                self.violator(0..points.exact.height(), plane)?
            }
            Problem::Margin(sample) => {
                let search = |(label, level): (Label, &BigInt)| {
                    let plane = z.iter().map(|z| z * i8::from(label)).chain([-level]).collect();
                    self.violator(sample.rows_labeled(label), plane).transpose()
                };
                [Label::Positive, Label::Negative]
                    .into_iter()
                    .zip(self.levels.iter().cycle())
                    .find_map(search)
                    .transpose()?
            }
        };
        self.rows.extend(found);
        Ok(found.is_some())
    }

    fn remove(&mut self, position: usize) {
        self.rows.remove(position);
    }
}
