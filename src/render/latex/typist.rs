//! The lines and names of one claim: from the typed tree if it is a lemma, and otherwise from their wording.

use itertools::Itertools;

use super::formula::Formulas;
use super::names::name;
use super::pieces::{Piece, prose, wording};
use crate::harness::{Claim, Erratum, Label, Text};
use crate::lemma::tree::{Dim, Expr, Given, Kind, Line, Loop, Role, Shape};
use crate::lemma::{self, Lemma, Stated};

/// A formula with more nodes than this is easier to read as it was typed, with its functions not written out.
const LARGEST: usize = 300;

#[derive(Clone, Copy)]
pub struct Typist<'a> {
    claim: &'a Claim,
    lemma: Option<&'a Lemma>,
}

/// A line of a lemma's statement.
pub struct Row<'a> {
    /// The word that introduces it.
    pub lead: &'static str,
    /// The hypothesis or conclusion, if it is one.
    pub line: Option<&'a Line>,
    pub pieces: Vec<Piece>,
}

impl<'a> Typist<'a> {
    pub fn of(claim: &'a Claim) -> Self {
        Self { claim, lemma: Stated::of(claim).map(|stated| &*stated.lemma) }
    }

    /// A hypothesis or a step.
    pub fn line(self, label: &Label) -> Vec<Piece> {
        let set = |lemma: &Lemma| {
            let lines = lemma.lines.iter().map(|line| (line, &line.text, &line.formula));
            let printed = lemma.remarks.misprints.iter().map(|it| (&lemma.lines[it.line], &it.text, &it.formula));
            let is_it = |line: &Line, text| label.text == text && (self.lemma.is_none() || label.name == line.name);
            let (_, text, formula) = lines.chain(printed).find(|(line, text, _)| is_it(line, *text))?;
            Some(typed(text, formula, || Formulas(lemma).of(formula)))
        };
        let piece = match self.lemma {
            Some(lemma) => set(lemma),
            None => label.text.is_verbatim().then(|| self.cited().find_map(|lemma| set(&lemma))).flatten(),
        };
        piece.map_or_else(|| wording(&label.text), |piece| vec![piece])
    }

    /// What was printed, and its repair.
    pub fn erratum(self, erratum: &Erratum<Text>) -> [Vec<Piece>; 2] {
        let mut pieces = [&erratum.printed, &erratum.repair].map(|text| prose(text));
        if let Some(lemma) = self.lemma
            && let Some(misprint) = lemma.remarks.misprints.iter().find(|misprint| erratum.name == misprint.name)
        {
            let printed = typed(&misprint.text, &misprint.formula, || Formulas(lemma).of(&misprint.formula));
            for (pieces, formula) in pieces.iter_mut().zip([printed, line(lemma, &lemma.lines[misprint.line])]) {
                pieces
                    .iter_mut()
                    .filter(|piece| matches!(piece, Piece::Code(_)))
                    .zip([formula])
                    .for_each(|(code, formula)| *code = formula);
            }
        }
        pieces
    }

    /// The lemmas among the sources of a claim that is written in Rust.
    fn cited(self) -> impl Iterator<Item = Lemma> {
        let files = self.claim.sources.iter().filter(|(name, _)| name.ends_with(".lemma"));
        files.flat_map(|(_, text)| lemma::parse(text).unwrap_or_default())
    }

    /// A name, and its formula if it has one.
    pub fn definition(self, label: &Label) -> Vec<Piece> {
        let Some(lemma) = self.lemma else {
            let whole = [&label.name, &label.text].into_iter().filter(|text| !text.is_empty()).join(" = ");
            let is_verbatim = label.name.is_verbatim() || label.text.is_verbatim();
            if !is_verbatim {
                return wording(&whole.into());
            }
            let set =
                |lemma: Lemma| Some(definition(&lemma, lemma.definitions.iter().find(|(_, text)| *text == whole)?));
            return vec![self.cited().find_map(set).unwrap_or(Piece::Code(whole))];
        };
        let (defined, rest) = label.name.split_at(label.name.find(' ').unwrap_or(label.name.len()));
        vec![formula(defined, name(lemma, defined)), Piece::Words(rest.into())]
    }

    /// The name of a value of an instance, with what picks out a member or an outcome.
    pub fn field(self, field: &str, index: &str) -> Vec<Piece> {
        let Some(lemma) = self.lemma else { return wording(&format!("{field}{index}").into()) };
        let (symbol, rest) = match index.strip_prefix('[').and_then(|index| index.split_once(']')) {
            Some((indices, rest)) => {
                (format!("{{{}}}_{{{}}}", name(lemma, field), indices.replace("..", ", \\dots, ")), rest)
            }
            None => (name(lemma, field), index),
        };
        vec![formula(field, symbol), Piece::Words(rest.into())]
    }

    /// What a lemma says: what is given, defined, assumed and concluded. A claim written in Rust has no rows.
    pub fn statement(self) -> Vec<Row<'a>> {
        let Some(lemma) = self.lemma else { return Vec::new() };
        let formulas = Formulas(lemma);
        let row = |lead, piece| Row { lead, line: None, pieces: vec![piece] };
        let sizes = lemma.sizes.iter().map(|size| name(lemma, size)).join(", ");
        let sizes = (!sizes.is_empty()).then(|| row("Given", formula("", sizes + " \\in \\{1, 2, \\dots\\}")));
        let givens = lemma
            .givens
            .chunk_by(|a, b| a.is_random == b.is_random && domain(lemma, a) == domain(lemma, b))
            .map(|alike| {
                let member = |given: &Given| {
                    formulas.member(&given.name, given.members.as_ref().map_or(&[], |members| &members.indices))
                };
                let mut row =
                    row("Given", formula("", alike.iter().map(member).join(", ") + &domain(lemma, &alike[0])));
                row.pieces
                    .extend(alike[0].is_random.then(|| Piece::Words(", random, with finitely many values".into())));
                row
            });
        let definitions = lemma.definitions.iter().map(|each| row("Let", definition(lemma, each)));
        let clauses = lemma.families.iter().flat_map(|family| {
            family.clauses.iter().map(move |(members, body)| {
                let head = formulas.member(&family.name, &members.indices);
                row(
                    "Let",
                    formula(&family.name, format!("{head} = {}{}", formulas.of(body), rounds(lemma, &members.loops))),
                )
            })
        });
        let lines = [(Role::Assume, "Assume"), (Role::Show, "Then")].into_iter().flat_map(|(role, lead)| {
            let lines = lemma.lines.iter().filter(move |each| each.role == role);
            lines.map(move |each| Row { lead, line: Some(each), pieces: vec![line(lemma, each)] })
        });
        sizes.into_iter().chain(givens).chain(definitions).chain(clauses).chain(lines).collect()
    }

    /// The lines of a lemma's proof.
    pub fn steps(self) -> Vec<Row<'a>> {
        let Some(lemma) = self.lemma else { return Vec::new() };
        let steps = lemma.lines.iter().enumerate().filter(|(_, each)| !matches!(each.role, Role::Assume | Role::Show));
        let lead = |position| if lemma.remarks.further.contains(&position) { "Also" } else { "Step" };
        steps
            .map(|(position, each)| Row { lead: lead(position), line: Some(each), pieces: vec![line(lemma, each)] })
            .collect()
    }
}

/// A formula for a sentence: LaTeX between dollar signs or, if it is too large for that, code between backticks.
pub fn marked(lemma: &Lemma, expr: &Expr) -> String {
    if shown_size(expr) > LARGEST {
        format!("`{}`", lemma.print(expr))
    } else {
        format!("${}$", Formulas(lemma).of(expr))
    }
}

fn formula(source: &str, latex: String) -> Piece {
    Piece::Formula { source: if source.is_empty() { latex.clone() } else { source.into() }, latex: Some(latex) }
}

fn line(lemma: &Lemma, line: &Line) -> Piece {
    typed(&line.text, &line.formula, || Formulas(lemma).of(&line.formula))
}

fn definition(lemma: &Lemma, (named, text): &(Expr, String)) -> Piece {
    let body = named.children()[0];
    typed(text, body, || format!("{} = {}", Formulas(lemma).of(named), Formulas(lemma).of(body)))
}

fn typed(source: &str, expr: &Expr, latex: impl FnOnce() -> String) -> Piece {
    if shown_size(expr) > LARGEST { Piece::Code(source.into()) } else { formula(source, latex()) }
}

fn shown_size(expr: &Expr) -> usize {
    if matches!(expr.kind, Kind::Named(..)) {
        1
    } else {
        1 + expr.children().into_iter().map(shown_size).sum::<usize>()
    }
}

/// What follows the name of a given, from `∈` on.
fn domain(lemma: &Lemma, given: &Given) -> String {
    let length = |dim: &Dim| {
        let latex = Formulas(lemma).of(&dim.expr());
        if dim.terms().len() > 1 { format!("({latex})") } else { latex }
    };
    let power = match &given.shape {
        Shape::Matrix(height, width) if width.is_one() => format!("^{{{}}}", length(height)),
        Shape::Matrix(height, width) => format!("^{{{} \\times {}}}", length(height), length(width)),
        Shape::Number | Shape::Truth => String::new(),
    };
    let members = given.members.as_ref().map_or(String::new(), |members| rounds(lemma, &members.loops));
    format!(" \\in \\mathbb{{R}}{power}{members}")
}

fn rounds(lemma: &Lemma, loops: &[Loop]) -> String {
    if loops.is_empty() { String::new() } else { format!(" \\quad \\text{{for }} {}", Formulas(lemma).rounds(loops)) }
}
