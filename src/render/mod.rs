//! Results as text, JSON and HTML. Nothing here decides anything.

pub mod data;
pub mod json;
pub mod text;
mod wording;
