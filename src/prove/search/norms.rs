//! Triangle inequalities, and bounds on matrices, for the norms that a goal speaks of.

use itertools::Itertools;

use super::indices::next_index;
use super::{Context, Effort, Prover};
use crate::lemma::tree::{Adjective, Comparison, Expr, Op, Shape, build};
use crate::prove::check::formula::Sign;
use crate::prove::check::{Monomial, Poly, Term};

fn norm(x: &Expr) -> Expr {
    Expr::apply(Op::Norm, [x.clone()], Shape::Number)
}

impl Prover {
    /// The first few values that these atoms take this norm of.
    pub(super) fn measured_by(&self, norm: Op, atoms: &[u32]) -> Vec<Expr> {
        let norms = atoms.iter().filter_map(|&atom| self.kernel.algebra.atom(atom).operands_of(norm));
        norms.map(|operands| operands[0].clone()).take(5).collect()
    }

    pub(super) fn learn_of_norms(
        &mut self,
        context: &mut Context,
        atoms: &[u32],
        subject: &Expr,
        effort: Effort,
    ) -> Option<()> {
        let goal = self.normal(subject)?;
        let vectors = self.measured_by(Op::Norm, atoms);
        for [w, u, v] in self.triangles(context, &vectors) {
            let lengths = [&u, &v].map(|side| {
                norm(side.operands_of(Op::Negate).filter(|_| !vectors.contains(side)).map_or(side, |x| &x[0]))
            });
            let slack = self.normal(&build::subtract(&build::add(lengths.into(), &Shape::Number), &norm(&w)))?;
            if slack != goal
                && let Some(fact) = self.exactly(context, Sign::Nonnegative, &slack, effort.less())
            {
                self.learn(context, fact);
            }
        }
        for [_, u, v] in self.triangles(context, &self.measured_by(Op::OpNorm, atoms)) {
            self.learn_axiom(context, "opnorm-triangle", &[&u, &v]);
            self.learn_axiom(context, "opnorm-triangle", &[&v, &u]);
        }
        for total in vectors.iter().filter(|total| total.shape.width().is_one()) {
            self.learn_norm_of_total(context, total);
        }
        Some(())
    }

    /// Learns −‖A‖I ⪯ A ⪯ ‖A‖I for each known operator norm of a symmetric matrix.
    pub(super) fn learn_operator_bounds(&mut self, context: &mut Context) {
        let atoms = context.atoms.iter().copied().collect_vec();
        for matrix in self.measured_by(Op::OpNorm, &atoms).iter().filter(|matrix| matrix.shape.is_square()) {
            if let Some(fact) = self.prove(context, &build::is(Adjective::Symmetric, matrix), Effort::Glance) {
                self.learn(context, fact);
                self.learn_axiom(context, "opnorm-symmetric", &[matrix]);
            }
        }
    }

    /// The triples w, ±u, ±v of these values in which the last two add up to the first.
    fn triangles(&mut self, context: &mut Context, values: &[Expr]) -> Vec<[Expr; 3]> {
        let signed = |x: &Expr| [x.clone(), build::negate(x)];
        let triples = values.iter().permutations(3).filter(|triple| triple.iter().map(|x| &x.shape).all_equal());
        let closed = |triple: Vec<&Expr>| {
            let sides = signed(triple[1]).into_iter().cartesian_product(signed(triple[2]));
            sides.map(|(u, v)| [triple[0].clone(), u, v]).find(|[w, u, v]| {
                let gap = self.normal(&build::subtract(&build::add(vec![u.clone(), v.clone()], &w.shape), w));
                gap.and_then(|gap| self.reduce(&mut context.basis, &gap)).is_some_and(|gap| gap.terms.is_empty())
            })
        };
        triples.filter_map(closed).collect()
    }

    /// Learns ‖s‖ ≤ Σ c‖v‖ for s = Σ cv with c ≥ 0, from s's = Σ c s'v ≤ ‖s‖ Σ c‖v‖. The same goes for an expectation.
    fn learn_norm_of_total(&mut self, context: &mut Context, total: &Expr) -> Option<()> {
        let (domain, body) = Self::parts_of_total(total, &next_index(context))?;
        let Monomial { word, scalars } = self.normal(&body)?.terms.into_keys().next()?;
        let vector = self.word(&word)?;
        let mut inside = self.enter(context, domain.as_ref())?;
        let weight = self.exactly(&mut inside.context, Sign::Nonnegative, &Poly::scalars(scalars), Effort::Low)?;
        let product = build::multiply(&build::transpose(total), &vector);
        let gap = build::subtract(&build::multiply(&norm(total), &norm(&vector)), &product);
        let mut facts = Vec::new();
        for value in [gap, norm(&vector)] {
            let value = self.normal(&value)?;
            let fact = self.exactly(&mut inside.context, Sign::Nonnegative, &value, Effort::Low)?;
            let weighted = self.term_as_fact(Term::Multiply(vec![Term::Fact(weight), Term::Fact(fact)]))?;
            let summed = self.leave(&inside, weighted)?;
            facts.push(self.term_as_fact(summed)?);
        }
        let bound = self.value(facts[1]).map(|bound| self.expr(&bound))?;
        for fact in facts {
            self.learn(context, fact);
        }
        let fact =
            self.by_numbers(context, &build::compare(&norm(total), Comparison::AtMost, &bound), Effort::Medium)?;
        self.learn(context, fact)
    }

    /// Learns A ⪯ tr(A) I for each known trace of a semidefinite matrix, as that of U'U is.
    pub(super) fn learn_trace_bounds(&mut self, context: &mut Context) {
        let traces = context.atoms.iter().map(|&atom| &self.kernel.algebra.atoms[atom as usize]);
        let cycles = traces.filter(|atom| atom.expr.operands_of(Op::Trace).is_some()).map(|atom| atom.cycle.clone());
        for cycle in cycles.take(3).collect_vec() {
            for start in 0..cycle.len() {
                let Ok(matrix) = self.kernel.algebra.word(&[&cycle[start..], &cycle[..start]].concat()) else {
                    continue;
                };
                let matrix = self.expr(&matrix);
                if let Some(fact) = self.prove(context, &build::is(Adjective::Psd, &matrix), Effort::Low) {
                    self.learn(context, fact);
                    self.learn_axiom(context, "trace-bound", &[&matrix]);
                }
            }
        }
    }
}
