//! What a sample begins with.

use std::cmp::Reverse;

use foldhash::HashSet;
use xsdc_compiler::content::Kind;
use xsdc_compiler::model::{ElementId, Name, TypeId};
use xsdc_compiler::{Diagnostic, Span};

use crate::index::Index;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Root {
    Element(ElementId),
    /// An undeclared element that names this type in `xsi:type`.
    Type(TypeId),
}

/// The global element, or else the type, called `local` or `{namespace}local`.
pub(crate) fn named(index: &Index<'_>, wanted: &str) -> Result<Root, Diagnostic> {
    let elements = (index.elements.iter()).map(|(&name, &id)| (name, Root::Element(id)));
    let types = (index.types.iter()).filter(|&(_, &id)| !index.schema.is_built_in(id));
    let all = Vec::from_iter(elements.chain(types.map(|(&name, &id)| (name, Root::Type(id)))));
    let full = wanted.strip_prefix("{}").unwrap_or(wanted);
    // The lower the rank, the better the match.
    let rank =
        |&&(name, root): &&(&Name, Root)| (matches!(root, Root::Type(_)), name.to_string() != full);
    let mut found = Vec::from_iter(
        all.iter()
            .filter(|(name, _)| name.local == wanted || name.to_string() == full),
    );
    let best = found.iter().map(rank).min();
    found.retain(|candidate| Some(rank(candidate)) == best);
    match found[..] {
        [&(_, root)] => Ok(root),
        [] => {
            let message = format!("the schema has no global element or type `{wanted}`");
            let names = all.iter().map(|(name, _)| name.local.as_str());
            Err(Diagnostic::usage(Span::NOWHERE, message).suggest(wanted, names))
        }
        _ => {
            let names = Vec::from_iter(found.iter().map(|(name, _)| name.to_string()));
            let message = format!("`{wanted}` could be {}", names.join(" or "));
            Err(Diagnostic::usage(Span::NOWHERE, message))
        }
    }
}

/// The global elements, beginning with the likeliest root of a real document: of those in the
/// first file's namespace, the one that can hold the most others.
pub(crate) fn likeliest(index: &Index<'_>) -> Vec<Root> {
    let schema = index.schema;
    let mut globals = Vec::from_iter(index.elements.values().copied());
    globals.sort_by_key(|&id| schema[id].span);
    let home = globals.first().map(|&id| &schema[id].name.namespace);
    let mut held = HashSet::default();
    globals.sort_by_cached_key(|&id| {
        let is_foreign = Some(&schema[id].name.namespace) != home;
        // What an earlier element can hold cannot hold more than that one does.
        let is_ranked = !is_foreign && !schema[id].r#abstract && !held.contains(&id);
        let within = match is_ranked {
            true => elements_within(index, id),
            false => HashSet::default(),
        };
        held.extend(within.iter().copied());
        (schema[id].r#abstract, is_foreign, Reverse(within.len()))
    });
    globals.into_iter().map(Root::Element).collect()
}

/// The element itself, and all that may appear below it.
fn elements_within(index: &Index<'_>, root: ElementId) -> HashSet<ElementId> {
    let (mut elements, mut types) = (HashSet::from_iter([root]), HashSet::default());
    let mut pending = vec![root];
    while let Some(id) = pending.pop() {
        let ty = index.schema[id].r#type;
        if !types.insert(ty) {
            continue;
        }
        for leaf in index.model(ty).leaves() {
            if let Kind::Element(head) = leaf.kind {
                pending.extend(
                    index
                        .schema
                        .stand_ins(head)
                        .filter(|&id| elements.insert(id)),
                );
            }
        }
    }
    elements
}
