//! OASIS XML Catalogs 1.1: local stand-ins for locations, namespaces and public identifiers.

use std::path::Path;

use roxmltree::Node;

use super::Document;
use super::uri::{Address, escape, fragment, unescape, with_folder_slash};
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

/// What an identifier is taken for. Each has its own entries, so a delegate for one hides nothing
/// from the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    System,
    Uri,
    Public,
}

/// For the name of an entry: its kind, its family, and the attribute that it matches.
fn describe(name: &str) -> Option<(Kind, Option<Family>, &'static str)> {
    let (kind, family, key) = match name {
        "system" => (Kind::Exact, Family::System, "systemId"),
        "uri" => (Kind::Exact, Family::Uri, "name"),
        "public" => (Kind::Exact, Family::Public, "publicId"),
        "rewriteSystem" => (Kind::Rewrite, Family::System, "systemIdStartString"),
        "rewriteURI" => (Kind::Rewrite, Family::Uri, "uriStartString"),
        "systemSuffix" => (Kind::Suffix, Family::System, "systemIdSuffix"),
        "uriSuffix" => (Kind::Suffix, Family::Uri, "uriSuffix"),
        "delegateSystem" => (Kind::Delegate, Family::System, "systemIdStartString"),
        "delegateURI" => (Kind::Delegate, Family::Uri, "uriStartString"),
        "delegatePublic" => (Kind::Delegate, Family::Public, "publicIdStartString"),
        "nextCatalog" => return Some((Kind::Next, None, "")),
        _ => return None,
    };
    Some((kind, Some(family), key))
}

#[derive(Debug)]
struct Entry {
    kind: Kind,
    key: String,
    base: Address,
    target: String,
    family: Option<Family>,
    span: Span,
}

/// The entries of one catalog file, best first.
#[derive(Debug)]
pub(super) struct Catalog(Vec<Entry>);

/// A further catalog comes with the entry that names it.
pub(super) enum Answer {
    /// With the fragment identifier of the entry's target.
    Found(Address, Option<String>),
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
        let base = base.rebased(written.unwrap_or(""));
        let (name, span) = (node.tag_name().name(), document.span(node.range()));
        if matches!(name, "catalog" | "group") {
            return node
                .children()
                .filter(|child| child.tag_name().namespace() == Some(CATALOG_NAMESPACE))
                .try_for_each(|child| self.add(document, child, &base));
        }
        let refuse = |message: String| Diagnostic::error("catalog", span, message);
        let (kind, family, key) = describe(name)
            .ok_or_else(|| refuse(format!("`{name}` is not a kind of catalog entry")))?;
        let required = |attribute: &str| {
            let value = node.attribute(attribute);
            value.ok_or_else(|| refuse(format!("`{name}` needs the attribute `{attribute}`")))
        };
        let target = match kind {
            Kind::Exact | Kind::Suffix => "uri",
            Kind::Rewrite => "rewritePrefix",
            Kind::Delegate | Kind::Next => "catalog",
        };
        self.0.push(Entry {
            kind,
            key: normalise(if key.is_empty() { "" } else { required(key)? }),
            base,
            target: with_folder_slash(required(target)?),
            family,
            span,
        });
        Ok(())
    }

    pub fn look_up(&self, identifier: &str, family: Family) -> Answer {
        let identifier = normalise(identifier);
        let mut catalogs = Vec::new();
        for entry in self.0.iter().filter(|entry| entry.family == Some(family)) {
            let rest = match (entry.kind, identifier.strip_prefix(&entry.key)) {
                (Kind::Exact, Some("")) => "",
                (Kind::Rewrite, Some(rest)) => rest,
                (Kind::Suffix, _) if identifier.ends_with(&entry.key) => "",
                (Kind::Delegate, Some(_)) => {
                    catalogs.push((entry.base.join(&entry.target), entry.span));
                    continue;
                }
                _ => continue,
            };
            let target = format!("{}{rest}", entry.target);
            return Answer::Found(entry.base.join(&target), fragment(&target));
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
