//! Enclosures of exp, ln and roots.
