//! Proofs of lemmas, for all sizes. Anything may search; a line is proved once the checker has accepted its proof.
//!
//! ```
//! use shatterproof::prove::{Options, prove};
//!
//! let lemma = shatterproof::lemma::parse("lemma gram\n given A: matrix(m, n)\n show psd(A' A)")?.remove(0);
//! let attempt = prove(&lemma.into(), &Options::default());
//! assert_eq!(attempt.certificate.unwrap().to_string(), "gram holds for all sizes (no axioms)");
//! # Ok::<(), shatterproof::lemma::Mistake>(())
//! ```

mod attempt;
mod audit;
mod certificate;
mod check;
mod file;
mod lines;
mod numbers;
mod rule;
mod sdp;
mod search;
mod settle;
mod vacuity;
mod words;
mod writing;

pub use attempt::{Attempt, LineOutcome, Options, Verdict, at_smallest_sizes, prove};
pub use audit::Audit;
pub use certificate::{LemmaCertificate, LemmaRejection};
pub use check::AXIOMS;
pub use file::LemmaFile;
pub(crate) use settle::{Effort, Settled, settle};
pub use vacuity::is_vacuous;
