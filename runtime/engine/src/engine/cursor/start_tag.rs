//! Passing a start tag through the engine, and what the cursor then tells of it.

use super::Cursor;
use crate::Error;
use crate::chars::trim;
use crate::engine::values::Normalised;
use crate::engine::{Expanded, Holds, Site, Xsi};
use crate::names::{XSI_NAMESPACE, resolve_qname};
use crate::tree::{DOCUMENT, NodeId};
use crate::xml::{Mark, RawName, Reader};

/// An attribute of the last start tag.
#[derive(Debug, Clone, Copy)]
pub struct CheckedAttribute<'c> {
    /// Its place among the attributes of the element's type, if it is one of them.
    pub number: Option<u32>,
    pub namespace: &'c str,
    pub prefix: &'c str,
    pub local: &'c str,
    /// Normalised, if the attribute is declared.
    pub value: &'c str,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn expand<'r>(reader: &'r Reader, name: RawName<'r>) -> Expanded<'r> {
    Expanded {
        number: reader.namespaces().number(name.binding),
        namespace: reader.namespaces().bound(name.binding),
        local: name.local(),
    }
}

/// The `xsi:` attributes of a start tag.
#[derive(Default)]
struct XsiAttributes<'r> {
    any: bool,
    xsi: Xsi<'r>,
    /// For each whose value means nothing: its place, the rule, and what was expected.
    faults: Vec<(usize, &'static str, &'static str)>,
}

impl<'r> XsiAttributes<'r> {
    fn of(reader: &'r Reader) -> Self {
        let mut found = Self::default();
        for index in 0..reader.attribute_count() {
            if reader.attribute_namespace(index) != XSI_NAMESPACE {
                continue;
            }
            let (name, value) = reader.attribute(index);
            found.any = true;
            match (name.local(), trim(value)) {
                ("nil", "true" | "1") => found.xsi.nil = Some(true),
                ("nil", "false" | "0") => found.xsi.nil = Some(false),
                ("nil", _) => {
                    found
                        .faults
                        .push((index, "cvc-datatype-valid.1.2.1", "true, false, 1 or 0"))
                }
                ("type", value) => {
                    found.xsi.r#type = resolve_qname(value, reader.namespaces());
                    if found.xsi.r#type.is_none() {
                        found.faults.push((
                            index,
                            "cvc-elt.4.1",
                            "a name whose prefix is declared",
                        ));
                    }
                }
                _ => {}
            }
        }
        found
    }
}

impl Cursor<'_> {
    /// False if a lenient read leaves the element out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start<const KEEP: bool>(&mut self) -> bool {
        self.forget_attributes::<KEEP>();
        let is_open = if self.reader.may_have_qualified_attributes()
            || self.engine.other_names.are_listed()
        {
            self.open_qualified(None)
        } else {
            let name = expand(&self.reader, self.reader.name());
            (self.engine).start(name, None, &Site::Read(&self.reader, Mark::StartTag))
        };
        if is_open {
            self.finish_start::<KEEP>();
        }
        is_open
    }

    /// Checks the attributes of the element just opened.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn finish_start<const KEEP: bool>(&mut self) {
        if self.reader.attribute_count() > 0 {
            self.check_attributes::<KEEP>();
        }
        (self.engine).end_attributes(&Site::Read(&self.reader, Mark::StartTag));
    }

    /// Opens an element that may have `xsi:` attributes. The short cut has `admitted` its declaration.
    #[inline(never)]
    pub(super) fn open_qualified(&mut self, admitted: Option<u32>) -> bool {
        let tables = self.engine.tables;
        (self.reader.namespaces_mut()).number_scope(|namespace| tables.namespace_number(namespace));
        let reader = &self.reader;
        let found = XsiAttributes::of(reader);
        self.has_xsi = found.any;
        let (mut name, site) = (
            expand(reader, reader.name()),
            Site::Read(reader, Mark::StartTag),
        );
        let xsi = found.any.then_some(&found.xsi);
        if let Some(element) = admitted {
            self.engine.start_declared(element, || name, xsi, &site);
        } else {
            if self.engine.other_names.has(name.namespace) {
                name = self.engine.meant_element(name, &site).unwrap_or(name);
            }
            if !self.engine.start(name, xsi, &site) {
                return false;
            }
        }
        let is_checked = self.engine.holds() != Holds::Anything;
        for (index, rule, expected) in found.faults.into_iter().filter(|_| is_checked) {
            let (name, value) = reader.attribute(index);
            self.engine
                .report(&Site::Read(reader, Mark::Attribute(index)), |_| {
                    let message = format!("this is no value for `xsi:{}`", name.local());
                    Error::invalid(rule, message)
                        .with_value(value)
                        .with_expected(expected)
                });
        }
        true
    }

    #[inline(never)]
    fn check_attributes<const KEEP: bool>(&mut self) {
        for index in 0..self.reader.attribute_count() {
            let (name, raw) = self.reader.attribute(index);
            let site = Site::Read(&self.reader, Mark::Attribute(index));
            let checked = (self.engine).attribute(expand(&self.reader, name), raw, false, &site);
            let Some((number, text)) = checked.filter(|_| KEEP) else {
                continue;
            };
            let value = match text {
                Normalised::Given(range) => &raw[range],
                Normalised::Scratch => &self.engine.scratch,
            };
            let place = Normalised::of(value, self.reader.window());
            self.attributes.push(index, number, place, value);
        }
    }

    /// The leaf that the element matched in its parent's type; for a substitute, its head's.
    #[inline]
    pub fn particle(&self) -> u32 {
        self.engine.particle
    }

    /// The declaration of the innermost open element.
    #[inline]
    pub fn element(&self) -> Option<u32> {
        match &self.leaf {
            Some(leaf) => Some(leaf.element),
            None => self.engine.frames.last()?.element,
        }
    }

    /// Its type, after `xsi:type`. `None` where nothing is validated.
    #[inline]
    pub fn type_id(&self) -> Option<u32> {
        if let Some(leaf) = &self.leaf {
            return Some(self.engine.tables.element(leaf.element).r#type);
        }
        let frame = self.engine.frames.last()?;
        (frame.holds != Holds::Anything).then_some(frame.type_id)
    }

    /// The namespace, prefix and local name in the start tag just read.
    #[inline]
    pub fn name(&self) -> (&str, &str, &str) {
        let (name, tables) = (self.reader.name(), self.engine.tables);
        let (mut namespace, mut local) = (self.namespaces().bound(name.binding), name.local());
        if let Some(id) = self
            .element()
            .filter(|_| self.engine.other_names.has(namespace))
        {
            (namespace, local) = tables.name(tables.element(id).name);
        }
        (namespace, name.prefix(), local)
    }

    #[inline]
    pub fn is_nil(&self) -> bool {
        self.engine.holds() == Holds::Nil
    }

    /// Whether the start tag has any `xsi:` attribute.
    #[inline]
    pub fn has_xsi(&self) -> bool {
        self.has_xsi
    }

    /// The attributes in the start tag just read, without namespace declarations.
    #[inline]
    pub fn attribute_count(&self) -> usize {
        self.attributes.len()
    }

    #[inline]
    pub fn attribute(&self, place: usize) -> CheckedAttribute<'_> {
        let kept = &self.attributes[place];
        let (name, _) = self.reader.attribute(kept.index);
        let (tables, mut namespace) = (self.engine.tables, self.namespaces().bound(name.binding));
        let mut local = name.local();
        if self.engine.other_names.has(namespace)
            && let Some((ty, number)) = self.type_id().zip(kept.number)
        {
            (namespace, local) = tables.name(tables.attribute(ty, number).name);
        }
        CheckedAttribute {
            number: kept.number,
            namespace,
            prefix: name.prefix(),
            local,
            value: self.attribute_value(place).1,
        }
    }

    /// If a tree is being read, the node of the last start tag, or of the attribute at this place in it.
    pub fn node(&self, attribute: Option<usize>) -> NodeId {
        self.reader.node(attribute).unwrap_or(DOCUMENT)
    }

    /// The number of the attribute at this place in the start tag, if its element's type has it.
    pub(crate) fn attribute_number(&self, index: usize) -> Option<u32> {
        let place = self
            .attributes
            .binary_search_by_key(&index, |kept| kept.index);
        self.attributes[place.ok()?].number
    }

    /// The schema's namespace that this one was last taken for, or else this one itself.
    pub fn meant_namespace<'n>(&'n self, namespace: &'n str) -> &'n str {
        let meant = self.engine.other_names.last_taken_for(namespace);
        meant.map_or(namespace, |number| {
            &self.engine.tables.namespaces[number as usize]
        })
    }

    /// The line and column of [`Cursor::attribute`].
    pub fn attribute_position(&self, place: usize) -> (u64, u64) {
        let index = self.attributes[place].index;
        let position = self.reader.position(Mark::Attribute(index));
        (position.line, position.column)
    }

    /// A bit for the number of each attribute, modulo 64.
    #[inline]
    pub fn attribute_numbers(&self) -> u64 {
        self.attributes.numbers
    }

    /// The place in the start tag of the attribute that has this number in its element's type.
    #[inline]
    pub fn attribute_place(&self, number: u32) -> Option<usize> {
        self.attributes.with_number(number)
    }

    /// Only the number and value of [`Cursor::attribute`], which is quicker.
    #[inline]
    pub fn attribute_value(&self, place: usize) -> (Option<u32>, &str) {
        let kept = &self.attributes[place];
        (
            kept.number,
            self.attributes.value(kept, self.reader.window()),
        )
    }

    /// The prefixes that the start tag declares, and their namespaces.
    pub fn declarations(&self) -> impl Iterator<Item = (&str, &str)> {
        self.namespaces().declarations()
    }
}
