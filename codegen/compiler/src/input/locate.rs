//! Finds the file that an include or import names, with the help of catalogs.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashSet;
use roxmltree::Node;
use xsdc_engine::xml;

use super::catalog::{Answer, Catalog, Family};
use super::loader::identity;
use super::uri::{Address, fragment, path_or_file_address};
use super::{Document, Loader, files, markup};
use crate::{Diagnostic, FileId, Span};

/// What an include or import says about the document that it wants.
pub(crate) struct Locator<'a> {
    pub location: Option<&'a str>,
    pub namespace: Option<&'a str>,
    /// The `xml:base` attributes that hold there, outermost first.
    pub bases: Vec<&'a str>,
}

impl<'a> Locator<'a> {
    /// For an include or import of XSD or of WSDL.
    pub fn of(link: Node<'a, '_>) -> Self {
        Self {
            location: link
                .attribute("schemaLocation")
                .or(link.attribute("location")),
            namespace: link.attribute("namespace"),
            bases: markup::bases(link),
        }
    }

    /// What the user calls the document.
    pub fn name(&self) -> &'a str {
        self.location.or(self.namespace).unwrap_or_default()
    }
}

/// Why an included or imported document is not there.
#[derive(Debug, Clone)]
pub(crate) enum NotLoaded {
    /// A local file is named, and is not there.
    Missing(String),
    /// No local file is named: there is only a remote address or a namespace.
    Elsewhere(String),
    /// A file was found but cannot be used.
    Broken(Diagnostic),
}

/// An address, and what follows `#` in it.
type Place = (Address, Option<String>);

/// The file for a [`Locator`].
struct Found {
    path: PathBuf,
    fragment: Option<String>,
    /// The rule and message of a warning about the way to it.
    caveat: Option<(&'static str, String)>,
}

impl Loader {
    /// Adds a catalog, by its path or its `file:` address, to be asked after those added before.
    pub fn add_catalog(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let path = path_or_file_address(path);
        let catalog = self.read_catalog(&path)?;
        self.catalogs.insert(identity(&path), Some(catalog));
        self.catalog_files.push(path);
        Ok(())
    }

    /// Finds the document for an include or import in `from`: by its location in the catalogs,
    /// then as a local file, then by its namespace in the catalogs, and last as Windows would.
    pub(crate) fn locate(&mut self, from: FileId, locator: &Locator) -> Option<Rc<Document>> {
        let found = self.find(from, locator).ok()?;
        self.open(&found).ok()
    }

    /// Like [`Loader::locate`], with the reason for a failure, and with warnings at `span`.
    pub(crate) fn locate_at(
        &mut self,
        span: Span,
        locator: &Locator,
    ) -> Result<Rc<Document>, NotLoaded> {
        let found = self.find(span.file, locator)?;
        if let Some((rule, message)) = &found.caveat {
            let note = format!("read as `{}`", found.path.display());
            self.warnings
                .push(Diagnostic::warning(rule, span, message).note(note));
        }
        self.open(&found)
    }

    /// Reads a file that is no part of a schema, such as one of rules.
    pub fn open_file(&mut self, path: &Path) -> Result<Rc<Document>, Diagnostic> {
        self.load(path)
    }

    /// The same for a file whose `location` is written at `span`.
    pub fn open_linked(&mut self, span: Span, location: &str) -> Result<Rc<Document>, Diagnostic> {
        let locator = Locator {
            location: Some(location),
            namespace: None,
            bases: Vec::new(),
        };
        self.locate_at(span, &locator).map_err(|cause| match cause {
            NotLoaded::Missing(reason) | NotLoaded::Elsewhere(reason) => {
                Diagnostic::error("missing-file", span, reason)
            }
            NotLoaded::Broken(error) => error,
        })
    }

    fn open(&mut self, found: &Found) -> Result<Rc<Document>, NotLoaded> {
        let document = self.load(&found.path).map_err(NotLoaded::Broken)?;
        let Some(id) = &found.fragment else {
            return Ok(document);
        };
        let schema = self
            .inline_schema(document, id)
            .map_err(NotLoaded::Broken)?;
        schema.ok_or_else(|| {
            NotLoaded::Missing(format!("the WSDL file has no schema with the id `{id}`"))
        })
    }

    fn find(&mut self, from: FileId, locator: &Locator) -> Result<Found, NotLoaded> {
        let mut places = Vec::new();
        if let Some(location) = locator.location {
            places.extend(self.places_of(from, locator, location));
        }
        let is_listed = places.len() > 1;
        places.extend(
            locator
                .namespace
                .and_then(|namespace| self.look_up(namespace)),
        );
        let (mut missing, mut remote) = (None, None);
        for (address, fragment) in places {
            match address {
                // Only regular files: a device or a pipe could keep us waiting for ever.
                Address::File(path) if path.is_file() || self.has_read(&path) => {
                    let caveat = missing.filter(|_| is_listed).map(|reason| {
                        (
                            "catalog",
                            format!("a catalog lists this location, but {reason}"),
                        )
                    });
                    return Ok(Found {
                        path,
                        fragment,
                        caveat,
                    });
                }
                Address::File(path) => {
                    self.sources_mut().watch(&path);
                    missing.get_or_insert(format!("there is no file `{}`", path.display()));
                }
                Address::Remote(url) => remote = Some(url),
            }
        }
        match (missing, remote) {
            (Some(reason), _) => self.find_as_windows(from, locator, reason),
            (None, Some(url)) => Err(NotLoaded::Elsewhere(format!(
                "`{url}` is never fetched; map it to a local file with a catalog"
            ))),
            (None, None) => Err(NotLoaded::Elsewhere(
                "no location is given, and no catalog lists the namespace".into(),
            )),
        }
    }

    /// Reads backslashes as slashes, and ignores case.
    fn find_as_windows(
        &mut self,
        from: FileId,
        locator: &Locator,
        reason: String,
    ) -> Result<Found, NotLoaded> {
        let slashed = locator.location.map(|location| location.replace('\\', "/"));
        let places = slashed.map(|location| self.places_of(from, locator, &location));
        let Some((Address::File(path), fragment)) = places.into_iter().flatten().next() else {
            return Err(NotLoaded::Missing(reason));
        };
        let (path, fault) = match &files::in_any_case(&path)[..] {
            _ if path.is_file() => (path, "has backslashes"),
            [] => return Err(NotLoaded::Missing(reason)),
            [only] => (only.clone(), "differs from the file's name in case"),
            [one, other, ..] => {
                let (one, other) = (one.display(), other.display());
                return Err(NotLoaded::Missing(format!(
                    "{reason}, and both `{one}` and `{other}` differ from it only in case"
                )));
            }
        };
        let message = format!("this location {fault}, which other tools may not accept");
        let caveat = Some(("windows-location", message));
        Ok(Found {
            path,
            fragment,
            caveat,
        })
    }

    /// What the catalogs give for a location, as it is written or made absolute, and then the
    /// place that it names by itself.
    fn places_of(&mut self, from: FileId, locator: &Locator, location: &str) -> Vec<Place> {
        let mut base = Address::File(self.path_of(from).into());
        // A fragment alone names a part of the same file, whatever the base.
        if !location.starts_with('#') && !self.relinked.contains(&from) {
            base = self.inherited_bases.get(&from).cloned().unwrap_or(base);
            base = (locator.bases.iter()).fold(base, |outer, base| outer.rebased(base));
        }
        let own = (base.join(location), fragment(location));
        if self.catalog_files.is_empty() {
            return vec![own];
        }
        let mut spellings = std::iter::once(location.into()).chain(own.0.spellings());
        let listed = spellings.find_map(|spelling| self.look_up(&spelling));
        let listed = listed.map(|(address, fragment)| (address, fragment.or(own.1.clone())));
        listed.into_iter().chain([own]).collect()
    }

    /// Tools disagree on whether a schema's address is a system identifier, a URI or a public
    /// identifier, and catalogs are written for each view. So all are tried, the first two in
    /// libxml2's order.
    fn look_up(&mut self, identifier: &str) -> Option<Place> {
        let families = [Family::System, Family::Uri, Family::Public];
        families
            .into_iter()
            .find_map(|family| self.look_up_as(identifier, family))
    }

    fn look_up_as(&mut self, identifier: &str, family: Family) -> Option<Place> {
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
            let further = match catalog.look_up(identifier, family) {
                Answer::Found(address, fragment) => return Some((address, fragment)),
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
