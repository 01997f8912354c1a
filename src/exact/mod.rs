//! Exact numbers and linear algebra.
