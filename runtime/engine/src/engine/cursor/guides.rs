//! Works out the guide for a type when a document first has an element of it, so that unused types
//! cost nothing.

use crate::engine::automaton::uncounted_step;
use crate::tables::guide::{Attribute, Child, Guide};
use crate::tables::{Automaton, Counting, Leaf, Spellings, Tables, Type, short_cut};

impl Tables {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn guide<'t>(&self, ty: &'t Type) -> &'t Guide {
        match ty.guide.get() {
            Some(guide) => guide,
            None => self.new_guide(ty),
        }
    }

    #[cold]
    fn new_guide<'t>(&self, ty: &'t Type) -> &'t Guide {
        ty.guide.get_or_init(|| Box::new(Guide::new(self, ty)))
    }
}

impl Guide {
    fn new(tables: &Tables, ty: &Type) -> Self {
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
            expected: expected_leaves(tables, &ty.model.automaton),
            attributes: Spellings::new(attributes),
        }
    }
}

impl Child {
    /// As the root, which has no place in a model.
    pub(super) fn of(tables: &Tables, element: u32) -> Self {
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

fn expected_leaves(tables: &Tables, model: &Automaton) -> Box<[u64]> {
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
            if node.min <= 1 && uncounted_step(model, from, namesakes.leaves()) == Some(number) {
                *leaves |= 1 << number;
            }
        }
    }
    expected.into()
}
