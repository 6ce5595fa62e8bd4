//! Finds the file that an include or import names, with the help of catalogs.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashSet;
use xsdc_engine::xml;

use super::catalog::{Answer, Catalog};
use super::loader::identity;
use super::uri::Address;
use super::{Document, Loader, files};
use crate::{Diagnostic, Span};

/// Why an included or imported document is not there.
#[derive(Debug, Clone)]
pub enum NotLoaded {
    /// Nothing was found, for this reason. XSD lets a schema go on without the document.
    Missing(String),
    /// A file was found but cannot be used.
    Broken(Diagnostic),
}

impl Loader {
    /// Adds a catalog, by its path or its `file:` address, to be asked after those added before.
    pub fn add_catalog(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let path = match path
            .to_str()
            .map(|text| (text, Address::File("".into()).join(text)))
        {
            Some((text, Address::File(file))) if text.to_lowercase().starts_with("file:") => file,
            _ => path.into(),
        };
        let catalog = self.read_catalog(&path)?;
        self.catalogs.insert(identity(&path), Some(catalog));
        self.catalog_files.push(path);
        Ok(())
    }

    /// Finds the document for an include or import in `from`: by its location in the catalogs,
    /// then as a local file, then by its namespace in the catalogs, and last as Windows would.
    pub fn locate(
        &mut self,
        from: &Document,
        location: Option<&str>,
        namespace: Option<&str>,
    ) -> Result<Rc<Document>, NotLoaded> {
        let (path, _) = self.find(from, location, namespace)?;
        self.open(&path, location)
    }

    /// Like [`Loader::locate`], with a warning at `span` if the location works only on Windows.
    pub(crate) fn locate_at(
        &mut self,
        span: Span,
        location: Option<&str>,
        namespace: Option<&str>,
    ) -> Result<Rc<Document>, NotLoaded> {
        let (path, fault) = self.find(&self.document(span.file), location, namespace)?;
        if let Some(fault) = fault {
            let message = format!("this location {fault}, which other tools may not accept");
            let warning = Diagnostic::warning("windows-location", span, message);
            (self.warnings).push(warning.note(format!("read as `{}`", path.display())));
        }
        self.open(&path, location)
    }

    fn open(&mut self, path: &Path, location: Option<&str>) -> Result<Rc<Document>, NotLoaded> {
        let document = self.load(path).map_err(NotLoaded::Broken)?;
        match location.and_then(|location| location.split_once('#')) {
            Some((_, id)) => self.inline_schema(document, id),
            None => Ok(document),
        }
    }

    /// The file, and what is wrong with the way that the location spells it.
    fn find(
        &mut self,
        from: &Document,
        location: Option<&str>,
        namespace: Option<&str>,
    ) -> Result<(PathBuf, Option<&'static str>), NotLoaded> {
        let mut places = Vec::new();
        places.extend(location.map(|location| self.place_of(from, location)));
        if let Some(namespace) = namespace {
            // Java's tools give a namespace to the catalogs as a public identifier.
            let listed = self.look_up(namespace, false);
            places.extend(listed.or_else(|| self.look_up(namespace, true)));
        }
        let mut reason = "no location is given, and no catalog lists the namespace".to_owned();
        for place in places {
            reason = match place {
                // Only regular files: a device or a pipe could keep us waiting for ever.
                Address::File(path) if path.is_file() || self.has_read(&path) => {
                    return Ok((path, None));
                }
                Address::File(path) => {
                    self.sources_mut().watch(&path);
                    format!("there is no file `{}`", path.display())
                }
                Address::Remote(url) => {
                    format!("`{url}` is never fetched; map it to a local file with a catalog")
                }
            };
        }
        let slashed = location.map(|location| location.replace('\\', "/"));
        let Some(Address::File(path)) = slashed.map(|location| self.place_of(from, &location))
        else {
            return Err(NotLoaded::Missing(reason));
        };
        if path.is_file() {
            return Ok((path, Some("has backslashes")));
        }
        match &files::in_any_case(&path)[..] {
            [] => Err(NotLoaded::Missing(reason)),
            [only] => Ok((only.clone(), Some("differs from the file's name in case"))),
            [one, other, ..] => Err(NotLoaded::Missing(format!(
                "{reason}, and both `{}` and `{}` differ from it only in case",
                one.display(),
                other.display()
            ))),
        }
    }

    fn place_of(&mut self, from: &Document, location: &str) -> Address {
        let listed = self.look_up(location, location.starts_with("urn:publicid:"));
        listed.unwrap_or_else(|| Address::File(self.path_of(from.file).into()).join(location))
    }

    fn look_up(&mut self, identifier: &str, is_public: bool) -> Option<Address> {
        let named = self.catalog_files.iter().rev();
        let mut pending: Vec<_> = named
            .map(|path| (Address::File(path.clone()), Span::NOWHERE))
            .collect();
        let mut asked = HashSet::default();
        while let Some((place, entry)) = pending.pop() {
            let catalog = self.catalog(&place, entry);
            let Some(catalog) = catalog.filter(|catalog| asked.insert(Rc::as_ptr(catalog))) else {
                continue;
            };
            let further = match catalog.look_up(identifier, is_public) {
                Answer::Found(place) => return Some(place),
                Answer::Next(catalogs) => catalogs,
                Answer::Delegated(catalogs) => {
                    pending.clear();
                    catalogs
                }
            };
            pending.extend(further.into_iter().rev());
        }
        None
    }

    /// The catalog that `entry` names. The standard has a resolver pass over one that it cannot use.
    fn catalog(&mut self, place: &Address, entry: Span) -> Option<Rc<Catalog>> {
        let (key, name) = match place {
            Address::File(path) => (identity(path), path.display().to_string()),
            Address::Remote(url) => (url.into(), url.clone()),
        };
        if let Some(known) = self.catalogs.get(&key) {
            return known.clone();
        }
        let read = match place {
            Address::File(path) if path.is_file() => {
                let read = self.read_catalog(path);
                read.map_err(|error| (error.span, error.message))
            }
            Address::File(path) => {
                self.sources_mut().watch(path);
                Err((Span::NOWHERE, "there is no such file".into()))
            }
            Address::Remote(_) => {
                Err((Span::NOWHERE, "nothing is fetched from the network".into()))
            }
        };
        let catalog = read.map_err(|(fault, reason)| {
            let message = format!("the catalog `{name}` is passed over: {reason}");
            let warning = Diagnostic::warning("catalog", entry, message);
            self.warnings.push(warning.related(fault, "here"));
        });
        self.catalogs.entry(key).or_insert(catalog.ok()).clone()
    }

    fn read_catalog(&mut self, path: &Path) -> Result<Rc<Catalog>, Diagnostic> {
        let document = self.read(path, xml::decode)?.simplified();
        Catalog::read(&document, path).map(Rc::new)
    }
}
