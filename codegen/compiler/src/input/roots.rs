//! The schemas that a named file or folder stands for.

use std::path::Path;
use std::rc::Rc;

use foldhash::HashSet;
use roxmltree::Node;

use super::inline::{children, is_meant_as_xsd, parse_wsdl, type_definitions};
use super::markup::{kind, start_tag, written_name};
use super::{Document, Loader, Locator, MissingFile, NotLoaded};
use crate::{Diagnostic, FileId};

impl Loader {
    /// Adds text as a root, as if it stood in a file at `path`.
    pub fn add_text(&mut self, path: &Path, text: &str) -> Result<Vec<FileId>, Diagnostic> {
        let document = self.register(path, text.into());
        let file = self.remember(path, document);
        let added = self.schemas_of(self.document(file))?;
        self.roots.extend(&added);
        Ok(added)
    }

    /// Adds a schema file, or the schemas in a folder or a WSDL file, as roots, and returns the new ones.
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
            return self.add_snapshot(path, 0);
        } else {
            let document = self.load(path)?;
            added = self.schemas_of(document)?;
            added.retain(|file| !self.roots.contains(file));
        }
        self.roots.extend(&added);
        Ok(added)
    }

    /// For a WSDL file these are its own schemas, and those of the files that it imports or
    /// includes. Any other file stands for itself.
    fn schemas_of(&mut self, named: Rc<Document>) -> Result<Vec<FileId>, Diagnostic> {
        let (mut schemas, mut next) = (Vec::new(), 0);
        let mut seen = HashSet::from_iter([named.file]);
        let mut documents = vec![Rc::clone(&named)];
        while let Some(document) = documents.get(next).cloned() {
            next += 1;
            let Some(tree) = parse_wsdl(&document) else {
                schemas.push(document.file);
                continue;
            };
            if !self.wsdl_files.contains(&document.file) {
                self.wsdl_files.push(document.file);
            }
            let root = tree.root_element();
            schemas.extend(
                self.split(&document, root)?
                    .iter()
                    .map(|schema| schema.file),
            );
            // WSDL 2.0 lets `xs:import` stand directly in `types`.
            let mut links = type_definitions(root);
            links.retain(|node| kind(*node) == "import");
            links.extend(children(root, &["import", "include"]));
            for link in links {
                let linked = self.follow_link(&document, link)?;
                documents.extend(linked.filter(|other| seen.insert(other.file)));
            }
        }
        if schemas.is_empty() {
            let message =
                "this WSDL file has no schema in `types`, and no file that it imports has one";
            let error = Diagnostic::error("wsdl", named.span(0..0), message);
            let note =
                "operations in rpc style need none; generate them with the option `operations`";
            self.wsdl_without_schema.get_or_insert(error.note(note));
        }
        // An inline schema may also have been named by its address.
        let mut listed = HashSet::default();
        schemas.retain(|&file| listed.insert(file));
        Ok(schemas)
    }

    fn follow_link(
        &mut self,
        wsdl: &Document,
        link: Node,
    ) -> Result<Option<Rc<Document>>, Diagnostic> {
        let (locator, span) = (Locator::of(link), wsdl.span(start_tag(link)));
        let message = match self.locate_at(span, &locator) {
            Ok(document) => match foreign_root(&document).filter(|_| kind(link) != "import") {
                Some(root) => {
                    format!("this file holds `{root}`, not WSDL or XSD, so it is left out")
                }
                None => return Ok(Some(document)),
            },
            Err(NotLoaded::Broken(error)) => return Err(error),
            Err(NotLoaded::Missing(reason)) => {
                let name = locator.name().into();
                self.missing.push(MissingFile { name, reason, span });
                return Ok(None);
            }
            Err(NotLoaded::Elsewhere(_)) if locator.location.is_none() => return Ok(None),
            Err(NotLoaded::Elsewhere(reason)) => format!("this file was not loaded: {reason}"),
        };
        self.warnings
            .push(Diagnostic::warning("wsdl", span, message));
        Ok(None)
    }
}

/// The name of the root, if the document is XML of another kind than WSDL and XSD.
fn foreign_root(document: &Document) -> Option<String> {
    let tree = document.parse().ok()?;
    let root = tree.root_element();
    (!is_meant_as_xsd(root) && parse_wsdl(document).is_none()).then(|| written_name(root).into())
}
