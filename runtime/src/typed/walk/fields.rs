//! Writes the fields of a struct and the variants of an enum, and refuses a value that would read
//! back in another field.

use crate::names::is_xsi_instruction;
use crate::typed::term::span;
use crate::typed::write::{Expected, Writer, would_change};
use crate::typed::{Schema, Term, Value, WriteTerm};
use crate::{AnyAttribute, AnyElement, Error};

/// Counts particles and attributes as it goes, so that generated code needs no numbers.
pub struct Fields<'w, 'a> {
    pub(super) writer: &'w mut Writer<'a>,
    particle: u32,
    attribute: u32,
    is_element: bool,
}

pub struct Branches<'w, 'a> {
    writer: &'w mut Writer<'a>,
    /// The particle of the variant that was passed last, and the one after that variant.
    expected: Expected,
    end: u32,
}

impl<'a> Writer<'a> {
    /// Opens the element of particle `at`, or begins the `group` there. `None` if the writer has
    /// stopped.
    #[inline]
    pub fn fields(&mut self, at: u32, group: Option<u32>) -> Option<Fields<'_, 'a>> {
        let is_element = group.is_none();
        let particle = if is_element {
            self.open(at).then_some(0)?
        } else {
            at
        };
        Some(Fields {
            writer: self,
            particle,
            attribute: 0,
            is_element,
        })
    }

    /// `same` pairs a particle of the choice at `at` with the earlier one whose variant it shares.
    #[inline]
    pub fn branches(&mut self, at: u32, same: &'static [(u32, u32)]) -> Branches<'_, 'a> {
        let expected = Expected {
            particle: at,
            choice: at,
            same,
        };
        Branches {
            writer: self,
            expected,
            end: at,
        }
    }

    pub fn by_element(
        &mut self,
        schema: &Schema,
        (key, value): (&'static str, &dyn WriteTerm),
        at: u32,
    ) {
        value.write_to(self.named(schema, schema.element_id(key)), at);
    }

    pub fn by_type(
        &mut self,
        schema: &Schema,
        (key, value): (&'static str, &dyn WriteTerm),
        at: u32,
    ) {
        value.write_to(self.typed(schema, schema.type_id(key)), at);
    }

    pub fn undeclared_root(&mut self, root: &AnyElement) {
        if self
            .tables()
            .global_element(root.name.namespace(), root.name.local())
            .is_some()
        {
            let error =
                would_change("the schema declares this root, so it has a variant of its own");
            self.refuse_unless_unchecked(error.with_value(root.name.to_string()));
        }
        self.any_element(root);
    }

    #[inline]
    fn child<T: Term>(&mut self, expected: Expected, value: &T) {
        let elements_before = self.ordinal;
        if T::GROUP.is_none() {
            self.next.expected = Some(expected);
        }
        value.write(self, expected.particle);
        if T::GROUP.is_some() && self.ordinal == elements_before {
            self.refuse_empty_group(std::any::type_name::<T>());
        }
    }

    #[cold]
    fn refuse_empty_group(&mut self, name: &str) {
        self.begin_content();
        let name = name
            .rsplit("::")
            .next()
            .unwrap_or(name)
            .trim_end_matches('>');
        let error = would_change(&format!(
            "a `{name}` holds no element, so nothing would be written for it"
        ));
        self.refuse_unless_unchecked(error.with_expected("a part with content, or none"));
    }

    #[cold]
    fn refuse_empty_list(&mut self, particle: u32) {
        self.begin_content();
        let message = format!("a group lacks {}", self.describe_particle(particle));
        let error = Error::invalid("cvc-complex-type.2.4", message);
        self.refuse_unless_unchecked(error.with_expected("at least one"));
    }

    /// A reader gives these attributes to other fields, or to the document.
    fn check_wildcard_attributes(&mut self, attributes: &[AnyAttribute]) {
        let (tables, ty) = (self.tables(), self.current_type().unwrap_or_default());
        for name in attributes.iter().map(|attribute| &attribute.name) {
            let (namespace, local) = (name.namespace(), name.local());
            let numbers = &tables.r#type(ty).attribute_index.numbers;
            let place = match numbers.get(tables.namespace_number(namespace), local) {
                Some(_) => "its own field",
                None if is_xsi_instruction(namespace, local) => {
                    "the `Document`, or the enum of derived types"
                }
                None => continue,
            };
            if self.validator.is_some() {
                let error = would_change("this attribute does not belong to the wildcard");
                let error = error
                    .with_value(name.to_string())
                    .with_expected(format!("it in {place}"));
                self.tag.note(Err(error));
            }
        }
    }
}

impl Fields<'_, '_> {
    /// Passes over particles that have no field.
    #[inline]
    pub fn after(&mut self, gap: u32) -> &mut Self {
        self.particle += gap;
        self
    }

    #[inline]
    pub fn one<T: Term>(&mut self, value: &T) {
        self.all(std::slice::from_ref(value));
    }

    #[inline]
    pub fn optional<T: Term>(&mut self, value: &Option<T>) {
        self.all(value.as_slice());
    }

    #[inline]
    #[expect(
        clippy::ptr_arg,
        reason = "a coercion for each field would add to the compile time"
    )]
    pub fn many<T: Term>(&mut self, values: &Vec<T>) {
        self.all(values);
    }

    #[inline]
    fn all<T: Term>(&mut self, values: &[T]) {
        if !values.is_empty() {
            children(self.writer, self.particle, values);
        }
        self.particle += const { span::<T>() };
    }

    /// In a repeating group the engine cannot see that a list is empty, since the next round may
    /// make up for it.
    pub fn one_or_more<T: Term>(&mut self, values: &[T]) {
        if values.is_empty() {
            self.writer.refuse_empty_list(self.particle);
        }
        self.all(values);
    }

    pub fn mixed<T: Term>(&mut self, items: &[T]) {
        self.writer.mixed(items);
    }

    #[inline]
    pub fn content<T: Value>(&mut self, value: &T) {
        self.writer.content(value);
    }

    #[inline]
    pub fn attribute<T: Value>(&mut self, value: &T) {
        self.writer.attribute(self.attribute, value);
        self.attribute += 1;
    }

    #[inline]
    pub fn optional_attribute<T: Value>(&mut self, value: &Option<T>) {
        self.writer.optional_attribute(self.attribute, value);
        self.attribute += 1;
    }

    pub fn any_attributes(&mut self, attributes: &[AnyAttribute]) {
        self.writer.check_wildcard_attributes(attributes);
        self.writer.any_attributes(attributes);
    }

    #[inline]
    pub fn finish(&mut self) {
        if self.is_element {
            self.writer.close();
        }
    }
}

#[inline(never)]
fn children<T: Term>(writer: &mut Writer, particle: u32, values: &[T]) {
    for value in values {
        writer.child(
            Expected {
                particle,
                choice: 0,
                same: &[],
            },
            value,
        );
    }
}

impl Branches<'_, '_> {
    /// Moves to the next variant, which spans so many `particles` after a `gap`.
    #[inline]
    pub fn next(&mut self, gap: u32, particles: u32) {
        self.expected.particle = self.end + gap;
        self.end = self.expected.particle + particles;
    }

    pub fn one<T: Term>(self, value: &T) {
        self.writer.child(self.expected, value);
    }

    pub fn run<T: Term>(self, values: &[T]) {
        children(self.writer, self.expected.particle, values);
    }

    pub fn marker(self) {
        self.writer.next.expected = Some(self.expected);
        self.writer.marker(self.expected.particle);
    }
}
