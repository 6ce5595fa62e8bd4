//! The constraints on schema components, except those on facets, XPaths and ambiguity.

mod attributes;
#[cfg(feature = "xsd11")]
mod conditions;
mod content;
mod derivation;
#[cfg(feature = "xsd11")]
mod inclusion;
#[cfg(feature = "xsd11")]
mod local_types;
mod normal_form;
mod restriction;
mod values;

use foldhash::HashSet;
use xsdc_engine::simple::SimpleTable;

use crate::model::{Methods, Schema, TypeId};
use crate::{Diagnostic, Span};

/// Reports every constraint that the schema's components break.
pub fn check(schema: &Schema, table: &SimpleTable, diagnostics: &mut Vec<Diagnostic>) {
    let mut checker = Checker {
        schema,
        table,
        diagnostics,
        abstract_members: normal_form::abstract_members(schema),
        reported: HashSet::default(),
    };
    checker.check_derivations();
    checker.check_substitution_groups();
    checker.check_value_constraints();
    checker.check_attribute_uses();
    checker.check_content_models();
    #[cfg(feature = "xsd11")]
    if schema.version.is_1_1() {
        let complex = schema.type_ids().filter(|&id| schema.complex(id).is_some());
        complex.for_each(|id| checker.check_local_types(id));
        checker.check_conditions();
    }
}

struct Checker<'a> {
    schema: &'a Schema,
    table: &'a SimpleTable,
    diagnostics: &'a mut Vec<Diagnostic>,
    abstract_members: normal_form::AbstractMembers,
    reported: HashSet<(&'static str, Span)>,
}

impl Checker<'_> {
    /// Reports a fault once, however many types share the part that has it.
    fn report(&mut self, mut error: Diagnostic) {
        if self.reported.insert((error.rule, error.span)) {
            error
                .related
                .retain(|(span, _)| *span != Span::NOWHERE && *span != error.span);
            self.diagnostics.push(error);
        }
    }

    fn is_unresolved(&self, id: TypeId) -> bool {
        self.schema.unresolved.contains(&id)
    }

    /// Like [`Schema::derives`], but true for a type that had an error, so that no more follow.
    fn derives(&self, derived: TypeId, base: TypeId, blocked: Methods) -> bool {
        self.schema.derives(derived, base, blocked)
            || self.is_unresolved(derived)
            || self.is_unresolved(base)
    }
}
