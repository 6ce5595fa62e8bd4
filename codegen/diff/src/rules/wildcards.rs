//! What several rules need to know of the children that a wildcard takes.

use xsdc_compiler::model::{ElementId, Name, Process, TypeId, Wildcard};
use xsdc_sample::internal::{Tag, UNDECLARED_NAME, Value};

use crate::side::Direction;

/// Whether `to` takes every child that `from` takes.
pub(super) fn allows_as_much(direction: Direction<'_>, from: &Wildcard, to: &Wildcard) -> bool {
    from.is_within(to) && checks_no_more(direction, from, to)
}

/// Skipped content declares no IDs or keys, which references may need.
pub(super) fn checks_no_more(direction: Direction<'_>, from: &Wildcard, to: &Wildcard) -> bool {
    let hides = to.process == Process::Skip && from.process != Process::Skip;
    to.process <= from.process && !(hides && direction.to.has_cross_references())
}

/// Whether a declared element is still valid under a wildcard that finds no declaration for it.
pub(super) fn survives_undeclared(
    direction: Direction<'_>,
    element: ElementId,
    process: Process,
) -> bool {
    let element = &direction.from.schema[element];
    // With `xsi:type` it would be checked, without the default or the leave to be nil.
    let plain = direction.from.schema.simple(element.r#type).is_some()
        && element.constraint.is_none()
        && !element.nillable;
    let is_target = direction.to.is_field_element(&element.name)
        || !direction.keeps_references(element.r#type, TypeId::ANY_SIMPLE_TYPE);
    match process {
        Process::Skip => !direction.to.has_cross_references(),
        Process::Lax => plain && !is_target && element.identity_constraints.is_empty(),
        Process::Strict => false,
    }
}

/// Elements of this name, of which almost any declaration refuses one.
pub(super) fn elements_likely_refused(name: &Name) -> Vec<Tag> {
    let undeclared = || Name::new("", UNDECLARED_NAME);
    let empty = Tag::new(name.clone());
    vec![
        empty.clone(),
        empty.clone().with_child(Tag::new(undeclared())),
        empty.clone().with_attribute(undeclared(), Value::new("a")),
        empty.clone().with_text(Value::new("?")),
        empty.clone().typed("anyType"),
        empty.nil(),
    ]
}
