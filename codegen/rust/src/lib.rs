//! Generates Rust types and validators from XML Schema.

mod config;
mod emit;
mod files;
mod generate;
mod lock;
mod options;
mod run;
mod settings;
mod snapshot;
mod watch;

#[doc(hidden)]
pub mod plan;

pub use config::Config;
pub use xsdc_compiler::{Diagnostic, Diagnostics, Failure, Limits, Patch, Severity, XsdVersion};
#[doc(hidden)]
pub use {
    files::Output,
    generate::{Generated, generate},
    lock::Lock,
    options::Options,
};

#[cfg(doctest)]
#[doc = include_str!("../docs/settings.md")]
struct SettingsPage;
