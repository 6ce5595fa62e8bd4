//! The functions that XSLT adds, and a few of XPath 3.0 that Saxon lets rules use.

use smol_str::{SmolStr, SmolStrBuilder};

use super::call::{Call, Definition, all, one};
use super::{date_pictures, documents, number_pictures, numbers, patterns, strings};
use crate::exact::Rounding;
use crate::forest::{Forest, Kind};
use crate::meter::{Meter, Outcome, fail};
use crate::sequence::{Item, Node, Sequence};
use crate::uri;

/// The folder in which rules and documents seem to lie. Compiled rules have no place of their own,
/// and must give the same findings on every machine.
pub(crate) const RULES_ADDRESS: &str = "file:///xsdc/compiled/rules/";

pub(super) const FUNCTIONS: &[Definition] = &[
    ("document", "anyAtomicType* | node", open),
    ("doc", "string?", open),
    ("doc-available", "string?", |call| {
        one(call.atomic(0).is_some() && carried(call.forest, call.text(0)).is_some())
    }),
    ("static-base-uri", "", |_| {
        all(documents::address(RULES_ADDRESS))
    }),
    ("resolve-uri", "string? | string", |call| {
        documents::resolve_uri(call, RULES_ADDRESS)
    }),
    ("generate-id", "node?=.", |call| {
        let spell = |node: Node| format!("d{}n{}s{}", node.tree, node.id, node.namespace);
        one(call.node(0).map(spell).unwrap_or_default())
    }),
    ("format-number", "numeric? string", number_pictures::format),
    (
        "format-date",
        "date? string | string? string? string?",
        date_pictures::format,
    ),
    (
        "format-dateTime",
        "dateTime? string | string? string? string?",
        date_pictures::format,
    ),
    (
        "format-time",
        "time? string | string? string? string?",
        date_pictures::format,
    ),
    ("head", "item*", |call| all(call.take(0).first().cloned())),
    ("tail", "item*", |call| {
        all(call.take(0).iter().skip(1).cloned())
    }),
    ("round", "numeric? | integer", |call| {
        numbers::round(call, Rounding::HalfUp)
    }),
    (
        "string-join",
        "anyAtomicType* | string",
        strings::string_join,
    ),
    ("tokenize", "string? | string string", |call| {
        match call.arguments.len() {
            1 => {
                call.meter
                    .reserve(call.text(0).len().saturating_mul(size_of::<Item>() / 2))?;
                all(call.text(0).split_ascii_whitespace())
            }
            _ => patterns::with_regex(call, patterns::tokenize),
        }
    }),
];

pub(super) const INSTRUCTIONS: &[Definition] = &[
    // The text node that `xsl:value-of` makes of items and a separator.
    ("value-of", "item* string", |call| {
        let (items, separator) = (call.take(0), call.shared_text(1));
        all([Item::Text(joined_text(
            &items,
            &separator,
            call.forest,
            call.meter,
        )?)])
    }),
    // The document that holds the literal elements with this number.
    ("literal", "integer", |call| {
        all(call
            .number(0)
            .and_then(|number| call.forest.document((number as usize).saturating_add(1))))
    }),
];

/// The text of items, with `separator` between any two that are not both text nodes.
pub(crate) fn joined_text(
    items: &[Item],
    separator: &str,
    forest: Forest,
    meter: &mut Meter,
) -> Outcome<SmolStr> {
    let (mut joined, mut last_is_text) = (SmolStrBuilder::new(), None);
    for item in items {
        let (text, is_text) = match item {
            Item::Text(text) => (text.clone(), true),
            Item::Atomic(value) => (value.spell()?, false),
            Item::Node(node) => (
                forest.string_value(*node, meter)?.into(),
                forest.kind(*node) == Some(Kind::Text),
            ),
        };
        if is_text && text.is_empty() {
            continue;
        }
        meter.reserve(separator.len() + text.len())?;
        if last_is_text
            .replace(is_text)
            .is_some_and(|last| !(last && is_text))
        {
            joined.push_str(separator);
        }
        joined.push_str(&text);
    }
    Ok(joined.finish())
}

/// The code list at an address, if the rules carry one.
fn carried(forest: Forest, reference: &str) -> Option<Node> {
    let address = uri::resolve(crate::chars::trim(reference), RULES_ADDRESS)?;
    // The document that is being checked is the first tree, and seems to lie in the same folder.
    forest.document(
        forest
            .0
            .iter()
            .rposition(|source| source.address == address)?,
    )
}

fn open(call: &mut Call) -> Outcome<Sequence> {
    let mut documents = Sequence::Empty;
    for reference in call.take(0).atomics() {
        let reference = reference.spell()?;
        call.meter.spend(reference.len() + call.forest.0.len())?;
        let Some(document) = carried(call.forest, &reference) else {
            return fail(
                "FODC0002",
                format!("`{reference}` is not among the code lists that were read with the rules"),
            );
        };
        documents.push(document);
    }
    documents.sort_nodes();
    Ok(documents)
}
