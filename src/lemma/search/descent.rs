//! One descent on the slack of a line. The hypotheses that its forms do not meet enter as an augmented Lagrangian.

use fastrand::Rng;

use super::build::Builder;
use super::dual::Dual;
use super::minimise::{Minimiser, Sample};
use super::parameters::{Chart, Parameters};
use super::plan::Plan;
use super::slack::{Gauge, least, length};
use super::trial::sides;
use super::{Space, Trial};
use crate::exact::Deadline;
use crate::lemma::evaluate::{Assignment, Evaluated, Evaluator, Layout, Scalar, Stuck};
use crate::lemma::tree::Comparison;

/// The most work in one evaluation, which also bounds its record.
const SAMPLE_WORK: u64 = 3_000_000;
/// A slack below this is worth rounding at once, and one below the next when the descent ends.
const CLEARLY_FALSE: f64 = -0.02;
const BARELY_FALSE: f64 = -1e-12;
/// The most work in judging an instance on which the floats saw no gap.
const TIE_WORK: u64 = 100_000;
/// How often the weights of the hypotheses are raised.
const PENALTY_ROUNDS: usize = 9;
/// A descent ends when so many steps gain less than the share that follows.
const PATIENCE: usize = 12;
const LEAST_GAIN: f64 = 2e-3;

pub struct Descent<'a> {
    space: &'a Space,
    plan: &'a Plan,
    sizes: Vec<usize>,
    layouts: Vec<Layout>,
    /// The line to refute. With none, any instance that meets the hypotheses will do.
    line: Option<usize>,
    chart: Chart,
    gauge: Gauge,
    /// Which of the line's parts to attack, cyclically. With none, the weakest.
    part: Option<usize>,
    penalty: f64,
    multipliers: Vec<f64>,
    /// The work so far.
    pub spent: u64,
    pub reached: Option<Reached>,
}

/// The relative slack at which a descent ended, within the hypotheses.
#[derive(Clone, Copy)]
pub struct Reached {
    pub line: usize,
    pub slack: f64,
    /// Whether the descent ran out of work while the slack fell.
    pub was_cut: bool,
}

/// What the floats say of one point.
struct Reading {
    values: Assignment<Dual>,
    slack: Dual,
    /// Each should be 0 if it comes with `true`, and otherwise at least 0.
    constraints: Vec<(Dual, bool)>,
}

impl Reading {
    fn is_inside(&self, clearance: f64) -> bool {
        let is_met = |&(value, is_equation): &(Dual, bool)| {
            if is_equation { value.value.abs() < clearance / 50.0 } else { value.value > -clearance }
        };
        self.constraints.iter().all(is_met)
    }
}

impl<'a> Descent<'a> {
    pub fn new(
        space: &'a Space,
        plan: &'a Plan,
        sizes: Vec<usize>,
        layouts: Vec<Layout>,
        line: Option<usize>,
        seed: u64,
    ) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut chart = Chart::new(&mut random);
        if line.is_none() {
            chart.clearance *= 10.0;
        }
        let gauge = [Gauge::Sides, Gauge::Sides, Gauge::Sides, Gauge::Terms, Gauge::Absolute][random.usize(..5)];
        let part = random.bool().then(|| random.usize(..1 << 20));
        Self {
            space,
            plan,
            sizes,
            layouts,
            line,
            chart,
            gauge,
            part,
            penalty: 5.0,
            multipliers: Vec::new(),
            spent: 0,
            reached: None,
        }
    }

    /// Descends until the work is spent or nothing more is gained, and returns the exact instance that it led to.
    pub fn run(&mut self, work: u64, deadline: &Deadline) -> Option<Assignment> {
        let mut point = self.start();
        for _ in 0..PENALTY_ROUNDS {
            let mut minimiser = Minimiser::new(self.sample(point)?);
            let mut values = vec![minimiser.best.value];
            let mut is_cut = false;
            let goal = if self.line.is_some() { CLEARLY_FALSE } else { 1e-3 * self.chart.clearance.powi(2) };
            while minimiser.best.value > goal
                || (self.line.is_some() && !self.multipliers.is_empty() && values.len() < 4)
            {
                is_cut = self.spent > work || deadline.check().is_err();
                if is_cut || !minimiser.step(&mut |point| self.sample(point)) {
                    break;
                }
                values.push(minimiser.best.value);
                if values.len() > PATIENCE && has_levelled(&values[values.len() - 1 - PATIENCE..]) {
                    break;
                }
            }
            point = minimiser.best.point;
            let reading = self.read(&point)?;
            let is_inside = reading.is_inside(self.chart.clearance);
            if is_inside {
                let line = self.line.filter(|_| self.gauge == Gauge::Sides);
                self.reached = line.map(|line| Reached { line, slack: reading.slack.value, was_cut: is_cut });
                return self.round(&reading, deadline);
            }
            // The hypotheses will only raise a slack that is above 0 without them.
            if is_cut || (self.line.is_some() && reading.slack.value > 0.0) {
                return None;
            }
            let raised = |(place, &(value, is_equation)): (usize, &(Dual, bool))| {
                let multiplier = self.multipliers.get(place).unwrap_or(&0.0) - self.penalty * value.value;
                if is_equation { multiplier } else { multiplier.max(0.0) }
            };
            self.multipliers = reading.constraints.iter().enumerate().map(raised).collect();
            self.penalty *= 4.0;
        }
        None
    }

    /// About what one evaluation of every line costs.
    pub fn cost_of_lines(&mut self) -> u64 {
        let point = self.start();
        let mut trial =
            Trial::new(self.space, self.plan, &self.layouts, self.values(&mut Parameters::new(self.chart, &point)).0);
        trial.work = SAMPLE_WORK;
        let lines = &self.space.lemma.lines;
        let are_defined =
            trial.evaluate(|floats| lines.iter().all(|line| floats.holds(&line.formula) != Err(Stuck::OverLimit)));
        if are_defined { SAMPLE_WORK - trial.work } else { SAMPLE_WORK }
    }

    fn round(&mut self, reading: &Reading, deadline: &Deadline) -> Option<Assignment> {
        let digits: &[i32] = match reading.slack.value {
            _ if self.line.is_none() => &[1, 2, 3, 5, 8],
            ..BARELY_FALSE => &[1, 2, 3, 4, 5, 7, 9, 12, 15],
            // A case of equality refutes a strict inequality.
            ..1e-6 => &[1, 2],
            _ => &[],
        };
        for (&digits, is_common) in itertools::iproduct!(digits, [true, false]) {
            deadline.check().ok()?;
            let Some(mut trial) = self.space.rounded(self.plan, &self.layouts, &reading.values, digits, is_common)
            else {
                continue;
            };
            let rounding = trial.spent();
            // Most ties refute nothing, and between irrationals they are dear.
            if reading.slack.value >= BARELY_FALSE {
                trial.work = trial.work.min(TIE_WORK);
            }
            let allowed = trial.work;
            let is_found = match self.line {
                Some(line) => trial.looks_false(line) && trial.refutes(line, true),
                None => trial.meets(0..self.plan.facts.len()),
            };
            self.spent += 4 * (rounding + allowed - trial.work);
            if is_found {
                return Some(trial.values);
            }
        }
        None
    }

    fn start(&mut self) -> Vec<f64> {
        let mut parameters = Parameters::new(self.chart, &[]);
        self.values(&mut parameters);
        parameters.coordinates.iter().map(|coordinate| coordinate.value).collect()
    }

    /// The instance at these parameters, and what building it cost.
    fn values(&self, parameters: &mut Parameters) -> (Assignment<Dual>, u64) {
        let mut builder = Builder::new(self.space, self.plan, &self.sizes, &self.layouts, parameters);
        builder.trial.work = SAMPLE_WORK;
        self.plan.stages.iter().for_each(|stage| builder.build(stage));
        (builder.trial.values, SAMPLE_WORK - builder.trial.work)
    }

    fn sample(&mut self, point: Vec<f64>) -> Option<Sample> {
        let Reading { slack, constraints, .. } = self.read(&point)?;
        // Past a clear refutation, going further only makes the numbers longer.
        let mut total = if slack.value < 5.0 * CLEARLY_FALSE { Dual::fixed(5.0 * CLEARLY_FALSE) } else { slack };
        for (place, &(value, is_equation)) in constraints.iter().enumerate() {
            let shortfall = self.multipliers.get(place).unwrap_or(&0.0) / self.penalty - value.value;
            if is_equation || shortfall > 0.0 {
                total = total.plus(&value.then(self.penalty * shortfall * shortfall / 2.0, -self.penalty * shortfall));
            }
        }
        let gradient = total.gradient(point.len());
        (total.value.is_finite() && gradient.iter().all(|slope| slope.is_finite())).then_some(Sample {
            point,
            value: total.value,
            gradient,
        })
    }

    fn read(&mut self, point: &[f64]) -> Option<Reading> {
        let (values, cost) = self.values(&mut Parameters::new(self.chart, point));
        let mut floats = Evaluator::new(&self.space.lemma, &values);
        floats.work = SAMPLE_WORK - cost;
        let constraints = self.constraints(&mut floats).ok();
        let slack = constraints.as_ref().and_then(|_| self.slack(&mut floats));
        self.spent += 40 + SAMPLE_WORK - floats.work + Dual::recorded() / 8;
        Some(Reading { slack: slack?, constraints: constraints?, values })
    }

    fn slack<'f>(&'f self, floats: &mut Evaluator<'f, Dual>) -> Option<Dual> {
        let Some(line) = self.line else { return Some(Dual::fixed(0.0)) };
        let mut slacks = Vec::new();
        let formula = &self.space.lemma.lines[line].formula;
        match floats.parts(formula, &mut |floats, part| self.gauge.slacks(floats, part, &mut slacks)) {
            Ok(_) => Some(
                self.part
                    .and_then(|part| slacks.get(part % slacks.len().max(1)).copied())
                    .unwrap_or_else(|| least(slacks)),
            ),
            Err(_) => None,
        }
    }

    fn constraints<'f>(&'f self, floats: &mut Evaluator<'f, Dual>) -> Evaluated<'f, Vec<(Dual, bool)>> {
        let mut constraints = Vec::new();
        for (place, fact) in self.plan.facts.iter().enumerate() {
            // A bound is met by construction unless another on the same entry leaves no room.
            let is_built = self.plan.is_built[place];
            let is_discrete = fact.atom.independent_variables().is_some() || fact.sides(Comparison::Unequal).is_some();
            if is_discrete || (is_built && fact.givens.len() < 2) || (is_built && fact.is_equation()) {
                continue;
            }
            let clearance = Dual::fixed(self.chart.clearance * if is_built { -1e-6 } else { 1.0 });
            floats.parts(&fact.formula, &mut |floats, part| {
                if fact.is_equation() {
                    let [left, right] = sides(floats, part)?;
                    let scale = length(&left).plus(&length(&right)).plus(&Dual::fixed(1.0));
                    constraints.extend(left.pairs(&right).map(|(x, y)| (x.minus(y).over(&scale), true)));
                    return Ok(true);
                }
                let mut slacks = Vec::new();
                Gauge::Hypothesis.slacks(floats, part, &mut slacks)?;
                constraints.extend(slacks.iter().map(|slack| (slack.minus(&clearance), false)));
                Ok(true)
            })?;
        }
        Ok(constraints)
    }
}

fn has_levelled(values: &[f64]) -> bool {
    let last = values[values.len() - 1];
    values[0] - last < LEAST_GAIN * last.abs() || values[0].abs().max(last.abs()) < 1e-13
}
