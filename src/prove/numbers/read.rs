//! From formulas to signs of polynomials, and choices between formulas.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::Prover;
use super::plan::{Claim, Sign};
use super::polynomial::{MOST_DEGREE, MOST_LETTERS, Monomial, Polynomial};
use super::search::SIDE_EFFORT;
use crate::exact::Rational;
use crate::lemma::tree::{Expr, Kind, Op, Shape, build};
use crate::prove::check::formula::{Formula, literal, open};
use crate::prove::check::{Fact, Rule};

/// The checker's atom for each letter.
pub type Letters = Vec<u32>;

/// In the order in which choices are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Goal,
    /// An axiom about this letter.
    Meaning(usize),
    Hypothesis,
}

/// A formula that follows from a step by logic.
#[derive(Clone)]
pub struct Source {
    pub formula: Expr,
    pub fact: Fact,
    pub origin: Origin,
}

#[derive(Clone)]
pub struct Choice {
    pub options: Vec<Expr>,
    pub canonical: Vec<Expr>,
    pub source: Source,
    letters: u64,
}

/// What is known in one case.
#[derive(Clone, Default)]
pub struct Case {
    pub signs: Vec<(Claim, Source)>,
    pub choices: Vec<Choice>,
    /// The step that gives each formula, by its canonical form.
    pub stated: HashMap<Expr, Fact>,
    /// Steps that contradict each other by logic alone.
    pub clash: Option<Vec<Fact>>,
}

impl Case {
    /// The letters that something other than their own meaning speaks of, as bits.
    pub fn letters_in_use(&self) -> u64 {
        let signs = self.signs.iter().map(|(claim, source)| (source.origin, claim.polynomial.letters()));
        let all = signs.chain(self.choices.iter().map(|choice| (choice.source.origin, choice.letters)));
        // A letter's meaning speaks of earlier letters.
        let outermost_first = all.sorted_by_key(|(origin, _)| match origin {
            Origin::Meaning(letter) => MOST_LETTERS - letter,
            _ => 0,
        });
        outermost_first.fold(0, |used, (origin, letters)| match origin {
            Origin::Meaning(letter) if used >> letter & 1 == 0 => used,
            _ => used | letters,
        })
    }
}

/// The formulas that must all hold for this one to.
fn conjuncts(formula: &Expr) -> Vec<Expr> {
    match open(formula) {
        Formula::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        Formula::Not(denied) => match open(&denied) {
            Formula::Not(same) => conjuncts(&same),
            _ => vec![formula.clone()],
        },
        _ => vec![formula.clone()],
    }
}

impl Prover<'_> {
    /// The facts that share letters with the goal, directly or not, and what their letters mean.
    pub(super) fn read(&mut self, facts: &[Fact], goal: &Expr) -> Option<Case> {
        let mut pending = Vec::new();
        for &fact in facts {
            for formula in conjuncts(self.kernel.formula(fact)) {
                pending.push((self.atoms(&formula), Source { formula, fact, origin: Origin::Hypothesis }));
            }
        }
        let mut case = Case::default();
        case.stated.insert(build::truth(), self.logic(&build::truth(), Vec::new())?);
        let mut near = self.atoms(goal);
        let takes_all = near.is_empty();
        let mut sources = Vec::new();
        while let Some(at) =
            pending.iter().position(|(atoms, _)| takes_all || atoms.is_empty() || !atoms.is_disjoint(&near))
        {
            let (atoms, source) = pending.remove(at);
            if near.union(&atoms).count() < MOST_LETTERS {
                near.extend(atoms);
                sources.push(source);
            }
        }
        // An atom is made after those in it.
        self.letters = near.into_iter().take(MOST_LETTERS - 1).collect();
        for formula in sources.iter().map(|source| &source.formula).chain([goal]) {
            self.note_factors(formula, false);
        }
        // Guards are proved without the facts that need them.
        let (plain, later): (Vec<_>, Vec<_>) = sources.into_iter().partition(|source| {
            self.atoms(&source.formula).into_iter().all(|atom| meaning(self.kernel.algebra.atom(atom)).is_none())
        });
        plain.into_iter().for_each(|source| self.learn(&mut case, source));
        for source in later.iter().filter(|source| literal(&source.formula).is_some()) {
            case.stated.insert(self.kernel.algebra.proposition(&source.formula).ok()?, source.fact);
        }
        for letter in 0..self.letters.len() {
            self.define(&mut case, letter);
        }
        later.into_iter().for_each(|source| self.learn(&mut case, source));
        Some(case)
    }

    /// The atoms of a formula or of a number, and those in the ones that have a meaning here.
    fn atoms(&mut self, expr: &Expr) -> BTreeSet<u32> {
        let parts = match (&expr.shape, open(expr)) {
            (Shape::Number, _) => {
                let terms = self.kernel.algebra.normal(expr).map(|poly| poly.terms).unwrap_or_default();
                let mut atoms: BTreeSet<u32> = terms.into_keys().flat_map(|monomial| monomial.scalars).collect();
                let outer = atoms.iter().map(|&atom| self.kernel.algebra.atom(atom).clone());
                for atom in outer.filter(|atom| meaning(atom).is_some()).collect_vec() {
                    atom.children().into_iter().for_each(|inner| atoms.extend(self.atoms(inner)));
                    atoms.extend(principal_root(&atom).iter().flat_map(|root| self.atoms(root)));
                }
                return atoms;
            }
            (_, Formula::And(parts)) => parts,
            (_, Formula::Not(part) | Formula::Zero(part) | Formula::Nonnegative(part)) => vec![part],
            _ => Vec::new(),
        };
        parts.iter().flat_map(|part| self.atoms(part)).collect()
    }

    fn note_factors(&mut self, expr: &Expr, is_divisor: bool) {
        match (&expr.unnamed().kind, is_divisor) {
            (Kind::Apply(Op::Multiply | Op::Power | Op::Negate, parts), true) if parts[0].shape == Shape::Number => {
                parts.iter().for_each(|part| self.note_factors(part, true));
            }
            (Kind::Apply(op, parts), _) => {
                let is_inverse = *op == Op::Power && parts[1].literal().is_some_and(Rational::is_negative);
                for (at, part) in parts.iter().enumerate() {
                    self.note_factors(part, *op == Op::Divide && at == 1 || is_inverse && at == 0);
                }
                if let Some(factor) = (is_divisor).then(|| self.polynomial(expr)).flatten().map(|x| x.primitive())
                    && !self.factors.contains(&factor)
                {
                    self.factors.push(factor);
                }
            }
            _ => {}
        }
    }

    pub(super) fn is_reciprocal(&self, letter: usize) -> bool {
        matches!(meaning(self.kernel.algebra.atom(self.letters[letter])), Some(Rule::Axiom { name, .. }) if name == "reciprocal")
    }

    /// Adds what the axioms say of a letter. If it may be undefined, that is a choice.
    fn define(&mut self, case: &mut Case, letter: usize) -> Option<()> {
        let mut fact = self.kernel.apply(meaning(self.kernel.algebra.atom(self.letters[letter]))?).ok()?;
        let mut formula = self.kernel.formula(fact).clone();
        if let Some([guard, conclusion]) = formula.clone().operands_of(Op::Implies) {
            let proved = self.prove(case, guard, SIDE_EFFORT);
            formula = build::and([guard.clone(), conclusion.clone()]);
            if proved.is_none() {
                formula = build::or([build::not(guard), formula]);
            }
            fact = self.logic(&formula, proved.into_iter().chain([fact]).collect())?;
        }
        self.learn(case, Source { formula, fact, origin: Origin::Meaning(letter) });
        Some(())
    }

    /// Whatever cannot be read is left out.
    pub(super) fn learn(&mut self, case: &mut Case, source: Source) {
        for formula in conjuncts(&source.formula) {
            self.learn_conjunct(case, Source { formula, ..source });
        }
    }

    fn learn_conjunct(&mut self, case: &mut Case, source: Source) -> Option<()> {
        let canonical = self.kernel.algebra.proposition(&source.formula).ok()?;
        if let Some(&opposite) = case.stated.get(&build::not(&canonical)) {
            case.clash = Some(vec![opposite, source.fact]);
        }
        let options = conjuncts(&build::not(&source.formula)).iter().map(build::not).collect_vec();
        if options.len() > 1 {
            let atoms = self.atoms(&source.formula);
            let letters = self.letters.iter().positions(|atom| atoms.contains(atom)).map(|letter| 1 << letter).sum();
            let canonical = options.iter().map(|option| self.kernel.algebra.proposition(option)).try_collect().ok()?;
            case.choices.push(Choice { options, canonical, source, letters });
            return Some(());
        }
        case.stated.entry(canonical).or_insert(source.fact);
        let (sign, value) = literal(&source.formula)?;
        let polynomial = self.polynomial(&value)?;
        if sign == Sign::Nonzero && source.origin == Origin::Goal {
            // An equation is proved as two inequalities.
            let arguments = vec![value.clone(), Expr::number(0)];
            let axiom = self.kernel.apply(Rule::Axiom { name: "antisymmetry".into(), arguments }).ok()?;
            let formula = build::or([value.clone(), build::negate(&value)].map(|side| Sign::Positive.formula(&side)));
            let fact = self.logic(&formula, vec![axiom, source.fact])?;
            return self.learn_conjunct(case, Source { formula, fact, ..source });
        }
        case.signs.push((Claim { sign, polynomial }, source));
        Some(())
    }

    fn polynomial(&mut self, number: &Expr) -> Option<Polynomial> {
        let poly = self.kernel.algebra.normal(number).ok().filter(|poly| poly.shape == Shape::Number)?;
        let letter = |atom: &u32| Some((self.letters.binary_search(atom).ok()?, 1));
        let monomial = |atoms: &[u32]| {
            let powers: Vec<_> = atoms.iter().map(letter).collect::<Option<_>>()?;
            (powers.len() <= MOST_DEGREE).then(|| Monomial::of(powers.into_iter()))
        };
        poly.terms.into_iter().map(|(product, coefficient)| Some((monomial(&product.scalars)?, coefficient))).collect()
    }
}

/// The step that says what an atom is.
fn meaning(atom: &Expr) -> Option<Rule<Expr>> {
    let Kind::Apply(op, operands) = &atom.kind else { return None };
    let axiom = |name: &str, arguments: &[Expr]| Some(Rule::Axiom { name: name.into(), arguments: arguments.to_vec() });
    match (op, &operands[..]) {
        (Op::Indicator, [condition]) => Some(Rule::Indicator { condition: condition.clone() }),
        _ if operands.iter().any(|operand| operand.shape != Shape::Number) => None,
        (Op::Abs, _) => axiom("abs", operands),
        (Op::Sqrt, _) => axiom("sqrt", operands),
        (Op::Min, [_, _]) => axiom("min", operands),
        (Op::Max, [_, _]) => axiom("max", operands),
        (Op::Floor | Op::Ceil, _) => axiom("floor", operands),
        (Op::Exp, _) => axiom("exp", operands),
        (Op::Ln, _) => axiom("ln", operands),
        (Op::Power, [base, exponent]) => match exponent.literal()?.small_parts()? {
            (-1, 1) => axiom("reciprocal", &operands[..1]),
            (above @ 1.., below @ 2..) => axiom("root", &[base.clone(), Expr::number(above), Expr::number(below)]),
            _ => None,
        },
        _ => None,
    }
}

/// For x^(j/k) with j above 1, the root x^(1/k).
fn principal_root(atom: &Expr) -> Option<Expr> {
    let [base, exponent] = atom.operands_of(Op::Power)? else { return None };
    let (2.., below) = exponent.literal()?.small_parts()? else { return None };
    Some(Expr::apply(Op::Power, [base.clone(), Expr::number(Rational::from(below).recip())], Shape::Number))
}
