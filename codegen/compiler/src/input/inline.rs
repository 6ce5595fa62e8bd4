//! WSDL 1.1 and 2.0: the schemas in a service's `types`, each as a document of its own.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashSet;
use roxmltree::{Namespace, Node};
use xsdc_engine::xml::escape_attribute;

use super::loader::InlineSchema;
use super::markup::{bases, kind, start_tag, written_name};
use super::uri::Address;
use super::{Document, Edit, Loader};
use crate::Diagnostic;

pub(crate) const WSDL_1_1: &str = "http://schemas.xmlsoap.org/wsdl/";

/// The root elements of WSDL 1.1 and 2.0.
const ROOTS: [(&str, &str); 2] = [
    (WSDL_1_1, "definitions"),
    ("http://www.w3.org/ns/wsdl", "description"),
];

/// A schema is given up to this many of the prefixes around it whether or not it uses them, since
/// patches and the names of modules can.
const SPARE_PREFIXES: usize = 100;

pub(super) fn parse_wsdl(document: &Document) -> Option<roxmltree::Document<'_>> {
    // Both namespaces hold this, and it saves an ordinary schema from being parsed twice.
    let tree = document
        .text
        .contains("/wsdl")
        .then(|| document.parse())?
        .ok()?;
    let is_wsdl = ROOTS
        .iter()
        .any(|&name| tree.root_element().has_tag_name(name));
    is_wsdl.then_some(tree)
}

/// The children of a WSDL element that are in WSDL's namespace and have one of these names.
pub(super) fn children<'a, 'i>(parent: Node<'a, 'i>, names: &[&str]) -> Vec<Node<'a, 'i>> {
    let is_wanted = |child: &Node| {
        let name = child.tag_name();
        name.namespace() == parent.tag_name().namespace() && names.contains(&name.name())
    };
    parent.children().filter(is_wanted).collect()
}

/// The elements in a WSDL's `types`.
pub(super) fn type_definitions<'a, 'i>(root: Node<'a, 'i>) -> Vec<Node<'a, 'i>> {
    let all = children(root, &["types"])
        .into_iter()
        .flat_map(|types| types.children());
    all.filter(|node| node.is_element() && node.tag_name().name() != "documentation")
        .collect()
}

/// Whether this is `xs:schema`, or a `schema` whose namespace is a slip or that of a draft of XSD.
/// Those are errors, while another schema language is left out.
pub(super) fn is_meant_as_xsd(node: Node) -> bool {
    let namespace = node.tag_name().namespace().unwrap_or_default();
    node.tag_name().name() == "schema"
        && (namespace.is_empty()
            || namespace.to_lowercase().contains("xmlschema")
            || ROOTS.iter().any(|(wsdl, _)| *wsdl == namespace))
}

impl Loader {
    /// The schema at `#id` in a document that is WSDL. In any other, `id` has no meaning.
    pub(super) fn inline_schema(
        &mut self,
        document: Rc<Document>,
        id: &str,
    ) -> Result<Option<Rc<Document>>, Diagnostic> {
        if !self.inline_schemas.contains_key(&document.file) {
            let Some(tree) = parse_wsdl(&document) else {
                return Ok(Some(document));
            };
            self.split(&document, tree.root_element())?;
        }
        let mut schemas = self.inline_schemas[&document.file].iter();
        let found = schemas.find(|schema| schema.id == id);
        Ok(found.map(|schema| self.document(schema.file)))
    }

    /// Makes a document of each schema in the WSDL's own `types`, once.
    pub(super) fn split(
        &mut self,
        wsdl: &Document,
        root: Node,
    ) -> Result<Vec<InlineSchema>, Diagnostic> {
        if let Some(schemas) = self.inline_schemas.get(&wsdl.file) {
            return Ok(schemas.clone());
        }
        let (mut schemas, mut size) = (Vec::new(), 0);
        for node in type_definitions(root) {
            let span = wsdl.span(start_tag(node));
            if is_meant_as_xsd(node) {
                let mut document = with_prefixes(wsdl, node);
                size += document.text.len();
                if size > self.limits().schema_size {
                    let message =
                        "with their prefixes, these schemas are past the limit `schema-size`";
                    return Err(Diagnostic::error("limit", span, message));
                }
                let file = self.sources_mut().add_again(wsdl.file);
                (document.file, document.is_changed) = (file, false);
                self.replace(document.simplified());
                let around = node.parent().map(bases).unwrap_or_default();
                let own = Address::File(self.path_of(wsdl.file).into());
                let base = around.iter().fold(own, |outer, base| outer.rebased(base));
                self.inherited_bases.insert(file, base);
                let numbered = || format!("types{}", schemas.len() + 1);
                let id = node.attribute("id").map_or_else(numbered, String::from);
                schemas.push(InlineSchema { file, id });
            } else if kind(node) != "import" {
                let message = format!("`{}` is not XSD, so it is left out", written_name(node));
                self.warnings
                    .push(Diagnostic::warning("wsdl", span, message));
            }
        }
        self.inline_schemas.insert(wsdl.file, schemas.clone());
        Ok(schemas)
    }
}

/// The element alone, declaring the prefixes that it inherits.
fn with_prefixes(wsdl: &Document, element: Node) -> Document {
    let tag = start_tag(element);
    // Outside quotes, a tag has only names, white space and `=`.
    let mut written = HashSet::default();
    let mut rest = &wsdl.text[tag.clone()];
    while let Some(quote) = rest.find(['"', '\'']) {
        written.extend(rest[..quote].split([' ', '\t', '\r', '\n', '=']));
        rest = rest[quote + 1..]
            .split_once(&rest[quote..=quote])
            .map_or("", |(_, after)| after);
    }
    let mut inherited = String::new();
    let used = (element.namespaces().len() > SPARE_PREFIXES).then(|| used_prefixes(element));
    let target = element.attribute("targetNamespace");
    let is_kept = |binding: &&Namespace| match (&used, binding.name()) {
        (Some(used), Some(prefix)) => Some(binding.uri()) == target || used.contains(prefix),
        _ => true,
    };
    for binding in element.namespaces().filter(is_kept) {
        let name = binding
            .name()
            .map_or("xmlns".into(), |prefix| format!("xmlns:{prefix}"));
        if !written.contains(name.as_str()) {
            inherited += &format!(" {name}=\"{}\"", escape_attribute(binding.uri()));
        }
    }
    let after_name = 1 + written_name(element).len();
    wsdl.excerpt(&[element.range()])
        .edited(vec![Edit::insert(after_name, inherited)])
}

/// Every word in or below the element that a colon follows.
fn used_prefixes<'a>(element: Node<'a, '_>) -> BTreeSet<&'a str> {
    let values = element.descendants().flat_map(|node| node.attributes());
    let texts = values.map(|attribute| attribute.value());
    let texts = texts.chain([&element.document().input_text()[element.range()]]);
    let is_apart =
        |letter: char| letter.is_ascii() && !letter.is_alphanumeric() && !"_-.".contains(letter);
    let words = texts.flat_map(|text| text.split_inclusive(is_apart));
    // In an XPath, a minus sign may stand before a name.
    words
        .filter_map(|word| Some(word.strip_suffix(':')?.trim_start_matches('-')))
        .collect()
}
