//! Making expressions, and putting values for their variables.

use itertools::Itertools;

use super::{Adjective, Comparison, Dim, Domain, Expr, Fold, Kind, Local, Loop, Op, Shape};

pub fn add(mut terms: Vec<Expr>, shape: &Shape) -> Expr {
    match terms.len() {
        0 => zeros(shape),
        1 => terms.remove(0),
        _ => Expr::apply(Op::Add, terms, shape.clone()),
    }
}

pub fn negate(x: &Expr) -> Expr {
    x.operands_of(Op::Negate).map_or_else(|| Expr::apply(Op::Negate, [x.clone()], x.shape.clone()), |x| x[0].clone())
}

pub fn subtract(x: &Expr, y: &Expr) -> Expr {
    match (is_zero(x), is_zero(y)) {
        (_, true) if x.shape == y.shape => x.clone(),
        (true, _) if x.shape == y.shape => negate(y),
        _ => add(vec![x.clone(), negate(y)], &x.shape),
    }
}

pub fn multiply(x: &Expr, y: &Expr) -> Expr {
    Expr::apply(Op::Multiply, [x.clone(), y.clone()], product_shape(&x.shape, &y.shape))
}

pub fn product_shape(left: &Shape, right: &Shape) -> Shape {
    match (left, right) {
        (Shape::Number, other) | (other, Shape::Number) => other.clone(),
        _ => Shape::matrix(left.height(), right.width()),
    }
}

pub fn power(base: &Expr, exponent: i64) -> Expr {
    Expr::apply(Op::Power, [base.clone(), Expr::number(exponent)], base.shape.clone())
}

pub fn transpose(x: &Expr) -> Expr {
    if x.shape == Shape::Number { x.clone() } else { Expr::apply(Op::Transpose, [x.clone()], x.shape.transposed()) }
}

pub fn sum(loops: &[Loop], body: &Expr) -> Expr {
    Expr::new(Kind::Over(Fold::Sum, loops.to_vec(), body.clone()), body.shape.clone())
}

pub fn expectation(x: &Expr) -> Expr {
    Expr::apply(Op::Expectation, [x.clone()], x.shape.clone())
}

pub fn indicator(condition: &Expr) -> Expr {
    Expr::apply(Op::Indicator, [condition.clone()], Shape::Number)
}

pub fn zeros(shape: &Shape) -> Expr {
    if *shape == Shape::Number { Expr::number(0) } else { Expr::new(Kind::Zeros, shape.clone()) }
}

pub fn identity(size: Dim) -> Expr {
    if size.is_one() { Expr::number(1) } else { Expr::new(Kind::Identity, Shape::square(size)) }
}

pub fn ones(length: Dim) -> Expr {
    if length.is_one() { Expr::number(1) } else { Expr::new(Kind::Ones, Shape::vector(length)) }
}

/// A column of the identity.
pub fn unit(length: Dim, index: &Expr) -> Expr {
    let identity = Expr::new(Kind::Identity, Shape::square(length.clone()));
    Expr::apply(Op::Column, [identity, index.clone()], Shape::vector(length))
}

fn is_zero(x: &Expr) -> bool {
    x.kind == Kind::Zeros || x.literal().is_some_and(|value| value.is_zero())
}

pub fn compare(left: &Expr, comparison: Comparison, right: &Expr) -> Expr {
    Expr::apply(Op::Compare(comparison), [left.clone(), right.clone()], Shape::Truth)
}

pub fn equal(left: &Expr, right: &Expr) -> Expr {
    compare(left, Comparison::Equal, right)
}

pub fn versus_zero(x: &Expr, comparison: Comparison) -> Expr {
    compare(x, comparison, &zeros(&x.shape))
}

pub fn is(adjective: Adjective, subject: &Expr) -> Expr {
    Expr::apply(Op::Is(adjective), [subject.clone()], Shape::Truth)
}

/// `0 = 0`.
pub fn truth() -> Expr {
    static TRUTH: std::sync::LazyLock<Expr> = std::sync::LazyLock::new(|| equal(&Expr::number(0), &Expr::number(0)));
    TRUTH.clone()
}

pub fn not(formula: &Expr) -> Expr {
    formula.operands_of(Op::Not).map_or_else(|| Expr::apply(Op::Not, [formula.clone()], Shape::Truth), |x| x[0].clone())
}

/// Leaves out repeats and [`truth`].
pub fn and(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let mut parts = parts.into_iter().filter(|part| *part != truth()).unique().collect_vec();
    if parts.len() < 2 { parts.pop().unwrap_or_else(truth) } else { Expr::apply(Op::And, parts, Shape::Truth) }
}

/// The parts of an `and`, or else the formula itself.
pub fn conjuncts(formula: &Expr) -> &[Expr] {
    formula.operands_of(Op::And).unwrap_or(std::slice::from_ref(formula))
}

pub fn or(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let mut parts = parts.into_iter().collect_vec();
    if parts.len() < 2 {
        parts.pop().unwrap_or_else(|| not(&truth()))
    } else {
        Expr::apply(Op::Or, parts, Shape::Truth)
    }
}

pub fn implies(premise: &Expr, conclusion: &Expr) -> Expr {
    let is_idle = *premise == truth() || *conclusion == truth();
    if is_idle {
        conclusion.clone()
    } else {
        Expr::apply(Op::Implies, [premise.clone(), conclusion.clone()], Shape::Truth)
    }
}

pub fn variable(id: u32) -> Local {
    Local { id, name: "i".into() }
}

/// `for variable in 1..length`.
pub fn up_to(variable: Local, length: &Dim) -> Loop {
    Loop { variable, domain: Domain::Range(Expr::number(1), length.expr()), condition: None }
}

/// That a value is in the domain of a loop.
pub fn within(each: &Loop, value: &Expr) -> Expr {
    let Domain::Range(first, last) = &each.domain else { return is(Adjective::Signs, value) };
    let at_most = |x, y| compare(x, Comparison::AtMost, y);
    and([is(Adjective::Integer, value), at_most(first, value), at_most(value, last)])
}

/// An id above those of all the variables that are free in these.
pub fn unused_id<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> u32 {
    exprs.into_iter().filter_map(|expr| expr.free.last()).max().map_or(0, |id| id + 1)
}

/// Puts values for loop variables, all at once. Bound variables are renamed, so none of them captures anything.
pub fn substitute(expr: &Expr, values: &[(u32, Expr)]) -> Expr {
    rebind(expr, values, unused_id(values.iter().map(|(_, value)| value).chain([expr])))
}

/// The same, with the ids from `next` on for the bound variables.
pub fn rebind(expr: &Expr, values: &[(u32, Expr)], next: u32) -> Expr {
    expr.replace(&|part| match &part.kind {
        Kind::Local(local) => values.iter().rev().find(|(id, _)| *id == local.id).map(|(_, value)| value.clone()),
        Kind::Over(fold, loops, body) => {
            let mut values = values.to_vec();
            let mut renamed = Vec::new();
            let inner = next + loops.len() as u32;
            for (each, id) in loops.iter().zip(next..) {
                let bare = Loop { variable: variable(id), domain: each.domain.clone(), condition: None };
                let mut bare = bare.replace(&|end| Some(rebind(end, &values, inner)));
                values.push((each.variable.id, bare.value()));
                bare.condition = each.condition.as_ref().map(|condition| rebind(condition, &values, inner));
                renamed.push(bare);
            }
            Some(Expr::new(Kind::Over(*fold, renamed, rebind(body, &values, inner)), part.shape.clone()))
        }
        _ => (part.depth == 1).then(|| part.clone()),
    })
}
