//! The start tag that was read last.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashSet;

use super::bytes::end_of_plain_value;
use super::doctype::Doctype;
use super::namespaces::NO_NAMESPACE;
use super::scanner::{NameSpan, Scan, Scanner, Stop};
use super::{Namespaces, ill_formed};
use crate::Limits;
use crate::chars::{part, same};
use crate::limits::exceeded;
use crate::names::{XML_NAMESPACE, XMLNS_NAMESPACE};

/// Up to this many attributes, comparing every pair is quicker than hashing.
const FEW: usize = 8;

#[derive(Default)]
pub(super) struct Tag {
    pub(super) name: NameSpan,
    pub(super) binding: usize,
    /// Without namespace declarations, once the tag is bound.
    pub(super) attributes: Vec<RawAttribute>,
    /// Names and values that are not in the window as they stand.
    pub(super) decoded: String,
    /// Whether an attribute may have a prefix or declare a namespace.
    pub(super) qualified: bool,
}

pub(super) struct RawAttribute {
    pub(super) name: NameSpan,
    /// Whether it is a default from the DOCTYPE, whose name is in `decoded`.
    pub(super) implied: bool,
    value: Range<usize>,
    value_decoded: bool,
    pub(super) binding: usize,
}

impl RawAttribute {
    /// One whose name and value stand in the window.
    #[inline]
    pub(super) fn plain(name: NameSpan, value: Range<usize>, binding: usize) -> Self {
        Self {
            name,
            implied: false,
            value,
            value_decoded: false,
            binding,
        }
    }

    /// The text that `name` points into.
    #[inline]
    pub(super) fn source<'t>(&self, window: &'t str, decoded: &'t str) -> &'t str {
        if self.implied { decoded } else { window }
    }

    #[inline]
    fn whole_name<'t>(&self, window: &'t str, decoded: &'t str) -> &'t str {
        part(self.source(window, decoded), self.name.whole())
    }

    #[inline]
    pub(super) fn value<'t>(&self, window: &'t str, decoded: &'t str) -> &'t str {
        let source = if self.value_decoded { decoded } else { window };
        part(source, self.value.clone())
    }

    /// The prefix that this attribute declares, if it declares one.
    #[inline]
    fn declared_prefix<'t>(&self, window: &'t str, decoded: &'t str) -> Option<&'t str> {
        // One byte rules out most names, which is cheaper than slicing them.
        if self.source(window, decoded).as_bytes().get(self.name.start) != Some(&b'x') {
            return None;
        }
        match self.whole_name(window, decoded).strip_prefix("xmlns")? {
            "" => Some(""),
            rest => rest.strip_prefix(':'),
        }
    }
}

impl Tag {
    /// Where to point for an attribute.
    pub(super) fn offset(&self, attribute: &RawAttribute) -> usize {
        match attribute.implied {
            true => self.name.start - 1,
            false => attribute.name.start,
        }
    }

    /// Reads what stands between the name and the `>` or `/>`.
    pub(super) fn read_attributes(
        &mut self,
        scanner: &mut Scanner,
        doctype: &mut Doctype,
        limits: &Limits,
    ) -> Scan<()> {
        self.decoded.clear();
        while scanner.spaces()? && !matches!(scanner.peek()?, b'>' | b'/') {
            let attribute = self.read_attribute(scanner, doctype)?;
            if let Some(error) = self.excess(&attribute, limits) {
                return Err(Stop::at(attribute.name.start, error));
            }
            self.attributes.push(attribute);
        }
        match self.attributes.len() {
            0 | 1 => Ok(()),
            _ => self.check_names_differ(scanner.text),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_attribute(
        &mut self,
        scanner: &mut Scanner,
        doctype: &mut Doctype,
    ) -> Scan<RawAttribute> {
        let first = scanner.peek()?;
        let name = scanner.qualified_name()?;
        self.qualified |=
            name.has_prefix() | (first == b'x' && name.whole().len() == "xmlns".len());
        scanner.equals()?;
        let quote = scanner.quote()?;
        let bytes = scanner.text.as_bytes();
        let mut value = scanner.at..end_of_plain_value(bytes, scanner.at, quote);
        let value_decoded = bytes.get(value.end) != Some(&quote);
        if value_decoded {
            let (start, mut ahead) = (self.decoded.len(), *scanner);
            (doctype.entities).attribute_value(&mut ahead, quote, &mut self.decoded)?;
            (value, scanner.at) = (start..self.decoded.len(), ahead.at);
        } else {
            scanner.at = value.end + 1;
        }
        Ok(RawAttribute {
            name,
            implied: false,
            value,
            value_decoded,
            binding: NO_NAMESPACE,
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn excess(&self, attribute: &RawAttribute, limits: &Limits) -> Option<crate::Error> {
        if attribute.name.whole().len() > limits.name_size {
            Some(exceeded(
                "name_size",
                limits.name_size,
                "the name is too long",
            ))
        } else if attribute.value.len() > limits.attribute_size {
            Some(exceeded(
                "attribute_size",
                limits.attribute_size,
                "the value is too long",
            ))
        } else if self.attributes.len() >= limits.attribute_count {
            let error = exceeded(
                "attribute_count",
                limits.attribute_count,
                "too many attributes",
            );
            Some(error.with_cause(crate::Cause::AttributeCount))
        } else {
            None
        }
    }

    fn check_names_differ(&self, window: &str) -> Scan<()> {
        let name = |attribute: &RawAttribute| &window.as_bytes()[attribute.name.whole()];
        self.check_distinct(window, name, same)
    }

    #[inline]
    fn check_distinct<K: Hash + Eq>(
        &self,
        window: &str,
        key: impl Fn(&RawAttribute) -> K,
        equal: impl Fn(&K, &K) -> bool,
    ) -> Scan<()> {
        let all = &self.attributes;
        let repeat = if all.len() <= FEW {
            (1..all.len()).find(|&index| {
                let own = key(&all[index]);
                all[..index].iter().any(|other| equal(&key(other), &own))
            })
        } else {
            let mut seen = HashSet::with_capacity_and_hasher(all.len(), Default::default());
            all.iter().position(|next| !seen.insert(key(next)))
        };
        let Some(repeat) = repeat.map(|index| &all[index]) else {
            return Ok(());
        };
        let name = repeat.whole_name(window, &self.decoded);
        let error = ill_formed(format!("the attribute `{name}` is given twice"));
        Err(Stop::at(self.offset(repeat), error))
    }

    /// Adds the DOCTYPE's defaults, and collapses the spaces of attributes it declares as tokens.
    #[cold]
    pub(super) fn apply_doctype(&mut self, window: &str, doctype: &mut Doctype) -> Scan<()> {
        let Some(list) = doctype.attribute_lists.get(&window[self.name.whole()]) else {
            return Ok(());
        };
        let given = self.attributes.iter().map(|own| &window[own.name.whole()]);
        let given: HashSet<&str> = given.collect();
        for (name, value) in &list.defaults {
            if !given.contains(name.as_str()) {
                (doctype.entities.spend(name.len() + value.len()))
                    .map_err(|error| Stop::at(self.name.start - 1, error))?;
                self.imply(name, value);
            }
        }
        for attribute in &mut self.attributes {
            if list
                .collapses
                .get(attribute.whole_name(window, &self.decoded))
                == Some(&true)
            {
                let words = attribute.value(window, &self.decoded).split(' ');
                let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
                let value = words.join(" ");
                attribute.value = append(&mut self.decoded, &value);
                attribute.value_decoded = true;
            }
        }
        Ok(())
    }

    fn imply(&mut self, name: &str, value: &str) {
        let Range { start, end } = append(&mut self.decoded, name);
        let local = start + name.find(':').map_or(0, |colon| colon + 1);
        self.qualified = true;
        self.attributes.push(RawAttribute {
            name: NameSpan { start, local, end },
            implied: true,
            value: append(&mut self.decoded, value),
            value_decoded: true,
            binding: NO_NAMESPACE,
        });
    }

    /// Moves the declarations into `namespaces`, and resolves the other attributes' prefixes.
    pub(super) fn bind_attributes(
        &mut self,
        window: &str,
        namespaces: &mut Namespaces,
        xml_1_1: bool,
        limits: &Limits,
    ) -> Scan<()> {
        let decoded = &self.decoded;
        for attribute in &self.attributes {
            if let Some(prefix) = attribute.declared_prefix(window, decoded) {
                let namespace = attribute.value(window, decoded);
                check_declaration(prefix, namespace, xml_1_1, limits)
                    .map_err(|error| Stop::at(self.offset(attribute), error))?;
                namespaces.declare(prefix, namespace);
            }
        }
        (self.attributes).retain(|attribute| attribute.declared_prefix(window, decoded).is_none());

        let mut prefixed = 0;
        for index in 0..self.attributes.len() {
            let attribute = &self.attributes[index];
            if attribute.name.has_prefix() {
                let prefix = &attribute.source(window, decoded)[attribute.name.prefix()];
                self.attributes[index].binding = bind(prefix, self.offset(attribute), namespaces)?;
                prefixed += 1;
            }
        }
        match prefixed {
            0 | 1 => Ok(()),
            _ => self.check_expanded_names_differ(window, namespaces),
        }
    }

    pub(super) fn check_expanded_names_differ(
        &self,
        window: &str,
        namespaces: &Namespaces,
    ) -> Scan<()> {
        let decoded = &self.decoded;
        let expanded = |attribute: &RawAttribute| {
            let NameSpan { local, end, .. } = attribute.name;
            let local = &attribute.source(window, decoded)[local..end];
            (local, namespaces.bound(attribute.binding))
        };
        self.check_distinct(window, expanded, PartialEq::eq)
    }
}

#[inline]
pub(super) fn bind(prefix: &str, offset: usize, namespaces: &Namespaces) -> Scan<usize> {
    namespaces
        .binding(prefix)
        .ok_or_else(|| unbound(prefix, offset))
}

#[cold]
fn unbound(prefix: &str, offset: usize) -> Stop {
    let error = ill_formed(format!("the prefix `{prefix}` is not declared"));
    Stop::at(
        offset,
        error.with_expected(format!("`xmlns:{prefix}` here or on an ancestor")),
    )
}

fn append(buffer: &mut String, text: &str) -> Range<usize> {
    buffer.push_str(text);
    buffer.len() - text.len()..buffer.len()
}

pub(super) fn check_declaration(
    prefix: &str,
    namespace: &str,
    xml_1_1: bool,
    limits: &Limits,
) -> Result<(), crate::Error> {
    if namespace.len() > limits.name_size {
        return Err(exceeded(
            "name_size",
            limits.name_size,
            "the namespace is too long",
        ));
    }
    let message = if prefix == "xmlns" || namespace == XMLNS_NAMESPACE {
        "the prefix `xmlns` and its namespace cannot be declared"
    } else if (prefix == "xml") != (namespace == XML_NAMESPACE) {
        "the prefix `xml` and its namespace belong to each other alone"
    } else if namespace.is_empty() && !prefix.is_empty() && !xml_1_1 {
        "XML 1.0 cannot unbind a prefix"
    } else {
        return Ok(());
    };
    Err(ill_formed(message))
}
