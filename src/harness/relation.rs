//! What a step asserts: two values and how they compare.

use std::cmp::Ordering;
use std::fmt::Display;

use super::Value;
use crate::exact::{Definiteness, Matrix, Rational, Real};

/// How the left side of a relation should compare with the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// =
    Equal,
    /// ≤
    AtMost,
    /// <
    Below,
    /// ≥
    AtLeast,
    /// \>
    Above,
    /// ⪯: the right side minus the left is positive semidefinite.
    SemidefiniteOrder,
    /// A fact decided by other means. The left side is its evidence.
    Holds,
}

impl Operator {
    /// The usual symbol.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::AtMost => "≤",
            Self::Below => "<",
            Self::AtLeast => "≥",
            Self::Above => ">",
            Self::SemidefiniteOrder => "⪯",
            Self::Holds => ":",
        }
    }

    fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal | Self::Holds => ordering.is_eq(),
            Self::AtMost | Self::SemidefiniteOrder => ordering.is_le(),
            Self::Below => ordering.is_lt(),
            Self::AtLeast => ordering.is_ge(),
            Self::Above => ordering.is_gt(),
        }
    }
}

/// From worst to best, so that the least of several decides their conjunction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Truth {
    /// The sides cannot be compared: a fault of the harness, not a counterexample.
    Mismatched,
    False,
    Undecided,
    /// An inequality that holds with equality.
    Tight,
    True,
    /// Nothing was asserted.
    Vacuous,
}

/// A comparison, decided exactly when it is made.
///
/// Vectors are ordered entry by entry, and a number on the right stands for each entry.
#[derive(Clone, Debug)]
pub struct Relation {
    left: Value,
    operator: Operator,
    right: Value,
    pub(super) truth: Truth,
    pub(super) summary: Summary,
}

/// What the runs count of a relation, over every time that its step ran on one instance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Summary {
    pub worst: Truth,
    /// How far an inequality is from failing, from -1 to 1. It steers the search and decides nothing.
    pub slack: Option<f64>,
    pub bites: Option<bool>,
}

impl Summary {
    pub fn and(self, other: Self) -> Self {
        let slack = self.slack.into_iter().chain(other.slack).reduce(f64::min);
        Self { worst: self.worst.min(other.worst), slack, bites: self.bites.max(other.bites) }
    }
}

impl Relation {
    /// Compares two values.
    pub fn new(left: impl Into<Value>, operator: Operator, right: impl Into<Value>) -> Self {
        let (left, right) = (left.into(), right.into());
        let decided = |truth: bool| (if truth { Truth::True } else { Truth::False }, None);
        let (truth, slack) = match (&left, operator, &right) {
            (Value::Number(a), _, Value::Number(b)) => compare(a, operator, b),
            (Value::Truth(a), Operator::Equal, Value::Truth(b)) => decided(a == b),
            (Value::Matrix(a), Operator::Equal, Value::Matrix(b)) if a.shape() == b.shape() => decided(a == b),
            (Value::Matrix(a), Operator::SemidefiniteOrder, Value::Matrix(b)) if a.shape() == b.shape() => {
                match (b - a).definiteness() {
                    Ok(Definiteness::Singular(_)) => (Truth::Tight, None),
                    Ok(definiteness) => decided(definiteness.is_semidefinite()),
                    Err(_) => (Truth::Mismatched, None),
                }
            }
            (Value::Vector(a), Operator::Equal, Value::Vector(b)) if a.len() == b.len() => decided(a == b),
            (Value::Vector(a), _, Value::Vector(b)) if a.len() == b.len() => {
                worst(a.iter().zip(b).map(|(a, b)| compare(&a.clone().into(), operator, &b.clone().into())))
            }
            (Value::Vector(a), _, Value::Number(b)) => worst(a.iter().map(|a| compare(&a.clone().into(), operator, b))),
            _ => (Truth::Mismatched, None),
        };
        Self::decided(left, operator, right, (truth, slack))
    }

    fn decided(left: Value, operator: Operator, right: Value, (truth, slack): (Truth, Option<f64>)) -> Self {
        Self { left, operator, right, truth, summary: Summary { worst: truth, slack, bites: None } }
    }

    /// A relation that asserts nothing on this instance. Its step is listed, but not counted as checked.
    pub fn skipped() -> Self {
        Self::decided(true.into(), Operator::Holds, true.into(), (Truth::Vacuous, None))
    }

    /// Marks whether this instance puts the relation to a real test. The runs count those that do.
    pub fn bites_if(self, bites: bool) -> Self {
        Self { summary: Summary { bites: Some(bites), ..self.summary }, ..self }
    }

    /// The same comparison with the right side times `factor`: a planted fault.
    pub fn scale_right(self, factor: Rational) -> Self {
        self.rebuilt(|left, operator, right| Self::new(left, operator, right.scaled(&factor)))
    }

    /// The same sides under another operator: a planted fault.
    pub fn with_operator(self, operator: Operator) -> Self {
        self.rebuilt(|left, _, right| Self::new(left, operator, right))
    }

    fn rebuilt(self, rebuild: impl FnOnce(Value, Operator, Value) -> Self) -> Self {
        if self.is_skipped() { self } else { rebuild(self.left, self.operator, self.right) }
    }

    /// The left side, the operator and the right side.
    pub fn sides(&self) -> (&Value, Operator, &Value) {
        (&self.left, self.operator, &self.right)
    }

    /// Whether the relation holds, or `None` when that was not decided.
    pub fn decision(&self) -> Option<bool> {
        match self.truth {
            Truth::Tight | Truth::True | Truth::Vacuous => Some(true),
            Truth::False => Some(false),
            Truth::Undecided | Truth::Mismatched => None,
        }
    }

    /// Whether nothing was asserted.
    pub fn is_skipped(&self) -> bool {
        self.truth == Truth::Vacuous
    }
}

fn compare(a: &Real, operator: Operator, b: &Real) -> (Truth, Option<f64>) {
    let Some(ordering) = a.compare(b) else { return (Truth::Undecided, None) };
    let accepted = operator.accepts(ordering);
    if operator == Operator::Equal {
        return (if accepted { Truth::True } else { Truth::False }, None);
    }
    if ordering.is_eq() {
        return (if accepted { Truth::Tight } else { Truth::False }, Some(0.0));
    }
    let (a, b) = (a.approximate(), b.approximate());
    let gap = Some((a - b).abs() / (a.abs() + b.abs())).filter(|gap| gap.is_finite());
    if accepted { (Truth::True, gap) } else { (Truth::False, gap.map(|gap| -gap)) }
}

fn worst(comparisons: impl Iterator<Item = (Truth, Option<f64>)>) -> (Truth, Option<f64>) {
    comparisons.min_by(by_severity).unwrap_or((Truth::Vacuous, None))
}

fn by_severity(a: &(Truth, Option<f64>), b: &(Truth, Option<f64>)) -> Ordering {
    a.0.cmp(&b.0).then(a.1.unwrap_or(1.0).total_cmp(&b.1.unwrap_or(1.0)))
}

macro_rules! comparisons {
    ($($(#[$doc:meta])* $name:ident: $operator:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name(left: impl Into<Value>, right: impl Into<Value>) -> Relation {
            Relation::new(left, Operator::$operator, right)
        }
    )*};
}
comparisons! {
    /// left = right.
    equal: Equal;
    /// left ≤ right.
    at_most: AtMost;
    /// left < right.
    below: Below;
    /// left ≥ right.
    at_least: AtLeast;
    /// left > right.
    above: Above;
    /// left ⪯ right, for symmetric matrices.
    semidefinite_order: SemidefiniteOrder;
}

/// probability ≤ bound, which bites only when the probability is above 0 and the bound below 1.
pub fn probability_at_most(probability: impl Into<Real>, bound: impl Into<Real>) -> Relation {
    let (probability, bound): (Real, Real) = (probability.into(), bound.into());
    let bites = probability.compare(&Rational::ZERO.into()) == Some(Ordering::Greater)
        && bound.compare(&Rational::ONE.into()) == Some(Ordering::Less);
    at_most(probability, bound).bites_if(bites)
}

/// Equality of values of any other type, such as finite laws.
pub fn same<T: PartialEq + Clone + Display + Send + Sync + 'static>(left: &T, right: &T) -> Relation {
    Relation { operator: Operator::Equal, right: Value::of(right), ..holds(left == right, Value::of(left)) }
}

/// A fact decided by other exact means (`None` if they could not decide it), with the value it is about.
pub fn holds(fact: impl Into<Option<bool>>, evidence: impl Into<Value>) -> Relation {
    let fact = fact.into();
    let truth = fact.map_or(Truth::Undecided, |fact| if fact { Truth::True } else { Truth::False });
    Relation::decided(evidence.into(), Operator::Holds, (fact == Some(true)).into(), (truth, None))
}

/// The matrix is square and has an inverse.
pub fn invertible(matrix: impl std::borrow::Borrow<Matrix>) -> Relation {
    let matrix = matrix.borrow();
    holds(matrix.determinant().is_ok_and(|determinant| !determinant.is_zero()), matrix)
}

/// Every one of the relations, shown by the one that comes closest to failing. Of none, it is skipped.
pub fn all(relations: impl IntoIterator<Item = Relation>) -> Relation {
    let mut bites = None;
    let relations = relations.into_iter().inspect(|relation| bites = bites.max(relation.summary.bites));
    let worst = relations.min_by(|a, b| by_severity(&(a.truth, a.summary.slack), &(b.truth, b.summary.slack)));
    let mut worst = worst.unwrap_or_else(Relation::skipped);
    worst.summary.bites = bites;
    worst
}
