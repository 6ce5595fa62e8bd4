//! The attributes of a made-up element.

use xsdc_compiler::model::{Name, Process, TypeId, ValueConstraint, Wildcard};
use xsdc_engine::names::XSI_NAMESPACE;

use super::{Builder, Detail};
use crate::document::Tag;

impl Builder<'_> {
    pub(super) fn add_attributes(&mut self, tag: &mut Tag, ty: TypeId) {
        let (index, uses) = (self.index, self.index.uses(ty));
        for used in uses {
            let attribute = &index.schema[used.attribute];
            // A default that refers to an ID must find it, even if the attribute is left out.
            let refers =
                used.constraint.is_some() && index.simple.rule(attribute.r#type).has_references;
            if used.required || refers || self.choices.includes(1, uses.len()) {
                let preset = used.constraint.as_ref();
                self.add_attribute(tag, &attribute.name, attribute.r#type, preset);
            }
        }
        if let Some(wildcard) = index.attribute_wildcard(ty)
            && (self.choices.detail == Detail::Full || self.choices.rarely())
            && self.choices.includes(1, 1)
        {
            self.add_wildcard_attribute(tag, ty, wildcard);
        }
    }

    fn add_wildcard_attribute(&mut self, tag: &mut Tag, ty: TypeId, wildcard: &Wildcard) {
        let (index, schema) = (self.index, self.index.schema);
        let is_free = |name: &Name| {
            let mut declared = index.uses(ty).iter();
            name.namespace != XSI_NAMESPACE
                && wildcard.admits(name, index.attributes.contains_key(name), false)
                && declared.all(|used| schema[used.attribute].name != *name)
        };
        if wildcard.process != Process::Strict {
            if let Some(name) = index.undeclared_name(wildcard).filter(is_free) {
                self.add_attribute(tag, &name, TypeId::ANY_SIMPLE_TYPE, None);
            }
            return;
        }
        // An element may have only one ID, so the wildcard adds none.
        let globals = index.attributes.values().map(|&id| &schema[id]);
        let globals =
            globals.filter(|it| is_free(&it.name) && !index.simple.rule(it.r#type).has_references);
        if let Some(global) = self.choices.random.choice(Vec::from_iter(globals)) {
            self.add_attribute(tag, &global.name, global.r#type, global.constraint.as_ref());
        }
    }

    fn add_attribute(
        &mut self,
        tag: &mut Tag,
        name: &Name,
        ty: TypeId,
        preset: Option<&ValueConstraint>,
    ) {
        let value = self.values.declared(ty, &name.local, preset);
        tag.attributes
            .extend(value.map(|value| (name.clone(), value)));
    }
}
