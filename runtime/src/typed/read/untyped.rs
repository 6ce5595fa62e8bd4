//! Reads what has no generated type: wildcard content, nil elements and `xsi:` attributes.

use smol_str::SmolStr;

use super::{END, Reader, TEXT};
use crate::chars::{any_byte, same};
use crate::document::ExtraAttributes;
use crate::engine::CheckedAttribute;
use crate::holders::Bindings;
use crate::names::Prefixes;
use crate::names::{XSD_NAMESPACE, XSI_NAMESPACE, mentioned_prefixes};
use crate::tables::NameId;
use crate::typed::{Result, Text};
use crate::{AnyAttribute, AnyContent, AnyElement, AnyNode, QName};

/// Gives a text as its Rust type would write it.
pub(in crate::typed) type Respell = fn(&str, &dyn Prefixes, &mut Text) -> Result<()>;

type IsWanted<'f> = &'f dyn Fn(&CheckedAttribute) -> bool;

/// The last few namespaces, so that the names in each share one copy.
#[derive(Default)]
pub(super) struct Cache(std::cell::RefCell<[SmolStr; 4]>);

impl Cache {
    fn shared(&self, namespace: &str) -> SmolStr {
        match namespace {
            "" => return SmolStr::default(),
            XSD_NAMESPACE => return SmolStr::new_static(XSD_NAMESPACE),
            XSI_NAMESPACE => return SmolStr::new_static(XSI_NAMESPACE),
            _ => {}
        }
        let mut recent = self.0.borrow_mut();
        if let Some(known) = recent.iter().find(|own| same(own.as_str(), namespace)) {
            return known.clone();
        }
        recent.rotate_right(1);
        recent[0] = namespace.into();
        recent[0].clone()
    }
}

pub(in crate::typed) struct Retyped<'r> {
    prefixes: &'r dyn Prefixes,
    name: Option<(&'r str, &'r str)>,
}

impl Prefixes for Retyped<'_> {
    fn namespace(&self, prefix: &str) -> Option<&str> {
        self.prefixes.namespace(prefix)
    }

    fn xsi_type(&self) -> Option<(&str, &str)> {
        self.name
    }
}

/// Most of these lists hold one item, so the first gets no spare room.
#[inline]
fn push<T>(list: &mut Vec<T>, item: T) {
    if list.capacity() == 0 {
        *list = Vec::with_capacity(1);
    }
    list.push(item);
}

fn is_xsi(attribute: &CheckedAttribute, local: &str) -> bool {
    attribute.local == local && attribute.namespace == XSI_NAMESPACE
}

/// These belong to no wildcard.
fn is_instruction(attribute: &CheckedAttribute) -> bool {
    crate::names::is_xsi_instruction(attribute.namespace, attribute.local)
}

impl Reader<'_> {
    /// The attributes that a wildcard admitted.
    #[inline]
    pub(crate) fn wildcard_attributes(&self) -> Vec<AnyAttribute> {
        // Only a declared attribute has a bit, so with as many bits all are declared.
        if self.cursor.attribute_count() == self.cursor.attribute_numbers().count_ones() as usize {
            return Vec::new();
        }
        self.attributes_where(&|attribute| attribute.number.is_none() && !is_instruction(attribute))
    }

    pub(crate) fn attributes_where(&self, is_wanted: IsWanted) -> Vec<AnyAttribute> {
        let mut kept = Vec::new();
        for place in 0..self.cursor.attribute_count() {
            let attribute = self.cursor.attribute(place);
            if is_wanted(&attribute) {
                let mut bindings = self.default_binding();
                self.bind_mentioned(attribute.value, &mut bindings);
                push(
                    &mut kept,
                    AnyAttribute {
                        name: self.name(attribute.namespace, attribute.local),
                        value: attribute.value.to_owned(),
                        bindings,
                    },
                );
            }
        }
        kept
    }

    /// What a namespace of the document stands for.
    fn shared(&self, namespace: &str) -> SmolStr {
        self.untyped.shared(self.cursor.meant_namespace(namespace))
    }

    fn name(&self, namespace: &str, local: &str) -> QName {
        QName::from_parts(self.untyped.shared(namespace), local.into())
    }

    fn default_binding(&self) -> Bindings {
        let namespace = self.cursor.namespaces().namespace("").unwrap_or("");
        Bindings {
            default: Some(self.shared(namespace)),
            prefixes: Vec::new(),
        }
    }

    fn bind_mentioned(&self, text: &str, bindings: &mut Bindings) {
        if !any_byte(text.as_bytes(), |byte| byte == b':') {
            return;
        }
        let mut found = Vec::new();
        for prefix in mentioned_prefixes(text) {
            if let Some(namespace) = self.cursor.namespaces().namespace(prefix) {
                push(&mut found, (prefix.into(), self.shared(namespace)));
            }
        }
        found.sort_unstable();
        found.dedup();
        match bindings.prefixes.is_empty() && found.capacity() == 1 {
            true => bindings.prefixes = found,
            false => bindings.prefixes.append(&mut found),
        }
    }

    pub(crate) fn any_element(&mut self) -> Result<AnyElement> {
        let (namespace, _, local) = self.cursor.name();
        Ok(AnyElement {
            name: self.name(namespace, local),
            content: self.any_content()?,
        })
    }

    pub(crate) fn any_content(&mut self) -> Result<AnyContent> {
        self.check_stack()?;
        let mut content = AnyContent {
            attributes: self.attributes_where(&|_| true),
            children: Vec::new(),
            bindings: self.default_binding(),
        };
        let declared = self
            .cursor
            .declarations()
            .filter(|(prefix, namespace)| !prefix.is_empty() && !namespace.is_empty());
        content
            .bindings
            .prefixes
            .extend(declared.map(|(prefix, own)| (prefix.into(), self.shared(own))));
        self.consume();
        let kept_asides = self.cursor.keep_asides(true);
        let read = self.any_children(&mut content);
        self.cursor.keep_asides(kept_asides);
        self.consume();
        read.map(|()| content)
    }

    fn any_children(&mut self, content: &mut AnyContent) -> Result<()> {
        loop {
            let next = self.peek()?;
            (content.children).extend(self.cursor.take_asides().map(AnyNode::Aside));
            match next {
                END => return Ok(()),
                TEXT => self.any_text(content),
                _ => content.children.push(AnyNode::Element(self.any_element()?)),
            }
        }
    }

    /// The tag after a text changes the scope, so each piece is looked at as it comes, along with a
    /// prefix that the piece before may have begun.
    fn any_text(&mut self, content: &mut AnyContent) {
        let mut text = match content.children.pop_if(|last| last.text().is_some()) {
            Some(AnyNode::Text(earlier)) => earlier,
            _ => String::with_capacity(self.cursor.text().len()),
        };
        let tail = text.char_indices().rev().take(64).last();
        text.push_str(self.cursor.text());
        self.bind_mentioned(
            &text[tail.map_or(0, |(start, _)| start)..],
            &mut content.bindings,
        );
        push(&mut content.children, AnyNode::Text(text));
        self.consume();
    }

    /// The attributes of a nil element, which is read to its end.
    pub(crate) fn nil(&mut self) -> Result<Vec<AnyAttribute>> {
        let attributes = self.attributes_where(&|attribute| !is_xsi(attribute, "nil"));
        self.consume();
        self.characters()?;
        self.leave()?;
        Ok(attributes)
    }

    /// Keeps the `xsi:` attributes of a complex element that its Rust type does not hold.
    #[cold]
    pub(super) fn keep_xsi(&mut self) -> Result<()> {
        let is_typed = self.typed == self.ordinal;
        if self.is_retyped() && !is_typed {
            return self.unexpected();
        }
        let extra = self.extra(&|attribute| {
            is_instruction(attribute) && !(is_typed && is_xsi(attribute, "type"))
        });
        self.extras.extra_attributes.extend(extra);
        Ok(())
    }

    /// `xsi:type` may give a simple element a narrower type, or one with attributes. Gives its name.
    #[cold]
    pub(in crate::typed) fn read_value_with_xsi(
        &mut self,
        respell: Respell,
    ) -> Result<Option<NameId>> {
        let (mut extra, is_retyped) = (self.extra(&|_| true), self.is_retyped());
        let (tables, element, actual) = (self.tables, self.cursor.element(), self.cursor.type_id());
        let holds_names = |ty| {
            tables
                .simple_content(ty)
                .is_some_and(|ty| tables.simple.uses_prefixes(ty))
        };
        let declared = element.map(|id| tables.element(id).r#type);
        let xsi_type = actual
            .filter(|_| is_retyped)
            .and_then(|ty| tables.type_name(ty));
        self.cursor.read_value()?;
        if let Some(extra) = extra.as_mut().filter(|_| is_retyped) {
            let (text, mut written) = (self.cursor.text(), Text::default());

            extra.holds_name =
                actual.is_some_and(holds_names) && !declared.is_some_and(holds_names);
            respell(text, &self.retyped(xsi_type), &mut written)
                .map_err(|error| self.refused(error))?;
            let mut bindings = self.default_binding();
            self.bind_mentioned(text, &mut bindings);
            extra.value = Some((written.detached(), text.to_owned(), bindings));
        }
        self.extras.extra_attributes.extend(extra);
        Ok(xsi_type)
    }

    /// The prefixes for the value just read, with the type that its element names.
    pub(in crate::typed) fn retyped(&self, xsi_type: Option<NameId>) -> Retyped<'_> {
        Retyped {
            prefixes: self.cursor.value_prefixes(),
            name: xsi_type.map(|name| self.tables.name(name)),
        }
    }

    /// A hint for a mended namespace names a schema that the value no longer follows.
    fn without_mended(&self, pairs: Option<String>, single: Option<String>) -> [Option<String>; 2] {
        let is_current = |namespace: &str| self.cursor.meant_namespace(namespace) == namespace;
        let pairs = pairs.and_then(|all| {
            let words: Vec<&str> = all.split_ascii_whitespace().collect();
            let kept = words
                .chunks(2)
                .filter(|pair| is_current(pair[0]))
                .collect::<Vec<_>>()
                .concat();
            match kept.len() {
                count if count == words.len() => Some(all),
                0 => None,
                _ => Some(kept.join(" ")),
            }
        });
        [pairs, single.filter(|_| is_current(""))]
    }

    fn extra(&mut self, is_wanted: IsWanted) -> Option<ExtraAttributes> {
        let mut attributes = self.attributes_where(is_wanted);
        if self.ordinal == 1 {
            let mut take = |local| {
                let place = attributes
                    .iter()
                    .position(|attribute| attribute.name == QName::new(XSI_NAMESPACE, local));
                place.map(|place| attributes.remove(place).value)
            };
            let (pairs, single) = (take("schemaLocation"), take("noNamespaceSchemaLocation"));
            self.extras.locations = self.without_mended(pairs, single);
        }
        let (namespace, _, local) = self.cursor.name();
        (!attributes.is_empty()).then(|| ExtraAttributes {
            ordinal: self.ordinal,
            element: QName::new(namespace, local),
            attributes,
            value: None,
            holds_name: false,
        })
    }
}
