//! Sums over an index and expectations: both are linear, and let out what does not vary.

use itertools::Itertools;

use super::{Algebra, Checked, Flaw, Letter, Monomial, Poly, ensure};
use crate::lemma::tree::{Domain, Expr, Fold, Kind, Loop, Op, Shape, build};

impl Algebra {
    pub(super) fn sum(&mut self, loops: &[Loop], body: &Expr) -> Checked<Poly> {
        let mut sum = self.normal(body)?;
        for each in loops.iter().rev() {
            if let Some(condition) = &each.condition {
                let indicator = self.normal(&build::indicator(condition))?;
                sum = self.multiply(&indicator, &sum)?;
            }
            sum = self.total(Some(&Loop { condition: None, ..each.clone() }), &sum)?;
        }
        Ok(sum)
    }

    /// The sum over a loop that has no condition, or with no loop the expectation.
    pub fn total(&mut self, over: Option<&Loop>, poly: &Poly) -> Checked<Poly> {
        let mut sum = Poly::zero(poly.shape.clone());
        for (monomial, coefficient) in &poly.terms {
            let (mut varying, scalars): (Vec<u32>, _) = monomial.scalars.iter().partition(|&&x| self.varies(over, x));
            let mut fixed = Poly::scalars(scalars);
            let is_fixed_word = monomial.word.iter().all(|&letter| !self.varies(over, letter / 2));
            let mut chain = monomial.word.clone();
            if is_fixed_word {
                fixed = self
                    .multiply(&fixed, &Poly::monomial(Monomial { word: chain, scalars: vec![] }, poly.shape.clone()))?;
                chain = self.open_some(over, &mut varying).unwrap_or_default();
            } else if let [entry] = varying[..]
                && chain.last().is_some_and(|&last| self.picks_an_entry(over, last) && self.is_thin(last)[1])
                && let Some(run) = self.varying_last(over, entry)
            {
                chain.extend(self.reversed(&run));
                varying.clear();
            }
            let start = chain.iter().position(|&letter| self.varies(over, letter / 2)).unwrap_or(0);
            let end = chain.iter().rposition(|&letter| self.varies(over, letter / 2)).map_or(0, |last| last + 1);
            let middle = self.word(&chain[start..end])?;
            let middle = self.multiply(&Poly::scalars(varying), &middle)?;
            let factors = [self.word(&chain[..start])?, self.total_of_one(over, &middle)?, self.word(&chain[end..])?];
            let one = Poly::constant(coefficient);
            let term = factors.iter().try_fold(one, |product, factor| self.multiply(&product, factor))?;
            let term = if is_fixed_word { self.trace(&term)? } else { term };
            let term = self.multiply(&term, &fixed)?;
            sum = self.add(sum, &term)?;
        }
        Ok(sum)
    }

    pub fn varies(&self, over: Option<&Loop>, atom: u32) -> bool {
        over.map_or(self.atom(atom).is_random, |each| self.atom(atom).free.contains(&each.variable.id))
    }

    /// Whether this is a column of the identity that varies, or its transpose.
    fn picks_an_entry(&self, over: Option<&Loop>, letter: Letter) -> bool {
        self.varies(over, letter / 2) && self.atom(letter / 2).operands_of(Op::Column).is_some()
    }

    /// Takes some of these numbers out, as a product of matrices. The others stay inside the total, as weights.
    fn open_some(&self, over: Option<&Loop>, numbers: &mut Vec<u32>) -> Option<Vec<Letter>> {
        let cycle = |atom: &u32| &self.atoms[*atom as usize].cycle;
        let is_run = |atom: &u32| !cycle(atom).is_empty() && !cycle(atom).iter().any(|&x| self.picks_an_entry(over, x));
        let runs = numbers.iter().copied().filter(is_run).collect_vec();
        let partly_fixed =
            runs.iter().copied().filter(|atom| !cycle(atom).iter().all(|x| self.varies(over, x / 2))).collect();
        let choices = [runs, partly_fixed, numbers.clone()];
        let (word, taken) = choices.into_iter().find_map(|taken| Some((self.opened(over, &taken)?, taken)))?;
        numbers.retain(|atom| !taken.contains(atom));
        Some(word)
    }

    /// A closed run as u'a, if only its last letter varies.
    fn varying_last(&self, over: Option<&Loop>, atom: u32) -> Option<Vec<Letter>> {
        let word = &self.atoms[atom as usize].cycle;
        word.first().filter(|&&first| self.is_thin(first)[0])?;
        let is_fixed = |letters: &[Letter]| !letters.iter().any(|letter| self.varies(over, letter / 2));
        [self.reversed(word), word.clone()].into_iter().find(|word| is_fixed(&word[..word.len() - 1]))
    }

    /// A product of matrices whose trace is that of these numbers, with its varying letters together if they can be.
    fn opened(&self, over: Option<&Loop>, numbers: &[u32]) -> Option<Vec<Letter>> {
        let varies = |letter: &Letter| self.varies(over, letter / 2);
        match *numbers {
            [only] => {
                let word = Some(&self.atoms[only as usize].cycle).filter(|cycle| !cycle.is_empty())?;
                let starts =
                    (0..word.len()).filter(|&k| varies(&word[k]) && !varies(&word[(k + word.len() - 1) % word.len()]));
                // x'x is the trace of xx'.
                let start = starts.exactly_one().unwrap_or(usize::from(word.len() == 2 && self.is_thin(word[0])[0]));
                Some([&word[start..], &word[..start]].concat())
            }
            [first, second] => {
                Some([self.varying_last(over, first)?, self.reversed(&self.varying_last(over, second)?)].concat())
            }
            _ => None,
        }
    }

    /// The total of a monomial from which nothing more comes out.
    fn total_of_one(&mut self, over: Option<&Loop>, monomial: &Poly) -> Checked<Poly> {
        let is_one = monomial.as_constant().is_some();
        if over.is_none() && is_one {
            return Ok(monomial.clone());
        }
        if let Some((each, length)) = over.and_then(|each| Some((each, each.length()?))) {
            let column = self.unit(&length, &each.value())?;
            let row = self.transpose(&column);
            let known = match monomial {
                _ if is_one => Some(length.expr()),
                _ if *monomial == column => Some(build::ones(length)),
                _ if *monomial == row => Some(build::transpose(&build::ones(length))),
                _ => (*monomial == self.multiply(&column, &row)?).then(|| build::identity(length)),
            };
            if let Some(known) = known {
                return self.normal(&known);
            }
        }
        let atom = self.total_as_written(over, monomial)?;
        if monomial.shape == Shape::Number {
            return self.intern(atom, false);
        }
        // The total of a matrix and that of its transpose are one atom.
        let other = self.total_as_written(over, &self.transpose(monomial))?;
        if other != atom && self.positions.contains_key(&other) {
            return self.intern(other, false).map(|total| self.transpose(&total));
        }
        self.intern(atom.clone(), atom == other)
    }

    fn total_as_written(&mut self, over: Option<&Loop>, poly: &Poly) -> Checked<Expr> {
        match over {
            Some(each) => self.bound(Fold::Sum, std::slice::from_ref(each), &self.expr(poly), &poly.shape),
            None => Ok(build::expectation(&self.expr(poly))),
        }
    }

    /// A comprehension with canonical parts, whose variables have the least ids that are not free in it.
    pub(super) fn bound(&mut self, fold: Fold, loops: &[Loop], body: &Expr, shape: &Shape) -> Checked<Expr> {
        let whole = Expr::new(Kind::Over(fold, loops.to_vec(), body.clone()), shape.clone());
        self.admit(&whole)?;
        self.hold(32 * whole.size)?;
        let mut values = Vec::new();
        let mut renamed = Vec::new();
        for (each, id) in loops.iter().zip((0..).filter(|id| !whole.free.contains(id))) {
            let mut part = |part: &Expr, values: &[(u32, Expr)]| self.canonical(&build::substitute(part, values));
            let domain = match &each.domain {
                Domain::Range(first, last) => Domain::Range(part(first, &values)?, part(last, &values)?),
                signs => signs.clone(),
            };
            let mut next = Loop { variable: build::variable(id), domain, condition: None };
            values.push((each.variable.id, next.value()));
            next.condition = each.condition.as_ref().map(|condition| part(condition, &values)).transpose()?;
            self.admit(&next.value())?;
            renamed.push(next);
        }
        let body = self.canonical(&build::substitute(body, &values))?;
        let canonical = Expr::new(Kind::Over(fold, renamed.clone(), body.clone()), shape.clone());
        // A free variable that has cancelled no longer takes up an id.
        if canonical.free == whole.free { Ok(canonical) } else { self.bound(fold, &renamed, &body, shape) }
    }
}

/// That a sum inside another sum, or inside an expectation, can be taken outside it.
pub(super) fn exchange(total: &Expr) -> Checked<Expr> {
    let (outer, inside) = match &total.kind {
        Kind::Apply(Op::Expectation, operands) => (&[][..], &operands[0]),
        Kind::Over(Fold::Sum, loops, body) => (&loops[..], body),
        _ => return Err(Flaw::Form),
    };
    let Kind::Over(Fold::Sum, inner, body) = &inside.kind else { return Err(Flaw::Form) };
    let ids = outer.iter().chain(inner).map(|each| each.variable.id).collect_vec();
    let is_fixed = |part: &Expr| !part.is_random && !part.free.iter().any(|id| ids.contains(id));
    ensure(ids.iter().all_unique() && outer.iter().chain(inner).flat_map(Loop::parts).all(is_fixed), Flaw::Form)?;
    let within = if outer.is_empty() { build::expectation(body) } else { build::sum(outer, body) };
    Ok(build::equal(total, &build::sum(inner, &within)))
}
