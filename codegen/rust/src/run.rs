//! Runs the generator on a configuration, for a build script or the command line.

use std::io;
use std::path::{Path, PathBuf};

use xsdc_compiler::{Compiled, Diagnostic, Diagnostics, Sources, Span, is_snapshot, printable};

use crate::files::{Output, read_text};
use crate::lock::Lock;
use crate::plan::{self, Plan};
use crate::watch::Watched;
use crate::{Config, Generated, json_schema};

const DEFAULT_FILE_NAME: &str = "schema.rs";

/// What generating one output gives.
struct Run {
    compiled: Compiled,
    outputs: Vec<Output>,
    lock: Lock,
    snapshot: String,
}

impl Config {
    /// Generates the Rust from a build script.
    ///
    /// Files are written only in `OUT_DIR`, and only if they change. Cargo is told to run the
    /// script again when a file that was read changes, or one appears in a folder that was listed,
    /// and is given the warnings.
    ///
    /// # Errors
    ///
    /// All that is wrong with the schema or the options, or a file that cannot be read or written.
    pub fn compile(&self) -> Result<(), Diagnostics> {
        let Some(out_dir) = std::env::var_os("OUT_DIR").map(PathBuf::from) else {
            let message = "`OUT_DIR` is not set: `Config::compile` is for build scripts";
            return Err(Diagnostic::usage(Span::NOWHERE, message).into());
        };
        let mut compiled = self.compiler().compile()?;
        let lock = self.read_lock(&mut compiled.sources)?;
        let rules = self.rule_records(Some(&mut compiled))?;
        let text = self.generate(&mut compiled, &rules, &lock, false)?.source;
        let name = self.out.as_deref().and_then(Path::file_name);
        let path = out_dir.join(name.unwrap_or(DEFAULT_FILE_NAME.as_ref()));
        let output = Output { path, text };
        output.check_generated("name another file with `out`, or remove this one")?;
        output.write()?;
        if let Some(name) = self.json_schema.as_deref().and_then(Path::file_name) {
            let (path, text) = (
                out_dir.join(name),
                json_schema::text(&compiled, &self.roots)?,
            );
            let schema = Output { path, text };
            schema.check_generated("name another file with `json_schema`, or remove this one")?;
            schema.write()?;
        }
        let watched = Watched::new(&compiled.sources, &out_dir, &output.path);
        for folder in &watched.too_wide {
            println!(
                "cargo::warning=`{}` holds the build's own folder, so Cargo cannot see a schema \
                 that is added to it; name the files, or a folder that holds only schemas",
                printable(&folder.to_string_lossy())
            );
        }
        for path in watched.paths {
            println!(
                "cargo::rerun-if-changed={}",
                printable(&path.to_string_lossy())
            );
        }
        for warning in compiled.warnings().iter() {
            println!("cargo::warning={warning}");
        }
        Ok(())
    }

    /// The files that `xsdc generate` keeps up to date.
    #[doc(hidden)]
    pub fn outputs(&self) -> Result<(Compiled, Vec<Output>), Diagnostics> {
        let run = self.run(None, false)?;
        Ok((run.compiled, run.outputs))
    }

    /// The same for a main output and the variants that follow it. A variant that shares a lock gets
    /// the one that was just made. One without a snapshot of its own is kept in the main snapshot.
    #[doc(hidden)]
    pub fn outputs_of_all(configs: &[Self]) -> Result<Vec<(Compiled, Vec<Output>)>, Diagnostics> {
        let mut runs: Vec<Run> = Vec::new();
        for config in configs {
            let mut earlier = configs.iter().zip(&runs);
            let writer =
                earlier.find(|(other, _)| other.lock.is_some() && other.lock == config.lock);
            let main_snapshot = configs[0]
                .snapshot
                .as_ref()
                .filter(|_| config.snapshot.is_none());
            let run = config.run(writer.map(|(_, run)| &run.lock), main_snapshot.is_some())?;
            let mut of_main = runs.iter_mut().take(1).flat_map(|main| &mut main.outputs);
            if let Some(output) = of_main.find(|output| Some(&output.path) == main_snapshot) {
                output
                    .text
                    .extend([&config.variant_heading(), "\n", &run.snapshot]);
            }
            runs.push(run);
        }
        Ok(runs
            .into_iter()
            .map(|run| (run.compiled, run.outputs))
            .collect())
    }

    /// A `fresh_lock` counts in place of the file.
    fn run(&self, fresh_lock: Option<&Lock>, needs_snapshot: bool) -> Result<Run, Diagnostics> {
        let Some(out) = &self.out else {
            let message = "no output file is named: give `--out`, or `out` in the settings";
            return Err(Diagnostic::usage(Span::NOWHERE, message).into());
        };
        let (mut compiled, snapshot) = match &self.snapshot {
            Some(path) if !is_snapshot(path) => {
                let message = format!("the snapshot `{}` must end in `.snapshot`", path.display());
                return Err(Diagnostic::usage(Span::NOWHERE, message).into());
            }
            None if !needs_snapshot => (self.compiler().compile()?, String::new()),
            _ => self.compiler().compile_and_snapshot()?,
        };
        let old_lock = match fresh_lock {
            Some(lock) => lock.clone(),
            None => self.read_lock(&mut compiled.sources)?,
        };
        let in_folder = out.to_string_lossy().ends_with(std::path::is_separator) || out.is_dir();
        let rules = self.rule_records(Some(&mut compiled))?;
        let Generated {
            source,
            parts,
            lock,
            ..
        } = self.generate(&mut compiled, &rules, &old_lock, in_folder)?;
        let main = if in_folder {
            out.join("mod.rs")
        } else {
            out.clone()
        };
        let snapshot = snapshot + &self.snapshot_settings(&rules, &lock);
        let own_lock = self.lock.as_ref().filter(|_| !self.shares_lock);
        let json_schema = self
            .json_schema
            .as_ref()
            .map(|_| json_schema::text(&compiled, &self.roots));
        let files = [
            (Some(&main), source),
            (own_lock, lock.to_string()),
            (self.snapshot.as_ref(), snapshot.clone()),
            (
                self.json_schema.as_ref(),
                json_schema.transpose()?.unwrap_or_default(),
            ),
        ];
        let outputs = files.into_iter().filter_map(|(path, text)| {
            Some(Output {
                path: path?.clone(),
                text,
            })
        });
        let parts = parts.into_iter().map(|(name, text)| Output {
            path: out.join(name),
            text,
        });
        let outputs: Vec<_> = outputs.chain(parts).collect();
        let inputs = compiled
            .sources
            .paths()
            .filter(|path| Some(*path) != self.lock.as_deref());
        let inputs: Vec<_> = inputs.filter_map(|path| path.canonicalize().ok()).collect();
        let overwrites = |output: &&Output| {
            output
                .path
                .canonicalize()
                .is_ok_and(|path| inputs.contains(&path))
        };
        if let Some(output) = outputs.iter().find(overwrites) {
            let message = format!("`{}` is both read and written", output.path.display());
            return Err(Diagnostic::usage(Span::NOWHERE, message).into());
        }
        for (place, output) in outputs.iter().enumerate() {
            output.check_apart_from(&outputs[..place])?;
        }
        Ok(Run {
            compiled,
            outputs,
            lock,
            snapshot,
        })
    }

    /// The plan for this configuration's schema. If an `earlier` version uses the same lock file,
    /// the names that it leaves there are kept.
    #[doc(hidden)]
    pub fn plan(
        &self,
        compiled: &mut Compiled,
        earlier: Option<(&Config, &Plan)>,
    ) -> Result<Plan, Diagnostics> {
        let lock = match earlier {
            Some((config, plan)) if self.lock.is_some() && self.lock == config.lock => {
                plan.lock.clone()
            }
            _ => self.read_lock(&mut compiled.sources)?,
        };
        plan::plan(compiled, self, &lock)
            .map_err(|errors| Diagnostics::new(errors, &compiled.sources))
    }

    fn generate(
        &self,
        compiled: &mut Compiled,
        rules: &str,
        lock: &Lock,
        in_folder: bool,
    ) -> Result<Generated, Diagnostics> {
        let mut generated = crate::generate(compiled, self, rules, lock, in_folder)
            .map_err(|errors| Diagnostics::new(errors, &compiled.sources))?;
        let warnings = std::mem::take(&mut generated.warnings);
        compiled
            .warnings
            .merge(&Diagnostics::new(warnings, &compiled.sources));
        Ok(generated)
    }

    /// Reads a lock or a snapshot, which grow with the schema.
    pub(crate) fn read_stored(&self, path: &Path) -> io::Result<String> {
        read_text(
            path,
            self.compiler.limits.schema_size,
            "the limit `schema-size`",
        )
    }

    /// A lock that does not exist yet is empty.
    pub(crate) fn read_lock(&self, sources: &mut Sources) -> Result<Lock, Diagnostics> {
        let Some(path) = &self.lock else {
            return Ok(self.recorded_lock.clone());
        };
        let text = match self.read_stored(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                sources.watch(path);
                return Ok(Lock::default());
            }
            other => other.map_err(|error| Diagnostic::io("read", path, &error))?,
        };
        let lock = Lock::parse(&text);
        let file = sources.add(path.clone(), text);
        lock.map_err(|error| {
            let span = Span {
                file,
                start: error.range.start as u32,
                end: error.range.end as u32,
            };
            Diagnostics::new(vec![Diagnostic::usage(span, error.message)], sources)
        })
    }
}
