//! Finds, reads and remembers schema documents. It never opens a connection.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::catalog::{Answer, Catalog};
use super::uri::Place;
use super::{Document, files};
use crate::{Diagnostic, Limits, Sources, Span};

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
    roots: Vec<Rc<Document>>,
    /// By canonical path.
    documents: HashMap<PathBuf, Rc<Document>>,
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

    /// The limits it was made with.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Every file read so far.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Gives up the files that were read.
    pub fn into_sources(self) -> Sources {
        self.sources
    }

    /// The documents that the user named, as ordinary XSD. One file is always the same `Rc`.
    pub fn roots(&self) -> Vec<Rc<Document>> {
        self.roots.clone()
    }

    /// Adds text as a root, as if it stood in a file at `path`.
    pub fn add_text(&mut self, path: impl Into<PathBuf>, text: &str) -> Rc<Document> {
        let path = path.into();
        let document = Rc::new(self.document(&path, text.into()));
        self.documents.insert(identity(&path), Rc::clone(&document));
        self.roots.push(Rc::clone(&document));
        document
    }

    /// Adds a schema file, or those in a folder, as roots.
    pub fn add_path(&mut self, path: &Path) -> Result<(), Diagnostic> {
        for path in self.expand(path, &["xsd"])? {
            let document = self.load(&path)?;
            if !self.roots.iter().any(|root| root.file == document.file) {
                self.roots.push(document);
            }
        }
        Ok(())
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
                Place::File(path) if self.holds(&path) || path.is_file() => {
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

    fn holds(&self, path: &Path) -> bool {
        self.documents.contains_key(path)
    }

    fn expand(&mut self, path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Diagnostic> {
        if !path.is_dir() {
            return Ok(vec![path.into()]);
        }
        self.sources.watch(path);
        let found = files::list(path, extensions);
        let found = found.map_err(|error| Diagnostic::io("read", path, &error))?;
        if found.is_empty() {
            let (folder, kinds) = (path.display(), extensions.join(", ."));
            let message = format!("the folder `{folder}` holds no schema (.{kinds})");
            return Err(Diagnostic::usage(Span::BUILT_IN, message));
        }
        Ok(found)
    }

    fn load(&mut self, path: &Path) -> Result<Rc<Document>, Diagnostic> {
        let identity = identity(path);
        if let Some(document) = self.documents.get(&identity) {
            return Ok(Rc::clone(document));
        }
        let document = Rc::new(self.read_xml(path)?);
        self.documents.insert(identity, Rc::clone(&document));
        Ok(document)
    }

    fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        // Spans count bytes in 32 bits, and decoding can triple the length.
        let limit = self.limits.schema_size.min(u32::MAX as usize / 3);
        let bytes = files::read(path, limit);
        let bytes = bytes.map_err(|error| Diagnostic::io("read", path, &error))?;
        if bytes.len() > limit {
            let file = path.display();
            let message = format!("`{file}` is larger than the limit `schema-size`, {limit} bytes");
            return Err(Diagnostic::error("limit", Span::BUILT_IN, message));
        }
        Ok(bytes)
    }

    fn read_xml(&mut self, path: &Path) -> Result<Document, Diagnostic> {
        let bytes = self.read_bytes(path)?;
        match String::from_utf8(bytes) {
            Ok(text) => Ok(self.document(path, text)),
            Err(error) => {
                self.sources.watch(path);
                let message = format!("`{}` cannot be decoded: {error}", path.display());
                Err(Diagnostic::error("encoding", Span::BUILT_IN, message))
            }
        }
    }

    fn document(&mut self, path: &Path, text: String) -> Document {
        let file = self.sources.add(path.into(), text.clone());
        Document::new(file, text, &self.limits)
    }

    fn catalog(&mut self, path: &Path) -> Result<Rc<Catalog>, Diagnostic> {
        let identity = identity(path);
        if let Some(catalog) = self.catalogs.get(&identity) {
            return Ok(Rc::clone(catalog));
        }
        let catalog = Rc::new(Catalog::read(&self.read_xml(path)?, path)?);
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
            pending.extend(further.into_iter().rev().filter_map(|place| match place {
                Place::File(path) if path.is_file() => Some(path),
                _ => None,
            }));
        }
        Ok(None)
    }
}

/// The same for every way to spell one file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
