//! Checks that the attributes of an element select the type of the variant that it came from.

use super::{Writer, would_change};
use crate::engine::derives;
use crate::tables::Methods;

impl Writer<'_> {
    /// Shows the validator the attributes of the held tag, if its type may depend on them.
    pub(super) fn foresee_attributes(&mut self) {
        let (tables, tag) = (self.tables(), &self.tag);
        let declared = tag.element.or_else(|| {
            let (namespace, local) = tag.label.parts(tables);
            tables.global_element(namespace, local)
        });
        if let Some(validator) = &mut self.validator
            && declared.is_some_and(|id| !tables.element(id).alternatives.is_empty())
        {
            let attributes = tag.attributes().map(|(attribute, value)| {
                let (namespace, local) = attribute.label.parts(tables);
                [namespace, local, value]
            });
            validator.foresee(attributes, self.scope.namespaces());
        }
    }

    /// The error for a tag that the validator has opened with another type than its variant's.
    pub(super) fn misfit_variant(&self) -> Option<crate::Error> {
        let (tables, variant) = (self.tables(), self.tag.variant?);
        let alternatives = &tables.element(self.tag.element?).alternatives;
        let selected = self.validator.as_ref()?.type_id()?;
        let is_named = self.tag.gives("type");
        if alternatives.is_empty()
            || selected == variant
            || (is_named && derives(tables, selected, variant, Methods::default()))
        {
            return None;
        }
        let describe = |ty| match tables.type_name(ty) {
            Some(name) => format!("the type `{}`", tables.name(name).1),
            None => "an anonymous type".to_owned(),
        };
        let tests = alternatives
            .iter()
            .filter(|own| own.r#type == variant)
            .filter_map(|own| own.test.as_ref());
        let expected = match tests
            .map(|test| format!("`{}`", test.shown()))
            .collect::<Vec<_>>()
            .join(" or ")
        {
            tests if tests.is_empty() => {
                "attributes that pass no test of another alternative".to_owned()
            }
            tests => format!("attributes for which {tests} is the first true test"),
        };
        let message = format!(
            "the variant has {}, but its attributes select {}",
            describe(variant),
            describe(selected)
        );
        Some(would_change(&message).with_expected(expected))
    }
}
