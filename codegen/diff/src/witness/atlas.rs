//! Where each component of a schema can appear, and how small its smallest instance is.

use std::collections::VecDeque;

use foldhash::HashMap;
use xsdc_compiler::model::{Compositor, ElementId, Name, TypeId};

use super::Place;
use crate::content::{Kind, Node};
use crate::side::Side;

/// The size of what has no finite instance.
pub(super) const ENDLESS: u64 = u64::MAX;
/// How deep a made-up instance, or the route to it, may go.
pub(super) const MAX_DEPTH: usize = 64;
const MAX_ROUTES: usize = 4;
/// How often one type may be passed through in a search for routes.
const MAX_VISITS: usize = 3;

/// One level of a route, from the inside out.
#[derive(Clone, Copy)]
pub(super) enum Link<'a> {
    /// The value is that of an attribute of a type.
    Attribute(TypeId, &'a Name),
    /// The value is the content of a complex type.
    Content(TypeId),
    /// What has been built is the inside of an element, with this `xsi:type`.
    Element(ElementId, Option<TypeId>),
    /// The element is a child of a type, at a leaf of its model.
    Child(TypeId, &'a Node<'a>),
    /// What has been built is validated by itself, as a named type.
    Part(TypeId),
}

pub(super) struct Atlas<'a> {
    pub side: &'a Side<'a>,
    /// What holds each thing directly. A simple type that is part of another needs no link.
    holders: HashMap<Place, Vec<(Option<Link<'a>>, Place)>>,
    sizes: Vec<u64>,
}

impl<'a> Atlas<'a> {
    pub fn new(side: &'a Side<'a>) -> Self {
        let sizes = vec![ENDLESS; side.schema.types.len()];
        let mut atlas = Self {
            side,
            holders: HashMap::default(),
            sizes,
        };
        atlas.find_holders();
        atlas.find_sizes();
        atlas
    }

    fn find_holders(&mut self) {
        let (side, schema) = (self.side, self.side.schema);
        let mut add =
            |held, link, holder| self.holders.entry(held).or_default().push((link, holder));
        for id in schema.element_ids().filter(|&id| !schema[id].r#abstract) {
            add(
                Place::Type(schema[id].r#type),
                Some(Link::Element(id, None)),
                Place::Element(id),
            );
        }
        for ty in schema.type_ids().filter(|&ty| !side.is_abstract(ty)) {
            let holder = Place::Type(ty);
            side.parts(ty)
                .iter()
                .for_each(|&part| add(Place::Type(part), None, holder));
            let Some(complex) = schema.complex(ty) else {
                continue;
            };
            if let Some(content) = schema.value_type(ty) {
                add(Place::Type(content), Some(Link::Content(ty)), holder);
            }
            let declared = complex.attributes.iter().map(|used| used.attribute);
            let admitted = complex.attribute_wildcard.iter().flat_map(|any| {
                side.attributes
                    .iter()
                    .filter(|(name, _)| any.namespaces.allows(&name.namespace))
                    .map(|(_, &id)| id)
            });
            for attribute in declared.chain(admitted).map(|id| &schema[id]) {
                add(
                    Place::Type(attribute.r#type),
                    Some(Link::Attribute(ty, &attribute.name)),
                    holder,
                );
            }
            for leaf in side.model(ty).leaves() {
                let Kind::Element(head) = leaf.kind else {
                    continue;
                };
                side.stand_ins(head)
                    .for_each(|id| add(Place::Element(id), Some(Link::Child(ty, leaf)), holder));
            }
        }
    }

    fn find_sizes(&mut self) {
        // Each round settles at least one more level.
        for _ in 0..MAX_DEPTH {
            let mut changed = false;
            for ty in self.side.schema.type_ids() {
                let size = self.size(self.side.model(ty));
                changed |= std::mem::replace(&mut self.sizes[ty.0 as usize], size) != size;
            }
            if !changed {
                break;
            }
        }
    }

    /// The elements in the smallest match of a particle.
    pub fn size(&self, node: &Node<'a>) -> u64 {
        if node.can_be_empty() {
            0
        } else {
            self.size_once(node).saturating_mul(node.min)
        }
    }

    pub fn size_once(&self, node: &Node<'a>) -> u64 {
        let sizes = node.children.iter().map(|child| self.size(child));
        match node.kind {
            Kind::Element(head) => self
                .side
                .stand_ins(head)
                .map(|id| self.element_size(id))
                .min()
                .unwrap_or(ENDLESS),
            // Declared elements make plainer documents.
            Kind::Wildcard(_) => 3,
            Kind::Group(Compositor::Choice) => sizes.min().unwrap_or(ENDLESS),
            Kind::Group(_) => sizes.fold(0, u64::saturating_add),
        }
    }

    pub fn element_size(&self, id: ElementId) -> u64 {
        self.plain_type(id)
            .map_or(ENDLESS, |ty| self.sizes[ty.0 as usize].saturating_add(1))
    }

    /// The declared type, or if that is abstract the smallest that may stand for it.
    pub fn plain_type(&self, id: ElementId) -> Option<TypeId> {
        let element = &self.side.schema[id];
        match self.side.is_abstract(element.r#type) {
            true => self
                .side
                .xsi_types(element)
                .into_iter()
                .min_by_key(|ty| self.sizes[ty.0 as usize]),
            false => Some(element.r#type),
        }
    }

    /// Short ways from a place out to a root: whole documents first, then parts.
    pub fn routes(&self, start: Place) -> Vec<Vec<Link<'a>>> {
        let schema = self.side.schema;
        let (mut documents, mut parts) = (Vec::new(), Vec::new());
        let mut visits: HashMap<Place, usize> = HashMap::default();
        // Routes through `xsi:type` wait until the plain ones have been tried.
        let (mut plain, mut typed) = (VecDeque::from([(start, Vec::new())]), VecDeque::new());
        while let Some((place, route)) = plain.pop_front().or_else(|| typed.pop_front()) {
            let visited = visits.entry(place).or_default();
            *visited += 1;
            if documents.len() == MAX_ROUTES {
                break;
            } else if *visited > MAX_VISITS || route.len() > 2 * MAX_DEPTH {
                continue;
            }
            let then =
                |link: Option<Link<'a>>| route.iter().copied().chain(link).collect::<Vec<_>>();
            match place {
                Place::Element(id) if schema[id].global => {
                    documents.push(route);
                    continue;
                }
                Place::Type(ty) if schema[ty].name.is_some() => {
                    parts.push(then(Some(Link::Part(ty))));
                    let takers = self.takers(ty).take(MAX_ROUTES);
                    typed.extend(
                        takers.map(|id| {
                            (Place::Element(id), then(Some(Link::Element(id, Some(ty)))))
                        }),
                    );
                }
                _ => {}
            }
            let holders = self.holders.get(&place).into_iter().flatten();
            plain.extend(
                holders
                    .take(4 * MAX_ROUTES)
                    .map(|&(link, holder)| (holder, then(link))),
            );
        }
        documents.extend(parts.into_iter().take(2));
        documents
    }

    /// The elements on which `xsi:type` may name `ty`.
    pub fn takers(&self, ty: TypeId) -> impl Iterator<Item = ElementId> {
        let bases = self.side.schema.ancestry(ty);
        let holders = bases
            .filter_map(|base| self.holders.get(&Place::Type(base)))
            .flatten();
        holders.filter_map(move |(_, holder)| match *holder {
            Place::Element(id) if self.side.may_name(&self.side.schema[id], ty) => Some(id),
            _ => None,
        })
    }
}
