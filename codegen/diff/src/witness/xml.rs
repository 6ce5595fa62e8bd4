//! A small document tree, and its text.

use std::collections::BTreeMap;

use xsdc_compiler::model::{Name, XSD_NAMESPACE};
use xsdc_runtime::internal::names::{XML_NAMESPACE, XSI_NAMESPACE};

use crate::values::Value;

#[derive(Debug, Clone)]
pub(crate) struct Tag {
    pub name: Name,
    pub xsi_type: Option<Name>,
    pub attributes: Vec<(Name, Value)>,
    pub text: Value,
    pub children: Vec<Tag>,
}

impl Tag {
    pub fn new(name: Name) -> Self {
        Self {
            name,
            xsi_type: None,
            attributes: Vec::new(),
            text: Value::default(),
            children: Vec::new(),
        }
    }

    pub fn typed(mut self, built_in: &str) -> Self {
        self.xsi_type = Some(Name::new(XSD_NAMESPACE, built_in));
        self
    }

    pub fn with_text(mut self, text: &str) -> Self {
        self.text = Value::new(text);
        self
    }

    pub fn with_child(mut self, child: Tag) -> Self {
        self.children.push(child);
        self
    }

    pub fn with_attribute(mut self, name: Name, value: Value) -> Self {
        self.attributes.retain(|(other, _)| *other != name);
        self.attributes.push((name, value));
        self
    }

    pub fn nil(mut self) -> Self {
        (self.text, self.children) = Default::default();
        self.with_attribute(Name::new(XSI_NAMESPACE, "nil"), Value::new("true"))
    }

    /// `preferred` maps namespaces to the prefixes that the schema uses.
    pub fn to_xml(&self, preferred: &BTreeMap<String, String>) -> String {
        let mut writer = Writer {
            preferred,
            prefixes: BTreeMap::new(),
            text: String::new(),
        };
        writer.element(self, Some(0));
        let declare = |(namespace, prefix): (&String, &String)| {
            format!(" xmlns:{prefix}=\"{}\"", escape(namespace))
        };
        let declarations: String = writer.prefixes.iter().map(declare).collect();
        let after_name = 1 + writer.name(&self.name).len();
        writer.text.insert_str(after_name, &declarations);
        writer.text
    }
}

struct Writer<'a> {
    preferred: &'a BTreeMap<String, String>,
    prefixes: BTreeMap<String, String>,
    text: String,
}

impl Writer<'_> {
    /// Without a depth, nothing is indented.
    fn element(&mut self, tag: &Tag, depth: Option<usize>) {
        let name = self.name(&tag.name);
        self.text += &format!("<{name}");
        let values = tag
            .attributes
            .iter()
            .map(|(_, value)| value)
            .chain([&tag.text]);
        let needed: BTreeMap<_, _> = values
            .flat_map(|value| value.namespaces.iter().cloned())
            .collect();
        for (prefix, namespace) in needed {
            self.text += &format!(" xmlns:{prefix}=\"{}\"", escape(&namespace));
        }
        if let Some(ty) = &tag.xsi_type {
            let ty = self.name(ty);
            self.attribute(&Name::new(XSI_NAMESPACE, "type"), &ty);
        }
        tag.attributes
            .iter()
            .for_each(|(name, value)| self.attribute(name, &value.text));
        if tag.text.text.is_empty() && tag.children.is_empty() {
            return self.text.push_str("/>");
        }
        self.text += &format!(">{}", escape(&tag.text.text));
        let depth = depth.filter(|_| tag.text.text.is_empty());
        for child in &tag.children {
            self.indent(depth.map(|depth| depth + 1));
            self.element(child, depth.map(|depth| depth + 1));
        }
        self.indent(depth);
        self.text += &format!("</{name}>");
    }

    fn attribute(&mut self, name: &Name, value: &str) {
        let name = self.name(name);
        self.text += &format!(" {name}=\"{}\"", escape(value));
    }

    fn indent(&mut self, depth: Option<usize>) {
        if let Some(depth) = depth {
            self.text += &format!("\n{}", "  ".repeat(depth));
        }
    }

    fn name(&mut self, Name { namespace, local }: &Name) -> String {
        let usual = match namespace.as_str() {
            "" => return local.clone(),
            XML_NAMESPACE => return format!("xml:{local}"),
            XSI_NAMESPACE => "xsi",
            XSD_NAMESPACE => "xs",
            _ => self.preferred.get(namespace).map_or("", String::as_str),
        };
        if !self.prefixes.contains_key(namespace) {
            let mut prefix = if usual.is_empty() { "n" } else { usual }.to_owned();
            while self.prefixes.values().any(|taken| *taken == prefix) {
                prefix += &self.prefixes.len().to_string();
            }
            self.prefixes.insert(namespace.clone(), prefix);
        }
        format!("{}:{local}", self.prefixes[namespace])
    }
}

/// Also escapes what a parser would normalise, and what could drive a terminal.
fn escape(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '"' => "&quot;".to_owned(),
        _ if xsdc_runtime::internal::chars::is_unprintable(letter) => {
            format!("&#{};", u32::from(letter))
        }
        _ => letter.to_string(),
    });
    escaped.collect()
}
