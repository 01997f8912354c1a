//! A proof in words: each claim that takes some algebra, with what it comes from.

use std::collections::HashMap;

use itertools::Itertools;

use super::check::formula::{Formula, Sign, literal, open};
use super::check::{Fact, Kernel, Rule, Term};
use super::search::absurdity;
use super::writing::Writer;
use crate::lemma::tree::{Expr, Fold, Kind, Op, Shape, build};

/// One sentence for each step that a reader has to check. Steps that only repeat or unpack a fact are passed over.
pub fn sentences(kernel: &mut Kernel, writer: &Writer, steps: &[Fact]) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut numbered = 0;
    // How a later sentence refers to each step.
    let mut sources: HashMap<Fact, Vec<String>> = HashMap::new();
    for &fact in steps {
        let premises = kernel.premises(fact).iter().flat_map(|premise| sources[premise].clone()).unique().collect_vec();
        let by = if premises.is_empty() { String::new() } else { format!(", by {}", premises.join(", ")) };
        let formula = || writer.write(kernel.formula(fact));
        let is_discharge = |premise: &Fact| matches!(kernel.rule(*premise), Rule::Discharge { .. });
        let sentence = match kernel.rule(fact).clone() {
            Rule::Hypothesis { line } => Err(vec![line]),
            Rule::Axiom { name, .. } => Err(vec![format!("axiom {name}")]),
            Rule::Indicator { .. } => Err(vec!["the meaning of indicator".into()]),
            Rule::Conclude { line, .. } | Rule::Cite { line, .. } => {
                let text = kernel.algebra.lemma.lines.iter().find(|own| own.name == line);
                let text = text.map(|own| writer.line(own)).unwrap_or_default();
                let is_cited = matches!(kernel.rule(fact), Rule::Cite { .. });
                sentences.push(format!("So {line}: {text}{by}{}.", if is_cited { ", as cited" } else { "" }));
                Err(vec![line])
            }
            Rule::Suppose { .. } => Ok(format!("Suppose {}", formula())),
            Rule::Logic { facts, .. } if facts.iter().any(is_discharge) => Ok(format!("{}{by}", formula())),
            Rule::Discharge { fact, .. } => Err(sources[&fact].clone()),
            Rule::Logic { .. } | Rule::Instance { .. } => Err(premises),
            Rule::Exchange { .. } => Ok(format!("{}, by summing in the other order", formula())),
            Rule::Generalize { .. } | Rule::Congruence { .. } | Rule::Independence { .. } => {
                Ok(format!("{}{by}", formula()))
            }
            Rule::Combine { claim, sum, multiplier } => {
                Ok(format!("{}{by}", combination(kernel, writer, &claim, &sum, multiplier)))
            }
        };
        let source = sentence.map(|sentence| {
            numbered += 1;
            let supposed = kernel
                .suppositions(fact)
                .iter()
                .filter_map(|supposition| sources.get(supposition))
                .flatten()
                .join(", ");
            let under = if supposed.is_empty() { supposed } else { format!("Under {supposed}: ") };
            sentences.push(format!("({numbered}) {under}{sentence}."));
            vec![format!("({numbered})")]
        });
        sources.insert(fact, source.unwrap_or_else(|passed_on| passed_on));
    }
    sentences
}

/// The claim, and the identity that makes its sign plain.
fn combination(
    kernel: &mut Kernel,
    writer: &Writer,
    claim: &Expr,
    sum: &Term<Expr>,
    multiplier: Option<Term<Expr>>,
) -> String {
    let terms = if let Term::Add(terms) = sum { terms.clone() } else { vec![sum.clone()] };
    let signed =
        terms.into_iter().filter(|term| kernel.term(term).is_ok_and(|(sign, _)| sign != Sign::Zero)).collect_vec();
    let is_restatement = multiplier.is_none() && matches!(signed[..], [Term::Fact(_)]);
    let stated = writer.write(claim);
    let Some(mut value) = difference(claim) else { return stated };
    let multiplier = multiplier.and_then(|multiplier| shown(kernel, &multiplier));
    let Some(sum) = shown(kernel, &Term::Add(signed)) else {
        return multiplier
            .map_or(stated.clone(), |by| format!("{stated}, as it is so when multiplied by {}", writer.write(&by)));
    };
    if *claim == absurdity() {
        return format!("A contradiction, as {} is 0 and cannot be", writer.write(&sum));
    }
    if let Some(multiplier) = multiplier {
        value = build::multiply(&multiplier, &value);
    }
    if value == sum || is_restatement {
        stated
    } else {
        format!("{stated}, as {}", writer.write(&build::equal(&value, &sum)))
    }
}

/// The value that a comparison gives a sign to, with no minus before it.
fn difference(formula: &Expr) -> Option<Expr> {
    let (_, value) = literal(formula)?;
    let flipped = value.operands_of(Op::Negate).and_then(|negated| match negated[0].operands_of(Op::Add)? {
        [first, second] => Some(build::subtract(&build::negate(second), first)),
        _ => None,
    });
    Some(flipped.unwrap_or(value))
}

/// The value of a term that is not 0, written so that its sign shows.
fn shown(kernel: &Kernel, term: &Term<Expr>) -> Option<Expr> {
    let all = |terms: &[Term<Expr>]| terms.iter().filter_map(|term| shown(kernel, term)).collect_vec();
    Some(match term {
        Term::Fact(fact) => difference(kernel.formula(*fact))?,
        Term::Number(value) => Expr::number(value),
        Term::Square(root) if let Some(value) = root.literal() => Expr::number(value.squared()),
        Term::Square(root) if root.shape == Shape::Number => build::power(root, 2),
        Term::Square(root) if root.shape.width().is_one() => {
            build::power(&Expr::apply(Op::Norm, [root.clone()], Shape::Number), 2)
        }
        Term::Square(root) => build::multiply(&build::transpose(root), root),
        Term::Squared(root) => build::power(&shown(kernel, root)?, 2),
        Term::Add(terms) => {
            let terms = all(terms);
            let shape = terms.first()?.shape.clone();
            build::add(terms, &shape)
        }
        Term::Multiply(terms) => {
            let factors = all(terms).into_iter().filter(|factor| *factor != Expr::number(1));
            factors.reduce(|x, y| build::multiply(&x, &y)).unwrap_or_else(|| Expr::number(1))
        }
        Term::Times { .. } => return None,
        Term::Around { term, by } => {
            build::multiply(&build::multiply(&build::transpose(by), &shown(kernel, term)?), by)
        }
        Term::Transpose(term) => build::transpose(&shown(kernel, term)?),
        Term::Trace(term) => Expr::apply(Op::Trace, [shown(kernel, term)?], Shape::Number),
        Term::Expectation(fact) => build::expectation(&difference(kernel.formula(*fact))?),
        Term::Sum(fact) => {
            let Formula::All(each, body) = open(kernel.formula(*fact)) else { return None };
            let body = difference(&body)?;
            let shape = body.shape.clone();
            Expr::new(Kind::Over(Fold::Sum, vec![each], body), shape)
        }
    })
}
