//! All that the short cut needs to know of one type, in one place.
//!
//! It is worked out when a document first has an element of that type, so unused types cost nothing.

use super::short_cut::{self, ShortCut, ValueCheck};
use super::spellings::Spellings;
use super::{Automaton, Counting, Leaf, Tables, Type};

pub struct Guide {
    /// One for each leaf of the content model.
    pub(crate) children: Spellings<Child>,
    /// For each node of the model, the leaves that take their name next, whatever has been counted.
    pub(crate) expected: Box<[u64]>,
    pub(crate) attributes: Spellings<Attribute>,
}

#[derive(Default)]
pub(crate) struct Child {
    pub(crate) element: u32,
    pub(crate) r#type: u32,
    /// Its leaf in the parent's model, and the node of that.
    pub(crate) leaf: u32,
    pub(crate) node: u32,
    pub(crate) short_cut: ShortCut,
    pub(crate) requires_attributes: bool,
}

impl Child {
    /// As the root, which has no place in a model.
    pub(crate) fn of(tables: &Tables, element: u32) -> Self {
        let r#type = tables.element(element).r#type;
        Self {
            element,
            r#type,
            short_cut: short_cut::of_element(tables, element),
            requires_attributes: tables.r#type(r#type).attribute_index.required > 0,
            ..Self::default()
        }
    }
}

pub(crate) struct Attribute {
    pub(crate) number: u32,
    /// `None` if the engine has to check it.
    pub(crate) check: Option<ValueCheck>,
    pub(crate) is_required: bool,
}

/// The one of the leaves that a model goes to from a node, if no count forbids it.
pub(crate) type Step = fn(&Automaton, u32, &[u32]) -> Option<u32>;

impl Tables {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn guide<'t>(&self, ty: &'t Type, step: Step) -> &'t Guide {
        match ty.guide.get() {
            Some(guide) => guide,
            None => self.new_guide(ty, step),
        }
    }

    #[cold]
    fn new_guide<'t>(&self, ty: &'t Type, step: Step) -> &'t Guide {
        ty.guide
            .get_or_init(|| Box::new(Guide::new(self, ty, step)))
    }
}

impl Guide {
    fn new(tables: &Tables, ty: &Type, step: Step) -> Self {
        let name = |id| {
            let (namespace, local) = &tables.names[id as usize];
            (*namespace, &**local)
        };
        let child = |(leaf, number): (&Leaf, u32)| {
            let Some(id) = leaf.element() else {
                return ((0, ""), Child::default());
            };
            let child = Child {
                leaf: number,
                node: leaf.node,
                ..Child::of(tables, id)
            };
            (name(tables.element(id).name), child)
        };
        let attributes = ty.attributes.iter().zip(0..).map(|(own, number)| {
            let attribute = Attribute {
                number,
                check: short_cut::of_attribute(&tables.simple, own),
                is_required: own.required,
            };
            (name(own.name), attribute)
        });
        Self {
            children: Spellings::new(ty.model.leaves().iter().zip(0..).map(child)),
            expected: expected_leaves(tables, &ty.model.automaton, step),
            attributes: Spellings::new(attributes),
        }
    }
}

fn expected_leaves(tables: &Tables, model: &Automaton, step: Step) -> Box<[u64]> {
    let mut expected = vec![0; model.nodes.len()];
    if !matches!(model.counting, Counting::Nothing | Counting::Leaves) {
        return expected.into();
    }
    for (leaf, number) in model.leaves.iter().zip(0..u64::BITS) {
        let namesakes = leaf.element().and_then(|id| {
            let (namespace, local) = &tables.names[tables.element(id).name as usize];
            model.named.get(*namespace, local)
        });
        let Some(namesakes) = namesakes.filter(|_| !model.nodes[leaf.node as usize].counted) else {
            continue;
        };
        for ((node, leaves), from) in model.nodes.iter().zip(&mut expected).zip(0..) {
            if node.min <= 1 && step(model, from, namesakes.leaves()) == Some(number) {
                *leaves |= 1 << number;
            }
        }
    }
    expected.into()
}
