//! Functions on nodes and names.

use super::call::{Call, Definition, all, one};
use crate::atomic::{Atomic, Value};
use crate::chars::split_qname;
use crate::meter::{Outcome, fail};
use crate::names::{PrefixList, XML_NAMESPACE, resolve_prefix};
use crate::sequence::{Item, Sequence};
use crate::tree::{Axis, Kind};
use crate::types::AtomicType as Type;

pub(super) const FUNCTIONS: &[Definition] = &[
    ("node-name", "node?", |call| all(node_name(call))),
    ("name", "node?=.", |call| {
        node_name(call).map_or_else(|| one(""), |name| one(&*name.spell()?))
    }),
    ("local-name", "node?=.", |call| one(name_of_node(call).1)),
    ("namespace-uri", "node?=.", |call| {
        one(uri(name_of_node(call).0))
    }),
    ("nilled", "node?", |call| {
        all(element(call).map(|node| call.tree.is_nil(node)))
    }),
    ("root", "node?=.", |call| {
        all(call.node(0).map(|_| Item::Node(call.tree.root())))
    }),
    ("lang", "string? node=.", lang),
    ("base-uri", "node?=.", |call| {
        all(nearest_xml_attribute(call, 0, "base").map(uri))
    }),
    ("QName", "string? string", qname),
    ("resolve-QName", "string? element", resolve_qname),
    ("prefix-from-QName", "QName?", |call| {
        part_of_name(call, Type::NcName, 1)
    }),
    ("local-name-from-QName", "QName?", |call| {
        part_of_name(call, Type::NcName, 2)
    }),
    ("namespace-uri-from-QName", "QName?", |call| {
        part_of_name(call, Type::AnyUri, 0)
    }),
    (
        "namespace-uri-for-prefix",
        "string? element",
        namespace_for_prefix,
    ),
    ("in-scope-prefixes", "element", in_scope_prefixes),
    // XSD gives an expression no documents, and an empty default collection.
    ("doc", "string?", |call| {
        call.atomic(0)
            .map_or(Ok(Sequence::Empty), |_| no_documents())
    }),
    ("collection", "| string?", |call| {
        call.atomic(0)
            .map_or(Ok(Sequence::Empty), |_| no_documents())
    }),
    ("doc-available", "string?", |_| one(false)),
    ("document-uri", "node?", |_| Ok(Sequence::Empty)),
    ("static-base-uri", "", |_| Ok(Sequence::Empty)),
];

fn no_documents() -> Outcome<Sequence> {
    fail("FODC0002", "an expression cannot open a document")
}

fn uri(text: &str) -> Atomic {
    Atomic::text(Type::AnyUri, text)
}

fn element(call: &Call) -> Option<u32> {
    call.node(0)
        .filter(|&node| call.tree.kind(node) == Kind::Element)
}

fn name_of_node<'c>(call: &'c Call) -> (&'c str, &'c str) {
    call.node(0).map_or(("", ""), |node| call.tree.name(node))
}

fn node_name(call: &Call) -> Option<Atomic> {
    let (node, (namespace, local)) = (call.node(0)?, name_of_node(call));
    (!local.is_empty()).then(|| Atomic::name(namespace, call.tree.prefix(node), local))
}

/// The value of `xml:local` on the node in the argument at `place`, or else on an ancestor.
fn nearest_xml_attribute<'c>(call: &'c Call, place: usize, local: &str) -> Option<&'c str> {
    let (tree, mut found) = (call.tree, None);
    tree.walk(call.node(place)?, Axis::AncestorOrSelf, |element| {
        tree.walk(element, Axis::Attribute, |attribute| {
            found = Some(attribute).filter(|&own| tree.name(own) == (XML_NAMESPACE, local));
            found.is_none()
        });
        found.is_none()
    });
    found.map(|attribute| tree.text(attribute))
}

fn lang(call: &mut Call) -> Outcome<Sequence> {
    let wanted = call.text(0).to_lowercase() + "-";
    let language = nearest_xml_attribute(call, 1, "lang");
    one(language.is_some_and(|language| (language.to_lowercase() + "-").starts_with(&wanted)))
}

fn qname(call: &mut Call) -> Outcome<Sequence> {
    match (call.text(0), split_qname(call.text(1))) {
        (namespace, Some((prefix, local))) if prefix.is_empty() || !namespace.is_empty() => {
            one(Atomic::name(namespace, prefix, local))
        }
        _ => fail(
            "FOCA0002",
            "`QName` needs a name, and a namespace if that has a prefix",
        ),
    }
}

fn namespaces<'c>(call: &'c Call, place: usize) -> PrefixList<'c> {
    PrefixList(
        call.node(place)
            .map_or(&[], |node| call.tree.namespaces(node)),
    )
}

fn resolve_qname(call: &mut Call) -> Outcome<Sequence> {
    let resolve = |_| Atomic::parse(Type::QName, call.text(0), &namespaces(call, 1));
    all(call.atomic(0).map(resolve).transpose()?)
}

/// `part` counts through the namespace, the prefix and the local name.
fn part_of_name(call: &mut Call, ty: Type, part: usize) -> Outcome<Sequence> {
    let Some(Value::Name(name)) = call.value(0) else {
        return Ok(Sequence::Empty);
    };
    let text = [name.0.namespace(), &name.1, name.0.local()][part];
    all((ty == Type::AnyUri || !text.is_empty()).then(|| Atomic::text(ty, text)))
}

fn namespace_for_prefix(call: &mut Call) -> Outcome<Sequence> {
    let prefixes = namespaces(call, 1);
    all(resolve_prefix(&prefixes, call.text(0))
        .filter(|own| !own.is_empty())
        .map(uri))
}

fn in_scope_prefixes(call: &mut Call) -> Outcome<Sequence> {
    let bound = namespaces(call, 0)
        .0
        .iter()
        .filter(|(prefix, namespace)| prefix != "xml" && !namespace.is_empty());
    all(bound.map(|(prefix, _)| prefix.as_str()).chain(["xml"]))
}
