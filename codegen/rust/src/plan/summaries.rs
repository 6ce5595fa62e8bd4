//! The sentences that the generator itself puts into documentation.

use xsdc_compiler::model::{Element, Facet, FacetKind, Literal, Schema, TypeId, ValueConstraint};

use super::Occurs;
use super::content::Node;
use super::docs::{code, paragraph_lines};

/// Further steps of a long derivation add little to a page.
const MOST_FACETS: usize = 12;

/// `occurrence` is empty, or comes from [`occurrence`].
pub(super) fn element(schema: &Schema, element: &Element, occurrence: &str) -> String {
    let name = code(&element.name.local);
    let preset = preset(element.constraint.as_ref(), "when empty");
    format!(
        "The element {name}{occurrence}{preset}.{}",
        match element.alternatives.is_empty() {
            true => holds(schema, element.r#type),
            false => " Its attributes select its type.".to_owned(),
        }
    )
}

pub(super) fn attribute(
    schema: &Schema,
    local: &str,
    ty: TypeId,
    constraint: Option<&ValueConstraint>,
    required: bool,
) -> String {
    let need = if required { "required" } else { "optional" };
    let preset = preset(constraint, "when absent");
    format!(
        "The {need} attribute {}{preset}.{}",
        code(local),
        holds(schema, ty)
    )
}

/// How often a field or variant occurs, as a clause that starts with a comma.
pub(super) fn occurrence(node: &Node, occurs: Occurs, is_field: bool) -> String {
    // Groups that were merged into the node may have changed its counts.
    let (min, max) = match node.is_as_written {
        true => (node.particle.min, node.particle.max),
        false => (
            u64::from(occurs.is_required()),
            (!occurs.is_list()).then_some(1),
        ),
    };
    match (min.max(u64::from(!is_field)), max) {
        (1, Some(1)) if !is_field => String::new(),
        (0, Some(1)) => ", at most once".to_owned(),
        (1, Some(1)) => ", exactly once".to_owned(),
        (0, None) if !node.is_as_written => ", which may repeat".to_owned(),
        (0, None) => ", any number of times".to_owned(),
        (1, None) => ", at least once".to_owned(),
        (min, None) => format!(", at least {min} times"),
        (min, Some(max)) if min == max => format!(", exactly {min} times"),
        (min, Some(max)) => format!(", {min} to {max} times"),
    }
}

fn preset(constraint: Option<&ValueConstraint>, when: &str) -> String {
    match constraint {
        Some(ValueConstraint { fixed: true, value }) => format!(", fixed to {}", code(&value.text)),
        Some(ValueConstraint { value, .. }) => format!(", by default {} {when}", code(&value.text)),
        None => String::new(),
    }
}

/// A sentence on what the Rust type of a field does not show: the XSD type, and its facets.
fn holds(schema: &Schema, ty: TypeId) -> String {
    let Some(value) = schema.value_type(ty) else {
        let is_empty = schema.particle(ty).is_none();
        return match schema[ty].name.as_ref() {
            _ if is_empty => " It has no content.".to_owned(),
            Some(name) => format!(" Its type is {}.", code(&name.local)),
            None => String::new(),
        };
    };
    let limits = facets(schema, value, FacetKind::Enumeration);
    match (built_in_base(schema, value), limits.is_empty()) {
        (Some(base), true) if steps(schema, value).all(<[_]>::is_empty) => {
            format!(" It holds {base}.")
        }
        (base, false) => format!(
            " It holds {} with {}.",
            base.as_deref().unwrap_or("a value"),
            limits.join(", ")
        ),
        (_, true) => match &schema[value].name {
            Some(name) => format!(" Its type is {}.", code(&name.local)),
            None => String::new(),
        },
    }
}

/// A list of the facets that a newtype enforces.
pub(super) fn facet_list(schema: &Schema, id: TypeId) -> Vec<String> {
    let base = built_in_base(schema, id).unwrap_or_else(|| "a list or union".to_owned());
    let items = facets(schema, id, FacetKind::Assertion).into_iter();
    let items: Vec<_> = items.map(|facet| format!("- {facet}")).collect();
    let heading = format!(
        "Restricts {base}{}",
        if items.is_empty() { "." } else { ":" }
    );
    [String::new(), heading].into_iter().chain(items).collect()
}

/// A list of all the assertions of a type, each with what the schema says of it.
pub(super) fn assertion_list(schema: &Schema, id: TypeId) -> Vec<String> {
    let item = |assertion: &Facet| {
        let about = paragraph_lines(&assertion.docs.documentation.join(" "));
        let about: String = about
            .iter()
            .filter(|line| !line.is_empty())
            .map(|line| format!(" {line}"))
            .collect();
        format!(
            "- {}{}{about}",
            expression(&assertion.value),
            if about.is_empty() { "" } else { ":" }
        )
    };
    let items: Vec<_> = schema.assertions(id).into_iter().map(item).collect();
    let heading = ["", "Assertions:"]
        .map(String::from)
        .into_iter()
        .filter(|_| !items.is_empty());
    heading.chain(items.iter().cloned()).collect()
}

/// An XPath expression as a code span.
pub(super) fn expression(test: &Literal) -> String {
    code(&test.on_one_line())
}

/// The facets that each step of a derivation adds, from the last step back.
fn steps(schema: &Schema, id: TypeId) -> impl Iterator<Item = &[Facet]> {
    let steps = schema.ancestry(id).filter_map(|step| schema.simple(step));
    steps.map(|step| &step.facets[..])
}

/// Describes the facets that are in force, but for those of the kind `left_out`.
fn facets(schema: &Schema, id: TypeId, left_out: FacetKind) -> Vec<String> {
    let (mut described, mut settled) = (Vec::new(), vec![left_out]);
    for step in steps(schema, id) {
        let in_force = Vec::from_iter(step.iter().filter(|own| !settled.contains(&own.kind)));
        let mut patterns = in_force
            .iter()
            .filter(|own| own.kind == FacetKind::Pattern)
            .peekable();
        for facet in &in_force {
            if described.len() == MOST_FACETS {
                return described;
            }
            let value = match facet.kind {
                FacetKind::Assertion => expression(&facet.value),
                FacetKind::Pattern if patterns.peek().is_none() => continue,
                // The patterns of one step are alternatives.
                FacetKind::Pattern => {
                    Vec::from_iter(patterns.by_ref().map(|own| code(&own.value.text))).join(" or ")
                }
                _ => code(&facet.value.text),
            };
            described.push(format!("{} {value}", facet.kind.name()));
        }
        // Only patterns and assertions add to those of the base. Other facets replace them.
        let kinds = in_force
            .iter()
            .map(|own| own.kind)
            .filter(|kind| !matches!(kind, FacetKind::Pattern | FacetKind::Assertion));
        settled.extend(kinds);
    }
    described
}

/// The built-in type that a type restricts, unless it is a list or union of the schema's own.
fn built_in_base(schema: &Schema, id: TypeId) -> Option<String> {
    let base = schema
        .ancestry(id)
        .find(|&step| schema.is_built_in(step) && schema[step].name.is_some())?;
    let name = &schema[base].name.as_ref()?.local;
    (base == id || base != TypeId::ANY_SIMPLE_TYPE).then(|| format!("`xs:{name}`"))
}
