//! Walks a parsed document along the grammar.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use xsdc_engine::chars::trim;
use xsdc_engine::names::{XML_NAMESPACE, XSD_NAMESPACE};

use super::conditional::{exclusion, malformed};
use super::lexical::{ValueSyntax, alternatives};
use super::node::CheckedAttribute;
use super::progress::{ChildPosition, describe};
use super::version::{is_later_element, later_attributes};
use super::{Node, Tag, docs, representation};
use crate::model::Docs;
use crate::version::needs_1_1;
use crate::{Diagnostic, Limits, Span, XsdVersion};

type Xml<'a> = roxmltree::Node<'a, 'a>;
type Prefixes = Arc<[(String, String)]>;

/// Reads an `xs:schema` element, whole or in parts. Whatever is faulty is reported and left out.
pub(crate) struct SchemaReader {
    schema: Option<Node>,
    state: DocumentState,
    size_limit: usize,
}

/// What the reader carries from one part of a large document to the next.
struct DocumentState {
    version: XsdVersion,
    ids: HashMap<String, Span>,
    /// The length of the target namespace, which each named component will copy.
    target_size: usize,
    /// The bytes that copies of namespaces may still take; `None` once they have taken too many.
    room: Option<usize>,
    top_level: ChildPosition,
    /// The first `vc:` condition that left something out.
    exclusion: Option<Span>,
}

impl SchemaReader {
    pub(crate) fn new(limits: &Limits, version: XsdVersion) -> Self {
        let state = DocumentState {
            version,
            ids: HashMap::default(),
            target_size: 0,
            room: Some(limits.schema_size),
            top_level: ChildPosition::of(Tag::Schema),
            exclusion: None,
        };
        Self {
            schema: None,
            state,
            size_limit: limits.schema_size,
        }
    }

    /// Takes the next part, which has the same root as the others. `None` if the reading has failed.
    pub(crate) fn read(
        mut self,
        part: &roxmltree::Document<'_>,
        locate: &dyn Fn(Range<usize>) -> Span,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let root = part.root_element();
        self.state.target_size = root.attribute("targetNamespace").map_or(0, str::len);
        let mut reader = PartReader {
            text: part.input_text(),
            locate,
            diagnostics,
            state: &mut self.state,
        };
        match &mut self.schema {
            None => self.schema = Some(reader.root(root)?),
            Some(schema) if exclusion(root, reader.state.version).is_none() => {
                reader.children(root, schema)
            }
            Some(_) => {}
        }
        if reader.state.room.is_none() {
            let message = format!(
                "with its namespaces written out at each use, this document is past the limit `schema_size` of {}",
                self.size_limit
            );
            reader.error("limit", reader.start_tag(root), message);
            return None;
        }
        Some(self)
    }

    /// The `xs:schema` element, and the first `vc:` condition that left something out of it.
    pub(crate) fn finish(self) -> Option<(Node, Option<Span>)> {
        Some((self.schema?, self.state.exclusion))
    }
}

struct PartReader<'a> {
    text: &'a str,
    locate: &'a dyn Fn(Range<usize>) -> Span,
    diagnostics: &'a mut Vec<Diagnostic>,
    state: &'a mut DocumentState,
}

fn scope_of(element: Xml<'_>) -> Prefixes {
    let declared = element.namespaces();
    declared
        .map(|namespace| (namespace.name().unwrap_or_default(), namespace.uri()))
        .chain([("xml", XML_NAMESPACE)])
        .map(|(prefix, namespace)| (prefix.to_owned(), namespace.to_owned()))
        .collect()
}

fn scope_size(element: Xml<'_>) -> usize {
    let texts = element
        .namespaces()
        .map(|bound| bound.name().map_or(0, str::len) + bound.uri().len());
    texts.map(|text| text + size_of::<(String, String)>()).sum()
}

impl PartReader<'_> {
    fn root(&mut self, root: Xml<'_>) -> Option<Node> {
        if !root.has_tag_name((XSD_NAMESPACE, "schema")) {
            let found = root.tag_name();
            let message = format!(
                "the root element is `{}` in {}; expected `schema` in the namespace `{XSD_NAMESPACE}`",
                found.name(),
                crate::model::describe_namespace(found.namespace().unwrap_or_default()),
            );
            self.error("s4s-elt-schema-ns", self.start_tag(root), message);
            return None;
        }
        let mut schema = self.empty_node(root, Tag::Schema, scope_of(root));
        if self.is_included(root) {
            self.fill(root, &mut schema, Tag::Schema);
        } else if let Some(namespace) = root.attribute_node("targetNamespace") {
            let kept = self.attribute(root, namespace, Tag::Schema, Tag::Schema);
            schema.attributes.extend(kept);
        }
        Some(schema)
    }

    fn is_included(&mut self, element: Xml<'_>) -> bool {
        if let Some(range) = malformed(element, self.state.version) {
            let message =
                "this `vc:` condition needs a decimal number for a version, or else XML names";
            self.error("src-cip", range, message.into());
        }
        let condition = exclusion(element, self.state.version).map(self.locate);
        self.state.exclusion = self.state.exclusion.or(condition);
        condition.is_none()
    }

    fn spend(&mut self, bytes: usize) -> bool {
        self.state.room = self.state.room.and_then(|room| room.checked_sub(bytes));
        self.state.room.is_some()
    }

    fn error(&mut self, rule: &'static str, range: Range<usize>, message: String) {
        let span = (self.locate)(range);
        self.diagnostics
            .push(Diagnostic::error(rule, span, message));
    }

    fn refuse_later(&mut self, range: Range<usize>, construct: &str) {
        self.diagnostics
            .push(needs_1_1((self.locate)(range), construct));
    }

    /// Whether the version of XSD has an element of this name in `parent`.
    fn offers(&self, name: &str, parent: Tag) -> bool {
        self.state.version.is_1_1() || !is_later_element(name, parent)
    }

    fn start_tag(&self, element: Xml<'_>) -> Range<usize> {
        let whole = element.range();
        whole.start
            ..element
                .first_child()
                .map_or(whole.end, |child| child.range().start)
    }

    fn empty_node(&self, element: Xml<'_>, tag: Tag, namespaces: Prefixes) -> Node {
        Node {
            tag,
            attributes: Vec::new(),
            children: Vec::new(),
            docs: Docs::default(),
            namespaces,
            span: (self.locate)(self.start_tag(element)),
        }
    }

    fn fill(&mut self, element: Xml<'_>, node: &mut Node, parent: Tag) {
        node.attributes.reserve_exact(element.attributes().len());
        for attribute in element.attributes() {
            let kept = self.attribute(element, attribute, node.tag, parent);
            node.attributes.extend(kept);
        }
        for &name in node.tag.required_attributes() {
            if !element.has_attribute(name) && !is_constraint_reference(element, node.tag) {
                let message = format!("`{}` needs a `{name}` attribute here", node.tag.name());
                self.error("s4s-att-must-appear", self.start_tag(element), message);
            }
        }
        if !matches!(node.tag, Tag::AppInfo | Tag::Documentation) {
            self.children(element, node);
            node.children.shrink_to_fit();
            representation::check(element, node, parent, self.state.version, self.diagnostics);
        }
    }

    fn children(&mut self, element: Xml<'_>, node: &mut Node) {
        let mut progress = match node.tag {
            Tag::Schema => self.state.top_level,
            tag if is_constraint_reference(element, tag) => ChildPosition::of(Tag::GroupRef),
            tag => ChildPosition::of(tag),
        };
        let mut all_fit = true;
        for child in element.children() {
            if child.is_text() && !trim(child.text().unwrap_or_default()).is_empty() {
                let message = format!("`{}` cannot hold text", node.tag.name());
                self.error("s4s-elt-character", child.range(), message);
            } else if child.is_element() && self.is_included(child) {
                let name = child.tag_name();
                let is_known =
                    name.namespace() == Some(XSD_NAMESPACE) && self.offers(name.name(), node.tag);
                match is_known.then(|| progress.advance(name.name())).flatten() {
                    Some(tag) => self.child(child, tag, node),
                    None => {
                        self.misplaced(child, node.tag, &progress);
                        all_fit = false;
                    }
                }
            }
        }
        if node.tag == Tag::Schema {
            self.state.top_level = progress;
        }
        if let Some(place) = progress.missing().filter(|_| all_fit) {
            let needed = describe(&progress.slots[place..=place], |name| {
                self.offers(name, node.tag)
            });
            let message = format!("`{}` needs a child: {needed}", node.tag.name());
            self.error("s4s-elt-must-match.2", self.start_tag(element), message);
        }
    }

    fn child(&mut self, element: Xml<'_>, tag: Tag, parent: &mut Node) {
        let written = self.text.get(self.start_tag(element));
        let scope = match written.is_none_or(|written| written.contains("xmlns")) {
            true if self.spend(scope_size(element)) => scope_of(element),
            _ => parent.namespaces.clone(),
        };
        if element.has_attribute("name") {
            self.spend(self.state.target_size);
        }
        let mut node = self.empty_node(element, tag, scope);
        self.fill(element, &mut node, parent.tag);
        let documentation = &mut parent.docs.documentation;
        match tag {
            Tag::AppInfo => {}
            Tag::Documentation => documentation.extend(docs::documentation(element)),
            Tag::Annotation if documentation.is_empty() => {
                *documentation = node.docs.documentation;
                documentation.shrink_to_fit();
            }
            Tag::Annotation => documentation.append(&mut node.docs.documentation),
            _ => {
                node.docs.comment = docs::trailing_comment(element);
                parent.children.push(node);
            }
        }
    }

    fn misplaced(&mut self, element: Xml<'_>, parent: Tag, progress: &ChildPosition) {
        let (name, range) = (element.tag_name(), self.start_tag(element));
        let (local, within) = (name.name(), parent.name());
        let message = if name.namespace() != Some(XSD_NAMESPACE) {
            format!(
                "`{local}` is not in XSD's namespace, so it may only stand in `appinfo` or `documentation`"
            )
        } else if !self.offers(local, parent) {
            return self.refuse_later(range, &format!("`{local}` in `{within}`"));
        } else {
            let expected = describe(progress.open(), |name| self.offers(name, parent));
            format!("`{local}` is not allowed at this place in `{within}`; expected {expected}")
        };
        self.error("s4s-elt-must-match.1", range, message);
    }

    fn attribute(
        &mut self,
        element: Xml<'_>,
        attribute: roxmltree::Attribute<'_, '_>,
        owner: Tag,
        parent: Tag,
    ) -> Option<CheckedAttribute> {
        let (name, lexical) = self.expectation(attribute, owner, parent)?;
        let value = lexical.normalise(attribute.value());
        if !lexical.accepts(&value) {
            let is_later =
                |(known, syntax): &(&str, ValueSyntax)| *known == name && syntax.accepts(&value);
            if later_attributes(owner).iter().any(is_later) {
                self.refuse_later(attribute.range(), &format!("this value of `{name}`"));
            } else {
                let message = format!(
                    "`{name}` cannot be `{value}`; expected {}",
                    lexical.expected()
                );
                self.error("s4s-att-invalid-value", attribute.range(), message);
            }
            return None;
        }
        let span = (self.locate)(attribute.range());
        match lexical {
            ValueSyntax::Id => self.claim_id(&value, span),
            ValueSyntax::QName | ValueSyntax::QNames | ValueSyntax::NamesOr(_) => {
                if let Some(prefix) = undeclared_prefix(element, &value) {
                    let message = format!("the prefix `{prefix}` is not declared");
                    self.error("src-qname", attribute.range(), message);
                    return None;
                }
            }
            _ => {}
        }
        Some(CheckedAttribute { name, value, span })
    }

    /// What the attribute must look like; `None` if it is foreign or not allowed.
    fn expectation(
        &mut self,
        attribute: roxmltree::Attribute<'_, '_>,
        owner: Tag,
        parent: Tag,
    ) -> Option<(&'static str, ValueSyntax)> {
        let (name, later) = (attribute.name(), later_attributes(owner));
        let added = if self.state.version.is_1_1() {
            later
        } else {
            &[]
        };
        let allowed = || added.iter().chain(owner.attributes(parent));
        let message = match attribute.namespace() {
            Some(XML_NAMESPACE)
                if name == "lang" && matches!(owner, Tag::Schema | Tag::Documentation) =>
            {
                return Some(("xml:lang", ValueSyntax::Language));
            }
            Some(XML_NAMESPACE) if name == "base" => return Some(("xml:base", ValueSyntax::Text)),
            Some(XSD_NAMESPACE) => format!("the attribute `{name}` cannot be in XSD's namespace"),
            Some(_) => return None,
            None => {
                if let Some(&found) = allowed().find(|(known, _)| *known == name) {
                    return Some(found);
                }
                if later.iter().any(|(known, _)| *known == name) {
                    self.refuse_later(
                        attribute.range(),
                        &format!("`{name}` on `{}`", owner.name()),
                    );
                    return None;
                }
                let names: Vec<&str> = allowed().map(|(known, _)| *known).collect();
                format!(
                    "`{}` cannot have a `{name}` attribute here; expected {}",
                    owner.name(),
                    alternatives(&names)
                )
            }
        };
        self.error("s4s-att-not-allowed", attribute.range(), message);
        None
    }

    fn claim_id(&mut self, id: &str, span: Span) {
        if let Some(first) = self.state.ids.insert(id.to_owned(), span) {
            let error = Diagnostic::error("cvc-id.2", span, format!("the id `{id}` is used twice"));
            self.diagnostics
                .push(error.related(first, "also used here"));
        }
    }
}

/// Whether it is a `key`, `keyref` or `unique` that only refers to another.
fn is_constraint_reference(element: Xml<'_>, tag: Tag) -> bool {
    matches!(tag, Tag::Unique | Tag::Key | Tag::KeyRef) && element.has_attribute("ref")
}

fn undeclared_prefix<'a>(element: Xml<'_>, names: &'a str) -> Option<&'a str> {
    let mut prefixes = names
        .split(' ')
        .filter_map(|name| Some(name.split_once(':')?.0));
    prefixes.find(|&prefix| prefix != "xml" && element.lookup_namespace_uri(Some(prefix)).is_none())
}
