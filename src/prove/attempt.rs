//! Proving a lemma with those that it cites, at all sizes or at fixed ones, and what came of it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::certificate::{LemmaCertificate, Proof};
use super::check::formula::{Sign, literal};
use super::check::{Checked, Theorem, write_out};
use super::lines::{Ending, Pass};
use super::search::is_elementary;
use super::words::sentences;
use super::writing::{Notation, Writer, needed};
use crate::certificate::Accepted;
use crate::exact::Deadline;
use crate::lemma::tree::{Adjective, Expr, Op, Role};
use crate::lemma::{Lemma, parse};

/// The checker has this long for a proof that has been found, if the search had less.
const CHECKING: Duration = Duration::from_secs(10);

/// How far the search at the smallest sizes goes.
const LARGEST_SIZE: usize = 4;
const MOST_SIZES: usize = 12;

/// How to search.
#[derive(Clone, Debug)]
pub struct Options {
    /// The time for the search.
    pub time: Duration,
    /// A value for each size of the lemma, in the order of their first use, at which to write out the entries.
    pub sizes: Option<Vec<usize>>,
    /// Whether to write the proof in words.
    pub words: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { time: Duration::from_secs(10), sizes: None, words: false }
    }
}

/// What became of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The checker accepted its proof.
    Proved,
    /// It follows from these earlier lines, which are open.
    Leans(Vec<String>),
    /// No proof was found. The sentence says what a further step might supply.
    Open(String),
}

/// A `step`, a `show`, or a line that a `use` brings.
#[derive(Clone, Debug)]
pub struct LineOutcome {
    /// The name that commands take.
    pub name: String,
    /// Its formula, as typed.
    pub text: String,
    /// What became of it.
    pub verdict: Verdict,
}

/// What a search for a proof came to.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// In the lemma's order.
    pub lines: Vec<LineOutcome>,
    /// The sizes that the verdicts are about. None are listed if they are about all.
    pub sizes: Vec<(String, usize)>,
    /// The axioms that the proved lines use, sorted.
    pub axioms: Vec<String>,
    /// The proof of the proved lines, one sentence each, if it was asked for.
    pub words: Vec<String>,
    /// Why the entries were not written out at the sizes that were asked for.
    pub remark: Option<String>,
    /// The proof, if every line is proved.
    pub certificate: Option<Accepted<LemmaCertificate>>,
}

impl Attempt {
    /// How many of its lines are proved.
    pub fn proved_lines(&self) -> usize {
        self.lines.iter().filter(|line| line.verdict == Verdict::Proved).count()
    }
}

/// Seeks a proof of each line of a lemma, and of the lemmas that it cites.
pub fn prove(lemma: &Arc<Lemma>, options: &Options) -> Attempt {
    prove_in(lemma, options, None)
}

pub(super) fn prove_in(lemma: &Arc<Lemma>, options: &Options, notation: Option<Notation>) -> Attempt {
    let mut library = Library { notation, ..Library::default() };
    let sizes = options.sizes.as_ref().filter(|sizes| sizes.len() == lemma.sizes.len());
    let start = Instant::now();
    let fixed = sizes.map(|sizes| library.at_sizes(lemma, sizes, options));
    let options = Options { time: options.time.saturating_sub(start.elapsed()), ..options.clone() };
    match fixed {
        Some(Ok(attempt)) if attempt.certificate.is_some() => attempt,
        // A proof for all sizes serves these too.
        Some(Ok(attempt)) => std::cmp::max_by_key(library.prove(lemma, &options), attempt, Attempt::proved_lines),
        Some(Err(flaw)) => Attempt {
            remark: Some(format!("the entries were not written out: {flaw}")),
            ..library.prove(lemma, &options)
        },
        None => library.prove(lemma, &options),
    }
}

/// The sizes at which a whole lemma is proved by writing out its entries, from the smallest. Those given stay fixed.
pub fn at_smallest_sizes(lemma: &Arc<Lemma>, fixed: &[Option<usize>], time: Duration) -> Vec<Vec<(String, usize)>> {
    let start = Instant::now();
    let mut unvisited = VecDeque::from([fixed.iter().map(|size| size.unwrap_or(1)).collect_vec()]);
    let mut failed: Vec<Vec<usize>> = Vec::new();
    let mut proved = Vec::new();
    while let Some(sizes) = unvisited.pop_front().filter(|_| start.elapsed() < time && proved.len() < MOST_SIZES) {
        if failed.iter().any(|lesser| lesser.iter().zip(&sizes).all(|(a, b)| a <= b)) {
            continue;
        }
        let options = Options { time: time.saturating_sub(start.elapsed()) / 2, ..Options::default() };
        match Library::default().at_sizes(lemma, &sizes, &options) {
            Ok(attempt) if attempt.certificate.is_some() => proved.push(attempt.sizes),
            _ => failed.push(sizes.clone()),
        }
        for position in (0..sizes.len()).filter(|&position| fixed[position].is_none() && sizes[position] < LARGEST_SIZE)
        {
            let mut next = sizes.clone();
            next[position] += 1;
            if !unvisited.contains(&next) {
                unvisited.push_back(next);
            }
        }
    }
    proved
}

/// The cited lemmas that have been tried.
#[derive(Default)]
struct Library {
    notation: Option<Notation>,
    tried: Vec<String>,
    theorems: Vec<Theorem>,
    proved: Vec<(Arc<Lemma>, Proof)>,
}

impl Library {
    fn at_sizes(&mut self, lemma: &Arc<Lemma>, sizes: &[usize], options: &Options) -> Checked<Attempt> {
        let start = Instant::now();
        let written = Arc::new(write_out(lemma, sizes, &Deadline::after(options.time))?);
        let sizes = lemma.sizes.iter().cloned().zip(sizes.iter().copied()).collect();
        Ok(self.attempt(lemma, &written, Some(sizes), options.time.saturating_sub(start.elapsed()), options))
    }

    fn prove(&mut self, lemma: &Arc<Lemma>, options: &Options) -> Attempt {
        let start = Instant::now();
        let left = || options.time.saturating_sub(start.elapsed());
        for citation in &lemma.citations {
            if !self.tried.contains(&citation.lemma().name) {
                self.tried.push(citation.lemma().name.clone());
                self.prove(citation.lemma(), &Options { time: left() / 2, ..Options::default() });
            }
        }
        // With no sizes, the entries say all that the lemma does.
        let has_entries = lemma.sizes.is_empty() && !lemma.lines.iter().all(|line| is_elementary(&line.formula));
        if !has_entries || write_out(lemma, &[], &Deadline::after(left() / 4)).is_err() {
            return self.attempt(lemma, lemma, None, left(), options);
        }
        let first = self.attempt(lemma, lemma, None, left() / 4, options);
        if first.certificate.is_some() {
            return first;
        }
        let Ok(second) = self.at_sizes(lemma, &[], &Options { time: left(), ..options.clone() }) else { return first };
        std::cmp::max_by_key(second, first, Attempt::proved_lines)
    }

    /// `stated` is the lemma itself, or the lemma with its entries written out at these sizes.
    fn attempt(
        &mut self,
        lemma: &Arc<Lemma>,
        stated: &Arc<Lemma>,
        sizes: Option<Vec<(String, usize)>>,
        time: Duration,
        options: &Options,
    ) -> Attempt {
        let mut pass = Pass::new(stated.clone(), self.theorems.clone());
        pass.prover.polishes = options.words;
        let endings = pass.run(time);
        pass.prover.allow(CHECKING);
        let kernel = &mut pass.prover.kernel;
        let conclusions =
            endings.iter().filter_map(|ending| if let Ending::Concluded(fact) = ending { Some(*fact) } else { None });
        let steps = needed(kernel, &conclusions.collect_vec());
        let writer = Writer::new(stated, kernel);
        let proof = writer.proof(kernel, &steps, sizes);

        // Only what the checker accepts from the text counts.
        let deadline = Deadline::after(time.max(CHECKING));
        let proved = [&self.proved[..], &[(lemma.clone(), proof.clone())]].concat();
        let whole = LemmaCertificate::of(&proved);
        let axioms = whole.axioms().into_iter().map(String::from).collect();
        let theorem = kernel.finish().ok();
        let (certificate, refusal) = match &theorem {
            Some(_) => Accepted::new(whole, &deadline)
                .map_or_else(|error| (None, Some(error)), |accepted| (Some(accepted), None)),
            None => (None, proof.replay(lemma.clone(), &self.theorems, &deadline).err()),
        };
        if certificate.is_some() {
            self.proved = proved;
            self.theorems.extend(theorem);
        }
        let verdict = |ending| match (ending, &refusal) {
            (Ending::Concluded(_), None) => Verdict::Proved,
            (Ending::Concluded(_), Some(error)) => {
                Verdict::Open(format!("a proof was found, but not accepted: {error}"))
            }
            (Ending::Leans(lines), _) => Verdict::Leans(lines),
            (Ending::Stuck(part), _) => Verdict::Open(hint(&writer, part.as_ref())),
            (Ending::Unsupported, _) => {
                Verdict::Open("the rules do not cover a recursion, or a shape that may be empty".into())
            }
            (Ending::CitesOpenLemma(name), _) => {
                Verdict::Open(format!("the lemma {name}, which it comes from, is not proved"))
            }
        };
        let lines = lemma.lines.iter().filter(|line| line.role != Role::Assume).zip(endings);
        let lines = lines.map(|(line, ending)| LineOutcome {
            name: line.name.clone(),
            text: line.text.clone(),
            verdict: verdict(ending),
        });
        Attempt {
            lines: lines.collect(),
            sizes: proof.fixed_sizes().to_vec(),
            axioms,
            words: if options.words && refusal.is_none() {
                sentences(kernel, &writer.clone().in_notation(self.notation), &steps)
            } else {
                Vec::new()
            },
            remark: None,
            certificate,
        }
    }
}

fn hint(writer: &Writer, part: Option<&Expr>) -> String {
    let Some(part) = part.filter(|part| part.size <= 200) else {
        return "no proof was found; a step that splits it into smaller claims may help".into();
    };
    let advice = match literal(part).map(|(sign, _)| sign) {
        _ if part.operands_of(Op::Is(Adjective::Invertible)).is_some() => {
            "assume it, or add a step that multiplies the matrix by its inverse"
        }
        Some(Sign::Zero) => "add a step with an equation on the way to it",
        Some(Sign::Nonzero) => "assume it, or add a step that gives its sign",
        Some(_) => "add a step with a bound between its sides, or one that writes their difference as a sum of squares",
        None => "add a step that it follows from",
    };
    format!("it needs {}; {advice}", writer.write(part))
}

impl LemmaCertificate {
    /// One certificate for the lemmas of several, which are of one file. Of two proofs of a lemma, the one for all
    /// sizes is kept.
    pub fn merged<'a>(certificates: impl IntoIterator<Item = &'a Accepted<Self>>) -> Self {
        let mut proved = Vec::new();
        for certificate in certificates {
            for lemma in parse(&certificate.source).into_iter().flatten() {
                let proof = certificate.proofs.iter().find(|proof| proof.lemma == lemma.name);
                proved.extend(proof.map(|proof| (Arc::new(lemma), proof.clone())));
            }
        }
        proved.sort_by_key(|(_, proof)| proof.fixed_sizes().len());
        Self::of(&proved)
    }

    /// The first proof of each lemma, with the text of all that they cite.
    fn of(proved: &[(Arc<Lemma>, Proof)]) -> Self {
        fn after_citations<'l>(lemma: &'l Lemma, order: &mut Vec<&'l Lemma>) {
            if order.iter().all(|other| other.name != lemma.name) {
                lemma.citations.iter().for_each(|citation| after_citations(citation.lemma(), order));
                order.push(lemma);
            }
        }
        let mut order = Vec::new();
        proved.iter().for_each(|(lemma, _)| after_citations(lemma, &mut order));
        let proof_of = |lemma: &&Lemma| proved.iter().map(|(_, proof)| proof).find(|proof| proof.lemma == lemma.name);
        let source = order.iter().map(|lemma| format!("{}\n", lemma.source)).join("\n");
        Self { source, proofs: order.iter().filter_map(proof_of).cloned().collect() }
    }
}
