//! What XSD 1.1 added to the schema for schemas, so that XSD 1.0 can refuse it by name.

use super::Tag;
use super::lexical::ValueSyntax;

pub(super) fn is_later_element(name: &str, parent: Tag) -> bool {
    match name {
        "alternative" | "assert" | "assertion" | "defaultOpenContent" | "explicitTimezone"
        | "openContent" | "override" => true,
        "any" | "group" => parent == Tag::All,
        _ => false,
    }
}

/// The attributes that only XSD 1.1 allows on an element, or allows with more values.
pub(super) fn later_attributes(owner: Tag) -> &'static [(&'static str, ValueSyntax)] {
    use ValueSyntax::*;
    const XPATH: (&str, ValueSyntax) = ("xpathDefaultNamespace", DefaultNamespace);
    const TARGET: (&str, ValueSyntax) = ("targetNamespace", Uri);
    const INHERITABLE: (&str, ValueSyntax) = ("inheritable", Boolean);
    const NOT_NAMESPACE: (&str, ValueSyntax) = ("notNamespace", NamespaceList);
    const FINAL: ValueSyntax = Set(&["extension", "restriction", "list", "union"]);
    match owner {
        Tag::Schema => &[("defaultAttributes", QName), XPATH],
        Tag::GlobalElement => &[("substitutionGroup", QNames)],
        Tag::LocalElement => &[TARGET],
        Tag::GlobalAttribute => &[INHERITABLE],
        Tag::LocalAttribute => &[TARGET, INHERITABLE],
        Tag::GlobalComplexType | Tag::LocalComplexType => &[("defaultAttributesApply", Boolean)],
        Tag::GlobalSimpleType => &[("final", FINAL)],
        Tag::Any => &[
            NOT_NAMESPACE,
            ("notQName", NamesOr(&["##defined", "##definedSibling"])),
        ],
        Tag::AnyAttribute => &[NOT_NAMESPACE, ("notQName", NamesOr(&["##defined"]))],
        Tag::Unique | Tag::Key | Tag::KeyRef => &[("ref", QName)],
        Tag::Selector | Tag::Field | Tag::Assert | Tag::Assertion | Tag::Alternative => &[XPATH],
        _ => &[],
    }
}
