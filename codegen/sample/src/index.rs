//! A compiled schema, indexed for the question of what may stand where.

use std::collections::BTreeMap;

use foldhash::HashSet;
use xsdc_compiler::Compiled;
use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{
    AttributeId, AttributeUse, Element, ElementId, Methods, Name, Schema, TypeId, Wildcard,
};

use crate::values::SimpleTypes;

/// A local name and a namespace that no schema is likely to use.
pub const UNDECLARED_NAME: &str = "undeclared";
pub const UNDECLARED_NAMESPACE: &str = "urn:example:other";

pub struct Index<'a> {
    pub compiled: &'a Compiled,
    pub schema: &'a Schema,
    pub simple: SimpleTypes<'a>,
    /// The global elements.
    pub elements: BTreeMap<&'a Name, ElementId>,
    /// The global attributes.
    pub attributes: BTreeMap<&'a Name, AttributeId>,
    /// The named types, built-in ones included.
    pub types: BTreeMap<&'a Name, TypeId>,
    /// For each type, those that derive from it in one step, and its members if it is a union.
    below: Vec<Vec<TypeId>>,
    models: Vec<Node<'a>>,
}

impl<'a> Index<'a> {
    pub fn new(compiled: &'a Compiled) -> Self {
        let (schema, simple) = (&compiled.schema, SimpleTypes::new(compiled));
        let mut below = vec![Vec::new(); schema.types.len()];
        for id in schema.type_ids().filter(|&id| id != TypeId::ANY_TYPE) {
            below[schema[id].base.0 as usize].push(id);
            below[id.0 as usize].extend(simple.members(id));
        }
        let elements = schema.element_ids().filter(|&id| schema[id].global);
        let attributes = schema.attribute_ids().filter(|&id| schema[id].global);
        let named = |id: TypeId| Some((schema[id].name.as_ref()?, id));
        let model = |id| with_counts_moved_in(Node::of_type(schema, id));
        Self {
            compiled,
            schema,
            simple,
            elements: elements.map(|id| (&schema[id].name, id)).collect(),
            attributes: attributes.map(|id| (&schema[id].name, id)).collect(),
            types: schema.type_ids().filter_map(named).collect(),
            below,
            models: schema.type_ids().map(model).collect(),
        }
    }

    /// The content model, which is an empty sequence for a type that has none.
    pub fn model(&self, ty: TypeId) -> &Node<'a> {
        &self.models[ty.0 as usize]
    }

    /// The attributes that a type declares.
    pub fn uses(&self, ty: TypeId) -> &'a [AttributeUse] {
        (self.schema.complex(ty)).map_or(&[], |complex| &complex.attributes)
    }

    pub fn attribute_wildcard(&self, ty: TypeId) -> Option<&'a Wildcard> {
        self.schema.complex(ty)?.attribute_wildcard.as_ref()
    }

    pub fn is_abstract(&self, ty: TypeId) -> bool {
        (self.schema.complex(ty)).is_some_and(|complex| complex.r#abstract)
    }

    /// The type that an element's text is read as. Mixed content is `xs:anySimpleType`.
    pub fn text_type(&self, ty: TypeId) -> TypeId {
        (self.schema.value_type(ty)).unwrap_or(TypeId::ANY_SIMPLE_TYPE)
    }

    /// The type and all that might be given in its place.
    pub fn family(&self, ty: TypeId) -> Vec<TypeId> {
        let mut family = vec![ty];
        let mut seen = HashSet::from_iter([ty]);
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

    /// Whether `xsi:type` on an element may name `ty`, leaving aside that it may be abstract.
    pub fn may_name(&self, element: &Element, ty: TypeId) -> bool {
        let of_type = (self.schema.complex(element.r#type))
            .map_or_else(Methods::default, |complex| complex.block);
        let mut blocked = element.block;
        blocked.extension |= of_type.extension;
        blocked.restriction |= of_type.restriction;
        self.schema[ty].name.is_some() && self.schema.derives(ty, element.r#type, blocked)
    }

    /// A name that a wildcard allows and that nothing declares.
    pub fn undeclared_name(&self, wildcard: &Wildcard) -> Option<Name> {
        let mut namespaces = [UNDECLARED_NAMESPACE]
            .into_iter()
            .chain(distinct_namespaces([wildcard]));
        let namespace = namespaces.find(|namespace| wildcard.namespaces.allows(namespace))?;
        let mut name = Name::new(namespace, UNDECLARED_NAME);
        while self.elements.contains_key(&name)
            || self.attributes.contains_key(&name)
            || !wildcard.allows(&name)
        {
            name.local.push('_');
        }
        Some(name)
    }
}

/// One namespace of each kind that these wildcards tell apart.
pub fn distinct_namespaces<'w>(wildcards: impl IntoIterator<Item = &'w Wildcard>) -> Vec<&'w str> {
    let mut namespaces = vec![UNDECLARED_NAMESPACE, ""];
    for wildcard in wildcards {
        namespaces.extend(wildcard.namespaces.mentioned());
    }
    namespaces.sort_unstable();
    namespaces.dedup();
    namespaces
}

/// Moves the counts of a group onto its only member, so that `(a)*` is the same tree as `a*`.
fn with_counts_moved_in(node: Node<'_>) -> Node<'_> {
    let (bounds, span) = (node.bounds(), node.span);
    let Kind::Group(compositor) = node.kind else {
        return node;
    };
    let mut children = Vec::from_iter(node.children.into_iter().map(with_counts_moved_in));
    let count = children.len();
    match children.pop_if(|only| count == 1 && only.is_once()) {
        None => Node::group(compositor, bounds, children, span),
        Some(only) => match only.kind {
            Kind::Group(inner) => Node::group(inner, bounds, only.children, only.span),
            kind => Node::leaf(kind, bounds, only.span),
        },
    }
}
