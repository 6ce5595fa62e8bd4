//! The options that shape the generated code.

use std::path::PathBuf;

use xsdc_codegen::Config;

/// The options that shape the generated code.
#[derive(clap::Args)]
#[command(next_help_heading = "Shaping the Rust")]
pub struct RustOptions {
    /// Keep the Rust names recorded in this file, and record new ones
    #[arg(long, value_name = "FILE")]
    lock: Option<PathBuf>,
    /// Give a type, or Type::member, another Rust name
    #[arg(long, value_name = "FROM=TO", value_parser = pair)]
    rename: Vec<(String, String)>,
    /// Add text to the documentation of a type, or of Type::member
    #[arg(long, num_args = 2, value_names = ["TARGET", "TEXT"])]
    document: Vec<String>,
    /// Keep only what this global element or type reaches
    #[arg(long, value_name = "NAME")]
    root: Vec<String>,
    /// Add a derive macro to every type
    #[arg(long, value_name = "PATH")]
    derive: Vec<String>,
    /// Implement serde's traits
    #[arg(long)]
    serde: bool,
    /// Use your own Rust type for a schema type
    #[arg(long, value_name = "TYPE=PATH", value_parser = pair)]
    map_type: Vec<(String, String)>,
    /// Use the module that another crate generated for a namespace
    #[arg(long, value_name = "NAMESPACE=PATH", value_parser = pair)]
    map_namespace: Vec<(String, String)>,
    /// Leave out #[non_exhaustive]
    #[arg(long)]
    exhaustive: bool,
}

/// A namespace may hold `=`, a Rust path cannot.
fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (from, to) = text
        .rsplit_once('=')
        .ok_or("expected two parts joined by `=`")?;
    Ok((from.into(), to.into()))
}

impl RustOptions {
    pub fn add_to(&self, mut config: Config) -> Config {
        config = self.lock.iter().fold(config, Config::lock);
        config = self.root.iter().fold(config, Config::root);
        config = self.derive.iter().fold(config, Config::derive);
        config = self
            .rename
            .iter()
            .fold(config, |config, (from, to)| config.rename(from, to));
        config = self
            .map_type
            .iter()
            .fold(config, |config, (from, to)| config.map_type(from, to));
        for [target, text] in self.document.as_chunks().0 {
            config = config.document(target, text);
        }
        for (namespace, path) in &self.map_namespace {
            config = config.map_namespace(namespace, path);
        }
        if self.serde {
            config = config.serde(true);
        }
        if self.exhaustive {
            config = config.exhaustive(true);
        }
        config
    }
}
