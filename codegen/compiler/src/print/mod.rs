//! Writes the schema as one document of ordinary XSD.
//!
//! One document holds one target namespace: that of the first root. Its roots and their includes
//! are merged, and everything else is imported, redefined or overridden from where it lies. So is an
//! included document that does not share the first one's defaults of XSD 1.1.

mod prefixes;
mod write;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashSet;
use roxmltree::Node;
use xsdc_engine::Error;

use crate::input::markup::{is_link, kind, parts};
use crate::input::{Document, Loader, Locator, is_remote};
use crate::syntax::exclusion;
use crate::{Diagnostic, FileId, Span, XsdVersion};
use prefixes::Prefixes;
use write::Writer;

/// The schema must be valid. Locations are written as seen from `folder`.
pub(crate) fn print(loader: &mut Loader, folder: &Path, found: &mut Vec<Diagnostic>) -> String {
    let mut merger = Merger {
        folder: folder.into(),
        ..Merger::default()
    };
    merger.gather(loader);
    merger.check_the_rest(loader, found);
    let trees: Vec<_> = merger
        .merged
        .iter()
        .filter_map(|document| document.parse().ok())
        .collect();
    let roots: Vec<_> = trees
        .iter()
        .map(roxmltree::Document::root_element)
        .collect();
    let Some(&head) = roots.first() else {
        return String::new();
    };
    merger
        .write(head, &roots, loader.version)
        .unwrap_or_else(|error| {
            found.push(Diagnostic::error("print", Span::NOWHERE, error.message()));
            String::new()
        })
}

#[derive(Default)]
struct Merger {
    folder: PathBuf,
    merged: Vec<Rc<Document>>,
    seen: HashSet<FileId>,
    /// The other namespaces and where each lies. Xerces reads only the first file for a namespace,
    /// so they keep their order.
    imports: Vec<(String, Vec<String>)>,
    imported_files: HashSet<FileId>,
    /// Where the included documents lie that cannot be merged.
    includes: Vec<String>,
    /// For each `redefine` and `override` in turn.
    redefined: Vec<Option<String>>,
}

impl Merger {
    fn gather(&mut self, loader: &mut Loader) {
        let mut namespace = None;
        let (mut roots, mut named) = (roots(loader), Vec::new());
        // All is written under the first `schema` element, so its conditions would hold for all.
        roots.sort_by_cached_key(|root| is_left_out(root, loader.version));
        for root in roots {
            let Ok(tree) = root.parse() else { continue };
            let own = tree
                .root_element()
                .attribute("targetNamespace")
                .unwrap_or("");
            match namespace.get_or_insert_with(|| own.to_owned()) == own {
                true => self.merge(Rc::clone(&root), loader),
                false => named.push((own.to_owned(), root.file)),
            }
        }
        let (mut next, mut unloaded) = (0, Vec::new());
        while let Some(document) = self.merged.get(next).cloned() {
            next += 1;
            let Ok(tree) = document.parse() else { continue };
            for node in parts(tree.root_element()).filter(|node| is_composition(*node)) {
                let locator = Locator::of(node);
                let imported = locator.namespace.unwrap_or("");
                let other = loader.locate(document.file, &locator);
                // A public address means the same everywhere, so it stays as it is written.
                let address = match locator.location.filter(|location| is_remote(location)) {
                    Some(public) if other.is_some() => Some(public.into()),
                    _ => (other.as_ref()).map(|other| loader.address(other.file, &self.folder)),
                };
                match kind(node) {
                    "redefine" | "override" => self.redefined.push(address),
                    _ if exclusion(node, loader.version).is_some() => {}
                    "include" => other
                        .into_iter()
                        .for_each(|other| self.merge(other, loader)),
                    _ if namespace.as_deref() == Some(imported) => {}
                    _ => match other {
                        Some(other) => self.import(imported, address, Some(other.file)),
                        None => {
                            unloaded.push((imported.to_owned(), locator.location.map(String::from)))
                        }
                    },
                }
            }
        }
        for (namespace, file) in named {
            self.import(
                &namespace,
                Some(loader.address(file, &self.folder)),
                Some(file),
            );
        }
        for (namespace, location) in unloaded {
            if self.imports.iter().all(|(known, _)| *known != namespace) {
                self.import(
                    &namespace,
                    location.filter(|location| is_remote(location)),
                    None,
                );
            }
        }
    }

    /// The files that are not merged will be read as they lie on disk.
    fn check_the_rest(&self, loader: &mut Loader, found: &mut Vec<Diagnostic>) {
        let why = "only the target namespace of the first schema is printed";
        let roots: Vec<_> = roots(loader).iter().map(|root| root.file).collect();
        for (document, _) in loader.reachable(&roots) {
            if self.seen.contains(&document.file) {
                continue;
            }
            let start = document.span(0..0);
            if document.is_changed {
                let message = "this file is repaired or patched, but cannot be printed";
                found.push(Diagnostic::error("print", start, message).note(why));
            }
            if loader.inline_id(document.file).is_some() {
                let message = "this schema is imported by its address in the WSDL file, which \
                    other tools may not follow";
                found.push(Diagnostic::warning("print", start, message).note(why));
            }
            let (_, links) = loader.links(&document);
            if links.iter().any(|link| self.seen.contains(&link.file)) {
                let message = "this file refers back to one that is printed, so a tool that \
                    follows the reference meets its declarations twice";
                found.push(Diagnostic::warning("print", start, message).note(why));
            }
        }
    }

    fn merge(&mut self, document: Rc<Document>, loader: &Loader) {
        let stays_apart = |head: &Rc<Document>| {
            loader.version.is_1_1() && (has_defaults(head) || has_defaults(&document))
        };
        let is_needless = !self.merged.is_empty() && is_left_out(&document, loader.version);
        if is_needless || self.seen.contains(&document.file) {
            return;
        }
        if !self.merged.first().is_some_and(stays_apart) {
            self.seen.insert(document.file);
            return self.merged.push(document);
        }
        let address = loader.address(document.file, &self.folder);
        if !self.includes.contains(&address) {
            self.includes.push(address);
        }
    }

    fn import(&mut self, namespace: &str, address: Option<String>, file: Option<FileId>) {
        if file.is_some_and(|file| !self.imported_files.insert(file)) {
            return;
        }
        match self
            .imports
            .iter_mut()
            .find(|(known, _)| known == namespace)
        {
            Some((_, addresses)) => addresses.extend(address),
            None => self
                .imports
                .push((namespace.into(), address.into_iter().collect())),
        }
    }

    fn write(&self, head: Node, roots: &[Node], version: XsdVersion) -> Result<String, Error> {
        let mut writer = Writer::new(head, Prefixes::new(head, roots))?;
        for (namespace, addresses) in &self.imports {
            if addresses.is_empty() {
                writer.link("import", namespace, "")?;
            }
            for address in addresses {
                writer.link("import", namespace, address)?;
            }
        }
        for address in &self.includes {
            writer.link("include", "", address)?;
        }
        let redefines = roots
            .iter()
            .flat_map(|root| parts(*root))
            .filter(|node| matches!(kind(*node), "redefine" | "override"));
        // In a valid schema, only copies of one file declare the same name.
        let mut declared = HashSet::default();
        let mut is_new = |node: &Node| {
            let named = node
                .descendants()
                .find_map(|own| Some((kind(own), own.attribute("name")?)));
            let key = named.map(|(kind, name)| (kind.to_owned(), name.to_owned()));
            let counts = kind(*node) != "annotation" && exclusion(*node, version).is_none();
            key.filter(|_| counts)
                .is_none_or(|key| declared.insert(key))
        };
        for (node, address) in redefines
            .zip(&self.redefined)
            .filter(|(node, _)| is_new(node))
        {
            writer.node(node, address.as_deref())?;
        }
        let children = roots.iter().flat_map(Node::children);
        for node in children.filter(|node| !is_composition(*node) && is_new(node)) {
            writer.node(node, None)?;
        }
        Ok(writer.finish())
    }
}

fn is_composition(node: Node) -> bool {
    is_link(kind(node))
}

/// Whether a `vc:` condition leaves out the whole document.
fn is_left_out(document: &Document, version: XsdVersion) -> bool {
    (document.parse()).is_ok_and(|tree| exclusion(tree.root_element(), version).is_some())
}

/// Whether a document sets something for all its definitions that cannot be spelled out on each.
fn has_defaults(document: &Document) -> bool {
    document.parse().is_ok_and(|tree| {
        let root = tree.root_element();
        root.has_attribute("defaultAttributes")
            || root.has_attribute("xpathDefaultNamespace")
            || parts(root).any(|node| kind(node) == "defaultOpenContent")
    })
}

/// The roots. A schema in a WSDL file that only imports others gives way to them.
fn roots(loader: &mut Loader) -> Vec<Rc<Document>> {
    let mut roots = Vec::new();
    for root in loader.roots() {
        let only_imports = |tree: roxmltree::Document| {
            parts(tree.root_element()).all(|node| kind(node) == "import")
        };
        if loader.inline_id(root.file).is_some() && root.parse().is_ok_and(only_imports) {
            let links = loader.links(&root).1;
            roots.extend(links.iter().map(|link| loader.document(link.file)));
        } else {
            roots.push(root);
        }
    }
    if roots.is_empty() {
        loader.roots()
    } else {
        roots
    }
}
