//! Asks a generated value what it holds by looking at its XML, so that no list of element names
//! here can fall behind the schema.

use std::collections::HashMap;

use roxmltree::{Document, Node};

/// What `to_xml` gives.
pub(crate) type Xml = Result<String, chess_cif::Error>;

/// Looks at the root element. `None` for a value that is not valid.
pub(crate) fn inspect<T>(xml: &Xml, look: impl FnOnce(Node<'_, '_>) -> Option<T>) -> Option<T> {
    look(Document::parse(xml.as_ref().ok()?).ok()?.root_element())
}

pub(crate) fn child_names(element: Node<'_, '_>) -> Vec<String> {
    let children = element.children().filter(Node::is_element);
    children
        .map(|child| child.tag_name().name().into())
        .collect()
}

/// The paths below the root, such as `moves/@movenumber`, that occur more often in `whole` than in
/// `part`. They come in the order of `whole`, and without the paths inside them.
pub(crate) fn missing_paths(whole: &Xml, part: &Xml) -> Vec<String> {
    let mut surplus: HashMap<String, i64> = HashMap::new();
    let mut missing = Vec::new();
    let mut count = |xml, step| {
        walk(xml, |path| {
            *surplus.entry(path.to_owned()).or_default() += step;
            true
        })
    };
    if count(whole, 1).and(count(part, -1)).is_none() {
        return vec![".".to_owned()];
    }
    walk(whole, |path| {
        let Some(count) = surplus.remove(path) else {
            return false;
        };
        if count > 0 {
            missing.push(path.to_owned());
        } else {
            surplus.insert(path.to_owned(), count);
        }
        count <= 0
    });
    missing
}

/// Visits the path of each attribute, element and text. `visit` says whether to go inside.
fn walk(xml: &Xml, mut visit: impl FnMut(&str) -> bool) -> Option<()> {
    fn below(node: Node<'_, '_>, prefix: &str, visit: &mut impl FnMut(&str) -> bool) {
        for attribute in node.attributes() {
            visit(&format!("{prefix}@{}", attribute.name()));
        }
        for child in node.children() {
            let path = format!("{prefix}{}", child.tag_name().name());
            if child.is_element() && visit(&path) {
                below(child, &(path + "/"), visit);
            } else if child.is_text() && child.text().is_some_and(|it| !it.trim().is_empty()) {
                visit(&format!("{prefix}text()"));
            }
        }
    }
    inspect(xml, |root| {
        below(root, "", &mut visit);
        Some(())
    })
}
