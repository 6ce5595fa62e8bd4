//! The enum for an element whose type depends on its attributes.

use std::collections::HashSet;

use xsdc_compiler::model::{Alternative, ElementId, TypeId};

use super::lineage::is_abstract;
use super::origins::alternative_name;
use super::planner::{Planner, Subject};
use super::spelling::{Case, Words};
use super::summaries::expression;
use super::{ItemId, Member, Naming, Occurs, Shape, Slot, Source, Ty, docs};

impl Planner<'_> {
    pub fn alternatives_of(&mut self, id: ElementId) -> Ty {
        if let Some(&item) = self.planned.get(&Subject::Alternatives(id)) {
            return Ty::Item(item);
        }
        let (element, origin) = (&self.schema[id], self.origins.of_element(id));
        let candidates = [
            origin.words.and("alternative"),
            origin.words.and("alternative type"),
        ];
        let naming = Naming::invented(
            format!("alternatives of {}", origin.key),
            &candidates,
            Case::Pascal,
        );
        let summary = format!(
            "What the element {} holds. Its attributes select the variant by the first test that is true, and writing refuses any other.",
            docs::code(&element.name.local)
        );
        Ty::Item(self.enqueue(
            Subject::Alternatives(id),
            naming,
            origin.namespace,
            vec![summary],
            element.span,
        ))
    }

    /// The types that the element can have: those that its alternatives select, and then those that
    /// `xsi:type` can put in their place.
    pub fn alternative_types(&self, id: ElementId) -> Vec<TypeId> {
        let (schema, element) = (self.schema, &self.schema[id]);
        let types: Vec<_> = element.selectable_types().collect();
        let open = types.iter().filter(|&ty| !self.mapped.contains_key(ty));
        let mut derived: Vec<_> = open.flat_map(|&ty| self.descendants(ty)).collect();
        derived.sort_by_key(|&ty| &schema[ty].name);
        let mut seen = HashSet::new();

        types
            .into_iter()
            .chain(derived)
            .filter(|ty| !is_abstract(schema, *ty) && seen.insert(*ty))
            .collect()
    }

    pub fn fill_alternatives(&mut self, id: ElementId, item: ItemId) {
        let types = self.alternative_types(id);
        let variants = types
            .into_iter()
            .map(|ty| self.alternative_variant(id, ty))
            .collect();
        self.plan.items[item.0].base = Some(self.schema[id].r#type);
        self.fill(item, Shape::Derived, variants);
    }

    fn alternative_variant(&mut self, id: ElementId, ty: TypeId) -> Member {
        let (element, declared) = (&self.schema[id], &self.schema[ty]);
        let own: Vec<&Alternative> = element
            .alternatives
            .iter()
            .filter(|own| own.r#type == ty)
            .collect();
        let naming = match (&declared.name, own.first()) {
            (Some(name), _) => Naming::declared(name.to_string(), "type", name, Case::Pascal),
            (None, first) => {
                let (key, words) = first
                    .map_or(("declared()".to_owned(), Words::of("other")), |own| {
                        alternative_name(own)
                    });
                Naming::invented(
                    key,
                    &[words.clone(), words.and("alternative")],
                    Case::Pascal,
                )
            }
        };
        let tests = own.iter().filter_map(|own| own.test.as_ref());
        let mut cases: Vec<_> = tests
            .map(|test| format!("if {}", expression(test)))
            .collect();
        let last = element
            .alternatives
            .last()
            .filter(|last| last.test.is_none());
        if last.map_or(element.r#type, |last| last.r#type) == ty {
            cases.push("if no test is true".to_owned());
        }
        let mut lines = vec![match cases.is_empty() {
            true => "A derived type, which `xsi:type` names.".to_owned(),
            false => format!("Selected {}.", cases.join(", or ")),
        }];
        let documentation = own.iter().flat_map(|own| &own.docs.documentation);
        lines.extend(documentation.flat_map(|text| docs::paragraph_lines(text)));
        let slot = Slot::new(self.type_of(ty), Occurs::One);
        let span = own.first().map_or(element.span, |own| own.span);
        Member::new(naming, span, Source::Type(ty), Some(slot)).described(lines)
    }
}
