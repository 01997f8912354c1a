//! Rewriting a polynomial until no rule applies. The result is linear in the polynomial.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::order::Key;
use super::{Basis, Multiple, Origin, Prover, Terms, quotient};
use crate::exact::Rational;
use crate::lemma::tree::{Expr, Op, build};
use crate::prove::check::{Letter, Monomial, Poly, Rule, is_function_of};

pub type Work = BTreeMap<Key, Rational>;

impl Basis {
    /// Each rule whose word starts this one, with the length of that word.
    pub(super) fn prefixes<'a>(&'a self, word: &'a [Letter]) -> impl Iterator<Item = (usize, usize)> + 'a {
        let nodes = word.iter().scan(0, |node, letter| {
            *node = self.trie.get(*node)?.next.iter().find(|edge| edge.0 == *letter)?.1;
            Some(*node)
        });
        nodes.zip(1..).flat_map(|(node, length)| self.trie[node].rules.iter().map(move |&rule| (rule, length)))
    }
}

impl Prover {
    pub(in crate::prove::search) fn reduce(&mut self, basis: &mut Basis, value: &Poly) -> Option<Poly> {
        if basis.active.is_empty() && basis.independent.is_empty() {
            return Some(value.clone());
        }
        let work = self.sorted(value);
        let terms = self.rewrite(basis, work, false, &mut Vec::new())?;
        Some(Poly { shape: value.shape.clone(), terms: terms.into_iter().collect() })
    }

    pub(super) fn sorted(&mut self, value: &Poly) -> Work {
        let keyed = |(monomial, value): (&Monomial, &Rational)| {
            (self.order.key(&self.kernel.algebra, monomial.clone()), value.clone())
        };
        value.terms.iter().map(keyed).collect()
    }

    /// The work is the result plus the multiples that are noted. In a word that stays open, no run becomes a number.
    pub(super) fn rewrite(
        &mut self,
        basis: &mut Basis,
        mut work: Work,
        stays_open: bool,
        multiples: &mut Vec<Multiple>,
    ) -> Option<Terms> {
        let mut result = Vec::new();
        while let Some((key, coefficient)) = work.pop_last() {
            self.kernel.algebra.spend(4 + coefficient.bits() as usize / 8).ok()?;
            self.rewrites += 1;
            if work.len() + result.len() > 20_000 || multiples.len() > 200_000 || coefficient.bits() > 1 << 13 {
                return None;
            }
            let monomial = key.monomial();
            let by_word = self.rule_for_word(basis, &monomial);
            match by_word.or_else(|| if stays_open { None } else { self.rule_for_numbers(basis, &monomial) }) {
                Some(mut multiple) => {
                    multiple.coefficient = coefficient / &self.equations[multiple.equation].terms[0].1;
                    self.subtract_tail(&mut work, &multiple, stays_open)?;
                    multiples.push(multiple);
                }
                None => result.push((monomial, coefficient)),
            }
        }
        Some(result)
    }

    /// Subtracts a multiple of an equation, but for its first term.
    pub(super) fn subtract_tail(&mut self, work: &mut Work, multiple: &Multiple, stays_open: bool) -> Option<()> {
        for (term, coefficient) in &self.equations[multiple.equation].terms[1..] {
            let word = [&multiple.left[..], &term.word, &multiple.right].concat();
            let mut monomial = Monomial { word: Vec::new(), scalars: [&multiple.scalars[..], &term.scalars].concat() };
            if stays_open {
                monomial.word = word;
            } else {
                monomial.word.reserve(word.len());
                self.kernel.algebra.extend(&mut monomial, &word).ok()?;
            }
            let change = -(coefficient * &multiple.coefficient);
            match work.entry(self.order.key(&self.kernel.algebra, monomial)) {
                Entry::Vacant(place) => drop(place.insert(change)),
                Entry::Occupied(mut place) => {
                    *place.get_mut() += change;
                    if place.get().is_zero() {
                        place.remove();
                    }
                }
            }
        }
        Some(())
    }

    fn multiple(&self, equation: usize, scalars: &[u32], left: &[Letter], right: &[Letter]) -> Option<Multiple> {
        let scalars = quotient(scalars, &self.equations[equation].terms[0].0.scalars)?;
        Some(Multiple { coefficient: Rational::ONE, scalars, left: left.to_vec(), equation, right: right.to_vec() })
    }

    fn rule_for_word(&self, basis: &Basis, Monomial { word, scalars }: &Monomial) -> Option<Multiple> {
        (0..word.len()).find_map(|start| {
            let fits = |(rule, length)| self.multiple(rule, scalars, &word[..start], &word[start + length..]);
            basis.prefixes(&word[start..]).find_map(fits)
        })
    }

    fn rule_for_numbers(&mut self, basis: &mut Basis, Monomial { word, scalars }: &Monomial) -> Option<Multiple> {
        match scalars.iter().find_map(|&atom| self.settle(basis, atom)) {
            Some(rule) => self.multiple(rule, scalars, word, &[]),
            None => basis.trie.first()?.rules.iter().find_map(|&rule| self.multiple(rule, scalars, word, &[])),
        }
    }

    /// The rule that rewrites a number by what is inside it, if there is one.
    pub(super) fn settle(&mut self, basis: &mut Basis, atom: u32) -> Option<usize> {
        if let Some(&rule) = basis.settled.get(&atom) {
            return rule;
        }
        let rule = self.rewrite_cycle(basis, atom).or_else(|| self.factor_expectation(basis, atom));
        basis.settled.insert(atom, rule);
        rule
    }

    /// Reads a trace, or x'Ay, in both directions and from each of its letters.
    fn rewrite_cycle(&mut self, basis: &mut Basis, atom: u32) -> Option<usize> {
        let cycle = self.kernel.algebra.atoms[atom as usize].cycle.clone();

        for (word, start) in
            [cycle.clone(), self.kernel.algebra.reversed(&cycle)].iter().cartesian_product(0..cycle.len())
        {
            let whole = Monomial { word: [&word[start..], &word[..start]].concat(), scalars: Vec::new() };
            if self.rule_for_word(basis, &whole).is_none() {
                continue;
            }
            let shape = self.kernel.algebra.word(&whole.word).ok()?.shape;
            let work = [(self.order.key(&self.kernel.algebra, whole), Rational::ONE)].into();
            let mut multiples = Vec::new();
            let mut value = Poly::scalars(vec![atom]);
            for (Monomial { word, scalars }, coefficient) in self.rewrite(basis, work, true, &mut multiples)? {
                let algebra = &mut self.kernel.algebra;
                let mut monomial = Monomial { word: Vec::new(), scalars };
                algebra.extend(&mut monomial, &word).ok()?;
                let trace = algebra.trace(&Poly::monomial(monomial, shape.clone())).ok()?;
                value = algebra.add(value, &trace.scaled(&-coefficient)).ok()?;
            }
            if self.leads(atom, &value) {
                return Some(self.record(&value, Origin::Trace(multiples, shape)));
            }
        }
        None
    }

    fn leads(&mut self, atom: u32, value: &Poly) -> bool {
        self.sorted(value).pop_last().is_some_and(|(key, _)| key.monomial().scalars == [atom])
    }

    /// E[XY] is E[X] E[Y] if the two are independent.
    fn factor_expectation(&mut self, basis: &Basis, atom: u32) -> Option<usize> {
        let body = self.kernel.algebra.atom(atom).operands_of(Op::Expectation)?[0].clone();
        let body = self.kernel.algebra.normal(&body).ok()?.terms.into_keys().next()?;
        for &fact in &basis.independent {
            let formula = self.kernel.algebra.proposition(&self.kernel.formula(fact).clone()).ok()?;
            let algebra = &self.kernel.algebra;
            let variables_of = |factor: &Expr| {
                let mut used = BTreeSet::new();
                is_function_of(factor, formula.independent_variables()?, &mut used).then_some(used)
            };
            let factors = match body.scalars[..] {
                [only] => algebra.atom(only).operands_of(Op::Multiply).map_or_else(Vec::new, <[_]>::to_vec),
                _ => body.scalars.iter().map(|&factor| algebra.atom(factor).clone()).collect(),
            };
            let Some(used) = factors.iter().map(variables_of).collect::<Option<Vec<_>>>() else { continue };
            let (near, far): (Vec<_>, Vec<_>) =
                factors.into_iter().zip(&used).partition(|(_, own)| !own.is_disjoint(&used[0]));
            let product = |factors: Vec<(Expr, _)>| {
                factors.into_iter().map(|factor| factor.0).reduce(|x, y| build::multiply(&x, &y))
            };
            let Some((left, right)) = product(near).zip(product(far)) else { continue };
            let Ok(split) = self.kernel.apply(Rule::Independence { fact, left, right }) else { continue };
            let value = self.value(split)?;
            if self.leads(atom, &value) {
                return Some(self.record(&value, Origin::Checked(split)));
            }
        }
        None
    }
}
