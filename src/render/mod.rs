//! Results as text, JSON and HTML.

pub mod data;
