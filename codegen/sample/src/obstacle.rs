//! Says why an element can have no instance, by following what it requires down to the cause.

use xsdc_compiler::Span;
use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{ElementId, TypeId};

use crate::index::Index;
use crate::roots::Root;
use crate::sizes::{IMPOSSIBLE, MAX_DEPTH, Sizes, has_value};

/// The place of the cause, and the cause in words.
pub(crate) type Obstacle = (Span, String);

pub(crate) fn find(index: &Index<'_>, sizes: &Sizes, root: Root) -> Option<Obstacle> {
    let mut search = Search {
        index,
        sizes,
        around: Vec::new(),
    };
    match root {
        Root::Element(id) => search.element(id),
        Root::Type(ty) if index.is_abstract(ty) => {
            let name = index.schema.describe(ty);
            Some((
                index.schema[ty].span,
                format!("the type {name} is abstract"),
            ))
        }
        Root::Type(ty) => search.r#type(ty),
    }
}

struct Search<'a> {
    index: &'a Index<'a>,
    sizes: &'a Sizes,
    /// The elements that require the one at hand.
    around: Vec<ElementId>,
}

impl Search<'_> {
    fn element(&mut self, id: ElementId) -> Option<Obstacle> {
        (self.sizes.of_element(self.index, id) == IMPOSSIBLE).then_some(())?;
        let element = &self.index.schema[id];
        let cause = match self.sizes.plainest_type(self.index, id) {
            _ if element.r#abstract => "is abstract".to_owned(),
            _ if self.around.contains(&id) => "must contain itself without end".to_owned(),
            _ if self.around.len() >= MAX_DEPTH - 1 => {
                format!("is required more than {MAX_DEPTH} levels deep")
            }
            None => "has an abstract type, and no other type may stand for that".to_owned(),
            Some(ty) => {
                self.around.push(id);
                return self.r#type(ty);
            }
        };
        Some((
            element.span,
            format!("the element `{}` {cause}", element.name.local),
        ))
    }

    fn r#type(&mut self, ty: TypeId) -> Option<Obstacle> {
        let (index, schema) = (self.index, self.index.schema);
        let mut required = index.uses(ty).iter().filter(|used| used.required);
        let attribute = required.find(|used| !has_value(index, used));
        let text = schema
            .value_type(ty)
            .filter(|&text| index.simple.example(text).is_none());
        let Some(barren) = attribute.map(|used| schema[used.attribute].r#type).or(text) else {
            return self.particle(index.model(ty));
        };
        let name = schema.describe(barren);
        Some((
            schema[barren].span,
            format!("no value was found that meets all the facets of {name}"),
        ))
    }

    fn particle(&mut self, node: &Node<'_>) -> Option<Obstacle> {
        (self.sizes.of_particle(self.index, node) == IMPOSSIBLE).then_some(())?;
        let cause = match node.kind {
            Kind::Element(head) => match self.index.schema.stand_ins(head).next() {
                Some(id) => return self.element(id),
                None => {
                    let name = &self.index.schema[head].name.local;
                    format!(
                        "the required element `{name}` is abstract, and no other may stand for it"
                    )
                }
            },
            Kind::Wildcard(_) => "a required wildcard allows no namespace".to_owned(),
            Kind::Group(_) if node.children.is_empty() => {
                "a required choice has no branches".to_owned()
            }
            Kind::Group(_) => return node.children.iter().find_map(|child| self.particle(child)),
        };
        Some((node.span, cause))
    }
}
