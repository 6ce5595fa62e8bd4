//! Decides how much of the engine a plainly written element may go around.
//!
//! Every struct is taken apart without `..`. So a new kind of check does not compile until it is
//! listed here, and cannot be skipped in silence.

use super::guide::{ShortCut, ValueCheck};
use super::{AttributeUse, Content, Element, Tables, Type};
use crate::simple::{Count, Lexical, Rule, Shape, SimpleTable, Spacing, WordTest};

pub(crate) fn of_element(tables: &Tables, id: u32) -> ShortCut {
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
        // These matter only to `xsi:` attributes, which leave everything to the engine.
        nillable: _,
        block: _,
    } = tables.element(id);
    let Type {
        r#abstract: has_abstract_type,
        content,
        model,
        attributes,
        assertions,
        // Any attribute that the type does not declare leaves everything to the engine.
        attribute_wildcard: _,
        attribute_index: _,
        guide: _,
        name: _,
        base: _,
        method: _,
        block: _,
    } = tables.r#type(*r#type);
    let counts_when_absent = |own: &AttributeUse| {
        own.constraint.is_some() && (own.inheritable || simple.has_references(own.r#type))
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
        Content::Value(ty) if !simple.has_references(ty) => ShortCut::Value(of_value(simple, ty)),
        Content::Empty if model.particles.is_empty() => ShortCut::Empty,
        _ => ShortCut::Attributes,
    }
}

/// `None` unless its type says all that the attribute needs.
pub(crate) fn of_attribute(simple: &SimpleTable, attribute: &AttributeUse) -> Option<ValueCheck> {
    // The short cut counts the required attributes itself.
    let AttributeUse {
        r#type,
        constraint,
        inheritable,
        name: _,
        required: _,
    } = attribute;
    let is_fixed = constraint.as_ref().is_some_and(|value| value.fixed);
    (!inheritable && !is_fixed).then(|| of_value(simple, *r#type))
}

fn of_value(simple: &SimpleTable, ty: u32) -> ValueCheck {
    let Rule {
        has_references,
        spacing,
        shape,
        length,
        lower,
        upper,
        pattern_step,
        enumeration,
        total_digits,
        fraction_digits,
        assertions,
        // These do not bear on a string or a decimal.
        name: _,
        reference: _,
        uses_prefixes: _,
        time_parts: _,
        built_in: _,
    } = simple.rule(ty);
    let has_other_facets = *length != Count::ANY
        || [lower, upper, pattern_step, assertions] != [&None; 4]
        || [total_digits, fraction_digits] != [&None; 2];
    let word = match (shape, enumeration) {
        _ if has_other_facets => WordTest::Whole,
        (Shape::Atomic(Lexical::String), None) => WordTest::Any,
        (Shape::Atomic(Lexical::String), &Some(listed)) => WordTest::Listed(listed),
        (Shape::Atomic(Lexical::Decimal), None) => WordTest::Decimal,
        _ => WordTest::Whole,
    };
    ValueCheck {
        r#type: ty,
        word,
        takes_any_text: word == WordTest::Any && *spacing == Spacing::Preserve,
        has_references: *has_references,
    }
}
