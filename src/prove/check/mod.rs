//! The checker of proofs: the trusted core. It has no floats and does not search.
//!
//! A step yields a formula that holds, for all values that meet the lemma's hypotheses, all whole values of the free
//! indices and at every outcome, wherever the suppositions that it rests on do.

mod axioms;
mod defined;
mod entries;
pub mod formula;
mod normal;
mod polynomial;
mod terms;
mod totals;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use axioms::AXIOMS;
pub use entries::write_out;
use itertools::Itertools;
pub use polynomial::{Algebra, Atom, Letter, Monomial, Poly};

pub use super::rule::{Checked, Fact, Flaw, Rule, Term, ensure};
use crate::exact::Deadline;
use crate::lemma::tree::build::{self, and, equal, implies, not};
use crate::lemma::tree::{Citation, Comparison, Expr, Kind, Lemma, Line, Op, Role, Shape};

/// A lemma of which the checker has accepted every line. Nothing else makes one.
#[derive(Clone, Debug)]
pub struct Theorem(Arc<Lemma>);

/// A step that has been accepted.
struct Step {
    rule: Rule<Expr>,
    formula: Expr,
    cited: Vec<Fact>,
    suppositions: Vec<Fact>,
}

/// A proof of one lemma, as far as it has got.
pub struct Kernel {
    pub algebra: Algebra,
    theorems: Vec<Theorem>,
    steps: Vec<Step>,
    /// What the step that is being checked has cited.
    cited: BTreeSet<Fact>,
    concluded: BTreeSet<String>,
}

impl Kernel {
    /// An empty proof, which may cite these theorems.
    pub fn new(lemma: Arc<Lemma>, theorems: Vec<Theorem>, deadline: Deadline) -> Self {
        let algebra = Algebra::new(lemma, deadline);
        Self { algebra, theorems, steps: Vec::new(), cited: BTreeSet::new(), concluded: BTreeSet::new() }
    }

    /// Checks a step, and adds it to the proof.
    pub fn apply(&mut self, rule: Rule<Expr>) -> Checked<Fact> {
        self.cited.clear();
        let formula = self.yields(&rule)?;
        ensure(formula.shape == Shape::Truth, Flaw::Form)?;
        self.algebra.admit(&formula)?;
        let fact = Fact(self.steps.len());
        let cited = self.cited.iter().copied().collect_vec();
        let inherited = cited.iter().flat_map(|&cited| self.suppositions(cited)).copied();
        let mut suppositions = inherited.sorted().dedup().collect_vec();
        self.algebra.hold(64 + cited.len() * (1 + suppositions.len()))?;
        match &rule {
            Rule::Suppose { .. } => suppositions.push(fact),
            Rule::Discharge { supposition, .. } => suppositions.retain(|other| other != supposition),
            Rule::Cite { line, .. } | Rule::Conclude { line, .. } => {
                ensure(suppositions.is_empty(), Flaw::Supposition)?;
                self.concluded.insert(line.clone());
            }
            _ => {}
        }
        self.steps.push(Step { rule, formula, cited, suppositions });
        Ok(fact)
    }

    /// The theorem, or the first line that has not been concluded.
    pub fn finish(&self) -> Result<Theorem, &Line> {
        let is_open = |line: &&Line| line.role != Role::Assume && !self.concluded.contains(&line.name);
        self.algebra.lemma.lines.iter().find(is_open).map_or(Ok(Theorem(self.algebra.lemma.clone())), Err)
    }

    /// How many steps have been accepted.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn formula(&self, fact: Fact) -> &Expr {
        &self.steps[fact.0].formula
    }

    pub fn rule(&self, fact: Fact) -> &Rule<Expr> {
        &self.steps[fact.0].rule
    }

    /// The steps that this one cites.
    pub fn premises(&self, fact: Fact) -> &[Fact] {
        &self.steps[fact.0].cited
    }

    pub fn suppositions(&self, fact: Fact) -> &[Fact] {
        &self.steps[fact.0].suppositions
    }

    /// What must hold for the conclusions of a `use` line. The cited lemma has its own sense of "defined": there a
    /// family may have fewer members, and a number may be a matrix. So each sense is shown where it is needed.
    pub fn requirement(&mut self, citation: usize) -> Checked<Expr> {
        let lemma = self.algebra.lemma.clone();
        let Citation { substitution, loops } = &lemma.citations[citation];
        let mut theirs = Algebra::new(substitution.lemma.clone(), self.algebra.deadline);
        let mut defined_there = |role: Role| {
            let lines = substitution.lemma.lines.iter().filter(|line| line.role == role);
            let defined = |line: &Line| self.algebra.substituted(&theirs.defined(&line.formula)?, substitution);
            let parts = lines.map(defined).filter_ok(|part| *part != build::truth());
            parts.map_ok(|part| part.for_all(loops)).process_results(|parts| and(parts))
        };
        let mut parts = vec![defined_there(Role::Assume)?];
        let conclusions = defined_there(Role::Show)?;
        for line in &lemma.lines {
            if line.role == Role::Required(citation) {
                parts.push(self.algebra.holds(&line.formula)?);
            } else if line.role == Role::Cited(citation) {
                parts.push(implies(&conclusions, &self.algebra.defined(&line.formula)?));
            }
        }
        Ok(and(parts))
    }

    fn cite(&mut self, fact: Fact) -> Checked<Expr> {
        self.cited.insert(fact);
        self.steps.get(fact.0).map(|step| step.formula.clone()).ok_or(Flaw::NoSuchStep)
    }

    fn follows(&mut self, facts: &[Fact], claim: &Expr) -> Checked<()> {
        let formulas: Vec<_> = facts.iter().map(|&fact| self.cite(fact)).try_collect()?;
        ensure(self.algebra.entails(&formulas, claim)?, Flaw::DoesNotFollow)
    }

    fn line(&mut self, name: &str) -> Checked<Line> {
        self.algebra.spend(self.algebra.lemma.lines.len())?;
        self.algebra.lemma.lines.iter().find(|line| line.name == name).cloned().ok_or(Flaw::NoSuchLine)
    }

    fn yields(&mut self, rule: &Rule<Expr>) -> Checked<Expr> {
        match rule {
            Rule::Hypothesis { line } => {
                let line = self.line(line)?;
                ensure(line.role == Role::Assume, Flaw::NoSuchLine)?;
                match self.algebra.holds(&line.formula) {
                    Err(Flaw::Unsupported) => Ok(line.formula),
                    other => other,
                }
            }
            Rule::Axiom { name, arguments } => self.algebra.axiom(name, arguments),
            Rule::Suppose { formula } => Ok(formula.clone()),
            Rule::Discharge { supposition, fact } => Ok(implies(&self.cite(*supposition)?, &self.cite(*fact)?)),
            Rule::Logic { claim, facts } => self.follows(facts, claim).map(|()| claim.clone()),
            Rule::Combine { claim, sum, multiplier } => {
                self.combine(claim, sum, multiplier.as_ref()).map(|()| claim.clone())
            }
            Rule::Instance { fact, value } => {
                let formula = self.cite(*fact)?;
                self.algebra.hold(32 * formula.size)?;
                formula::instance(&formula, value)
            }
            Rule::Generalize { claim, index, fact } => {
                let Kind::Local(local) = &index.kind else { return Err(Flaw::Form) };
                self.follows(&[*fact], &formula::instance(claim, index)?)?;
                let is_arbitrary = self.supposed(*fact).chain([claim]).all(|formula| !formula.free.contains(&local.id));
                ensure(is_arbitrary, Flaw::Supposition).map(|()| claim.clone())
            }
            Rule::Indicator { condition } => {
                ensure(condition.shape == Shape::Truth, Flaw::Form)?;
                let is = |value: i64| equal(&build::indicator(condition), &Expr::number(value));
                Ok(and([implies(condition, &is(1)), implies(&not(condition), &is(0))]))
            }
            Rule::Independence { fact, left, right } => self.independence(*fact, left, right),
            Rule::Exchange { total } => totals::exchange(total),
            Rule::Congruence { claim, facts } => self.follows(facts, &equal_operands(claim)?).map(|()| claim.clone()),
            Rule::Cite { line, fact } => {
                let line = self.line(line)?;
                let Role::Cited(citation) = line.role else { return Err(Flaw::NoSuchLine) };
                let cited = &self.algebra.lemma.citations[citation].substitution.lemma;
                ensure(self.theorems.iter().any(|theorem| theorem.0.source == cited.source), Flaw::Unproved)?;
                let requirement = self.requirement(citation)?;
                self.follows(&[*fact], &requirement)?;
                self.algebra.holds(&line.formula)
            }
            Rule::Conclude { line, fact } => {
                let line = self.line(line)?;
                let claim = self.algebra.holds(&line.formula)?;
                self.follows(&[*fact], &claim).map(|()| claim)
            }
        }
    }

    fn independence(&mut self, fact: Fact, left: &Expr, right: &Expr) -> Checked<Expr> {
        let formula = self.cite(fact).and_then(|formula| self.algebra.canonical(&formula))?;
        let variables = formula.independent_variables().ok_or(Flaw::Form)?;
        let mut used = [BTreeSet::new(), BTreeSet::new()];
        for (factor, used) in [left, right].into_iter().zip(&mut used) {
            self.algebra.spend(factor.size.saturating_mul(variables.len()))?;
            ensure(is_function_of(&self.algebra.canonical(factor)?, variables, used), Flaw::Dependent)?;
        }
        ensure(used[0].is_disjoint(&used[1]), Flaw::Dependent)?;
        let product = build::multiply(left, right);
        self.algebra.normal(&product)?;
        Ok(equal(
            &build::expectation(&product),
            &build::multiply(&build::expectation(left), &build::expectation(right)),
        ))
    }
}

/// Whether all the chance in an expression is that of these variables. It notes the positions of those that it meets.
pub fn is_function_of(expr: &Expr, variables: &[Expr], used: &mut BTreeSet<usize>) -> bool {
    if let Some(position) = variables.iter().position(|variable| variable == expr && expr.is_random) {
        used.insert(position);
        return true;
    }
    match &expr.kind {
        Kind::Apply(_, operands) if expr.is_random => operands.iter().all(|x| is_function_of(x, variables, used)),
        _ => !expr.is_random,
    }
}

/// From `f(a, b) = f(c, d)`, the formula `a = c and b = d`.
fn equal_operands(claim: &Expr) -> Checked<Expr> {
    let Some([left, right]) = claim.operands_of(Op::Compare(Comparison::Equal)) else { return Err(Flaw::Form) };
    let Kind::Apply(op, these) = &left.unnamed().kind else { return Err(Flaw::Form) };
    let those = right.operands_of(*op).ok_or(Flaw::Form)?;
    // An expectation is a function of all the outcomes, and the equations may hold at one only.
    ensure(*op != Op::Expectation && these.len() == those.len(), Flaw::Form)?;
    ensure(these.iter().zip(those).all(|(x, y)| x.shape == y.shape), Flaw::Shapes)?;
    Ok(and(these.iter().zip(those).map(|(x, y)| equal(x, y))))
}
