//! Solvers: guess, certify, fall back.
