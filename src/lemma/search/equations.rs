//! Moves an instance onto its equations, exactly: linear ones by elimination, and others along lines.
//!
//! An equation is only evaluated, never rearranged, so any expression of the language can stand in one.

use itertools::Itertools;

use super::Trial;
use super::facts::{Fact, Unknown, degree};
use super::laws::COARSE;
use super::plan::Stage;
use crate::exact::{Matrix, Rational, Real, Vector};
use crate::lemma::evaluate::Array;
use crate::lemma::tree::Shape;

/// The most numbers that are solved for at once.
const MOST_UNKNOWNS: usize = 200;
/// The most equations in single numbers that are solved along lines.
const MOST_CURVED: usize = 12;
/// How many simple points are tried in search of one on a curved equation.
const BASE_TRIES: usize = 16;

/// Some equations, as a function of the numbers that are solved for.
struct System<'s, 'a> {
    trial: &'s mut Trial<'a, Real>,
    unknowns: &'s [Unknown],
    equations: Vec<&'a Fact>,
    /// How many residuals the equations have, once they have been evaluated.
    count: Option<usize>,
}

impl<'a> Trial<'a, Real> {
    /// Solves the equations of the last of these stages, and keeps those of the others.
    pub fn solve(&mut self, stages: &'a [Stage], choose: &mut dyn FnMut(usize) -> usize) -> bool {
        let plan = self.plan;
        let Some(stage) = stages.last() else { return true };
        let equations =
            |stage: &'a Stage| stage.facts.iter().copied().filter(move |&fact| plan.facts[fact].is_equation());
        if self.meets(equations(stage)) {
            return true;
        }
        let all = stages.iter().flat_map(equations).collect_vec();
        let involved = equations(stage).flat_map(|fact| &plan.facts[fact].givens).unique();
        let own = vec![vec![Unknown::Given(stage.given)]];
        let mut attempts = vec![own];
        // Equations between arrays are too many to meet along lines.
        if equations(stage).all(|fact| plan.facts[fact].atom.children()[0].shape == Shape::Number) {
            attempts.push(vec![involved.map(|&given| Unknown::Given(given)).collect_vec()]);
        }
        // Moments of any order are linear in the probabilities.
        let is_curved = |fact: usize| degree(&plan.facts[fact].formula, &[Unknown::Given(stage.given)]) > 1;
        if self.space.lemma.givens[stage.given].is_random && equations(stage).any(is_curved) && choose(8) < 7 {
            attempts = vec![(0..self.values.spaces.len()).map(|space| vec![Unknown::Space(space)]).collect()];
        }
        let start = self.values.clone();
        for attempt in attempts.iter().dedup() {
            for unknowns in attempt {
                let facts = all.iter().map(|&fact| &plan.facts[fact]);
                let equations = facts.filter(|fact| self.involves(fact, unknowns)).collect_vec();
                if equations.iter().all(|fact| self.evaluate(|evaluator| evaluator.asserts(&fact.formula) == Ok(true)))
                {
                    continue;
                }
                System { trial: self, unknowns, equations, count: None }.solve(choose);
            }
            self.impose_laws(stage, COARSE);
            if self.has_probabilities() && self.meets(all.iter().copied()) {
                return true;
            }
            self.values.clone_from(&start);
        }
        false
    }

    fn involves(&self, fact: &Fact, unknowns: &[Unknown]) -> bool {
        let &[Unknown::Space(space)] = unknowns else { return degree(&fact.formula, unknowns) > 0 };
        let mut picks =
            fact.givens.iter().flat_map(|&given| &self.values.givens[given]).flat_map(|member| &member.picks);
        picks.any(|picks| self.values.depends_on(picks, space))
    }

    pub fn has_probabilities(&self) -> bool {
        let chances = |space: &Vec<Real>| space.iter().filter_map(Real::as_rational).cloned().collect::<Vector>();
        self.values
            .spaces
            .iter()
            .map(chances)
            .all(|space| space.sum() == Rational::ONE && space.iter().all(Rational::is_positive))
    }
}

impl System<'_, '_> {
    /// Does what it can. The caller checks the result.
    fn solve(&mut self, choose: &mut dyn FnMut(usize) -> usize) -> Option<()> {
        let start = self.point();
        let (linear, curved): (Vec<_>, Vec<_>) =
            self.equations.iter().partition(|fact| degree(&fact.formula, self.unknowns) == 1);
        if start.len() > MOST_UNKNOWNS {
            return None;
        }
        self.equations = linear;
        let flat = self.flat(&start)?;
        let mut point = flat.nearest(&start);
        self.equations = curved;
        self.count = None;
        for _ in 0..MOST_CURVED {
            let residuals = self.residuals(&point)?;
            let Some(unmet) = residuals.iter().position(|residual| !residual.is_zero()) else { break };
            if residuals.iter().filter(|residual| !residual.is_zero()).count() > MOST_CURVED {
                break;
            }
            match self.curve(&flat, &point, unmet, choose) {
                Some(moved) => point = moved,
                None => break,
            }
        }
        self.set(&point);
        Some(())
    }

    /// The solutions of the linear equations. Large entries are the ones to change, so that signs survive.
    fn flat(&mut self, start: &Vector) -> Option<Flat> {
        let order = (0..start.len()).sorted_by_key(|&place| std::cmp::Reverse(start[place].abs())).collect_vec();
        let offsets = self.residuals(&Vector::zeros(start.len()))?;
        let count = if offsets.is_empty() { 0 } else { start.len() };
        let columns =
            order[..count].iter().map(|&place| Some(self.residuals(&Vector::basis(start.len(), place))? - &offsets));
        let columns: Vec<_> = columns.collect::<Option<_>>()?;
        let cost = (offsets.len() * count * count.min(offsets.len())) as u64;
        self.trial.work = self.trial.work.checked_sub(cost)?;
        let entry = |i: usize, j: usize| columns.get(j).map_or_else(|| -&offsets[i], |column| column[i].clone()).into();
        let reduced = Array::<Real>::from_fn(offsets.len(), count + 1, entry).reduced(count)?;
        let exact = |row: &Vec<Real>| row.iter().map(|entry| entry.as_rational().cloned()).collect::<Option<Vector>>();
        let rows = reduced.rows[..reduced.pivots.len()].iter().map(exact).collect::<Option<Vec<_>>>()?;
        let mut solved = Matrix::identity(start.len()).resized(start.len(), start.len() + 1);
        for (row, &pivot) in rows.iter().zip(&reduced.pivots) {
            order.iter().zip(row).for_each(|(&place, entry)| solved[(order[pivot], place)] -= entry);
            solved[(order[pivot], start.len())] = row[count].clone();
        }
        Some(Flat(solved))
    }

    /// A point of the flat at which this residual and all before it are 0.
    fn curve(
        &mut self,
        flat: &Flat,
        point: &Vector,
        unmet: usize,
        choose: &mut dyn FnMut(usize) -> usize,
    ) -> Option<Vector> {
        let mut directions =
            (0..point.len()).map(|place| flat.0.column(place)).filter(|direction| !direction.is_zero()).collect_vec();
        let here = self.residuals(point)?;
        let first = choose(directions.len().max(1));
        directions.rotate_left(first);
        directions
            .retain(|direction| self.residuals(&(point + direction)).is_some_and(|there| there[unmet] != here[unmet]));
        let outward = point - flat.nearest(&Vector::zeros(point.len()));
        if let Some(found) =
            directions.iter().take(4).chain([&outward]).find_map(|direction| self.along(point, direction, unmet, false))
        {
            return Some(found);
        }
        // From one rational point of a quadric, every chord leads to another.
        let moves = |place: usize| directions.iter().any(|direction| !direction[place].is_zero());
        for round in 0..BASE_TRIES {
            let simple = |place: usize| match moves(place) {
                true if round < 2 => Rational::from(round),
                true => Rational::from([0, 1, -1, 2, -2, 3, 1, 0][choose(8)]),
                false => point[place].clone(),
            };
            let guess = flat.nearest(&(0..point.len()).map(simple).collect());
            if let Some(base) = self.along(&guess, directions.get(round % directions.len().max(1))?, unmet, false) {
                return self.along(&base, &(point - &base), unmet, true).or(Some(base));
            }
        }
        None
    }

    /// A root on a line, guessed from three values as that of a parabola or of a hyperbola, and then checked.
    fn along(&mut self, point: &Vector, direction: &Vector, unmet: usize, must_move: bool) -> Option<Vector> {
        let at = |step: &Rational| point + step * direction;
        let mut value = |step: i64| Some(self.residuals(&at(&step.into()))?[unmet].clone());
        let [c, one, two] = [value(0)?, value(1)?, value(2)?];
        let a = (&two - 2 * &one + &c) / 2;
        let b = &one - &c - &a;
        let mut steps = Vec::new();
        if let Some(root) = (b.squared() - 4 * &a * &c).exact_root(2).filter(|_| !a.is_zero()) {
            steps.extend([(&root - &b) / (2 * &a), (-&root - &b) / (2 * &a)]);
        }
        // The cross-ratio of 0, 1, 2 and the root equals that of their values.
        let divisor = 2 * &c * &one - &c * &two - &one * &two;
        steps.extend((!divisor.is_zero()).then(|| 2 * &c * (&one - &two) / divisor));
        steps.extend(c.is_zero().then_some(Rational::ZERO));
        steps.retain(|step| !(must_move && step.is_zero()));
        steps.sort_by_key(Rational::abs);
        let is_root =
            |point: &Vector| self.residuals(point).is_some_and(|all| all[..=unmet].iter().all(Rational::is_zero));
        steps.iter().map(at).find(is_root)
    }

    fn residuals(&mut self, point: &Vector) -> Option<Vector> {
        self.set(point);
        let mut all = Vec::new();
        for equation in &self.equations {
            for residual in self.trial.residuals(equation, false)? {
                all.push(residual.as_rational()?.clone());
            }
        }
        all.extend(matches!(self.unknowns, [Unknown::Space(_)]).then(|| point.sum() - 1));
        // A range that depends on an unknown would change the number of equations.
        (*self.count.get_or_insert(all.len()) == all.len()).then(|| all.into())
    }

    fn point(&self) -> Vector {
        let values = &self.trial.values;
        let numbers = self.unknowns.iter().flat_map(|unknown| match *unknown {
            Unknown::Space(space) => values.spaces[space].iter().collect_vec(),
            Unknown::Given(given) => {
                values.givens[given].iter().flat_map(|member| &member.draws).flat_map(Array::entries).collect()
            }
        });
        numbers.filter_map(Real::as_rational).cloned().collect()
    }

    fn set(&mut self, point: &Vector) {
        let mut numbers = point.iter().map(Real::from);
        for unknown in self.unknowns {
            match *unknown {
                Unknown::Space(space) => self.trial.values.spaces[space] = numbers.by_ref().collect(),
                Unknown::Given(given) => {
                    for draw in self.trial.values.givens[given].iter_mut().flat_map(|member| &mut member.draws) {
                        *draw = draw.refilled(numbers.by_ref().take(draw.entries().len()));
                    }
                }
            }
        }
    }
}

/// An affine map onto the solutions, which keeps the free entries. Its last column is the offset.
struct Flat(Matrix);

impl Flat {
    fn nearest(&self, point: &Vector) -> Vector {
        &self.0 * point.with_entry(Rational::ONE)
    }
}
