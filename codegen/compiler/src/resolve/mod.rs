//! From schema documents to the resolved [`Schema`].
//!
//! Every global name gets its id first, so translating one definition never descends into another.
//! What depends on other definitions is then finished in dependency order, with cycles and chains
//! that are too long cut on the way. Whatever fails is reported and leaves a well-formed model.

mod attributes;
mod built_in;
mod complex;
mod documents;
mod elements;
mod emptied;
mod finish;
mod inherit;
mod operations;
mod overrides;
mod particles;
mod redefine;
mod references;
mod scope;
mod simple;
mod substitution;
mod symbol_space;
mod symbols;
mod wildcards;

use foldhash::HashMap;

use self::attributes::AttributesDraft;
use self::complex::ComplexDraft;
use self::documents::{Documents, Unit};
pub use self::emptied::EMPTY_SCHEMA;
use self::scope::Scope;
use self::symbols::{Definition, Symbols};
use crate::input::Loader;
use crate::model::{AttributeId, ElementId, GroupId, IdentityId, Schema, TypeId};
use crate::service::Services;
use crate::syntax::{Node, Reference, Tag};
use crate::{Diagnostic, Limits, Sources, Span};

/// Loads everything that the loader's roots name, and resolves it into one schema. What `services`
/// cannot do with that schema is taken out of them.
pub fn resolve(
    loader: &mut Loader,
    services: &mut Services,
    diagnostics: &mut Vec<Diagnostic>,
) -> Schema {
    let mut documents = Documents::load(loader, diagnostics);
    let wrappers = operations::fit(services, &documents.units, loader.version);
    if loader.with_operations {
        documents.units.extend(wrappers);
    }
    let mut resolver = Resolver {
        schema: built_in::empty_schema(loader.version),
        documents: &documents,
        limits: loader.limits(),
        sources: loader.sources(),
        diagnostics,
        symbols: Symbols::default(),
        complex_drafts: HashMap::default(),
        attribute_drafts: Vec::new(),
        untyped_members: Vec::new(),
        key_references: Vec::new(),
        shared_constraints: Vec::new(),
        default_attributes: HashMap::default(),
        unresolved_type: None,
        parts: 0,
    };
    let definitions = resolver.declare_globals();
    resolver.find_default_attributes();
    for definition in definitions {
        resolver.translate(&definition);
    }
    resolver.finish();
    resolver.schema.prefixes = documents.prefixes();
    resolver.schema
}

struct Resolver<'a> {
    schema: Schema,
    documents: &'a Documents,
    limits: &'a Limits,
    sources: &'a Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
    symbols: Symbols<'a>,
    /// The own definition of each complex type, kept until its base is finished.
    complex_drafts: HashMap<TypeId, ComplexDraft>,
    /// The same for each of the schema's attribute groups.
    attribute_drafts: Vec<AttributesDraft>,
    /// Elements that take the type of their substitution group's head, sorted.
    untyped_members: Vec<ElementId>,
    /// Keys can be declared anywhere, so references to them wait until all are known.
    key_references: Vec<(IdentityId, Scope<'a>, Reference<'a>)>,
    /// The same for identity constraints that an element takes over with `ref`.
    shared_constraints: Vec<(ElementId, Scope<'a>, &'a Node)>,
    /// The attribute group that a document adds to each of its complex types.
    default_attributes: HashMap<*const Unit, usize>,
    /// Stands for every type that could not be found.
    unresolved_type: Option<TypeId>,
    /// The particles, attributes and union members so far, with all references expanded.
    parts: usize,
}

impl<'a> Resolver<'a> {
    fn error(&mut self, rule: &'static str, span: Span, message: impl Into<String>) {
        self.diagnostics
            .push(Diagnostic::error(rule, span, message));
    }

    fn translate(&mut self, definition: &Definition<'a>) {
        let &Definition { id, node, scope } = definition;
        match node.tag {
            Tag::GlobalElement => self.global_element(ElementId(id), node, scope),
            Tag::GlobalAttribute => self.define_attribute(AttributeId(id), node, scope),
            Tag::GlobalComplexType => self.define_complex_type(TypeId(id), node, scope),
            Tag::GlobalSimpleType => self.define_simple_type(TypeId(id), node, scope),
            Tag::Group => self.named_group(GroupId(id), node, scope),
            Tag::AttributeGroup => {
                self.attribute_drafts[id as usize] = self.attributes(node, scope)
            }
            _ => {}
        }
    }
}

/// Appends a component and returns its place.
fn push<T>(components: &mut Vec<T>, component: T) -> u32 {
    components.push(component);
    components.len() as u32 - 1
}
