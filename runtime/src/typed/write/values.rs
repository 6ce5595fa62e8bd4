//! Adjusts a simple value and its tag, where writing it plainly would read back as another value.

use super::Writer;
use super::tag::Label;
use crate::Error;
use crate::engine::derives;
use crate::names::{NoPrefixes, XSI_NAMESPACE};
use crate::tables::Constraint;
use crate::typed::{Result, Text};

/// `value` in the spelling of the equal text `fixed`. Its QNames stay, since they get their
/// prefixes from the document.
fn respelled(value: &Text, fixed: &str) -> Text {
    let (mut out, mut names, mut offset) = (Text::default(), value.names.iter().peekable(), 0);
    let mut own_words = value.text.split(' ');
    for (place, word) in fixed.split(' ').enumerate() {
        let own = own_words.next().unwrap_or_default();
        out.text.push_str(if place > 0 { " " } else { "" });
        match names.next_if(|(start, _)| *start == offset) {
            Some((_, namespace)) => out.push_name(namespace, own),
            None => out.text.push_str(word),
        }
        offset += own.len() + 1;
    }
    out
}

impl Writer<'_> {
    /// For the value that the held tag has just been given.
    #[inline]
    pub(in crate::typed) fn adjust_value(&mut self) {
        let tables = self.tables();
        let constraint = self
            .tag
            .element
            .and_then(|id| tables.element(id).constraint.as_deref());
        // The first member of a union takes its own values.
        if constraint.is_some() || self.tag.text.members > 1 {
            self.adjust_unusual_value(constraint);
        } else {
            self.tag.is_empty = false;
        }
    }

    #[inline(never)]
    fn adjust_unusual_value(&mut self, constraint: Option<&Constraint>) {
        let Some(ty) = self
            .current_type()
            .and_then(|ty| self.tables().simple_content(ty))
        else {
            return;
        };
        let members = self.tag.text.members;
        let mut value = self.tag.take_value();
        self.tag.member_type = self.mistaken_member(ty, members, &value);
        match constraint {
            Some(constraint) => {
                let respelled = self.respell_for_constraint(constraint, ty, &mut value);
                self.tag.note(respelled);
            }
            None => self.tag.is_empty = false,
        }
        self.tag.restore_value(value);
    }

    /// The member of the union `ty` that `value` belongs to, if a reader would take it for another
    /// value and an `xsi:type` can prevent that.
    fn mistaken_member(&self, ty: u32, mut places: u64, value: &Text) -> Option<u32> {
        let (tables, mut member) = (self.tables(), ty);
        let simple = &tables.simple;
        while let Some(place) = (places as u16).checked_sub(1) {
            member = *simple
                .member_ids(simple.rule(member))
                .get(usize::from(place))?;
            places >>= 16;
        }
        let element = tables.element(self.tag.element?);
        let may_name =
            member != ty && tables.type_name(member).is_some() && self.current_type() == Some(ty);
        let text = may_name.then(|| value.clone().detached())?;
        let own = simple.detached_key(member, &text)?;
        let is_mistaken = simple
            .detached_key(ty, &text)
            .is_some_and(|read| read != own);
        (is_mistaken && element.constraint.is_none() && derives(tables, member, ty, element.block))
            .then_some(member)
    }

    fn respell_for_constraint(
        &mut self,
        constraint: &Constraint,
        ty: u32,
        value: &mut Text,
    ) -> Result<()> {
        let simple = &self.tables().simple;
        let may_be_preset = self.tag.is_empty || constraint.fixed;
        let is_preset = may_be_preset
            && simple
                .detached_key(ty, &value.clone().detached())
                .is_some_and(|own| {
                    Some(own) == simple.key_if_valid(ty, &constraint.text, &constraint.prefixes())
                });
        // A value that was another element's default has to be written out.
        self.tag.is_empty &= is_preset;
        if self.tag.is_empty {
            *value = Text::default();
        } else if value.text.is_empty() && !constraint.text.is_empty() {
            // An empty element would take the default, but a space may stand for nothing.
            if !simple.ignores_a_space(ty) {
                let message = "an empty value would read back as the element's default";
                return Err(Error::invalid("cvc-elt.5.1", message).with_value(&constraint.text));
            }
            (value.text, self.tag.value) = (" ".to_owned(), Some(true));
        } else if is_preset && !simple.has_fields(ty, &constraint.text, &constraint.prefixes()) {
            // libxml2 compares a fixed value by its spelling.
            let is_spaced_alike =
                simple.normalize(ty, &value.text, &NoPrefixes, &mut String::new()) == value.text;
            if is_spaced_alike {
                let mut scratch = String::new();
                *value = respelled(
                    value,
                    simple.normalize(ty, &constraint.text, &constraint.prefixes(), &mut scratch),
                );
            }
        }
        Ok(())
    }

    /// Gives the held tag the `xsi:type` that its union's member needs, unless it has one.
    #[cold]
    pub(crate) fn name_member_type(&mut self, member: u32) {
        let tables = self.tables();
        let has_type = self.tag.gives("type");
        if let Some(name) = tables.type_name(member).filter(|_| !has_type) {
            let (value, (namespace, local)) = (self.tag.take_value(), tables.name(name));
            self.tag.text.push_name(namespace, local);
            self.tag
                .end_attribute(Label::other(XSI_NAMESPACE, "type"), None, true);
            self.tag.restore_value(value);
        }
        self.types.pop();
        self.types.push(member);
    }

    /// Gives the held tag the absent attributes for which the schema has a value.
    #[cold]
    pub(super) fn add_default_attributes(&mut self) {
        let (tables, value) = (self.tables(), self.tag.take_value());
        for attribute in &tables
            .r#type(self.current_type().unwrap_or_default())
            .attributes
        {
            let name = tables.name(attribute.name);
            let is_given = self
                .tag
                .attributes
                .iter()
                .any(|own| own.label.parts(tables) == name);
            if let Some(preset) = attribute.constraint.as_ref().filter(|_| !is_given) {
                for (prefix, namespace) in &preset.namespaces {
                    self.scope.require(prefix, namespace);
                }
                if tables.simple.uses_prefixes(attribute.r#type) && preset.namespaces.is_empty() {
                    self.scope.require("", "");
                }
                self.tag.text.text.push_str(&preset.text);
                self.tag
                    .end_attribute(Label::Known(attribute.name), None, true);
            }
        }
        self.tag.restore_value(value);
    }
}
