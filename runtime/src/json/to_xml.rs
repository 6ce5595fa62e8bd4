//! Turns JSON into untyped XML, which the engine then validates like any other.

use std::collections::{BTreeMap, VecDeque};

use super::keys::{self, Catalogue, Child, Keys, Part, root_name};
use super::syntax::Node;
use crate::engine::Root;
use crate::limits::too_deep;
use crate::names::{XSI_NAMESPACE, split_expanded};
use crate::simple::{Lexical, Shape};
use crate::tables::{ANY_TYPE, Tables};
use crate::typed::Result;
use crate::{
    AnyAttribute, AnyContent, AnyElement, AnyNode, Decimal, Error, Integer, Limits, QName, chars,
};

/// Beyond that of any double, and small enough that a short number cannot fill the memory.
const MAX_EXPONENT: u16 = 400;

struct Conversion<'t> {
    catalogue: Catalogue<'t>,
    /// The steps to the element at hand.
    path: Vec<String>,
}

/// An element that is being put together.
#[derive(Default)]
struct Draft<'j> {
    attributes: Vec<AnyAttribute>,
    prefixes: Vec<(String, String)>,
    /// By the place of their key.
    children: BTreeMap<usize, VecDeque<AnyNode>>,
    order: Option<Node<'j>>,
}

pub(super) fn convert(tables: &Tables, root: Root, json: &str) -> Result<AnyElement> {
    let (namespace, local) = root_name(tables, root);
    let mut conversion = Conversion {
        catalogue: Catalogue::new(tables),
        path: vec![format!("/{local}")],
    };
    let element = conversion.element(
        QName::new(namespace, local),
        &Child::root(tables, root),
        Node::root(json)?,
    );
    element.map_err(|error| error.with_path(conversion.path.concat()))
}

impl Conversion<'_> {
    fn element(&mut self, name: QName, child: &Child, node: Node) -> Result<AnyElement> {
        let limits = Limits::new();
        if self.path.len() > limits.depth {
            return Err(too_deep(&limits));
        }
        let mut entries = match node {
            _ if node.is_object() => node.entries()?,
            _ if node.is_null() => vec![(keys::NIL.into(), node)],
            _ => vec![(keys::VALUE.into(), node)],
        };
        let mut draft = Draft::default();
        let ty = match entries.iter().position(|(key, _)| key == keys::TYPE) {
            Some(place) => self.named_type(child, entries.remove(place).1, &mut draft)?,
            None => self.catalogue.implied_type(child, &entries),
        };
        match &entries[..] {
            [(key, xml)] if key == keys::XML => return embedded(*xml, Some(&name)),
            [(key, text)] if key == keys::VALUE && ty == ANY_TYPE => {
                return Ok(AnyElement::new(name, text.scalar()?));
            }
            _ => {}
        }
        // The prefixes that are given come first, so that those made up for QNames can avoid them.
        entries.sort_by_key(|(key, _)| !key.starts_with(keys::XMLNS));
        let keys = self.catalogue.keys(ty);
        for (key, node) in entries {
            match keys.place(&key) {
                Some(place) => self.part(&keys, place, node, &mut draft)?,
                None => self.other_entry((ty, child), (&key, node), &mut draft)?,
            }
        }
        Ok(AnyElement::new(name, draft.finish(&keys)?))
    }

    fn named_type(&self, child: &Child, node: Node, draft: &mut Draft) -> Result<u32> {
        let (tables, given) = (self.catalogue.tables, node.scalar()?);
        let (namespace, local) =
            split_expanded(&given).unwrap_or((child.type_namespace(tables), &given));
        let by_place = || child.types.get(given.parse::<usize>().ok()?).copied();
        let ty = tables.named_type(namespace, local).or_else(by_place);
        let ty = ty.ok_or_else(|| {
            node.refuse("the schema has no such type")
                .with_value(&given)
        })?;
        if !child.types.contains(&ty) {
            let qualifier = if namespace.is_empty() {
                ""
            } else {
                "xsi-type:"
            };
            draft
                .prefixes
                .push((qualifier.trim_end_matches(':').into(), namespace.into()));
            draft.add_attribute((XSI_NAMESPACE, "type"), format!("{qualifier}{local}"));
        }
        Ok(ty)
    }

    fn part(&mut self, keys: &Keys, place: usize, node: Node, draft: &mut Draft) -> Result<()> {
        let (tables, part) = (self.catalogue.tables, &keys.parts[place].1);
        let items = match part {
            Part::Child(child @ Child { repeats: false, .. })
                if !node.is_null() || child.declarations(tables).any(|own| own.nillable) =>
            {
                vec![node]
            }
            _ if node.is_null() => return Ok(()),
            Part::Attribute { name, ty } => {
                let text = self.text(*ty, node, draft)?;
                draft.add_attribute(tables.name(*name), text);
                return Ok(());
            }
            _ => node.items()?,
        };
        for (item, number) in items.into_iter().zip(1..) {
            let made = match part {
                Part::Child(child) => {
                    let (namespace, local) = child.name(tables);
                    let index = if child.repeats {
                        format!("[{number}]")
                    } else {
                        String::new()
                    };
                    self.path.push(format!("/{local}{index}"));
                    let element = self.element(QName::new(namespace, local), child, item)?;
                    self.path.pop();
                    AnyNode::Element(element)
                }
                Part::Text => AnyNode::Text(item.scalar()?),
                _ => AnyNode::Element(embedded(item, None)?),
            };
            draft.children.entry(place).or_default().push_back(made);
        }
        Ok(())
    }

    /// An entry that stands for no declared attribute or child.
    fn other_entry<'j>(
        &mut self,
        (ty, child): (u32, &Child),
        (key, node): (&str, Node<'j>),
        draft: &mut Draft<'j>,
    ) -> Result<()> {
        let tables = self.catalogue.tables;
        if key == keys::ORDER {
            draft.order = Some(node);
        } else if key == keys::NIL {
            let nil = if node.is_null() {
                "true".into()
            } else {
                node.scalar()?
            };
            draft.add_attribute((XSI_NAMESPACE, "nil"), nil);
        } else if key == keys::VALUE {
            let misfit = || {
                node.refuse("the element has no simple value")
                    .with_expected("an object")
            };
            let simple = tables.simple_content(ty).ok_or_else(misfit)?;
            let mut text = self.text(simple, node, draft)?;
            let mut defaults = child
                .declarations(tables)
                .filter_map(|own| own.constraint.as_ref());
            if text.is_empty() && defaults.any(|default| !default.text.is_empty()) {
                // An empty element would take the default, but a space may stand for nothing.
                text.push(' ');
                if !tables.simple.ignores_a_space(simple) {
                    return Err(
                        node.refuse("an empty value would be read as the element's default")
                    );
                }
            }
            draft
                .children
                .insert(usize::MAX, [AnyNode::Text(text)].into());
        } else if let Some(prefix) = key.strip_prefix(keys::XMLNS) {
            draft.prefixes.push((prefix.into(), node.scalar()?));
        } else if let Some(name) = key.strip_prefix('@').and_then(split_expanded) {
            draft.add_attribute(name, node.scalar()?);
        } else {
            return Err(unknown_key(&self.catalogue.keys(ty), key, node));
        }
        Ok(())
    }

    /// A simple value as XML spells it.
    fn text(&self, ty: u32, node: Node, draft: &mut Draft) -> Result<String> {
        let simple = &self.catalogue.tables.simple;
        let scalar = |ty, node: Node| match simple.rule(ty).shape {
            Shape::Atomic(kind @ (Lexical::Decimal | Lexical::Integer)) if node.is_number() => {
                let text = node.scalar()?;
                Ok(exact_number(&text, kind).unwrap_or(text))
            }
            _ => node.scalar(),
        };
        let word = |ty, item: Node| match scalar(ty, item)? {
            word if word.is_empty() || word.bytes().any(chars::is_space) => Err(item
                .refuse("a list item is empty or has white space")
                .with_value(word)),
            word => Ok(word),
        };
        let text = match simple.rule(ty).shape {
            Shape::List(item_type) if node.is_array() => node
                .items()?
                .into_iter()
                .map(|item| word(item_type, item))
                .collect::<Result<Vec<_>>>()?
                .join(" "),
            _ => scalar(ty, node)?,
        };
        Ok(simple
            .add_prefixes(ty, &text, &mut draft.prefixes)
            .into_owned())
    }
}

impl Draft<'_> {
    fn add_attribute(&mut self, (namespace, local): (&str, &str), value: String) {
        self.attributes
            .push(AnyAttribute::new(QName::new(namespace, local), value));
    }

    fn finish(mut self, keys: &Keys) -> Result<AnyContent> {
        // Without a default namespace, a QName that has no prefix has no namespace.
        let mut content = AnyContent::new().with_prefix("", "");
        for (prefix, namespace) in &self.prefixes {
            content = content.with_prefix(prefix, namespace);
        }
        if let Some(order) = self.order {
            let misfit = || order.refuse("`$order` must name each child once");
            for key in order.items()? {
                let queue = keys
                    .place(&key.scalar()?)
                    .and_then(|place| self.children.get_mut(&place));
                content
                    .children
                    .push(queue.and_then(VecDeque::pop_front).ok_or_else(misfit)?);
            }
            if self.children.values().any(|queue| !queue.is_empty()) {
                return Err(misfit());
            }
        }
        content
            .children
            .extend(self.children.into_values().flatten());
        content.attributes = self.attributes;
        Ok(content)
    }
}

/// Respells a JSON number that XML would refuse as it is, such as `1e-7`, or `1.0` for an integer.
fn exact_number(json: &str, kind: Lexical) -> Option<String> {
    let (digits, exponent) = match json.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, exponent.parse::<i16>().ok()?),
        None if kind == Lexical::Integer && json.contains('.') => (json, 0),
        None => return None,
    };
    if exponent.unsigned_abs() > MAX_EXPONENT {
        return None;
    }
    let zeros = "0".repeat(exponent.unsigned_abs().into());
    let power = match exponent < 0 {
        true => format!("0.{}1", &zeros[1..]),
        false => format!("1{zeros}"),
    };
    let value = digits.parse::<Decimal>().ok()? * power.parse::<Decimal>().ok()?;
    match kind {
        Lexical::Integer => Some(Integer::try_from(value).ok()?.to_string()),
        _ => Some(value.to_string()),
    }
}

/// An element that is given as a string of XML.
fn embedded(node: Node, name: Option<&QName>) -> Result<AnyElement> {
    let xml = node.scalar()?;
    // Each string would have its own allowance for entities, which together would have no bound.
    if xml.contains("<!DOCTYPE") {
        return Err(node.refuse("XML inside JSON cannot have a DOCTYPE"));
    }
    let element = AnyElement::from_xml(&xml)
        .map_err(|error| node.refuse(&format!("this is no XML element ({error})")))?;
    match name {
        Some(name) if *name != element.name => {
            let error = node.refuse("the XML has another name than its key");
            Err(error
                .with_value(element.name.to_string())
                .with_expected(name.to_string()))
        }
        _ => Ok(element),
    }
}

fn unknown_key(keys: &Keys, key: &str, node: Node) -> Error {
    let known: Vec<&str> = keys.parts.iter().map(|(key, _)| key.as_str()).collect();
    let expected = if known.is_empty() {
        "none".into()
    } else {
        format!("one of {}", known.join(", "))
    };
    node.refuse("the type has no such key")
        .with_value(key)
        .with_expected(expected)
}
