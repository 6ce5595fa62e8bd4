//! From a compiled schema to the text of a Rust file.

use xsdc_compiler::{Compiled, Diagnostic};

use crate::{Config, Lock, emit, plan};

/// A generated file, and the lock that goes with it.
#[derive(Debug)]
pub struct Generated {
    /// The Rust.
    pub source: String,
    /// The files that it includes, each after its path from the folder of the first.
    pub parts: Vec<(String, String)>,
    /// The names that it uses.
    pub lock: Lock,
    /// About options that had no effect.
    pub warnings: Vec<Diagnostic>,
}

/// `rules` are the records of any Schematron rules. Fails only where the options do not fit the schema.
pub fn generate(
    compiled: &Compiled,
    options: &Config,
    rules: &str,
    lock: &Lock,
    in_folder: bool,
) -> Result<Generated, Vec<Diagnostic>> {
    compiled.require_declarations()?;
    let plan = plan::plan(compiled, options, lock)?;
    let (source, parts) = emit::files(&plan, compiled, rules, in_folder);
    Ok(Generated {
        source,
        parts,
        lock: plan.lock,
        warnings: plan.warnings,
    })
}
