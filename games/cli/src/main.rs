//! The `cif` command.

fn main() {}
