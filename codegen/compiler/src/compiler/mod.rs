//! The builder that names a schema's files and options.

mod stages;

use std::path::{Path, PathBuf};

use crate::amend::Hint;
use crate::input::is_snapshot;
use crate::{Compiled, Diagnostics, Limits, Patch, Sources, Span, XsdVersion, print};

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
    // The settings file and the command line fill in the others.
    #[doc(hidden)]
    pub overlays: Vec<PathBuf>,
    #[doc(hidden)]
    pub catalogs: Vec<PathBuf>,
    #[doc(hidden)]
    pub patches: Vec<Patch>,
    #[doc(hidden)]
    pub hints: Vec<Hint>,
    #[doc(hidden)]
    pub version: XsdVersion,
    #[doc(hidden)]
    pub repair: bool,
    #[doc(hidden)]
    pub acknowledged: Vec<(String, Span)>,
    #[doc(hidden)]
    pub limits: Limits,
    /// Whether the schema also declares the wrappers of rpc messages, and snapshots keep operations.
    #[doc(hidden)]
    pub operations: bool,
    /// The settings file, for the spans of patches and acknowledgements.
    #[doc(hidden)]
    pub sources: Sources,
}

#[derive(Debug, Clone)]
enum Input {
    Schema(PathBuf),
    Text(PathBuf, String),
    Fragments(PathBuf),
    /// A snapshot that begins after so many lines of its file.
    Snapshot(PathBuf, usize),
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

    /// Reads the schema as this version of XSD. The default is 1.0, and version 1.1 needs the
    /// feature `xsd11`.
    #[must_use]
    pub fn xsd_version(mut self, version: XsdVersion) -> Self {
        self.version = version;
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
    pub fn hint(mut self, type_name: impl Into<String>, text: impl Into<String>) -> Self {
        let (type_name, text, span) = (type_name.into(), text.into(), Span::NOWHERE);
        self.hints.push(Hint {
            type_name,
            text,
            span,
        });
        self
    }

    /// Accepts a slightly invalid schema, as Xerces does by default. Each repair is a warning until
    /// it is [acknowledged](Compiler::acknowledge).
    #[must_use]
    pub fn repair(mut self, repair: bool) -> Self {
        self.repair = repair;
        self
    }

    /// Silences a repair: `rule:Declaration` for one declaration, or `rule` for all. The rule
    /// `missing-file` accepts an include or import whose file is not there.
    #[must_use]
    pub fn acknowledge(mut self, repair: impl Into<String>) -> Self {
        self.acknowledged.push((repair.into(), Span::NOWHERE));
        self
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
}

/// What the settings file and the command line need.
#[doc(hidden)]
impl Compiler {
    pub fn has_inputs(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// Reads `paths`, if there are any, instead of the inputs so far. They are fragments if
    /// `fragments` says so, or if any of those they replace were.
    #[must_use]
    pub fn replace_inputs(mut self, paths: &[PathBuf], mut fragments: bool) -> Self {
        if let [path] = paths
            && is_snapshot(path)
        {
            return self.snapshot_after(path, 0);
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

    /// Reads only the snapshot that begins after so many lines of a file.
    #[must_use]
    pub fn snapshot_after(self, path: &Path, lines_before: usize) -> Self {
        // A snapshot has been repaired and patched already, and names its version of XSD.
        Self {
            inputs: vec![Input::Snapshot(path.into(), lines_before)],
            limits: self.limits,
            operations: self.operations,
            ..Self::new()
        }
    }

    /// Compiles the schema, and also gives the text of its snapshot.
    pub fn compile_and_snapshot(&self) -> Result<(Compiled, String), Diagnostics> {
        self.run(|loader, _| loader.snapshot())
    }

    /// Compiles the schema, and also gives it as one document of ordinary XSD.
    pub fn compile_and_print(&self) -> Result<(Compiled, String), Diagnostics> {
        let first = self.inputs.first().map(|input| match input {
            Input::Schema(path)
            | Input::Text(path, _)
            | Input::Fragments(path)
            | Input::Snapshot(path, _) => path.as_path(),
        });
        let folder = first.and_then(|path| {
            if path.is_dir() {
                Some(path)
            } else {
                path.parent()
            }
        });
        self.run(|loader, found| print::print(loader, folder.unwrap_or("".as_ref()), found))
    }
}
