//! How a document is read and written.

use crate::Limits;

/// How a document is read. By default reading is strict and stops at the first error.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    #[doc(hidden)]
    pub limits: Limits,
    #[doc(hidden)]
    pub all_errors: bool,
    #[doc(hidden)]
    pub lenient: bool,
    #[doc(hidden)]
    pub namespaces: Vec<String>,
    #[doc(hidden)]
    pub names: Vec<(String, String)>,
    #[doc(hidden)]
    pub mend_values: bool,
    #[doc(hidden)]
    pub mend_order: bool,
    #[doc(hidden)]
    pub mend_text: bool,
    #[doc(hidden)]
    pub encoding: Option<String>,
    #[doc(hidden)]
    pub entities: Vec<std::sync::Arc<str>>,
    #[doc(hidden)]
    pub in_envelope: bool,
    /// The root is the one child of a SOAP envelope's `Body`.
    #[doc(hidden)]
    pub in_soap_body: bool,
    #[doc(hidden)]
    pub keep_source: bool,
    #[doc(hidden)]
    pub skips_rules: bool,
}

impl ReadOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the default limits.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Goes on after an invalid part, so that [`Error::all`](crate::Error::all) gives every error.
    #[must_use]
    pub fn all_errors(mut self, all: bool) -> Self {
        self.all_errors = all;
        self
    }

    /// Skips and reports undeclared elements and attributes, for documents from a newer schema.
    #[must_use]
    pub fn lenient(mut self, lenient: bool) -> Self {
        self.lenient = lenient;
        self
    }

    /// Takes a name in `namespace` for the schema's name that is spelled alike, wherever the name
    /// would otherwise be refused. The empty string is no namespace. This may be called for several.
    #[must_use]
    pub fn mend_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.namespaces.push(namespace.into());
        self
    }

    /// Takes an element, attribute or type called `old` for the schema's `new`, wherever the schema
    /// has that one and not the other. Each is `local` or `{namespace}local`. This may be called for
    /// several.
    #[must_use]
    pub fn mend_name(mut self, old: impl Into<String>, new: impl Into<String>) -> Self {
        self.names.push((old.into(), new.into()));
        self
    }

    /// Takes an optional element or attribute as absent if it is empty or invalid, reads `True` and
    /// `FALSE` as booleans, and forgives a reference to a missing ID. Each is reported. The whole
    /// document is then held in memory.
    #[must_use]
    pub fn mend_values(mut self, mend: bool) -> Self {
        self.mend_values = mend;
        self
    }

    /// Accepts known children in another order than the schema's, and reports it. The whole
    /// document is then held in memory.
    #[must_use]
    pub fn mend_order(mut self, mend: bool) -> Self {
        self.mend_order = mend;
        self
    }

    /// Forgives white space before the XML declaration, reads a forbidden control character as a
    /// space and a bare `&` as itself, and reports each.
    #[must_use]
    pub fn mend_text(mut self, mend: bool) -> Self {
        self.mend_text = mend;
        self
    }

    /// Names the encoding of the bytes, as the `charset` of a transport does. It overrules the XML
    /// declaration, and a byte order mark overrules it.
    #[must_use]
    pub fn encoding(mut self, name: impl Into<String>) -> Self {
        self.encoding = Some(name.into());
        self
    }

    /// Supplies the text of a DTD, whose entities the document may then use. Nothing else in it
    /// counts. This may be called for several.
    #[must_use]
    pub fn entities(mut self, dtd: impl Into<std::sync::Arc<str>>) -> Self {
        self.entities.push(dtd.into());
        self
    }

    /// Looks for the root at any depth, inside an envelope that the schema does not describe. The
    /// first element that could be the root is read, and the rest need only be well-formed. A
    /// SOAP fault is an error.
    #[must_use]
    pub fn in_envelope(mut self, in_envelope: bool) -> Self {
        self.in_envelope = in_envelope;
        self
    }

    /// Keeps the text in the `Document`, so that writing it changes only what
    /// has been edited.
    #[must_use]
    pub fn keep_source(mut self, keep: bool) -> Self {
        self.keep_source = keep;
        self
    }

    /// With `false`, does not check the Schematron rules that the code was generated with. A stream
    /// needs this, since rules must see a whole document.
    #[must_use]
    pub fn rules(mut self, check: bool) -> Self {
        self.skips_rules = !check;
        self
    }

    /// Whether a mend is asked for that needs the whole document as a tree.
    #[doc(hidden)]
    pub fn mends_tree(&self) -> bool {
        self.mend_values || self.mend_order
    }
}

/// How a document is written. By default it is validated, and no white space is added.
#[derive(Debug, Clone)]
pub struct WriteOptions {
    #[doc(hidden)]
    pub limits: Limits,
    #[doc(hidden)]
    pub indent: Option<usize>,
    #[doc(hidden)]
    pub prefixes: Vec<(String, String)>,
    #[doc(hidden)]
    pub validate: bool,
    #[doc(hidden)]
    pub skips_rules: bool,
    #[doc(hidden)]
    pub style: Style,
}

/// What receivers demand beyond valid XML.
#[derive(Debug, Clone, Default)]
#[doc(hidden)]
pub struct Style {
    pub no_prefixes: bool,
    pub end_tags: bool,
    pub cdata: Vec<String>,
    pub default_attributes: bool,
    pub omits_declaration: bool,
    pub standalone: Option<bool>,
    pub encoding: Option<String>,
    pub instructions: Vec<(String, String)>,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self {
            limits: Limits::new(),
            indent: None,
            prefixes: Vec::new(),
            validate: true,
            skips_rules: false,
            style: Style::default(),
        }
    }
}

impl WriteOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts each element on its own line, indented by `spaces` a level, wherever white space is
    /// not content.
    #[must_use]
    pub fn indent(mut self, spaces: usize) -> Self {
        self.indent = Some(spaces);
        self
    }

    /// Declares a prefix on the root. The empty prefix is the default namespace.
    #[must_use]
    pub fn prefix(mut self, prefix: impl Into<String>, namespace: impl Into<String>) -> Self {
        self.prefixes.push((prefix.into(), namespace.into()));
        self
    }

    /// Gives no element a prefix, and declares the default namespace again wherever it changes.
    /// Attributes and QNames in a namespace still need prefixes.
    #[must_use]
    pub fn no_prefixes(mut self, none: bool) -> Self {
        self.style.no_prefixes = none;
        self
    }

    /// Writes an empty element as `<a></a>` in place of `<a/>`.
    #[must_use]
    pub fn end_tags(mut self, always: bool) -> Self {
        self.style.end_tags = always;
        self
    }

    /// Writes the text of each element called `local` or `{namespace}local` as CDATA. This may be
    /// called for several.
    #[must_use]
    pub fn cdata(mut self, element: impl Into<String>) -> Self {
        self.style.cdata.push(element.into());
        self
    }

    /// Writes out the attributes that are absent and have a default or fixed value.
    #[must_use]
    pub fn default_attributes(mut self, write: bool) -> Self {
        self.style.default_attributes = write;
        self
    }

    /// With `false`, leaves out the XML declaration.
    #[must_use]
    pub fn declaration(mut self, write: bool) -> Self {
        self.style.omits_declaration = !write;
        self
    }

    /// Adds `standalone="yes"` or `standalone="no"` to the XML declaration.
    #[must_use]
    pub fn standalone(mut self, standalone: bool) -> Self {
        self.style.standalone = Some(standalone);
        self
    }

    /// Writes a document in another encoding than UTF-8, with references for the characters that
    /// it lacks. Any but UTF-16, ISO-8859-1 and US-ASCII needs the feature `encodings`.
    #[must_use]
    pub fn encoding(mut self, name: impl Into<String>) -> Self {
        self.style.encoding = Some(name.into());
        self
    }

    /// Adds `<?target data?>` before the root of a document.
    #[must_use]
    pub fn instruction(mut self, target: impl Into<String>, data: impl Into<String>) -> Self {
        self.style.instructions.push((target.into(), data.into()));
        self
    }

    /// With `false`, writes a value even if it breaks a count, key or other rule of the schema.
    #[must_use]
    pub fn validate(mut self, validate: bool) -> Self {
        self.validate = validate;
        self
    }

    /// With `false`, does not check the Schematron rules that the code was generated with. A stream
    /// needs this, since rules must see a whole document.
    #[must_use]
    pub fn rules(mut self, check: bool) -> Self {
        self.skips_rules = !check;
        self
    }

    /// Replaces the default limits.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}
