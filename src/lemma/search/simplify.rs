//! Makes a counterexample fit for a referee: the least sizes first, then the fewest outcomes, then short numbers.

use itertools::Itertools;
use num_integer::Integer;

use super::build::normalised;
use super::dual::Dual;
use super::laws::COARSE;
use super::plan::Plan;
use super::round::significant;
use super::{Space, Trial};
use crate::exact::{Deadline, Rational, Real, ratio};
use crate::lemma::evaluate::{Array, Assignment, Layout, Scalar, Variable};

/// The work that one pass may take: this much, or as much as so many evaluations, but no more than the last.
const LEAST_WORK: u64 = 20_000;
const EVALUATIONS: u64 = 600;
const MOST_WORK: u64 = 10_000_000;
/// The work that goes into fresh instances at each lower size, and at the final ones.
const FRESH_WORK: u64 = 4000;

const RESTARTS: usize = 3;
/// A number of more bits is too long to check in one's head.
const LONG_BITS: u64 = 12;

struct Simplifier<'a> {
    space: &'a Space,
    plan: &'a Plan,
    line: usize,
    /// A line that is false is not traded for one that is undefined.
    may_be_undefined: bool,
    best: Assignment,
    random: fastrand::Rng,
    /// What one pass may spend, and what is left of that.
    allowance: u64,
    work: u64,
}

impl Space {
    /// A simpler instance that refutes the same line. It depends on nothing but its arguments.
    pub fn simplify(&self, found: Assignment, line: usize) -> Assignment {
        let plan = &self.plans()[0];
        let mut trial = Trial::new(self, plan, &[], found);
        let may_be_undefined = !trial.refutes(line, false);
        let work = (EVALUATIONS * (trial.spent() + complexity(&trial.values).2 / 4)).clamp(LEAST_WORK, MOST_WORK);
        let random = fastrand::Rng::with_seed(0);
        let mut simplifier =
            Simplifier { space: self, plan, line, may_be_undefined, best: trial.values, random, allowance: work, work };
        while simplifier.lower_sizes(false) {}
        simplifier.shorten();
        while simplifier.lower_sizes(true) {
            simplifier.shorten();
        }
        // Where one find has stuck on long numbers, another may not.
        for _ in 0..RESTARTS {
            let longest = simplifier.longest();
            if longest > 3 && simplifier.redraw(&simplifier.best.sizes.clone(), longest > LONG_BITS) {
                simplifier.shorten();
            }
        }
        simplifier.best
    }
}

/// What simplifying lowers.
fn complexity(values: &Assignment) -> (usize, usize, u64) {
    let entries = values.givens.iter().flatten().flat_map(|member| &member.draws).flat_map(Array::entries);
    // About 12 for each character, and the sum of the digits.
    let digits =
        |n: u64| std::iter::successors(Some(n), |n| (*n > 9).then_some(n / 10)).map(|n| 12 + n % 10).sum::<u64>();
    let length = |x: &Rational| match x.small_parts() {
        Some((numerator, 1)) => digits(numerator.unsigned_abs()) + 6 * u64::from(numerator < 0),
        Some((numerator, denominator)) => {
            digits(numerator.unsigned_abs()) + 6 * u64::from(numerator < 0) + 12 + digits(denominator)
        }
        None => 7 * x.bits(),
    };
    let numbers = entries.chain(values.spaces.iter().flatten()).filter_map(Real::as_rational);
    (values.sizes.iter().sum(), values.outcomes(), numbers.map(length).sum())
}

impl Simplifier<'_> {
    /// Takes the candidate, once its equations are solved again, if it is a simpler counterexample.
    fn offer(&mut self, candidate: Assignment) -> bool {
        if self.work == 0 {
            return false;
        }
        let limit = complexity(&self.best);
        self.work = self.work.saturating_sub(limit.2 / 16);
        if complexity(&candidate) >= limit {
            return false;
        }
        let mut trial = Trial::new(self.space, self.plan, &[], candidate);
        trial.work = self.work;
        let stages = &self.plan.stages;
        let is_solved = stages.iter().enumerate().all(|(place, stage)| {
            if let Some(variable) = trial.defined(stage) {
                trial.values.givens[stage.given] = vec![variable];
            }
            trial.impose_laws(stage, COARSE);
            !stage.solves || trial.solve(&stages[..=place], &mut |_| 0)
        });
        let is_better =
            is_solved && complexity(&trial.values) < limit && trial.refutes(self.line, self.may_be_undefined);
        self.work = trial.work;
        if is_better {
            self.best = trial.values;
        }
        is_better
    }

    /// The bits of the longest number.
    fn longest(&self) -> u64 {
        let chances = self.best.spaces.iter().flatten().filter_map(Real::as_rational);
        numbers(&self.best, 0..self.best.givens.len()).chain(chances).map(Rational::bits).max().unwrap_or(0)
    }

    fn shorten(&mut self) {
        self.work = self.allowance;
        while self.drop_outcomes() {}
        while self.work > 0 && (self.shorten_values() | self.shorten_entries()) {}
    }

    /// By cutting rows, columns and members out or, if `afresh`, by searching again.
    fn lower_sizes(&mut self, afresh: bool) -> bool {
        self.work = self.allowance;
        let Some(old) = self.space.layouts(&self.best.sizes) else { return false };
        let free = (0..self.best.sizes.len())
            .filter(|&size| self.space.fixed[size].is_none() && self.best.sizes[size] > 1)
            .collect_vec();
        let groups = free.iter().map(|&size| vec![size]).chain((free.len() > 1).then(|| free.clone()));
        groups.into_iter().any(|group| {
            let mut sizes = self.best.sizes.clone();
            group.iter().for_each(|&size| sizes[size] -= 1);
            let Some(new) = self.space.layouts(&sizes) else { return false };
            if afresh {
                return self.redraw(&sizes, true);
            }
            let count = sizes[group[0]] + 1;
            let places = (0..count).rev().take(6).chain([0]).unique();
            places
                .into_iter()
                .any(|place| without(&self.best, &sizes, &old, &new, place).is_some_and(|cut| self.offer(cut)))
        })
    }

    /// Tries fresh instances of small numbers at these sizes and then, if asked, a few descents.
    fn redraw(&mut self, sizes: &[usize], descends: bool) -> bool {
        let Some(layouts) = self.space.layouts(sizes).filter(|_| sizes.iter().all(|&size| size <= 8)) else {
            return false;
        };
        let mut is_better = false;
        // The worse the find still looks, the more it is worth.
        let is_large = self.best.sizes.iter().any(|&size| size > 2);
        let effort = FRESH_WORK * if self.longest() > LONG_BITS { 16 } else { 1 } * if is_large { 4 } else { 1 };
        let mut work = effort;
        self.work = self.allowance;
        while work > 0 {
            let choose = &mut |count| self.random.usize(..count).min(self.random.usize(..2 * count));
            let (values, is_met) = self.space.construct(self.space.plan(choose), sizes, &layouts, choose, &mut work);
            is_better |= is_met && self.offer(values);
        }
        if descends && !is_better {
            let lane = self.space.lane(&mut self.random, 2 * effort, Some((self.line, sizes)), 0, &Deadline::NEVER);
            is_better = lane.found.is_some_and(|(_, values)| self.offer(values));
        }
        is_better
    }

    fn drop_outcomes(&mut self) -> bool {
        let points = self
            .best
            .spaces
            .iter()
            .enumerate()
            .flat_map(|(space, chances)| (0..chances.len()).map(move |point| (space, point)));
        points.collect_vec().into_iter().any(|(space, point)| {
            let count = self.best.spaces[space].len();
            let heirs = (0..count.min(6)).filter(|&heir| heir != point).map(Some).chain([None]);
            // Copies of one law lose the point together.
            let copies = self.best.spaces.iter().positions(|other| {
                other.iter().map(Real::as_rational).eq(self.best.spaces[space].iter().map(Real::as_rational))
            });
            let groups = [vec![space], copies.collect()];
            count > 1
                && heirs.cartesian_product(groups.iter().dedup()).any(|(heir, spaces)| {
                    let fewer = |values, &space: &usize| without_outcome(&values, space, point, heir);
                    self.offer(spaces.iter().fold(self.best.clone(), fewer))
                })
        })
    }

    /// Edits of whole values: rounding, rescaling, and plain probabilities.
    fn shorten_values(&mut self) -> bool {
        let mut is_shorter = false;
        if let Some(layouts) = self.space.layouts(&self.best.sizes).filter(|_| self.work > 0) {
            let floats = self.best.map(|number| Dual::fixed(number.approximate()));

            for (digits, is_common) in itertools::iproduct!(1..=(self.longest() / 8).min(6) as i32, [true, false]) {
                let rounded = self.space.rounded(self.plan, &layouts, &floats, digits, is_common);
                is_shorter |= rounded.is_some_and(|trial| self.offer(trial.values));
            }
        }
        let count = self.best.givens.len();
        for givens in (count > 1).then_some(0..count).into_iter().chain((0..count).map(|given| given..given + 1)) {
            let denominator = numbers(&self.best, givens.clone()).fold(1.into(), |lcm, x| x.denominator().lcm(&lcm));
            let numerator = numbers(&self.best, givens.clone()).fold(0.into(), |gcd, x| x.numerator().gcd(&gcd));
            let Some(largest) = numbers(&self.best, givens.clone()).map(Rational::abs).max().filter(|x| !x.is_zero())
            else {
                continue;
            };
            let to_whole = Rational::new(denominator, numerator);
            let targets = [1, 2, 3, 5, 10, 20, 50, 100, 1000, 10_000].map(|target| (target / &largest, true));
            let edits = [(Rational::ZERO, false), (to_whole, false), (ratio(-1, 1), false)].into_iter().chain(targets);
            is_shorter |= edits.into_iter().any(|(factor, rounds)| {
                let mut candidate = self.best.clone();
                for draw in candidate.givens[givens.clone()].iter_mut().flatten().flat_map(|member| &mut member.draws) {
                    *draw = draw.map(|x| {
                        let scaled = x.as_rational().map_or(Rational::ZERO, |x| x * &factor);
                        (if rounds { (scaled + ratio(1, 2)).floor() } else { scaled }).into()
                    });
                }
                self.offer(candidate)
            });
        }
        for (space, total) in itertools::iproduct!(0..self.best.spaces.len(), [0.0, 4.0, 6.0, 10.0, 20.0, 100.0]) {
            let mut candidate = self.best.clone();
            let weight = |chance: &Real| Real::whole(((chance.approximate() * total).round() as i64).max(1));
            candidate.spaces[space] = normalised(candidate.spaces[space].iter().map(weight).collect());
            is_shorter |= self.offer(candidate);
        }
        is_shorter
    }

    /// Edits of one entry, and of its mirror image if the two are equal.
    fn shorten_entries(&mut self) -> bool {
        let mut is_shorter = false;
        for given in 0..self.best.givens.len() {
            for member in 0..self.best.givens[given].len() {
                let Variable { draws, .. } = &self.best.givens[given][member];
                for (draw, place) in itertools::iproduct!(0..draws.len(), 0..draws[0].entries().len()) {
                    let Some(array) =
                        self.best.givens[given][member].draws.get(draw).cloned().filter(|_| self.work > 0)
                    else {
                        continue;
                    };
                    let mirror = place % array.width() * array.width() + place / array.width();
                    let is_symmetric = array.height() == array.width() && array.is_symmetric() == Some(true);
                    let shorter = array.entries()[place].as_rational().map(shorter).unwrap_or_default();
                    is_shorter |= shorter.into_iter().any(|number| {
                        let mut entries = array.entries().to_vec();
                        entries[place] = Real::from(&number);
                        entries[if is_symmetric { mirror } else { place }] = number.into();
                        let mut candidate = self.best.clone();
                        candidate.givens[given][member].draws[draw] = array.refilled(entries);
                        self.offer(candidate)
                    });
                }
            }
        }
        is_shorter
    }
}

fn numbers(values: &Assignment, givens: std::ops::Range<usize>) -> impl Iterator<Item = &Rational> {
    values.givens[givens]
        .iter()
        .flatten()
        .flat_map(|member| &member.draws)
        .flat_map(Array::entries)
        .filter_map(Real::as_rational)
}

/// Numbers to try in place of this one, from the simplest.
fn shorter(x: &Rational) -> Vec<Rational> {
    let sign = Rational::from(if x.is_negative() { -1 } else { 1 });
    let mut options = vec![Rational::ZERO, Rational::ONE, sign.clone(), x.abs(), 2 * &sign, x.floor(), x.ceil()];
    if x.is_integer() {
        options.extend([(x / 1000).floor(), (x / 10).floor(), (x / 2).floor(), x - &sign]);
    }
    // The convergents of its continued fraction, each the nearest fraction of its length.
    let mut older = [Rational::ZERO, Rational::ONE];
    let mut old = [Rational::ONE, Rational::ZERO];
    let mut rest = x.abs();
    for _ in 0..6 {
        let whole = rest.floor();
        let new = [0, 1].map(|part| &whole * &old[part] + &older[part]);
        options.push(&sign * &new[0] / &new[1]);
        if rest == whole {
            break;
        }
        rest = (rest - whole).recip();
        older = std::mem::replace(&mut old, new);
    }
    options.extend([1, 2, 3].map(|digits| significant(x.approximate(), digits)));
    options.into_iter().unique().filter(|option| option != x).collect()
}

/// The instance at lower sizes, without this place of each list that has grown shorter.
fn without(values: &Assignment, sizes: &[usize], old: &[Layout], new: &[Layout], place: usize) -> Option<Assignment> {
    let kept = |old: usize, new: usize| {
        let cut = place.min(new);
        (new <= old).then(|| (0..cut).chain(old - (new - cut)..old).collect_vec())
    };
    let given = |((members, old), new): ((&Vec<Variable>, &Layout), &Layout)| {
        let rows = kept(old.height, new.height)?;
        let columns = kept(old.width, new.width)?;
        let member = |Variable { draws, picks }: &Variable| {
            let cut =
                |draw: &Array| Array::from_fn(rows.len(), columns.len(), |i, j| draw.at(rows[i], columns[j]).clone());
            let own = itertools::iproduct!(&rows, &columns).map(|(i, j)| picks[i * old.width + j].clone());
            Variable {
                draws: draws.iter().map(cut).collect(),
                picks: if picks.len() > 1 { own.collect() } else { picks.clone() },
            }
        };
        Some(kept(old.members, new.members)?.into_iter().map(|place| member(&members[place])).collect())
    };
    let givens = values.givens.iter().zip(old).zip(new).map(given).collect::<Option<_>>()?;
    Some(Assignment { sizes: sizes.to_vec(), spaces: values.spaces.clone(), givens })
}

/// The instance without this point of this space, whose probability goes to the heir, or else to all the others.
fn without_outcome(values: &Assignment, space: usize, point: usize, heir: Option<usize>) -> Assignment {
    let is_kept = |outcome: &usize| values.point_of(*outcome, space) != point;
    let mut fewer = values.clone();
    if let Some(heir) = heir {
        fewer.spaces[space][heir] = values.spaces[space][heir].plus(&values.spaces[space][point]);
    }
    fewer.spaces[space].remove(point);
    fewer.spaces[space] = normalised(fewer.spaces[space].clone());
    for member in fewer.givens.iter_mut().flatten().filter(|member| !member.picks.is_empty()) {
        let kept = member
            .picks
            .iter()
            .map(|picks| (0..picks.len()).filter(is_kept).map(|outcome| picks[outcome]).collect_vec())
            .collect_vec();
        let used = kept.iter().flatten().copied().sorted().dedup().collect_vec();
        member.draws = used.iter().map(|&draw| member.draws[draw].clone()).collect();
        member.picks = kept
            .iter()
            .map(|picks| picks.iter().map(|draw| used.partition_point(|used| used < draw)).collect())
            .collect();
    }
    fewer
}
