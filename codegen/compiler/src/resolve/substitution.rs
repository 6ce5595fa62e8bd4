//! Substitution groups: inherited types, and who may stand for whom.

use super::Resolver;
use crate::model::ElementId;
use crate::order::dependency_order;

impl Resolver<'_> {
    pub(super) fn finish_substitution_groups(&mut self) {
        let elements = &self.schema.elements;
        let mut depths = vec![0; elements.len()];
        let heads = |item: usize| {
            Vec::from_iter(
                elements[item]
                    .substitution_heads
                    .iter()
                    .map(|head| head.0 as usize),
            )
        };
        let mut members = Vec::new();
        for visit in dependency_order(elements.len(), heads) {
            let id = ElementId(visit.item as u32);
            let heads = &self.schema[id].substitution_heads;
            let Some(&head) = heads.first() else {
                continue;
            };
            let depth = heads
                .iter()
                .fold(0, |depth, head| depth.max(depths[head.0 as usize] + 1));
            let cycle = (
                "e-props-correct.6",
                "this element is in its own substitution group",
            );
            if !self.check_dependency(&visit, depth, self.schema[id].span, cycle) {
                self.schema[id].substitution_heads.clear();
                continue;
            }
            depths[visit.item] = depth;
            members.push(id);
            if self.untyped_members.binary_search(&id).is_ok() {
                self.schema[id].r#type = self.schema[head].r#type;
            }
        }
        members.sort_by_key(|&id| &self.schema[id].name);
        let keeps_abstract = self.schema.version.is_1_1();
        members.retain(|&id| {
            self.schema[id].global && (keeps_abstract || !self.schema[id].r#abstract)
        });
        for member in members {
            // With several heads each, the depth no longer bounds how many are above a member.
            if keeps_abstract
                && !self.count_parts(
                    self.schema.all_heads(member).len(),
                    self.schema[member].span,
                )
            {
                return self
                    .schema
                    .elements
                    .iter_mut()
                    .for_each(|own| own.substitution_heads.clear());
            }
            for head in self.schema.heads_of(member) {
                self.schema[head].substitutes.push(member);
            }
        }
    }
}
