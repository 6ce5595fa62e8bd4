//! Finds, reads and remembers schema documents. It never opens a connection.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use xsdc_runtime::Error;
use xsdc_runtime::internal::xml;

use super::catalog::{Answer, Catalog};
use super::uri::Place;
use super::{Document, PAGE_EXTENSIONS, PAGES_HINT, files};
use crate::{Diagnostic, FileId, Limits, Sources, Span};

/// Why an included or imported document is not there.
#[derive(Debug, Clone)]
pub enum NotLoaded {
    /// Nothing was found, for this reason. XSD lets a schema go on without the document.
    Missing(String),
    /// A file was found but cannot be used.
    Broken(Diagnostic),
}

/// Reads each file once.
#[derive(Debug, Default)]
pub struct Loader {
    limits: Limits,
    sources: Sources,
    roots: Vec<FileId>,
    /// By canonical path.
    files: HashMap<PathBuf, FileId>,
    documents: HashMap<FileId, Rc<Document>>,
    catalog_files: Vec<PathBuf>,
    catalogs: HashMap<PathBuf, Rc<Catalog>>,
}

impl Loader {
    /// A loader that has read nothing yet.
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            ..Self::default()
        }
    }

    /// A loader whose spans can also point into `sources`.
    pub(crate) fn with_sources(limits: &Limits, sources: Sources) -> Self {
        Self {
            sources,
            ..Self::new(limits)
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

    /// Adds text as a root, as if it stood in a file at `path`.
    pub fn add_text(&mut self, path: impl Into<PathBuf>, text: &str) -> Rc<Document> {
        let path = path.into();
        let document = self.register(&path, text.into());
        let file = self.remember(&path, document);
        self.roots.push(file);
        self.document(file)
    }

    /// Adds a schema file, or those in a folder, as roots, and returns the new ones.
    pub fn add_path(&mut self, path: &Path) -> Result<Vec<FileId>, Diagnostic> {
        let mut added = Vec::new();
        if path.is_dir() {
            let mut paths = self.expand(path, &["xsd"])?;
            paths.retain(|path| !self.has_read(path));
            for path in paths {
                added.push(self.load(&path)?.file);
            }
            added = self.entry_points(added);
        } else if super::is_snapshot(path) {
            added = self.add_snapshot(path)?;
        } else {
            added.push(self.load(path)?.file);
            added.retain(|file| !self.roots.contains(file));
        }
        self.roots.extend(&added);
        Ok(added)
    }

    pub(crate) fn add_root(&mut self, path: &Path, document: Document) -> FileId {
        let file = self.remember(path, document);
        self.roots.push(file);
        file
    }

    pub(crate) fn has_read(&self, path: &Path) -> bool {
        self.files.contains_key(&identity(path))
    }

    /// Adds a catalog, to be asked after those added before.
    pub fn add_catalog(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.catalog(path)?;
        self.catalog_files.push(path.into());
        Ok(())
    }

    /// Finds the document for an include or import in `from`: by its location in the catalogs,
    /// then as a local file, then by its namespace in the catalogs.
    pub fn locate(
        &mut self,
        from: &Document,
        location: Option<&str>,
        namespace: Option<&str>,
    ) -> Result<Rc<Document>, NotLoaded> {
        let mut reason = "no location is given, and no catalog lists the namespace".to_owned();
        let mut places = Vec::new();
        if let Some(location) = location {
            let base = self
                .sources
                .get(from.file)
                .map_or(Path::new(""), |file| file.0);
            let direct = Place::File(base.into()).join(location);
            places.push(self.look_up(location)?.unwrap_or(direct));
        }
        if let Some(namespace) = namespace {
            places.extend(self.look_up(namespace)?);
        }
        for place in places {
            reason = match place {
                // Only regular files: a device or a pipe could keep us waiting for ever.
                Place::File(path) if path.is_file() || self.has_read(&path) => {
                    return self.load(&path).map_err(NotLoaded::Broken);
                }
                Place::File(path) => {
                    self.sources.watch(&path);
                    format!("there is no file `{}`", path.display())
                }
                Place::Remote(url) => {
                    format!("`{url}` is never fetched; map it to a local file with a catalog")
                }
            };
        }
        Err(NotLoaded::Missing(reason))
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
            return Err(match files::list(path, PAGE_EXTENSIONS) {
                Ok(pages) if !pages.is_empty() => error.note(PAGES_HINT),
                _ => error,
            });
        }
        Ok(found)
    }

    fn load(&mut self, path: &Path) -> Result<Rc<Document>, Diagnostic> {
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
        Err(Diagnostic::error("encoding", shown.span_of(&error), error.message()))
    }

    pub(super) fn register(&mut self, path: &Path, text: String) -> Document {
        let text = Arc::new(text);
        let file = self.sources.share(path.into(), Arc::clone(&text));
        Document::new(file, text, &self.limits)
    }

    fn catalog(&mut self, path: &Path) -> Result<Rc<Catalog>, Diagnostic> {
        let identity = identity(path);
        if let Some(catalog) = self.catalogs.get(&identity) {
            return Ok(Rc::clone(catalog));
        }
        let catalog = Rc::new(Catalog::read(&self.read(path, xml::decode)?.simplified(), path)?);
        self.catalogs.insert(identity, Rc::clone(&catalog));
        Ok(catalog)
    }

    fn look_up(&mut self, identifier: &str) -> Result<Option<Place>, NotLoaded> {
        let mut pending: Vec<PathBuf> = self.catalog_files.iter().rev().cloned().collect();
        let mut asked = HashSet::default();
        while let Some(path) = pending.pop() {
            if !asked.insert(identity(&path)) {
                continue;
            }
            let catalog = self.catalog(&path).map_err(NotLoaded::Broken)?;
            let further = match catalog.look_up(identifier) {
                Answer::Found(place) => return Ok(Some(place)),
                Answer::Next(catalogs) => catalogs,
                Answer::Delegated(catalogs) => {
                    pending.clear();
                    catalogs
                }
            };
            // The standard has a resolver pass over catalogs that it cannot get.
            for place in further.into_iter().rev() {
                match place {
                    Place::File(path) if path.is_file() => pending.push(path),
                    Place::File(path) => self.sources.watch(&path),
                    Place::Remote(_) => {}
                }
            }
        }
        Ok(None)
    }
}

/// The same for every way to spell one file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
