//! Solvers: guess in floats, certify exactly, and fall back on an exact method.

pub mod gram;
pub mod shatter;
