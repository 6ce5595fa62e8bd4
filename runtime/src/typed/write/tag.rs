//! A start tag, from its parts to its text.
//!
//! A value can need a prefix declared, or the default namespace undone, on the very tag that
//! holds it. So nothing of a tag is written before its attributes and simple content are known.

use super::Expected;
use crate::engine::Name;
use crate::names::Prefixes;
use crate::names::XSI_NAMESPACE;
use crate::names::is_xsi_instruction;
use crate::tables::NameId;
use crate::tables::Tables;
use crate::typed::{Result, Text};
use crate::value::parse_bool;
use crate::xml::Scope;
use crate::{AnyAttribute, Error, QName, chars};

/// The name of an element or attribute.
#[derive(Clone)]
pub(in crate::typed) enum Label {
    Known(NameId),
    Other(Box<QName>),
}

impl Label {
    pub fn other(namespace: &str, local: &str) -> Self {
        Self::Other(Box::new(QName::new(namespace, local)))
    }

    #[inline]
    pub fn parts<'n>(&'n self, tables: &'n Tables) -> (&'n str, &'n str) {
        match self {
            Self::Known(id) => tables.name(*id),
            Self::Other(name) => (name.namespace(), name.local()),
        }
    }

    #[inline]
    pub fn as_name(&self) -> Name<'_> {
        match self {
            Self::Known(id) => Name::Known(*id),
            Self::Other(name) => Name::Other(name.namespace(), name.local()),
        }
    }

    /// The local name, if this is one of the attributes that speak to the validator.
    pub fn instruction(&self) -> Option<&str> {
        match self {
            Self::Other(name) if is_xsi_instruction(name.namespace(), name.local()) => {
                Some(name.local())
            }
            _ => None,
        }
    }
}

/// The namespace and local name in `xsi:type`, and the value of `xsi:nil`.
type Instructions<'t> = (Option<(&'t str, &'t str)>, Option<bool>);

#[derive(Clone)]
pub(in crate::typed) struct HeldAttribute {
    pub label: Label,
    /// Its simple type, where the Rust value stands for a normalised one.
    pub ty: Option<u32>,
    pub is_checked: bool,
    /// Where its value ends in the tag's text.
    end: usize,
}

pub(in crate::typed) struct Tag {
    /// Whether it is still to be written.
    pub is_held: bool,
    pub label: Label,
    pub element: Option<u32>,
    pub expected: Option<Expected>,
    pub attributes: Vec<HeldAttribute>,
    pub has_other_attributes: bool,
    /// The attributes' values, then the element's.
    pub text: Text,
    /// Whether it has a simple value, and whether that is known to be valid.
    pub value: Option<bool>,
    /// Its value is the element's default, and so is left out.
    pub is_empty: bool,
    /// The member of a union that an `xsi:type` has to name.
    pub member_type: Option<u32>,
    /// The type that the variant of an enum has asked for.
    pub variant: Option<u32>,
    pub is_unchecked: bool,
    /// Held back with the tag, so that it gets the element's path.
    pub error: Option<Error>,
}

impl Tag {
    pub fn new() -> Self {
        Self {
            is_held: false,
            label: Label::Known(0),
            element: None,
            expected: None,
            attributes: Vec::new(),
            has_other_attributes: false,
            text: Text::default(),
            value: None,
            is_empty: false,
            member_type: None,
            variant: None,
            is_unchecked: false,
            error: None,
        }
    }

    #[inline]
    pub fn reset(
        &mut self,
        label: Label,
        element: Option<u32>,
        is_empty: bool,
        is_unchecked: bool,
    ) {
        (self.is_held, self.label, self.element, self.value) = (true, label, element, None);
        (self.is_empty, self.is_unchecked, self.has_other_attributes) =
            (is_empty, is_unchecked, false);
        self.attributes.clear();
        self.text.text.clear();
        self.text.names.clear();
    }

    /// Makes the text since the last attribute the value of another.
    #[inline]
    pub fn end_attribute(&mut self, label: Label, ty: Option<u32>, is_checked: bool) {
        self.has_other_attributes |= matches!(label, Label::Other(_));
        self.attributes.push(HeldAttribute {
            label,
            ty,
            is_checked,
            end: self.text.text.len(),
        });
    }

    #[inline]
    pub fn end_value(&mut self, is_checked: bool, written: Result<()>) {
        self.value = Some(is_checked && !self.is_unchecked);

        self.note(written);
    }

    #[inline]
    pub fn note(&mut self, written: Result<()>) {
        if let Err(error) = written {
            self.error.get_or_insert(error);
        }
    }

    pub fn value_start(&self) -> usize {
        self.attributes.last().map_or(0, |last| last.end)
    }

    /// Removes the element's value from the text.
    pub fn take_value(&mut self) -> Text {
        let start = self.value_start();
        let names = self
            .text
            .names
            .split_off(self.text.names.partition_point(|(at, _)| *at < start));
        let names = names
            .into_iter()
            .map(|(at, namespace)| (at - start, namespace))
            .collect();
        Text {
            text: self.text.text.split_off(start),
            names,
            members: 0,
        }
    }

    /// Puts back what [`Tag::take_value`] took.
    pub fn restore_value(&mut self, value: Text) {
        let start = self.text.text.len();
        self.text.names.extend(
            value
                .names
                .into_iter()
                .map(|(at, namespace)| (at + start, namespace)),
        );
        self.text
            .text
            .push_str(if self.is_empty { "" } else { &value.text });
    }

    /// Whether it has the `xsi:` attribute called `local`.
    pub fn gives(&self, local: &str) -> bool {
        self.attributes
            .iter()
            .any(|own| own.label.instruction() == Some(local))
    }

    /// A type may declare an `xsi:` attribute that the document or an enum supplies too. Then the
    /// declared one is left out.
    #[inline]
    pub fn supersedes(&self, attribute: &HeldAttribute, tables: &Tables) -> bool {
        self.has_other_attributes && attribute.label.instruction().is_none() && {
            let (namespace, local) = attribute.label.parts(tables);
            namespace == XSI_NAMESPACE && self.gives(local)
        }
    }

    /// Whether it has one of these `xsi:` attributes already.
    pub fn has_instruction(&self, among: &[AnyAttribute]) -> bool {
        let mut own = self
            .attributes
            .iter()
            .filter_map(|attribute| attribute.label.instruction());
        own.any(|local| {
            among
                .iter()
                .any(|other| other.name == QName::new(XSI_NAMESPACE, local))
        })
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&HeldAttribute, &str)> {
        let mut start = 0;
        self.attributes.iter().map(move |attribute| {
            (
                attribute,
                &self.text.text[std::mem::replace(&mut start, attribute.end)..attribute.end],
            )
        })
    }

    /// A copy of its attributes and text, with `qualifier(namespace)` before each QName.
    pub fn with_qualifiers(&self, qualifier: impl FnMut(&str) -> String) -> Self {
        let mut copy = Self {
            attributes: self.attributes.clone(),
            text: self.text.clone(),
            ..Self::new()
        };
        copy.text.qualify(
            copy.attributes
                .iter_mut()
                .map(|attribute| &mut attribute.end),
            qualifier,
        );
        copy
    }

    /// Declares what the tag's names need, and gives the QNames in its text their prefixes.
    #[inline]
    pub fn bind_names(&mut self, tables: &Tables, scope: &mut Scope) {
        if !self.text.names.is_empty() {
            let is_unqualified = self.label.parts(tables).0.is_empty();
            if is_unqualified
                || self
                    .text
                    .names
                    .iter()
                    .any(|(_, namespace)| namespace.is_empty())
            {
                scope.require("", "");
            }
            let ends = self
                .attributes
                .iter_mut()
                .map(|attribute| &mut attribute.end);
            self.text.qualify(ends, |namespace| {
                scope.element_qualifier(namespace).to_string()
            });
        }
    }

    /// The `xsi:type` and `xsi:nil` among the attributes.
    pub fn instructions<'t>(&'t self, prefixes: &'t dyn Prefixes) -> Result<Instructions<'t>> {
        let (mut ty, mut nil, mut seen) = (None, None, Vec::new());
        for (attribute, value) in self.attributes() {
            let Some(local) = attribute.label.instruction() else {
                continue;
            };
            if seen.contains(&local) {
                return Err(Error::invalid(
                    "well-formed",
                    format!("the attribute `xsi:{local}` is given twice"),
                ));
            }
            seen.push(local);
            match local {
                "nil" => nil = Some(parse_bool(value)?),
                "type" => {
                    QName::resolve(value, prefixes)?;
                    ty = chars::split_qname(chars::trim(value))
                        .map(|(prefix, local)| (prefixes.namespace(prefix).unwrap_or(""), local));
                }
                _ => {}
            }
        }
        Ok((ty, nil))
    }
}
