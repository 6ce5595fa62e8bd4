//! The attributes of complex types and attribute groups.

use foldhash::HashMap;

use super::Checker;
use super::values::Declared;
use crate::model::{AttributeGroup, AttributeUse, ComplexType, Methods, Name, Wildcard};
use crate::version::SWITCH;
use crate::{Diagnostic, Span};

/// What a type and an attribute group have in common.
#[derive(Clone, Copy)]
pub(super) struct AttributeSet<'a> {
    uses: &'a [AttributeUse],
    wildcard: Option<&'a Wildcard>,
    span: Span,
}

impl<'a> AttributeSet<'a> {
    pub fn of(complex: &'a ComplexType, span: Span) -> Self {
        Self {
            uses: &complex.attributes,
            wildcard: complex.attribute_wildcard.as_ref(),
            span,
        }
    }
}

impl<'a> From<&'a AttributeGroup> for AttributeSet<'a> {
    fn from(group: &'a AttributeGroup) -> Self {
        Self {
            uses: &group.attributes,
            wildcard: group.wildcard.as_ref(),
            span: group.span,
        }
    }
}

impl Checker<'_> {
    pub(super) fn check_attribute_uses(&mut self) {
        let schema = self.schema;
        for group in &schema.attribute_groups {
            self.check_uses(&group.attributes, "ag-props-correct.3");
        }
        for complex in schema.type_ids().filter_map(|id| schema.complex(id)) {
            self.check_uses(&complex.attributes, "ct-props-correct.5");
        }
    }

    fn declared<'u>(&self, used: &'u AttributeUse) -> Declared<'u> {
        (self.schema[used.attribute].r#type, used.constraint.as_ref())
    }

    fn check_uses(&mut self, uses: &[AttributeUse], id_rule: &'static str) {
        let mut first_id = None;
        for used in uses {
            self.check_own_value(used);
            if self.is_lone_id(self.schema[used.attribute].r#type)
                && let Some(first) = first_id.replace(used.span)
            {
                let error = Diagnostic::error(
                    id_rule,
                    used.span,
                    "in XSD 1.0, an element can have only one ID attribute",
                );
                self.report(error.related(first, "another one").note(SWITCH));
            }
        }
    }

    /// Checks the value that a reference gives to a global attribute.
    fn check_own_value(&mut self, used: &AttributeUse) {
        let attribute = &self.schema[used.attribute];
        let declared = attribute.constraint.as_ref();
        let Some(own) = &used.constraint else {
            return;
        };
        if declared.is_some_and(|declared| declared.value.span == own.value.span) {
            return;
        }
        self.check_attribute_value(attribute.r#type, &own.value);
        if !self.keeps_fixed_value(self.declared(used), (attribute.r#type, declared)) {
            let message = format!(
                "`{}` has a fixed value, which a reference cannot change",
                attribute.name.local
            );
            let error = Diagnostic::error("au-props-correct.2", own.value.span, message);
            self.report(error.related(attribute.span, "declared here"));
        }
    }

    /// Clauses 2 to 4 of Derivation Valid (Restriction, Complex).
    pub(super) fn check_attribute_restriction(
        &mut self,
        own: AttributeSet<'_>,
        base: AttributeSet<'_>,
    ) {
        let schema = self.schema;
        let name = |used: &AttributeUse| &schema[used.attribute].name;
        let is_global = |name: &Name| {
            schema
                .attributes
                .iter()
                .any(|own| own.global && own.name == *name)
        };
        let mut unmatched: HashMap<_, _> =
            base.uses.iter().map(|used| (name(used), used)).collect();
        for used in own.uses {
            let inherited = unmatched.remove(name(used));
            let fault = match inherited {
                Some(inherited) => self.loosening(used, inherited),
                None if base.wildcard.is_some_and(|any| {
                    any.admits(
                        name(used),
                        any.excluded.defined && is_global(name(used)),
                        false,
                    )
                }) =>
                {
                    None
                }
                None => Some((
                    "derivation-ok-restriction.2.2",
                    "is not allowed by the base",
                )),
            };
            if let Some((rule, fault)) = fault {
                let message = format!("the attribute `{}` {fault}", name(used).local);
                let theirs = inherited.map_or(base.span, |inherited| inherited.span);
                self.report(
                    Diagnostic::error(rule, used.span, message).related(theirs, "the base"),
                );
            }
        }
        if let Some(lost) = base
            .uses
            .iter()
            .find(|used| used.required && unmatched.contains_key(name(used)))
        {
            let message = format!(
                "this restriction drops the required attribute `{}`",
                name(lost).local
            );
            let error = Diagnostic::error("derivation-ok-restriction.3", own.span, message);
            self.report(error.related(lost.span, "required here"));
        }
        self.check_wildcard_restriction(own, base);
    }

    /// How a restated attribute allows more than the inherited one.
    fn loosening(
        &self,
        used: &AttributeUse,
        inherited: &AttributeUse,
    ) -> Option<(&'static str, &'static str)> {
        let (own, theirs) = (self.declared(used), self.declared(inherited));
        if inherited.required && !used.required {
            Some(("derivation-ok-restriction.2.1.1", "must stay required"))
        } else if !self.derives(own.0, theirs.0, Methods::default()) {
            Some((
                "derivation-ok-restriction.2.1.2",
                "needs a type that derives from the one it has in the base",
            ))
        } else if used.inheritable != inherited.inheritable {
            Some((
                "derivation-ok-restriction.3",
                "must keep the `inheritable` that it has in the base",
            ))
        } else if !self.keeps_fixed_value(own, theirs) {
            Some((
                "derivation-ok-restriction.2.1.3",
                "must keep its fixed value",
            ))
        } else {
            None
        }
    }

    fn check_wildcard_restriction(&mut self, own: AttributeSet<'_>, base: AttributeSet<'_>) {
        let (rule, fault) = match (own.wildcard, base.wildcard) {
            (Some(_), None) => (
                "derivation-ok-restriction.4.1",
                "has no counterpart in the base",
            ),
            (Some(own), Some(base)) if !own.is_within(base) => (
                "derivation-ok-restriction.4.2",
                "allows names that the base's does not",
            ),
            (Some(own), Some(base)) if own.process < base.process => (
                "derivation-ok-restriction.4.3",
                "has a weaker `processContents` than the base's",
            ),
            _ => return,
        };
        let message = format!("the attribute wildcard of this restriction {fault}");
        self.report(Diagnostic::error(rule, own.span, message).related(base.span, "the base"));
    }
}
