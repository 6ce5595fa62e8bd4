//! Functions on nodes and names.

use super::call::{Call, Definition, all, one};
use crate::atomic::{Atomic, Value};
use crate::chars::split_qname;
use crate::forest::Kind;
use crate::meter::{Outcome, fail};
use crate::names::PrefixList;
use crate::sequence::{Node, Sequence};
use crate::types::AtomicType as Type;

pub(super) const FUNCTIONS: &[Definition] = &[
    ("node-name", "node?", |call| all(node_name(call))),
    ("name", "node?=.", |call| match name_of_node(call) {
        [_, "", local] => one(local),
        [_, prefix, local] => one(&*[prefix, ":", local].concat()),
    }),
    ("local-name", "node?=.", |call| one(name_of_node(call)[2])),
    ("namespace-uri", "node?=.", |call| {
        one(uri(name_of_node(call)[0]))
    }),
    ("nilled", "node?", |call| {
        let types = |node| call.forest.source(node).types;
        all(element(call).map(|node| types(node).is_some_and(|types| types.is_nil(node.id))))
    }),
    ("root", "node?=.", |call| {
        all(call.node(0).map(|node| call.forest.root(node)))
    }),
    ("lang", "string? node=.", lang),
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
];

fn uri(text: &str) -> Atomic {
    Atomic::text(Type::AnyUri, text)
}

fn element(call: &Call) -> Option<Node> {
    call.node(0)
        .filter(|&node| call.forest.kind(node) == Some(Kind::Element))
}

fn name_of_node<'e>(call: &Call<'_, 'e>) -> [&'e str; 3] {
    call.node(0).map_or([""; 3], |node| call.forest.name(node))
}

fn node_name(call: &Call) -> Option<Atomic> {
    let [namespace, prefix, local] = name_of_node(call);
    (!local.is_empty()).then(|| Atomic::name(namespace, prefix, local))
}

fn lang(call: &mut Call) -> Outcome<Sequence> {
    let wanted = call.text(0).to_lowercase() + "-";
    let language = call
        .node(1)
        .and_then(|node| call.forest.inherited(node, "lang").next());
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

fn namespaces<'e>(
    call: &Call<'_, 'e>,
    place: usize,
) -> impl Iterator<Item = (&'e str, &'e str)> + use<'e> {
    let all = call.node(place).map(|node| call.forest.namespaces(node));
    all.into_iter().flatten()
}

fn resolve_qname(call: &mut Call) -> Outcome<Sequence> {
    let bound: Vec<_> = namespaces(call, 1)
        .map(|own| (own.0.into(), own.1.into()))
        .collect();
    let resolve = |_| Atomic::parse(Type::QName, call.text(0), &PrefixList(&bound));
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
    let found = namespaces(call, 1).find(|own| own.0 == call.text(0));
    all(found.map(|own| uri(own.1)))
}

fn in_scope_prefixes(call: &mut Call) -> Outcome<Sequence> {
    all(namespaces(call, 0).map(|own| own.0))
}
