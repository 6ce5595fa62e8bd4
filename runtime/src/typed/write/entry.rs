//! Starts and finishes the writing of a document, or of one part of one.

use std::io::{self, Write};

use super::record::Recorder;
use super::tag::{Label, Tag};
use super::{Next, Writer};
use crate::document::Surroundings;
use crate::engine::{Root, Validator};
use crate::names::XSI_NAMESPACE;
use crate::tree::Tree;
use crate::typed::{Result, RuleCheck, Schema};
use crate::xml::{Scope, XmlWriter};
use crate::{Error, ReadOptions, WriteOptions};

/// Where the XML goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    /// To the sink, as a document with an XML declaration.
    Document,
    /// One element, kept as text.
    Text,
    /// Nowhere; only the errors are wanted, and all of them.
    Errors,
    /// Into a tree, as a reader of the text would find it. Its elements have their types.
    Tree,
    /// Into a tree for a [`Version`](crate::edit::Version).
    Version,
}

/// Makes the tree that the rules check before anything is written.
pub(crate) struct Rehearsal<'a> {
    pub rules: &'a dyn RuleCheck,
    pub writer: Writer<'a, io::Sink>,
}

pub(super) struct RootTag<'a> {
    prefixes: Vec<(String, String)>,
    locations: [Option<&'a str>; 2],
}

impl Schema {
    pub(crate) fn part_writer<'a>(
        &'a self,
        ty: u32,
        name: &str,
        output: Output,
        options: &WriteOptions,
    ) -> Result<Writer<'a, io::Sink>> {
        let mut writer = Writer::new(
            self,
            Root::Type(ty),
            output,
            Surroundings::default(),
            options,
        );
        writer.undeclared(name.parse()?, ty);
        Ok(writer)
    }
}

impl<'a> Writer<'a, io::Sink> {
    /// For an output that needs no sink.
    pub(crate) fn new(
        schema: &'a Schema,
        root: Root,
        output: Output,
        around: Surroundings<'a>,
        options: &WriteOptions,
    ) -> Self {
        Self::with_sink(schema, root, output, around, options, io::sink())
    }
}

impl<'a, W: Write + 'a> Writer<'a, W> {
    pub(crate) fn with_sink(
        schema: &'a Schema,
        root: Root,
        output: Output,
        around: Surroundings<'a>,
        options: &WriteOptions,
        mut sink: W,
    ) -> Self {
        let rules = schema.rules(
            root,
            options.skips_rules || !options.validate || output == Output::Version,
        );
        let rehearsal = rules.map(|rules| {
            let unchecked = options.clone().rules(false);
            let writer = Writer::new(schema, root, Output::Tree, around, &unchecked);
            Box::new(Rehearsal { rules, writer })
        });
        let (schema, limits) = (schema.stored(), options.limits.clone());
        let wants_all = output == Output::Errors;
        let checks = ReadOptions::new()
            .limits(limits.clone())
            .all_errors(wants_all);
        let mut validator = options
            .validate
            .then(|| Validator::new(&schema.tables, root, &checks));
        let indent = options.indent.map(|spaces| " ".repeat(spaces));
        let recorder = matches!(output, Output::Tree | Output::Version).then(|| {
            let mut recorder = Box::<Recorder>::default();
            recorder.tree.prolog = around.prolog.cloned().unwrap_or_default();
            recorder.detached = (output == Output::Version).then(Default::default);
            recorder
        });
        let (mut markup, style) = (XmlWriter::new(indent), options.style.clone());
        markup.is_mute = !matches!(output, Output::Document | Output::Text);
        markup.xml_1_1 = around.prolog.is_some_and(|own| own.xml_1_1);
        markup.end_tags = style.end_tags;
        // The DOCTYPE is kept only for the sake of the entities that `xs:ENTITY` values refer to.
        let entities = around.prolog.map_or(&[][..], |own| &own.unparsed_entities);
        let doctype = around.prolog.and_then(|own| own.doctype.as_deref());
        let doctype = doctype.filter(|_| !entities.is_empty());
        let prolog = match output {
            Output::Document => markup.begin_document(&style, around.asides[0], doctype, &mut sink),
            _ => Ok(()),
        };
        if let Some(validator) = &mut validator {
            entities
                .iter()
                .for_each(|own| validator.declare_entity(own));
        }
        // The caller's prefixes replace the document's for the same namespace or prefix.
        let is_replaced = |own: &&(String, String)| {
            style.no_prefixes
                || options
                    .prefixes
                    .iter()
                    .any(|given| given.0 == own.0 || given.1 == own.1)
        };
        let prefixes = around
            .prefixes
            .iter()
            .filter(|own| !is_replaced(own))
            .chain(&options.prefixes)
            .cloned()
            .collect();
        let mut writer = Self {
            has_unusual_tags: output == Output::Version
                || style.default_attributes
                || style.no_prefixes
                || !style.cdata.is_empty(),
            style,
            output,
            after_root: around.asides[1],
            recorder,
            rehearsal,
            schema,
            validator,
            markup,
            scope: Scope::new(&schema.prefixes),
            tag: Tag::new(),
            types: Vec::new(),
            #[cfg(feature = "xsd11")]
            open_content: Vec::new(),
            next: Next {
                element: if let Root::Element(element) = root {
                    Some(element)
                } else {
                    None
                },
                ..Next::default()
            },
            ordinal: 0,
            extra_attributes: around.extra_attributes,
            root: Some(RootTag {
                prefixes,
                locations: around.locations,
            }),
            errors_wanted: if wants_all { limits.errors.max(1) } else { 1 },
            limits,
            error: None,
            sink,
        };
        writer.note(prolog);
        writer
    }
}

impl Writer<'_> {
    /// `rehearsed` is the tree of the value, unless that does not fit the schema.
    pub(crate) fn check_rules(&self, rules: &dyn RuleCheck, rehearsed: Result<Tree>) -> Result<()> {
        match rehearsed {
            // This writer is about to find that fault again, and the later ones too.
            Err(_) if self.output == Output::Errors => Ok(()),
            tree => rules.verdict(&tree?, &self.limits).map(drop),
        }
    }

    pub(crate) fn finish(&mut self) -> Result<String> {
        if self.errors_wanted > 0 {
            self.check(|validator, _| validator.finish());
        }
        for extra in self.extra_attributes {
            self.note(extra.check_droppable());
        }
        self.verdict()?;
        if self.output == Output::Document {
            self.markup.end_document(self.after_root, &mut self.sink)?;
        }
        Ok(std::mem::take(&mut self.markup.out))
    }

    /// The error that stopped the writer, the first time; a reminder of it after that.
    pub(crate) fn verdict(&mut self) -> Result<()> {
        match self.error.take() {
            Some(error) => Err(error),
            None if self.errors_wanted == 0 => Err(Error::invalid(
                "stopped",
                "writing has stopped at an earlier error",
            )),
            None => Ok(()),
        }
    }

    /// Makes the next element this one, with a Rust type that the caller chose.
    pub(crate) fn choose(&mut self, element: u32) {
        (self.next.element, self.next.is_unchecked) = (Some(element), true);
    }

    /// Says that the caller gives the next element its attributes and content as text.
    pub(crate) fn trust_nothing_next(&mut self) {
        self.next.is_unchecked = true;
    }

    /// Whether the open element can still take attributes.
    pub(crate) fn is_tag_held(&self) -> bool {
        self.tag.is_held
    }

    pub(crate) fn depth(&self) -> usize {
        self.types.len()
    }

    /// Declares the given prefixes on the root, or else those that it and its children need.
    #[cold]
    pub(super) fn start_root(&mut self, root: RootTag) {
        let tables = self.tables();
        for (prefix, namespace) in &root.prefixes {
            self.scope.require(prefix, namespace);
        }
        if root.prefixes.is_empty() && !self.style.no_prefixes {
            if !self.schema.has_unqualified {
                self.scope.require("", self.tag.label.parts(tables).0);
            }
            let ty = self.current_type().unwrap_or_default();
            for element in (0..tables.particle_count(ty))
                .filter_map(|particle| tables.particle_element(ty, particle))
            {
                let (namespace, _) = tables.name(tables.element(element).name);
                if !namespace.is_empty() {
                    self.scope.element_qualifier(namespace);
                }
            }
        }
        for (local, location) in ["schemaLocation", "noNamespaceSchemaLocation"]
            .into_iter()
            .zip(root.locations)
        {
            if let Some(location) = location {
                self.plain_attribute(Label::other(XSI_NAMESPACE, local), location);
            }
        }
    }
}
