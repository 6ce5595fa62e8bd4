//! A root value together with what surrounds it in a file.

use std::sync::Arc;

use crate::edit::{KeptSource, Version};
use crate::holders::Bindings;
use crate::names::XSI_NAMESPACE;
use crate::tree::Prolog;
use crate::{AnyAttribute, Aside, Error, QName};

/// A whole document: its root, its prefixes, its hints to schemas, and the comments and instructions
/// around the root.
///
/// It also remembers the `xsi:` attributes that the root's types have no field for, such as
/// `xsi:nil="false"` or an `xsi:type` on a simple value, and writes each back for as long as its
/// element keeps its value. With [`keep_source`](crate::ReadOptions::keep_source) it remembers the
/// whole text. Documents are equal when their roots and schema hints are.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Document<T> {
    /// The root element.
    pub root: T,
    /// The prefixes that the root declares, each with its namespace. The empty prefix is the
    /// default namespace.
    pub prefixes: Vec<(String, String)>,
    /// The root's `xsi:schemaLocation`. It is kept, never followed.
    pub schema_location: Option<String>,
    /// The root's `xsi:noNamespaceSchemaLocation`. It is kept, never followed.
    pub no_namespace_schema_location: Option<String>,
    /// The comments and instructions before the root, such as a licence or a style sheet.
    pub before_root: Vec<Aside>,
    /// Those after the root.
    pub after_root: Vec<Aside>,
    pub(crate) extras: Extras,
}

/// What reading keeps beside the root.
#[derive(Debug, Clone, Default)]
pub(crate) struct Extras {
    pub locations: [Option<String>; 2],
    pub extra_attributes: Vec<ExtraAttributes>,
    pub prolog: Prolog,
    pub skipped: Vec<Error>,
    /// The value as it was read, if there is anything to carry over to an edited one.
    pub as_read: Option<Arc<Version>>,
    pub source: Option<Arc<KeptSource>>,
}

/// The attributes of one element that its Rust type has no field for.
#[derive(Debug, Clone)]
pub(crate) struct ExtraAttributes {
    /// The element's place in the order of writing, from 1.
    pub ordinal: u64,
    pub element: QName,
    pub attributes: Vec<AnyAttribute>,
    /// Under an `xsi:type`: the value as its Rust type writes it, and as the document spelled it.
    pub value: Option<(String, String, Bindings)>,
    /// Whether only the `xsi:type` makes that value a QName, so that its Rust type has no namespace.
    pub holds_name: bool,
}

impl ExtraAttributes {
    /// Like [`Self::check_droppable`], for an element that keeps its value.
    pub fn check_value_stands_alone(&self) -> Result<(), Error> {
        self.check_droppable()?;
        if !self.holds_name {
            return Ok(());
        }
        let message = format!(
            "the namespace of the name in `{}` would be lost: only its `xsi:type` makes it a name, and only a `Document` keeps that",
            self.element
        );
        Err(Error::invalid("generated-type", message))
    }

    /// An `xsi:` attribute only says how to read a value; any other is data.
    pub fn check_droppable(&self) -> Result<(), Error> {
        let Some(data) = self
            .attributes
            .iter()
            .find(|attribute| attribute.name.namespace() != XSI_NAMESPACE)
        else {
            return Ok(());
        };
        let message = format!(
            "the attribute `{}` would be lost: `xsi:type` added it to the simple element `{}`, where only an unchanged `Document` can hold it",
            data.name, self.element
        );
        Err(Error::invalid("generated-type", message))
    }
}

/// What writing needs beside the root.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surroundings<'a> {
    pub as_read: Option<&'a Version>,
    pub source: Option<&'a KeptSource>,
    pub prefixes: &'a [(String, String)],
    pub locations: [Option<&'a str>; 2],
    pub extra_attributes: &'a [ExtraAttributes],
    /// Those before the root, and those after it.
    pub asides: [&'a [Aside]; 2],
    pub prolog: Option<&'a Prolog>,
}

impl<T> Document<T> {
    /// A document that declares its prefixes as it needs them.
    pub fn new(root: T) -> Self {
        Self::assemble(root, Vec::new(), Extras::default())
    }

    /// What a lenient read left out and what was mended, each with its place. Then come the
    /// warnings of Schematron rules.
    pub fn skipped(&self) -> &[Error] {
        &self.extras.skipped
    }

    /// An error of your own about the part at `path`, such as `/order/line[2]/@sku`. If the document
    /// has [kept its source](crate::ReadOptions::keep_source), the error has that part's line and
    /// column, or those of the nearest element around it that the text has.
    pub fn error_at(&self, path: &str, rule: &'static str, message: impl Into<String>) -> Error {
        let error = Error::invalid(rule, message).with_path(path);
        match &self.extras.source {
            Some(source) => source.tree.locate(error, source.node_at(path)),
            None => error,
        }
    }

    pub(crate) fn assemble(root: T, prefixes: Vec<(String, String)>, mut extras: Extras) -> Self {
        let [schema_location, no_namespace_schema_location] = std::mem::take(&mut extras.locations);
        Self {
            root,
            prefixes,
            schema_location,
            no_namespace_schema_location,
            before_root: Vec::new(),
            after_root: Vec::new(),
            extras,
        }
    }

    pub(crate) fn with_root<R>(self, root: R) -> Document<R> {
        Document {
            root,
            prefixes: self.prefixes,
            schema_location: self.schema_location,
            no_namespace_schema_location: self.no_namespace_schema_location,
            before_root: self.before_root,
            after_root: self.after_root,
            extras: self.extras,
        }
    }

    /// The root alone, unless that would lose data.
    pub(crate) fn into_part(self) -> Result<T, Error> {
        self.extras
            .extra_attributes
            .iter()
            .try_for_each(ExtraAttributes::check_value_stands_alone)?;
        Ok(self.root)
    }

    pub(crate) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings {
            as_read: self.extras.as_read.as_deref(),
            source: self.extras.source.as_deref(),
            prefixes: &self.prefixes,
            locations: [
                self.schema_location.as_deref(),
                self.no_namespace_schema_location.as_deref(),
            ],
            extra_attributes: &self.extras.extra_attributes,
            asides: [&self.before_root, &self.after_root],
            prolog: Some(&self.extras.prolog),
        }
    }
}

impl<T> From<T> for Document<T> {
    fn from(root: T) -> Self {
        Self::new(root)
    }
}

impl<T: PartialEq> PartialEq for Document<T> {
    fn eq(&self, other: &Self) -> bool {
        self.root == other.root && self.surroundings().locations == other.surroundings().locations
    }
}

impl<T: Eq> Eq for Document<T> {}
