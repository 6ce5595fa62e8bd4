//! Writes a tree as indented XML.

use std::collections::{BTreeMap, BTreeSet};

use xsdc_compiler::model::Name;
use xsdc_engine::names::XSD_NAMESPACE;
use xsdc_engine::names::{XML_NAMESPACE, XSI_NAMESPACE};
use xsdc_engine::xml::{escape_attribute, escape_text};

use super::tag::Tag;
use crate::index::UNDECLARED_NAMESPACE;

pub struct Written {
    pub text: String,
    /// For each line, the path of the element that it belongs to.
    owners: Vec<Vec<usize>>,
}

impl Written {
    /// The path of the element on a line, which is counted from 1.
    pub(crate) fn path_at(&self, line: u64) -> &[usize] {
        let owner = self.owners.get((line as usize).wrapping_sub(1));
        owner.map_or(&[], Vec::as_slice)
    }
}

/// `preferred` gives the prefix that the schema uses for each namespace. `entities` are declared
/// in a DOCTYPE, as values of `xs:ENTITY` need.
pub fn write(
    root: &Tag,
    preferred: &BTreeMap<String, String>,
    entities: &BTreeSet<String>,
) -> Written {
    let mut writer = Writer {
        default_namespace: default_namespace(root),
        prefixes: BTreeMap::new(),
        path: Vec::new(),
        out: Written {
            text: String::new(),
            owners: vec![Vec::new()],
        },
    };
    writer.choose_prefixes(root, preferred);
    if !entities.is_empty() {
        let name = writer.element_name(&root.name);
        writer.push(&format!(
            "<!DOCTYPE {name} [\n  <!NOTATION data SYSTEM \"data\">\n"
        ));
        for entity in entities {
            writer.push(&format!(
                "  <!ENTITY {entity} SYSTEM \"entity.bin\" NDATA data>\n"
            ));
        }
        writer.push("]>\n");
    }
    writer.element(root);
    writer.out
}

/// The root's namespace, unless an element, a type or a value relies on there being no default.
fn default_namespace(root: &Tag) -> &str {
    let needs_none = |(_, tag): (_, &Tag)| {
        let mut bound = tag.values().flat_map(|value| &value.namespaces);
        let mut names = tag.xsi_type.iter().chain([&tag.name]);
        names.any(|name| name.namespace.is_empty()) || bound.any(|(prefix, _)| prefix.is_empty())
    };
    match root.name.namespace == XML_NAMESPACE || root.descendants(&[]).any(needs_none) {
        true => "",
        false => &root.name.namespace,
    }
}

struct Writer<'a> {
    default_namespace: &'a str,
    /// The prefix of each namespace that is declared on the root.
    prefixes: BTreeMap<&'a str, String>,
    path: Vec<usize>,
    out: Written,
}

impl<'a> Writer<'a> {
    fn choose_prefixes(&mut self, root: &'a Tag, preferred: &BTreeMap<String, String>) {
        let (mut needed, mut in_values) = (BTreeSet::new(), BTreeSet::new());
        for (_, tag) in root.descendants(&[]) {
            let names = tag.xsi_type.iter().chain([&tag.name]);
            let namespaces = names.map(|name| name.namespace.as_str());
            needed.extend(namespaces.filter(|&own| own != self.default_namespace));
            needed.extend(tag.xsi_type.as_ref().map(|_| XSI_NAMESPACE));
            needed.extend(
                tag.attributes
                    .iter()
                    .map(|(name, _)| name.namespace.as_str()),
            );
            in_values.extend(tag.values().flat_map(|value| &value.namespaces));
        }
        for namespace in needed {
            let usual = match namespace {
                "" | XML_NAMESPACE => continue,
                XSI_NAMESPACE => "xsi",
                XSD_NAMESPACE => "xs",
                UNDECLARED_NAMESPACE => "other",
                _ => preferred.get(namespace).map_or("", String::as_str),
            };
            let mut prefix = if usual.is_empty() { "ns" } else { usual }.to_owned();
            while self.prefixes.values().any(|taken| *taken == prefix)
                || (in_values.iter()).any(|(taken, other)| *taken == prefix && other != namespace)
            {
                prefix += &self.prefixes.len().to_string();
            }
            self.prefixes.insert(namespace, prefix);
        }
    }

    fn element(&mut self, tag: &Tag) {
        let name = self.element_name(&tag.name);
        self.push(&format!("<{name}"));
        self.declare_namespaces(tag);
        if let Some(ty) = &tag.xsi_type {
            self.attribute(&Name::new(XSI_NAMESPACE, "type"), &self.element_name(ty));
        }
        for (name, value) in &tag.attributes {
            self.attribute(name, &value.text);
        }
        let text = escape_text(&tag.text.text);
        if tag.children.is_empty() {
            return match text.is_empty() {
                true => self.push("/>"),
                false => self.push(&format!(">{text}</{name}>")),
            };
        }
        self.push(&format!(">{text}"));
        for (place, child) in tag.children.iter().enumerate() {
            self.path.push(place);
            self.new_line();
            self.element(child);
            self.path.pop();
        }
        self.new_line();
        self.push(&format!("</{name}>"));
    }

    /// The root declares the namespaces of all names, and each element those of its own values.
    fn declare_namespaces(&mut self, tag: &Tag) {
        let in_values = tag
            .values()
            .flat_map(|value| value.namespaces.iter().cloned());
        let mut declared: BTreeMap<String, String> = in_values.collect();
        declared.retain(|_, namespace| !namespace.is_empty());
        for (&namespace, prefix) in &self.prefixes {
            match self.path.is_empty() {
                true => declared.insert(prefix.clone(), namespace.to_owned()),
                false => declared.remove(prefix),
            };
        }
        if self.path.is_empty() && !self.default_namespace.is_empty() {
            declared.insert(String::new(), self.default_namespace.to_owned());
        }
        for (place, (prefix, namespace)) in declared.iter().enumerate() {
            let gap = if place > 0 && declared.len() > 2 {
                "\n    "
            } else {
                " "
            };
            let colon = if prefix.is_empty() { "" } else { ":" };
            let namespace = escape_attribute(namespace);
            self.push(&format!("{gap}xmlns{colon}{prefix}=\"{namespace}\""));
        }
    }

    fn attribute(&mut self, name: &Name, value: &str) {
        let (name, value) = (self.prefixed(name), escape_attribute(value));
        self.push(&format!(" {name}=\"{value}\""));
    }

    fn element_name(&self, name: &Name) -> String {
        match name.namespace == self.default_namespace {
            true => name.local.clone(),
            false => self.prefixed(name),
        }
    }

    fn prefixed(&self, Name { namespace, local }: &Name) -> String {
        match namespace.as_str() {
            "" => local.clone(),
            XML_NAMESPACE => format!("xml:{local}"),
            namespace => format!("{}:{local}", self.prefixes[namespace]),
        }
    }

    fn new_line(&mut self) {
        self.push(&format!("\n{}", "  ".repeat(self.path.len())));
    }

    fn push(&mut self, text: &str) {
        self.out.text += text;
        let new_lines = text.matches('\n').map(|_| self.path.clone());
        self.out.owners.extend(new_lines);
    }
}
