//! The answer of `verify`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::values::vector;
use super::{Answer, Input};
use crate::certificate::{Certificate, CheckError, Rejection};
use crate::input::Class;

/// Whether a certificate proves its claim, about the files that were given.
pub struct Verification {
    /// What was checked.
    pub certificate: Certificate,
    /// How the check ended.
    pub outcome: Result<(), CheckError<Invalid>>,
    /// The class of the input that the certificate sets against the rest, if it has labels.
    pub positive: Option<Class>,
}

/// Why a certificate is invalid.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Invalid {
    #[error(transparent)]
    Evidence(Rejection),
    #[error("the certificate is not about {file}: {difference}")]
    OtherData { file: String, difference: String },
}

impl Verification {
    /// The part of the claim that no input file is compared with.
    fn uncompared(&self) -> Option<String> {
        match &self.certificate {
            Certificate::Hull(hull) if hull.queries.len() > 1 => {
                Some("the queries are those inside the certificate".into())
            }
            Certificate::Transfer(transfer) => {
                Some(format!("the weights are those inside the certificate: weights {}", vector(&transfer.weights)))
            }
            _ => None,
        }
    }
}

impl Answer for Verification {
    fn decision(&self) -> Option<bool> {
        match self.outcome {
            Ok(()) => Some(true),
            Err(CheckError::Rejected(_)) => Some(false),
            Err(CheckError::TooLarge | CheckError::OutOfTime) => None,
        }
    }

    fn lines(&self, inputs: &[Input]) -> Vec<String> {
        // A claim that was not proved is not repeated, lest it be taken for a finding.
        match &self.outcome {
            Err(CheckError::Rejected(condition)) => return vec![format!("invalid: {condition}")],
            Err(limit) => return vec![format!("undecided: {limit}")],
            Ok(()) => {}
        }
        let about = match inputs {
            [] => "the data are those inside the certificate; --input compares them with a file".into(),
            [x] if self.certificate.data().len() > 1 => {
                format!("its X is that of {}; a second --input compares Y", x.file)
            }
            _ => format!("its data are those of {}", inputs.iter().map(|input| &input.file).join(" and ")),
        };
        let labels = self.positive.as_ref().map(|class| format!("its labels set the class {class} against the rest"));
        [format!("valid: {}", self.certificate), about].into_iter().chain(labels).chain(self.uncompared()).collect()
    }

    fn fields(&self, _: &[Input]) -> Value {
        json!({
            "valid": self.decision(),
            "kind": self.certificate.kind(),
            "proves": self.outcome.is_ok().then(|| self.certificate.to_string()),
            "positive": self.positive.as_ref().map(Class::to_string),
            "failure": self.outcome.as_ref().err().map(ToString::to_string),
        })
    }
}
