//! A `.lemma` file that is compiled into a program, with the certificate of its proofs.

use std::sync::OnceLock;

use crate::certificate::Certificate;
use crate::exact::Deadline;
use crate::harness::{Claim, Outcome, Proof, Value};
use crate::lemma::{self, CitationError, Cited, Drawing, Lemma, Stated};

/// Lemmas that harnesses cite on their own values, or that are claims themselves.
///
/// ```
/// use shatterproof::prelude::*;
///
/// static LEMMAS: LemmaFile = LemmaFile::new("square.lemma", "lemma square\n given x: real\n show x^2 >= 0");
///
/// fn proof(proof: &mut Proof, x: &Rational) -> Outcome {
///     LEMMAS.cite(proof, "square", [x.into()]).map(drop)
/// }
/// ```
///
/// # Panics
/// Each method that reads the lemmas does, if the text has a mistake.
pub struct LemmaFile {
    /// Its name, as the report shows it.
    pub path: &'static str,
    /// Its text.
    pub text: &'static str,
    certificate: &'static str,
    lemmas: OnceLock<Vec<Stated>>,
    proved: OnceLock<Vec<String>>,
}

impl LemmaFile {
    /// A file of which nothing is proved.
    pub const fn new(path: &'static str, text: &'static str) -> Self {
        Self::certified(path, text, "")
    }

    /// A file with what `prove --certificate` wrote of it. The checker reads that anew in each run, and its lemmas
    /// count as proved only if it is accepted and has them as they now stand.
    pub const fn certified(path: &'static str, text: &'static str, certificate: &'static str) -> Self {
        Self { path, text, certificate, lemmas: OnceLock::new(), proved: OnceLock::new() }
    }

    /// One of its lemmas, as a claim.
    ///
    /// # Panics
    /// If it has none of this name.
    pub fn claim(&'static self, name: &str) -> Claim {
        self.claim_with_figure(name, |_| None)
    }

    /// The same, with a picture of its example for the report.
    ///
    /// # Panics
    /// If it has none of this name.
    pub fn claim_with_figure(&'static self, name: &str, drawing: Drawing) -> Claim {
        let lemma = self.lemma(name).unwrap_or_else(|error| panic!("{}: {error}", self.path));
        lemma.clone().drawn_by(drawing).claim().source(self.path, self.text)
    }

    /// Runs a lemma on a value for each of its givens, in order. Each `assume`, `step` and `show` becomes a step.
    pub fn cite<const N: usize>(&'static self, proof: &mut Proof, name: &str, values: [Value; N]) -> Outcome<Cited> {
        self.lemma(name)?.cite(proof, &values)
    }

    /// Lists the steps of a lemma that does not apply to this instance.
    pub fn skip(&'static self, proof: &mut Proof, name: &str) -> Outcome {
        self.lemma(name)?.skip(proof)
    }

    fn lemma(&'static self, name: &str) -> Result<&'static Stated, CitationError> {
        let lemma = self.lemmas().iter().find(|stated| stated.lemma.name == name);
        lemma.ok_or_else(|| CitationError::NoLemma(name.into()))
    }

    fn lemmas(&'static self) -> &'static [Stated] {
        let proved = || self.proved.get_or_init(|| self.accepted().unwrap_or_default());
        let certified = |stated: Stated| stated.proved_if(move |name| proved().iter().any(|proved| proved == name));
        self.lemmas.get_or_init(|| {
            let lemmas = lemma::stated(self.text).unwrap_or_else(|mistake| panic!("{}", mistake.render(self.path)));
            lemmas.into_iter().map(certified).collect()
        })
    }

    /// The names of the lemmas that the certificate proves for all sizes. There is no search and no clock, so the
    /// answer is the same on every run.
    fn accepted(&'static self) -> Option<Vec<String>> {
        let certificate = Certificate::from_json(self.certificate.as_bytes(), &Deadline::NEVER).ok()?;
        certificate.verify(&Deadline::NEVER).ok()?;
        let Certificate::Lemmas(certificate) = certificate else { return None };
        let is_ours =
            |theirs: &Lemma| self.lemmas().iter().any(|ours| ours.lemma.source.lines().eq(theirs.source.lines()));
        let is_current = lemma::parse(&certificate.source).ok()?.iter().all(is_ours);
        let proofs = certificate.proofs.into_iter().filter(|proof| proof.fixed_sizes().is_empty());
        is_current.then(|| proofs.map(|proof| proof.lemma).collect())
    }
}
