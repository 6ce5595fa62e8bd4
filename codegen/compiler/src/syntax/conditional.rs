//! Conditional inclusion: the `vc:` attributes, read as an XSD 1.0 processor must.

use std::cmp::Ordering;
use std::ops::Range;

use xsdc_runtime::internal::chars::{split_qname, trim};
use xsdc_runtime::internal::names::XSD_NAMESPACE;

use super::Tag;
use crate::simple::built_in_id;

const VERSIONING_NAMESPACE: &str = "http://www.w3.org/2007/XMLSchema-versioning";

/// The condition that leaves the element out under this version of XSD. XSD 1.0 allows any value
/// in a foreign attribute, so a condition that cannot be read excludes nothing.
pub(super) fn exclusion(element: roxmltree::Node<'_, '_>) -> Option<Range<usize>> {
    let failed = element.attributes().find(|attribute| {
        attribute.namespace() == Some(VERSIONING_NAMESPACE)
            && holds(element, attribute.name(), attribute.value()) == Some(false)
    });
    failed.map(|attribute| attribute.range())
}

fn holds(element: roxmltree::Node<'_, '_>, condition: &str, value: &str) -> Option<bool> {
    let is_type = |name: &str| built_in_id(name).is_some();
    Some(match condition {
        "minVersion" => compare_with_one(value)?.is_le(),
        "maxVersion" => compare_with_one(value)?.is_gt(),
        "typeAvailable" => all_known(element, value, is_type)?,
        "typeUnavailable" => !all_known(element, value, is_type)?,
        "facetAvailable" => all_known(element, value, is_facet)?,
        "facetUnavailable" => !all_known(element, value, is_facet)?,
        _ => true,
    })
}

fn compare_with_one(version: &str) -> Option<Ordering> {
    let version = trim(version);
    let is_decimal = !version.contains(|character: char| character.is_alphabetic());
    version
        .parse::<f64>()
        .ok()
        .filter(|_| is_decimal)?
        .partial_cmp(&1.0)
}

fn is_facet(name: &str) -> bool {
    let mut tags = Tag::Restriction.slots().iter().flat_map(|slot| slot.tags);
    tags.any(|tag| matches!(tag, Tag::Facet(_)) && tag.name() == name)
}

fn all_known(
    element: roxmltree::Node<'_, '_>,
    names: &str,
    is_known: impl Fn(&str) -> bool,
) -> Option<bool> {
    names.split_ascii_whitespace().try_fold(true, |all, name| {
        let (prefix, local) = split_qname(name)?;
        let namespace = element.lookup_namespace_uri(Some(prefix).filter(|p| !p.is_empty()));
        Some(all && namespace == Some(XSD_NAMESPACE) && is_known(local))
    })
}
