//! A start tag, from its parts to its text.
//!
//! A value can need a prefix declared, or the default namespace undone, on the very tag that
//! holds it. So nothing of a tag is written before its attributes and simple content are known.

use super::Writer;
use super::scope::Scope;
use crate::bind::{Result, Tables, Text};
use crate::engine::Name;
use crate::simple::Prefixes;
use crate::tables::NameId;
use crate::value::parse_bool;
use crate::xml::XSI_NAMESPACE;
use crate::{AnyAttribute, Error, QName, chars};

/// The name of an element or attribute.
pub(super) enum Label {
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
    fn as_name(&self) -> Name<'_> {
        match self {
            Self::Known(id) => Name::Known(*id),
            Self::Other(name) => Name::Other(name.namespace(), name.local()),
        }
    }

    /// The local name, if this is one of the attributes that speak to the validator.
    fn instruction(&self) -> Option<&str> {
        match self {
            Self::Other(name) if name.namespace() == XSI_NAMESPACE => {
                Some(name.local()).filter(|local| {
                    matches!(
                        *local,
                        "type" | "nil" | "schemaLocation" | "noNamespaceSchemaLocation"
                    )
                })
            }
            _ => None,
        }
    }
}

/// The namespace and local name in `xsi:type`, and the value of `xsi:nil`.
type Instructions<'t> = (Option<(&'t str, &'t str)>, Option<bool>);

struct Attribute {
    label: Label,
    /// Its simple type, where the Rust value stands for a normalised one.
    ty: Option<u32>,
    is_checked: bool,
    /// Where its value ends in the tag's text.
    end: usize,
}

pub(super) struct Tag {
    /// Whether it is still to be written.
    pub is_held: bool,
    pub label: Label,
    element: Option<u32>,
    attributes: Vec<Attribute>,
    has_other_attributes: bool,
    /// The attributes' values, then the element's.
    pub text: Text,
    /// Whether it has a simple value, and whether that is known to be valid.
    pub value: Option<bool>,
    pub is_empty: bool,
    is_unchecked: bool,
    /// Held back with the tag, so that it gets the element's path.
    error: Option<Error>,
}

impl Tag {
    pub fn new() -> Self {
        Self {
            is_held: false,
            label: Label::Known(0),
            element: None,
            attributes: Vec::new(),
            has_other_attributes: false,
            text: Text::default(),
            value: None,
            is_empty: false,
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
        self.attributes.push(Attribute {
            label,
            ty,
            is_checked,
            end: self.text.text.len(),
        });
    }

    #[inline]
    pub fn end_value(&mut self, is_checked: bool, written: Result<()>) {
        self.value = Some(is_checked && !self.is_unchecked);
        if self.is_empty {
            self.take_value();
        }
        self.note(written);
    }

    #[inline]
    pub fn note(&mut self, written: Result<()>) {
        if let Err(error) = written {
            self.error.get_or_insert(error);
        }
    }

    fn value_start(&self) -> usize {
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

    fn attributes(&self) -> impl Iterator<Item = (&Attribute, &str)> {
        let mut start = 0;
        self.attributes.iter().map(move |attribute| {
            (
                attribute,
                &self.text.text[std::mem::replace(&mut start, attribute.end)..attribute.end],
            )
        })
    }

    /// Declares what the tag's names need, and gives the QNames in its text their prefixes.
    #[inline]
    fn bind_names(&mut self, tables: &Tables, scope: &mut Scope) {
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
            self.text
                .qualify(ends, |namespace| scope.element_lead(namespace).to_string());
        }
    }

    /// The `xsi:type` and `xsi:nil` among the attributes.
    fn instructions<'t>(&'t self, prefixes: &'t dyn Prefixes) -> Result<Instructions<'t>> {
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

/// Refuses text that its type would normalise, and so would read back as another value.
#[inline]
fn check_spacing(tables: &Tables, ty: u32, text: &str, prefixes: &dyn Prefixes) -> Result<()> {
    if tables.simple.accepts_anything(ty) || !text.bytes().any(chars::is_space) {
        return Ok(());
    }
    let mut scratch = String::new();
    match tables.simple.normalize(ty, text, prefixes, &mut scratch) {
        normalised if normalised == text => Ok(()),
        normalised => Err(Error::invalid(
            "cvc-whiteSpace",
            "the value has white space that reading would change",
        )
        .with_value(text)
        .with_expected(format!("\"{normalised}\""))),
    }
}

impl Writer<'_> {
    /// Writes the held tag, if any, for an element that turns out to have children.
    #[inline]
    pub(super) fn begin_content(&mut self) {
        if self.tag.is_held && self.errors_wanted > 0 {
            self.write_start_tag();
            let is_mixed = self.current_type().is_none_or(|ty| {
                self.tables().is_mixed(ty) || self.tables().simple_content(ty).is_some()
            });
            self.markup.begin_content(!is_mixed);
        }
    }

    /// Writes the held tag of an element that has no children.
    pub(super) fn write_whole_element(&mut self) {
        self.write_start_tag();
        let (tables, start) = (self.tables(), self.tag.value_start());
        let Some(is_checked) = self.tag.value else {
            self.check(|validator, scope| validator.end(scope.namespaces()));
            let written = self.markup.whole_element("");
            return self.note(written);
        };
        let ty = self.current_type().and_then(|ty| tables.simple_content(ty));
        let mut verdict = match ty.filter(|_| !is_checked) {
            Some(ty) => check_spacing(
                tables,
                ty,
                &self.tag.text.text[start..],
                self.scope.namespaces(),
            ),
            None => Ok(()),
        };
        if self.tag.text.text.len() == start && !self.tag.is_empty {
            verdict = self.keep_from_default(ty);
        }
        self.note(verdict);
        let text = &self.tag.text.text[start..];
        let written = self.markup.whole_element(text);
        let path = written
            .is_err()
            .then(|| self.validator.as_ref().map(|validator| validator.path()))
            .flatten();
        let is_checked = is_checked && !text.is_empty();
        let verdict = self
            .validator
            .as_mut()
            .map(|validator| validator.value(text, is_checked, self.scope.namespaces()));
        self.note(written.map_err(|error| path.into_iter().fold(error, Error::with_path)));
        self.note(verdict.unwrap_or(Ok(())));
    }

    /// An empty element takes its default, so an empty value is written as a space where it can be.
    #[cold]
    fn keep_from_default(&mut self, ty: Option<u32>) -> Result<()> {
        let tables = self.tables();
        let constraint = self
            .tag
            .element
            .and_then(|element| tables.element(element).constraint.as_ref());
        let (Some(default), Some(ty)) = (
            constraint.filter(|constraint| !constraint.text.is_empty()),
            ty,
        ) else {
            return Ok(());
        };
        if tables
            .simple
            .normalize(ty, " ", self.scope.namespaces(), &mut String::new())
            .is_empty()
        {
            self.tag.text.text.push(' ');
            self.tag.value = Some(false);
            return Ok(());
        }
        let message = "an empty value would read back as the element's default";
        Err(Error::invalid("cvc-elt.5.1", message).with_value(&default.text))
    }

    /// Writes the start tag up to its closing bracket, and validates it.
    fn write_start_tag(&mut self) {
        self.tag.is_held = false;
        if self
            .annotations
            .first()
            .is_some_and(|annotation| annotation.ordinal == self.ordinal)
        {
            self.annotate();
        }
        let (tables, tag, scope) = (self.tables(), &mut self.tag, &mut self.scope);
        tag.bind_names(tables, scope);
        match &tag.label {
            Label::Known(id) => self.markup.start_tag(scope.element_name(tables, *id), ""),
            Label::Other(name) => self
                .markup
                .start_tag(&scope.element_lead(name.namespace()), name.local()),
        }
        if tag.attributes.is_empty() && !scope.has_declarations() && tag.error.is_none() {
            if let Some(validator) = &mut self.validator {
                let verdicts = [
                    validator.start(tag.label.as_name(), None, None),
                    validator.end_attributes(),
                ];
                verdicts.into_iter().for_each(|verdict| self.note(verdict));
            }
        } else {
            self.write_attributes();
        }
    }

    fn write_attributes(&mut self) {
        let (tables, tag, scope) = (self.tables(), &mut self.tag, &mut self.scope);
        let mut errors: Vec<Error> = tag.error.take().into_iter().collect();
        for attribute in &tag.attributes {
            scope.attribute_lead(attribute.label.parts(tables).0);
        }
        if scope.has_declarations() {
            errors.extend(scope.write_declarations(&mut self.markup).err());
        }
        for (attribute, value) in tag.attributes() {
            let (namespace, local) = attribute.label.parts(tables);
            errors.extend(
                self.markup
                    .attribute(&scope.attribute_lead(namespace), local, value)
                    .err(),
            );
            if let Some(ty) = attribute.ty.filter(|_| !attribute.is_checked) {
                errors.extend(check_spacing(tables, ty, value, scope.namespaces()).err());
            }
        }
        let prefixes = scope.namespaces();
        let instructions = if tag.has_other_attributes {
            tag.instructions(prefixes)
        } else {
            Ok((None, None))
        };
        let (ty, nil) = instructions
            .map_err(|error| errors.push(error))
            .unwrap_or_default();
        if let Some(validator) = &mut self.validator {
            errors.extend(validator.start(tag.label.as_name(), ty, nil).err());
            for (attribute, value) in tag
                .attributes()
                .filter(|(attribute, _)| attribute.label.instruction().is_none())
            {
                errors.extend(
                    validator
                        .attribute(
                            attribute.label.as_name(),
                            value,
                            attribute.is_checked,
                            prefixes,
                        )
                        .err(),
                );
            }
            errors.extend(validator.end_attributes().err());
        }
        errors.into_iter().for_each(|error| self.refuse(error));
    }
}
