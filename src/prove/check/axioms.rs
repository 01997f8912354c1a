//! The axioms, which are the lemmas of `axioms.lemma`, and their instances.

use std::sync::{Arc, LazyLock, OnceLock};

use itertools::Itertools;

use super::{Algebra, Checked, Flaw, ensure};
use crate::exact::Deadline;
use crate::lemma::tree::{Expr, Lemma, Role, Substitution, build};

/// The text of the axioms: a `.lemma` file.
pub const AXIOMS: &str = include_str!("../axioms.lemma");

/// An axiom, and the formula that its hypotheses imply its conclusions.
type Statement = (Arc<Lemma>, Expr);

/// The text of an axiom, which is read when it is first needed.
type Paragraph = (&'static str, OnceLock<Option<Statement>>);

static PARAGRAPHS: LazyLock<Vec<Paragraph>> =
    LazyLock::new(|| AXIOMS.split("\nlemma ").skip(1).map(|text| (text, OnceLock::new())).collect());

pub fn axiom(name: &str) -> Option<&'static Statement> {
    let (text, statement) = PARAGRAPHS.iter().find(|(text, _)| text.split_whitespace().next() == Some(name))?;
    statement.get_or_init(|| read(text)).as_ref()
}

fn read(text: &str) -> Option<Statement> {
    let lemma = Arc::new(crate::lemma::parse(&format!("lemma {text}")).ok()?.pop()?);
    let mut algebra = Algebra::new(lemma.clone(), Deadline::NEVER);
    let premises: Vec<_> = lemma.hypotheses().map(|line| algebra.holds(&line.formula)).try_collect().ok()?;
    let conclusions = lemma.lines.iter().filter(|line| line.role == Role::Show).map(|line| line.formula.clone());
    let formula = build::implies(&build::and(premises), &build::and(conclusions));
    Some((lemma, formula))
}

impl Algebra {
    /// No axiom speaks of chance or of a family, so each holds of any values, outcome by outcome.
    pub fn axiom(&mut self, name: &str, arguments: &[Expr]) -> Checked<Expr> {
        let (lemma, formula) = axiom(name).ok_or(Flaw::NoSuchAxiom)?;
        ensure(arguments.len() == lemma.givens.len(), Flaw::Shapes)?;
        for argument in arguments {
            self.normal(argument)?;
        }
        let mut substitution = Substitution::new(lemma.clone(), arguments.iter().map(|argument| Some(&argument.shape)));
        ensure(substitution.sizes.iter().all(Option::is_some), Flaw::Shapes)?;
        let fits = lemma.givens.iter().zip(arguments).all(|(given, x)| substitution.shape(&given.shape) == x.shape);
        ensure(fits, Flaw::Shapes)?;
        substitution.givens = arguments.to_vec();
        self.substituted(formula, &substitution)
    }

    /// A formula of another lemma, in ours. Its bound variables are renamed, so none of them captures anything.
    pub(super) fn substituted(&mut self, formula: &Expr, substitution: &Substitution) -> Checked<Expr> {
        let values = substitution.givens.iter().chain(substitution.sizes.iter().flatten());
        self.hold(formula.size.saturating_mul(values.clone().map(|value| value.size).max().unwrap_or(1)))?;
        Ok(substitution.apply(&build::rebind(formula, &[], build::unused_id(values))))
    }
}
