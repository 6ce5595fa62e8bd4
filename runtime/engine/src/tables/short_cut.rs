//! Decides how much of the engine a plainly written element may go around.
//!
//! Every struct is taken apart without `..`. So a new kind of check does not compile until it is
//! listed here, and cannot be skipped in silence.

use super::{AttributeUse, Content, Element, ShortCut, Tables, Type};
use crate::simple::{Rule, SimpleTable};

pub(super) fn of_element(tables: &Tables, id: u32) -> ShortCut {
    let Tables {
        simple,
        identity,
        // These are reached only through elements and types, or after an error.
        namespaces: _,
        names: _,
        elements: _,
        types: _,
        global_attributes: _,
        wildcards: _,
        hints: _,

        index: _,
    } = tables;
    let Element {
        r#type,
        r#abstract,
        constraint,
        alternatives,
        // The parent's model has dealt with these.
        name: _,
        global: _,
        head: _,
        other_heads: _,
        substitutes: _,
        // These matter only to `xsi:` attributes, which a plain tag never has.
        nillable: _,
        block: _,
    } = tables.element(id);
    let Type {
        r#abstract: has_abstract_type,
        content,
        model,
        attributes,
        assertions,
        // A plain tag has only attributes that the type declares, and no `xsi:type`.
        attribute_wildcard: _,
        attribute_index: _,
        name: _,
        base: _,
        method: _,
        block: _,
    } = tables.r#type(*r#type);
    let counts_when_absent = |own: &AttributeUse| {
        own.constraint.is_some() && (own.inheritable || !is_plain_value(simple, own.r#type))
    };
    if *r#abstract
        || *has_abstract_type
        || identity.declares(id)
        || !alternatives.is_empty()
        || attributes.iter().any(counts_when_absent)
    {
        return ShortCut::None;
    }
    match *content {
        _ if constraint.is_some() || assertions.is_some() => ShortCut::Attributes,
        Content::Value(ty) if is_plain_value(simple, ty) => ShortCut::Value(ty),
        Content::Empty if model.particles.is_empty() => ShortCut::Empty,
        _ => ShortCut::Attributes,
    }
}

/// Whether checking its text against its type is all that the attribute needs.
pub(super) fn is_plain_attribute(simple: &SimpleTable, attribute: &AttributeUse) -> bool {
    // The short cut counts the required attributes itself.
    let AttributeUse {
        r#type,
        constraint,
        inheritable,
        name: _,
        required: _,
    } = attribute;
    is_plain_value(simple, *r#type)
        && !inheritable
        && !constraint.as_ref().is_some_and(|value| value.fixed)
}

fn is_plain_value(simple: &SimpleTable, ty: u32) -> bool {
    let Rule {
        has_references,
        // `SimpleTable::check` covers these.
        name: _,
        shape: _,
        spacing: _,
        length: _,
        lower: _,
        upper: _,
        pattern_step: _,
        enumeration: _,
        total_digits: _,
        fraction_digits: _,
        reference: _,
        uses_prefixes: _,
        time_parts: _,
        assertions: _,
        built_in: _,
    } = simple.rule(ty);
    !has_references
}
