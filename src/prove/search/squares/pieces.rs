//! What a sum of squares may be made of: the weights g and the roots u of its terms u'gu, each with a cost.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::exact::Rational;
use crate::lemma::tree::{Dim, Kind, Op, Shape};
use crate::prove::check::formula::Sign;
use crate::prove::check::{Atom, Fact, Letter, Monomial, Poly};
use crate::prove::search::context::Signed;
use crate::prove::search::{Context, Effort, Prover};

/// A product of facts about numbers, and at most one about a matrix.
#[derive(Clone)]
pub struct Weight {
    pub numbers: Vec<Fact>,
    pub matrix: Option<Fact>,
    pub value: Poly,
    pub is_positive: bool,
}

pub type Costed<T> = Vec<(usize, T)>;

impl Prover {
    /// The inequalities, rewritten, from those that share an atom with these values outwards.
    pub(super) fn relevant(&mut self, context: &mut Context, seeds: &[Poly]) -> Vec<Signed> {
        let mut rest = Vec::new();
        for signed in context.signs.clone().into_iter().rev().filter(|signed| signed.sign != Sign::Nonzero) {
            let Some(value) = self.reduce(&mut context.basis, &signed.value) else { continue };
            let is_idle = value.as_constant().is_some_and(|constant| !constant.is_negative());
            if !is_idle && value.terms.len() <= 60 {
                let is_telling = |&atom: &u32| {
                    let Atom { expr, cycle, .. } = &self.kernel.algebra.atoms[atom as usize];
                    cycle.is_empty() && expr.kind != Kind::Ones && expr.operands_of(Op::Column).is_none()
                };
                rest.push((
                    self.atoms_of(&value).into_iter().filter(is_telling).collect_vec(),
                    Signed { value, ..signed },
                ));
            }
        }
        let mut reached: BTreeSet<u32> = seeds.iter().flat_map(|seed| self.atoms_of(seed)).collect();
        let mut chosen: Vec<Signed> = Vec::new();
        while !rest.is_empty() {
            let distance = |atoms: &[u32]| {
                let strangers = atoms.iter().filter(|atom| !reached.contains(atom)).count();
                (strangers == atoms.len(), strangers)
            };
            rest.sort_by_key(|(atoms, signed)| (distance(atoms), signed.sign != Sign::Positive));
            let near = rest.iter().take_while(|(atoms, _)| distance(atoms).0 == distance(&rest[0].0).0).count();
            for (atoms, signed) in rest.drain(..near) {
                reached.extend(atoms);
                if chosen.iter().all(|other| other.value != signed.value) {
                    chosen.push(signed);
                }
            }
        }
        chosen
    }

    pub(super) fn weights(&mut self, facts: &[Signed], effort: Effort) -> Costed<Weight> {
        let (numbers, matrices): (Vec<_>, Vec<_>) =
            facts.iter().partition(|signed| signed.value.shape == Shape::Number);
        let singles = numbers.iter().take(40).map(|&fact| vec![fact]);
        let pairs = numbers.iter().copied().take(effort.pick([8, 12, 16, 20])).combinations(2);
        let triples = numbers.iter().copied().take(effort.pick([0, 6, 9, 12])).combinations(3);
        // Many steps must not crowd out the plainest hypotheses.
        let plain = matrices.iter().skip(10).filter(|signed| signed.value.terms.len() == 1).take(4);
        let matrices = matrices.iter().take(10).chain(plain).collect_vec();
        let mut weights = Vec::new();
        for factors in std::iter::once(Vec::new()).chain(singles).chain(pairs).chain(triples) {
            for matrix in std::iter::once(None).chain(matrices.iter().copied().map(Some)) {
                let one = Poly::constant(&Rational::ONE);
                let value =
                    factors.iter().chain(matrix).try_fold(one, |product, fact| self.times(&product, &fact.value));
                let is_positive = matrix.is_none() && factors.iter().all(|fact| fact.sign == Sign::Positive);
                let numbers = factors.iter().map(|factor| factor.fact).collect();
                let weight =
                    value.map(|value| Weight { numbers, matrix: matrix.map(|matrix| matrix.fact), value, is_positive });
                weights.extend(weight.map(|weight| (factors.len(), weight)));
            }
        }
        weights
    }

    /// Words of this width, or with none of any: the ends of those in the values, and those with more letters in front.
    pub(super) fn words(
        &mut self,
        context: &mut Context,
        values: &[Poly],
        width: Option<&Dim>,
        effort: Effort,
    ) -> Costed<Poly> {
        let algebra = &self.kernel.algebra;
        let monomials = || values.iter().flat_map(|value| value.terms.keys());
        let cycles =
            monomials().flat_map(|monomial| &monomial.scalars).map(|&atom| &algebra.atoms[atom as usize].cycle);
        let written = monomials().map(|monomial| &monomial.word).chain(cycles);
        let written = written.flat_map(|word| [word.clone(), algebra.reversed(word)]).unique().collect_vec();
        let letters = written.iter().flatten().copied().unique().collect_vec();
        let ends =
            written.iter().flat_map(|word| (1..=word.len().min(6)).map(|length| word[word.len() - length..].to_vec()));
        let singles = letters.iter().map(|&letter| vec![letter]);
        let mut round = ends.chain(singles).unique().collect_vec();
        let letters = letters
            .iter()
            .filter_map(|&letter| Some((letter, self.kernel.algebra.word(&[letter]).ok()?.shape)))
            .collect_vec();
        let sides = width.map_or_else(
            || letters.iter().map(|letter| letter.1.width()).unique().collect(),
            |width| vec![width.clone()],
        );
        let mut words =
            sides.into_iter().map(|side| (0, Poly::monomial(Monomial::default(), Shape::square(side)))).collect_vec();
        let most = effort.pick([40, 60, 100, 160]);
        for cost in [0, 1, 3] {
            let before = words.len();
            for word in round {
                for root in self.irreducible_parts(context, &word, width).into_iter().flatten() {
                    if words.len() < most && words.iter().all(|(_, known)| *known != root) {
                        words.push((cost, root));
                    }
                }
            }
            round = Vec::new();
            for ((_, word), (letter, shape)) in words[before..].iter().cartesian_product(&letters) {
                if shape.width() == word.shape.height() {
                    round.extend(word.terms.keys().map(|monomial| [&[*letter], &monomial.word[..]].concat()));
                }
            }
        }
        words
    }

    /// The words in what a word is rewritten to, if it has this width.
    fn irreducible_parts(&mut self, context: &mut Context, word: &[Letter], width: Option<&Dim>) -> Option<Vec<Poly>> {
        let value = self.kernel.algebra.word(word).ok()?;
        let fits = width.map_or(!value.shape.width().is_one(), |width| *width == value.shape.width());
        let reduced = self.reduce(&mut context.basis, &value).filter(|_| fits && value.shape != Shape::Number)?;
        let bare =
            |monomial: Monomial| Poly::monomial(Monomial { scalars: Vec::new(), ..monomial }, value.shape.clone());
        Some(reduced.terms.into_keys().map(bare).collect())
    }

    /// Products of the numbers in the values. Those that divide a monomial of the first values are cheaper.
    pub(super) fn numbers(
        &mut self,
        context: &mut Context,
        first: &[Poly],
        values: &[Poly],
        effort: Effort,
    ) -> Costed<Poly> {
        let monomials = |values: &[Poly]| {
            values.iter().flat_map(|value| value.terms.keys()).map(|x| x.scalars.clone()).collect_vec()
        };
        let atoms = [monomials(first), monomials(values)].concat().into_iter().flatten().unique();
        let atoms = atoms.take(effort.pick([8, 12, 14, 16])).collect_vec();
        let divisors = monomials(first).into_iter().flat_map(|scalars| {
            let halves = scalars.iter().copied().step_by(2).collect_vec();
            scalars.into_iter().take(6).combinations(2).chain([halves])
        });
        let pairs = atoms.iter().copied().combinations_with_replacement(2).map(|pair| (3, pair));
        let singles = atoms.iter().map(|&atom| (1, vec![atom]));
        let all = std::iter::once((0, Vec::new()))
            .chain(singles)
            .chain(divisors.map(|divisor| (divisor.len().min(2), divisor)))
            .chain(pairs);
        let all = all
            .map(|(cost, scalars)| (cost, scalars.into_iter().sorted().collect_vec()))
            .unique_by(|(_, scalars)| scalars.clone());
        let irreducible = |(cost, scalars)| {
            let value = Poly::scalars(scalars);
            self.reduce(&mut context.basis, &value).filter(|reduced| *reduced == value).map(|value| (cost, value))
        };
        all.filter_map(irreducible).collect()
    }

    pub(in crate::prove::search) fn has_trace(&self, value: &Poly) -> bool {
        self.atoms_of(value).iter().any(|&atom| self.kernel.algebra.atom(atom).operands_of(Op::Trace).is_some())
    }
}
