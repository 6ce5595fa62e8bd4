//! Follows includes, imports and redefines ahead of the resolver, which reports those that fail.

use std::rc::Rc;

use foldhash::HashSet;

use super::markup::{is_link, kind, parts};
use super::{Document, Loader, Locator};
use crate::FileId;

/// A document that another one names.
pub(crate) struct Link {
    pub file: FileId,
    /// False for an included or redefined document, which takes the other's target namespace.
    imported: bool,
    overridden: bool,
}

impl Loader {
    /// The document's own target namespace, and the documents it names.
    pub(crate) fn links(&mut self, document: &Document) -> (Option<String>, Vec<Link>) {
        let Ok(tree) = document.parse() else {
            return Default::default();
        };
        let links = parts(tree.root_element())
            .filter(|node| is_link(kind(*node)))
            .filter_map(|node| {
                let other = self.locate(document.file, &Locator::of(node))?;
                Some(Link {
                    file: other.file,
                    imported: kind(node) == "import",
                    overridden: kind(node) == "override",
                })
            });
        let namespace = tree.root_element().attribute("targetNamespace");
        (namespace.map(String::from), links.collect())
    }

    /// These files and all they lead to, each with its target namespace.
    pub(crate) fn reachable(&mut self, files: &[FileId]) -> Vec<(Rc<Document>, String)> {
        let mut found: Vec<_> = files
            .iter()
            .map(|&file| (self.document(file), String::new()))
            .collect();
        let mut seen: HashSet<_> = files.iter().copied().collect();
        let mut next = 0;
        while let Some((document, inherited)) = found.get(next).cloned() {
            let (own, links) = self.links(&document);
            let namespace = own.unwrap_or(inherited);
            for link in links.iter().filter(|link| seen.insert(link.file)) {
                let inherited = if link.imported { "" } else { &namespace };
                found.push((self.document(link.file), inherited.into()));
            }
            found[next].1 = namespace;
            next += 1;
        }
        found
    }

    /// If one of the named files overrides another, that one must not count as it is written too.
    pub(crate) fn drop_overridden_roots(&mut self) {
        let roots = self.root_files();
        let overrides_a_root = |&file: &FileId| {
            let links = self.links(&self.document(file)).1;
            links
                .iter()
                .any(|link| link.overridden && roots.contains(&link.file))
        };
        if roots.len() > 1 && roots.iter().any(overrides_a_root) {
            self.roots = self.entry_points(roots);
        }
    }

    /// The files of a folder that are roots, main ones first. One that another includes is left
    /// to that one, since by itself it may lack a namespace, or be redefined.
    pub(super) fn entry_points(&mut self, mut files: Vec<FileId>) -> Vec<FileId> {
        let mut includes = foldhash::HashMap::<FileId, Vec<FileId>>::default();
        let (mut included, mut imported) = (HashSet::default(), HashSet::default());
        for &file in &files {
            for link in self.links(&self.document(file)).1 {
                if link.imported {
                    imported.insert(link.file);
                } else {
                    included.insert(link.file);
                    includes.entry(file).or_default().push(link.file);
                }
            }
        }
        files.sort_by_key(|file| (included.contains(file), imported.contains(file)));
        let mut covered = HashSet::default();
        files.retain(|&file| {
            let is_entry = covered.insert(file);
            let mut pending = vec![file];
            while let Some(next) = pending.pop() {
                let further = includes.remove(&next).unwrap_or_default();
                covered.extend(further.iter().copied());
                pending.extend(further);
            }
            is_entry
        });
        files
    }
}
