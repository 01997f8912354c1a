//! Certificates about rank and definiteness.
