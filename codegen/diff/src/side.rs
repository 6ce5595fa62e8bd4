//! One version of a schema, indexed for the questions that a comparison asks.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use xsdc_compiler::Compiled;
use xsdc_compiler::identity::{self, Role};
use xsdc_compiler::model::{
    AttributeId, Element, ElementId, Methods, Name, Process, Schema, TypeId,
};
use xsdc_runtime::internal::identity::{NameTest, PathStep};
use xsdc_runtime::internal::simple::{Reference, SimpleTable};

use crate::content::{Kind, Node, with_counts_moved_in};
use crate::values::Value;

pub(crate) struct Side<'a> {
    pub compiled: &'a Compiled,
    pub schema: &'a Schema,
    pub simple: &'a SimpleTable,
    pub elements: BTreeMap<&'a Name, ElementId>,
    pub attributes: BTreeMap<&'a Name, AttributeId>,
    /// Built-in types too.
    pub types: BTreeMap<&'a Name, TypeId>,
    /// For each type, those that derive from it in one step, or are its members.
    below: Vec<Vec<TypeId>>,
    /// The last step of every path to a field of an identity constraint.
    field_ends: Vec<PathStep>,
    pub uses_idrefs: bool,
    models: Vec<OnceCell<Node<'a>>>,
    pub samples: Vec<OnceCell<Vec<Value>>>,
}

/// One direction of a comparison: are the documents of `from` valid for `to`?
#[derive(Clone, Copy)]
pub(crate) struct Way<'a> {
    pub from: &'a Side<'a>,
    pub to: &'a Side<'a>,
    pub backwards: bool,
}

impl Way<'_> {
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
        let mut below = vec![Vec::new(); schema.types.len()];
        for id in schema.type_ids().filter(|&id| id != TypeId::ANY_TYPE) {
            below[schema[id].base.0 as usize].push(id);
            below[id.0 as usize].extend(crate::values::members(schema, id));
        }
        let elements = schema.element_ids().filter(|&id| schema[id].global);
        let attributes = schema.attribute_ids().filter(|&id| schema[id].global);
        let types = schema
            .type_ids()
            .filter_map(|id| Some((schema[id].name.as_ref()?, id)));
        let mut side = Self {
            compiled,
            schema,
            simple: &compiled.tables.simple,
            elements: elements.map(|id| (&schema[id].name, id)).collect(),
            attributes: attributes.map(|id| (&schema[id].name, id)).collect(),
            types: types.collect(),
            below,
            field_ends: field_ends(schema),
            uses_idrefs: false,
            models: schema.type_ids().map(|_| OnceCell::new()).collect(),
            samples: schema.type_ids().map(|_| OnceCell::new()).collect(),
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
                .any(|ty| self.family(ty).into_iter().any(refers))
    }

    /// The content model; an empty sequence for a type that has none.
    pub fn model(&self, ty: TypeId) -> &Node<'a> {
        self.models[ty.0 as usize]
            .get_or_init(|| with_counts_moved_in(Node::of_type(self.schema, ty)))
    }

    pub fn is_abstract(&self, ty: TypeId) -> bool {
        self.schema
            .complex(ty)
            .is_some_and(|complex| complex.r#abstract)
    }

    /// The elements that may appear where `head` is asked for.
    pub fn stand_ins(&self, head: ElementId) -> impl Iterator<Item = ElementId> + use<'a> {
        let element = &self.schema[head];
        (!element.r#abstract)
            .then_some(head)
            .into_iter()
            .chain(element.substitutes.iter().copied())
    }

    /// The type and all that might be given in its place.
    fn family(&self, ty: TypeId) -> Vec<TypeId> {
        let mut family = vec![ty];
        let mut seen = foldhash::HashSet::from_iter([ty]);
        let mut next = 0;
        while let Some(member) = family.get(next) {
            let below = &self.below[member.0 as usize];
            family.extend(below.iter().filter(|&&id| seen.insert(id)));
            next += 1;
        }
        family
    }

    /// The types that `xsi:type` may name on an element.
    pub fn xsi_types(&self, element: &Element) -> Vec<TypeId> {
        let mut family = self.family(element.r#type);
        family.retain(|&ty| !self.is_abstract(ty) && self.may_name(element, ty));
        family
    }

    pub fn may_name(&self, element: &Element, ty: TypeId) -> bool {
        let of_type = self
            .schema
            .complex(element.r#type)
            .map_or_else(Methods::default, |complex| complex.block);
        let mut blocked = element.block;
        blocked.extension |= of_type.extension;
        blocked.restriction |= of_type.restriction;
        self.schema[ty].name.is_some() && self.schema.derives(ty, element.r#type, blocked)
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

    /// Whether leaving a part of a document unchecked could leave a reference without its target.
    pub fn has_cross_references(&self) -> bool {
        self.uses_idrefs || !self.field_ends.is_empty()
    }

    /// The wildcards that check their content, each with its type. Below any of them an element of
    /// any name can appear, and is checked if it is declared.
    pub fn openings(&self) -> Vec<(TypeId, &Node<'a>)> {
        let schema = self.schema;
        let any_type_used = schema
            .elements
            .iter()
            .any(|element| element.r#type == TypeId::ANY_TYPE);
        let types = schema
            .type_ids()
            .filter(|&ty| any_type_used || ty != TypeId::ANY_TYPE);
        let types = types.filter(|&ty| schema.particle(ty).is_some() && !self.is_abstract(ty));
        let leaves = types.flat_map(|ty| self.model(ty).leaves().map(move |leaf| (ty, leaf)));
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
