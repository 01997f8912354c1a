//! The answer of `verify`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Input};
use crate::certificate::Certificate;

/// Whether a certificate proves its claim, about the files that were given.
pub struct Verification {
    /// What was checked.
    pub certificate: Certificate,
    /// The condition that failed, if one did.
    pub failure: Option<String>,
}

impl Verification {
    /// An invalid certificate's claim is not repeated, lest it be taken for a finding.
    fn claim(&self) -> Option<String> {
        self.failure.is_none().then(|| self.certificate.to_string())
    }
}

impl Answer for Verification {
    fn decision(&self) -> Option<bool> {
        Some(self.failure.is_none())
    }

    fn lines(&self, inputs: &[Input]) -> Vec<String> {
        if let Some(failure) = &self.failure {
            return vec![format!("invalid: {failure}")];
        }
        let about = match inputs {
            [] => "the data are those inside the certificate; --input compares them with a file".into(),
            [x] if self.certificate.data().len() > 1 => {
                format!("its X is that of {}; a second --input compares Y", x.file)
            }
            _ => format!("its data are those of {}", inputs.iter().map(|input| &input.file).join(" and ")),
        };
        vec![format!("valid: {}", self.certificate), about]
    }

    fn fields(&self, _: &[Input]) -> Value {
        let (kind, failure) = (self.certificate.kind(), &self.failure);
        json!({ "valid": failure.is_none(), "kind": kind, "proves": self.claim(), "failure": failure })
    }
}
