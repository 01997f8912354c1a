//! What the lemmas speak of.
