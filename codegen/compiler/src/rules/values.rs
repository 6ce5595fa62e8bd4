//! Default and fixed values.

use xsdc_engine::names::PrefixList;

use super::Checker;
use crate::Diagnostic;
use crate::model::{Content, Literal, TypeId, ValueConstraint};
use crate::simple::built_in_id;
use crate::version::SWITCH;

/// A declaration's type and its value, if it has one.
pub(super) type Declared<'a> = (TypeId, Option<&'a ValueConstraint>);

impl Checker<'_> {
    pub(super) fn check_value_constraints(&mut self) {
        let schema = self.schema;
        for attribute in &schema.attributes {
            if let Some(constraint) = &attribute.constraint {
                self.check_attribute_value(attribute.r#type, &constraint.value);
            }
        }
        for element in &schema.elements {
            if let Some(constraint) = &element.constraint {
                self.check_element_value(element.r#type, &constraint.value);
            }
        }
    }

    pub(super) fn check_attribute_value(&mut self, r#type: TypeId, value: &Literal) {
        self.check_value(r#type, value, "a-props-correct.2", "a-props-correct.3");
    }

    fn check_element_value(&mut self, r#type: TypeId, value: &Literal) {
        let schema = self.schema;
        if let Some(simple) = schema.value_type(r#type) {
            return self.check_value(simple, value, "e-props-correct.2", "e-props-correct.5");
        }
        let rule = match schema.complex(r#type).map(|complex| &complex.content) {
            _ if self.is_unresolved(r#type) => return,
            Some(Content::Elements {
                particle,
                mixed: true,
            }) if schema.is_emptiable(particle) => return,
            Some(Content::Elements { mixed: true, .. }) => "cos-valid-default.2.2.2",
            _ => "cos-valid-default.2.1",
        };
        let message = "a default or fixed value needs a type that allows text alone";
        let error = Diagnostic::error(rule, value.span, message);
        self.report(error.related(schema[r#type].span, "the element's type"));
    }

    fn check_value(
        &mut self,
        r#type: TypeId,
        value: &Literal,
        rule: &'static str,
        id_rule: &'static str,
    ) {
        if self.is_lone_id(r#type) {
            let message = "in XSD 1.0, an ID cannot have a default or fixed value";
            self.report(Diagnostic::error(id_rule, value.span, message).note(SWITCH));
        } else if self.key(r#type, value).is_none() {
            let reason = self
                .table
                .explain(r#type.0, &value.text, &PrefixList(&value.namespaces));
            let error = Diagnostic::error(
                rule,
                value.span,
                "this value does not fit the declared type",
            );
            self.report(error.note(reason.to_string()));
        }
    }

    /// Whether the type is an ID in XSD 1.0, which allows one to an element and gives it no default.
    pub(super) fn is_lone_id(&self, r#type: TypeId) -> bool {
        !self.schema.version.is_1_1()
            && self.table.has_references(r#type.0)
            && self
                .schema
                .ancestry(r#type)
                .any(|step| Some(step) == built_in_id("ID"))
    }

    /// Bytes that stand for the value; `None` if it does not fit the type.
    fn key(&self, r#type: TypeId, value: &Literal) -> Option<Vec<u8>> {
        let prefixes = PrefixList(&value.namespaces);
        let (mut scratch, mut key) = (String::new(), Vec::new());
        let text = self
            .table
            .check(r#type.0, &value.text, &prefixes, &mut scratch)
            .ok()?;
        self.table.key(r#type.0, text, &prefixes, &mut key);
        Some(key)
    }

    /// Whether `derived` is fixed to the same value as `base`, if that is fixed at all.
    pub(super) fn keeps_fixed_value(&self, derived: Declared<'_>, base: Declared<'_>) -> bool {
        let Some(required) = base.1.filter(|constraint| constraint.fixed) else {
            return true;
        };
        let Some(given) = derived.1.filter(|constraint| constraint.fixed) else {
            return false;
        };
        let value_type = |id| {
            self.schema
                .value_type(id)
                .unwrap_or(TypeId::ANY_SIMPLE_TYPE)
        };
        let own_type = value_type(derived.0);
        // Untyped text has no value of its own, so it is read as the narrower type reads it.
        let base_type = match value_type(base.0) {
            TypeId::ANY_SIMPLE_TYPE => own_type,
            typed => typed,
        };
        self.key(own_type, &given.value) == self.key(base_type, &required.value)
            || self.is_unresolved(own_type)
            || self.is_unresolved(base_type)
    }
}
