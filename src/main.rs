//! The `shatterproof` command.

fn main() {}
