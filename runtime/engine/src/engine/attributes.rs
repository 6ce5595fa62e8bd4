//! The attributes of the element just opened.

use super::values::Normalised;
use super::{Engine, Expanded, Holds, Site};
use crate::Error;
use crate::names::Prefixes;
use crate::names::{XSD_NAMESPACE, XSI_NAMESPACE};
use crate::simple::Reference;
use crate::tables::{ANY_SIMPLE_TYPE, AttributeUse, Process, Type};

/// What the attributes so far amount to.
#[derive(Default)]
pub(super) struct Seen {
    numbers: Vec<u32>,
    required: usize,
    wildcard_id: bool,
}

impl Seen {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn clear(&mut self) {
        self.numbers.clear();
        (self.required, self.wildcard_id) = (0, false);
    }
}

/// An attribute's number in its element's type, if it has one, and its value.
pub(super) type Checked = (Option<u32>, Normalised);

impl<'a> Engine<'a> {
    /// Checks one attribute. `None` if a lenient read leaves it out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn attribute(
        &mut self,
        name: Expanded,
        raw: &str,
        trusted: bool,
        site: &Site,
    ) -> Option<Checked> {
        let Some(frame) = self
            .frames
            .last()
            .filter(|frame| frame.holds != Holds::Anything)
        else {
            self.offer_to_conditions(name, None, (raw, site.prefixes()), site);
            return Some((None, Normalised::Given(0..raw.len())));
        };
        let ty = frame.r#type;
        let Some(&number) = ty.attribute_index.numbers.get(name.number, name.local) else {
            return self.other_attribute(ty, name, raw, site);
        };
        let declaration = &ty.attributes[number as usize];
        self.attributes.numbers.push(number);
        self.attributes.required += usize::from(declaration.required);
        Some((
            Some(number),
            self.attribute_value(declaration, name, raw, trusted, site),
        ))
    }

    #[inline(never)]
    fn other_attribute(
        &mut self,
        ty: &Type,
        name: Expanded,
        raw: &str,
        site: &Site,
    ) -> Option<Checked> {
        if self.other_names.has(name.namespace)
            && let Some(meant) = self.meant_attribute(name, site)
        {
            return self.attribute(meant, raw, false, site);
        }
        Some((None, self.undeclared_attribute(ty, name, raw, site)?))
    }

    /// Whether `name` is declared for the element just opened, and has been given.
    pub(super) fn has_attribute(&self, name: Expanded) -> bool {
        let numbers = self
            .frames
            .last()
            .map(|frame| &frame.r#type.attribute_index.numbers);
        let number = numbers.and_then(|numbers| numbers.get(name.number, name.local));
        number.is_some_and(|number| self.attributes.numbers.contains(number))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attribute_value(
        &mut self,
        declaration: &AttributeUse,
        name: Expanded,
        raw: &str,
        trusted: bool,
        site: &Site,
    ) -> Normalised {
        let ty = declaration.r#type;
        let text = self.check(ty, raw, trusted, site.prefixes(), site);
        if let (Some(_), Some(constraint)) = (&text, &declaration.constraint) {
            self.check_fixed("cvc-au", [ty; 2], raw, constraint, site);
        }
        if self.observer.wants_attributes(self.frames.len()) {
            let ty = if text.is_some() { ty } else { ANY_SIMPLE_TYPE };
            self.observe_attribute((name.namespace, name.local), ty, raw, site.prefixes());
        }
        self.offer_to_conditions(name, Some(declaration), (raw, site.prefixes()), site);
        text.unwrap_or(Normalised::Given(0..raw.len()))
    }

    /// Whether an assertion can see the attributes of the element just opened.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn watches_attributes(&self) -> bool {
        #[cfg(feature = "xsd11")]
        return self.watch.wants_attributes(self.frames.len());
        #[cfg(not(feature = "xsd11"))]
        false
    }

    /// Keeps an attribute for the assertions and alternatives that can see it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[cfg_attr(not(feature = "xsd11"), expect(unused_variables))]
    fn offer_to_conditions(
        &mut self,
        name: Expanded,
        declaration: Option<&AttributeUse>,
        value: (&str, &dyn Prefixes),
        site: &Site,
    ) {
        #[cfg(feature = "xsd11")]
        if self.watches_attributes() {
            self.watch_attribute(name, declaration, value, site);
        }
        #[cfg(feature = "xsd11")]
        if declaration.is_some_and(|own| own.inheritable) {
            self.bequeath(name, value.0);
        }
    }

    #[inline(never)]
    fn observe_attribute(
        &mut self,
        name: (&str, &str),
        ty: u32,
        raw: &str,
        prefixes: &dyn Prefixes,
    ) {
        let simple = &self.tables.simple;
        (self.observer).attribute(name.0, name.1, raw, |out| {
            simple.key(ty, raw, prefixes, out)
        });
    }

    fn undeclared_attribute(
        &mut self,
        ty: &Type,
        name: Expanded,
        raw: &str,
        site: &Site,
    ) -> Option<Normalised> {
        let tables = self.tables;
        let wildcard = ty
            .attribute_wildcard
            .map(|id| &tables.wildcards[id as usize]);
        let is_observed = self.observer.wants_attributes(self.frames.len());
        let global = tables.find_attribute(name.number, name.local);
        let process = wildcard
            .filter(|own| own.admits(tables, (name.number, name.local), global.is_some()))
            .map(|own| own.process);
        let untyped = match (xsi_type(name), process, global) {
            (Some(built_in), ..) if is_observed => tables.named_type(XSD_NAMESPACE, built_in),
            (Some(_), ..) | (_, Some(Process::Skip), _) => None,
            (_, Some(_), Some(declaration)) => {
                self.check_wildcard_id(ty, declaration, site);
                return Some(self.attribute_value(declaration, name, raw, false, site));
            }
            (_, Some(Process::Lax), None) => Some(ANY_SIMPLE_TYPE),
            (_, process, _) => {
                let refusal = |engine: &Self| match process {
                    None => engine.unexpected_attribute(name),
                    Some(_) => {
                        let message =
                            format!("{} is not declared as a global attribute", name.quoted());
                        Error::invalid("cvc-attribute.1", message)
                    }
                };
                if self.lenient {
                    self.skip(site, refusal);
                    return None;
                }
                self.report(site, refusal);
                None
            }
        };
        if let Some(ty) = untyped.filter(|_| is_observed) {
            self.observe_attribute((name.namespace, name.local), ty, raw, site.prefixes());
        }
        self.offer_to_conditions(name, None, (raw, site.prefixes()), site);
        Some(Normalised::Given(0..raw.len()))
    }

    /// In XSD 1.0 an element has one ID attribute at most, even through a wildcard (cvc-complex-type.5).
    fn check_wildcard_id(&mut self, ty: &Type, declaration: &AttributeUse, site: &Site) {
        let simple = &self.tables.simple;
        let is_id = |own: &AttributeUse| simple.rule(own.r#type).reference == Some(Reference::Id);
        if is_id(declaration)
            && !simple.is_1_1()
            && (std::mem::replace(&mut self.attributes.wildcard_id, true)
                || ty.attributes.iter().any(is_id))
        {
            let message = "an element can have only one attribute of type ID";
            self.report(site, |_| Error::invalid("cvc-complex-type.5", message));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_attributes(&mut self, site: &Site) {
        let Some(frame) = self.frames.last() else {
            return;
        };
        let index = &frame.r#type.attribute_index;
        if ((self.attributes.required < index.required)
            | index.defaults_refer
            | self.watches_attributes()
            | self.observer.wants_attributes(self.frames.len()))
            && frame.holds != Holds::Anything
        {
            self.absent_attributes(frame.r#type, site);
        }
    }

    #[inline(never)]
    fn absent_attributes(&mut self, ty: &Type, site: &Site) {
        self.attributes.numbers.sort_unstable();
        for (attribute, number) in ty.attributes.iter().zip(0..) {
            let matters = attribute.required || attribute.constraint.is_some();
            if !matters || self.attributes.numbers.binary_search(&number).is_ok() {
                continue;
            }
            let Some(default) = attribute
                .constraint
                .as_ref()
                .filter(|_| !attribute.required)
            else {
                self.report(site, |engine| {
                    let message =
                        format!("{} lacks a required attribute", engine.describe_parent());
                    Error::invalid("cvc-complex-type.4", message)
                        .with_expected(engine.quoted(attribute.name))
                });
                continue;
            };
            let (ty, prefixes) = (attribute.r#type, default.prefixes());
            self.references.in_default_attribute = true;
            self.check(ty, &default.text, true, &prefixes, site);
            self.references.in_default_attribute = false;
            self.offer_to_conditions(
                self.expanded(attribute.name),
                Some(attribute),
                (&default.text, &prefixes),
                site,
            );
            if self.observer.wants_attributes(self.frames.len()) {
                self.observe_attribute(
                    self.tables.name(attribute.name),
                    ty,
                    &default.text,
                    &prefixes,
                );
            }
        }
    }
}

/// For the four attributes that any element may have, the built-in type to compare them by.
fn xsi_type(name: Expanded) -> Option<&'static str> {
    let built_in = match name.local {
        "type" => "QName",
        "nil" => "boolean",
        "schemaLocation" | "noNamespaceSchemaLocation" => "anyURI",
        _ => return None,
    };
    (name.namespace == XSI_NAMESPACE).then_some(built_in)
}
