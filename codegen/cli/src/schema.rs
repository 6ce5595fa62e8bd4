//! The options that say how to read a schema, which every command shares.

use std::path::PathBuf;

use clap::ValueHint;
use clap::parser::ValueSource;
use xsdc_codegen::Config;
use xsdc_compiler::{Compiled, Diagnostics, Patch, XsdVersion};
use xsdc_schematron::CompiledRules;

use crate::console;
use crate::flags::ReadingFlags;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the schema")]
pub struct SchemaOptions {
    /// Read a settings file (xsdc.toml); other options add to it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub config: Option<PathBuf>,
    /// Use the settings' table [variant.NAME]
    #[arg(long, value_name = "NAME", requires = "config")]
    pub variant: Option<String>,
    /// Read the schema as this version of XSD: 1.0, which is the default, or 1.1
    #[arg(long, value_name = "VERSION", value_parser = xsd_version)]
    xsd_version: Option<XsdVersion>,

    /// Lift declarations out of saved pages, and repair them where their intent is evident
    #[arg(long)]
    fragments: bool,
    #[command(flatten)]
    flags: ReadingFlags,
    /// Accept a repair without a warning; missing-file accepts an include or import that is not there
    #[arg(long, value_name = "RULE[:DECLARATION]")]
    acknowledge: Vec<String>,
    /// Patch: remove a declaration or a part of one, such as Order/@id
    #[arg(long, value_name = "TARGET")]
    remove: Vec<String>,
    /// Patch: set an XSD attribute, as in --set Order/choice maxOccurs unbounded
    #[arg(long, num_args = 3, value_names = ["TARGET", "ATTRIBUTE", "VALUE"])]
    set: Vec<String>,
    /// Patch: take off an XSD attribute
    #[arg(long, num_args = 2, value_names = ["TARGET", "ATTRIBUTE"])]
    unset: Vec<String>,
    /// Patch: add XSD as the last children of the target
    #[arg(long, num_args = 2, value_names = ["TARGET", "XSD"])]
    append: Vec<String>,
    /// Say that the comments after the target on its line are not about it
    #[arg(long, value_name = "TARGET")]
    detach_comment: Vec<String>,
    /// Change a limit on schemas or documents, as in --limit depth=1000
    #[arg(long, value_name = "NAME=NUMBER", value_parser = limit)]
    limit: Vec<(String, usize)>,
}

fn xsd_version(text: &str) -> Result<XsdVersion, &'static str> {
    XsdVersion::named(text).ok_or("expected 1.0 or 1.1")
}

fn limit(text: &str) -> Result<(String, usize), String> {
    let (name, number) = text.split_once('=').ok_or("expected NAME=NUMBER")?;
    let name = name.replace('-', "_");
    let names = [xsdc_compiler::Limits::NAMES, xsdc_runtime::Limits::NAMES].concat();
    if !names.contains(&name.as_str()) {
        let names = names.join(", ").replace('_', "-");
        return Err(format!("expected one of {names}"));
    }
    let number = number.parse().or(Err("expected a whole number after `=`"));
    Ok((name, number?))
}

impl SchemaOptions {
    /// The one configuration that is asked for. `paths`, if any, replace the inputs of the settings.
    pub fn config(&self, paths: &[PathBuf]) -> Result<Config, Diagnostics> {
        self.config_in(self.config.as_ref(), paths)
    }

    /// The same, with another settings file than that of `--config`.
    pub fn config_in(
        &self,
        file: Option<&PathBuf>,
        paths: &[PathBuf],
    ) -> Result<Config, Diagnostics> {
        let settings = match (file, &self.variant) {
            (Some(file), Some(name)) => Config::variant_from_file(file, name)?,
            (Some(file), None) => Config::from_file(file)?,
            (None, _) => Config::new(),
        };
        Ok(self.add_to(settings, paths))
    }

    /// The same, followed by the variants of the settings unless one was chosen.
    pub fn configs(&self, paths: &[PathBuf]) -> Result<Vec<Config>, Diagnostics> {
        let (Some(file), None) = (&self.config, &self.variant) else {
            return Ok(vec![self.config(paths)?]);
        };
        let all = Config::all_from_file(file)?.into_iter();
        Ok(all.map(|settings| self.add_to(settings, paths)).collect())
    }

    /// Compiles the schema and shows its warnings.
    pub fn compile(&self, paths: &[PathBuf]) -> Result<Compiled, Diagnostics> {
        self.compile_with_operations(paths, false)
    }

    /// With `operations`, the schema also has what the SOAP operations of WSDL files need.
    pub fn compile_with_operations(
        &self,
        paths: &[PathBuf],
        operations: bool,
    ) -> Result<Compiled, Diagnostics> {
        let mut compiler = self.config(paths)?.compiler();
        compiler.operations |= operations;
        let compiled = compiler.compile()?;
        console::report(compiled.warnings());
        Ok(compiled)
    }

    /// The arguments with which another command reads the same schema: `paths`, and these options as
    /// they were typed.
    pub fn spelled_with(&self, paths: &[PathBuf]) -> Vec<String> {
        let paths = paths
            .iter()
            .flat_map(|path| ["--schema".into(), path.to_string_lossy().into()]);
        let (mut words, matches) = (Vec::from_iter(paths), self.flags.matches());
        for option in <Self as clap::Args>::augment_args(clap::Command::default()).get_arguments() {
            let id = option.get_id().as_str();
            let is_typed = matches.value_source(id) == Some(ValueSource::CommandLine);
            for values in matches
                .get_raw_occurrences(id)
                .filter(|_| is_typed)
                .into_iter()
                .flatten()
            {
                words.extend(option.get_long().map(|long| format!("--{long}")));
                let values = values.filter(|_| option.get_action().takes_values());
                words.extend(values.map(|value| value.to_string_lossy().into()));
            }
        }
        words
    }

    pub fn document_limits(&self) -> xsdc_runtime::Limits {
        let mut limits = xsdc_runtime::Limits::new();
        for (name, limit) in &self.limit {
            limits.set(name, *limit);
        }
        limits
    }

    fn add_to(&self, mut config: Config, paths: &[PathBuf]) -> Config {
        config = self.flags.add_to(config);
        config = self.acknowledge.iter().fold(config, Config::acknowledge);
        config = (self.xsd_version.into_iter()).fold(config, Config::xsd_version);
        config = self.patches().fold(config, Config::patch);
        config.with_compiler(|mut compiler| {
            for (name, limit) in &self.limit {
                compiler.limits.set(name, *limit);
            }
            compiler.replace_inputs(paths, self.fragments)
        })
    }

    fn patches(&self) -> impl Iterator<Item = Patch> {
        let remove = self.remove.iter().map(|target| Patch::new(target).remove());
        let set = self.set.as_chunks().0.iter();
        let set = set.map(|[target, name, value]| Patch::new(target).set(name, value));
        let unset = self.unset.as_chunks().0.iter();
        let unset = unset.map(|[target, name]| Patch::new(target).unset(name));
        let append = self.append.as_chunks().0.iter();
        let append = append.map(|[target, xsd]| Patch::new(target).append(xsd));
        let detach = self
            .detach_comment
            .iter()
            .map(|target| Patch::new(target).detach_comment());
        remove.chain(set).chain(unset).chain(append).chain(detach)
    }
}

/// Compiles the rules and any schema. The rules get the warnings of both.
pub fn compile_with_rules(
    config: &Config,
) -> Result<(Option<Compiled>, CompiledRules), Diagnostics> {
    let compiler = config.compiler();
    let compiled = (compiler.has_inputs() || !config.has_rules())
        .then(|| compiler.compile())
        .transpose()?;
    let mut rules = config.compile_rules()?;
    compiled
        .iter()
        .for_each(|compiled| rules.warnings.merge(compiled.warnings()));
    Ok((compiled, rules))
}

/// The process is about to end, and freeing a large schema piece by piece would only delay that.
pub fn leave<T>(compiled: T) {
    std::mem::forget(compiled);
}
