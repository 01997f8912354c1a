//! Expressions: immutable, shared, and equal when they are built alike.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::{Dim, Fold, Op, Shape};
use crate::exact::Rational;

/// A value or a formula. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Node>);

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub shape: Shape,
    /// Whether it may differ between outcomes.
    pub is_random: bool,
    /// The ids of the loop variables that it uses and does not bind.
    pub free: Vec<u32>,
    /// How many nodes it has when nothing is shared.
    pub size: usize,
    pub depth: usize,
    fingerprint: u64,
}

/// A user's function has been replaced by its body, with the arguments in place of the parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number(Rational),
    /// A position in [`Lemma::sizes`](super::Lemma).
    Size(usize),
    Local(Local),
    /// A position in the lemma's givens, with the indices of a member if that is a family.
    Given(usize, Vec<Expr>),
    /// A position in the lemma's families, with the indices of a member.
    Member(usize, Vec<Expr>),
    /// A `let` name, which means just its body.
    Named(Arc<str>, Expr),
    /// Of the node's shape, as are the next two.
    Identity,
    Zeros,
    Ones,
    Apply(Op, Vec<Expr>),
    Over(Fold, Vec<Loop>, Expr),
}

/// A loop variable. Each `for` of one file has an id of its own, so putting an expression under it captures nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Local {
    pub id: u32,
    pub name: Arc<str>,
}

/// `for variable in domain if condition`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Loop {
    pub variable: Local,
    pub domain: Domain,
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    /// Both ends are included, and undefined unless whole. It may be empty.
    Range(Expr, Expr),
    Signs(Dim),
}

impl Expr {
    /// A node whose shape the caller has worked out. It is random if an operand is, outside an expectation.
    pub fn new(kind: Kind, shape: Shape) -> Self {
        Self::with_chance(kind, shape, false)
    }

    /// The same for a given or a family's member, which may be random in itself.
    pub fn with_chance(kind: Kind, shape: Shape, is_random: bool) -> Self {
        let mut hasher = DefaultHasher::new();
        (&kind, &shape).hash(&mut hasher);
        let mut node = Node { kind, shape, is_random, free: Vec::new(), size: 1, depth: 1, fingerprint: 0 };
        let children: Vec<Self> = node.children().into_iter().cloned().collect();
        let averages = matches!(node.kind, Kind::Apply(op, _) if op.averages());
        for child in &children {
            node.is_random |= child.is_random && !averages;
            node.free.extend(&child.free);
            node.size = node.size.saturating_add(child.size);
            node.depth = node.depth.max(child.depth + 1);
        }
        for atom in node.shape.atoms().cloned().collect::<Vec<_>>() {
            node.free.extend(&atom.free);
            // A size is a leaf. Anything more is walked wherever the node is.
            node.size = node.size.saturating_add(atom.size - 1);
            node.depth = node.depth.max(atom.depth + 1);
        }
        match &node.kind {
            Kind::Local(local) => node.free.push(local.id),
            Kind::Over(_, loops, _) => node.free.retain(|&id| loops.iter().all(|each| each.variable.id != id)),
            _ => {}
        }
        node.free.sort_unstable();
        node.free.dedup();
        node.fingerprint = hasher.finish();
        Self(Arc::new(node))
    }

    pub fn number(value: impl Into<Rational>) -> Self {
        Self::new(Kind::Number(value.into()), Shape::Number)
    }

    pub fn apply(op: Op, operands: impl Into<Vec<Self>>, shape: Shape) -> Self {
        Self::new(Kind::Apply(op, operands.into()), shape)
    }

    /// The formula, for every round of the loops.
    pub fn for_all(self, loops: &[Loop]) -> Self {
        if loops.is_empty() { self } else { Self::new(Kind::Over(Fold::All, loops.to_vec(), self), Shape::Truth) }
    }

    /// This, without the `let` names at its top.
    pub fn unnamed(&self) -> &Self {
        match &self.kind {
            Kind::Named(_, body) => body.unnamed(),
            _ => self,
        }
    }

    /// Its value, if it is a literal such as `-1/3`.
    pub fn literal(&self) -> Option<&Rational> {
        match &self.unnamed().kind {
            Kind::Number(value) => Some(value),
            _ => None,
        }
    }

    /// Its operands, if it applies this operation.
    pub fn operands_of(&self, op: Op) -> Option<&[Self]> {
        match &self.unnamed().kind {
            Kind::Apply(applied, operands) if *applied == op => Some(operands),
            _ => None,
        }
    }

    /// Its operands, if it says that they are independent.
    pub fn independent_variables(&self) -> Option<&[Self]> {
        self.operands_of(Op::Independent).or(self.operands_of(Op::Iid))
    }

    /// Calls `visit` on this and on everything in it, such as the k of `ones(k)`. The clauses of a family are not in it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        let lengths = self.shape.atoms().filter(|atom| atom.size > 1);
        self.children().into_iter().chain(lengths).for_each(|part| part.walk(visit));
    }

    /// Whether some part that [`walk`](Self::walk) visits passes the test.
    pub fn contains(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut is_found = false;
        self.walk(&mut |part| is_found |= test(part));
        is_found
    }

    /// A copy in which each outermost part for which `change` has an answer is that answer, in the shapes too.
    pub fn replace(&self, change: &dyn Fn(&Self) -> Option<Self>) -> Self {
        if let Some(changed) = change(self) {
            return changed;
        }
        let all = |exprs: &[Self]| exprs.iter().map(|expr| expr.replace(change)).collect();
        let kind = match &self.kind {
            Kind::Given(given, indices) => Kind::Given(*given, all(indices)),
            Kind::Member(family, indices) => Kind::Member(*family, all(indices)),
            Kind::Named(name, body) => Kind::Named(name.clone(), body.replace(change)),
            Kind::Apply(op, operands) => Kind::Apply(*op, all(operands)),
            Kind::Over(fold, loops, body) => {
                Kind::Over(*fold, loops.iter().map(|each| each.replace(change)).collect(), body.replace(change))
            }
            leaf => leaf.clone(),
        };
        let is_variable = matches!(kind, Kind::Given(..) | Kind::Member(..));
        Self::with_chance(kind, self.shape.replace(change), is_variable && self.is_random)
    }
}

impl Node {
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            Kind::Given(_, operands) | Kind::Member(_, operands) | Kind::Apply(_, operands) => {
                operands.iter().collect()
            }
            Kind::Named(_, body) => vec![body],
            Kind::Over(_, loops, body) => loops.iter().flat_map(Loop::parts).chain([body]).collect(),
            _ => Vec::new(),
        }
    }

    /// Equal for equal expressions, and the same in every run.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

impl Loop {
    /// The expressions in its domain and its condition.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        let domain = match &self.domain {
            Domain::Range(first, last) => vec![first, last],
            Domain::Signs(length) => length.atoms().collect(),
        };
        domain.into_iter().chain(&self.condition)
    }

    /// The n of a loop that is `1..n` with n at least 1 at all sizes.
    pub fn length(&self) -> Option<Dim> {
        let Domain::Range(first, last) = &self.domain else { return None };
        let is_plain = self.condition.is_none() && first.literal() == Some(&Rational::ONE);
        Some(Dim::of(last)).filter(|length| is_plain && length.is_positive())
    }

    /// Its variable, as an expression.
    pub fn value(&self) -> Expr {
        let shape = match &self.domain {
            Domain::Range(..) => Shape::Number,
            Domain::Signs(length) => Shape::vector(length.clone()),
        };
        Expr::new(Kind::Local(self.variable.clone()), shape)
    }

    pub fn replace(&self, change: &dyn Fn(&Expr) -> Option<Expr>) -> Self {
        let domain = match &self.domain {
            Domain::Range(first, last) => Domain::Range(first.replace(change), last.replace(change)),
            Domain::Signs(length) => Domain::Signs(length.replace(change)),
        };
        let condition = self.condition.as_ref().map(|condition| condition.replace(change));
        Self { variable: self.variable.clone(), domain, condition }
    }
}

impl Deref for Expr {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.fingerprint == other.fingerprint && self.kind == other.kind && self.shape == other.shape)
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint);
    }
}
