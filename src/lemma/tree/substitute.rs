//! A lemma's lines, with values in place of its givens and sizes.

use std::sync::Arc;

use super::build::{and, compare, is};
use super::{Adjective, Comparison, Dim, Expr, Family, Kind, Lemma, Members, Shape};

/// What stands for each size, given and family of a lemma.
#[derive(Clone, Debug)]
pub struct Substitution {
    pub lemma: Arc<Lemma>,
    pub sizes: Vec<Option<Expr>>,
    /// For a given that is a family: any member of the family that stands for it.
    pub givens: Vec<Expr>,
    /// How many families stand before the lemma's own, where they are put.
    pub families_before: usize,
    pub families_are_random: bool,
}

impl Substitution {
    /// Reads the sizes off the shapes of the arguments that have one. The givens are still to be set.
    pub fn new<'s>(lemma: Arc<Lemma>, shapes: impl IntoIterator<Item = Option<&'s Shape>>) -> Self {
        let mut sizes = vec![None; lemma.sizes.len()];
        for (given, shape) in lemma.givens.iter().zip(shapes) {
            let Some(shape) = shape else { continue };
            for (formal, actual) in [(given.shape.height(), shape.height()), (given.shape.width(), shape.width())] {
                if let Some(size) = formal.as_size() {
                    sizes[size].get_or_insert_with(|| actual.expr());
                }
            }
        }
        Self { lemma, sizes, givens: Vec::new(), families_before: 0, families_are_random: false }
    }

    pub fn shape(&self, shape: &Shape) -> Shape {
        shape.replace(&|part| self.change(part))
    }

    pub fn apply(&self, expr: &Expr) -> Expr {
        expr.replace(&|part| self.change(part))
    }

    pub fn members(&self, members: &Members) -> Members {
        let indices = members.indices.iter().map(|index| self.apply(index)).collect();
        Members { indices, loops: members.loops.iter().map(|each| each.replace(&|part| self.change(part))).collect() }
    }

    pub fn family(&self, position: usize) -> Family {
        let family = &self.lemma.families[position];
        let clauses = family.clauses.iter().map(|(members, body)| (self.members(members), self.apply(body)));
        let name = format!("{}_{}", family.name, self.families_before + position + 1);
        Family { name, shape: self.shape(&family.shape), clauses: clauses.collect() }
    }

    /// What the lemma takes for granted of its sizes, where that is not plain of what stands for them.
    pub fn conditions(&self) -> Vec<Expr> {
        let shapes = self.lemma.givens.iter().map(|given| self.shape(&given.shape));
        let dims = shapes.flat_map(|shape| [shape.height().expr(), shape.width().expr()]);
        let doubtful = self.sizes.iter().flatten().cloned().chain(dims).filter(|size| !Dim::of(size).is_positive());
        let is_size =
            |size: Expr| and([is(Adjective::Integer, &size), compare(&size, Comparison::AtLeast, &Expr::number(1))]);
        itertools::Itertools::unique(doubtful).map(is_size).collect()
    }

    fn change(&self, part: &Expr) -> Option<Expr> {
        let applied = |indices: &[Expr]| indices.iter().map(|index| self.apply(index)).collect();
        match &part.kind {
            Kind::Size(size) => self.sizes[*size].clone(),
            // The lemma's own names mean nothing where it is cited.
            Kind::Named(_, body) => Some(self.apply(body)),
            Kind::Member(family, indices) => {
                let kind = Kind::Member(self.families_before + family, applied(indices));
                Some(Expr::with_chance(kind, self.shape(&part.shape), self.families_are_random))
            }
            Kind::Given(given, indices) => {
                let argument = &self.givens[*given];
                let kind = match argument.kind {
                    _ if indices.is_empty() => return Some(argument.clone()),
                    Kind::Given(family, _) => Kind::Given(family, applied(indices)),
                    Kind::Member(family, _) => Kind::Member(family, applied(indices)),
                    _ => unreachable!("only a family stands for a family"),
                };
                Some(Expr::with_chance(kind, argument.shape.clone(), argument.is_random))
            }
            _ => None,
        }
    }
}
