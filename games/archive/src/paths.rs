//! Asks a generated value what it holds, so that no list of element names here can fall behind the
//! schema.

use std::collections::HashMap;

use chess_cif::{AnyContent, AnyElement, AnyNode, ElementContent};

/// The attributes and children that a value has; `None` if it is not valid.
pub(crate) fn content_of(value: &impl ElementContent) -> Option<AnyContent> {
    Some(AnyElement::from_value("value", value).ok()?.content)
}

pub(crate) fn child_names(content: &AnyContent) -> Vec<String> {
    (content
        .elements()
        .map(|child| child.name.local().to_owned()))
    .collect()
}

/// The paths, such as `moves/@movenumber`, that occur more often in `whole` than in `part`. They
/// come in the order of `whole`, and without the paths inside them.
pub(crate) fn missing(whole: &impl ElementContent, part: &impl ElementContent) -> Vec<String> {
    let Some((whole, part)) = content_of(whole).zip(content_of(part)) else {
        return vec![".".to_owned()];
    };
    let mut surplus: HashMap<String, i64> = HashMap::new();
    for (content, step) in [(&whole, 1), (&part, -1)] {
        walk(content, "", &mut |path| {
            *surplus.entry(path.to_owned()).or_default() += step;
            true
        });
    }
    let mut missing = Vec::new();
    walk(&whole, "", &mut |path| match surplus.get(path) {
        Some(..=0) => true,
        _ => {
            missing.extend(surplus.remove_entry(path).map(|(path, _)| path));
            false
        }
    });
    missing
}

/// Visits the path of each attribute, element and text. `visit` says whether to go inside.
fn walk(content: &AnyContent, prefix: &str, visit: &mut dyn FnMut(&str) -> bool) {
    for attribute in &content.attributes {
        visit(&format!("{prefix}@{}", attribute.name.local()));
    }
    for child in &content.children {
        match child {
            AnyNode::Element(element) => {
                let path = format!("{prefix}{}", element.name.local());
                if visit(&path) {
                    walk(&element.content, &(path + "/"), visit);
                }
            }
            AnyNode::Text(text) if !text.trim().is_empty() => _ = visit(&format!("{prefix}text()")),
            _ => {}
        }
    }
}
