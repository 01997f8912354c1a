//! A lemma at fixed sizes, written out as one about numbers alone. Each line is true, false or undefined exactly
//! when the original is. `docs/proof-certificates-sizes.md` specifies this.

mod table;

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use table::{Table, guarded};

use super::{Algebra, Checked, Flaw, ensure};
use crate::exact::{Deadline, Rational};
use crate::lemma::tree::build::{and, indicator, not, or, truth};
use crate::lemma::tree::{Domain, Expr, Fold, Given, Kind, Lemma, Line, Loop, Members, Op, Role, Shape, Written};

/// The most rounds of one comprehension, and the most entries of one value or of all givens.
const MOST: usize = 1 << 12;
const MOST_DEPTH: usize = 200;

/// The values of the loop variables in scope.
type Scope = Vec<(u32, Table)>;

struct Writer<'a> {
    lemma: &'a Lemma,
    sizes: &'a [usize],
    algebra: Algebra,
    depth: usize,
    givens: HashMap<(usize, Vec<i64>), Table>,
    members: HashMap<(usize, Vec<i64>), Table>,
}

/// Fails on chance, ranks, pseudo-inverses and spectra, on empty shapes, and on an index that is out of range or
/// depends on a given.
pub fn write_out(lemma: &Lemma, sizes: &[usize], deadline: &Deadline) -> Checked<Lemma> {
    ensure(sizes.len() == lemma.sizes.len() && !sizes.contains(&0) && !lemma.is_random(), Flaw::NoEntries)?;
    let algebra = Algebra::new(Default::default(), *deadline);
    let mut writer = Writer { lemma, sizes, algebra, depth: 0, givens: HashMap::new(), members: HashMap::new() };
    let mut written = Lemma {
        name: lemma.name.clone(),
        title: lemma.title.clone(),
        // A lemma is cited by its text, and this one says less than that unless there are no sizes to fix.
        source: if sizes.is_empty() { lemma.source.clone() } else { String::new() },
        ..Lemma::default()
    };
    for (position, given) in lemma.givens.iter().enumerate() {
        let [height, width] = writer.extents(&given.shape, &Scope::new())?;
        let members = given.members.as_ref().map_or(Ok(vec![Default::default()]), |members| writer.named(members))?;
        for (indices, _) in members {
            let mut entries = Vec::new();
            for (i, j) in iproduct!(1..=height as i64, 1..=width as i64) {
                let place = [i, j]
                    .into_iter()
                    .take([Written::Number, Written::List].iter().position(|&x| x == given.written).unwrap_or(2));
                let suffix = indices.iter().copied().chain(place).map(|index| format!("_{index}").replace('-', "m"));
                let mut name = given.name.clone() + &suffix.collect::<String>();
                while written.givens.iter().any(|other| other.name == name) {
                    name.push('_');
                }
                ensure(written.givens.len() < MOST, Flaw::TooLarge)?;
                entries.push(Expr::new(Kind::Given(written.givens.len(), Vec::new()), Shape::Number));
                written.givens.push(Given {
                    name,
                    written: Written::Number,
                    shape: Shape::Number,
                    is_random: false,
                    members: None,
                });
            }
            writer.givens.insert((position, indices), Table::new(width, entries));
        }
    }
    for line in &lemma.lines {
        let formula = writer.value(&line.formula, &Scope::new())?.entries[0].clone();
        let role = if matches!(line.role, Role::Assume | Role::Show) { line.role } else { Role::Step };
        written.lines.push(Line { role, formula, ..line.clone() });
    }
    Ok(written)
}

impl Writer<'_> {
    fn value(&mut self, expr: &Expr, scope: &Scope) -> Checked<Table> {
        self.depth += 1;
        ensure(self.depth <= MOST_DEPTH, Flaw::TooLarge)?;
        let mut table = self.work_out(expr, scope)?;
        self.depth -= 1;
        for entry in table.entries.iter().chain(&table.risks) {
            self.algebra.admit(entry)?;
        }
        if expr.shape == Shape::Truth && !table.risks.is_empty() {
            // A formula holds its own risks.
            table.risks = vec![indicator(&table.entries[0])];
        }
        ensure((1..=MOST).contains(&table.entries.len()), Flaw::NoEntries).map(|()| table)
    }

    fn work_out(&mut self, expr: &Expr, scope: &Scope) -> Checked<Table> {
        match &expr.kind {
            Kind::Number(_) => Ok(expr.clone().into()),
            Kind::Size(size) => Ok(Expr::number(self.sizes[*size]).into()),
            Kind::Local(local) => Ok(scope.iter().rfind(|(id, _)| *id == local.id).ok_or(Flaw::Form)?.1.clone()),
            Kind::Named(_, body) => self.value(body, scope),
            Kind::Given(given, indices) => {
                let key = (*given, self.wholes(indices, scope)?);
                self.givens.get(&key).cloned().ok_or(Flaw::NoEntries)
            }
            Kind::Member(family, indices) => {
                self.wholes(indices, scope).and_then(|indices| self.member(*family, indices))
            }
            Kind::Identity => self.filled(&expr.shape, scope, |i, j| i == j),
            Kind::Ones => self.filled(&expr.shape, scope, |_, _| true),
            Kind::Zeros => self.filled(&expr.shape, scope, |_, _| false),
            Kind::Over(fold, loops, body) => self.fold(&expr.shape, *fold, loops, body, scope),
            Kind::Apply(op, operands) => {
                let mut values = Vec::new();
                for operand in operands {
                    values.push(self.value(operand, scope)?);
                    // What a settled condition skips need not have a value.
                    match (op, self.settled(&values[values.len() - 1])?) {
                        (Op::If, Some(holds)) if values.len() == 1 => {
                            return self.value(&operands[2 - usize::from(holds)], scope);
                        }
                        (Op::Implies, Some(false)) if values.len() == 1 => return Ok(truth().into()),
                        (Op::And, Some(false)) | (Op::Or, Some(true)) => break,
                        _ => {}
                    }
                }
                if *op == Op::Power && expr.shape != Shape::Number {
                    self.whole(&operands[1], scope)?;
                }
                Table::apply(*op, &values, &mut self.algebra)
            }
        }
    }

    fn fold(&mut self, shape: &Shape, fold: Fold, loops: &[Loop], body: &Expr, scope: &Scope) -> Checked<Table> {
        let values: Vec<Table> =
            self.rounds(loops, scope)?.iter().map(|scope| self.value(body, scope)).try_collect()?;
        let risks = values.iter().flat_map(|value| value.risks.clone()).unique().collect_vec();
        let entries = values.iter().flat_map(|value| value.entries.clone());
        let table = match fold {
            Fold::Sum | Fold::Prod if values.is_empty() => {
                self.filled(shape, scope, |i, j| i == j && fold == Fold::Prod)?
            }
            Fold::Sum => Table::apply(Op::Add, &values, &mut self.algebra)?,
            Fold::Prod => Table::apply(Op::Multiply, &values, &mut self.algebra)?,
            Fold::Min => Table::apply(Op::Min, &values, &mut self.algebra)?,
            Fold::Max => Table::apply(Op::Max, &values, &mut self.algebra)?,
            Fold::All => guarded(&risks, and(entries)).into(),
            Fold::Any => guarded(&risks, or(entries)).into(),
            Fold::Vector | Fold::Matrix => Table::new(self.extents(shape, scope)?[1], entries.collect()),
            Fold::Each => return Err(Flaw::NoEntries),
        };
        Ok(Table { risks, ..table })
    }

    /// The scope of each round. Conditions must be settled.
    fn rounds(&mut self, loops: &[Loop], scope: &Scope) -> Checked<Vec<Scope>> {
        let mut scopes = vec![scope.clone()];
        for each in loops {
            for outer in std::mem::take(&mut scopes) {
                let values = match &each.domain {
                    Domain::Range(first, last) => {
                        let range = self.whole(first, &outer)?..=self.whole(last, &outer)?;
                        range.take(MOST + 1).map(|count| Expr::number(count).into()).collect_vec()
                    }
                    Domain::Signs(length) => {
                        let length = self.whole(&length.expr(), &outer)?;
                        ensure((1..=MOST.ilog2().into()).contains(&length), Flaw::TooLarge)?;
                        let signs = |bits: i64| (0..length).map(|k| Expr::number(1 - 2 * (bits >> k & 1))).collect();
                        (0..1 << length).map(|bits| Table::new(1, signs(bits))).collect_vec()
                    }
                };
                ensure(scopes.len() + values.len() <= MOST, Flaw::TooLarge)?;
                for value in values {
                    let inner = [&outer[..], &[(each.variable.id, value)]].concat();
                    let condition = self.value(&each.condition.clone().unwrap_or_else(truth), &inner)?;
                    scopes.extend(self.settled(&condition)?.ok_or(Flaw::NoEntries)?.then_some(inner));
                }
            }
        }
        Ok(scopes)
    }

    fn named(&mut self, members: &Members) -> Checked<Vec<(Vec<i64>, Scope)>> {
        let scopes = self.rounds(&members.loops, &Scope::new())?;
        let named: Vec<_> =
            scopes.into_iter().map(|scope| self.wholes(&members.indices, &scope).map(|x| (x, scope))).try_collect()?;
        ensure(named.iter().map(|member| &member.0).all_unique(), Flaw::NoEntries).map(|()| named)
    }

    fn member(&mut self, family: usize, indices: Vec<i64>) -> Checked<Table> {
        let key = (family, indices);
        if let Some(known) = self.members.get(&key) {
            return Ok(known.clone());
        }
        let mut clauses = Vec::new();
        for (members, body) in &self.lemma.families[family].clauses {
            clauses.extend(
                self.named(members)?.into_iter().filter(|member| member.0 == key.1).map(|member| (body, member.1)),
            );
        }
        let (body, scope) = clauses.first().ok_or(Flaw::NoEntries)?;
        let value = self.value(body, scope)?;
        self.members.insert(key, value.clone());
        Ok(value)
    }

    fn filled(&mut self, shape: &Shape, scope: &Scope, is_one: impl Fn(usize, usize) -> bool) -> Checked<Table> {
        let [height, width] = self.extents(shape, scope)?;
        Ok(Table::from_fn(height, width, |i, j| Expr::number(i64::from(is_one(i, j)))))
    }

    fn extents(&mut self, shape: &Shape, scope: &Scope) -> Checked<[usize; 2]> {
        let lengths = [self.whole(&shape.height().expr(), scope)?, self.whole(&shape.width().expr(), scope)?];
        ensure(lengths.iter().all(|&length| length > 0), Flaw::NoEntries)?;
        ensure(lengths[0].saturating_mul(lengths[1]) <= MOST as i64, Flaw::TooLarge)?;
        Ok(lengths.map(|length| length as usize))
    }

    fn whole(&mut self, number: &Expr, scope: &Scope) -> Checked<i64> {
        self.value(number, scope)?
            .constant(&mut self.algebra)
            .as_ref()
            .and_then(Rational::to_i64)
            .ok_or(Flaw::NoEntries)
    }

    fn wholes(&mut self, numbers: &[Expr], scope: &Scope) -> Checked<Vec<i64>> {
        numbers.iter().map(|number| self.whole(number, scope)).collect()
    }

    /// Whether a formula holds, if it is always defined and that is the same for all values.
    fn settled(&mut self, table: &Table) -> Checked<Option<bool>> {
        if table.entries[0].shape != Shape::Truth || !table.risks.is_empty() {
            return Ok(None);
        }
        for (holds, formula) in [(true, table.entries[0].clone()), (false, not(&table.entries[0]))] {
            if self.algebra.entails(&[], &formula)? {
                return Ok(Some(holds));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests;
