//! From floats to short fractions that still have their forms and meet their equations.

use super::build::{arranged, projector};
use super::dual::Dual;
use super::matrices::reflected;
use super::plan::{Form, Pattern, Plan, Stage};
use super::slack::{Gauge, least};
use super::{Space, Trial};
use crate::exact::{Rational, Real};
use crate::lemma::evaluate::{Array, Assignment, Evaluator, Layout, Scalar, Stuck, Variable};

/// The decimal with so many significant digits. What is not finite becomes 0.
pub fn significant(x: f64, digits: i32) -> Rational {
    on_grid(x, x.abs(), digits)
}

/// The nearest multiple of the last of so many significant digits of `scale`.
fn on_grid(x: f64, scale: f64, digits: i32) -> Rational {
    if !(1e-100..1e100).contains(&scale) {
        return Rational::ZERO;
    }
    let exponent = scale.log10().floor() as i32 + 1 - digits;
    Rational::from((x / 10_f64.powi(exponent)).round() as i64) * Rational::from(10).pow(exponent)
}

/// How finely to round: to so many digits of the largest entry of a value, or of each entry.
#[derive(Clone, Copy)]
struct Precision {
    digits: i32,
    is_common: bool,
}

impl Precision {
    fn round(self, floats: &Array<Dual>) -> Array {
        let scale = floats.scale();
        floats.map(|x| on_grid(x.value, if self.is_common { scale } else { x.value.abs() }, self.digits).into())
    }

    /// The relative error that rounding may bring.
    fn error(self) -> Rational {
        Rational::from(10).pow(1 - self.digits)
    }

    /// Rounded, with the largest entry making up the total.
    fn round_to_total(self, floats: &Array<Dual>, total: &Real) -> Array {
        let mut entries = self.round(floats).entries().to_vec();
        let largest =
            (0..entries.len()).max_by(|&i, &j| floats.entries()[i].value.total_cmp(&floats.entries()[j].value));
        let excess = Real::total(entries.iter()).minus(total);
        largest.into_iter().for_each(|place| entries[place] = entries[place].minus(&excess));
        floats.refilled(entries)
    }

    /// Short whole numbers in about this direction.
    fn direction(self, floats: &Array<Dual>) -> Array {
        let shares: Vec<_> = floats.entries().iter().map(|x| x.value / floats.scale()).collect();
        let error = self.error().approximate() / 5.0;
        let fits =
            |largest: &f64| shares.iter().all(|share| ((share * largest).round() / largest - share).abs() <= error);
        let largest = (1..=500).map(f64::from).find(fits).unwrap_or((1.0 / error).round());
        floats.refilled(shares.iter().map(|share| Real::whole((share * largest).round() as i64)))
    }

    /// The model, turned by rational reflections until each row is near the same row of the target.
    fn turn(self, mut model: Array, target: &Array<Dual>) -> Array {
        for row in 0..model.height() {
            let gap = Array::from_fn(1, model.width(), |_, j| {
                Dual::fixed(model.at(row, j).approximate() - target.at(row, j).value)
            });
            if gap.scale() > target.scale() * self.error().approximate() / 4.0 {
                model = reflected(&model, &self.direction(&gap));
            }
        }
        model
    }
}

impl Space {
    /// An exact instance near these floats, if its equations can be solved.
    pub(super) fn rounded<'a>(
        &'a self,
        plan: &'a Plan,
        layouts: &'a [Layout],
        floats: &Assignment<Dual>,
        digits: i32,
        is_common: bool,
    ) -> Option<Trial<'a, Real>> {
        let precision = Precision { digits, is_common };
        let space = |chances: &Vec<Dual>| match chances.iter().all(|chance| chance.value == chances[0].value) {
            true => vec![Rational::from(chances.len()).recip().into(); chances.len()],
            false => precision.round_to_total(&Array::column_of(chances.clone()), &1.into()).entries().to_vec(),
        };
        let spaces = floats.spaces.iter().map(space).collect();
        let values = Assignment { sizes: floats.sizes.clone(), spaces, givens: vec![Vec::new(); layouts.len()] };
        let mut trial = Trial::new(self, plan, layouts, values);
        trial.has_probabilities().then_some(())?;
        // The same choices for every rounding, so that a finer one is nearer.
        let mut random = fastrand::Rng::with_seed(0);
        for (place, stage) in plan.stages.iter().enumerate() {
            let members = match trial.defined(stage) {
                Some(variable) => vec![variable],
                None => {
                    let member = |member: &Variable<Dual>| {
                        let draws = member.draws.iter().map(|draw| trial.in_form(stage, draw, precision));
                        Some(Variable { draws: draws.collect::<Option<_>>()?, picks: member.picks.clone() })
                    };
                    floats.givens[stage.given].iter().map(member).collect::<Option<_>>()?
                }
            };
            trial.values.givens[stage.given] = members;
            trial.impose_laws(stage, 10_f64.powi(digits));
            (!stage.solves || trial.solve(&plan.stages[..=place], &mut |count| random.usize(..count))).then_some(())?;
        }
        Some(trial)
    }
}

impl<'a> Trial<'a, Real> {
    fn in_form(&mut self, stage: &'a Stage, floats: &Array<Dual>, precision: Precision) -> Option<Array> {
        let rounded = precision.round(floats);
        Some(match &stage.form {
            Form::Entries { is_whole: true, .. } | Form::Signs => floats.map(|x| Real::whole(x.value as i64)),
            Form::Entries { pattern, .. } => arranged(&rounded, *pattern, false),
            Form::Equal(_) => rounded,
            Form::Cone { floor, ceiling, is_strict } => {
                let [floor, ceiling] = [floor, ceiling].map(|limit| limit.as_ref().and_then(|limit| self.known(limit)));
                let rounded = arranged(&rounded, Pattern::Symmetric, false);
                let is_above = |x: &Array, y: &Array| {
                    x.zip(y, Real::minus).least_sign().is_some_and(|sign| sign.is_gt() || (sign.is_eq() && !is_strict))
                };
                let step = Array::Number(significant(floats.scale() * precision.error().approximate(), 1).into());
                let step = Array::identity(floats.height(), floats.width()).times(&step);
                match (&floor, &ceiling) {
                    _ if floor.iter().all(|x| is_above(&rounded, x))
                        && ceiling.iter().all(|x| is_above(x, &rounded)) =>
                    {
                        rounded
                    }
                    (Some(floor), Some(ceiling)) => {
                        let inward =
                            floor.zip(ceiling, Real::plus).zip(&rounded.zip(&rounded, Real::plus), Real::minus);
                        rounded.zip(&inward.times(&Array::Number(precision.error().into())), Real::plus)
                    }
                    (Some(_), None) => rounded.zip(&step, Real::plus),
                    (None, _) => rounded.zip(&step, Real::minus),
                }
            }
            Form::Congruent { model, by_rows } => {
                let model = self.model(stage, model.as_ref(), *by_rows)?;
                if *by_rows {
                    precision.turn(model, floats)
                } else {
                    precision.turn(model, &floats.transposed()).transposed()
                }
            }
            Form::Sphere { radius, is_ball } => {
                let radius = self.number(radius)?;
                match rounded.norm_squared().compare(&radius.times(&radius))? {
                    order if order.is_eq() || (order.is_lt() && *is_ball) => rounded,
                    _ if *is_ball => precision.round(&floats.times(&Array::Number(Dual::of(&(1 - precision.error()))))),
                    _ => {
                        let radius = Real::from(radius.as_rational()?);
                        let axis =
                            Array::from_fn(
                                1,
                                floats.entries().len(),
                                |_, j| if j == 0 { radius.clone() } else { 0.into() },
                            );
                        let target = Array::new(1, axis.width(), floats.entries().to_vec());
                        floats.refilled(precision.turn(axis, &target).entries().to_vec())
                    }
                }
            }
            Form::Simplex(total) => precision.round_to_total(floats, self.known(total)?.number()),
            Form::Idempotent { is_symmetric } => {
                let independent = |x: &Array<Dual>| {
                    let pivots = x.reduced(x.width())?.pivots;
                    Some(precision.round(&Array::from_fn(x.height(), pivots.len(), |i, j| *x.at(i, pivots[j]))))
                };
                let columns = independent(floats)?;
                let rows = if *is_symmetric { columns.clone() } else { independent(&floats.transposed())? };
                projector(&columns, &rows.transposed())?
            }
        })
    }

    /// Whether floats see any chance that this line fails here. It spares most exact evaluations.
    pub fn looks_false(&self, line: usize) -> bool {
        Dual::variables(&[]);
        let values = self.values.map(|number| Dual::fixed(number.approximate()));
        let mut floats = Evaluator::new(&self.space.lemma, &values);
        let mut slacks = Vec::new();
        let formula = &self.space.lemma.lines[line].formula;
        match floats.parts(formula, &mut |floats, part| Gauge::Sides.slacks(floats, part, &mut slacks)) {
            Ok(_) => least(slacks).value < 1e-6,
            Err(stuck) => stuck != Stuck::OverLimit,
        }
    }
}
