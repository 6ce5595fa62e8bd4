//! Generates Rust types and validators from XML Schema 1.0.

mod config;
mod options;
mod settings;

pub use config::Config;
pub use xsdc_compiler::{Diagnostic, Diagnostics, Failure, Limits, Patch, Severity};
