//! An overlay declares what the published schema leaves out, and gives way once it no longer does.

use std::rc::Rc;

use foldhash::HashSet;
use roxmltree::Node;

use crate::FileId;
use crate::input::markup::{self, parts, symbol_space};
use crate::input::{Document, Loader};

/// Removes from the `overlays` each declaration that the `published` files have too.
pub(crate) fn drop_superseded(loader: &mut Loader, published: &[FileId], overlays: &[FileId]) {
    let (published, overlays) = published_and_overlaid(loader, published, overlays);
    let mut taken = HashSet::default();
    for (document, namespace) in &published {
        let Ok(tree) = document.parse() else { continue };
        taken.extend(parts(tree.root_element()).filter_map(|node| key(node, namespace)));
    }
    for (document, namespace) in &overlays {
        let Ok(tree) = document.parse() else { continue };
        let is_taken = |node: &Node| key(*node, namespace).is_some_and(|key| taken.contains(&key));
        let edits: Vec<_> = parts(tree.root_element())
            .filter(is_taken)
            .map(markup::remove)
            .collect();
        if !edits.is_empty() {
            loader.replace(document.edited(edits));
        }
    }
}

fn key(node: Node, namespace: &str) -> Option<[String; 3]> {
    Some(
        [
            symbol_space(node),
            namespace,
            node.attribute("name")?.trim(),
        ]
        .map(String::from),
    )
}

/// Documents with their target namespaces.
pub(super) type DocumentList = Vec<(Rc<Document>, String)>;

/// The documents that the published files lead to, and those that only the overlays lead to.
pub(super) fn published_and_overlaid(
    loader: &mut Loader,
    published: &[FileId],
    overlays: &[FileId],
) -> (DocumentList, DocumentList) {
    let published = loader.reachable(published);
    let files: HashSet<_> = published
        .iter()
        .map(|(document, _)| document.file)
        .collect();
    let mut overlays = loader.reachable(overlays);
    overlays.retain(|(document, _)| !files.contains(&document.file));
    (published, overlays)
}
