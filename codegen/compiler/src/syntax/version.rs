//! What XSD 1.1 added, so that it can be refused by name.

use super::Tag;

pub(super) fn is_later_element(name: &str, parent: Tag) -> bool {
    match name {
        "alternative" | "assert" | "assertion" | "defaultOpenContent" | "explicitTimezone"
        | "openContent" | "override" => true,
        "any" | "group" => parent == Tag::All,
        _ => false,
    }
}

pub(super) fn is_later_attribute(name: &str, owner: Tag) -> bool {
    match name {
        "defaultAttributes"
        | "defaultAttributesApply"
        | "inheritable"
        | "notNamespace"
        | "notQName"
        | "xpathDefaultNamespace" => true,
        "targetNamespace" => matches!(owner, Tag::LocalElement | Tag::LocalAttribute),
        "ref" => matches!(owner, Tag::Unique | Tag::Key | Tag::KeyRef),
        _ => false,
    }
}

/// Whether XSD 1.1 has a built-in type of this name that XSD 1.0 lacks.
pub(crate) fn is_later_type(name: &str) -> bool {
    matches!(
        name,
        "anyAtomicType" | "dateTimeStamp" | "dayTimeDuration" | "error" | "yearMonthDuration"
    )
}
