//! Results as text, JSON, Markdown, LaTeX and HTML. Nothing here decides anything.

#[cfg(feature = "cli")]
pub(crate) mod data;
pub(crate) mod html;
pub mod json;
pub(crate) mod latex;
#[doc(hidden)]
pub mod markdown;
#[cfg(feature = "cli")]
pub(crate) mod proof;
mod rounds;
mod sides;
pub mod text;
pub(crate) mod wording;
