//! The methods with which a build script fills in the settings.

use std::path::{Path, PathBuf};

use xsdc_compiler::{Compiler, Limits, Patch, XsdVersion};

use crate::Config;

impl Config {
    /// A configuration with no schema yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a schema file, a WSDL file, or the `.xsd` files in a folder and below.
    pub fn schema(self, path: impl Into<PathBuf>) -> Self {
        self.with_compiler(|compiler| compiler.schema(path))
    }

    /// Reads the schema as this version of XSD. The default is 1.0. Version 1.1 needs the feature
    /// `xsd11`, both of this crate and of `xsdc-runtime`.
    pub fn xsd_version(self, version: XsdVersion) -> Self {
        self.with_compiler(|compiler| compiler.xsd_version(version))
    }

    /// Adds a saved page that mixes declarations with prose, or a folder of such pages.
    pub fn fragments(self, path: impl Into<PathBuf>) -> Self {
        self.with_compiler(|compiler| compiler.fragments(path))
    }

    /// Adds a schema file or folder whose declarations count only where no other file has one of
    /// the same name.
    pub fn overlay(self, path: impl Into<PathBuf>) -> Self {
        self.with_compiler(|compiler| compiler.overlay(path))
    }

    /// Adds an OASIS XML catalog, which maps locations and namespaces to local files.
    pub fn catalog(self, path: impl Into<PathBuf>) -> Self {
        self.with_compiler(|compiler| compiler.catalog(path))
    }

    /// Changes a declaration without touching its file.
    pub fn patch(self, patch: Patch) -> Self {
        self.with_compiler(|compiler| compiler.patch(patch))
    }

    /// Adds `text` to the error for a child that the named type declares, but not in that place or
    /// not that often.
    pub fn hint(self, type_name: impl Into<String>, text: impl Into<String>) -> Self {
        self.with_compiler(|compiler| compiler.hint(type_name, text))
    }

    /// Accepts a slightly invalid schema, as Xerces does by default. Each repair is a warning until
    /// it is [acknowledged](Config::acknowledge).
    pub fn repair(self, repair: bool) -> Self {
        self.with_compiler(|compiler| compiler.repair(repair))
    }

    /// Silences a repair: `rule:Declaration` for one declaration, or `rule` for all.
    pub fn acknowledge(self, repair: impl Into<String>) -> Self {
        self.with_compiler(|compiler| compiler.acknowledge(repair))
    }

    /// Replaces the limits on the size of the schema.
    pub fn limits(self, limits: Limits) -> Self {
        self.with_compiler(|compiler| compiler.limits(limits))
    }

    /// Adds a file of Schematron rules, or an XSD that has rules in its annotations. Generated code
    /// checks them whenever it reads, writes or validates a document. This needs the feature
    /// `schematron`, both of this crate and of `xsdc-runtime`.
    pub fn rules(mut self, path: impl Into<PathBuf>) -> Self {
        self.rules.push(path.into());
        self
    }

    /// Keeps only the patterns of this phase, in the rule files that have it.
    pub fn phase(mut self, name: impl Into<String>) -> Self {
        self.phases.push(name.into());
        self
    }

    /// Lets `document()` in the rules find this file by its name, wherever it lies.
    pub fn code_list(mut self, path: impl Into<PathBuf>) -> Self {
        self.code_lists.push(path.into());
        self
    }

    /// Makes the assertion, rule or pattern with this `id` an `"error"`, a `"warning"` or `"info"`,
    /// or turns it `"off"`.
    pub fn severity(mut self, id: impl Into<String>, level: impl Into<String>) -> Self {
        self.severities.push((id.into(), level.into()));
        self
    }

    /// Gives a type, or `Type::member`, another Rust name. Either part of `from` may be the
    /// schema's name or the Rust name it would have had.
    ///
    /// `"mod cbc"` renames a module. With a `*` it is a rule for all types whose Rust names fit, so
    /// `rename("*Type", "*")` drops a suffix.
    pub fn rename(mut self, from: impl Into<String>, to: impl Into<String>) -> Self {
        self.renames.push((from.into(), to.into()));
        self
    }

    /// Adds `text` to the documentation of a type, or of `Type::member`, named as for
    /// [`rename`](Self::rename). Blank lines part its paragraphs, and backticks mark code.
    pub fn document(mut self, target: impl Into<String>, text: impl Into<String>) -> Self {
        self.docs.push((target.into(), text.into()));
        self
    }

    /// Keeps this global element or type and all it reaches. Without roots, everything is kept.
    pub fn root(mut self, name: impl Into<String>) -> Self {
        self.roots.push(name.into());
        self
    }

    /// Also generates the SOAP operations of WSDL files, in a module `operations`. The crate needs
    /// the feature `soap` of `xsdc-runtime`.
    pub fn operations(mut self, operations: bool) -> Self {
        self.operations = operations;
        self
    }

    /// Generates only the operations that are named in this way, and the types that they reach.
    /// `Binding/name` picks that of one binding.
    pub fn operation(mut self, name: impl Into<String>) -> Self {
        self.only_operations.push(name.into());
        self
    }

    /// Adds a derive macro, by its path, to every generated type.
    pub fn derive(mut self, path: impl Into<String>) -> Self {
        self.derives.push(path.into());
        self
    }

    /// Adds derive macros, by their paths with commas between them, to one type or to all that fit a
    /// rule. Both are named as for [`rename`](Self::rename).
    pub fn derive_for(mut self, types: impl Into<String>, paths: impl Into<String>) -> Self {
        self.type_derives.push((types.into(), paths.into()));
        self
    }

    /// Makes a trait called `name` for the fields of a group, an attribute group or a complex type.
    /// Every struct that has those fields implements it.
    pub fn trait_for(mut self, source: impl Into<String>, name: impl Into<String>) -> Self {
        self.traits.push((source.into(), name.into()));
        self
    }

    /// Leaves out a type's conversions from its value, its iteration and the methods for the fields
    /// of its base, so that you can write your own. It is named as for [`rename`](Self::rename).
    pub fn plain(mut self, name: impl Into<String>) -> Self {
        self.plain.push(name.into());
        self
    }

    /// Implements serde's traits. The crate needs the feature `serde` of `xsdc-runtime`.
    pub fn serde(mut self, serde: bool) -> Self {
        self.serde = serde;
        self
    }

    /// Uses the Rust type at an absolute `path` for a schema type, instead of generating one.
    pub fn map_type(mut self, name: impl Into<String>, path: impl Into<String>) -> Self {
        self.mapped_types.push((name.into(), path.into()));
        self
    }

    /// Uses the types that another crate generated for `namespace`, in the module at `path`.
    pub fn map_namespace(mut self, namespace: impl Into<String>, path: impl Into<String>) -> Self {
        self.mapped_namespaces.push((namespace.into(), path.into()));
        self
    }

    /// Leaves out `#[non_exhaustive]`, so that a schema that grows breaks dependent crates.
    pub fn exhaustive(mut self, exhaustive: bool) -> Self {
        self.exhaustive = exhaustive;
        self
    }

    /// Names the generated file. A build script takes only the last part of the path, and puts the
    /// file in `OUT_DIR`. The default there is `schema.rs`.
    pub fn out(mut self, path: impl Into<PathBuf>) -> Self {
        self.out = Some(path.into());
        self
    }

    /// Also writes a JSON Schema of the documents' JSON form, for the elements among the
    /// [roots](Self::root), or else for all. Like [`out`](Self::out), a build script puts it in
    /// `OUT_DIR`. This needs the feature `json-schema`.
    pub fn json_schema(mut self, path: impl Into<PathBuf>) -> Self {
        self.json_schema = Some(path.into());
        self
    }

    /// Keeps the Rust names recorded in this file. `xsdc generate` writes it; a build script only
    /// reads it.
    pub fn lock(mut self, path: impl Into<PathBuf>) -> Self {
        *self.own_lock() = Some(path.into());
        self
    }
}

/// What the command line needs.
#[doc(hidden)]
impl Config {
    pub fn with_compiler(mut self, change: impl FnOnce(Compiler) -> Compiler) -> Self {
        self.compiler = change(self.compiler);
        self
    }

    /// Takes the Rust options and the lock of another version of the schema.
    pub fn with_options_of(self, other: &Self) -> Self {
        // Rules are borrowed too, but only by a version that says nothing of its own about them.
        let rules = if self.has_rules() || self.recorded_rules.is_some() {
            &self
        } else {
            other
        };
        Self {
            rules: rules.rules.clone(),
            phases: rules.phases.clone(),
            code_lists: rules.code_lists.clone(),
            severities: rules.severities.clone(),
            recorded_rules: rules.recorded_rules.clone(),
            compiler: self.compiler,
            out: self.out,
            snapshot: self.snapshot,
            borrows_options: true,
            ..other.clone().lent()
        }
    }

    pub fn borrows_options(&self) -> bool {
        self.borrows_options
    }

    pub fn compiler(&self) -> Compiler {
        let mut compiler = self.compiler.clone();
        compiler.operations = self.has_operations();
        compiler
    }

    /// Writes the Rust to `out`, and none of the other files but the lock.
    pub fn only_out(self, out: impl Into<PathBuf>) -> Self {
        let (snapshot, json_schema) = (None, None);
        Self {
            snapshot,
            json_schema,
            ..self.out(out)
        }
    }

    pub fn snapshot_path(&self) -> Option<&Path> {
        self.snapshot.as_deref()
    }
}
