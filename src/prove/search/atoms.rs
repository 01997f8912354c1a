//! What the axioms say of the atoms that a goal and its facts speak of.

use itertools::Itertools;

use super::context::{View, view};
use super::{Context, Effort, Prover};
use crate::exact::Rational;
use crate::lemma::tree::{Adjective, Comparison, Dim, Expr, Kind, Op, Shape, build};
use crate::prove::check::formula::Sign;
use crate::prove::check::{Fact, Poly, Rule, Term};

/// Axioms speak of new atoms, so only this many are looked up.
const MOST_ATOMS: usize = 200;

/// The axiom of a function that is the least or greatest number with some property.
pub fn extremal_axiom(atom: &Expr) -> Option<(&'static str, &Expr)> {
    let Kind::Apply(op, operands) = &atom.kind else { return None };
    let [operand] = &operands[..] else { return None };
    let is_column = operand.shape.width().is_one();
    let name = match op {
        Op::EigMax => "eigmax",
        Op::EigMin => "eigmin",
        Op::OpNorm => "opnorm",
        Op::NormInf if is_column => "norminf",
        Op::Max if is_column => "greatest-entry",
        Op::Min if is_column => "least-entry",
        _ => return None,
    };
    Some((name, operand))
}

impl Prover {
    /// The atoms of a value, with the letters of its traces and inner products.
    pub(super) fn atoms_of(&self, value: &Poly) -> Vec<u32> {
        let letters = |atom: u32| self.kernel.algebra.atoms[atom as usize].cycle.iter().map(|letter| letter / 2);
        let numbers = value.terms.keys().flat_map(|monomial| &monomial.scalars).flat_map(|&x| letters(x).chain([x]));
        value
            .terms
            .keys()
            .flat_map(|monomial| &monomial.word)
            .map(|letter| letter / 2)
            .chain(numbers)
            .unique()
            .collect()
    }

    /// The values that a formula compares, outside any `all` or `any`.
    fn values_in(&mut self, formula: &Expr) -> Vec<Poly> {
        match view(formula) {
            View::And(parts) | View::Or(parts) => parts.iter().flat_map(|part| self.values_in(part)).collect(),
            View::Sign(_, value) => self.normal(&value).into_iter().collect(),
            View::Denial(denied) => self.values_in(&denied),
            View::Other => formula.unnamed().children().into_iter().filter_map(|part| self.normal(part)).collect(),
            View::All(..) => Vec::new(),
        }
    }

    /// Gets ready for a goal.
    pub(super) fn read(&mut self, context: &mut Context, goal: &Expr, effort: Effort) {
        if effort > Effort::Glance {
            let mut places = Vec::new();
            goal.walk(&mut |part| match &part.kind {
                Kind::Apply(Op::Entry, operands) if operands[0].shape.width().is_one() => places.push(&operands[1]),
                Kind::Apply(Op::Entry | Op::Row | Op::Column, operands) => places.extend(&operands[1..]),
                Kind::Given(_, indices) | Kind::Member(_, indices) => places.extend(indices),
                _ => {}
            });
            let is_in_scope = |place: &&Expr| place.free.iter().all(|id| goal.free.contains(id));
            for place in places.into_iter().filter(is_in_scope).unique() {
                self.take_at(context, place);
            }
            let values = self.values_in(goal);
            context.unread.extend(values);
        }
        self.catch_up(context, effort);
    }

    pub(super) fn read_value(&mut self, context: &mut Context, value: &Poly, effort: Effort) {
        context.unread.push(value.clone());
        self.catch_up(context, effort);
    }

    /// Looks up the new atoms, makes rules of the new equations, and draws what the implications now give.
    pub(super) fn catch_up(&mut self, context: &mut Context, effort: Effort) {
        while effort > Effort::Glance && self.has_time().is_some() {
            while let Some(value) = context.unread.pop() {
                self.look_up_all(context, &value, effort);
            }
            if std::mem::take(&mut context.has_stale_totals) {
                for atom in context.atoms.clone() {
                    self.rewrite_total(context, &self.kernel.algebra.atom(atom).clone(), effort);
                }
            }
            if !self.resolve_clauses(context, effort.less().min(Effort::Medium)) && context.unread.is_empty() {
                break;
            }
        }
        self.complete(&mut context.basis, 0, 0);
    }

    fn look_up_all(&mut self, context: &mut Context, value: &Poly, effort: Effort) {
        for atom in self.atoms_of(value) {
            if context.atoms.len() < MOST_ATOMS && context.atoms.insert(atom) {
                self.look_up(context, atom, effort);
            }
        }
    }

    fn look_up(&mut self, context: &mut Context, position: u32, effort: Effort) -> Option<()> {
        let atom = self.kernel.algebra.atom(position).clone();
        let (op, operands) = match &atom.kind {
            Kind::Size(_) => return self.learn_axiom(context, "size", &[&build::ones(Dim::of(&atom))]),
            Kind::Ones => return self.learn_axiom(context, "size", &[&atom]),
            Kind::Over(..) => return self.rewrite_total(context, &atom, effort),
            Kind::Apply(op, operands) if self.kernel.algebra.atoms[position as usize].cycle.is_empty() => {
                (*op, operands)
            }
            _ => return self.learn_one_term(context, position),
        };
        for operand in operands {
            let values =
                if operand.shape == Shape::Truth { self.values_in(operand) } else { vec![self.normal(operand)?] };
            values.iter().for_each(|value| self.look_up_all(context, value, effort));
        }
        if let Some((name, operand)) = extremal_axiom(&atom) {
            return self.learn_axiom(context, name, &[operand, &atom]);
        }
        let is_number = atom.shape == Shape::Number;
        let name = match (op, &operands[..]) {
            (Op::Expectation, _) => return self.rewrite_total(context, &atom, effort),
            (Op::Indicator, [condition]) => return self.learn_indicator(context, position, condition),
            (Op::Power, [base, exponent]) => return self.learn_power(context, base, exponent.literal()?),
            (Op::Exp | Op::Ln, [x]) if is_number => return self.learn_tangents(context, op, x),
            (Op::Det, [x]) => return self.learn_determinant(context, x),
            (Op::Blocks(_), [upper, lower]) => {
                let lengths = [upper, lower].map(|half| build::ones(half.shape.height()));
                return self.learn_axiom(context, "blocks", &[&lengths[0], &lengths[1]]);
            }
            (Op::Pinv, _) => "penrose",
            (Op::Diagonal, [x]) if x.shape.width().is_one() => "diag",
            (Op::Sqrt, _) => "sqrt",
            (Op::Abs, _) => "abs",
            (Op::Floor | Op::Ceil, _) => "floor",
            (Op::Norm, _) => "norm",
            (Op::Norm1, [x]) if x.shape.width().is_one() => "norm1",
            (Op::Min, [_, _]) => "min",
            (Op::Max, [_, _]) => "max",
            _ => return None,
        };
        self.learn_axiom(context, name, &operands.iter().collect_vec())
    }

    /// If this is the sum of a vector that is known to be nonnegative, learns that it bounds each entry.
    fn learn_one_term(&mut self, context: &mut Context, position: u32) -> Option<()> {
        let algebra = &self.kernel.algebra;
        let [first, second] = algebra.atoms[position as usize].cycle[..] else { return None };
        let mut ends = [first, second].map(|letter| algebra.atom(letter / 2).clone());
        ends.sort_by_key(|end| end.kind == Kind::Ones);
        let is_sum = ends[1].kind == Kind::Ones && ends[0].kind != Kind::Ones && ends[0].shape == ends[1].shape;
        let vector = Some(&ends[0]).filter(|_| is_sum && !context.universals.is_empty())?;
        let premise = self.prove(context, &build::is(Adjective::Nonnegative, vector), Effort::Glance)?;
        self.learn(context, premise);
        self.learn_axiom(context, "one-term", &[vector])
    }

    fn learn_power(&mut self, context: &mut Context, base: &Expr, exponent: &Rational) -> Option<()> {
        if *exponent == -Rational::ONE && base.shape == Shape::Number {
            return self.learn_reciprocal(context, base);
        }
        if *exponent == -Rational::ONE {
            return self.learn_axiom(context, "inverse", &[base]);
        }
        let (above, below) = exponent.small_parts().filter(|&(above, below)| above > 0 && below > 1)?;
        self.learn_axiom(context, "root", &[base, &Expr::number(above), &Expr::number(i64::try_from(below).ok()?)])
    }

    /// The reciprocal of a positive number is positive.
    fn learn_reciprocal(&mut self, context: &mut Context, base: &Expr) -> Option<()> {
        let axiom = self.axiom("reciprocal", &[base])?;
        let value = self.normal(base)?;
        let Some(positive) = self.exactly(context, Sign::Positive, &value, Effort::Glance) else {
            return self.learn_conditional(context, axiom);
        };
        let claim = build::versus_zero(base, Comparison::Unequal);
        let nonzero = self.step(Rule::Combine { claim, sum: Term::Fact(positive), multiplier: None })?;
        let reciprocal = build::power(base, -1);
        let product =
            self.logic(&build::equal(&build::multiply(base, &reciprocal), &Expr::number(1)), &[axiom, nonzero])?;
        let claim = build::versus_zero(&reciprocal, Comparison::Above);
        let sum = Term::Add(vec![Term::Fact(product), Term::Number(Rational::ONE)]);
        let fact = self.step(Rule::Combine { claim, sum, multiplier: Some(Term::Fact(positive)) })?;
        self.learn(context, product);
        self.learn(context, fact)
    }

    /// Compares `exp` or `ln` with its tangents at its other arguments, and splits a sum or a product under it.
    fn learn_tangents(&mut self, context: &mut Context, op: Op, x: &Expr) -> Option<()> {
        let value = self.normal(x)?;
        let (name, plainest) = if op == Op::Exp { ("exp", 0) } else { ("ln", 1) };
        let is_inverse = |x: &Expr| op == Op::Exp && x.operands_of(Op::Ln).is_some();
        if value.as_constant() == Some(plainest.into()) || is_inverse(x) {
            return None;
        }
        let others = context.atoms.iter().filter_map(|&atom| self.kernel.algebra.atom(atom).operands_of(op));
        let others = others.map(|other| other[0].clone()).filter(|y| y != x && y.shape == x.shape && !is_inverse(y));
        for y in others.take(3).chain([Expr::number(plainest)]).unique().collect_vec() {
            self.learn_axiom(context, name, &[x, &y]);
            self.learn_axiom(context, name, &[&y, x]);
        }
        let (monomial, coefficient) = value.terms.first_key_value()?;
        if op == Op::Ln {
            let first = self.kernel.algebra.atom(*monomial.scalars.first().filter(|_| value.terms.len() == 1)?).clone();
            let rest = match first.operands_of(Op::Power) {
                Some([base, _]) if *x == first => base.clone(),
                _ => self.expr(&Poly::scalars(monomial.scalars[1..].to_vec()).scaled(coefficient)),
            };
            return self.learn_axiom(context, "ln-of-product", &[&first, &rest]);
        }
        let unit = Poly::monomial(monomial.clone(), Shape::Number);
        let part = match coefficient.to_i64() {
            _ if value.terms.len() > 1 => unit.scaled(coefficient),
            _ if coefficient.is_negative() => return self.learn_axiom(context, "exp-of-sum", &[x, &build::negate(x)]),
            Some(2..=4) => unit,
            _ => return None,
        };
        let rest = self.minus(&value, &part)?;
        self.learn_axiom(context, "exp-of-sum", &[&self.expr(&part), &self.expr(&rest)])
    }

    fn learn_determinant(&mut self, context: &mut Context, x: &Expr) -> Option<()> {
        let other = match (x.operands_of(Op::Multiply), x.operands_of(Op::Power), x.operands_of(Op::Transpose)) {
            (Some([left, right]), ..) if left.shape == right.shape => {
                return self.learn_axiom(context, "det", &[left, right]);
            }
            (_, Some([base, _]), _) => base.clone(),
            (.., Some([plain])) => {
                return self.learn_axiom(context, "det", &[plain, &build::identity(x.shape.height())]);
            }
            _ => build::identity(x.shape.height()),
        };
        self.learn_axiom(context, "det", &[x, &other])
    }

    /// Learns f(a) = f(b) wherever the rules make a and b equal.
    pub(super) fn learn_congruences(&mut self, context: &mut Context) {
        let atoms = context.atoms.iter().map(|&atom| &self.kernel.algebra.atoms[atom as usize]);
        let calls = atoms.filter(|atom| atom.cycle.is_empty()).map(|atom| atom.expr.clone()).collect_vec();
        for [x, y] in calls.iter().array_combinations() {
            if let Some(fact) = self.congruence(context, x, y) {
                self.learn(context, fact);
            }
        }
        self.complete(&mut context.basis, 0, 0);
    }

    fn congruence(&mut self, context: &mut Context, x: &Expr, y: &Expr) -> Option<Fact> {
        let Kind::Apply(op, these) = &x.kind else { return None };
        let those = y.operands_of(*op).filter(|those| those.len() == these.len() && *op != Op::Expectation)?;
        let equal = |(a, b): (&Expr, &Expr)| {
            let is_comparable = a.shape == b.shape && a.shape != Shape::Truth;
            is_comparable.then(|| self.combine(context, &build::equal(a, b), Vec::new(), None))?
        };
        let facts = these.iter().zip(those).filter(|(a, b)| a != b).map(equal).collect::<Option<_>>()?;
        self.step(Rule::Congruence { claim: build::equal(x, y), facts })
    }
}
