//! The ways from a component of a schema out to the root of a document.

use std::collections::VecDeque;

use foldhash::HashMap;
use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{ElementId, Name, TypeId};
use xsdc_sample::internal::Index;

use super::candidate::Place;

/// The most steps in a route. Each level of a document takes two.
const MAX_STEPS: usize = 128;
const MAX_ROUTES: usize = 4;
/// How often one type may be passed through in a search for routes.
const MAX_VISITS: usize = 3;

/// One level of a route, from the inside out.
#[derive(Clone, Copy)]
pub(super) enum Enclosure<'a> {
    /// The value is that of an attribute of a type.
    Attribute(TypeId, &'a Name),
    /// The value is the content of a complex type.
    Content(TypeId),
    /// What has been built is the inside of an element, which has this type.
    Element(ElementId, TypeId),
    /// The element is a child of a type, at a leaf of its model.
    Child(TypeId, &'a Node<'a>),
    /// What has been built is validated by itself, as a named type.
    Part(TypeId),
}

pub(super) struct Routes<'a> {
    index: &'a Index<'a>,
    /// What holds each thing directly. A simple type that is part of another needs no link.
    holders: HashMap<Place, Vec<(Option<Enclosure<'a>>, Place)>>,
}

impl<'a> Routes<'a> {
    pub fn new(index: &'a Index<'a>) -> Self {
        let mut routes = Self {
            index,
            holders: HashMap::default(),
        };
        routes.find_holders();
        routes
    }

    fn find_holders(&mut self) {
        let (index, schema) = (self.index, self.index.schema);
        let mut add = |held, enclosure, holder| {
            self.holders
                .entry(held)
                .or_default()
                .push((enclosure, holder))
        };
        for id in schema.element_ids().filter(|&id| !schema[id].r#abstract) {
            add(
                Place::Type(schema[id].r#type),
                Some(Enclosure::Element(id, schema[id].r#type)),
                Place::Element(id),
            );
        }
        for ty in schema.type_ids().filter(|&ty| !index.is_abstract(ty)) {
            let holder = Place::Type(ty);
            index
                .simple
                .parts(ty)
                .iter()
                .for_each(|&part| add(Place::Type(part), None, holder));
            let Some(complex) = schema.complex(ty) else {
                continue;
            };
            if let Some(content) = schema.value_type(ty) {
                add(Place::Type(content), Some(Enclosure::Content(ty)), holder);
            }
            let declared = complex.attributes.iter().map(|used| used.attribute);
            let admitted = complex.attribute_wildcard.iter().flat_map(|any| {
                index
                    .attributes
                    .iter()
                    .filter(|(name, _)| any.namespaces.allows(&name.namespace))
                    .map(|(_, &id)| id)
            });
            for attribute in declared.chain(admitted).map(|id| &schema[id]) {
                add(
                    Place::Type(attribute.r#type),
                    Some(Enclosure::Attribute(ty, &attribute.name)),
                    holder,
                );
            }
            for leaf in index.model(ty).leaves() {
                let Kind::Element(head) = leaf.kind else {
                    continue;
                };
                index.schema.stand_ins(head).for_each(|id| {
                    add(Place::Element(id), Some(Enclosure::Child(ty, leaf)), holder)
                });
            }
        }
    }

    /// Short ways from a place out to a root: whole documents first, then parts.
    pub fn to_root(&self, start: Place) -> Vec<Vec<Enclosure<'a>>> {
        let schema = self.index.schema;
        let (mut documents, mut parts) = (Vec::new(), Vec::new());
        let mut visits: HashMap<Place, usize> = HashMap::default();
        // Routes through `xsi:type` wait until the plain ones have been tried.
        let (mut plain, mut typed) = (VecDeque::from([(start, Vec::new())]), VecDeque::new());
        while let Some((place, route)) = plain.pop_front().or_else(|| typed.pop_front()) {
            let visited = visits.entry(place).or_default();
            *visited += 1;
            if documents.len() == MAX_ROUTES {
                break;
            } else if *visited > MAX_VISITS || route.len() > MAX_STEPS {
                continue;
            }
            let then = |enclosure: Option<Enclosure<'a>>| {
                route.iter().copied().chain(enclosure).collect::<Vec<_>>()
            };
            match place {
                Place::Element(id) if schema[id].global => {
                    documents.push(route);
                    continue;
                }
                Place::Type(ty) if schema[ty].name.is_some() => {
                    parts.push(then(Some(Enclosure::Part(ty))));
                    let elements_that_may_name = self.elements_that_may_name(ty).take(MAX_ROUTES);
                    typed
                        .extend(elements_that_may_name.map(|id| {
                            (Place::Element(id), then(Some(Enclosure::Element(id, ty))))
                        }));
                }
                _ => {}
            }
            let holders = self.holders.get(&place).into_iter().flatten();
            plain.extend(
                holders
                    .take(4 * MAX_ROUTES)
                    .map(|&(enclosure, holder)| (holder, then(enclosure))),
            );
        }
        documents.extend(parts.into_iter().take(2));
        documents
    }

    /// The elements on which `xsi:type` may name `ty`.
    pub fn elements_that_may_name(&self, ty: TypeId) -> impl Iterator<Item = ElementId> {
        let bases = self.index.schema.ancestry(ty);
        let holders = bases
            .filter_map(|base| self.holders.get(&Place::Type(base)))
            .flatten();
        holders.filter_map(move |(_, holder)| match *holder {
            Place::Element(id) if self.index.may_name(&self.index.schema[id], ty) => Some(id),
            _ => None,
        })
    }
}
