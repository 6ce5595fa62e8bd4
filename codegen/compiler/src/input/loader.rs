//! Reads and remembers schema documents. It never opens a connection.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use xsdc_engine::Error;
use xsdc_engine::xml;

use super::catalog::Catalog;
use super::uri::{Address, escape_segment, relative_reference};
use super::{Document, PAGE_EXTENSIONS, PAGES_HINT, files};
use crate::{Diagnostic, FileId, Limits, Sources, Span, XsdVersion};

/// Reads each file once.
#[derive(Debug, Default)]
pub struct Loader {
    pub(crate) version: XsdVersion,
    /// Whether the schema also declares what SOAP operations need.
    pub(crate) with_operations: bool,
    limits: Limits,
    sources: Sources,
    pub(super) roots: Vec<FileId>,
    /// The WSDL files that were named, and those that they import.
    pub(crate) wsdl_files: Vec<FileId>,
    /// An error only if no other input has a schema either, since it may import them by address.
    pub(crate) wsdl_without_schema: Option<Diagnostic>,
    /// By canonical path.
    files: HashMap<PathBuf, FileId>,
    documents: HashMap<FileId, Rc<Document>>,
    /// The catalogs that the user named.
    pub(super) catalog_files: Vec<PathBuf>,
    /// By canonical path; `None` for one that cannot be used.
    pub(super) catalogs: HashMap<PathBuf, Option<Rc<Catalog>>>,
    /// For each WSDL file that has been opened, the schemas in it.
    pub(super) inline_schemas: HashMap<FileId, Vec<InlineSchema>>,
    /// The base of each schema in a WSDL file, from the `xml:base` attributes around it.
    pub(super) inherited_bases: HashMap<FileId, Address>,
    /// The documents of snapshots, whose locations are resolved already.
    pub(super) relinked: HashSet<FileId>,
    /// What was amiss with the files but did not stop the loading.
    pub warnings: Vec<Diagnostic>,
    /// The files that the schema needs and lacks.
    pub(crate) missing: Vec<MissingFile>,
}

/// A schema that stands in a WSDL file.
#[derive(Debug, Clone)]
pub(super) struct InlineSchema {
    /// It has an id of its own among the sources, with the WSDL file's path and text.
    pub file: FileId,
    /// What follows `#` in its address: its `id`, or else `types1`, `types2` and so on.
    pub id: String,
}

/// An include or import for which no file was found.
#[derive(Debug, Clone)]
pub(crate) struct MissingFile {
    /// The location as it is written, or else the namespace.
    pub name: String,
    pub reason: String,
    pub span: Span,
}

impl Loader {
    /// A loader whose spans can also point into `sources`.
    pub fn new(limits: &Limits, sources: Sources) -> Self {
        Self {
            limits: limits.clone(),
            sources,
            ..Self::default()
        }
    }

    /// The limits it was made with.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Every file read so far.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The path of the file that a document was read from.
    pub(crate) fn path_of(&self, file: FileId) -> &Path {
        self.sources
            .get(file)
            .map_or(Path::new(""), |(path, _)| path)
    }

    /// What follows `#` in the address of a schema that stands in a WSDL file.
    pub(crate) fn inline_id(&self, file: FileId) -> Option<&str> {
        let mut schemas = self.inline_schemas.values().flatten();
        Some(&schemas.find(|schema| schema.file == file)?.id)
    }

    /// The location that finds a document from a file in `folder`.
    pub(crate) fn address(&self, file: FileId, folder: &Path) -> String {
        let fragment = self
            .inline_id(file)
            .map(|id| format!("#{}", escape_segment(id)));
        relative_reference(folder, self.path_of(file)) + &fragment.unwrap_or_default()
    }

    pub(super) fn sources_mut(&mut self) -> &mut Sources {
        &mut self.sources
    }

    /// Gives up the files that were read.
    pub fn into_sources(self) -> Sources {
        self.sources
    }

    /// The documents that the user named, as ordinary XSD. One file is always the same `Rc`.
    pub fn roots(&self) -> Vec<Rc<Document>> {
        self.roots.iter().map(|&file| self.document(file)).collect()
    }

    pub(crate) fn move_first_roots_last(&mut self, count: usize) {
        self.roots.rotate_left(count);
    }

    pub(crate) fn root_files(&self) -> Vec<FileId> {
        self.roots.clone()
    }

    /// The present state of a schema file that has been loaded.
    pub(crate) fn document(&self, file: FileId) -> Rc<Document> {
        Rc::clone(&self.documents[&file])
    }

    /// From now on `document` stands for its file.
    pub(crate) fn replace(&mut self, document: Document) {
        self.documents.insert(document.file, Rc::new(document));
    }

    pub(crate) fn add_root(&mut self, path: &Path, document: Document) -> FileId {
        let file = self.remember(path, document);
        self.roots.push(file);
        file
    }

    pub(crate) fn has_read(&self, path: &Path) -> bool {
        self.files.contains_key(&identity(path))
    }

    /// The files in a folder, or else the path itself.
    pub(crate) fn expand(
        &mut self,
        path: &Path,
        extensions: &[&str],
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        if !path.is_dir() {
            return Ok(vec![path.into()]);
        }
        self.sources.watch(path);
        let found = files::list(path, extensions);
        let found = found.map_err(|error| Diagnostic::io("read", path, &error))?;
        if found.is_empty() {
            let (folder, kinds) = (path.display(), extensions.join(", ."));
            let message = format!("the folder `{folder}` holds no schema (.{kinds})");
            let error = Diagnostic::usage(Span::NOWHERE, message);
            let holds = |kinds| files::list(path, kinds).is_ok_and(|files| !files.is_empty());
            return Err(match () {
                () if holds(&["wsdl"]) => error.note("to read a WSDL file, name the file itself"),
                () if holds(PAGE_EXTENSIONS) => error.note(PAGES_HINT),
                () => error,
            });
        }
        Ok(found)
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<Rc<Document>, Diagnostic> {
        if let Some(&file) = self.files.get(&identity(path)) {
            return Ok(self.document(file));
        }
        let document = self.read(path, xml::decode)?;
        let file = self.remember(path, document);
        Ok(self.document(file))
    }

    pub(super) fn remember(&mut self, path: &Path, document: Document) -> FileId {
        let file = document.file;
        self.files.insert(identity(path), file);
        self.replace(document.simplified());
        file
    }

    pub(super) fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        // Spans count bytes in 32 bits, and decoding can triple the length.
        let limit = self.limits.schema_size.min(u32::MAX as usize / 3);
        let bytes = files::read(path, limit);
        let bytes = bytes.map_err(|error| {
            let error = Diagnostic::io("read", path, &error);
            match path.starts_with("http:") || path.starts_with("https:") {
                true => {
                    error.note("nothing is fetched from the network; save the file and name that")
                }
                false => error,
            }
        })?;
        if bytes.len() > limit {
            let file = path.display();
            let message = format!("`{file}` is larger than the limit `schema-size`, {limit} bytes");
            return Err(Diagnostic::error("limit", Span::NOWHERE, message));
        }
        Ok(bytes)
    }

    pub(crate) fn read(
        &mut self,
        path: &Path,
        decode: fn(&[u8]) -> Result<String, Error>,
    ) -> Result<Document, Diagnostic> {
        let bytes = self.read_bytes(path)?;
        let error = match decode(&bytes) {
            Ok(text) => return Ok(self.register(path, text)),
            Err(error) => error,
        };
        let shown = self.register(path, String::from_utf8_lossy(&bytes).into());
        Err(Diagnostic::error(
            "encoding",
            shown.span_of(&error),
            error.message(),
        ))
    }

    pub(super) fn register(&mut self, path: &Path, text: String) -> Document {
        let text = Arc::new(text);
        let file = self.sources.share(path.into(), Arc::clone(&text));
        Document::new(file, text, &self.limits)
    }
}

/// The same for every way to spell one file.
pub(super) fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
