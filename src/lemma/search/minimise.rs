//! Limited-memory BFGS, with a line search that bears kinks and holes in the domain.

use std::collections::VecDeque;

use crate::solve::floats::{add_multiple, dot};

/// How many past steps shape the next.
const MEMORY: usize = 24;
const LINE_TRIES: usize = 24;
/// No coordinate moves further than this in one step.
const LONGEST_STEP: f64 = 4.0;

/// A point, with the value and the gradient there.
#[derive(Clone)]
pub struct Sample {
    pub point: Vec<f64>,
    pub value: f64,
    pub gradient: Vec<f64>,
}

pub struct Minimiser {
    pub best: Sample,
    /// Each step, the change in the gradient, and their inner product.
    history: VecDeque<(Vec<f64>, Vec<f64>, f64)>,
}

impl Minimiser {
    pub fn new(start: Sample) -> Self {
        Self { best: start, history: VecDeque::new() }
    }

    /// Moves to a lower point, and says whether there was one.
    pub fn step(&mut self, sample: &mut dyn FnMut(Vec<f64>) -> Option<Sample>) -> bool {
        let direction = self.direction();
        let slope = dot(&direction, &self.best.gradient);
        let longest = LONGEST_STEP / direction.iter().fold(0.0, |most: f64, entry| most.max(entry.abs()));
        let mut too_short = 0.0;
        let mut too_long = f64::INFINITY;
        let mut length = longest.min(1.0);
        let mut found = None;
        for _ in 0..if slope < 0.0 { LINE_TRIES } else { 0 } {
            let mut point = self.best.point.clone();
            add_multiple(&mut point, length, &direction);
            match sample(point).filter(|there| there.value < self.best.value + 1e-4 * length * slope) {
                None => too_long = length,
                Some(there) => {
                    let has_levelled = dot(&direction, &there.gradient) >= 0.9 * slope;
                    found = Some(there);
                    if has_levelled || length >= longest {
                        break;
                    }
                    too_short = length;
                }
            }
            length =
                if too_long.is_finite() { too_short + 0.4 * (too_long - too_short) } else { longest.min(3.0 * length) };
        }
        let Some(next) = found else { return false };
        let Sample { point: mut step, gradient: mut change, .. } = next.clone();
        add_multiple(&mut step, -1.0, &self.best.point);
        add_multiple(&mut change, -1.0, &self.best.gradient);
        let curvature = dot(&step, &change);
        if curvature > 0.0 {
            self.history.truncate(MEMORY - 1);
            self.history.push_front((step, change, curvature));
        }
        self.best = next;
        true
    }

    fn direction(&self) -> Vec<f64> {
        let mut direction: Vec<_> = self.best.gradient.iter().map(|slope| -slope).collect();
        let mut weights = Vec::with_capacity(self.history.len());
        for (step, change, curvature) in &self.history {
            weights.push(dot(step, &direction) / curvature);
            add_multiple(&mut direction, -weights[weights.len() - 1], change);
        }
        let first = || 0.5 / dot(&self.best.gradient, &self.best.gradient).sqrt();
        let scale = self.history.front().map_or_else(first, |(_, change, curvature)| curvature / dot(change, change));
        direction.iter_mut().for_each(|entry| *entry *= scale);
        for ((step, change, curvature), weight) in self.history.iter().zip(weights).rev() {
            let correction = weight - dot(change, &direction) / curvature;
            add_multiple(&mut direction, correction, step);
        }
        direction
    }
}
