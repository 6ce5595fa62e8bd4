//! Shapes for what an element may be: nil, empty, of a derived type, or a substitute.

use xsdc_compiler::Span;
use xsdc_compiler::model::{Element, ElementId, TypeId, TypeKind};

use super::lineage::{is_abstract, only_roots};
use super::planner::{Planner, Subject};
use super::spelling::{Case, Words};
use super::{
    GlobalElement, ItemId, Member, Naming, Occurs, Shape, Slot, Source, Ty, docs, summaries,
};

impl Planner<'_> {
    /// Plans the enum over the global elements, and a constant for each.
    pub fn plan_roots(&mut self, elements: &[ElementId], takes_any_root: bool) {
        let schema = self.schema;
        let elements: Vec<ElementId> = elements
            .iter()
            .copied()
            .filter(|&id| self.can_stand_itself(id))
            .collect();
        // Every schema has this enum, so its name is never another's.
        let mut naming =
            Naming::invented("root".to_owned(), &[Words::of("RootElement")], Case::Pascal);
        naming.name = naming.candidates[0].clone();
        let docs = vec!["The root of a document: any of the schema's global elements.".to_owned()];
        self.plan.root = self.add(naming, String::new(), docs, Span::NOWHERE);
        let mut variants: Vec<Member> = elements
            .iter()
            .map(|&id| self.element_variant(id))
            .collect();
        if takes_any_root {
            let candidates = ["undeclared", "undeclared element", "undeclared root"].map(Words::of);
            let naming = Naming::invented("undeclared()".to_owned(), &candidates, Case::Pascal);
            let slot = Slot::new(Ty::Runtime("AnyElement"), Occurs::One);
            let docs = "An element that the schema does not declare, valid through its `xsi:type`.";
            variants.push(
                Member::new(naming, Span::NOWHERE, Source::Undeclared, Some(slot))
                    .described(vec![docs.to_owned()]),
            );
        }
        self.fill(self.plan.root, Shape::Substitutes, variants);
        // Of those that nothing holds, or else of all, the first that was written.
        let roots = only_roots(schema, &elements);
        let candidates = if roots.is_empty() { &elements } else { &roots };
        let main = candidates.iter().min_by_key(|&&id| schema[id].span);
        self.plan.main_element = elements.iter().position(|id| Some(id) == main);
        for id in elements {
            let element = &schema[id];
            let global = GlobalElement {
                naming: Naming::declared(
                    format!("constant {}", element.name),
                    "element",
                    &element.name,
                    Case::Screaming,
                ),
                id,
                namespace: element.name.namespace.clone(),
                module: 0,
                ty: self.content_of(id),
                docs: docs::lines(summaries::element(schema, element, ""), &element.docs),
                span: element.span,
            };
            self.plan.elements.push(global);
        }
    }

    /// Plans the types of another crate's elements, since the names there depend on them.
    pub fn plan_foreign_elements(&mut self, elements: &[ElementId]) {
        for &id in elements {
            if self.can_stand_itself(id) {
                self.content_of(id);
            }
        }
    }

    /// Whether a document can hold this element or a substitute.
    pub fn can_occur(&self, id: ElementId) -> bool {
        self.stand_ins(id).next().is_some()
    }

    fn stand_ins(&self, id: ElementId) -> impl Iterator<Item = ElementId> {
        self.schema
            .with_substitutes(id)
            .filter(|&id| self.can_stand_itself(id))
    }

    fn can_stand_itself(&self, id: ElementId) -> bool {
        let element = &self.schema[id];
        if !element.alternatives.is_empty() {
            return !element.r#abstract && !self.alternative_types(id).is_empty();
        }
        !element.r#abstract
            && (!is_abstract(self.schema, element.r#type) || self.has_family(element))
    }

    /// The Rust type for a particle that names this element.
    pub fn element_type(&mut self, id: ElementId) -> Ty {
        let element = &self.schema[id];
        if element.substitutes.is_empty() {
            return self.content_of(id);
        }
        if let Some(&item) = self.planned.get(&Subject::Substitutes(id)) {
            return Ty::Item(item);
        }
        let words = Words::of(&element.name.local);
        let candidates = [words.and("element"), words.and("substitute")];
        let naming = Naming::invented(
            format!("substitutes {}", element.name),
            &candidates,
            Case::Pascal,
        );
        let summary = format!(
            "Any element that may stand for {}.",
            docs::code(&element.name.local)
        );
        let (namespace, docs) = (
            element.name.namespace.clone(),
            docs::lines(summary, &element.docs),
        );
        Ty::Item(self.enqueue(
            Subject::Substitutes(id),
            naming,
            namespace,
            docs,
            element.span,
        ))
    }

    pub fn fill_substitutes(&mut self, id: ElementId, item: ItemId) {
        let stand_ins: Vec<ElementId> = self.stand_ins(id).collect();
        let variants = stand_ins
            .into_iter()
            .map(|id| self.element_variant(id))
            .collect();
        self.plan.items[item.0].base = Some(self.schema[id].r#type);
        self.fill(item, Shape::Substitutes, variants);
    }

    fn element_variant(&mut self, id: ElementId) -> Member {
        let element = &self.schema[id];
        let naming = Naming::declared(
            element.name.to_string(),
            "element",
            &element.name,
            Case::Pascal,
        );
        let slot = Slot::new(self.content_of(id), Occurs::One);
        let mut variant = Member::new(naming, element.span, Source::Element(id), Some(slot));
        variant.comment = element.docs.comment.clone();
        variant.preset = self.element_preset(element);
        variant.described(vec![summaries::element(self.schema, element, "")])
    }

    /// The Rust type for what this very element holds.
    fn content_of(&mut self, id: ElementId) -> Ty {
        let element = &self.schema[id];
        let (mut ty, types) = match self.has_family(element) {
            _ if !element.alternatives.is_empty() => {
                (self.alternatives_of(id), self.alternative_types(id))
            }
            true => (self.family_of(element.r#type), vec![element.r#type]),
            false => (self.type_of(element.r#type), vec![element.r#type]),
        };
        let holds_value = types.iter().any(|&ty| self.schema.value_type(ty).is_some());
        if element.constraint.is_some() && holds_value {
            ty = Ty::Wrapped("Defaulted", Box::new(ty));
        }
        // Untyped content keeps `xsi:nil` among its attributes.
        if element.nillable && ty != Ty::Runtime("AnyContent") {
            ty = Ty::Wrapped("Nillable", Box::new(ty));
        }
        ty
    }

    /// Whether `xsi:type` can give the element another complex type.
    fn has_family(&self, element: &Element) -> bool {
        let TypeKind::Complex(complex) = &self.schema[element.r#type].kind else {
            return false;
        };
        let is_blocked = (element.block.extension || complex.block.extension)
            && (element.block.restriction || complex.block.restriction);
        !is_blocked
            && !self.mapped.contains_key(&element.r#type)
            && self.descendants(element.r#type).next().is_some()
    }

    /// The named, concrete types that derive from `id`.
    pub fn descendants(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        let children = move |id: TypeId| self.derived.get(&id).into_iter().flatten().copied();
        let mut waiting: Vec<TypeId> = children(id).collect();
        std::iter::from_fn(move || waiting.pop().inspect(|&id| waiting.extend(children(id))))
            .filter(|&id| self.schema[id].name.is_some() && !is_abstract(self.schema, id))
    }

    fn family_of(&mut self, id: TypeId) -> Ty {
        if let Some(&item) = self.planned.get(&Subject::Family(id)) {
            return Ty::Item(item);
        }
        let origin = self.origins.of_type(id);
        let candidates = [
            Words::of("any").then(&origin.words),
            origin.words.and("family"),
        ];
        let naming = Naming::invented(
            format!("family of {}", origin.key),
            &candidates,
            Case::Pascal,
        );
        let local = self.schema[id].name.as_ref().map_or("", |name| &name.local);
        let docs = vec![format!(
            "The type {} or one derived from it, as `xsi:type` says.",
            docs::code(local)
        )];
        Ty::Item(self.enqueue(
            Subject::Family(id),
            naming,
            origin.namespace,
            docs,
            self.schema[id].span,
        ))
    }

    pub fn fill_family(&mut self, id: TypeId, item: ItemId) {
        let schema = self.schema;
        let mut family: Vec<TypeId> = self.descendants(id).collect();
        family.sort_by_key(|&id| &schema[id].name);
        family.splice(0..0, Some(id).filter(|&id| !is_abstract(schema, id)));
        let variants = family.into_iter().filter_map(|id| {
            let name = schema[id].name.as_ref()?;
            let naming = Naming::declared(name.to_string(), "type", name, Case::Pascal);
            let slot = Slot::new(self.type_of(id), Occurs::One);
            let variant = Member::new(naming, schema[id].span, Source::Type(id), Some(slot));
            Some(variant.described(vec![format!("The type {}.", docs::code(&name.local))]))
        });
        let variants = variants.collect();
        self.plan.items[item.0].base = Some(id);
        self.fill(item, Shape::Derived, variants);
    }
}
