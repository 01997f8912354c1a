//! `use`: an earlier lemma's hypotheses become steps, and its conclusions facts.

use std::sync::Arc;

use itertools::Itertools;

use super::calls::count;
use super::terms::within_limits;
use super::{Checked, Checker, Meaning, Operand};
use crate::lemma::mistake::{Fault, Span};
use crate::lemma::syntax::{Form, Term, Word};
use crate::lemma::tree::{Citation, Domain, Expr, Given, Kind, Lemma, Line, Loop, Members, Role, Substitution};

/// The longest chain of lemmas that cite one another.
const MAX_CITATION_DEPTH: usize = 50;

impl<'a> Checker<'a, '_> {
    pub(super) fn cite(&mut self, name: &Word, terms: &'a [Term], loops: &[Loop], span: &Span) -> Result<(), Fault> {
        self.spend(self.file.earlier.len() / 16, span)?;
        let Some(cited) = self.file.earlier.iter().find(|lemma| lemma.name == name.text).cloned() else {
            let fault = Fault::new(&name.span, format!("no earlier lemma of this file is named `{}`", name.text));
            return Err(fault.suggest(name.text, self.file.earlier.iter().map(|lemma| &*lemma.name)));
        };
        self.lemma.citation_depth = self.lemma.citation_depth.max(cited.citation_depth + 1);
        if self.lemma.citation_depth > MAX_CITATION_DEPTH {
            return Err(Fault::new(span, format!("this ends a chain of more than {MAX_CITATION_DEPTH} citations")));
        }
        let names = cited.givens.iter().map(|given| &given.name).join(", ");
        count(terms, cited.givens.len(), span).map_err(|fault| fault.help(format!("its names are {names}")))?;
        if !loops.is_empty() && !cited.families.is_empty() {
            return Err(Fault::new(span, "a lemma that defines a family cannot be cited under `for`"));
        }
        if averages(&cited) && loops.iter().flat_map(Loop::parts).any(|part| part.is_random) {
            return Err(Fault::new(span, "this lemma is about all outcomes at once, so its `for` cannot be random"));
        }
        let operands: Vec<_> =
            cited.givens.iter().zip(terms).map(|(given, term)| self.argument(given, term)).try_collect()?;
        // Each use of a given may be replaced by the largest argument.
        let largest = operands.iter().map(|operand| operand.value.expr().size).max().unwrap_or(1);
        self.spend(formulas(&cited).map(|formula| formula.size).sum::<usize>().saturating_mul(largest), span)?;
        let substitution = self.substitution(&cited, &operands, span)?;
        if self.has_chance && formulas(&cited).any(|formula| has_random_length(&substitution.apply(formula))) {
            return Err(Fault::new(span, "a length cannot be random, and these arguments would make one so"));
        }

        let position = self.lemma.citations.len();
        for family in 0..cited.families.len() {
            let family = substitution.family(family);
            family.clauses.iter().try_for_each(|(_, body)| within_limits(body, span))?;
            self.lemma.families.push(family);
        }
        let sizes = substitution.conditions().into_iter().map(|formula| (Role::Required(position), "size", formula));
        let lines = |from: Role, to: Role| {
            let lines = cited.lines.iter().filter(move |line| line.role == from);
            lines.map(move |line| (to, line)).map(|(role, line)| (role, &*line.name, substitution.apply(&line.formula)))
        };
        let lines =
            sizes.chain(lines(Role::Assume, Role::Required(position))).chain(lines(Role::Show, Role::Cited(position)));
        for (role, label, formula) in lines {
            let formula = formula.for_all(loops);
            within_limits(&formula, span)?;
            let text = self.lemma.print(&formula);
            self.add_line(Line { role, name: format!("{}.{label}", cited.name), text, formula }, span)?;
        }
        self.lemma.citations.push(Citation { substitution, loops: loops.to_vec() });
        Ok(())
    }

    /// For a family, the argument is the name of one, and the result any of its members.
    fn argument(&mut self, given: &Given, term: &'a Term) -> Result<Operand, Fault> {
        let Some(members) = &given.members else { return self.term(term) };
        let family: Option<Meaning> = if let Form::Name(name) = term.form { self.meaning(name) } else { None };
        let member = family.and_then(|family| self.member(&family, vec![Expr::number(1); members.indices.len()]));
        let not_a_family = || Fault::new(&term.span, format!("expected the name of a family like `{}`", given.name));
        Ok(Operand { value: Checked::Fixed(member.ok_or_else(not_a_family)?), span: term.span.clone() })
    }

    fn substitution(&self, cited: &Arc<Lemma>, operands: &[Operand], span: &Span) -> Result<Substitution, Fault> {
        let mut substitution =
            Substitution::new(cited.clone(), operands.iter().map(|operand| operand.value.firm_shape()));
        substitution.families_before = self.lemma.families.len();
        substitution.families_are_random = self.has_chance;
        for (given, operand) in cited.givens.iter().zip(operands) {
            let ours = given.members.as_ref().and_then(|_| self.members_of(operand.value.expr()));
            for (formal, actual) in
                given.members.iter().zip(ours).flat_map(|(formal, ours)| formal.loops.iter().zip(&ours.loops))
            {
                if let (Domain::Range(_, formal), Domain::Range(_, actual)) = (&formal.domain, &actual.domain)
                    && let Kind::Size(size) = formal.kind
                    && actual.free.is_empty()
                    && !actual.is_random
                {
                    substitution.sizes[size].get_or_insert_with(|| actual.clone());
                }
            }
        }
        if let Some(size) = substitution.sizes.iter().position(Option::is_none) {
            return Err(Fault::new(span, format!("the arguments do not show the size `{}`", cited.sizes[size])));
        }
        let averages = averages(cited);
        for (given, operand) in cited.givens.iter().zip(operands) {
            let shape = substitution.shape(&given.shape);
            let unfit =
                || self.clash(format!("`{}` should be {}", given.name, self.lemma.print_shape(&shape)), &[operand]);
            let argument = operand.value.as_shape(&shape).ok_or_else(unfit)?;
            if argument.is_random && !given.is_random && averages {
                return Err(Fault::new(&operand.span, format!("this may be random, and `{}` is not", given.name)));
            }
            substitution.givens.push(argument);
        }
        Ok(substitution)
    }

    /// The last line that names members of this member's family.
    fn members_of(&self, member: &Expr) -> Option<&Members> {
        match member.kind {
            Kind::Given(given, _) => self.lemma.givens[given].members.as_ref(),
            Kind::Member(family, _) => self.lemma.families[family].clauses.last().map(|(members, _)| members),
            _ => None,
        }
    }
}

/// The lines of a lemma, and all that its families are defined by.
fn formulas(lemma: &Lemma) -> impl Iterator<Item = &Expr> {
    let clauses =
        lemma.families.iter().flat_map(|family| &family.clauses).flat_map(|(members, body)| {
            members.loops.iter().flat_map(Loop::parts).chain(&members.indices).chain([body])
        });
    lemma.lines.iter().map(|line| &line.formula).chain(clauses)
}

fn averages(lemma: &Lemma) -> bool {
    lemma.is_random() || formulas(lemma).any(speaks_of_chance)
}

fn has_random_length(formula: &Expr) -> bool {
    formula.contains(|part| {
        let loops = if let Kind::Over(_, loops, _) = &part.kind { &loops[..] } else { &[] };
        let mut values = loops.iter().map(Loop::value).chain([part.clone()]);
        values.any(|value| value.shape.atoms().any(|length| length.is_random))
    })
}

fn speaks_of_chance(formula: &Expr) -> bool {
    formula.contains(|part| matches!(part.kind, Kind::Apply(op, _) if op.averages()))
}
