//! Repairs to the way a type states its content.

use roxmltree::Node;
use xsdc_engine::names::XSD_NAMESPACE;

use super::{GlobalKind, Pass};
use crate::diagnostic::Repair;
use crate::input::Edit;
use crate::input::markup::{
    self, is_facet, is_text_facet, kind, parts, prefix, reference, replace_end, written_name,
};

fn is_attribute(node: &Node) -> bool {
    matches!(kind(*node), "attribute" | "attributeGroup" | "anyAttribute")
}

fn is_content(node: &Node) -> bool {
    matches!(kind(*node), "simpleContent" | "complexContent")
}

fn is_derivation(node: &Node) -> bool {
    matches!(kind(*node), "restriction" | "extension")
}

/// The first part of `node`, if `node` is a `parent`.
fn first_in<'a, 'i>(parent: &str, node: Node<'a, 'i>) -> Option<Node<'a, 'i>> {
    parts(node).next().filter(|_| kind(node) == parent)
}

/// What a type will be once it is repaired.
pub(super) fn shape(node: Node) -> GlobalKind {
    let has_simple_base = |child: Node| {
        let base = reference(child, "base");
        base.is_some_and(|base| base.namespace == XSD_NAMESPACE && base.local != "anyType")
            || parts(child).any(|part| is_facet(kind(part)))
    };
    match parts(node).next() {
        _ if kind(node) == "simpleType" => GlobalKind::Simple,
        Some(first) if kind(first) == "simpleContent" || has_simple_base(first) => {
            GlobalKind::SimpleContent
        }
        _ => GlobalKind::Complex,
    }
}

pub(super) fn content_in_simple_type(pass: &mut Pass, node: Node) -> Option<()> {
    let wrapper = first_in("simpleType", node).filter(|first| kind(*first) == "simpleContent")?;
    pass.edit(markup::unwrap(wrapper));
    let defect = "is a simple type, but has `simpleContent`";
    pass.repaired(
        Repair::ContentInSimpleType,
        wrapper,
        defect,
        "read without that wrapper",
    )
}

pub(super) fn content_in_group(pass: &mut Pass, node: Node) -> Option<()> {
    let group = first_in("complexType", node)?;
    let content = parts(group).next().filter(is_content)?;
    if !matches!(kind(group), "sequence" | "choice" | "all") || parts(group).count() > 1 {
        return None;
    }
    pass.edit(markup::unwrap(group));
    let defect = format!("has `{}` inside `{}`", kind(content), kind(group));
    let reading = format!("read without the `{}` and its occurrence", kind(group));
    pass.repaired(Repair::ContentInGroup, group, &defect, &reading)
}

pub(super) fn missing_restriction(pass: &mut Pass, node: Node) -> Option<()> {
    let first = first_in("simpleType", node).filter(|first| is_facet(kind(*first)))?;
    let facets = || parts(node).take_while(|part| is_facet(kind(*part)));
    if let Some(facet) = facets().find(|facet| !is_text_facet(kind(*facet))) {
        let defect = format!("has `{}` without saying what it restricts", kind(facet));
        let advice = "the base could be any ordered type; put the facets in a `restriction`";
        return pass.refuse("missing-base", facet, &defect, advice);
    }
    let xs = prefix(node);
    // Closing late keeps a comment that trails the last facet next to it.
    let next = parts(node)
        .find(|part| !is_facet(kind(*part)))
        .map(|part| part.range());
    pass.edit([
        Edit::insert(
            first.range().start,
            format!("<{xs}restriction base=\"{xs}string\">"),
        ),
        Edit::insert(
            next.or(markup::end_tag(node))?.start,
            format!("</{xs}restriction>"),
        ),
    ]);
    let defect = "has facets without saying what it restricts";
    pass.repaired(
        Repair::MissingRestriction,
        node,
        defect,
        "read as a restriction of xs:string",
    )
}

pub(super) fn attribute_in_simple_type(pass: &mut Pass, node: Node) -> Option<()> {
    let derivation = first_in("simpleType", node).filter(is_derivation)?;
    let attribute = parts(derivation).chain(parts(node)).find(is_attribute)?;
    pass.edit(wrap(
        derivation,
        "simpleContent",
        kind(derivation) == "restriction",
    )?);
    pass.edit(markup::rename(node, "complexType"));
    let defect = "is a simple type, but has an attribute";
    let reading = "read as a complex type with simple content";
    pass.repaired(Repair::AttributeInSimpleType, attribute, defect, reading)
}

pub(super) fn attribute_after_content(pass: &mut Pass, node: Node) -> Option<()> {
    let content = first_in("complexType", node).filter(is_content)?;
    let derivation = parts(content).next().filter(is_derivation)?;
    let attribute = parts(content).chain(parts(node)).find(is_attribute)?;
    let ends = format!(
        "</{}></{}>",
        written_name(derivation),
        written_name(content)
    );
    pass.edit([
        replace_end(derivation, ""),
        replace_end(content, ""),
        Edit::insert(markup::end_tag(node)?.start, ends),
    ]);
    let defect = format!("has an attribute after its `{}`", kind(derivation));
    pass.repaired(
        Repair::AttributeAfterContent,
        attribute,
        &defect,
        "read as standing inside it",
    )
}

/// `simpleContent` cannot restrict a simple type either. Without the wrapper this is the defect
/// that [`missing_content`] repairs and reports.
pub(super) fn bare_restriction_of_value(pass: &mut Pass, node: Node) -> Option<()> {
    let wrapper = first_in("complexType", node)?;
    let restriction =
        first_in("simpleContent", wrapper).filter(|first| kind(*first) == "restriction")?;
    let base = pass.globals.shape(&reference(restriction, "base")?)?;
    (base == GlobalKind::Simple).then(|| pass.edit(markup::unwrap(wrapper)))
}

pub(super) fn missing_content(pass: &mut Pass, node: Node) -> Option<()> {
    let derivation = first_in("complexType", node).filter(is_derivation)?;
    // With an unknown base, the wrapper only lets the resolver get as far as saying so.
    let base = reference(derivation, "base").and_then(|base| pass.globals.shape(&base));
    let restricts_value = base == Some(GlobalKind::Simple) && kind(derivation) == "restriction";
    let wrapper = match (base, shape(node)) {
        (Some(GlobalKind::Simple | GlobalKind::SimpleContent), _)
        | (_, GlobalKind::SimpleContent) => "simpleContent",
        _ => "complexContent",
    };
    pass.edit(wrap(derivation, wrapper, restricts_value)?);
    if restricts_value {
        let defect = "is a complex type, but restricts a simple type directly";
        let reading = "read as simple content with these facets, plus the attributes";
        return pass.repaired(
            Repair::RestrictionInComplexType,
            derivation,
            defect,
            reading,
        );
    }
    let defect = format!("has `{}` without `{wrapper}` around it", kind(derivation));
    pass.repaired(
        Repair::MissingContent,
        derivation,
        &defect,
        "read with that wrapper",
    )
}

/// Puts a derivation, and all that follows it in its type, in `wrapper`.
///
/// XSD has one way to give a value both facets and attributes without naming a further type: to
/// restrict `xs:anyType` by an anonymous simple type. `restricts_value` asks for that.
fn wrap(derivation: Node, wrapper: &str, restricts_value: bool) -> Option<Vec<Edit>> {
    let (xs, name) = (prefix(derivation), written_name(derivation));
    let mut start = format!("<{xs}{wrapper}>");
    let mut edits = Vec::new();
    let mut end_of_derivation = String::new();
    if restricts_value {
        start += &format!("<{name} base=\"{xs}anyType\"><{xs}simpleType>");
        let end_of_value = format!("</{name}></{xs}simpleType>");
        match parts(derivation).find(is_attribute) {
            Some(attribute) => edits.push(Edit::insert(attribute.range().start, end_of_value)),
            None => end_of_derivation = end_of_value,
        }
    }
    let end_of_type = markup::end_tag(derivation.parent()?)?.start;
    edits.extend([
        Edit::insert(derivation.range().start, start),
        replace_end(derivation, &end_of_derivation),
        Edit::insert(end_of_type, format!("</{name}></{xs}{wrapper}>")),
    ]);
    Some(edits)
}

/// XSD 1.0 cannot give one element one of several complex shapes, so this is never repaired.
pub(super) fn union_of_complex_types(pass: &mut Pass, node: Node) -> Option<()> {
    let members = node
        .attribute("memberTypes")
        .filter(|_| kind(node) == "union")?;
    let complex = members.split_whitespace().find(|member| {
        let shape = markup::expand(node, member).and_then(|name| pass.globals.shape(&name));
        matches!(shape, Some(GlobalKind::SimpleContent | GlobalKind::Complex))
    })?;
    let defect = format!("is a union of `{complex}`, which is a complex type");
    let advice = "remove the declaration with a patch, and declare one complex type in an overlay";
    pass.refuse("union-of-complex-types", node, &defect, advice)
}
