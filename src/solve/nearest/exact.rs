//! The nearest point in exact arithmetic. After a good guess this is one linear solve and one pass.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use super::{Corral, Guess, Problem, by_row, descend};
use crate::certificate::Weight;
use crate::exact::halfspace::Halfspace;
use crate::exact::{Deadline, IntegerMatrix, Limit, Rational, ScaledVector, dot};
use crate::solve::linear::{reduced, solve_square};

/// The shortest z; or, for a hull, one that separates.
#[derive(Clone)]
pub(in crate::solve) struct Nearest {
    /// False if the deadline came first. The weights are then still convex, and z is the last one tried, or 0.
    pub finished: bool,
    pub weights: Vec<Weight>,
    pub z: ScaledVector,
    /// The value of z·yx on each group's weighted rows, over z's denominator.
    pub levels: Vec<BigInt>,
}

/// Finishes the search from where the floats ended.
pub(in crate::solve) fn nearest(problem: Problem, guess: &Guess, deadline: &Deadline) -> Result<Nearest, Limit> {
    let origin = ScaledVector::from(vec![BigInt::ZERO; problem.points().exact.width()]);
    let target = match problem {
        Problem::Hull(_, query) => ScaledVector::new(query, deadline)?,
        Problem::Margin(_) => origin.clone(),
    };
    let (rows, mut weights) = (guess.rows.clone(), guess.rounded_weights(problem));
    let mut corral =
        ExactCorral { problem, deadline, z: origin, target, rows, levels: Vec::new(), shortlist: Vec::new() };
    let finished = loop {
        match descend(&mut corral, &mut weights) {
            Ok(true) => break true,
            // Only the floats' corral can be dependent: a row that is admitted lies off the plane of the others.
            Ok(false) => (corral.rows, weights) = (problem.first_rows(), vec![Rational::ONE; problem.groups()]),
            Err(Limit::Time) => break false,
            Err(limit) => return Err(limit),
        }
    };
    Ok(Nearest { finished, weights: by_row(&corral.rows, weights), z: corral.z, levels: corral.levels })
}

struct ExactCorral<'a> {
    problem: Problem<'a>,
    deadline: &'a Deadline,
    target: ScaledVector,
    rows: Vec<usize>,
    z: ScaledVector,
    levels: Vec<BigInt>,
    /// The most promising rows of the last pass over all of them.
    shortlist: Vec<usize>,
}

impl ExactCorral<'_> {
    /// The corral's signed rows, each times its own common denominator, and those denominators.
    fn integer_rows(&self) -> Result<(IntegerMatrix, Vec<BigInt>), Limit> {
        let points = self.problem.points().exact;
        let mut rows: Vec<_> =
            self.rows.iter().map(|&row| ScaledVector::new(points.row(row), self.deadline)).try_collect()?;
        let signed = IntegerMatrix::from_fn(rows.len(), points.width(), |i, j| {
            let entry = std::mem::take(&mut rows[i].numerators[j]);
            if self.problem.is_negated(self.rows[i]) { -entry } else { entry }
        });
        Ok((signed, rows.into_iter().map(|row| row.denominator).collect()))
    }

    /// The side of the plane on which rows do not help: for those that are added, then those subtracted.
    fn sides(&self) -> Result<Vec<Halfspace<'_>>, Limit> {
        let (z, ScaledVector { numerators: target, denominator: scale }) = (&self.z.numerators, &self.target);
        let planes = match self.problem {
            // Rows past the halfway plane are already separated from the query.
            Problem::Hull(..) => {
                let halfway = dot(z, target, self.deadline)? + &self.levels[0] * scale;
                vec![z.iter().map(|z| z * scale * 2).chain([-halfway]).collect()]
            }
            Problem::Margin(_) => {
                let plane = |(sign, level): (i8, &BigInt)| z.iter().map(|z| z * sign).chain([-level]).collect();
                [1, -1].into_iter().zip(self.levels.iter().cycle()).map(plane).collect()
            }
        };
        Ok(planes.into_iter().map(|plane| self.problem.points().halfspace(plane)).collect())
    }

    /// The farthest of `rows` on the wrong side: by the estimates if they are sure of any, else exactly.
    fn violators(&self, sides: &[Halfspace], rows: impl Iterator<Item = usize>) -> Result<Vec<usize>, Limit> {
        let side = |row| &sides[usize::from(self.problem.is_negated(row))];
        let (error, wanted) = (sides[0].error(), self.problem.shortlist_length());
        let doubtful = rows.map(|row| (side(row).estimate(row), row)).filter(|(value, _)| *value < error).collect_vec();
        let sure =
            doubtful.iter().filter(|(value, _)| *value < -error).k_smallest(wanted).map(|(_, row)| *row).collect_vec();
        if !sure.is_empty() {
            return Ok(sure);
        }
        let others = doubtful.into_iter().map(|(_, row)| row).filter(|row| !self.rows.contains(row));
        let values = others.map(|row| Ok((side(row).value(self.problem.points().exact.row(row), self.deadline)?, row)));
        values.process_results(|values| {
            let below = values.filter(|(value, _)| value.numerator.is_negative());
            below.k_smallest_by(wanted, |a, b| a.0.cmp(&b.0)).map(|(_, row)| row).collect()
        })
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
            if self.problem.group(self.rows[i]) == group { denominators[i].clone() } else { BigInt::ZERO }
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
        let Some(ScaledVector { numerators: mut nu, denominator }) = solve_square(&system, right, self.deadline)?
        else {
            return Ok(None);
        };
        self.levels = nu.split_off(size);
        self.z.numerators = if self.levels.is_empty() {
            vec![BigInt::ZERO; width]
        } else {
            let entry = |j| Ok(dot(&nu, (0..size).map(|i| &a[(i, j)]), self.deadline)? - &denominator * &t[j]);
            (0..width).map(entry).collect::<Result<_, Limit>>()?
        };
        self.z.denominator = denominator * &self.target.denominator;
        let numerators = nu.iter().zip(&denominators).map(|(nu, scale)| nu * scale).collect_vec();
        Ok(Some(reduced(&numerators, &self.z.denominator, self.deadline)?))
    }

    fn admit(&mut self) -> Result<bool, Limit> {
        if self.z.is_zero() {
            return Ok(false);
        }
        let sides = self.sides()?;
        let mut found = self.violators(&sides, self.shortlist.iter().copied())?;
        if found.is_empty() {
            found = self.violators(&sides, 0..self.problem.points().exact.height())?;
            self.shortlist.clone_from(&found);
        }
        self.rows.extend(found.first());
        Ok(!found.is_empty())
    }

    fn remove(&mut self, position: usize) {
        self.rows.remove(position);
    }
}
