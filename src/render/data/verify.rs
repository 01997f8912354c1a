//! The answer of `verify`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::values::vector;
use super::{Answer, Input};
use crate::certificate::{Accepted, Certificate, CheckError, Kind, Rejection};
use crate::input::Class;

/// Whether a certificate proves its claim, about the files that were given.
pub struct Verification {
    /// The name of the certificate's kind.
    pub kind: &'static str,
    /// How the check ended.
    pub outcome: Result<Accepted<Certificate>, CheckError<Invalid>>,
    /// The class of the input that the certificate sets against the rest, if it has labels.
    pub positive: Option<Class>,
    /// The first file that it was compared with.
    pub file: Option<String>,
}

/// Why a certificate is invalid.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Invalid {
    #[error(transparent)]
    Evidence(Rejection),
    #[error("the certificate is not about {file}: {difference}")]
    OtherData { file: String, difference: String },
}

impl Answer for Verification {
    fn decision(&self) -> Option<bool> {
        match self.outcome {
            Ok(_) => Some(true),
            Err(CheckError::Rejected(_)) => Some(false),
            Err(CheckError::TooLarge | CheckError::OutOfTime) => None,
        }
    }

    fn lines(&self, inputs: &[Input]) -> Vec<String> {
        let certificate = match &self.outcome {
            Err(CheckError::Rejected(condition)) => return vec![format!("invalid: {condition}")],
            Err(limit) => return vec![format!("undecided: {limit}")],
            Ok(accepted) => accepted,
        };
        let about = match inputs {
            _ if matches!(**certificate, Certificate::Lemmas(_)) => match &self.file {
                Some(file) => format!("{file} has the same text for these lemmas; nothing is claimed of any other"),
                None => "the lemmas are those inside the certificate; --input compares them with a file".into(),
            },
            [] => "the data are those inside the certificate; --input compares them with a file".into(),
            [x] if certificate.data().len() > 1 => {
                format!("its X is that of {}; a second --input compares Y", x.file)
            }
            _ => format!("its data are those of {}", inputs.iter().map(|input| &input.file).join(" and ")),
        };
        let labels = self.positive.as_ref().map(|class| format!("its labels set the class {class} against the rest"));
        let uncompared = certificate.uncompared().map(|(name, values)| {
            let values = values.map(|values| format!(": {name} {}", vector(values)));
            format!("the {name} are those inside the certificate{}", values.unwrap_or_default())
        });
        [format!("valid: {certificate}"), about].into_iter().chain(labels).chain(uncompared).collect()
    }

    fn fields(&self, _: &[Input]) -> Value {
        json!({
            "valid": self.decision(),
            "kind": self.kind,
            "proves": self.outcome.as_ref().ok().map(ToString::to_string),
            "positive": self.positive.as_ref().map(Class::to_string),
            "failure": self.outcome.as_ref().err().map(ToString::to_string),
        })
    }
}
