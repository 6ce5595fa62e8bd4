//! Schematron's rules, evaluated on a whole document.
//!
//! The rule compiler turns a `.sch` file into a [`model::RuleSet`], which generated code carries as
//! records. [`Rules`] is that set with its expressions parsed.

mod check;
mod compile;
mod finding;
pub mod model;
mod places;
mod records;

pub use crate::functions::INSTRUCTIONS_NAMESPACE;
pub use check::{Firing, Run};
pub use compile::{Mention, Mistake, Rules};
pub use finding::{Finding, FindingKind, Remark, Report, Severity};
