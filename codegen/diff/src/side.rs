//! One version of a schema, indexed for the questions that a comparison asks.

use std::ops::Deref;

use xsdc_compiler::Compiled;
use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::identity::{self, Role};
use xsdc_compiler::model::{ElementId, Methods, Name, Process, Schema, TypeId};
use xsdc_engine::identity::{NameTest, PathStep};
use xsdc_engine::simple::Reference;
use xsdc_sample::internal::{Index, SimpleTypes};

pub(crate) struct Side<'a> {
    pub index: Index<'a>,
    pub schema: &'a Schema,
    /// The last step of every path to a field of an identity constraint.
    field_ends: Vec<PathStep>,
    pub uses_idrefs: bool,
}

/// Most questions are about simple types, so a side answers those itself.
impl<'a> Deref for Side<'a> {
    type Target = SimpleTypes<'a>;

    fn deref(&self) -> &Self::Target {
        &self.index.simple
    }
}

/// One direction of a comparison: are the documents of `from` valid for `to`?
#[derive(Clone, Copy)]
pub(crate) struct Direction<'a> {
    pub from: &'a Side<'a>,
    pub to: &'a Side<'a>,
    pub backwards: bool,
}

impl<'a> Direction<'a> {
    /// From old to new, and back.
    pub fn both([old, new]: [&'a Side<'a>; 2]) -> [Self; 2] {
        let forwards = Self {
            from: old,
            to: new,
            backwards: false,
        };
        [forwards, forwards.reversed()]
    }

    /// 0 if `from` is the old version, and otherwise 1.
    pub fn index(self) -> usize {
        usize::from(self.backwards)
    }
    /// Takes old and new, and gives `from` and `to`.
    pub fn orient<T>(self, [old, new]: [T; 2]) -> (T, T) {
        if self.backwards {
            (new, old)
        } else {
            (old, new)
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            backwards: !self.backwards,
        }
    }
}

impl<'a> Side<'a> {
    pub fn new(compiled: &'a Compiled) -> Self {
        let schema = &compiled.schema;
        let mut side = Self {
            index: Index::new(compiled),
            schema,
            field_ends: field_ends(schema),
            uses_idrefs: false,
        };
        side.uses_idrefs = side.may_hold_idrefs();
        side
    }

    /// Whether the schema itself speaks of `xs:IDREF`, or lets `xsi:type` bring it in.
    fn may_hold_idrefs(&self) -> bool {
        let schema = self.schema;
        let refers = |ty| self.holds_reference(ty, Reference::IdRef);
        let own = schema.type_ids().filter(|&id| !schema.is_built_in(id));
        let mut declared = schema
            .elements
            .iter()
            .map(|element| element.r#type)
            .collect::<Vec<_>>();
        declared.sort();
        declared.dedup();
        own.filter_map(|id| schema.value_type(id)).any(refers)
            || schema
                .attributes
                .iter()
                .any(|attribute| refers(attribute.r#type))
            || declared
                .into_iter()
                .any(|ty| self.index.family(ty).into_iter().any(refers))
// An undeclared element may name any type.
|| !self.checking_wildcards().is_empty()
    }

    /// Whether an identity constraint might take its value from an element of this name.
    pub fn is_field_element(&self, name: &Name) -> bool {
        let ends_here = |end: &PathStep| matches!(end, PathStep::Child(test) if test.matches(&name.namespace, &name.local));
        self.field_ends.iter().any(ends_here)
    }

    pub fn is_field_attribute(&self, name: &Name) -> bool {
        let ends_here = |end: &PathStep| matches!(end, PathStep::Attribute(test) if test.matches(&name.namespace, &name.local));
        self.field_ends.iter().any(ends_here)
    }

    pub fn has_alternatives(&self) -> bool {
        (self.schema.elements.iter()).any(|own| !own.alternatives.is_empty())
    }

    /// Whether a child might match two particles that would not check it alike. Only a repair or
    /// XSD 1.1 allows that, and then a new particle can take children away from an old one.
    pub fn has_rival_particles(&self, model: &Node<'a>) -> bool {
        let (mut elements, mut wildcards) = (Vec::new(), Vec::new());
        for leaf in model.leaves() {
            match leaf.kind {
                Kind::Element(head) => elements.extend(self.schema.stand_ins(head)),
                Kind::Wildcard(any) => wildcards.push(any),
                Kind::Group(_) => {}
            }
        }
        let schema = self.schema;
        elements.sort_by_key(|&id| (&schema[id].name, id));
        elements.dedup();
        let is_special = |&id: &ElementId| {
            let element = &schema[id];
            element.constraint.is_some()
                || element.nillable
                || element.block != Methods::default()
                || !element.identity_constraints.is_empty()
        };
        let is_open = |id: &ElementId| {
            (wildcards.iter()).any(|any| any.namespaces.allows(&schema[*id].name.namespace))
        };
        let mut namesakes =
            elements.chunk_by(|&one, &other| schema[one].name == schema[other].name);
        namesakes.any(|same| is_open(&same[0]) || (same.len() > 1 && same.iter().any(is_special)))
            || wildcards
                .windows(2)
                .any(|pair| pair[0].process != pair[1].process)
    }

    /// Whether leaving a part of a document unchecked could leave a reference without its target.
    pub fn has_cross_references(&self) -> bool {
        self.uses_idrefs || !self.field_ends.is_empty()
    }

    /// The wildcards that check their content, each with its type. Below any of them an element of
    /// any name can appear, and is checked if it is declared.
    pub fn checking_wildcards(&self) -> Vec<(TypeId, &Node<'a>)> {
        let schema = self.schema;
        let any_type_used = schema
            .elements
            .iter()
            .any(|element| element.r#type == TypeId::ANY_TYPE);
        let types = schema
            .type_ids()
            .filter(|&ty| any_type_used || ty != TypeId::ANY_TYPE);
        let types =
            types.filter(|&ty| schema.particle(ty).is_some() && !self.index.is_abstract(ty));
        let leaves = types.flat_map(|ty| self.index.model(ty).leaves().map(move |leaf| (ty, leaf)));
        leaves.filter(|(_, leaf)| matches!(leaf.kind, Kind::Wildcard(any) if any.process != Process::Skip)).collect()
    }
}

fn field_ends(schema: &Schema) -> Vec<PathStep> {
    let paths = |xpath, role| identity::parse(xpath, role).unwrap_or_default();
    let last = |path: Vec<PathStep>| {
        path.into_iter()
            .rfind(|step| matches!(step, PathStep::Child(_) | PathStep::Attribute(_)))
    };
    let anything = || {
        PathStep::Child(NameTest {
            namespace: None,
            local: None,
        })
    };
    let mut ends = Vec::new();
    for constraint in &schema.identity_constraints {
        for path in constraint
            .fields
            .iter()
            .flat_map(|field| paths(field, Role::Field))
        {
            let descends = path.contains(&PathStep::Descend);
            match last(path) {
                Some(end) => ends.push(end),
                None if descends => ends.push(anything()),
                None => {
                    let selected = paths(&constraint.selector, Role::Selector).into_iter();
                    ends.extend(selected.map(|path| last(path).unwrap_or_else(anything)));
                }
            }
        }
    }
    ends
}
