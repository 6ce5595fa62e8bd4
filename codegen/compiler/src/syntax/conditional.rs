//! Conditional inclusion: the `vc:` attributes.

use std::cmp::Ordering;
use std::ops::Range;

use xsdc_engine::chars::{split_qname, trim};
use xsdc_engine::names::XSD_NAMESPACE;

use super::Tag;
use super::version::is_later_element;
use crate::XsdVersion;
use crate::simple::built_in_of;

type Element<'a, 'i> = roxmltree::Node<'a, 'i>;

const VERSIONING_NAMESPACE: &str = "http://www.w3.org/2007/XMLSchema-versioning";

/// The condition that leaves the element out under this version of XSD. One that cannot be read
/// excludes nothing.
pub(crate) fn exclusion(element: Element, version: XsdVersion) -> Option<Range<usize>> {
    condition_that(Some(false), element, version)
}

/// A condition that cannot be read. XSD 1.0 allows any value in a foreign attribute.
pub(super) fn malformed(element: Element, version: XsdVersion) -> Option<Range<usize>> {
    version
        .is_1_1()
        .then(|| condition_that(None, element, version))?
}

fn condition_that(
    gives: Option<bool>,
    element: Element,
    version: XsdVersion,
) -> Option<Range<usize>> {
    let found = element.attributes().find(|attribute| {
        attribute.namespace() == Some(VERSIONING_NAMESPACE)
            && holds(element, attribute.name(), attribute.value(), version) == gives
    });
    found.map(|attribute| attribute.range())
}

fn holds(element: Element, condition: &str, value: &str, version: XsdVersion) -> Option<bool> {
    let is_type = |name: &str| built_in_of(version, name).is_some();
    let is_facet = |name: &str| is_facet(name, version);
    Some(match condition {
        "minVersion" => compare(value, version)?.is_le(),
        "maxVersion" => compare(value, version)?.is_gt(),
        "typeAvailable" => all_known(element, value, is_type)?,
        "typeUnavailable" => !all_known(element, value, is_type)?,
        "facetAvailable" => all_known(element, value, is_facet)?,
        "facetUnavailable" => !all_known(element, value, is_facet)?,
        _ => true,
    })
}

fn compare(written: &str, version: XsdVersion) -> Option<Ordering> {
    let own = if version.is_1_1() { 1.1 } else { 1.0 };
    let written = trim(written);
    let is_decimal = !written.contains(|character: char| character.is_alphabetic());
    written
        .parse::<f64>()
        .ok()
        .filter(|_| is_decimal)?
        .partial_cmp(&own)
}

fn is_facet(name: &str, version: XsdVersion) -> bool {
    let mut tags = Tag::Restriction.slots().iter().flat_map(|slot| slot.tags);
    tags.any(|tag| matches!(tag, Tag::Facet(_) | Tag::Assertion) && tag.name() == name)
        && (version.is_1_1() || !is_later_element(name, Tag::Restriction))
}

fn all_known(element: Element, names: &str, is_known: impl Fn(&str) -> bool) -> Option<bool> {
    names.split_ascii_whitespace().try_fold(true, |all, name| {
        let (prefix, local) = split_qname(name)?;
        let namespace = element.lookup_namespace_uri(Some(prefix).filter(|p| !p.is_empty()));
        (prefix.is_empty() || namespace.is_some()).then_some(())?;
        Some(all && namespace == Some(XSD_NAMESPACE) && is_known(local))
    })
}
