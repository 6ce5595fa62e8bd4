//! Converts documents between XML and JSON from a schema's tables alone, for `xsdc convert`.
//!
//! A reader takes each element through the engine, and hands it to the writer of generated code.

#![allow(missing_docs, reason = "only the command line uses this")]

mod copier;

use std::io::{Read, Write};

use self::copier::Copier;
use crate::document::Surroundings;
use crate::engine::Root;
use crate::json::{Numbers, Printer, scan, to_tree};
use crate::source::{self, Source};
use crate::stored::Stored;
use crate::stream::{Prospect, prospect};
use crate::tables::json_keys::{Keys, expanded};
use crate::tables::{ANY_TYPE, Tables};
use crate::tree::{DOCUMENT, Tree};
use crate::typed::read::END;
use crate::typed::write::Output;
use crate::typed::{Reader, Result, Schema, TEXT, Writer};
use crate::{Error, ReadOptions, WriteOptions};

pub enum Input<'a> {
    Xml(&'a mut dyn Read),
    /// An object whose one key is the name of the root.
    Json(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Xml,
    Json,
}

pub struct Converter {
    schema: Schema,
    pub read: ReadOptions,
    pub write: WriteOptions,
}

impl Converter {
    /// `prefixes` pairs each namespace with its usual prefix.
    pub fn new(tables: Tables, prefixes: Vec<(String, String)>) -> Self {
        Self {
            schema: Schema::from_stored(Stored::new(tables, prefixes)),
            read: ReadOptions::new(),
            write: WriteOptions::new(),
        }
    }

    /// Writes the document, or else `each` element of a name on a line of its own. Also gives the
    /// notes on what was skipped or mended. After an error, `out` may hold a part.
    pub fn convert(
        &self,
        input: Input,
        each: Option<&str>,
        to: Format,
        out: &mut dyn Write,
    ) -> (Result<()>, Vec<Error>) {
        let mut notes = Vec::new();
        let outcome = self
            .open(input, &mut notes)
            .and_then(|(source, keeps_prefixes)| {
                let tables = self.schema.tables();
                let cursor = source::open(tables, source, Root::Document, &self.read)?;
                let reader = &mut Reader::new(cursor, tables, Root::Document, &self.read);
                let mut copier = Copier {
                    reader,
                    keeps_markup: to == Format::Xml,
                    keeps_prefixes,
                    options: &self.read,
                    lost_prefix: None,
                };
                let outcome = match (each, to) {
                    (Some(name), _) => self.each(&mut copier, name, to, out),
                    (None, Format::Xml) => self.xml_document(&mut copier, out),
                    (None, Format::Json) => self.json_document(&mut copier, out),
                };
                notes.extend(copier.lost_prefix);
                let outcome = outcome.map_err(|first| reader.cursor.fail(first));
                notes.extend(reader.cursor.skipped());
                outcome
            });
        (outcome, notes)
    }

    /// Also says whether the source has prefixes that its author chose.
    fn open<'a>(&self, input: Input<'a>, notes: &mut Vec<Error>) -> Result<(Source<'a>, bool)> {
        match input {
            Input::Xml(bytes) => Ok((Source::bytes(bytes), true)),
            Input::Json(text) => {
                let tokens = scan(text, &self.read.limits)?;
                let tree;
                (tree, *notes) = to_tree(self.schema.tables(), Root::Document, tokens, &self.read)?;
                Ok((Source::Tree(tree), false))
            }
        }
    }

    fn xml_document(&self, copier: &mut Copier, out: &mut dyn Write) -> Result<()> {
        let keeps_outside = !self.read.in_envelope;
        copier.reader.cursor.keep_asides(keeps_outside);
        copier.reader.peek()?;
        let cursor = &mut copier.reader.cursor;
        let (before, prolog) = (Vec::from_iter(cursor.take_asides()), cursor.prolog());
        cursor.keep_asides(true);
        let prefixes = Vec::from_iter(
            copier
                .declarations()
                .map(|(prefix, own)| (prefix.to_owned(), own.to_owned())),
        );
        let around = Surroundings {
            prefixes: &prefixes,
            prolog: Some(&prolog),
            asides: [&before, &[]],
            ..Surroundings::default()
        };
        // It is validated again, since a mend or an option must not give an invalid document.
        let mut writer = Writer::with_sink(
            &self.schema,
            Root::Document,
            Output::Document,
            around,
            &self.write,
            out,
        );
        copier.element(&mut writer)?;
        copier.reader.cursor.keep_asides(keeps_outside);
        copier.reader.peek()?;
        let after = Vec::from_iter(copier.reader.cursor.take_asides());
        writer.follow_root_with(&after);
        writer.finish().map(drop)
    }

    fn json_document(&self, copier: &mut Copier, out: &mut dyn Write) -> Result<()> {
        let tables = self.schema.tables();
        copier.reader.peek()?;
        let (namespace, _, local) = copier.reader.cursor.name();
        let document = Keys::of_document(tables);
        let key = match copier.reader.cursor.element() {
            Some(id) => document.parts[document.children[&tables.element(id).name]]
                .0
                .clone(),
            None => expanded((namespace, local)),
        };
        let prolog = copier.reader.cursor.prolog();
        let mut writer = self.part_writer(
            Output::Tree,
            Surroundings {
                prolog: Some(&prolog),
                ..Surroundings::default()
            },
        );
        copier.element(&mut writer)?;
        copier.reader.peek()?;
        self.print(writer.recorded(), Some(&key), out)
    }

    fn each(&self, copier: &mut Copier, name: &str, to: Format, out: &mut dyn Write) -> Result<()> {
        let tables = self.schema.tables();
        copier.reader.peek()?;
        let root_type = copier.reader.cursor.type_id().unwrap_or(ANY_TYPE);
        let mut if_none = match prospect(tables, root_type, name) {
            Prospect::Declared => None,
            Prospect::Undeclared(error) => Some(error),
            Prospect::Impossible(error) => return Err(error),
        };
        let prolog = copier.reader.cursor.prolog();
        let around = Surroundings {
            prolog: Some(&prolog),
            ..Surroundings::default()
        };
        let mut writer = self.part_writer(Output::Tree, around);
        writer.declare_all_namespaces();
        let mut depth = 1;
        while depth > 0 {
            copier.reader.consume();
            while !matches!(copier.reader.peek()?, END | TEXT) && copier.is_at(name) {
                if_none = None;
                if to == Format::Json {
                    copier.element(&mut writer)?;
                    self.print(writer.recorded(), None, out)?;
                    writer.recorded().truncate(DOCUMENT + 1);
                    continue;
                }
                let mut writer = self.part_writer(Output::Text, around);
                copier.reader.cursor.keep_asides(true);
                copier.element(&mut writer)?;
                copier.reader.cursor.keep_asides(false);
                copier.reader.cursor.take_asides().for_each(drop);
                writeln!(out, "{}", writer.finish()?)?;
            }
            match copier.reader.peek()? {
                END => depth -= 1,
                TEXT => {}
                _ => depth += 1,
            }
        }
        copier.reader.consume();
        copier.reader.peek()?;
        if_none.map_or(Ok(()), Err)
    }

    /// For elements that the reader has validated.
    fn part_writer<'a>(
        &'a self,
        output: Output,
        around: Surroundings<'a>,
    ) -> Writer<'a, std::io::Sink> {
        let options = self.write.clone().validate(false);
        Writer::new(&self.schema, Root::Document, output, around, &options)
    }

    fn print(&self, tree: &Tree, key: Option<&str>, out: &mut dyn Write) -> Result<()> {
        let mut json = Vec::with_capacity(tree.bytes());
        Printer::new(
            self.schema.tables(),
            tree,
            Numbers::Exact,
            &self.write.limits,
        )
        .print(key, self.write.indent, &mut json)?;
        json.push(b'\n');
        Ok(out.write_all(&json)?)
    }
}
