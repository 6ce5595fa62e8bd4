//! A schema that is ready to validate documents.

use std::fmt;
use std::io::Read;

use xsdc_engine::engine::Root;
use xsdc_engine::source::{self, Source};
use xsdc_engine::tables::Tables;
use xsdc_engine::{Error, ReadOptions};

use crate::model::{ElementId, Schema};
use crate::resolve::EMPTY_SCHEMA;
use crate::service::Services;
use crate::{Diagnostic, Diagnostics, Sources, Span};

/// A valid schema. One can serve many threads.
#[non_exhaustive]
pub struct Compiled {
    #[doc(hidden)]
    pub schema: Schema,
    #[doc(hidden)]
    pub services: Services,
    #[doc(hidden)]
    pub tables: Tables,
    #[doc(hidden)]
    pub sources: Sources,
    #[doc(hidden)]
    pub warnings: Diagnostics,
    /// The limit of that name, which the generator keeps.
    #[doc(hidden)]
    pub generated_size: usize,
}

impl Compiled {
    /// The repairs that are not acknowledged, and other warnings.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Validates a document as a stream, with the default options.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong with the document.
    pub fn validate(&self, document: impl Read) -> Result<(), Error> {
        self.validator().validate(document)
    }

    /// Refuses a schema that `vc:` conditions have left empty. It is valid, but there is nothing to
    /// generate and no document can pass.
    #[doc(hidden)]
    pub fn require_declarations(&self) -> Result<(), Vec<Diagnostic>> {
        let causes = self
            .warnings
            .iter()
            .filter(|warning| warning.rule == EMPTY_SCHEMA);
        let errors: Vec<_> = causes.cloned().map(Diagnostic::into_error).collect();
        if errors.is_empty() {
            Ok(())
        } else {
            Err(errors)
        }
    }

    /// A validator whose options can be changed.
    pub fn validator(&self) -> Validator<'_> {
        Validator {
            compiled: self,
            root: Root::Document,
            options: ReadOptions::new(),
        }
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files: Vec<_> = self.sources.paths().collect();
        out.debug_struct("Compiled")
            .field("files", &files)
            .finish_non_exhaustive()
    }
}

/// Validates any number of documents against a [`Compiled`] schema.
#[derive(Debug, Clone)]
pub struct Validator<'a> {
    compiled: &'a Compiled,
    root: Root,
    options: ReadOptions,
}

impl Validator<'_> {
    /// Sets the limits, and whether to find all errors.
    #[must_use]
    pub fn options(mut self, options: ReadOptions) -> Self {
        self.options = options;
        self
    }

    /// Takes the root element, whatever it is called, to have the type `name`: `{namespace}local`,
    /// or `local` where that is enough. References to things outside the document are not checked.
    ///
    /// # Errors
    ///
    /// No type has that name, or several do.
    pub fn root_type(mut self, name: &str) -> Result<Self, Diagnostics> {
        let schema = &self.compiled.schema;
        let named = || {
            schema
                .type_ids()
                .filter_map(|id| Some((id, schema[id].name.as_ref()?)))
        };
        let full = name.strip_prefix("{}").unwrap_or(name);
        let mut found: Vec<_> = named()
            .filter(|(_, known)| known.to_string() == full)
            .collect();
        if found.is_empty() {
            found.extend(named().filter(|(_, known)| known.local == name));
        }
        if found.iter().any(|(id, _)| !schema.is_built_in(*id)) {
            found.retain(|(id, _)| !schema.is_built_in(*id));
        }
        let refuse = |message: String| Diagnostic::usage(Span::NOWHERE, message);
        match found[..] {
            [(id, _)] => self.root = Root::Type(id.0),
            [] => {
                let error = refuse(format!("the schema has no type `{name}`"));
                let is_element = |id: ElementId| schema[id].global && schema[id].name.local == name;
                let error = match schema.element_ids().any(is_element) {
                    true => error
                        .note("that is an element; a document with it as its root needs no type"),
                    false => error.suggest(name, named().map(|(_, known)| &*known.local)),
                };
                return Err(error.into());
            }
            _ => {
                let names: Vec<_> = found.iter().map(|(_, known)| known.to_string()).collect();
                return Err(refuse(format!("`{name}` could be {}", names.join(" or "))).into());
            }
        }
        Ok(self)
    }

    /// Validates a document as a stream. It never opens a file or a connection.
    ///
    /// # Errors
    ///
    /// What is wrong with the document, or the failure to read it.
    pub fn validate(&self, document: impl Read) -> Result<(), Error> {
        self.validate_with_notes(document).0
    }

    /// Like [`Validator::validate`], and also gives what the options made it leave out or mend.
    pub fn validate_with_notes(&self, document: impl Read) -> (Result<(), Error>, Vec<Error>) {
        let source = Source::bytes(document);
        source::validate(&self.compiled.tables, source, self.root, &self.options)
    }

    /// The same, and gives a valid document as Schematron rules are to see it.
    #[doc(hidden)]
    pub fn validate_for_rules(
        &self,
        document: impl Read,
    ) -> (
        Result<std::sync::Arc<xsdc_engine::tree::Tree>, Error>,
        Vec<Error>,
    ) {
        source::validate_for_rules(
            &self.compiled.tables,
            Source::bytes(document),
            self.root,
            &self.options,
        )
    }
}
