//! Validates and writes the tag that was held back.

use super::tag::Label;
use super::{Writer, would_change};
use crate::names::Prefixes;
use crate::names::{XML_NAMESPACE, is_called};
use crate::tables::ANY_TYPE;
use crate::tables::Tables;
use crate::typed::Result;
use crate::{Error, chars};

/// Refuses text that its type would normalise, and so would read back as another value.
#[inline]
fn check_spacing(tables: &Tables, ty: u32, text: &str, prefixes: &dyn Prefixes) -> Result<()> {
    if tables.simple.accepts_anything(ty) || !text.bytes().any(chars::is_space) {
        return Ok(());
    }
    let mut scratch = String::new();
    match tables.simple.normalize(ty, text, prefixes, &mut scratch) {
        normalised if normalised == text => Ok(()),
        normalised => Err(changed_by_reading(text).with_expected(format!("\"{normalised}\""))),
    }
}

#[cold]
fn changed_by_reading(text: &str) -> Error {
    Error::invalid(
        "cvc-whiteSpace",
        "the value has white space that reading would change",
    )
    .with_value(text)
}

impl Writer<'_> {
    /// Writes the held tag, if any, for an element that turns out to have children.
    #[inline]
    pub(in crate::typed) fn begin_content(&mut self) {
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
        let verdict = match ty.filter(|_| !is_checked) {
            Some(ty) => check_spacing(
                tables,
                ty,
                &self.tag.text.text[start..],
                self.scope.namespaces(),
            ),
            None => Ok(()),
        };
        let constraint = self
            .tag
            .element
            .and_then(|element| tables.element(element).constraint.as_deref());

        self.note(verdict);
        let text = &self.tag.text.text[start..];
        let written = self.markup.whole_element(text);
        let path = written
            .is_err()
            .then(|| self.validator.as_ref().map(|validator| validator.path()))
            .flatten();
        let is_checked = is_checked && constraint.is_none();
        let verdict = self
            .validator
            .as_mut()
            .map(|validator| validator.value(text, is_checked, self.scope.namespaces()));
        self.note(written.map_err(|error| path.into_iter().fold(error, Error::with_path)));
        self.note(verdict.unwrap_or(Ok(())));
    }

    /// Writes the start tag up to its closing bracket, and validates it.
    fn write_start_tag(&mut self) {
        if self
            .extra_attributes
            .first()
            .is_some_and(|extra| extra.ordinal == self.ordinal)
        {
            self.add_extra_attributes();
        }
        if let Some(member) = self.tag.member_type.take() {
            self.name_member_type(member);
        }
        if self.has_unusual_tags {
            self.apply_options_to_tag();
        }
        let (tables, tag, scope) = (self.tables(), &mut self.tag, &mut self.scope);
        tag.bind_names(tables, scope);
        match &tag.label {
            Label::Known(id) => {
                let (namespace, local) = &tables.names[*id as usize];
                self.markup
                    .start_tag(scope.known_qualifier(&tables.namespaces, *namespace), local);
            }
            Label::Other(name) => self
                .markup
                .start_tag(&scope.element_qualifier(name.namespace()), name.local()),
        }
        let may_have_alternatives = tables.is_1_1()
            && tag
                .element
                .is_none_or(|id| !tables.element(id).alternatives.is_empty());
        if tag.attributes.is_empty()
            && !scope.has_declarations()
            && tag.error.is_none()
            && !may_have_alternatives
        {
            if let Some(validator) = &mut self.validator {
                let started = validator.start(tag.label.as_name(), None, None);
                let ended = validator.end_attributes();
                self.note(started.and_then(|()| self.check_particle()));
                self.note(ended);
            }
        } else {
            self.write_attributes();
        }
        if self.recorder.is_some() {
            self.record_tag();
        }
        self.tag.is_held = false;
    }

    #[cold]
    fn apply_options_to_tag(&mut self) {
        if self.style.default_attributes {
            self.add_default_attributes();
        }
        self.mark_names();
        let name = self.tag.label.parts(self.tables());
        self.markup.is_cdata = self.style.cdata.iter().any(|given| is_called(name, given));
        // An `xsi:type` in untyped content may rely on the default namespace that it was read with.
        let is_untyped = self.current_type() == Some(ANY_TYPE);
        let is_bound = is_untyped
            && self.tag.attributes().any(|(own, value)| {
                own.label.instruction() == Some("type") && !value.contains(':')
            });
        if self.style.no_prefixes && !is_bound && name.0 != XML_NAMESPACE {
            self.scope.require("", name.0);
        }
    }

    /// Checks that the engine took the held tag for the field that it came from.
    #[inline]
    fn check_particle(&self) -> Result<()> {
        match (&self.validator, &self.tag.expected) {
            (Some(validator), Some(expected)) if !expected.allows(validator.particle()) => {
                Err(self.misplaced(expected.particle, validator.particle()))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn misplaced(&self, expected: u32, matched: u32) -> Error {
        let (own, other) = (
            self.describe_particle(expected),
            self.describe_particle(matched),
        );
        let error = would_change(&match own == other {
            true => format!("this {own} would read back in another field of that name"),
            false => format!("{own} would read back as {other}"),
        });
        error.with_expected("it in that field, or more items in the fields before it")
    }

    fn write_attributes(&mut self) {
        let (tables, tag, scope) = (self.tables(), &mut self.tag, &mut self.scope);
        let mut errors: Vec<Error> = tag.error.take().into_iter().collect();
        for attribute in &tag.attributes {
            scope.attribute_qualifier(attribute.label.parts(tables).0);
        }
        if scope.has_declarations() {
            errors.extend(self.markup.declarations(scope).err());
        }
        for (attribute, value) in tag.attributes() {
            let (namespace, local) = attribute.label.parts(tables);
            if tag.supersedes(attribute, tables) {
                continue;
            }
            errors.extend(
                self.markup
                    .attribute(&scope.attribute_qualifier(namespace), local, value)
                    .err(),
            );
            if let Some(ty) = attribute.ty.filter(|_| !attribute.is_checked) {
                errors.extend(check_spacing(tables, ty, value, scope.namespaces()).err());
            }
        }
        #[cfg(feature = "xsd11")]
        if tables.is_1_1() {
            self.foresee_attributes();
        }
        let (tag, prefixes) = (&self.tag, self.scope.namespaces());
        let instructions = if tag.has_other_attributes {
            tag.instructions(prefixes)
        } else {
            Ok((None, None))
        };
        let (ty, nil) = instructions
            .map_err(|error| errors.push(error))
            .unwrap_or_default();
        let mut is_admitted = false;
        if let Some(validator) = &mut self.validator {
            let started = validator.start(tag.label.as_name(), ty, nil);
            is_admitted = started.is_ok();
            errors.extend(started.err());
            for (attribute, value) in tag
                .attributes()
                .filter(|(attribute, _)| attribute.label.instruction().is_none())
            {
                let is_untyped = attribute.ty.is_none() && !tag.is_unchecked;
                match validator.attribute(
                    attribute.label.as_name(),
                    value,
                    attribute.is_checked,
                    prefixes,
                ) {
                    Ok(true) if is_untyped => errors.push(changed_by_reading(value)),
                    verdict => errors.extend(verdict.err()),
                }
            }
            errors.extend(validator.end_attributes().err());
        }
        // It explains any faults in the attributes, so it comes first.
        #[cfg(feature = "xsd11")]
        errors.splice(..0, self.misfit_variant());
        errors.extend(self.check_particle().err().filter(|_| is_admitted));
        errors.into_iter().for_each(|error| self.refuse(error));
    }
}
