//! Proofs as certificates, and their replay through the checker.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::check::{Fact, Flaw, Kernel, Rule, Term, Theorem, write_out};
use crate::certificate::{CheckError, Condition, Kind, Subject, require};
use crate::exact::Deadline;
use crate::lemma::tree::Local;
use crate::lemma::{Lemma, Reader, parse};

const MAX_INDICES: usize = 64;

/// The free index at this position. Its id is above those of all the variables that a text can bind.
pub(super) fn index(position: u32, name: &str) -> Local {
    Local { id: (1 << 30) + position, name: name.into() }
}

/// Lemmas, as they were typed, and a proof of each. `docs/proof-certificates.md` specifies it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LemmaCertificate {
    /// A `.lemma` file. A lemma that another cites stands before it.
    pub source: String,
    pub(super) proofs: Vec<Proof>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Proof {
    pub lemma: String,
    /// If the entries are written out: each size of the lemma, in order, with its value.
    pub sizes: Option<Vec<(String, usize)>>,
    pub indices: Vec<String>,
    pub steps: Vec<Rule<String>>,
}

/// The condition that a [`LemmaCertificate`] failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LemmaRejection {
    /// The source has this mistake.
    #[error("its source is not a lemma file: {0}")]
    Source(String),
    /// The proofs and the lemmas do not pair off.
    #[error("it does not have one proof for each lemma of its source, in their order")]
    Proofs,
    /// The entries of this lemma cannot be written out at the sizes given.
    #[error("the entries of {0} cannot be written out at the sizes that it gives")]
    Sizes(String),
    /// A step is not accepted.
    #[error("step {step} of the proof of {lemma} fails: {reason}")]
    Step {
        /// The lemma's name.
        lemma: String,
        /// Counted from 0, as steps cite each other.
        step: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// A proof ends too soon.
    #[error("the proof of {lemma} does not conclude the line {line}")]
    Unfinished {
        /// The lemma's name.
        lemma: String,
        /// The line's name.
        line: String,
    },
}

impl Condition for LemmaRejection {}

type Verdict<T> = Result<T, CheckError<LemmaRejection>>;

/// Past the deadline the checker may have passed over a simplification, so nothing is rejected then.
fn unless_a_limit(flaw: Flaw, deadline: &Deadline, rejection: LemmaRejection) -> CheckError<LemmaRejection> {
    match deadline.check().map_or(Flaw::OutOfTime, |()| flaw) {
        Flaw::TooLarge => CheckError::TooLarge,
        Flaw::OutOfTime => CheckError::OutOfTime,
        _ => rejection.into(),
    }
}

impl Kind for LemmaCertificate {
    type Rejection = LemmaRejection;

    fn verify(&self, deadline: &Deadline) -> Verdict<()> {
        let lemmas = parse(&self.source).map_err(|mistake| LemmaRejection::Source(mistake.message().into()))?;
        let cited: HashSet<_> =
            lemmas.iter().flat_map(|lemma| &lemma.citations).map(|x| x.lemma().name.clone()).collect();
        let mut proofs = self.proofs.iter().peekable();
        let mut theorems = Vec::new();
        for lemma in lemmas {
            let Some(proof) = proofs.next_if(|proof| proof.lemma == lemma.name) else {
                // Its text is there only so that the lemma which cites it can be read.
                require(cited.contains(&lemma.name), LemmaRejection::Proofs)?;
                continue;
            };
            let unfinished = |line: String| LemmaRejection::Unfinished { lemma: proof.lemma.clone(), line };
            let kernel = proof.replay(Arc::new(lemma), &theorems, deadline)?;
            theorems.push(kernel.finish().map_err(|line| unfinished(line.name.clone()))?);
        }
        require(proofs.next().is_none() && !self.proofs.is_empty(), LemmaRejection::Proofs)
    }

    fn subject(&self) -> Subject<'_> {
        Subject::Lemmas(&self.source)
    }
}

impl Proof {
    pub fn fixed_sizes(&self) -> &[(String, usize)] {
        self.sizes.as_deref().unwrap_or_default()
    }

    pub fn replay(&self, lemma: Arc<Lemma>, theorems: &[Theorem], deadline: &Deadline) -> Verdict<Kernel> {
        let mut kernel = self.start(lemma, theorems, deadline)?;
        self.feed(&mut kernel).map(|()| kernel)
    }

    /// An empty proof of the lemma, or of its entries at the fixed sizes.
    pub fn start(&self, mut lemma: Arc<Lemma>, theorems: &[Theorem], deadline: &Deadline) -> Verdict<Kernel> {
        deadline.check()?;
        if let Some(sizes) = &self.sizes {
            let unfit = LemmaRejection::Sizes(self.lemma.clone());
            let are_its_own = sizes.iter().map(|size| &size.0).eq(&lemma.sizes) && sizes.iter().all(|size| size.1 > 0);
            require(are_its_own, unfit.clone())?;
            let sizes = sizes.iter().map(|size| size.1).collect_vec();
            lemma =
                Arc::new(write_out(&lemma, &sizes, deadline).map_err(|flaw| unless_a_limit(flaw, deadline, unfit))?);
        }
        Ok(Kernel::new(lemma, theorems.to_vec(), *deadline))
    }

    pub fn feed(&self, kernel: &mut Kernel) -> Verdict<()> {
        let lemma = kernel.algebra.lemma.clone();
        if self.indices.len() > MAX_INDICES {
            return Err(CheckError::TooLarge);
        }
        let indices = self.indices.iter().zip(0..).map(|(name, position)| index(position, name)).collect_vec();
        let mut reader = Reader::new(&lemma);

        for (step, rule) in self.steps.iter().enumerate() {
            let fails = |reason: String| LemmaRejection::Step { lemma: self.lemma.clone(), step, reason };
            let mut read = |text: &String| -> Verdict<_> {
                kernel.algebra.deadline.check()?;
                let expr = reader.read(text, &indices).map_err(|mistake| fails(mistake.message().into()))?;
                kernel.algebra.hold(32 * expr.size).map_err(|_| CheckError::TooLarge)?;
                Ok(expr)
            };
            let rule = rule.map(&mut read, &|fact| fact)?;
            kernel
                .apply(rule)
                .map_err(|flaw| unless_a_limit(flaw, &kernel.algebra.deadline, fails(flaw.to_string())))?;
        }
        Ok(())
    }

    pub fn axioms(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|step| if let Rule::Axiom { name, .. } = step { Some(&**name) } else { None })
    }
}

impl LemmaCertificate {
    /// The names of the axioms that its proofs use, sorted.
    pub fn axioms(&self) -> Vec<&str> {
        self.proofs.iter().flat_map(Proof::axioms).sorted().dedup().collect()
    }
}

impl fmt::Display for LemmaCertificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let claim = |proof: &Proof| match proof.fixed_sizes() {
            [] => format!("{} holds for all sizes", proof.lemma),
            sizes => format!(
                "{} holds for {}",
                proof.lemma,
                sizes.iter().map(|(name, size)| format!("{name} = {size}")).join(", ")
            ),
        };
        write!(f, "{}", self.proofs.iter().map(claim).join("; "))?;
        match &self.axioms()[..] {
            [] => write!(f, " (no axioms)"),
            axioms => write!(f, " (axioms: {})", axioms.join(", ")),
        }
    }
}

impl<T> Rule<T> {
    /// The same step with other expressions and other numbers for its facts.
    pub(super) fn map<U, E>(
        &self,
        f: &mut impl FnMut(&T) -> Result<U, E>,
        g: &impl Fn(Fact) -> Fact,
    ) -> Result<Rule<U>, E> {
        let all = |facts: &[Fact]| facts.iter().copied().map(g).collect();
        Ok(match self {
            Self::Hypothesis { line } => Rule::Hypothesis { line: line.clone() },
            Self::Axiom { name, arguments } => {
                Rule::Axiom { name: name.clone(), arguments: arguments.iter().map(f).try_collect()? }
            }
            Self::Suppose { formula } => Rule::Suppose { formula: f(formula)? },
            Self::Discharge { supposition, fact } => Rule::Discharge { supposition: g(*supposition), fact: g(*fact) },
            Self::Logic { claim, facts } => Rule::Logic { claim: f(claim)?, facts: all(facts) },
            Self::Combine { claim, sum, multiplier } => {
                let multiplier = multiplier.as_ref().map(|term| term.map(f, g)).transpose()?;
                Rule::Combine { claim: f(claim)?, sum: sum.map(f, g)?, multiplier }
            }
            Self::Instance { fact, value } => Rule::Instance { fact: g(*fact), value: f(value)? },
            Self::Generalize { claim, index, fact } => {
                Rule::Generalize { claim: f(claim)?, index: f(index)?, fact: g(*fact) }
            }
            Self::Indicator { condition } => Rule::Indicator { condition: f(condition)? },
            Self::Independence { fact, left, right } => {
                Rule::Independence { fact: g(*fact), left: f(left)?, right: f(right)? }
            }
            Self::Exchange { total } => Rule::Exchange { total: f(total)? },
            Self::Congruence { claim, facts } => Rule::Congruence { claim: f(claim)?, facts: all(facts) },
            Self::Cite { line, fact } => Rule::Cite { line: line.clone(), fact: g(*fact) },
            Self::Conclude { line, fact } => Rule::Conclude { line: line.clone(), fact: g(*fact) },
        })
    }
}

impl<T> Term<T> {
    fn map<U, E>(&self, f: &mut impl FnMut(&T) -> Result<U, E>, g: &impl Fn(Fact) -> Fact) -> Result<Term<U>, E> {
        let mut inner = |term: &Self| term.map(f, g);
        Ok(match self {
            Self::Fact(fact) => Term::Fact(g(*fact)),
            Self::Sum(fact) => Term::Sum(g(*fact)),
            Self::Expectation(fact) => Term::Expectation(g(*fact)),
            Self::Number(value) => Term::Number(value.clone()),
            Self::Square(root) => Term::Square(f(root)?),
            Self::Squared(term) => Term::Squared(inner(term)?.into()),
            Self::Transpose(term) => Term::Transpose(inner(term)?.into()),
            Self::Trace(term) => Term::Trace(inner(term)?.into()),
            Self::Add(terms) => Term::Add(terms.iter().map(inner).try_collect()?),
            Self::Multiply(terms) => Term::Multiply(terms.iter().map(inner).try_collect()?),
            Self::Around { term, by } => Term::Around { term: inner(term)?.into(), by: f(by)? },
            Self::Times { left, term, right } => {
                let term = inner(term)?.into();
                Term::Times {
                    term,
                    left: left.as_ref().map(&mut *f).transpose()?,
                    right: right.as_ref().map(f).transpose()?,
                }
            }
        })
    }
}
