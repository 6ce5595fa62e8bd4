//! The names by which records refer to one another. They do not depend on a component's place, so
//! they stay the same when the schema grows.

use std::collections::BTreeMap;

use foldhash::HashSet;
use xsdc_engine::identity::PathStep;
use xsdc_engine::names::XSD_NAMESPACE;
use xsdc_engine::simple::Shape;
use xsdc_engine::tables::{NameId, Tables};

/// The key of each component that has a record.
pub struct Keys<'a> {
    tables: &'a Tables,
    /// The word that stands for each namespace in a name.
    pub(super) labels: BTreeMap<&'a str, String>,
    /// Empty for an anonymous type that nothing uses.
    pub(super) types: Vec<String>,
    pub(super) constraints: Vec<String>,
    anonymous: HashSet<String>,
}

/// `wanted`, with as many apostrophes as it takes to be new.
pub(super) fn distinct(mut wanted: String, taken: &mut HashSet<String>) -> String {
    while !taken.insert(wanted.clone()) {
        wanted.push('\'');
    }
    wanted
}

impl<'a> Keys<'a> {
    pub(super) fn new(tables: &'a Tables, prefixes: &'a BTreeMap<String, String>) -> Self {
        let mut taken = HashSet::default();
        let constraints = tables.identity.constraints.iter();
        let mut keys = Self {
            tables,
            labels: labels(tables, prefixes),
            types: vec![String::new(); tables.types.len()],
            constraints: constraints
                .map(|own| distinct(own.name.clone(), &mut taken))
                .collect(),
            anonymous: HashSet::default(),
        };
        keys.name_types();
        keys
    }

    /// The key of a type.
    pub fn of_type(&self, id: u32) -> &str {
        &self.types[id as usize]
    }

    /// The key of a global element, or the name of a local one.
    pub fn of_element(&self, id: u32) -> String {
        self.name(self.tables.element(id).name)
    }

    pub(super) fn name(&self, id: NameId) -> String {
        let (namespace, local) = self.tables.name(id);
        self.qualified(namespace, local)
    }

    pub(super) fn qualified(&self, namespace: &str, local: &str) -> String {
        match namespace {
            "" => local.to_owned(),
            _ => format!("{}:{local}", self.labels[namespace]),
        }
    }

    /// An anonymous type is named after the first component that is found to use it. Bases and
    /// heads come first, so that this is the one that declares it.
    fn name_types(&mut self) {
        let tables = self.tables;
        let mut named = Vec::new();
        for id in 0..tables.types.len() as u32 {
            if let Some(name) = tables.type_name(id) {
                self.types[id as usize] = self.name(name);
                named.push((tables.ancestry(id).count(), self.name(name), id));
            }
        }
        named.sort();
        named.iter().for_each(|&(.., id)| self.name_parts(id));

        let mut globals = Vec::new();
        for (element, id) in tables
            .elements
            .iter()
            .zip(0..)
            .filter(|(own, _)| own.global)
        {
            let key = format!("/{}", self.of_element(id));
            let alternatives = element.alternatives.iter().zip(1..);
            globals.extend(
                alternatives.map(|(own, place)| (true, format!("{key}[{place}]"), own.r#type)),
            );
            globals.push((element.head.is_some(), key, element.r#type));
        }
        for attribute in &tables.global_attributes {
            globals.push((
                false,
                format!("/@{}", self.name(attribute.name)),
                attribute.r#type,
            ));
        }
        globals.sort();
        for (_, key, ty) in globals {
            if self.claim(ty, key) {
                self.name_parts(ty);
            }
        }
    }

    /// Gives `key` to a type unless it has one, and says whether it did.
    fn claim(&mut self, ty: u32, key: String) -> bool {
        let is_new = self.types[ty as usize].is_empty();
        if is_new {
            self.types[ty as usize] = distinct(key, &mut self.anonymous);
        }
        is_new
    }

    fn name_parts(&mut self, owner: u32) {
        let (tables, mut waiting) = (self.tables, vec![owner]);
        while let Some(owner) = waiting.pop() {
            let (ty, rule) = (tables.r#type(owner), tables.simple.rule(owner));
            let mut parts = vec![(ty.base, "base()")];
            parts.extend(tables.simple_content(owner).map(|value| (value, "text()")));
            parts.extend(
                tables
                    .simple
                    .member_ids(rule)
                    .iter()
                    .map(|&id| (id, "member()")),
            );
            if let Shape::List(item) = rule.shape {
                parts.push((item, "item()"));
            }
            parts.extend(
                ty.attributes
                    .iter()
                    .map(|own| (own.r#type, tables.name(own.name).1)),
            );
            let elements = ty.model.leaves().iter().filter_map(|leaf| leaf.element());
            let locals = elements
                .map(|id| tables.element(id))
                .filter(|own| !own.global);
            for local in locals {
                let types = local.alternatives.iter().map(|own| own.r#type);
                parts.extend(
                    [local.r#type]
                        .into_iter()
                        .chain(types)
                        .map(|ty| (ty, tables.name(local.name).1)),
                );
            }
            for (part, step) in parts {
                if self.of_type(part).is_empty() {
                    self.claim(part, format!("{}/{step}", self.of_type(owner)));
                    waiting.push(part);
                }
            }
        }
    }
}

/// The schema's own prefix for each namespace, where it has one.
fn labels<'a>(
    tables: &'a Tables,
    prefixes: &'a BTreeMap<String, String>,
) -> BTreeMap<&'a str, String> {
    let in_paths = tables.identity.steps.iter().filter_map(|step| match step {
        PathStep::Child(test) | PathStep::Attribute(test) => test.namespace.as_ref(),
        PathStep::Descend | PathStep::Element => None,
    });
    let namespaces = tables
        .namespaces
        .iter()
        .chain(prefixes.keys())
        .chain(in_paths);
    let mut labels: BTreeMap<_, _> = namespaces
        .map(|own| (own.as_str(), String::new()))
        .collect();
    let mut taken = HashSet::from_iter(["xs".to_owned()]);
    for (&namespace, label) in &mut labels {
        let prefix = prefixes.get(namespace).filter(|prefix| !prefix.is_empty());
        *label = match namespace {
            "" => "-".to_owned(),
            XSD_NAMESPACE => "xs".to_owned(),
            _ => distinct(prefix.map_or("ns", String::as_str).to_owned(), &mut taken),
        };
    }
    labels
}
