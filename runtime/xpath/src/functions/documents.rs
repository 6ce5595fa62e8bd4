//! Functions on addresses, and on the IDs in a document.

use super::call::{Call, Definition, Ids, all, one};
use crate::atomic::Atomic;
use crate::forest::{Kind, Source};
use crate::meter::{Outcome, fail};
use crate::names::XML_NAMESPACE;
use crate::sequence::{Item, Node, Sequence};
use crate::types::AtomicType;
use crate::{chars, uri};

pub(super) const FUNCTIONS: &[Definition] = &[
    ("base-uri", "node?=.", base_uri),
    ("document-uri", "node?", |call| {
        let document = call
            .node(0)
            .filter(|&node| call.forest.kind(node) == Some(Kind::Document));
        all(document.and_then(|node| address(call.forest.source(node).address)))
    }),
    ("static-base-uri", "", |_| Ok(Sequence::Empty)),
    ("resolve-uri", "string? | string", |call| {
        resolve_uri(call, "")
    }),
    ("id", "string* node=.", |call| find_ids(call, false)),
    ("element-with-id", "string* node=.", |call| {
        find_ids(call, false)
    }),
    ("idref", "string* node=.", |call| find_ids(call, true)),
    // XSD gives an expression no documents, and an empty default collection.
    ("doc", "string?", no_documents),
    ("collection", "| string?", no_documents),
    ("doc-available", "string?", |_| one(false)),
];

fn no_documents(call: &mut Call) -> Outcome<Sequence> {
    match call.atomic(0) {
        Some(_) => fail("FODC0002", "an expression cannot open a document"),
        None => Ok(Sequence::Empty),
    }
}

pub(super) fn address(text: &str) -> Option<Atomic> {
    (!text.is_empty()).then(|| Atomic::text(AtomicType::AnyUri, text))
}

fn base_uri(call: &mut Call) -> Outcome<Sequence> {
    let Some(node) = call.node(0) else {
        return Ok(Sequence::Empty);
    };
    let given: Vec<_> = call.forest.inherited(node, "base").collect();
    let outermost = call.forest.source(node).address.to_owned();
    let resolve =
        |base: String, own: &str| uri::resolve(own, &base).unwrap_or_else(|| own.to_owned());
    all(address(&given.into_iter().rfold(outermost, resolve)))
}

pub(super) fn resolve_uri(call: &mut Call, static_base: &str) -> Outcome<Sequence> {
    let (reference, base) = (
        call.text(0),
        call.atomic(1).map_or(static_base, |_| call.text(1)),
    );
    match (call.atomic(0), uri::resolve(reference, base)) {
        (None, _) => Ok(Sequence::Empty),
        (_, Some(resolved)) => all(address(&resolved)),
        _ => fail(
            "FORG0002",
            format!("`{reference}` cannot be resolved against `{base}`"),
        ),
    }
}

/// Whether an attribute is an ID, or else whether it refers to IDs. Only a DOCTYPE can say the second.
fn has_role(source: &Source, attribute: u32, refers: bool) -> bool {
    let (tree, name) = (source.tree, source.tree.name(attribute));
    let declared = if refers {
        &tree.prolog.id_references
    } else {
        &tree.prolog.ids
    };
    let is_written = |name: &xsdc_base::tree::Name, text: &str| {
        text.split_once(':').unwrap_or(("", text)) == (&name.prefix, &name.local)
    };
    let element = tree.name(tree.parent(attribute).unwrap_or(attribute));
    (!refers && name.expanded() == (XML_NAMESPACE, "id"))
        || declared
            .iter()
            .any(|own| is_written(element, &own.0) && is_written(name, &own.1))
}

fn table_of_ids(call: &mut Call, root: Node, refers: bool) -> Outcome<Ids> {
    let (source, mut table) = (call.forest.source(root), Ids::default());
    let (tree, all) = (source.tree, root.id..source.tree.end(root.id));
    call.meter.spend(all.len())?;
    for id in all.filter(|&id| tree.kind(id) == Kind::Attribute && has_role(source, id, refers)) {
        let value = chars::trim(tree.value(id));
        for name in value
            .split_ascii_whitespace()
            .filter(|name| refers || *name == value)
        {
            table.entry(name.into()).or_default().push(root.at(id));
        }
    }
    Ok(table)
}

/// The elements with the given IDs, or else the attributes that refer to them.
fn find_ids(call: &mut Call, refers: bool) -> Outcome<Sequence> {
    let forest = call.forest;
    let root = call.node(1).map(|node| forest.root(node));
    let Some(root) = root.filter(|&root| forest.kind(root) == Some(Kind::Document)) else {
        return fail("FODC0001", "IDs can be looked up only in a whole document");
    };
    let (key, texts, mut found) = ((root.tree, refers), call.take(0), Sequence::Empty);
    if !call.session.ids.iter().any(|own| own.0 == key) {
        let table = table_of_ids(call, root, refers)?;
        call.session.ids.push((key, table));
    }
    for text in texts.atomics().map(Atomic::spell) {
        for name in text?
            .split_ascii_whitespace()
            .filter(|name| chars::is_nc_name(name))
        {
            let table = call.session.ids.iter().find(|own| own.0 == key);
            let attributes = table
                .and_then(|own| own.1.get(name))
                .map_or(&[][..], Vec::as_slice);
            call.meter.reserve(attributes.len() * size_of::<Item>())?;
            found.append(match refers {
                true => attributes.iter().copied().collect(),
                false => attributes
                    .first()
                    .and_then(|&own| forest.parent(own))
                    .into_iter()
                    .collect(),
            });
        }
    }
    found.sort_nodes();
    Ok(found)
}
