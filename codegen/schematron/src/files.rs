//! Reads a rule file with all that it includes, or the rules in the annotations of an XSD.

use std::path::Path;
use std::rc::Rc;

use foldhash::HashSet;
use xsdc_base::names::XSD_NAMESPACE;
use xsdc_compiler::{Document, FileId, Loader};

use crate::markup::{Attribute, Budget, Checked, Child, Element, Language, mistake};

pub struct Reader<'r> {
    pub loader: &'r mut Loader,
    pub budget: &'r mut Budget,
}

fn is_xsd(node: &roxmltree::Node, local: &str) -> bool {
    node.has_tag_name((XSD_NAMESPACE, local))
}

impl Reader<'_> {
    /// The `schema` element of the file at `path`.
    pub fn schema(&mut self, path: &Path) -> Checked<Element> {
        let document = self.loader.open_file(path)?;
        let tree = document.parse()?;
        let mut schema = match is_xsd(&tree.root_element(), "schema") {
            true => self.embedded(&document, tree.root_element())?,
            false => Element::of(tree.root_element(), &document, &Rc::default()),
        };
        if !schema.is("schema") {
            let error = mistake(
                schema.span,
                "this is neither the `schema` of Schematron nor that of an XSD",
            );
            return Err(match schema.language {
                Language::Xslt => {
                    error.note("name the .sch file from which this stylesheet was made")
                }
                Language::Schematron => error.note("name the file that includes this one"),
                _ => error,
            });
        }
        self.resolve_includes(&mut schema, 0)?;
        Ok(schema)
    }

    /// `depth` counts the files and the elements around `parent`.
    fn resolve_includes(&mut self, parent: &mut Element, depth: usize) -> Checked<()> {
        for child in std::mem::take(&mut parent.children) {
            let Child::Element(mut element) = child else {
                parent.children.push(child);
                continue;
            };
            match (element.kind(), element.attribute("href")) {
                ((Language::Schematron, "include"), _)
                | ((Language::Xslt, "include"), _)
                | ((Language::Schematron, "extends"), Some(_)) => {
                    Budget::check_depth(depth, element.span)?;
                    let target = self.target(element.required("href")?)?;
                    // Of a whole schema or stylesheet, as of a rule that is extended, only the content fits in.
                    let is_whole = target.is("schema")
                        || matches!(target.kind(), (Language::Xslt, "stylesheet" | "transform"));
                    element.children = if is_whole || element.is("extends") {
                        target.children
                    } else {
                        vec![Child::Element(target)]
                    };
                    self.resolve_includes(&mut element, depth + 1)?;
                    parent.children.append(&mut element.children);
                }
                ((Language::XInclude, _), _) => return Err(element.unsupported(parent)),
                (kind, _) => {
                    if kind.0 == Language::Schematron {
                        self.resolve_includes(&mut element, depth + 1)?;
                    }
                    parent.children.push(Child::Element(element));
                }
            }
        }
        Ok(())
    }

    /// The root of a file, or the element whose id follows `#`.
    fn target(&mut self, href: &Attribute) -> Checked<Element> {
        let (location, id) = href
            .value
            .trim()
            .split_once('#')
            .unwrap_or((&href.value, ""));
        let document = self.loader.open_linked(href.span, location)?;
        self.budget.spend(document.text.len(), href.span)?;
        let tree = document.parse()?;
        let is_it = |node: &roxmltree::Node| {
            id.is_empty()
                || node
                    .attributes()
                    .any(|own| own.name() == "id" && own.value() == id)
        };
        let node = tree.root_element().descendants().find(is_it);
        let node = node.ok_or_else(|| {
            mistake(
                href.span,
                format!("no element of that file has the id `{id}`"),
            )
        })?;
        let target = Element::of(node, &document, &Rc::default());
        if target.language == Language::Other {
            return Err(mistake(
                href.span,
                format!(
                    "that file holds `{}`, which is not Schematron",
                    target.shown()
                ),
            ));
        }
        self.budget
            .spend(target.bytes(), href.span)
            .map(|()| target)
    }

    /// A `schema` around what stands in the `appinfo` of an XSD, and of the files that it includes.
    fn embedded(&mut self, document: &Rc<Document>, root: roxmltree::Node) -> Checked<Element> {
        let mut schema = Element {
            language: Language::Schematron,
            attributes: Vec::new(),
            children: Vec::new(),
            ..Element::of(root, document, &Rc::default())
        };
        let (mut waiting, mut seen) = (vec![document.clone()], HashSet::<FileId>::default());
        while let Some(document) = waiting.pop() {
            if seen.insert(document.file) {
                let included = self.add_annotations(&document, &mut schema)?;
                waiting.extend(included.into_iter().rev());
            }
        }
        if schema.elements().next().is_none() {
            return Err(mistake(
                schema.span,
                "this XSD has no Schematron in its annotations",
            ));
        }
        // An XSD has no place to name the binding, unless it wraps its rules in a `schema`.
        if schema.attribute("queryBinding").is_none() {
            let name = ["", "", "queryBinding"].map(String::from);
            schema.attributes.push(Attribute {
                name,
                value: "xslt2".into(),
                span: schema.span,
            });
        }
        Ok(schema)
    }

    /// Gives the files that `document` includes.
    fn add_annotations(
        &mut self,
        document: &Document,
        schema: &mut Element,
    ) -> Checked<Vec<Rc<Document>>> {
        let (tree, mut included) = (document.parse()?, Vec::new());
        for node in tree.descendants().filter(roxmltree::Node::is_element) {
            let is_annotation = node
                .parent()
                .is_some_and(|parent| is_xsd(&parent, "appinfo"));
            if is_annotation && matches!(Language::of(node), Language::Schematron | Language::Xslt)
            {
                match Element::of(node, document, &schema.prefixes) {
                    whole if whole.is("schema") => {
                        schema.attributes.extend(whole.attributes);
                        schema.children.extend(whole.children);
                    }
                    part => schema.children.push(Child::Element(part)),
                }
            } else if ["include", "redefine", "override"]
                .iter()
                .any(|link| is_xsd(&node, link))
                && let Some(location) = node.attribute_node("schemaLocation")
            {
                included.push(
                    self.loader
                        .open_linked(document.span(location.range_value()), location.value())?,
                );
            }
        }
        Ok(included)
    }
}
