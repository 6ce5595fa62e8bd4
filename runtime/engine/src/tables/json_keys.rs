//! The keys that the attributes and children of a type have in the form of JSON for APIs.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::{ANY_TYPE, Element, Model, NameId, Tables, Term};
use crate::chars::same;

/// The simple content of an element that has attributes too.
pub const VALUE: &str = "$value";
/// The pieces of text in mixed content.
pub const TEXT: &str = "$text";
/// The children that wildcards admit, each as XML.
pub const ANY: &str = "$any";
/// An element of `xs:anyType` that holds more than text, as XML.
pub const XML: &str = "$xml";
/// The key of each child in turn, where that is not the order of the schema.
pub const ORDER: &str = "$order";
pub const TYPE: &str = "$type";
pub const NIL: &str = "$nil";
/// Begins the key of a prefix that the value of a wildcard's attribute uses.
pub const XMLNS: &str = "@xmlns:";

pub enum Part {
    Attribute { name: NameId, ty: u32 },
    Text,
    Child(Child),
    Any,
}

/// All the declarations of one name among a type's children.
#[derive(Default)]
pub struct Child {
    /// A root that is read as a type has none.
    pub elements: Vec<u32>,
    /// The types that it can have without an `xsi:type`.
    pub types: Vec<u32>,
    pub repeats: bool,
}

/// A type's parts in the schema's order, attributes first.
#[derive(Default)]
pub struct Keys {
    pub parts: Vec<(String, Part)>,
    places: HashMap<String, usize>,
    /// The place of the child with each name.
    pub children: HashMap<NameId, usize>,
}

/// The keys of each type, which are worked out on first use.
pub(super) type Catalogue = OnceLock<Box<[OnceLock<Box<Keys>>]>>;

impl Tables {
    #[inline]
    pub fn json_keys(&self, ty: u32) -> &Keys {
        let unknown = || self.types.iter().map(|_| OnceLock::new()).collect();
        self.index.json_keys.get_or_init(unknown)[ty as usize]
            .get_or_init(|| Keys::of(self, ty).into())
    }
}

pub fn expanded((namespace, local): (&str, &str)) -> String {
    format!("{{{namespace}}}{local}")
}

impl Part {
    #[inline]
    pub fn child(&self) -> Option<&Child> {
        match self {
            Self::Child(child) => Some(child),
            _ => None,
        }
    }
}

impl Child {
    pub fn of_element(tables: &Tables, id: u32) -> Self {
        let mut child = Self::default();
        child.add(id, tables.element(id));
        child
    }

    pub fn of_type(ty: u32) -> Self {
        Self {
            types: vec![ty],
            ..Self::default()
        }
    }

    fn add(&mut self, id: u32, element: &Element) {
        self.elements.push(id);
        self.types
            .extend(element.alternatives.iter().map(|own| own.r#type));
        self.types.push(element.r#type);
    }

    pub fn declarations<'t>(&self, tables: &'t Tables) -> impl Iterator<Item = &'t Element> {
        self.elements.iter().map(|&id| tables.element(id))
    }

    /// Only for a child, which always has a declaration.
    pub fn name<'t>(&self, tables: &'t Tables) -> (&'t str, &'t str) {
        tables.name(tables.element(self.elements[0]).name)
    }

    pub fn is_untyped(&self) -> bool {
        self.types.iter().all(|&ty| ty == ANY_TYPE)
    }

    pub fn is_nillable(&self, tables: &Tables) -> bool {
        self.declarations(tables).any(|own| own.nillable)
    }

    pub fn is_abstract(&self, tables: &Tables) -> bool {
        self.declarations(tables).all(|own| own.r#abstract)
    }

    /// The type of an object that has these keys and no `$type`: the first that knows them all.
    #[inline]
    pub fn implied_type<'k>(
        &self,
        tables: &Tables,
        keys: impl Iterator<Item = &'k str> + Clone,
    ) -> u32 {
        let (&last, earlier) = self.types.split_last().unwrap_or((&ANY_TYPE, &[]));
        let knows_all = |&ty: &u32| {
            keys.clone().all(|key| match key {
                VALUE => tables.simple_content(ty).is_some(),
                ORDER | NIL => true,
                key => tables.json_keys(ty).place(key).is_some(),
            })
        };
        earlier.iter().copied().find(knows_all).unwrap_or(last)
    }

    /// The namespace of a `$type` that names none.
    pub fn type_namespace<'t>(&self, tables: &'t Tables) -> &'t str {
        let name = self.types.last().and_then(|&ty| tables.type_name(ty));
        name.map_or("", |name| tables.name(name).0)
    }
}

impl Keys {
    #[inline]
    pub fn place(&self, key: &str) -> Option<usize> {
        self.places.get(key).copied()
    }

    /// The place of the declared attribute with this name.
    pub fn attribute(&self, tables: &Tables, name: (&str, &str)) -> Option<usize> {
        let is_it = |place: &usize| match self.parts[*place].1 {
            Part::Attribute { name: own, .. } => {
                let (namespace, local) = tables.name(own);
                local == name.1 && same(namespace, name.0)
            }
            _ => false,
        };
        // Among many, its key is usually its local name.
        let has_many = matches!(self.parts.get(8), Some((_, Part::Attribute { .. })));
        (has_many.then(|| self.place(name.1)).flatten().filter(is_it))
            .or_else(|| (0..self.parts.len()).find(is_it))
    }

    /// Those of the object around a whole document: one for each global element.
    pub fn of_document(tables: &Tables) -> Self {
        let mut keys = Self::default();
        for (id, element) in (0..).zip(&tables.elements).filter(|(_, own)| own.global) {
            keys.children.insert(element.name, keys.parts.len());
            keys.parts
                .push((String::new(), Part::Child(Child::of_element(tables, id))));
        }
        keys.spell(tables);
        keys
    }

    fn of(tables: &Tables, ty: u32) -> Self {
        let (own, mut keys) = (tables.r#type(ty), Self::default());
        for attribute in &own.attributes {
            let (name, ty) = (attribute.name, attribute.r#type);
            keys.parts
                .push((String::new(), Part::Attribute { name, ty }));
        }
        if tables.is_mixed(ty) {
            keys.parts.push((TEXT.into(), Part::Text));
        }
        keys.add_children(tables, &own.model);
        keys.spell(tables);
        keys
    }

    fn add_children(&mut self, tables: &Tables, model: &Model) {
        let mut has_wildcard = false;
        let open = model.open.map(|open| Term::Wildcard(open.wildcard));
        for (term, leaf) in model
            .leaves()
            .iter()
            .map(|leaf| leaf.term)
            .chain(open)
            .zip(0..)
        {
            let Term::Element(head) = term else {
                if !std::mem::replace(&mut has_wildcard, true) {
                    self.parts.push((ANY.into(), Part::Any));
                }
                continue;
            };
            for &id in [head].iter().chain(&tables.element(head).substitutes) {
                let element = tables.element(id);
                let place = *self
                    .children
                    .entry(element.name)
                    .or_insert(self.parts.len());
                if place == self.parts.len() {
                    self.parts
                        .push((String::new(), Part::Child(Child::default())));
                }
                if let Part::Child(child) = &mut self.parts[place].1 {
                    child.repeats = match child.elements.is_empty() {
                        true => model.outermost_repeat(leaf).is_some(),
                        false => child.repeats || most(tables, model, 1, element.name) > 1,
                    };
                    child.add(id, element);
                }
            }
        }
    }

    /// A key is the local name, with `@` or the namespace only where parts would otherwise share it.
    fn spell(&mut self, tables: &Tables) {
        let name_of = |part: &Part| match part {
            Part::Attribute { name, .. } => Some((true, tables.name(*name))),
            Part::Child(child) => Some((false, child.name(tables))),
            Part::Text | Part::Any => None,
        };
        let mut counts = HashMap::<(bool, &str), usize>::default();
        for (is_attribute, (_, local)) in self.parts.iter().filter_map(|(_, part)| name_of(part)) {
            *counts.entry((is_attribute, local)).or_default() += 1;
        }
        for (place, (key, part)) in self.parts.iter_mut().enumerate() {
            if let Some((is_attribute, name @ (namespace, local))) = name_of(part) {
                if is_attribute && counts.contains_key(&(false, local)) {
                    key.push('@');
                }
                match counts[&(is_attribute, local)] > 1 && !namespace.is_empty() {
                    true => key.push_str(&expanded(name)),
                    false => key.push_str(local),
                }
            }
            self.places.insert(key.clone(), place);
        }
    }
}

/// How many children called `name` the particle at `node` can match, counted only up to 2.
fn most(tables: &Tables, model: &Model, node: u32, name: NameId) -> u64 {
    let own = &model.nodes()[node as usize];
    let members = model
        .children(node)
        .into_iter()
        .map(|member| most(tables, model, member, name));
    let once = match own.term {
        Term::Element(head) => {
            let mut elements = std::iter::once(&head).chain(&tables.element(head).substitutes);
            elements.any(|&id| tables.element(id).name == name).into()
        }
        Term::Choice(_) => members.max().unwrap_or(0),
        _ => members.sum(),
    };
    once.saturating_mul(own.max).min(2)
}
