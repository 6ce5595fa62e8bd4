//! Where each type and group was declared, which is what an anonymous one is named after.

use std::collections::{HashMap, HashSet};

use xsdc_compiler::model::{
    Alternative, Compositor, Content, ElementId, GroupId, Name, Particle, Schema, Term, TypeId,
    TypeKind, Variety,
};

use super::budget::Budget;
use super::lineage::member_word;
use super::spelling::Words;

#[derive(Debug, Clone, Default)]
pub(super) struct Origin {
    /// The path from a global component, such as `type Order/line/@unit`.
    pub key: String,
    pub namespace: String,
    /// For an anonymous group, those of the type or group that holds it.
    pub words: Words,
}

impl Origin {
    fn global(kind: &str, name: &Name) -> Self {
        Self {
            key: format!("{kind} {name}"),
            namespace: name.namespace.clone(),
            words: Words::of(&name.local),
        }
    }

    fn inner(&self, step: &str, words: &Words) -> Self {
        Self {
            key: format!("{}/{step}", self.key),
            namespace: self.namespace.clone(),
            words: self.words.then(words),
        }
    }
}

/// The most words that a name takes from a test.
const TEST_WORDS: usize = 4;

/// A key and a name for an alternative, from the strings in its test or else from its words.
pub(super) fn alternative_name(alternative: &Alternative) -> (String, Words) {
    let test = alternative.test.as_ref().map_or("", |test| &test.text);
    let shown = alternative.test.as_ref().map(|test| test.on_one_line());
    let strings: Vec<_> = test.split(['\'', '"']).skip(1).step_by(2).collect();
    let is_name = |words: &Words| {
        words
            .0
            .first()
            .is_some_and(|word| word.starts_with(char::is_alphabetic))
    };
    let spaced = |text: &str| Words::of(&text.replace(|own: char| !own.is_alphanumeric(), " "));
    let strings = strings.join(" ");
    let sources = [&strings, test]
        .into_iter()
        .filter(|text| text.contains(char::is_alphabetic));
    let mut words = sources
        .map(spaced)
        .find(is_name)
        .unwrap_or_else(|| Words::of("other"));
    words.0.truncate(TEST_WORDS);
    (format!("if({})", shown.unwrap_or_default()), words)
}

pub(super) struct Origins<'a> {
    schema: &'a Schema,
    types: HashMap<TypeId, Origin>,
    groups: HashMap<GroupId, Origin>,
    /// Those that have alternatives.
    elements: HashMap<ElementId, Origin>,
    keys: HashSet<String>,
    budget: Budget,
}

impl<'a> Origins<'a> {
    /// Visits whatever others inherit from before those others, so the declaration is met first.
    /// It stops short once `budget` is spent.
    pub fn find(schema: &'a Schema, budget: &mut Budget) -> Self {
        let mut origins = Self {
            schema,
            types: HashMap::new(),
            groups: HashMap::new(),
            elements: HashMap::new(),
            keys: HashSet::new(),
            budget: *budget,
        };
        for attribute in &schema.attributes {
            let origin = match &attribute.group {
                Some(group) => Origin::global("attributeGroup", group).inner(
                    &format!("@{}", attribute.name),
                    &Words::of(&attribute.name.local),
                ),
                None if attribute.global => Origin::global("attribute", &attribute.name),
                None => continue,
            };
            origins.visit_anonymous(attribute.r#type, || origin);
        }
        for id in schema.group_ids() {
            if let Some(name) = &schema[id].name {
                let origin = Origin::global("group", name);
                origins.visit_members(id, &origin, &mut [0; 3]);
                origins.groups.insert(id, origin);
            }
        }
        origins.visit_named_types();
        for id in schema.element_ids().filter(|&id| schema[id].global) {
            let element = &schema[id];
            origins.visit_alternatives(id, || Origin::global("element", &element.name));
            let inherited = element
                .substitution_heads
                .iter()
                .any(|&head| schema[head].r#type == element.r#type);
            if !inherited {
                origins
                    .visit_anonymous(element.r#type, || Origin::global("element", &element.name));
            }
        }
        *budget = origins.budget;
        origins
    }

    pub fn of_type(&self, id: TypeId) -> Origin {
        self.types.get(&id).cloned().unwrap_or_default()
    }

    pub fn of_group(&self, id: GroupId) -> Origin {
        self.groups.get(&id).cloned().unwrap_or_default()
    }

    pub fn of_element(&self, id: ElementId) -> Origin {
        self.elements.get(&id).cloned().unwrap_or_default()
    }

    fn visit_alternatives(&mut self, id: ElementId, origin: impl Fn() -> Origin) {
        let element = &self.schema[id];
        if element.alternatives.is_empty() || self.elements.contains_key(&id) {
            return;
        }

        let mut origin = origin();
        while !self.keys.insert(format!("alternatives of {}", origin.key)) {
            origin.key.push('\'');
        }
        for alternative in &element.alternatives {
            let (key, words) = alternative_name(alternative);
            self.visit_anonymous(alternative.r#type, || origin.inner(&key, &words));
        }
        self.elements.insert(id, origin);
    }

    fn visit_named_types(&mut self) {
        let schema = self.schema;
        for id in schema.type_ids() {
            let unvisited = |id: &TypeId| !schema.is_built_in(*id) && !self.types.contains_key(id);
            let lineage: Vec<TypeId> = schema.ancestry(id).take_while(unvisited).collect();
            for &id in lineage.iter().rev() {
                if let Some(name) = &schema[id].name {
                    self.visit_type(id, Origin::global("type", name));
                }
            }
        }
    }

    fn visit_anonymous(&mut self, id: TypeId, origin: impl FnOnce() -> Origin) {
        if self.schema[id].name.is_none()
            && !self.types.contains_key(&id)
            && !self.budget.is_spent()
        {
            let mut origin = origin();
            while !self.keys.insert(origin.key.clone()) {
                origin.key.push('\'');
            }
            self.budget.spend(&origin.key);
            self.visit_type(id, origin);
        }
    }

    fn visit_type(&mut self, id: TypeId, origin: Origin) {
        let schema = self.schema;
        self.types.insert(id, origin.clone());
        let part = |step: &str| origin.inner(&format!("{step}()"), &Words::of(step));
        match &schema[id].kind {
            TypeKind::Simple(simple) => {
                self.visit_anonymous(schema[id].base, || part("base"));
                match &simple.variety {
                    Variety::Atomic => {}
                    Variety::List(item) => self.visit_anonymous(*item, || part("item")),
                    Variety::Union(members) => {
                        for &member in members {
                            self.visit_anonymous(member, || part(&member_word(schema, member)));
                        }
                    }
                }
            }
            TypeKind::Complex(complex) => {
                // The original of a redefined type lends its parts to the type that replaces it.
                self.visit_anonymous(schema[id].base, || {
                    origin.inner("base()", &Words::default())
                });
                for attribute in complex
                    .attributes
                    .iter()
                    .map(|used| &schema[used.attribute])
                {
                    let name = &attribute.name;
                    self.visit_anonymous(attribute.r#type, || {
                        origin.inner(&format!("@{name}"), &Words::of(&name.local))
                    });
                }
                match &complex.content {
                    Content::Empty => {}
                    Content::Simple(value) => self.visit_anonymous(*value, || part("value")),
                    Content::Elements { particle, .. } => {
                        self.visit_particle(particle, &origin, &mut [0; 3])
                    }
                }
            }
        }
    }

    /// `counts` numbers the owner's anonymous groups of each kind.
    fn visit_particle(&mut self, particle: &Particle, owner: &Origin, counts: &mut [u32; 3]) {
        let schema = self.schema;
        match particle.term {
            _ if self.budget.is_spent() => {}
            Term::Element(id) if !schema[id].global => {
                let name = &schema[id].name;
                let origin = || owner.inner(&name.local, &Words::of(&name.local));
                self.visit_anonymous(schema[id].r#type, origin);
                self.visit_alternatives(id, origin);
            }
            Term::Group(id) if schema[id].name.is_none() && !self.groups.contains_key(&id) => {
                let (kind, count) = match schema[id].compositor {
                    Compositor::Sequence => ("sequence", &mut counts[0]),
                    Compositor::Choice => ("choice", &mut counts[1]),
                    Compositor::All => ("all", &mut counts[2]),
                };
                *count += 1;
                self.budget.spend(&owner.key);
                self.groups.insert(
                    id,
                    owner.inner(&format!("{kind}({count})"), &Words::default()),
                );
                self.visit_members(id, owner, counts);
            }
            _ => {}
        }
    }

    fn visit_members(&mut self, group: GroupId, owner: &Origin, counts: &mut [u32; 3]) {
        for particle in &self.schema[group].particles {
            self.visit_particle(particle, owner, counts);
        }
    }
}
