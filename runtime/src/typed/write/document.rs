//! Writes a document, and carries over to its value what was kept from reading it.

use std::io::{self, Write};

use super::merge::merge;
use super::{Output, Writer};
use crate::document::{Envelope, ExtraAttributes};
use crate::engine::Root;
use crate::outline::{Outline, new_ordinals};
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
        document.envelope(),
        output,
        options,
    )
}

impl Schema {
    pub(crate) fn write_document(
        &self,
        root: Root,
        value: &dyn WriteTerm,
        envelope: Envelope,
        output: &mut dyn Write,
        options: &WriteOptions,
    ) -> Result<()> {
        let write = |envelope, output: &mut dyn Write| {
            Writer::with_sink(self, root, Output::Document, envelope, options, output)
                .write_root(value)
                .map(drop)
        };
        let Some(as_read) = envelope.as_read else {
            return write(envelope, output);
        };
        // The outline leaves the extra attributes out, and without them the value may be invalid.
        let is_validated_here = options.validate && envelope.extra_attributes.is_empty();
        let edited = self.record(root, value, envelope, &options.limits, is_validated_here)?;
        let extra_attributes = &moved(envelope.extra_attributes, as_read, &edited)?;
        let envelope = Envelope {
            extra_attributes,
            ..envelope
        };
        let Some(source) = envelope.source else {
            return write(envelope, output);
        };
        if !is_validated_here {
            write(envelope, &mut io::sink())?;
        }
        output.write_all(&merge(
            source,
            [as_read, &edited],
            self.tables(),
            &self.stored().prefixes,
            options,
        )?)?;
        Ok(output.flush()?)
    }

    /// The outline of a value that is known to be valid.
    pub(crate) fn outline(
        &self,
        root: Root,
        value: &dyn WriteTerm,
        envelope: Envelope,
        limits: &Limits,
    ) -> Result<Outline> {
        self.record(root, value, envelope, limits, false)
    }

    fn record(
        &self,
        root: Root,
        value: &dyn WriteTerm,
        envelope: Envelope,
        limits: &Limits,
        validate: bool,
    ) -> Result<Outline> {
        let options = WriteOptions::new()
            .limits(limits.clone())
            .validate(validate);
        let envelope = Envelope {
            extra_attributes: &[],
            ..envelope
        };
        let mut writer = Writer::new(self, root, Output::Outline, envelope, &options);
        value.write_to(&mut writer, 0);
        let outline = writer.outline.take().unwrap_or_default();
        writer.finish().map(|_| *outline)
    }
}

/// The extra attributes with the places that their elements have in the edited value.
fn moved(
    all: &[ExtraAttributes],
    as_read: &Outline,
    edited: &Outline,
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
