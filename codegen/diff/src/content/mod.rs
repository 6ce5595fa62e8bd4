//! Content models: their shape, how two of them differ, and the languages they stand for.

mod align;
mod automaton;
mod search;

pub(crate) use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{Namespaces, Wildcard};

pub(crate) use self::align::{Edit, align};
pub(crate) use self::search::{Meeting, Symbol, search};

/// Moves the counts of a group onto its only member, so that `(a)*` and `a*` compare as equal.
pub(crate) fn with_counts_moved_in(node: Node<'_>) -> Node<'_> {
    let (bounds, span) = (node.bounds(), node.span);
    let Kind::Group(compositor) = node.kind else {
        return node;
    };
    let mut children: Vec<_> = node
        .children
        .into_iter()
        .map(with_counts_moved_in)
        .collect();
    let count = children.len();
    match children.pop_if(|only| count == 1 && only.is_once()) {
        None => Node::group(compositor, bounds, children, span),
        Some(only) => match only.kind {
            Kind::Group(inner) => Node::group(inner, bounds, only.children, only.span),
            kind => Node::leaf(kind, bounds, only.span),
        },
    }
}

/// A local name and a namespace that no schema is likely to use.
pub(crate) const STRANGE_NAME: &str = "undeclared";
const STRANGE_NAMESPACE: &str = "urn:example:other";

/// One namespace for each kind that these wildcards tell apart.
pub(crate) fn namespaces<'w>(wildcards: impl IntoIterator<Item = &'w Wildcard>) -> Vec<&'w str> {
    let mut namespaces = vec![STRANGE_NAMESPACE, ""];
    for wildcard in wildcards {
        match &wildcard.namespaces {
            Namespaces::Any => {}
            Namespaces::Not(namespace) => namespaces.push(namespace),
            Namespaces::Only(listed) => namespaces.extend(listed.iter().map(String::as_str)),
        }
    }
    namespaces.sort_unstable();
    namespaces.dedup();
    namespaces
}
