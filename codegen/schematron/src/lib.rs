//! Compiles Schematron into the rules that `xsdc validate` and generated code check.
//!
//! ```text
//! .sch -> markup, with includes and abstract parts resolved -> rule set -> parsed rules
//! ```
//!
//! Use it through the `xsdc` command, or through `Config::rules` of `xsdc-codegen`.

// Each module uses only those above it.
mod markup;
mod origins;

mod abstracts;
mod files;
mod instructions;
mod lowering;

mod code_lists;
mod compiler;
mod svrl;

pub use compiler::{CompiledRules, RuleCompiler};
pub use svrl::svrl;
pub use xsdc_xpath::rules::{Finding, Remark, Report, Rules, Run, Severity, model};
