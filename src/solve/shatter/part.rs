//! One block of a form: its best labeling so far, and the factor that prunes the search for a better one.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::One;

use super::relaxation::Relaxation;
use super::tabu;
use crate::certificate::check::shatter::block::{budget, next_value};
use crate::certificate::check::shatter::form;
use crate::certificate::{Block, Label, Position};
use crate::exact::{Deadline, IntegerMatrix, OutOfTime, Rational, signed_sum};
use crate::solve::floats::{Square, to_float};

/// Values this close, relative to the trace, count as tied for a rounded inverse.
const TIE: f64 = 1e-8;

pub(super) struct Part {
    pub rows: Vec<usize>,
    /// The best labeling of those rows so far, and its value.
    pub labels: Vec<Label>,
    pub value: BigInt,
    pub looks_tied: bool,
    weights: IntegerMatrix,
    trace: BigInt,
    /// The weights off the diagonal, divided by 2^`shift` to bring the largest near 1.
    floats: Square,
    shift: u64,
    relaxation: Option<Relaxation>,
}

impl Part {
    /// The block of `weights` in `rows`. `start` has a label for every row of the whole.
    pub fn new(
        weights: &IntegerMatrix,
        rows: Vec<usize>,
        start: &[Label],
        deadline: &Deadline,
    ) -> Result<Self, OutOfTime> {
        let (weights, size) = (weights.select(&rows, &rows), rows.len());
        let below_diagonal = weights.rows().enumerate().flat_map(|(i, row)| &row[..i]);
        let shift = below_diagonal.map(BigInt::bits).max().unwrap_or(0);
        let float = |i, j| if i == j { 0.0 } else { to_float(&weights[(i, j)], shift) };
        let floats = Square::from_fn(size, float);
        let trace = (0..size).map(|i| &weights[(i, i)]).sum();
        let labels = rows.iter().map(|&row| start[row]).collect();
        let value = BigInt::ZERO;
        let mut part = Self { rows, labels, value, looks_tied: false, weights, trace, floats, shift, relaxation: None };
        part.improve(deadline)?;
        Ok(part)
    }

    /// Goes on from labels in the order of the search.
    pub fn restart(&mut self, labels: &[Label], deadline: &Deadline) -> Result<(), OutOfTime> {
        let order = self.relaxation.iter().flat_map(|relaxation| &relaxation.order);
        order.zip(labels).for_each(|(&i, &label)| self.labels[i] = label);
        self.improve(deadline)
    }

    /// Local search in floats, then in integers for the weights that floats do not see. It never loses value.
    fn improve(&mut self, deadline: &Deadline) -> Result<(), OutOfTime> {
        let tolerance = TIE * to_float(&self.trace, self.shift);
        let found = tabu::search(&self.floats, &self.labels, tolerance, deadline)?;
        let groups = components((0..self.rows.len()).collect(), |i, j| self.floats[i][j].abs() > tolerance);
        self.looks_tied = found.tied || groups.len() > 1;
        if form::value(&self.weights, &found.labels, deadline)? > form::value(&self.weights, &self.labels, deadline)? {
            self.labels = found.labels;
        }
        while self.flip_losing_labels(deadline)? {}
        self.value = form::value(&self.weights, &self.labels, deadline)?;
        Ok(())
    }

    /// Flips, in turn, each label whose flip raises the value, and tells whether there was one.
    fn flip_losing_labels(&mut self, deadline: &Deadline) -> Result<bool, OutOfTime> {
        let mut flipped = false;
        for (i, row) in self.weights.rows().enumerate() {
            deadline.check()?;
            let own = self.labels[i];
            if signed_sum(self.labels.iter().map(|&label| label == own).zip(row)) < row[i] {
                self.labels[i] = own.opposite();
                flipped = true;
            }
        }
        Ok(flipped)
    }

    /// Finds the factor, unless that is done, to the accuracy that showing `bound` calls for.
    pub fn relax(&mut self, bound: &BigInt, deadline: &Deadline) -> Result<(), OutOfTime> {
        if self.relaxation.is_none() {
            let target = next_value(&self.weights, bound.max(&self.value), deadline)? - &self.trace;
            self.relaxation = Some(Relaxation::new(&self.floats, to_float(&target, self.shift), deadline)?);
        }
        Ok(())
    }

    /// A whole number above every value, once there is a factor.
    pub fn ceiling(&self, deadline: &Deadline) -> Result<Option<BigInt>, OutOfTime> {
        let Some(Relaxation { order, factor, .. }) = &self.relaxation else { return Ok(None) };
        let scale = self.scale().expect("there is a factor");
        // At a value that uses up this budget, none is left for the search.
        let budget = budget(&self.weights.select(order, order), &scale, factor, &self.value, deadline)?;
        Ok(Some(&self.value + ((budget + 1) * &*scale.denominator()) / &*scale.numerator()))
    }

    /// The block of a certificate for a form in this `unit`, once there is a factor.
    pub fn block(&self, bound: BigInt, unit: &Rational) -> Option<Block> {
        let Relaxation { order, factor, .. } = self.relaxation.as_ref()?;
        Some(Block {
            rows: order.iter().map(|&i| Position::at(self.rows[i])).collect_vec(),
            bound: Rational::from(bound) * unit,
            scale: self.scale()? / unit,
            factor: factor.clone(),
        })
    }

    fn scale(&self) -> Option<Rational> {
        let magnification = BigInt::from(self.relaxation.as_ref()?.magnification);
        Some(Rational::new(magnification.pow(2), BigInt::one() << self.shift))
    }
}

/// The connected components of a graph.
pub(super) fn components(mut left: Vec<usize>, joined: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut components = Vec::new();
    while !left.is_empty() {
        let (mut component, mut visited) = (vec![left.remove(0)], 0);
        while let Some(&i) = component.get(visited) {
            component.extend(left.extract_if(.., |j| joined(i, *j)));
            visited += 1;
        }
        components.push(component);
    }
    components
}
