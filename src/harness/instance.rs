//! Instances with their types erased, and their files.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value as Json;

use super::part::erased;
use super::proof::Depth;
use super::runtime::Values;
use super::shrink::Size;
use super::{Claim, Field, Figure, Part, Proof, Text, Trace, UnknownName, Variant};

/// The version of the instance file.
const FORMAT: u32 = 1;

/// The values of one instance of one part of a claim.
///
/// In JSON it is `{"format": 1, "claim": "A.3", "part": "main", "values": {...}}`. A typed file needs only
/// `values`, and `part` where the claim has several.
#[derive(Clone)]
pub struct Instance {
    /// The id of its claim.
    pub claim: Text,
    /// The name of its part.
    pub part: Text,
    pub(super) values: Arc<dyn Values>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: Option<u32>,
    claim: Option<String>,
    part: Option<String>,
    /// For people only: the command that reproduces the finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
    values: Json,
}

/// Why a file is not an instance of a claim.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InstanceError {
    /// The text is not an instance file.
    #[error("not an instance file: {0}")]
    Syntax(#[from] serde_json::Error),
    /// The file is past this limit.
    #[error("an instance may have at most {0}")]
    TooLarge(String),
    /// A later release wrote it.
    #[error("the instance has format {0}, and this release reads format {FORMAT}")]
    Format(u32),
    /// It belongs to another claim.
    #[error("this is an instance of {found}, not of {wanted}")]
    OtherClaim {
        /// The claim that the file names.
        found: String,
        /// The claim that was asked for.
        wanted: Text,
    },
    /// It names no part of the claim.
    #[error(transparent)]
    Part(#[from] UnknownName),
    /// Its values are not those of the part.
    #[error("in `values`: {0}")]
    Values(String),
    /// It has a value that the part would ignore.
    #[error("in `values`: the part has no field `{0}`")]
    UnknownField(String),
}

impl Instance {
    /// The longest instance file.
    pub const MAX_BYTES: usize = 1 << 24;

    /// An instance of the claim with this id.
    pub fn new<P: Part>(claim: impl Into<Text>, values: P) -> Self {
        Self { claim: claim.into(), part: P::NAME.into(), values: erased(values) }
    }

    /// Reads an instance file.
    pub fn read(claim: &Claim, text: &str) -> Result<Self, InstanceError> {
        if text.len() > Self::MAX_BYTES {
            return Err(InstanceError::TooLarge(format!("{} bytes", Self::MAX_BYTES)));
        }
        let file: File = serde_json::from_str(text)?;
        if let Some(format) = file.format.filter(|&format| format != FORMAT) {
            return Err(InstanceError::Format(format));
        }
        if let Some(found) = file.claim.filter(|found| !found.eq_ignore_ascii_case(&claim.id)) {
            return Err(InstanceError::OtherClaim { found, wanted: claim.id.clone() });
        }
        let part = match file.part {
            None if claim.parts.len() == 1 => 0,
            name => UnknownName::find("part", &name.unwrap_or_default(), claim.parts.iter().map(|part| part.name()))?,
        };
        let migrated = claim.migration.and_then(|migrate| migrate(&file.values)).transpose()?;
        Ok(claim.instance(part, claim.parts[part].read(&migrated.unwrap_or(file.values))?))
    }

    /// The text of an instance file, one value a line, with the command that replays it.
    pub fn to_file(&self, replay: Option<&str>) -> String {
        let lines = |json: &Json, indent: &str, nested: &dyn Fn(&Json) -> String| match json.as_object() {
            Some(fields) => {
                let lines =
                    fields.iter().map(|(name, value)| format!("{indent}  {}: {}", Json::from(&**name), nested(value)));
                format!("{{\n{}\n{indent}}}", lines.collect::<Vec<_>>().join(",\n"))
            }
            None => json.to_string(),
        };
        let file = serde_json::json!(File { replay: replay.map(Into::into), ..self.file() });
        lines(&file, "", &|value| lines(value, "  ", &Json::to_string)) + "\n"
    }

    /// Runs the harness on this instance, recording every definition and step.
    pub fn evaluate(&self, variant: &Variant) -> Trace {
        self.run(variant, Depth::StepsAndDefinitions)
    }

    /// Its values as people are shown them.
    pub fn fields(&self) -> Vec<Field> {
        self.values.fields()
    }

    /// Its values as its file holds them.
    pub fn values(&self) -> Json {
        self.values.json()
    }

    /// How many numbers it holds.
    pub fn numbers(&self) -> usize {
        self.size().numbers
    }

    /// Its picture, if its part draws one.
    pub fn figure(&self) -> Option<Figure> {
        self.values.figure()
    }

    pub(super) fn run(&self, variant: &Variant, depth: Depth) -> Trace {
        Proof::run(&*self.values, variant, depth)
    }

    pub(super) fn size(&self) -> Size {
        Size::of(&self.values())
    }

    fn file(&self) -> File {
        let claim = Some(self.claim.to_string());
        File { format: Some(FORMAT), claim, part: Some(self.part.to_string()), replay: None, values: self.values() }
    }
}

impl Serialize for Instance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.file().serialize(serializer)
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_file(None))
    }
}
