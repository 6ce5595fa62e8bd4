//! WSDL 1.1 and 2.0: the schemas in a service's `types`, each as a document of its own.

use std::rc::Rc;

use foldhash::HashSet;
use roxmltree::Node;
use xsdc_engine::xml::escape_attribute;

use super::markup::{kind, start_tag, written_name};
use super::uri::file_url;
use super::{Document, Edit, Loader, NotLoaded};
use crate::{Diagnostic, FileId};

/// The root elements of WSDL 1.1 and 2.0.
const ROOTS: [(&str, &str); 2] = [
    ("http://schemas.xmlsoap.org/wsdl/", "definitions"),
    ("http://www.w3.org/ns/wsdl", "description"),
];

/// A schema that stands in a WSDL file.
#[derive(Debug, Clone)]
pub(super) struct InlineSchema {
    /// It has an id of its own among the sources, with the WSDL file's path and text.
    file: FileId,
    /// What follows `#` in its address: its `id`, or else `types1`, `types2` and so on.
    id: String,
}

fn parse_wsdl(document: &Document) -> Option<roxmltree::Document<'_>> {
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
fn children<'a, 'i>(parent: Node<'a, 'i>, names: &[&str]) -> Vec<Node<'a, 'i>> {
    let is_wanted = |child: &Node| {
        let name = child.tag_name();
        name.namespace() == parent.tag_name().namespace() && names.contains(&name.name())
    };
    parent.children().filter(is_wanted).collect()
}

/// The elements in a WSDL's `types`.
fn type_definitions<'a, 'i>(root: Node<'a, 'i>) -> Vec<Node<'a, 'i>> {
    let all = children(root, &["types"])
        .into_iter()
        .flat_map(|types| types.children());
    all.filter(|node| node.is_element() && node.tag_name().name() != "documentation")
        .collect()
}

impl Loader {
    /// The schemas that a named file stands for. For a WSDL file these are its own, and those of
    /// the files that it imports or includes. Any other file stands for itself.
    pub(super) fn schemas_of(&mut self, named: Rc<Document>) -> Result<Vec<FileId>, Diagnostic> {
        let (mut schemas, mut next) = (Vec::new(), 0);
        let mut seen = HashSet::from_iter([named.file]);
        let mut documents = vec![Rc::clone(&named)];
        while let Some(document) = documents.get(next).cloned() {
            next += 1;
            let Some(tree) = parse_wsdl(&document) else {
                schemas.push(document.file);
                continue;
            };
            let root = tree.root_element();
            schemas.extend(
                self.split(&document, root)?
                    .iter()
                    .map(|schema| schema.file),
            );
            // WSDL 2.0 lets `xs:import` stand directly in `types`.
            let mut links = type_definitions(root);
            links.retain(|node| kind(*node) == "import");
            for link in links
                .into_iter()
                .chain(children(root, &["import", "include"]))
            {
                let linked = self.follow_link(&document, link)?;
                documents.extend(linked.filter(|other| seen.insert(other.file)));
            }
        }
        if schemas.is_empty() {
            let message =
                "this WSDL file has no schema in `types`, and no file that it imports has one";
            let error = Diagnostic::error("wsdl", named.span(0..0), message);
            self.wsdl_without_schema.get_or_insert(error);
        }
        // An inline schema may also have been named by its address.
        let mut listed = HashSet::default();
        schemas.retain(|&file| listed.insert(file));
        Ok(schemas)
    }

    fn follow_link(
        &mut self,
        wsdl: &Document,
        link: Node,
    ) -> Result<Option<Rc<Document>>, Diagnostic> {
        let location = link
            .attribute("location")
            .or(link.attribute("schemaLocation"));
        let span = wsdl.span(start_tag(link));
        match self.locate_at(span, location, link.attribute("namespace")) {
            Ok(document) => return Ok(Some(document)),
            Err(NotLoaded::Broken(error)) => return Err(error),
            Err(NotLoaded::Missing(_)) if location.is_none() => {}
            Err(NotLoaded::Missing(reason)) => {
                let message = format!("this file was not loaded: {reason}");
                self.warnings
                    .push(Diagnostic::warning("wsdl", span, message));
            }
        }
        Ok(None)
    }

    /// The schema at `#id` in a document that is WSDL. In any other, `id` has no meaning.
    pub(super) fn inline_schema(
        &mut self,
        document: Rc<Document>,
        id: &str,
    ) -> Result<Rc<Document>, NotLoaded> {
        if !self.inline_schemas.contains_key(&document.file) {
            let Some(tree) = parse_wsdl(&document) else {
                return Ok(document);
            };
            self.split(&document, tree.root_element())
                .map_err(NotLoaded::Broken)?;
        }
        let mut schemas = self.inline_schemas[&document.file].iter();
        let found = schemas.find(|schema| schema.id == id);
        let missing =
            || NotLoaded::Missing(format!("the WSDL file has no schema with the id `{id}`"));
        Ok(self.document(found.ok_or_else(missing)?.file))
    }

    /// What follows `#` in the address of a schema that stands in a WSDL file.
    pub(crate) fn inline_id(&self, file: FileId) -> Option<&str> {
        let mut schemas = self.inline_schemas.values().flatten();
        Some(&schemas.find(|schema| schema.file == file)?.id)
    }

    /// An address that finds the document from anywhere.
    pub(crate) fn address(&self, file: FileId) -> String {
        let fragment = self.inline_id(file).map(|id| format!("#{id}"));
        file_url(self.path_of(file)) + &fragment.unwrap_or_default()
    }

    /// Makes a document of each schema in the WSDL's own `types`, once.
    fn split(&mut self, wsdl: &Document, root: Node) -> Result<Vec<InlineSchema>, Diagnostic> {
        if let Some(schemas) = self.inline_schemas.get(&wsdl.file) {
            return Ok(schemas.clone());
        }
        let (mut schemas, mut size) = (Vec::new(), 0);
        for node in type_definitions(root) {
            let span = wsdl.span(start_tag(node));
            if node.tag_name().name() == "schema" {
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
    for binding in element.namespaces() {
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
