//! How large the smallest instance of each type is, counted in elements and attributes.
//!
//! Choosing the smallest at every step ends any recursion, and avoids what has no instance at all.

use foldhash::HashMap;
use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{AttributeUse, Compositor, ElementId, Process, TypeId, Wildcard};

use crate::index::Index;

/// The size of what has no instance.
pub const IMPOSSIBLE: u64 = u64::MAX;
/// The size of what is valid but shows a reader nothing, so that it is written only where it must
/// be: an undeclared element with an `xsi:type`, under a strict wildcard.
pub const LAST_RESORT: u64 = 1 << 32;
/// How deep required elements may nest. It is the default limit on the depth of documents.
pub const MAX_DEPTH: usize = 256;

pub struct Sizes {
    /// For each type, the size of its attributes and content.
    of_types: Vec<u64>,
    /// For each element with an abstract type or with alternatives, the types that it may have.
    concrete_types: HashMap<ElementId, Vec<TypeId>>,
    /// For each namespace, its smallest global element.
    smallest_globals: Vec<(u64, ElementId)>,
}

impl Sizes {
    pub fn new(index: &Index<'_>) -> Self {
        let schema = index.schema;
        let abstract_typed =
            (schema.element_ids()).filter(|&id| index.is_abstract(schema[id].r#type));
        let mut sizes = Self {
            of_types: vec![IMPOSSIBLE; schema.types.len()],
            concrete_types: (abstract_typed.map(|id| (id, index.xsi_types(&schema[id])))).collect(),
            smallest_globals: Vec::new(),
        };
        for id in schema
            .element_ids()
            .filter(|&id| !schema[id].alternatives.is_empty())
        {
            let types = schema[id]
                .selectable_types()
                .filter(|&ty| !index.is_abstract(ty));
            sizes.concrete_types.insert(id, types.collect());
        }
        // Each round settles at least one more level.
        for _ in 0..MAX_DEPTH {
            let globals = sizes.smallest_of_each_namespace(index);
            sizes.smallest_globals = globals;
            let mut changed = false;
            for ty in schema.type_ids() {
                let size = of_attributes(index, ty).saturating_add(sizes.of_content(index, ty));
                changed |= std::mem::replace(&mut sizes.of_types[ty.0 as usize], size) != size;
            }
            if !changed {
                break;
            }
        }
        sizes
    }

    fn smallest_of_each_namespace(&self, index: &Index<'_>) -> Vec<(u64, ElementId)> {
        let globals = Vec::from_iter(index.elements.iter());
        let namespaces = globals.chunk_by(|one, other| one.0.namespace == other.0.namespace);
        let sized = |&(_, &id): &(_, &ElementId)| (self.of_element(index, id), id);
        namespaces
            .flat_map(|all| all.iter().map(sized).min())
            .collect()
    }

    fn of_content(&self, index: &Index<'_>, ty: TypeId) -> u64 {
        match index.schema.value_type(ty) {
            Some(value) => index.simple.example(value).map_or(IMPOSSIBLE, |_| 0),
            None => self.of_particle(index, index.model(ty)),
        }
    }

    pub(crate) fn of_type(&self, ty: TypeId) -> u64 {
        self.of_types[ty.0 as usize]
    }

    pub(crate) fn of_particle(&self, index: &Index<'_>, node: &Node<'_>) -> u64 {
        match node.can_be_empty() {
            true => 0,
            false => self.of_occurrence(index, node).saturating_mul(node.min),
        }
    }

    /// The size of a single occurrence of a particle.
    pub(crate) fn of_occurrence(&self, index: &Index<'_>, node: &Node<'_>) -> u64 {
        let members = node.children.iter().map(|it| self.of_particle(index, it));
        let smallest = match node.kind {
            Kind::Element(head) => (index
                .schema
                .stand_ins(head)
                .map(|id| self.of_element(index, id)))
            .min(),
            Kind::Wildcard(any) => self.of_wildcard(index, any),
            Kind::Group(Compositor::Choice) => members.min(),
            Kind::Group(_) => Some(members.fold(0, u64::saturating_add)),
        };
        smallest.unwrap_or(IMPOSSIBLE)
    }

    fn of_wildcard(&self, index: &Index<'_>, wildcard: &Wildcard) -> Option<u64> {
        index.undeclared_name(wildcard)?;
        // An undeclared element counts for more than it is, since declared ones show more.
        if wildcard.process != Process::Strict {
            return Some(3);
        }
        let allows =
            |&&(_, id): &&(u64, ElementId)| wildcard.admits(&index.schema[id].name, true, false);
        let declared = self.smallest_globals.iter().filter(allows);
        Some(declared.fold(LAST_RESORT, |least, &(size, _)| least.min(size)))
    }

    pub(crate) fn of_element(&self, index: &Index<'_>, id: ElementId) -> u64 {
        let size = |ty| {
            self.of_type(ty)
                .min(of_nil(index, id, ty))
                .saturating_add(1)
        };
        match index.schema[id].r#abstract {
            true => IMPOSSIBLE,
            false => self.plainest_type(index, id).map_or(IMPOSSIBLE, size),
        }
    }

    pub(crate) fn concrete_types(&self, id: ElementId) -> &[TypeId] {
        self.concrete_types.get(&id).map_or(&[], Vec::as_slice)
    }

    /// An element's declared type or, if that is abstract, the smallest that may stand for it.
    pub fn plainest_type(&self, index: &Index<'_>, id: ElementId) -> Option<TypeId> {
        let size = |&ty: &TypeId| self.of_type(ty).min(of_nil(index, id, ty));
        match self.concrete_types.get(&id) {
            Some(types) => types.iter().copied().min_by_key(size),
            None => Some(index.schema[id].r#type),
        }
    }
}

/// The size of an element's attributes if it is nil. Content is preferred unless it is very large.
pub(crate) fn of_nil(index: &Index<'_>, id: ElementId, ty: TypeId) -> u64 {
    const RELUCTANCE: u64 = 1000;
    let element = &index.schema[id];
    match element.nillable && element.constraint.as_ref().is_none_or(|it| !it.fixed) {
        true => of_attributes(index, ty).saturating_add(RELUCTANCE),
        false => IMPOSSIBLE,
    }
}

fn of_attributes(index: &Index<'_>, ty: TypeId) -> u64 {
    let required = index.uses(ty).iter().filter(|used| used.required);
    let size = |used| {
        if has_value(index, used) {
            1
        } else {
            IMPOSSIBLE
        }
    };
    required.map(size).fold(0, u64::saturating_add)
}

pub(crate) fn has_value(index: &Index<'_>, used: &AttributeUse) -> bool {
    let ty = index.schema[used.attribute].r#type;
    used.constraint.is_some() || index.simple.example(ty).is_some()
}
