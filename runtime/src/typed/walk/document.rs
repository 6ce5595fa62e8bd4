//! Writes a document, and carries over to its value what was kept from reading it.

use std::io::{self, Write};

use crate::document::{ExtraAttributes, Surroundings};
use crate::edit::{Version, merge, new_ordinals};
use crate::engine::Root;
use crate::typed::write::{Output, Writer};
use crate::typed::{Result, Schema, Term, WriteTerm};
use crate::{Document, Limits, WriteOptions};

pub fn write_document<T: Term>(
    schema: &Schema,
    document: &Document<T>,
    output: &mut dyn Write,
    options: &WriteOptions,
) -> Result<()> {
    schema.write_document(
        Root::Document,
        &document.root,
        document.surroundings(),
        output,
        options,
    )
}

impl Schema {
    pub(crate) fn write_part<T: Term>(
        &self,
        ty: u32,
        value: &T,
        name: &str,
        options: &WriteOptions,
    ) -> Result<String> {
        self.part_writer(ty, name, Output::Text, options)?
            .write_root(value)
    }

    pub(crate) fn validate_part<T: Term>(&self, ty: u32, value: &T) -> Result<()> {
        // The element's name only shows in the paths of errors.
        let name = self
            .tables()
            .type_name(ty)
            .map_or("value", |name| self.tables().name(name).1);
        self.part_writer(ty, name, Output::Errors, &WriteOptions::new())?
            .write_root(value)
            .map(drop)
    }

    pub(crate) fn write_document(
        &self,
        root: Root,
        value: &dyn WriteTerm,
        around: Surroundings,
        output: &mut dyn Write,
        options: &WriteOptions,
    ) -> Result<()> {
        let write = |around, output: &mut dyn Write| {
            Writer::with_sink(self, root, Output::Document, around, options, output)
                .write_root(value)
                .map(drop)
        };
        let Some(as_read) = around.as_read else {
            return write(around, output);
        };
        // A version leaves the extra attributes out, and without them the value may be invalid.
        // Nor is it checked by rules.
        let is_validated_here = options.validate
            && around.extra_attributes.is_empty()
            && self.rules(root, options.skips_rules).is_none();
        let edited = self.version(root, value, around, &options.limits, is_validated_here)?;
        let extra_attributes = &moved(around.extra_attributes, as_read, &edited)?;
        let around = Surroundings {
            extra_attributes,
            ..around
        };
        let Some(source) = around.source else {
            return write(around, output);
        };
        if !is_validated_here {
            write(around, &mut io::sink())?;
        }
        output.write_all(&merge(
            source,
            [as_read, &edited],
            around.asides,
            self.stored(),
            options,
        )?)?;
        Ok(output.flush()?)
    }

    pub(crate) fn version(
        &self,
        root: Root,
        value: &dyn WriteTerm,
        around: Surroundings,
        limits: &Limits,
        validate: bool,
    ) -> Result<Version> {
        let options = WriteOptions::new()
            .limits(limits.clone())
            .validate(validate);
        let around = Surroundings {
            extra_attributes: &[],
            ..around
        };
        let mut writer = Writer::new(self, root, Output::Version, around, &options);
        writer.write_tree(value).map(Version::new)
    }
}

/// The extra attributes with the places that their elements have in the edited value.
fn moved(
    all: &[ExtraAttributes],
    as_read: &Version,
    edited: &Version,
) -> Result<Vec<ExtraAttributes>> {
    if all.is_empty() || as_read.root().is_same(edited.root()) {
        return Ok(all.to_vec());
    }
    let (ordinals, mut moved) = (new_ordinals(as_read, edited), Vec::new());
    for extra in all {
        match ordinals.get(&extra.ordinal) {
            Some(&Some(ordinal)) => moved.push(ExtraAttributes {
                ordinal,
                ..extra.clone()
            }),
            Some(None) => extra.check_value_stands_alone()?,
            None => extra.check_droppable()?,
        }
    }
    moved.sort_by_key(|extra| extra.ordinal);
    Ok(moved)
}
