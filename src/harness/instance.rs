//! Instances with their types erased, and their files.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value as Json;

use super::proof::Depth;
use super::shrink::Size;
use super::{Claim, Figure, Part, Proof, Trace, UnknownName, Variant};

/// The version of the instance file.
const FORMAT: u32 = 1;

/// The values of one instance of one part of a claim.
///
/// In JSON it is `{"format": 1, "claim": "A.3", "part": "main", "values": {...}}`. A typed file needs only
/// `values`, and `part` where the claim has several.
#[derive(Clone)]
pub struct Instance {
    /// The id of its claim.
    pub claim: &'static str,
    /// The name of its part.
    pub part: &'static str,
    values: Arc<dyn Values>,
}

trait Values: Send + Sync {
    fn run(&self, variant: &Variant, depth: Depth) -> Trace;
    fn json(&self) -> Json;
    fn figure(&self) -> Option<Figure>;
}

impl<P: Part> Values for P {
    fn run(&self, variant: &Variant, depth: Depth) -> Trace {
        Proof::run(self, variant, depth)
    }

    fn json(&self) -> Json {
        serde_json::to_value(self).expect("an instance's fields have a JSON form")
    }

    fn figure(&self) -> Option<Figure> {
        Part::figure(self)
    }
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
pub enum InstanceError {
    /// The text is not an instance file.
    #[error("not an instance file: {0}")]
    Syntax(#[from] serde_json::Error),
    /// The file is past the limits.
    #[error(
        "an instance may have at most {} bytes, {} numbers, and {} characters of numbers",
        Instance::MAX_BYTES,
        Instance::MAX_NUMBERS,
        Instance::MAX_CHARACTERS
    )]
    TooLarge,
    /// A later release wrote it.
    #[error("the instance has format {0}, and this release reads format {FORMAT}")]
    Format(u32),
    /// It belongs to another claim.
    #[error("this is an instance of {found}, not of {wanted}")]
    OtherClaim {
        /// The claim that the file names.
        found: String,
        /// The claim that was asked for.
        wanted: &'static str,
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
    pub const MAX_BYTES: usize = 1 << 20;
    /// The most numbers in an instance.
    pub const MAX_NUMBERS: usize = 10_000;
    /// The most characters that its numbers may take together, written as fractions.
    pub const MAX_CHARACTERS: usize = 30_000;

    /// An instance of the claim with this id.
    pub fn new<P: Part>(claim: &'static str, values: P) -> Self {
        Self { claim, part: P::NAME, values: Arc::new(values) }
    }

    /// Reads an instance file.
    pub fn read(claim: &Claim, text: &str) -> Result<Self, InstanceError> {
        if text.len() > Self::MAX_BYTES {
            return Err(InstanceError::TooLarge);
        }
        let file: File = serde_json::from_str(text)?;
        if let Some(format) = file.format.filter(|&format| format != FORMAT) {
            return Err(InstanceError::Format(format));
        }
        if let Some(found) = file.claim.filter(|found| !found.eq_ignore_ascii_case(claim.id)) {
            return Err(InstanceError::OtherClaim { found, wanted: claim.id });
        }
        let part = match file.part {
            None if claim.parts.len() == 1 => 0,
            name => UnknownName::find("part", &name.unwrap_or_default(), claim.parts.iter().map(|part| part.name()))?,
        };
        let within_limits = |values: &Json| match Size::of(values) {
            size if size.numbers > Self::MAX_NUMBERS || size.length > Self::MAX_CHARACTERS => {
                Err(InstanceError::TooLarge)
            }
            _ => Ok(()),
        };
        within_limits(&file.values)?;
        let instance = claim.parts[part].read(claim.id, file.values.clone()).map_err(InstanceError::Values)?;
        // Again, since 1e9999 is short as typed.
        let values = instance.values();
        within_limits(&values)?;
        let mut fields = file.values.as_object().into_iter().flatten();
        match fields.find(|(name, value)| values.get(name).is_none() && !value.is_null()) {
            Some((name, _)) => Err(InstanceError::UnknownField(name.clone())),
            None => Ok(instance),
        }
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

    /// The fields of the instance.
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
        self.values.run(variant, depth)
    }

    pub(super) fn size(&self) -> Size {
        Size::of(&self.values())
    }

    fn file(&self) -> File {
        let (claim, part) = (Some(self.claim.into()), Some(self.part.into()));
        File { format: Some(FORMAT), claim, part, replay: None, values: self.values() }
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
