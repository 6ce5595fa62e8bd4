//! Small questions about the elements of a schema document, for passes that edit its text.

use std::ops::Range;

use roxmltree::Node;
use xsdc_engine::names::XSD_NAMESPACE;
use xsdc_engine::xml::escape_attribute;

use super::Edit;
use crate::model::Name;

/// The local name of one of XSD's own elements, and "" for any other node.
pub(crate) fn kind<'a>(node: Node<'a, '_>) -> &'a str {
    match node.tag_name().namespace() {
        Some(XSD_NAMESPACE) => node.tag_name().name(),
        _ => "",
    }
}

/// The children that are XSD, annotations aside.
pub(crate) fn parts<'a, 'i>(node: Node<'a, 'i>) -> impl DoubleEndedIterator<Item = Node<'a, 'i>> {
    node.children()
        .filter(|child| !matches!(kind(*child), "" | "annotation"))
}

/// `node` and all [`parts`] below it, in document order.
pub(crate) fn all_parts<'a, 'i>(node: Node<'a, 'i>) -> impl Iterator<Item = Node<'a, 'i>> {
    let mut pending = vec![node];
    std::iter::from_fn(move || {
        let next = pending.pop()?;
        pending.extend(parts(next).rev());
        Some(next)
    })
}

/// Whether an element of this kind names another schema document.
pub(crate) fn is_link(kind: &str) -> bool {
    matches!(kind, "include" | "import" | "redefine" | "override")
}

/// The `xml:base` attributes that hold at `node`, outermost first.
pub(super) fn bases<'a>(node: Node<'a, '_>) -> Vec<&'a str> {
    let written = |outer: Node<'a, '_>| outer.attribute((roxmltree::NS_XML_URI, "base"));
    let mut bases: Vec<_> = node.ancestors().filter_map(written).collect();
    bases.reverse();
    bases
}

pub(crate) fn is_facet(kind: &str) -> bool {
    is_text_facet(kind)
        || matches!(
            kind,
            "minInclusive" | "maxInclusive" | "minExclusive" | "maxExclusive"
        )
        || matches!(kind, "totalDigits" | "fractionDigits")
}

/// The facets that apply to `xs:string`.
pub(crate) fn is_text_facet(kind: &str) -> bool {
    matches!(
        kind,
        "enumeration" | "pattern" | "length" | "minLength" | "maxLength" | "whiteSpace"
    )
}

/// The set of names that a global declaration's name is unique in.
pub(crate) fn symbol_space<'a>(node: Node<'a, '_>) -> &'a str {
    match kind(node) {
        "simpleType" | "complexType" => "type",
        other => other,
    }
}

/// The name that the attribute `attribute` refers to.
pub(crate) fn reference(node: Node, attribute: &str) -> Option<Name> {
    expand(node, node.attribute(attribute)?.trim())
}

pub(crate) fn expand(node: Node, name: &str) -> Option<Name> {
    let (namespace, local) = match name.split_once(':') {
        Some((prefix, local)) => (node.lookup_namespace_uri(Some(prefix))?, local),
        None => (node.lookup_namespace_uri(None).unwrap_or(""), name),
    };
    Some(Name {
        namespace: namespace.into(),
        local: local.into(),
    })
}

/// The element's name as written.
pub(crate) fn written_name<'i>(node: Node<'_, 'i>) -> &'i str {
    let tag = &node.document().input_text()[node.range().start + 1..];
    &tag[..tag
        .find([' ', '\t', '\r', '\n', '/', '>'])
        .unwrap_or(tag.len())]
}

/// The element's prefix with its colon, or "".
pub(crate) fn prefix<'i>(node: Node<'_, 'i>) -> &'i str {
    let name = written_name(node);
    name.find(':').map_or("", |colon| &name[..=colon])
}

pub(crate) fn start_tag(node: Node) -> Range<usize> {
    let start = node.range().start;
    start..start + tag_length(&node.document().input_text()[start..])
}

/// The length of the well-formed tag that `text` starts with.
pub(super) fn tag_length(text: &str) -> usize {
    let mut quote = None;
    let end = text.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    });
    end.map_or(text.len(), |end| end + 1)
}

/// `None` for `<empty/>`.
pub(crate) fn end_tag(node: Node) -> Option<Range<usize>> {
    let text = &node.document().input_text()[..node.range().end];
    text.rfind('<')
        .filter(|&start| start > node.range().start)
        .map(|start| start..text.len())
}

/// Replaces the end of the element with `text`, which must close it. `<empty/>` is opened first.
pub(crate) fn replace_end(node: Node, text: &str) -> Edit {
    let end = node.range().end;
    match end_tag(node) {
        Some(tag) => Edit::replace(tag, text),
        None => Edit::replace(end - "/>".len()..end, format!(">{text}")),
    }
}

/// Removes the element's tags and keeps what is between them.
pub(crate) fn unwrap(node: Node) -> impl Iterator<Item = Edit> + use<> {
    std::iter::once(start_tag(node))
        .chain(end_tag(node))
        .map(Edit::remove)
}

/// Gives the element another of XSD's names.
pub(crate) fn rename(node: Node, kind: &str) -> [Edit; 2] {
    let name = format!("{}{kind}", prefix(node));
    let start = node.range().start + 1;
    [
        Edit::replace(start..start + written_name(node).len(), &name),
        replace_end(node, &format!("</{name}>")),
    ]
}

pub(crate) fn set_attribute(node: Node, name: &str, value: &str) -> Edit {
    let text = format!("{name}=\"{}\"", escape_attribute(value));
    match (node.attribute_node(name), node.attributes().next_back()) {
        (Some(old), _) => Edit::replace(old.range(), text),
        (None, Some(last)) => Edit::insert(last.range().end, format!(" {text}")),
        (None, None) => Edit::insert(
            node.range().start + 1 + written_name(node).len(),
            format!(" {text}"),
        ),
    }
}

pub(crate) fn remove_attribute(node: Node, name: &str) -> Option<Edit> {
    Some(Edit::remove(node.attribute_node(name)?.range()))
}

/// Removes the element, so that a comment after it does not come to trail the one before.
pub(crate) fn remove(node: Node) -> Edit {
    Edit::replace(node.range(), "\n")
}
