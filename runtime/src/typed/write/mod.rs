//! Turns the parts of a value into XML or a tree, and validates them on the way.
//!
//! The first error stops the writer, and the calls after it do nothing, so generated writers need
//! no error handling.

#[cfg(feature = "xsd11")]
mod alternatives;
#[cfg(feature = "json")]
mod copy;
mod entry;
mod held;
#[cfg(feature = "xsd11")]
pub(super) mod open;
mod record;
pub(super) mod tag;
mod untyped;
mod values;

pub(crate) use entry::Output;

use std::io::Write;
use std::ops::{Deref, DerefMut};

use self::record::Recorder;
use self::tag::{Label, Tag};
use super::schema::{translate_element, translate_type};
use super::{Result, Schema, Tables};
use crate::document::ExtraAttributes;
use crate::engine::Validator;
use crate::limits::too_deep;
use crate::names::{XMLNS_NAMESPACE, XSI_NAMESPACE};
use crate::options::Style;
use crate::stored::Stored;
use crate::tables::ANY_TYPE;
use crate::xml::{Scope, XmlWriter};
use crate::{Aside, Error, Limits, QName, chars};

/// Whoever owns a writer knows the type of its sink, so it is `Send` when that is. Its methods are
/// those of the unsized `Writer<'a>`, which it dereferences to, so they are compiled only once.
pub struct Writer<'a, W: ?Sized = dyn Write + 'a> {
    schema: &'a Stored,
    pub(super) validator: Option<Validator<'a>>,
    output: Output,
    markup: XmlWriter,
    scope: Scope<'a>,
    /// The innermost element's start tag, which is held back until its content begins.
    pub(super) tag: Tag,
    /// The types of the open elements.
    pub(super) types: Vec<u32>,
    pub(super) next: Next,
    /// For each open element that has any, innermost last.
    #[cfg(feature = "xsd11")]
    pub(super) open_content: Vec<open::Waiting>,
    /// How many elements have been opened.
    pub(super) ordinal: u64,
    extra_attributes: &'a [ExtraAttributes],
    /// What the root's start tag gets beyond the value's own attributes.
    root: Option<entry::RootTag<'a>>,
    style: Style,
    after_root: &'a [Aside],
    pub(super) recorder: Option<Box<Recorder>>,
    pub(super) rehearsal: Option<Box<entry::Rehearsal<'a>>>,
    /// Whether the style or the recorder has a say in each start tag.
    has_unusual_tags: bool,
    limits: Limits,
    error: Option<Error>,
    /// How many more errors are wanted; none means that the writer has stopped.
    errors_wanted: usize,
    sink: W,
}

impl<'a, W: Write + 'a> Deref for Writer<'a, W> {
    type Target = Writer<'a>;

    fn deref(&self) -> &Writer<'a> {
        self
    }
}

impl<'a, W: Write + 'a> DerefMut for Writer<'a, W> {
    fn deref_mut(&mut self) -> &mut Writer<'a> {
        self
    }
}

/// What is known of the next element beyond its particle.
#[derive(Default)]
pub(super) struct Next {
    element: Option<u32>,
    ty: Option<u32>,
    /// The name and type of an element that has no declaration.
    undeclared: Option<Box<(QName, u32)>>,
    /// It takes its default, and so stays empty.
    is_empty: bool,
    /// Its Rust type was chosen by the caller, and so proves nothing.
    is_unchecked: bool,
    pub(super) expected: Option<Expected>,
}

/// The particle that an element must match, if it is to read back in the field that it came from.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    pub(super) particle: u32,
    /// The first particle of the choice whose variant it is.
    pub(super) choice: u32,
    /// Counted from there, each particle that shares the variant of an earlier one, and that one.
    pub(super) same: &'static [(u32, u32)],
}

impl Expected {
    #[inline]
    fn allows(&self, matched: u32) -> bool {
        let from_choice = |particle: u32| particle.wrapping_sub(self.choice);
        matched == self.particle
            || self
                .same
                .contains(&(from_choice(matched), from_choice(self.particle)))
    }
}

/// The refusal of a value that would be valid XML, but would read back as another value.
#[cold]
pub(super) fn would_change(message: &str) -> Error {
    Error::invalid("round-trip", message)
}

/// Refuses a name that would not be one in XML.
pub(crate) fn check_name(name: &QName) -> Result<()> {
    match chars::is_nc_name(name.local()) && name.namespace() != XMLNS_NAMESPACE {
        true => Ok(()),
        false => {
            Err(Error::invalid("well-formed", "this is not an XML name")
                .with_value(name.to_string()))
        }
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn tables(&self) -> &'a Tables {
        &self.schema.tables
    }

    pub fn marker(&mut self, at: u32) {
        if self.open(at) {
            self.close();
        }
    }

    /// Makes the next element this global element of `schema`.
    pub fn named(&mut self, schema: &Schema, element: u32) -> &mut Self {
        self.next.element = translate_element(schema.tables(), element, self.tables());
        if self.next.element.is_none() {
            self.refuse(foreign("element"));
        }
        self
    }

    /// Gives the next element this type of `schema`.
    pub fn typed(&mut self, schema: &Schema, ty: u32) -> &mut Self {
        self.next.ty = translate_type(schema.tables(), ty, self.tables());
        if self.next.ty.is_none() {
            self.refuse(foreign("type"));
        }
        self
    }

    pub(crate) fn leave_next_empty(&mut self) {
        self.next.is_empty = true;
    }

    /// Opens the element of particle `at`, unless the writer has stopped.
    pub fn open(&mut self, at: u32) -> bool {
        #[cfg(feature = "xsd11")]
        if !self.open_content.is_empty() {
            self.write_open_content(false);
        }
        self.begin_content();
        if self.types.len() >= self.limits.depth {
            self.refuse(too_deep(&self.limits));
            self.errors_wanted = 0;
        }
        let (next, tables) = (std::mem::take(&mut self.next), self.tables());
        let of_particle = || {
            let parent = *self
                .types
                .last()
                .filter(|&&parent| at < tables.particle_count(parent))?;
            tables.particle_element(parent, at)
        };
        let element = if next.undeclared.is_some() {
            None
        } else {
            next.element.or_else(of_particle)
        };
        let (label, declared) = match (
            element.map(|element| tables.element(element)),
            next.undeclared,
        ) {
            _ if self.errors_wanted == 0 => return false,
            (Some(element), _) => (Label::Known(element.name), element.r#type),
            (None, Some(undeclared)) => (Label::Other(Box::new(undeclared.0)), undeclared.1),
            (None, None) => {
                self.refuse(foreign("element"));
                return false;
            }
        };
        self.ordinal += 1;
        self.scope.push();
        self.tag
            .reset(label, element, next.is_empty, next.is_unchecked);
        (self.tag.expected, self.tag.variant) = (next.expected, next.ty);
        self.types.push(next.ty.unwrap_or(declared));
        if let Some(root) = self.root.take() {
            self.start_root(root);
        }
        if let Some(name) = next
            .ty
            .filter(|&ty| {
                ty != declared && !element.is_some_and(|id| tables.element(id).offers(ty))
            })
            .and_then(|ty| tables.type_name(ty))
        {
            let (namespace, local) = tables.name(name);
            self.tag.text.push_name(namespace, local);
            self.tag
                .end_attribute(Label::other(XSI_NAMESPACE, "type"), None, true);
        }
        true
    }

    pub(super) fn end_attribute(&mut self, number: u32, is_checked: bool, written: Result<()>) {
        let tables = self.tables();
        match self
            .current_type()
            .filter(|&ty| number < tables.attribute_count(ty))
        {
            Some(ty) => {
                let attribute = tables.attribute(ty, number);
                self.tag.end_attribute(
                    Label::Known(attribute.name),
                    Some(attribute.r#type),
                    is_checked,
                );
            }
            None => self.refuse(foreign("attribute")),
        }
        self.tag.note(written);
    }

    pub fn text(&mut self, text: &str) {
        self.begin_content();
        if self.errors_wanted > 0 {
            if let Some(recorder) = &mut self.recorder {
                recorder.tree.push_text(text);
            }
            let written = self.markup.text(text);
            self.note(written);
            self.spill();
            self.check(|validator, _| validator.text(text));
        }
    }

    pub fn close(&mut self) {
        if self.errors_wanted > 0 {
            if self.tag.is_held {
                self.write_whole_element();
            } else {
                self.check(|validator, scope| validator.end(scope.namespaces()));
                self.markup.end_tag();
            }
            self.spill();
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.tree.close_element();
        }
        self.tag.is_held = false;
        self.types.pop();
        self.scope.pop();
    }

    #[inline]
    fn spill(&mut self) {
        if self.markup.is_full() && self.output == Output::Document {
            let written = self.markup.hand_on(&mut self.sink);
            self.note(written);
        }
    }

    pub(crate) fn current_type(&self) -> Option<u32> {
        self.types.last().copied()
    }

    /// Takes a step of validation, if that is on.
    #[inline]
    fn check(&mut self, step: impl FnOnce(&mut Validator<'a>, &Scope) -> Result<()>) {
        if let Some(validator) = &mut self.validator {
            let verdict = step(validator, &self.scope);
            self.note(verdict);
        }
    }

    #[inline]
    pub(crate) fn note(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.refuse(error);
        }
    }

    /// For a fault that does no harm to the XML, and so passes if validation is off.
    #[cold]
    pub(super) fn refuse_unless_unchecked(&mut self, error: Error) {
        if self.validator.is_some() {
            self.refuse(error);
        }
    }

    /// A particle of the innermost element whose start tag has been written, for a message.
    pub(super) fn describe_particle(&self, particle: u32) -> String {
        let (tables, depth) = (
            self.tables(),
            self.types.len() - usize::from(self.tag.is_held),
        );
        let parent = self.types[..depth]
            .last()
            .filter(|&&ty| particle < tables.particle_count(ty));
        match parent.and_then(|&ty| tables.particle_element(ty, particle)) {
            Some(element) => format!("`{}`", tables.name(tables.element(element).name).1),
            None => "the wildcard's element".to_owned(),
        }
    }

    #[cold]
    pub(crate) fn refuse(&mut self, mut error: Error) {
        if self.errors_wanted == 0 {
            return;
        }
        if let Some(validator) = self.validator.as_ref().filter(|_| error.path().is_none()) {
            error = error.with_path(validator.path());
        }
        self.errors_wanted -= 1;
        self.error = Some(match self.error.take() {
            Some(first) => first.followed_by(error),
            None => error,
        });
    }
}

#[cold]
fn foreign(what: &str) -> Error {
    Error::invalid(
        "generated-type",
        format!("this schema has no such {what}; the value was generated from another one"),
    )
}
