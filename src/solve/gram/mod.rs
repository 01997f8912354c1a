//! Rank and definiteness of a symmetric matrix.
