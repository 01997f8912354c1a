//! Exact numbers and linear algebra, against naive methods over `BigRational`.

#[path = "../common/mod.rs"]
mod common;

mod algebra;
mod integers;
mod numbers;
mod oracle;
mod samples;
mod symmetric;
