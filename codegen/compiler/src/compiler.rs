//! The builder that names a schema's files and runs the stages.

use std::path::{Path, PathBuf};

use crate::amend::{Hint, overlay};
use crate::diagnostic::Repair;
use crate::input::{Loader, PAGE_EXTENSIONS, is_snapshot};
use crate::repair_log::{Acknowledgement, Log, Policy};
use crate::{Compiled, Diagnostic, Diagnostics, FileId, Limits, Patch, Sources, Span};
use crate::{fragments, lower, print, resolve, rules, simple};

/// Says what a schema is made of, and compiles it.
///
/// ```
/// let schema = xsdc_compiler::Compiler::new()
///     .schema_text("count.xsd", r#"
///         <schema xmlns="http://www.w3.org/2001/XMLSchema">
///           <element name="count" type="unsignedByte"/>
///         </schema>"#)
///     .compile()?;
/// assert!(schema.validate("<count>255</count>".as_bytes()).is_ok());
/// assert!(schema.validate("<count>256</count>".as_bytes()).is_err());
/// # Ok::<(), xsdc_compiler::Diagnostics>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Compiler {
    inputs: Vec<Input>,
    overlays: Vec<PathBuf>,
    catalogs: Vec<PathBuf>,
    patches: Vec<Patch>,
    hints: Vec<Hint>,
    policy: Policy,
    acknowledged: Vec<Acknowledgement>,
    limits: Limits,
    /// The settings file, for the spans of patches and acknowledgements.
    sources: Sources,
}

#[derive(Debug, Clone)]
enum Input {
    Schema(PathBuf),
    Text(PathBuf, String),
    Fragments(PathBuf),
}

/// The root files, by the part they play.
#[derive(Default)]
struct Roots {
    published: Vec<FileId>,
    /// Those of `published` that may be repaired.
    pages: Vec<FileId>,
    overlays: Vec<FileId>,
}

impl Compiler {
    /// A compiler with no files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a schema file, a WSDL file, or the `.xsd` files in a folder and below.
    #[must_use]
    pub fn schema(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.push(Input::Schema(path.into()));
        self
    }

    /// Adds a schema held in memory, as if it stood in a file at `path`.
    #[must_use]
    pub fn schema_text(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.inputs.push(Input::Text(path.into(), text.into()));
        self
    }

    /// Adds a saved page, or a folder of them. Declarations are lifted out of the prose and
    /// repaired where their intent is evident, with a warning for each repair.
    #[must_use]
    pub fn fragments(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.push(Input::Fragments(path.into()));
        self
    }

    /// Adds a schema file or folder whose declarations count only where no other file has one of
    /// the same name.
    #[must_use]
    pub fn overlay(mut self, path: impl Into<PathBuf>) -> Self {
        self.overlays.push(path.into());
        self
    }

    /// Adds an OASIS XML catalog, which maps locations and namespaces to local files. `path` may be
    /// a `file:` address.
    #[must_use]
    pub fn catalog(mut self, path: impl Into<PathBuf>) -> Self {
        self.catalogs.push(path.into());
        self
    }

    /// Adds a patch. Patches apply in order, before any repair.
    #[must_use]
    pub fn patch(mut self, patch: Patch) -> Self {
        self.patches.push(patch);
        self
    }

    /// Adds `text` to the error for a child that the named type declares, but not in that place or
    /// not that often.
    #[must_use]
    pub fn hint(self, type_name: impl Into<String>, text: impl Into<String>) -> Self {
        self.hint_at(type_name.into(), text.into(), Span::NOWHERE)
    }

    /// Accepts a slightly invalid schema, as Xerces does by default. Each repair is a warning until
    /// it is [acknowledged](Compiler::acknowledge).
    #[must_use]
    pub fn repair(mut self, repair: bool) -> Self {
        self.policy = if repair { Policy::Warn } else { Policy::Refuse };
        self
    }

    /// Silences a repair: `rule:Declaration` for one declaration, or `rule` for all.
    #[must_use]
    pub fn acknowledge(self, repair: impl Into<String>) -> Self {
        self.acknowledge_at(repair.into(), Span::NOWHERE)
    }

    /// Replaces the default limits.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reads and checks the schema.
    ///
    /// # Errors
    ///
    /// All that is wrong with the files, up to the first stage that cannot go on.
    pub fn compile(&self) -> Result<Compiled, Diagnostics> {
        self.run(|_, _| ()).map(|(compiled, ())| compiled)
    }

    /// Runs the stages, and calls `inspect` on the documents of a valid schema.
    fn run<T>(
        &self,
        inspect: impl FnOnce(&mut Loader, &mut Vec<Diagnostic>) -> T,
    ) -> Result<(Compiled, T), Diagnostics> {
        let mut loader = Loader::new(&self.limits, self.sources.clone());
        let mut found = Vec::new();
        let stages = || {
            let mut log = Log::new(&self.acknowledged, &mut found);
            self.prepare(&mut loader, &mut log)?;
            let schema = resolve::resolve(&mut loader, log.found);
            let simple = simple::compile(&schema, &self.limits, log.found);
            rules::check(&schema, &simple, log.found);
            log.settle(&schema, self.policy());
            no_errors(log.found)?;
            let mut tables = lower::lower(&schema, simple, log.found);
            log.settle(&schema, self.policy());
            no_errors(log.found)?;
            log.finish();
            for hint in &self.hints {
                found.extend(hint.apply(&schema, &mut tables).err());
            }
            let seen = inspect(&mut loader, &mut found);
            no_errors(&found).map(|()| (schema, tables, seen))
        };
        let outcome = stages();
        found.append(&mut loader.warnings);
        let sources = loader.into_sources();
        let warnings = Diagnostics::new(found, &sources);
        match outcome {
            Some((schema, tables, seen)) => Ok((
                Compiled {
                    schema,
                    tables,
                    sources,
                    warnings,
                    generated_size: self.limits.generated_size,
                },
                seen,
            )),
            None => Err(warnings),
        }
    }

    fn policy(&self) -> Policy {
        match &self.inputs[..] {
            [Input::Schema(path)] if is_snapshot(path) => Policy::Accept,
            _ => self.policy,
        }
    }

    /// Leaves ordinary XSD in the loader.
    fn prepare(&self, loader: &mut Loader, log: &mut Log) -> Option<()> {
        let roots = self.load(loader, log);
        if !self.patches.is_empty() || !roots.pages.is_empty() {
            let documents = loader.roots();
            log.found.extend(
                documents
                    .iter()
                    .filter_map(|document| document.parse().err()),
            );
        }
        no_errors(log.found)?;
        for patch in &self.patches {
            log.found
                .extend(patch.apply(loader, &roots.published, &roots.overlays).err());
        }
        if !roots.overlays.is_empty() {
            overlay::give_way(loader, &roots.published, &roots.overlays);
        }
        if !roots.pages.is_empty() {
            fragments::repair::repair(loader, &roots.pages, log);
        }
        no_errors(log.found)
    }

    fn load(&self, loader: &mut Loader, log: &mut Log) -> Roots {
        let mut roots = Roots::default();
        for catalog in &self.catalogs {
            log.found.extend(loader.add_catalog(catalog).err());
        }
        // Overlays come first, so that a folder which holds one does not count it as published.
        for overlay in &self.overlays {
            let added = loader.add_path(overlay);
            log.found
                .extend(added.map(|files| roots.overlays.extend(files)).err());
        }
        for input in &self.inputs {
            let added = match input {
                Input::Schema(path) => loader.add_path(path),
                Input::Text(path, text) => loader.add_text(path, text),
                Input::Fragments(path) => {
                    add_pages(loader, path, log).inspect(|pages| roots.pages.extend(pages))
                }
            };
            log.found
                .extend(added.map(|files| roots.published.extend(files)).err());
        }
        if loader.root_files().is_empty() && no_errors(log.found).is_some() {
            log.found
                .push(Diagnostic::usage(Span::NOWHERE, "no schema is given"));
        }
        loader.move_first_roots_last(roots.overlays.len());
        roots
    }
}

/// What the settings file and the command line need.
#[doc(hidden)]
impl Compiler {
    pub fn sources_mut(&mut self) -> &mut Sources {
        &mut self.sources
    }

    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.limits
    }

    #[must_use]
    pub fn acknowledge_at(mut self, text: String, span: Span) -> Self {
        self.acknowledged.push(Acknowledgement { text, span });
        self
    }

    #[must_use]
    pub fn hint_at(mut self, type_name: String, text: String, span: Span) -> Self {
        self.hints.push(Hint {
            type_name,
            text,
            span,
        });
        self
    }

    /// Reads `paths`, if there are any, instead of the inputs so far. They are fragments if
    /// `fragments` says so, or if any of those they replace were.
    #[must_use]
    pub fn replace_inputs(mut self, paths: &[PathBuf], mut fragments: bool) -> Self {
        if let [path] = paths
            && is_snapshot(path)
        {
            // A snapshot has been repaired and patched already.
            return Self::new().limits(self.limits).schema(path);
        }
        if !paths.is_empty() {
            fragments |= self
                .inputs
                .iter()
                .any(|input| matches!(input, Input::Fragments(_)));
            self.inputs = paths.iter().cloned().map(Input::Schema).collect();
        }
        for input in &mut self.inputs {
            if let (true, Input::Schema(path)) = (fragments, &mut *input) {
                *input = Input::Fragments(std::mem::take(path));
            }
        }
        self
    }

    /// Compiles the schema, and also gives the text of its snapshot.
    pub fn compile_and_snapshot(&self) -> Result<(Compiled, String), Diagnostics> {
        self.run(|loader, _| loader.snapshot())
    }

    /// Compiles the schema, and also gives it as one document of ordinary XSD.
    pub fn compile_and_print(&self) -> Result<(Compiled, String), Diagnostics> {
        self.run(print::print)
    }
}

fn add_pages(loader: &mut Loader, path: &Path, log: &mut Log) -> Result<Vec<FileId>, Diagnostic> {
    let mut added = Vec::new();
    for file in loader.expand(path, PAGE_EXTENSIONS)? {
        if loader.has_read(&file) {
            continue;
        }
        let page = loader.read(&file, fragments::decode)?;
        let (start, name) = (
            page.span(0..0),
            file.file_name().unwrap_or_default().to_string_lossy(),
        );
        match fragments::lift(page, log) {
            Some(document) => added.push(loader.add_root(&file, document)),
            None if file == path => {
                let message = format!("`{name}` holds no XSD declaration");
                return Err(Diagnostic::error("no-declarations", start, message));
            }
            None => log.repair(
                Repair::NoDeclarations,
                start,
                &name,
                "holds no XSD declaration",
                "left out",
            ),
        }
    }
    Ok(added)
}

fn no_errors(found: &[Diagnostic]) -> Option<()> {
    (!found.iter().any(Diagnostic::is_error)).then_some(())
}
