//! Answers about the user's data.
