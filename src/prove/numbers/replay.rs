//! Leading the checker through a plan.

use std::collections::HashMap;

use itertools::Itertools;

use super::Prover;
use super::plan::{Claim, Plan, Sign, Step, Term};
use super::polynomial::{Monomial, Polynomial};
use super::read::Source;
use super::system::identity;
use crate::exact::Rational;
use crate::lemma::tree::{Comparison, Expr, Shape, build};
use crate::prove::check::{self, Checked, Fact, Flaw, Poly, Rule};

type Written = check::Term<Expr>;

impl Sign {
    /// The formula which says that a number has this sign.
    pub(super) fn formula(self, number: &Expr) -> Expr {
        let comparison = match self {
            Self::Zero => Comparison::Equal,
            Self::Nonzero => Comparison::Unequal,
            Self::Nonnegative => Comparison::AtLeast,
            Self::Positive => Comparison::Above,
        };
        build::versus_zero(number, comparison)
    }
}

/// A formula that gives the sign of `scale` times a primitive polynomial, and a step from which it follows.
struct Known {
    scale: Rational,
    formula: Expr,
    fact: Fact,
}

struct Replay<'a, 'b> {
    prover: &'a mut Prover<'b>,
    /// By what they say of a primitive polynomial in the first letters.
    known: HashMap<Claim, Known>,
    /// The claims that were added to those, in order, so that a case can forget its own.
    added: Vec<Claim>,
}

impl Prover<'_> {
    pub(super) fn replay(&mut self, signs: &[(Claim, Source)], plan: &Plan) -> Checked<Fact> {
        let values = identity(self.letters.len());
        let mut replay = Replay { prover: self, known: HashMap::new(), added: Vec::new() };
        for (claim, source) in signs {
            replay.note(claim, source.formula.clone(), source.fact);
        }
        replay.follow(plan, values)
    }
}

impl Replay<'_, '_> {
    fn note(&mut self, claim: &Claim, formula: Expr, fact: Fact) {
        let key = claim.sign.of(claim.polynomial.primitive());
        if !self.known.contains_key(&key) {
            self.known.insert(key.clone(), Known { scale: claim.polynomial.content(), formula, fact });
            self.added.push(key);
        }
    }

    /// `values` are the plan's present letters, in the first ones.
    fn follow(&mut self, plan: &Plan, mut values: Vec<Polynomial>) -> Checked<Fact> {
        let mut last = Err(Flaw::Form);
        for step in plan.iter() {
            self.prover.deadline.check()?;
            match step {
                Step::Rename(letters) => values = letters.iter().map(|letter| at(letter, &values)).try_collect()?,
                Step::Continue(rest) => return self.follow(rest, values),
                Step::Derive(claim, term) => {
                    let claim = claim.sign.of(at(&claim.polynomial, &values)?);
                    let formula = claim.sign.formula(&self.expr(&claim.polynomial));
                    let sum = self.write(term, &values)?;
                    let fact = self.apply(Rule::Combine { claim: formula.clone(), sum, multiplier: None })?;
                    self.note(&claim, formula, fact);
                    last = Ok(fact);
                }
                Step::Exclude(claim, plan) => {
                    let claim = claim.sign.of(at(&claim.polynomial, &values)?);
                    let formula = claim.sign.formula(&self.expr(&claim.polynomial));
                    let supposition = self.apply(Rule::Suppose { formula: formula.clone() })?;
                    let before = self.added.len();
                    self.note(&claim, formula.clone(), supposition);
                    let fact = self.follow(plan, values.clone())?;
                    for claim in self.added.split_off(before) {
                        self.known.remove(&claim);
                    }
                    let discharged = self.apply(Rule::Discharge { supposition, fact })?;
                    self.note(&claim.negated(), build::not(&formula), discharged);
                }
            }
        }
        last
    }

    fn apply(&mut self, rule: Rule<Expr>) -> Checked<Fact> {
        self.prover.kernel.apply(rule)
    }

    fn expr(&self, polynomial: &Polynomial) -> Expr {
        let terms = polynomial.terms().iter().map(|(monomial, coefficient)| {
            let atoms =
                monomial.powers().flat_map(|(letter, count)| std::iter::repeat_n(self.prover.letters[letter], count));
            (check::Monomial { word: Vec::new(), scalars: atoms.collect() }, coefficient.clone())
        });
        self.prover.kernel.algebra.expr(&Poly { shape: Shape::Number, terms: terms.collect() })
    }

    /// The strongest term that is this polynomial and has the sign.
    fn fact(&mut self, sign: Sign, polynomial: &Polynomial) -> Checked<Written> {
        let primitive = polynomial.primitive();
        if primitive == Polynomial::constant(1) && sign != Sign::Zero {
            return Ok(Written::Number(polynomial.content()));
        }
        let sources: &[(Sign, i64)] = match sign {
            Sign::Zero => &[(Sign::Zero, 1), (Sign::Zero, -1)],
            Sign::Nonzero => &[(Sign::Positive, 1), (Sign::Nonzero, 1), (Sign::Positive, -1), (Sign::Nonzero, -1)],
            Sign::Nonnegative => &[(Sign::Positive, 1), (Sign::Nonnegative, 1)],
            Sign::Positive => &[(Sign::Positive, 1)],
        };
        for &(source, side) in sources {
            let Some(known) = self.known.get_mut(&source.of(primitive.scaled(&side.into()))) else { continue };
            if *self.prover.kernel.formula(known.fact) != known.formula {
                known.fact =
                    self.prover.kernel.apply(Rule::Logic { claim: known.formula.clone(), facts: vec![known.fact] })?;
            }
            return Ok(product(vec![
                Written::Number(polynomial.content() * side / &known.scale),
                Written::Fact(known.fact),
            ]));
        }
        let value = polynomial.terms().iter().map(|term| &term.1).sum();
        if polynomial.degree() == 0 { Ok(Written::Number(value)) } else { Err(Flaw::Sign) }
    }

    fn write(&mut self, term: &Term, values: &[Polynomial]) -> Checked<Written> {
        Ok(match term {
            Term::Fact(claim) => self.fact(claim.sign, &at(&claim.polynomial, values)?)?,
            Term::Square(root) if *root == Polynomial::constant(1) => Written::Number(Rational::ONE),
            Term::Square(root) => Written::Square(self.expr(&at(root, values)?)),
            Term::PositiveSquare(root) => Written::Squared(Box::new(self.fact(Sign::Nonzero, &at(root, values)?)?)),
            Term::Multiple { factor, zero } => Written::Times {
                left: Some(self.expr(&at(factor, values)?)),
                term: Box::new(self.fact(Sign::Zero, &at(zero, values)?)?),
                right: None,
            },
            Term::Sum(terms) => sum(terms.iter().map(|term| self.write(term, values)).try_collect()?),
            Term::Product(terms) => product(terms.iter().map(|term| self.write(term, values)).try_collect()?),
            Term::Number(value) => Written::Number(value.clone()),
            Term::Weighted(terms) => {
                let mut bases = Vec::new();
                for (letter, value) in values.iter().enumerate() {
                    if terms.iter().any(|term| term.0.exponent(letter) > 0) {
                        let base = self.fact(Sign::Nonnegative, value).map(|term| (letter, 1, term));
                        bases.push(base.unwrap_or_else(|_| (letter, 2, Written::Square(self.expr(value)))));
                    }
                }
                let terms = terms.iter().map(|(monomial, term)| self.write(term, values).map(|term| (*monomial, term)));
                nested(terms.try_collect()?, &bases)
            }
        })
    }
}

fn at(polynomial: &Polynomial, values: &[Polynomial]) -> Checked<Polynomial> {
    polynomial.compose(values).ok_or(Flaw::TooLarge)
}

/// A sum of terms times monomials, as a low half plus a power of a letter times a high half. Nested so, it is quick
/// to multiply out, and not deep. Each base is a letter, an exponent, and the term for that power.
fn nested(mut terms: Vec<(Monomial, Written)>, bases: &[(usize, usize, Written)]) -> Written {
    let Some(((letter, step, base), others)) = bases.split_first() else {
        return sum(terms.into_iter().map(|term| term.1).collect());
    };
    let count = terms.iter().map(|term| term.0.exponent(*letter)).max().unwrap_or(0).div_ceil(2 * step);
    let power = Monomial::power(*letter, count * step);
    let high = terms.extract_if(.., |term| term.0.over(power).map(|rest| term.0 = rest).is_some()).collect();
    if count == 0 {
        return nested(high, others);
    }
    let high = product(std::iter::once(nested(high, bases)).chain(vec![base.clone(); count]).collect());
    sum(vec![nested(terms, bases), high])
}

fn sum(terms: Vec<Written>) -> Written {
    let flat = terms.into_iter().flat_map(|term| if let Written::Add(inner) = term { inner } else { vec![term] });
    let terms = flat.filter(|term| *term != Written::Number(Rational::ZERO)).collect_vec();
    terms.into_iter().exactly_one().unwrap_or_else(|terms| Written::Add(terms.collect()))
}

fn product(terms: Vec<Written>) -> Written {
    let mut scale = Rational::ONE;
    let mut factors = Vec::new();
    for term in terms.into_iter().flat_map(|term| if let Written::Multiply(inner) = term { inner } else { vec![term] })
    {
        match term {
            Written::Number(value) => scale *= value,
            other => factors.push(other),
        }
    }
    let scale = (scale != Rational::ONE || factors.is_empty()).then_some(Written::Number(scale));
    scale.into_iter().chain(factors).exactly_one().unwrap_or_else(|terms| Written::Multiply(terms.collect()))
}
