//! Certificates and their checker: the trusted core.
//!
//! Each kind is a struct with a `check` method, an enum of the conditions that can fail, and a `Display` that states
//! its claim. Nothing here uses a float or calls a solver. `docs/certificates.md` specifies the format.

pub(crate) mod check;
mod claim;
mod envelope;
mod error;
mod format;
mod json;

pub use envelope::{Certificate, Rejection};
pub use error::{CheckError, Condition, require};
pub use format::*;
pub use json::{FormatError, MAX_DIGITS, VERSION};
