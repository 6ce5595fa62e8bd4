//! Writes what has no generated type: wildcard content, nil elements and `xsi:` attributes.

use super::tag::Label;
use super::{ANY_TYPE, Writer, check_name, would_change};
use crate::holders::Bindings;
use crate::names::XSI_NAMESPACE;
use crate::typed::Text;
use crate::{AnyAttribute, AnyContent, AnyElement, AnyNode, Aside, Error, QName};

impl Writer<'_> {
    pub fn any_attributes(&mut self, attributes: &[AnyAttribute]) {
        for attribute in attributes {
            let is_declaration = attribute.name == QName::new("", "xmlns");
            let name = if is_declaration {
                Err(Error::invalid("well-formed", "`xmlns` is no attribute"))
            } else {
                check_name(&attribute.name)
            };
            if name.is_ok() {
                self.bind(&attribute.bindings);
                self.plain_attribute(
                    Label::Other(Box::new(attribute.name.clone())),
                    &attribute.value,
                );
            }
            self.tag.note(name);
        }
    }

    pub(super) fn plain_attribute(&mut self, label: Label, value: &str) {
        self.tag.text.text.push_str(value);
        self.tag.end_attribute(label, None, false);
    }

    fn bind(&mut self, bindings: &Bindings) {
        let default = bindings.default.iter().map(|namespace| ("", namespace));
        for (prefix, namespace) in default.chain(
            bindings
                .prefixes
                .iter()
                .map(|(prefix, namespace)| (&**prefix, namespace)),
        ) {
            self.scope.require(prefix, namespace);
            if let Some(detached) = self.recorder.as_mut().and_then(|own| own.detached.as_mut()) {
                detached.bindings.push((prefix.into(), namespace.clone()));
            }
        }
    }

    /// Makes the next element one that has no declaration.
    pub(super) fn undeclared(&mut self, name: QName, ty: u32) {
        match check_name(&name) {
            Ok(()) => self.next.undeclared = Some(Box::new((name, ty))),
            Err(error) => {
                self.refuse(error);
                self.errors_wanted = 0;
            }
        }
    }

    pub(crate) fn any_element(&mut self, element: &AnyElement) {
        self.undeclared(element.name.clone(), ANY_TYPE);
        self.any_content(0, &element.content);
    }

    pub(crate) fn any_content(&mut self, at: u32, content: &AnyContent) {
        if !self.open(at) {
            return;
        }
        // Whatever its declared type, all of its white space is kept and none may be added.
        self.types.pop();
        self.types.push(ANY_TYPE);
        self.bind(&content.bindings);
        self.any_attributes(&content.attributes);
        content
            .children
            .iter()
            .for_each(|child| self.any_node(child));
        let is_only_text = content.elements().next().is_none();
        let takes_no_text = self
            .validator
            .as_ref()
            .is_some_and(|validator| validator.holds_only_elements());
        if is_only_text && !self.tag.is_held && takes_no_text && !content.text().is_empty() {
            let error =
                would_change("this element holds no text, so its white space would be lost");
            self.refuse(error);
        }
        self.close();
    }

    pub(crate) fn any_node(&mut self, node: &AnyNode) {
        match node {
            AnyNode::Text(text) => self.text(text),
            AnyNode::Element(element) => self.any_element(element),
            AnyNode::Aside(aside) => self.aside(aside),
        }
    }

    fn aside(&mut self, aside: &Aside) {
        self.begin_content();
        if self.current_type() != Some(ANY_TYPE) {
            let message = "only untyped content keeps a comment or an instruction";
            self.refuse_unless_unchecked(would_change(message));
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.tree.push_aside(aside);
        }
        let written = self.markup.aside(aside);
        self.note(written);
    }

    pub(crate) fn nil(&mut self, at: u32, attributes: &[AnyAttribute]) {
        if self.open(at) {
            self.any_attributes(attributes);
            self.plain_attribute(Label::other(XSI_NAMESPACE, "nil"), "true");
            self.close();
        }
    }

    /// Gives the held tag the attributes that it was read with, if it is still the same element.
    #[cold]
    pub(super) fn add_extra_attributes(&mut self) {
        let Some((extra, later)) = self.extra_attributes.split_first() else {
            return;
        };
        self.extra_attributes = later;
        let mut value = self.tag.take_value();
        let name = self.tag.label.parts(self.tables());
        let is_same = name == (extra.element.namespace(), extra.element.local())
            && !self.tag.has_instruction(&extra.attributes)
            && extra.value.as_ref().is_none_or(|(written, ..)| {
                self.tag.is_empty || *written == value.clone().detached()
            });
        if is_same {
            self.any_attributes(&extra.attributes);
            if let Some((_, spelling, bindings)) = &extra.value {
                self.bind(bindings);
                value = Text {
                    text: spelling.clone(),
                    ..Text::default()
                };
                self.tag.value = Some(false);
            }
        } else {
            self.tag.note(extra.check_droppable());
        }
        self.tag.restore_value(value);
    }
}
