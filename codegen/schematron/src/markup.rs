//! The elements of a rule file, as a tree that can be copied and changed.

use std::rc::Rc;

use xsdc_base::chars;
use xsdc_base::names::XML_NAMESPACE;
use xsdc_compiler::{Diagnostic, Document, Span};

const SCHEMATRON: &str = "http://purl.oclc.org/dsdl/schematron";
/// Version 1.5, whose elements mean the same.
const EARLIER_SCHEMATRON: &str = "http://www.ascc.net/xml/schematron";
const XSLT: &str = "http://www.w3.org/1999/XSL/Transform";
const XINCLUDE: &str = "http://www.w3.org/2001/XInclude";

pub type Checked<T> = Result<T, Diagnostic>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Schematron,
    Xslt,
    XInclude,
    /// Schematron passes over elements of other languages, and XSLT copies them.
    Other,
}

#[derive(Debug, Clone)]
pub struct Element {
    pub language: Language,
    /// The namespace, the prefix and the local name.
    pub name: [String; 3],
    pub attributes: Vec<Attribute>,
    pub children: Vec<Child>,
    /// The prefixes in scope, with their namespaces.
    pub prefixes: Rc<[(String, String)]>,
    /// Its name in the start tag.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Attribute {
    pub name: [String; 3],
    pub value: String,
    /// Its value as it is written.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Child {
    Element(Element),
    Text(String),
}

pub fn mistake(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("schematron", span, message)
}

impl Language {
    pub fn of(node: roxmltree::Node) -> Self {
        match node.tag_name().namespace() {
            Some(SCHEMATRON | EARLIER_SCHEMATRON) => Self::Schematron,
            Some(XSLT) => Self::Xslt,
            Some(XINCLUDE) => Self::XInclude,
            _ => Self::Other,
        }
    }
}

/// `written` starts with the name as the file has it.
fn name_of(namespace: Option<&str>, local: &str, written: &str) -> [String; 3] {
    let qualified = written
        .split(|own| !chars::is_name_char(own))
        .next()
        .unwrap_or("");
    let prefix = qualified.split_once(':').map_or("", |own| own.0);
    [namespace.unwrap_or(""), prefix, local].map(String::from)
}

impl Element {
    /// `inherited` are the prefixes of its parent, which most elements can share.
    pub fn of(
        node: roxmltree::Node,
        document: &Document,
        inherited: &Rc<[(String, String)]>,
    ) -> Self {
        let (tag, start) = (node.tag_name(), node.range().start + 1);
        let name = name_of(tag.namespace(), tag.name(), &document.text[start..]);
        let length = name[2].len() + name[1].len() + usize::from(!name[1].is_empty());
        let bound = || {
            node.namespaces()
                .filter_map(|own| Some((own.name()?, own.uri())))
        };
        let prefixes = match bound().eq(inherited.iter().map(|own| (&*own.0, &*own.1))) {
            true => inherited.clone(),
            false => bound().map(|own| (own.0.into(), own.1.into())).collect(),
        };
        let attribute = |own: roxmltree::Attribute| Attribute {
            name: name_of(
                own.namespace(),
                own.name(),
                &document.text[own.range().start..],
            ),
            value: own.value().into(),
            span: document.span(own.range_value()),
        };
        let child = |own: roxmltree::Node| match own.is_element() {
            true => Some(Child::Element(Self::of(own, document, &prefixes))),
            false => own
                .text()
                .filter(|_| own.is_text())
                .map(|text| Child::Text(text.into())),
        };
        Self {
            language: Language::of(node),
            name,
            attributes: node.attributes().map(attribute).collect(),
            children: node.children().filter_map(child).collect(),
            prefixes,
            span: document.span(start..start + length),
        }
    }

    pub fn kind(&self) -> (Language, &str) {
        (self.language, &self.name[2])
    }

    /// Whether it is the Schematron element with this name.
    pub fn is(&self, local: &str) -> bool {
        self.kind() == (Language::Schematron, local)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| match child {
            Child::Element(element) => Some(element),
            Child::Text(_) => None,
        })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter_map(|child| match child {
            Child::Element(element) => Some(element),
            Child::Text(_) => None,
        })
    }

    /// Its Schematron children with this name.
    pub fn all<'e>(&'e self, local: &'e str) -> impl Iterator<Item = &'e Self> {
        self.elements().filter(move |own| own.is(local))
    }

    pub fn attribute(&self, local: &str) -> Option<&Attribute> {
        let namespace = if local == "lang" { XML_NAMESPACE } else { "" };
        self.attributes
            .iter()
            .find(|own| own.name[0] == namespace && own.name[2] == local)
    }

    /// The value of an attribute without the space around it, or else nothing.
    pub fn label(&self, local: &str) -> &str {
        self.attribute(local)
            .map_or("", |own| chars::trim(&own.value))
    }

    pub fn required(&self, local: &str) -> Checked<&Attribute> {
        let given = self
            .attribute(local)
            .filter(|own| !chars::trim(&own.value).is_empty());
        given.ok_or_else(|| {
            mistake(
                self.span,
                format!("`{}` needs the attribute `{local}`", self.shown()),
            )
        })
    }

    pub fn is_abstract(&self) -> bool {
        self.label("abstract") == "true"
    }

    /// All the text in it.
    pub fn text(&self) -> String {
        let text = |child: &Child| match child {
            Child::Element(element) => element.text(),
            Child::Text(text) => text.clone(),
        };
        self.children.iter().map(text).collect()
    }

    /// About how much memory it takes, with all that is in it.
    pub fn bytes(&self) -> usize {
        let attributes = self
            .attributes
            .iter()
            .map(|own| size_of::<Attribute>() + own.value.len());
        let children = self.children.iter().map(|child| match child {
            Child::Element(element) => element.bytes(),
            Child::Text(text) => size_of::<Child>() + text.len(),
        });
        size_of::<Self>() + attributes.chain(children).sum::<usize>()
    }

    /// Its name, for a message.
    pub fn shown(&self) -> String {
        match self.language {
            Language::Xslt => format!("xsl:{}", self.name[2]),
            Language::XInclude => format!("xi:{}", self.name[2]),
            Language::Schematron | Language::Other => self.name[2].clone(),
        }
    }

    pub fn unsupported(&self, parent: &Self) -> Diagnostic {
        let message = format!(
            "`{}` is not supported in `{}`",
            self.shown(),
            parent.shown()
        );
        Diagnostic::error("unsupported", self.span, message)
    }

    /// Refuses the attributes with these names, which would change what the element means.
    pub fn refuse_attributes(&self, names: &[&str]) -> Checked<()> {
        let is_ours = |own: &&Attribute| {
            own.name[0] == XSLT || (own.name[0].is_empty() && self.language != Language::Other)
        };
        let Some(found) = self
            .attributes
            .iter()
            .filter(is_ours)
            .find(|own| names.contains(&&*own.name[2]))
        else {
            return Ok(());
        };
        let message = format!(
            "the attribute `{}` of `{}` is not supported",
            found.name[2],
            self.shown()
        );
        Err(Diagnostic::error("unsupported", found.span, message))
    }
}

/// Bounds how far includes and abstract parts may blow rules up.
pub struct Budget {
    bytes_left: usize,
}

impl Budget {
    const MOST_BYTES: usize = 256 << 20;
    const DEEPEST: usize = 32;

    pub fn new() -> Self {
        Self {
            bytes_left: Self::MOST_BYTES,
        }
    }

    pub fn spend(&mut self, bytes: usize, span: Span) -> Checked<()> {
        let message = || {
            format!(
                "with all parts written out, the rules take more than {} MB",
                Self::MOST_BYTES >> 20
            )
        };
        self.bytes_left = self
            .bytes_left
            .checked_sub(bytes)
            .ok_or_else(|| Diagnostic::error("limit", span, message()))?;
        Ok(())
    }

    pub fn check_depth(depth: usize, span: Span) -> Checked<()> {
        match depth > Self::DEEPEST {
            true => Err(mistake(
                span,
                format!(
                    "this leads in a circle, or more than {} levels deep",
                    Self::DEEPEST
                ),
            )),
            false => Ok(()),
        }
    }
}
