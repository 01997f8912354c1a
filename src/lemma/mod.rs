//! The lemma language: from the text of a `.lemma` file to a typed tree, its values, and its counterexamples.
//!
//! ```
//! let lemmas = shatterproof::lemma::parse("lemma square\n given x: real\n show x^2 >= 0")?;
//! assert_eq!(lemmas[0].name, "square");
//! # Ok::<(), shatterproof::lemma::Mistake>(())
//! ```

mod check;
mod claim;
pub(crate) mod evaluate;
mod mistake;
pub(crate) mod search;
mod syntax;
pub(crate) mod tree;

pub(crate) use check::Reader;
pub use claim::{CitationError, Cited, Drawing, Stated};
pub use mistake::Mistake;
pub use tree::Lemma;

/// The longest `.lemma` file, in bytes.
pub const MAX_BYTES: usize = 1 << 20;

/// Reads every lemma of a file, and checks their names and shapes.
pub fn parse(source: &str) -> Result<Vec<Lemma>, Mistake> {
    let lemmas = syntax::file(source).and_then(|lemmas| check::file(&lemmas));
    lemmas.map_err(|fault| Mistake::new(source, fault))
}

/// Each lemma of a file, as a claim that can be checked, explained and hunted.
pub fn claims(source: &str) -> Result<Vec<crate::harness::Claim>, Mistake> {
    Ok(stated(source)?.into_iter().map(Stated::claim).collect())
}

/// The lemmas of a file, once the instances that are typed in them have been read too.
pub(crate) fn stated(source: &str) -> Result<Vec<Stated>, Mistake> {
    let lemmas = parse(source)?;
    lemmas.iter().try_for_each(claim::instances_fit).map_err(|fault| Mistake::new(source, fault))?;
    Ok(lemmas.into_iter().map(|lemma| Stated::new(lemma.into())).collect())
}
