//! Results as text, JSON and HTML. Nothing here decides anything.

pub mod data;
pub mod html;
pub mod json;
pub mod markdown;
pub mod text;
mod wording;
