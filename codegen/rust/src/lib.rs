//! Generates Rust types and validators from XML Schema.

mod checksum;
mod config;
mod emit;
mod files;
mod generate;
mod identifiers;
mod json_schema;
mod lock;
mod rules;
mod run;
mod settings;
mod settings_file;
mod snapshot;
mod watch;

#[doc(hidden)]
pub mod plan;

pub use settings::Config;
pub use xsdc_compiler::{Diagnostic, Diagnostics, Failure, Limits, Patch, Severity, XsdVersion};
#[doc(hidden)]
pub use {
    files::Output,
    generate::{Generated, generate},
    lock::Lock,
    settings::{Field, KEYS, Key, Stage},
};

#[cfg(doctest)]
#[doc = include_str!("../docs/settings.md")]
struct SettingsPage;
