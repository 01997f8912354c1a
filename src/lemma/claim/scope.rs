//! The small scope of a lemma: every instance of small sizes over a few numbers.

use itertools::Itertools;

use super::Stated;
use crate::exact::{Rational, Real, ratio};
use crate::harness::Scope;
use crate::lemma::evaluate::{Array, Assignment, Evaluator, Layout, Stuck, Variable};
use crate::lemma::search::Space;
use crate::lemma::tree::{Expr, Lemma};

const LARGEST_SIZE: usize = 3;
/// The most candidates for one given at one choice of sizes, and the most in all.
const MOST_AT_ONCE: usize = 20_000;
const MOST_IN_ALL: usize = 100_000;
/// The most choices of sizes that are looked at.
const MOST_CHOICES: usize = 256;

/// Which givens get the entries ±1/2 and ±2, beside -1, 0 and 1.
#[derive(Clone, Copy)]
enum Wide {
    All,
    SingleNumbers,
    None,
}

pub(super) fn instances(stated: &Stated, space: &Space, scope: &mut Scope) -> Vec<Assignment> {
    let lemma = &stated.lemma;
    let sizes = stated.sizes.iter().map(|fixed| fixed.map_or(1..=LARGEST_SIZE, |size| size..=size));
    let outcomes = 1..=if lemma.is_random() { 2 } else { 1 };
    let choices = sizes.multi_cartesian_product().cartesian_product(outcomes).take(MOST_CHOICES);
    let mut enumeration = Enumeration { lemma, space, room: MOST_IN_ALL };
    let mut instances = Vec::new();
    let mut clauses = Vec::new();
    for (sizes, outcomes) in choices.sorted_by_key(|(sizes, _)| sizes.iter().sum::<usize>()) {
        let mut frame = Assignment::of_sizes(sizes);
        frame.spaces.extend(lemma.is_random().then(|| vec![Real::from(ratio(1, outcomes as i64)); outcomes]));
        let mut evaluator = Evaluator::new(lemma, &frame);
        evaluator.work = MOST_AT_ONCE as u64;
        let Ok(Some(layouts)) = evaluator.layouts() else { continue };
        let widest = clauses.is_empty().then_some(Wide::All);
        let mut ways = widest.into_iter().chain([Wide::SingleNumbers, Wide::None]);
        let Some((found, wide)) = ways.find_map(|wide| Some((enumeration.all(&frame, &layouts, wide)?, wide))) else {
            continue;
        };
        instances.extend(found);

        let named = lemma.sizes.iter().zip(&frame.sizes).map(|(name, size)| format!("{name} = {size}"));
        let chance = lemma.is_random().then(|| ["one outcome", "two equally likely outcomes"][outcomes - 1].to_owned());
        let alike = lemma.givens.iter().zip(&layouts).map(|(given, layout)| (wide.entries(layout), &given.name));
        let entries = alike.into_group_map().into_iter().sorted().map(|(entries, names)| {
            format!("{} over {{{}}}", names.iter().format(", "), entries.iter().sorted().format(", "))
        });
        clauses.push(named.chain(chance).chain(entries).join(", "));
    }
    scope.fixed(&clauses.join("; "));
    instances
}

impl Wide {
    fn entries(self, layout: &Layout) -> Vec<Rational> {
        let count = match self {
            Self::SingleNumbers if layout.members * layout.height * layout.width > 1 => 3,
            Self::All | Self::SingleNumbers => 7,
            Self::None => 3,
        };
        [0, 2, -2, 1, -1, 4, -4].into_iter().take(count).map(|halves| ratio(halves, 2)).collect()
    }
}

struct Enumeration<'a> {
    lemma: &'a Lemma,
    space: &'a Space,
    /// How many more candidates may be made.
    room: usize,
}

impl Enumeration<'_> {
    /// Adds one given at a time, and does not go on with values that already violate a hypothesis.
    fn all(&mut self, frame: &Assignment, layouts: &[Layout], wide: Wide) -> Option<Vec<Assignment>> {
        let draws = |given: usize| self.lemma.givens[given].is_random.then_some(frame.outcomes());
        let numbers = |(given, at): (usize, &Layout)| at.members * at.height * at.width * draws(given).unwrap_or(1);
        let numbers = layouts.iter().enumerate().map(numbers).collect_vec();
        let count = |(layout, &numbers): (&Layout, &usize)| {
            wide.entries(layout).len().checked_pow(numbers.try_into().ok()?).filter(|&count| count <= MOST_AT_ONCE)
        };
        let counts: Vec<_> = layouts.iter().zip(&numbers).map(count).collect::<Option<_>>()?;
        let mut found = vec![frame.clone()];
        for (given, layout) in layouts.iter().enumerate() {
            if let Some(last) = given.checked_sub(1) {
                let hypotheses = self.space.hypotheses_ending_at(last);
                let first = found[0].clone();
                found.retain(|values| !hypotheses.iter().any(|hypothesis| self.violates(values, hypothesis)));
                // One is left to show which hypothesis blocks.
                found.extend(found.is_empty().then_some(first));
            }
            let count = Some(found.len() * counts[given]).filter(|&count| count <= MOST_AT_ONCE)?;
            self.room = self.room.checked_sub(count)?;
            let entries = wide.entries(layout);
            let lists = (0..numbers[given]).map(|_| entries.iter().map(Real::from)).multi_cartesian_product();
            let extended = |(values, list): (&Assignment, Vec<Real>)| {
                let mut values = values.clone();
                values.givens.push(members(layout, draws(given), list.into_iter()));
                values
            };
            found = found.iter().cartesian_product(lists).map(extended).collect();
        }
        Some(found)
    }

    fn violates(&self, values: &Assignment, hypothesis: &Expr) -> bool {
        let mut evaluator = Evaluator::new(self.lemma, values);
        evaluator.work = MOST_AT_ONCE as u64;
        matches!(evaluator.asserts(hypothesis), Ok(false) | Err(Stuck::Undefined(..)))
    }
}

/// A random given has a number of draws.
fn members(layout: &Layout, draws: Option<usize>, mut entries: impl Iterator<Item = Real>) -> Vec<Variable> {
    let mut array = || Array::new(layout.height, layout.width, entries.by_ref().take(layout.height * layout.width));
    let mut member = || match draws {
        Some(draws) => Variable::random((0..draws).map(|_| array()).collect()),
        None => Variable::fixed(array()),
    };
    (0..layout.members).map(|_| member()).collect()
}
