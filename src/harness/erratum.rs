use serde::Serialize;

/// A place where the printed text is false, with its repair.
///
/// A harness declares it as a constant and asks [`Proof::as_printed`](super::Proof::as_printed) which form
/// to run. In the prose fields, mathematics stands between dollar signs.
#[derive(Debug, PartialEq, Eq)]
pub struct Erratum {
    /// The name that `--erratum` takes.
    pub name: &'static str,
    /// How much it matters.
    pub kind: ErratumKind,
    /// What the text says.
    pub printed: &'static str,
    /// Why that is wrong, with the counterexample in words.
    pub why: &'static str,
    /// What is true instead.
    pub repair: &'static str,
    /// Where a later version of the text corrects it.
    pub corrected_in: Option<&'static str>,
    /// A saved instance, as JSON, on which the printed form fails and the repaired form does not.
    pub counterexample: &'static str,
}

/// How much an erratum matters, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ErratumKind {
    /// The statement itself is false.
    Statement,
    /// A step of the proof is false.
    Step,
    /// Notation, an unstated range or a degenerate case.
    Slip,
}

impl std::fmt::Display for ErratumKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Statement => "false statement",
            Self::Step => "false step",
            Self::Slip => "slip",
        })
    }
}
