//! Substitution groups: inherited types, and who may stand for whom.

use super::Resolver;
use crate::model::ElementId;
use crate::order::dependency_order;

impl Resolver<'_> {
    pub(super) fn finish_substitution_groups(&mut self) {
        let elements = &self.schema.elements;
        let mut depths = vec![0; elements.len()];
        let heads = |item: usize| {
            Vec::from_iter(elements[item].substitution_head.map(|head| head.0 as usize))
        };
        let mut members = Vec::new();
        for visit in dependency_order(elements.len(), heads) {
            let id = ElementId(visit.item as u32);
            let Some(head) = self.schema[id].substitution_head else {
                continue;
            };
            let depth = depths[head.0 as usize] + 1;
            let cycle = (
                "e-props-correct.6",
                "this element is in its own substitution group",
            );
            if !self.check_dependency(&visit, depth, self.schema[id].span, cycle) {
                self.schema[id].substitution_head = None;
                continue;
            }
            depths[visit.item] = depth;
            members.push(id);
            if self.untyped_members.binary_search(&id).is_ok() {
                self.schema[id].r#type = self.schema[head].r#type;
            }
        }
        members.sort_by_key(|&id| &self.schema[id].name);
        members.retain(|&id| self.schema[id].global && !self.schema[id].r#abstract);
        for member in members {
            for head in self.schema.heads_of(member) {
                self.schema[head].substitutes.push(member);
            }
        }
    }
}
