//! OASIS XML Catalogs 1.1: local stand-ins for locations, namespaces and public identifiers.

use std::path::Path;

use roxmltree::Node;

use super::Document;
use super::uri::{Address, escape, unescape};
use crate::{Diagnostic, Span};

const CATALOG_NAMESPACE: &str = "urn:oasis:names:tc:entity:xmlns:xml:catalog";

/// In the order in which entries are tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Exact,
    Rewrite,
    Suffix,
    Delegate,
    Next,
}

/// Each kind of entry: its element, the attribute it matches, and the one that gives the place.
const ENTRIES: &[(&str, Kind, &str, &str)] = &[
    ("system", Kind::Exact, "systemId", "uri"),
    ("uri", Kind::Exact, "name", "uri"),
    ("public", Kind::Exact, "publicId", "uri"),
    (
        "rewriteSystem",
        Kind::Rewrite,
        "systemIdStartString",
        "rewritePrefix",
    ),
    (
        "rewriteURI",
        Kind::Rewrite,
        "uriStartString",
        "rewritePrefix",
    ),
    ("systemSuffix", Kind::Suffix, "systemIdSuffix", "uri"),
    ("uriSuffix", Kind::Suffix, "uriSuffix", "uri"),
    (
        "delegateSystem",
        Kind::Delegate,
        "systemIdStartString",
        "catalog",
    ),
    ("delegateURI", Kind::Delegate, "uriStartString", "catalog"),
    (
        "delegatePublic",
        Kind::Delegate,
        "publicIdStartString",
        "catalog",
    ),
    ("nextCatalog", Kind::Next, "", "catalog"),
];

#[derive(Debug)]
struct Entry {
    kind: Kind,
    key: String,
    base: Address,
    target: String,
    /// Whether it is a `delegatePublic`.
    is_public_only: bool,
    span: Span,
}

/// The entries of one catalog file, best first.
#[derive(Debug)]
pub(super) struct Catalog(Vec<Entry>);

/// A further catalog comes with the entry that names it.
pub(super) enum Answer {
    Found(Address),
    /// Ask these catalogs, and no others.
    Delegated(Vec<(Address, Span)>),
    /// Ask these catalogs, then the remaining ones.
    Next(Vec<(Address, Span)>),
}

impl Catalog {
    pub fn read(document: &Document, path: &Path) -> Result<Self, Diagnostic> {
        let tree = document.parse()?;
        let root = tree.root_element();
        if !root.has_tag_name((CATALOG_NAMESPACE, "catalog")) {
            let message = format!("expected a `catalog` element in `{CATALOG_NAMESPACE}`");
            return Err(Diagnostic::error(
                "catalog",
                document.span(root.range()),
                message,
            ));
        }
        let mut catalog = Self(Vec::new());
        catalog.add(document, root, &Address::File(path.into()))?;
        let longest_first = |entry: &Entry| (entry.kind, usize::MAX - entry.key.len());
        catalog.0.sort_by_key(longest_first);
        Ok(catalog)
    }

    fn add(&mut self, document: &Document, node: Node, base: &Address) -> Result<(), Diagnostic> {
        let written = node.attribute((roxmltree::NS_XML_URI, "base"));
        let base = base.join(&with_folder_slash(written.unwrap_or("")));
        let (name, span) = (node.tag_name().name(), document.span(node.range()));
        if matches!(name, "catalog" | "group") {
            return node
                .children()
                .filter(|child| child.tag_name().namespace() == Some(CATALOG_NAMESPACE))
                .try_for_each(|child| self.add(document, child, &base));
        }
        let refuse = |message: String| Diagnostic::error("catalog", span, message);
        let &(_, kind, key, target) = (ENTRIES.iter().find(|entry| entry.0 == name))
            .ok_or_else(|| refuse(format!("`{name}` is not a kind of catalog entry")))?;
        let required = |attribute: &str| {
            let value = node.attribute(attribute);
            value.ok_or_else(|| refuse(format!("`{name}` needs the attribute `{attribute}`")))
        };
        self.0.push(Entry {
            kind,
            key: normalise(if key.is_empty() { "" } else { required(key)? }),
            base,
            target: with_folder_slash(required(target)?),
            is_public_only: name == "delegatePublic",
            span,
        });
        Ok(())
    }

    /// Tools disagree on whether a schema's address is a system identifier, a URI or a public
    /// identifier, and catalogs are written for each view, so every kind of entry is tried. The
    /// exception is `delegatePublic`, since a delegate hides all other catalogs.
    pub fn look_up(&self, identifier: &str, is_public: bool) -> Answer {
        let identifier = normalise(identifier);
        let mut catalogs = Vec::new();
        for entry in self
            .0
            .iter()
            .filter(|entry| is_public || !entry.is_public_only)
        {
            let place = |rest: &str| entry.base.join(&format!("{}{rest}", entry.target));
            match (entry.kind, identifier.strip_prefix(&entry.key)) {
                (Kind::Exact, Some("")) => return Answer::Found(place("")),
                (Kind::Rewrite, Some(rest)) => return Answer::Found(place(rest)),
                (Kind::Suffix, _) if identifier.ends_with(&entry.key) => {
                    return Answer::Found(place(""));
                }
                (Kind::Delegate, Some(_)) => catalogs.push((place(""), entry.span)),
                _ => {}
            }
        }
        if !catalogs.is_empty() {
            return Answer::Delegated(catalogs);
        }
        let next = self.0.iter().filter(|entry| entry.kind == Kind::Next);
        Answer::Next(
            next.map(|entry| (entry.base.join(&entry.target), entry.span))
                .collect(),
        )
    }
}

/// A last segment of `.` or `..` names a folder, so what is appended must not become part of it.
fn with_folder_slash(reference: &str) -> String {
    match reference.rsplit('/').next() {
        Some("." | "..") => format!("{reference}/"),
        _ => reference.into(),
    }
}

/// The form in which identifiers are compared (§6.2 to §6.4): `urn:publicid:` is unwrapped, white
/// space collapsed, and what a URI cannot hold is percent-encoded.
fn normalise(identifier: &str) -> String {
    let unwrapped = (identifier.strip_prefix("urn:publicid:"))
        .map(|urn| unescape(&urn.replace(':', "//").replace(';', "::").replace('+', " ")));
    let words = unwrapped
        .as_deref()
        .unwrap_or(identifier)
        .split_whitespace();
    escape(&words.collect::<Vec<_>>().join(" "), |byte| {
        byte.is_ascii_graphic() && !br#""<>\^`{|}"#.contains(&byte)
    })
}
