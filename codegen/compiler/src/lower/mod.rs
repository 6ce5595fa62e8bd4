//! The resolved schema as validation tables.

mod ambiguity;
mod attribution;
mod first_match;

mod particles;

use std::sync::Arc;

use foldhash::HashMap;
use xsdc_engine::condition::Assertions;
use xsdc_engine::simple::SimpleTable;
use xsdc_engine::tables::{self, NameId, Tables};

use crate::content::Node;
use crate::model::{
    AttributeId, ComplexType, Content, Derivation, Element, ElementId, Methods, Name, Process,
    Schema, TypeId, TypeKind, ValueConstraint, Wildcard,
};
use crate::order::{Visit, dependency_order};
use crate::{Diagnostic, conditions, identity};

/// Builds the tables, and reports content models that are ambiguous.
pub fn lower(schema: &Schema, simple: SimpleTable, diagnostics: &mut Vec<Diagnostic>) -> Tables {
    let mut lowering = Lowering {
        schema,
        tables: Tables {
            simple,
            identity: identity::compile(schema, diagnostics),
            ..Tables::default()
        },
        namespaces: HashMap::default(),
        names: HashMap::default(),
        wildcards: HashMap::default(),
    };
    lowering.namespace("");
    lowering.tables.elements = schema
        .element_ids()
        .map(|id| lowering.element(id))
        .collect();
    lowering.tables.types = schema.type_ids().map(|id| lowering.r#type(id)).collect();
    let globals = schema.attribute_ids().filter(|&id| schema[id].global);
    let globals = globals.map(|id| {
        lowering.attribute(
            id,
            [false, schema[id].inheritable],
            schema[id].constraint.as_ref(),
        )
    });
    lowering.tables.global_attributes = globals.collect();

    add_assertions(schema, &mut lowering.tables.types);
    let tables = lowering.tables.indexed();
    ambiguity::report(schema, &tables, diagnostics);
    tables
}

/// Gives each complex type its own assertions after those of its base.
fn add_assertions(schema: &Schema, types: &mut [tables::Type]) {
    let base = |item: usize| schema.types[item].base.0 as usize;
    for Visit { item, .. } in dependency_order(types.len(), |item| vec![base(item)]) {
        if let TypeKind::Complex(complex) = &schema.types[item].kind {
            let (inherited, own) = (
                types[base(item)].assertions.as_deref(),
                conditions::lower_all(&complex.assertions),
            );
            types[item].assertions = Assertions::new(inherited, own).map(Box::new);
        }
    }
}

struct Lowering<'a> {
    schema: &'a Schema,
    tables: Tables,
    namespaces: HashMap<&'a str, u32>,
    names: HashMap<(u32, &'a str), NameId>,
    wildcards: HashMap<tables::Wildcard, u32>,
}

/// The place of the item that `list` has under `key`, added by `make` if it is new.
fn intern<K: std::hash::Hash + Eq, T>(
    places: &mut HashMap<K, u32>,
    key: K,
    list: &mut Vec<T>,
    make: impl FnOnce(&K) -> T,
) -> u32 {
    *places.entry(key).or_insert_with_key(|key| {
        list.push(make(key));
        list.len() as u32 - 1
    })
}

fn methods(methods: Methods) -> tables::Methods {
    tables::Methods::new(methods.extension, methods.restriction)
}

impl<'a> Lowering<'a> {
    fn namespace(&mut self, namespace: &'a str) -> u32 {
        let list = &mut self.tables.namespaces;
        intern(&mut self.namespaces, namespace, list, |&own| own.into())
    }

    fn name(&mut self, name: &'a Name) -> NameId {
        let key = (self.namespace(&name.namespace), name.local.as_str());
        let make = |&(namespace, local): &(u32, &str)| (namespace, Arc::from(local));
        intern(&mut self.names, key, &mut self.tables.names, make)
    }

    fn wildcard(&mut self, wildcard: &'a Wildcard) -> u32 {
        let mentioned = wildcard.namespaces.mentioned();
        let mut namespaces: Vec<_> = mentioned.map(|own| self.namespace(own)).collect();
        namespaces.sort_unstable();
        namespaces.dedup();
        let process = match wildcard.process {
            Process::Skip => tables::Process::Skip,
            Process::Lax => tables::Process::Lax,
            Process::Strict => tables::Process::Strict,
        };
        let key = tables::Wildcard {
            negated: wildcard.namespaces.is_negated(),
            namespaces,
            process,
            excluded: tables::Excluded {
                names: wildcard
                    .excluded
                    .names
                    .iter()
                    .map(|name| self.name(name))
                    .collect(),
                defined: wildcard.excluded.defined,
                siblings: wildcard.excluded.siblings,
            },
        };
        intern(
            &mut self.wildcards,
            key,
            &mut self.tables.wildcards,
            Clone::clone,
        )
    }

    /// The heads above an element that following each first head does not lead to.
    fn other_heads(&self, id: ElementId) -> Vec<u32> {
        if !self.schema.version.is_1_1() {
            return Vec::new();
        }
        let first = |id: &ElementId| self.schema[*id].substitution_heads.first().copied();
        let firsts: Vec<_> = std::iter::successors(first(&id), first).collect();
        let heads = self.schema.all_heads(id).into_iter();
        heads
            .filter(|head| !firsts.contains(head))
            .map(|head| head.0)
            .collect()
    }

    fn element(&mut self, id: ElementId) -> tables::Element {
        let element: &'a Element = &self.schema[id];
        let mut substitutes: Vec<u32> = element.substitutes.iter().map(|id| id.0).collect();
        substitutes.sort_unstable();
        let value_type = match &self.schema[element.r#type].kind {
            TypeKind::Complex(ComplexType {
                content: Content::Simple(simple),
                ..
            }) => *simple,
            _ => element.r#type,
        };
        tables::Element {
            name: self.name(&element.name),
            r#type: element.r#type.0,
            global: element.global,
            nillable: element.nillable,
            r#abstract: element.r#abstract,
            block: methods(element.block),
            constraint: element
                .constraint
                .as_ref()
                .map(|own| self.constraint(own, value_type)),
            head: element.substitution_heads.first().map(|id| id.0),
            other_heads: self.other_heads(id),
            alternatives: Vec::from_iter(element.alternatives.iter().map(|own| {
                tables::Alternative {
                    test: own
                        .test
                        .as_ref()
                        .map(|test| conditions::lower(test, &own.docs)),
                    r#type: own.r#type.0,
                }
            })),
            substitutes,
        }
    }

    fn constraint(&self, constraint: &ValueConstraint, ty: TypeId) -> Box<tables::Constraint> {
        let value = &constraint.value;
        let is_used = |(prefix, _): &&(String, String)| match prefix.as_str() {
            "" => self.tables.simple.uses_prefixes(ty.0),
            prefix => value.text.contains(&format!("{prefix}:")),
        };
        Box::new(tables::Constraint {
            fixed: constraint.fixed,
            text: value.text.clone(),
            namespaces: value.namespaces.iter().filter(is_used).cloned().collect(),
        })
    }

    fn attribute(
        &mut self,
        id: AttributeId,
        [required, inheritable]: [bool; 2],
        constraint: Option<&ValueConstraint>,
    ) -> tables::AttributeUse {
        let declaration = &self.schema[id];
        tables::AttributeUse {
            name: self.name(&declaration.name),
            r#type: declaration.r#type.0,
            required,
            inheritable,
            constraint: constraint.map(|own| self.constraint(own, declaration.r#type)),
        }
    }

    fn r#type(&mut self, id: TypeId) -> tables::Type {
        let ty = &self.schema[id];
        let extends = ty.derivation == Derivation::Extension;
        let mut lowered = tables::Type {
            name: ty.name.as_ref().map(|name| self.name(name)),
            base: ty.base.0,
            method: tables::Methods::new(extends, !extends),
            block: tables::Methods::default(),
            r#abstract: false,

            content: tables::Content::Value(id.0),
            model: tables::Model::default(),
            attributes: Vec::new(),
            attribute_wildcard: None,
            attribute_index: Default::default(),
            guide: Default::default(),
            assertions: None,
        };
        if let TypeKind::Complex(complex) = &ty.kind {
            self.complex_type(complex, &mut lowered);
        }
        lowered
    }

    fn complex_type(&mut self, ty: &'a ComplexType, lowered: &mut tables::Type) {
        lowered.block = methods(ty.block);
        lowered.model.open = ty.open_content.as_ref().map(|open| tables::OpenContent {
            is_suffix: open.is_suffix,
            wildcard: self.wildcard(&open.wildcard),
        });
        lowered.r#abstract = ty.r#abstract;
        let uses = ty.attributes.iter();
        let uses = uses.map(|own| {
            self.attribute(
                own.attribute,
                [own.required, own.inheritable],
                own.constraint.as_ref(),
            )
        });
        lowered.attributes = uses.collect();
        lowered.attribute_wildcard = ty.attribute_wildcard.as_ref().map(|own| self.wildcard(own));
        lowered.content = match &ty.content {
            Content::Empty => tables::Content::Empty,
            Content::Simple(simple) => tables::Content::Value(simple.0),
            Content::Elements { particle, mixed } => {
                let model = Node::new(self.schema, particle);
                lowered.model.particles = self.particles(&model);
                if *mixed {
                    tables::Content::Mixed
                } else {
                    tables::Content::Elements
                }
            }
        };
    }
}
