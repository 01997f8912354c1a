//! Results as text, JSON, Markdown and HTML. Nothing here decides anything.

pub mod data;
mod fields;
pub mod html;
pub mod json;
pub mod markdown;
pub mod text;
mod wording;
