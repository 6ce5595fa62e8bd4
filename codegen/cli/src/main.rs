//! The `xsdc` command.

fn main() {}
