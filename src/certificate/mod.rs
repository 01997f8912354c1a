//! Certificates and their checker: the trusted core.
//!
//! Each kind has a module with its certificate, a `check` method and a `Flaw` enum, which lists the
//! conditions that can fail. Nothing here rounds without bounding the error, and nothing calls a solver.

mod error;
pub mod gram;
pub mod shatter;

pub use error::{CheckError, Condition, require};
