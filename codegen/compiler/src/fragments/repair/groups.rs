//! Repairs to model groups and to references to them.

use roxmltree::Node;
use xsdc_engine::xml::escape_attribute;

use super::{Global, Pass};
use crate::diagnostic::Repair;
use crate::input::Edit;
use crate::input::markup::{self, kind, parts, prefix, reference, remove_attribute};
use crate::model::Name;

pub(super) fn base_for_ref(pass: &mut Pass, node: Node) -> Option<()> {
    let is_group = matches!(kind(node), "group" | "attributeGroup");
    if !is_group || node.has_attribute("ref") || node.has_attribute("name") {
        return None;
    }
    let wrong = node
        .attribute_node("base")
        .or(node.attribute_node("type"))?;
    pass.edit([Edit::replace(wrong.range_qname(), "ref")]);
    let defect = format!("names a group by `{}`", wrong.name());
    pass.repaired(Repair::BaseForRef, node, &defect, "read as `ref`")
}

pub(super) fn repeat_in_all(pass: &mut Pass, node: Node) -> Option<()> {
    let repeats = |part: &Node| {
        let most = part.attribute("maxOccurs").unwrap_or("1").trim();
        most == "unbounded" || most.parse().is_ok_and(|most: u64| most > 1)
    };
    let repeated =
        (kind(node) == "all" && !pass.version.is_1_1()).then(|| parts(node).find(repeats))??;
    let xs = prefix(node);
    // The sequence lets this stand in a named group too, whose own model may not repeat.
    let start = format!("<{xs}sequence><{xs}choice minOccurs=\"0\" maxOccurs=\"unbounded\">");
    pass.edit([
        Edit::replace(markup::start_tag(node), start),
        markup::replace_end(node, &format!("</{xs}choice></{xs}sequence>")),
    ]);
    for part in parts(node).filter(|part| part.attribute("maxOccurs") != Some("0")) {
        pass.edit(
            ["minOccurs", "maxOccurs"]
                .iter()
                .filter_map(|name| remove_attribute(part, name)),
        );
    }
    let defect = "repeats an element in `all`, which XSD 1.0 does not allow";
    let reading = "read as these elements in any order and number: their counts are not checked";
    pass.repaired(Repair::RepeatInAll, repeated, defect, reading)
}

pub(super) fn group_as_type(pass: &mut Pass, node: Node) -> Option<()> {
    let name = match kind(node) {
        "element" => reference(node, "type"),
        "extension" | "restriction" => reference(node, "base"),
        _ => None,
    }?;
    let globals = pass.globals;
    let group = globals
        .groups
        .get(&name)
        .filter(|_| !globals.types.contains_key(&name))?;
    add_counterpart(pass, &name, group)?;
    let defect = format!("uses the group `{name}` as a type");
    pass.repaired(
        Repair::GroupAsType,
        node,
        &defect,
        "read as a type with the group's content",
    )
}

pub(super) fn type_as_group(pass: &mut Pass, node: Node) -> Option<()> {
    let name = (kind(node) == "group").then(|| reference(node, "ref"))??;
    let globals = pass.globals;
    let r#type = globals
        .types
        .get(&name)
        .filter(|_| !globals.groups.contains_key(&name))?;
    let defect = format!("uses the type `{name}` as a group");
    match add_counterpart(pass, &name, r#type) {
        Some(()) => pass.repaired(
            Repair::TypeAsGroup,
            node,
            &defect,
            "read as the type's content",
        ),
        None => {
            let advice =
                "only a type that is a content model and nothing else can be read as a group";
            pass.refuse("type-is-no-group", node, &defect, advice)
        }
    }
}

fn add_counterpart(pass: &mut Pass, name: &Name, global: &Global) -> Option<()> {
    let counterpart = global.counterpart.as_ref()?;
    if pass.edits.with_counterpart.insert(name.clone()) {
        pass.edits
            .by_file
            .entry(global.file)
            .or_default()
            .extend(counterpart.iter().cloned());
    }
    Some(())
}

/// The edits that make a global type or group both, under one name: types and groups are named
/// apart, so the type can refer to the group.
pub(super) fn counterpart(node: Node) -> Option<Vec<Edit>> {
    let xs = prefix(node);
    let name = escape_attribute(node.attribute("name")?);
    let refer = match node.parent()?.attribute("targetNamespace") {
        Some(target) => {
            let target = escape_attribute(target);
            format!("<{xs}group xmlns:own=\"{target}\" ref=\"own:{name}\"/>")
        }
        None => format!("<{xs}group ref=\"{name}\"/>"),
    };
    if kind(node) == "group" {
        let r#type = format!("<{xs}complexType name=\"{name}\">{refer}</{xs}complexType>\n");
        return Some(vec![Edit::insert(node.range().start, r#type)]);
    }
    let model = parts(node).next().filter(|_| parts(node).count() == 1)?;
    let (open, close) = match kind(model) {
        "sequence" | "choice" | "group" => (format!("<{xs}sequence>"), format!("</{xs}sequence>")),
        "all" => Default::default(),
        _ => return None,
    };
    let split = format!("{refer}</{xs}complexType>\n<{xs}group name=\"{name}\">{open}");
    Some(vec![
        Edit::insert(model.range().start, split),
        markup::replace_end(node, &format!("{close}</{xs}group>")),
    ])
}
