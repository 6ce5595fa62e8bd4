//! Finds the fields that several structs share, so that code can read them without knowing which
//! struct it has: through an enum of derived types or substitutes, or through a trait.

use std::collections::{HashMap, HashSet};

use xsdc_compiler::model::{Content, Particle, Schema, Term, TypeId};
use xsdc_compiler::{Diagnostic, Span};

use super::mapping::option_error;
use super::methods::is_taken_method;
use super::selection::is_called;
use super::{Item, ItemId, Member, Occurs, Plan, Shape, SharedTrait, View};
use crate::Config;
use crate::identifiers::is_identifier;

/// The most variants times fields for which an enum gets methods. Each pair is an arm of a `match`,
/// which takes time to compile even if it is never used.
const MOST_ARMS: usize = 1_000;

pub(super) fn assign(
    plan: &mut Plan,
    schema: &Schema,
    options: &Config,
) -> Result<(), Vec<Diagnostic>> {
    // A substitute may hold an enum of derived types, and then calls its methods.
    for shape in [Shape::Derived, Shape::Substitutes] {
        for id in (0..plan.items.len()).map(ItemId) {
            if plan[id].shape == shape && !plan[id].is_plain {
                plan.items[id.0].views = base_views(plan, schema, &plan[id]).unwrap_or_default();
            }
        }
    }
    let mut errors = Vec::new();
    for (source, name) in &options.traits {
        match shared_trait(plan, schema, source, name) {
            Ok(shared) => plan.shared_traits.push(shared),
            Err(_) if options.may_be_absent.contains(source) => {}
            Err(problem) => errors.push(option_error(format!(
                "cannot make a trait for `{source}`: {problem}"
            ))),
        }
    }
    match errors.is_empty() {
        true => Ok(()),
        false => Err(errors),
    }
}

impl View {
    fn of(field: &Member) -> Option<Self> {
        let (slot, name) = (field.slot.as_ref()?, &field.naming.name);
        Some(Self {
            key: field.naming.key.clone(),
            span: field.span,
            name: match is_taken_method(name) {
                true => format!("{name}_field"),
                false => name.clone(),
            },
            field: name.clone(),
            ty: slot.ty.clone(),
            occurs: slot.occurs,
        })
    }

    /// One view for both fields, if there is one. A restriction may require what its base does not.
    fn joined(mut self, other: &Self, plan: &Plan) -> Option<Self> {
        let is_alike = plan.unalias(&self.ty) == plan.unalias(&other.ty)
            && self.occurs.is_list() == other.occurs.is_list();
        if other.occurs == Occurs::Optional {
            self.occurs = Occurs::Optional;
        }
        is_alike.then_some(self)
    }
}

fn base_views(plan: &Plan, schema: &Schema, item: &Item) -> Option<Vec<View>> {
    let (keys, spans) = parts_of_type(schema, item.base?)?;
    let held: Vec<&Item> = item
        .members
        .iter()
        .map(|own| plan.held_by(own))
        .collect::<Option<_>>()?;
    // Another crate may have given its fields other names.
    if held.iter().any(|own| plan.external_path(own).is_some()) {
        return None;
    }
    let is_of_base = |key: &String, span| keys.contains(key) || spans.contains(&span);
    let is_inherited = |field: &&Member| is_of_base(&field.naming.key, field.span);
    let offered = |own: &Item| match own.shape.is_struct() {
        true => Vec::from_iter(own.members.iter().filter(is_inherited).filter_map(View::of)),
        false => Vec::from_iter(
            own.views
                .iter()
                .filter(|view| is_of_base(&view.key, view.span))
                .cloned(),
        ),
    };
    let mut views = offered(held.first()?);
    for own in &held[1..] {
        let others: HashMap<String, View> = offered(own)
            .into_iter()
            .map(|view| (view.key.clone(), view))
            .collect();
        let join = |view: View| {
            let other = others
                .get(&view.key)
                .filter(|other| other.field == view.field)?;
            view.joined(other, plan)
        };
        views = views.into_iter().filter_map(join).collect();
    }
    // The method of a nested enum is called as it is, so it must give the same.
    let is_optional = |view: &View| view.occurs == Occurs::Optional;
    let differs = |view: &View| {
        let mut inner = held.iter().flat_map(|own| &own.views);
        inner.any(|inner| inner.key == view.key && is_optional(inner) != is_optional(view))
    };
    views.retain(|view| !differs(view));
    drop_namesakes(&mut views);
    (views.len() * held.len() <= MOST_ARMS).then_some(views)
}

/// Only `new` beside `new_field`, or the like, could give two methods one name.
fn drop_namesakes(views: &mut Vec<View>) {
    let plain = views.iter().filter(|view| view.name == view.field);
    let plain: HashSet<String> = plain.map(|view| view.name.clone()).collect();
    views.retain(|view| view.name == view.field || !plain.contains(&view.name));
}

/// The keys that the fields of a complex type have, and the places of its declarations. A
/// restriction repeats the keys, and an extension inherits the places too.
fn parts_of_type(schema: &Schema, id: TypeId) -> Option<(HashSet<String>, HashSet<Span>)> {
    let complex = schema.complex(id).filter(|_| id != TypeId::ANY_TYPE)?;
    let uses = complex.attributes.iter();
    let mut keys: HashSet<_> = uses
        .clone()
        .map(|used| format!("@{}", schema[used.attribute].name))
        .collect();
    let mut spans: HashSet<Span> = uses.map(|used| used.span).collect();
    keys.extend(
        complex
            .attribute_wildcard
            .iter()
            .map(|_| "any_attributes()".to_owned()),
    );
    keys.extend(matches!(complex.content, Content::Simple(_)).then(|| "value()".to_owned()));
    for particle in particles(schema, schema.particle(id)) {
        spans.insert(particle.span);
        if let Term::Element(element) = particle.term {
            keys.insert(schema[element].name.to_string());
        }
    }
    spans.remove(&Span::NOWHERE);
    Some((keys, spans))
}

/// These particles and all within them.
fn particles<'a>(
    schema: &'a Schema,
    outer: impl IntoIterator<Item = &'a Particle>,
) -> Vec<&'a Particle> {
    let (mut all, mut seen, mut next) = (Vec::from_iter(outer), HashSet::new(), 0);
    while let Some(&particle) = all.get(next) {
        if let Term::Group(id) = particle.term
            && seen.insert(id)
        {
            all.extend(&schema[id].particles);
        }
        next += 1;
    }
    all
}

/// The places of the declarations in the groups, attribute groups and complex types of this name.
fn places_in(schema: &Schema, given: &str) -> HashSet<Span> {
    let mut places = HashSet::new();
    for group in &schema.groups {
        if group
            .name
            .as_ref()
            .is_some_and(|name| is_called(name, given))
        {
            places.extend(
                particles(schema, &group.particles)
                    .iter()
                    .map(|own| own.span),
            );
        }
    }
    for group in schema
        .attribute_groups
        .iter()
        .filter(|own| is_called(&own.name, given))
    {
        places.extend(group.attributes.iter().map(|used| used.span));
    }
    for id in schema.type_ids() {
        if schema[id]
            .name
            .as_ref()
            .is_some_and(|name| is_called(name, given))
        {
            places.extend(
                parts_of_type(schema, id)
                    .into_iter()
                    .flat_map(|(_, spans)| spans),
            );
        }
    }
    places
}

/// A trait with the fields that come from `source`, for each struct that has them all.
fn shared_trait(
    plan: &Plan,
    schema: &Schema,
    source: &str,
    name: &str,
) -> Result<SharedTrait, String> {
    let top_level = plan
        .items
        .iter()
        .filter(|item| item.module == 0)
        .map(|item| &item.naming.name);
    let mut taken = top_level.chain(plan.shared_traits.iter().map(|other| &other.name));
    if !is_identifier(name) || !name.starts_with(char::is_uppercase) || name == "SCHEMA" {
        return Err(format!(
            "`{name}` is not an ASCII Rust identifier with a capital letter"
        ));
    } else if taken.any(|other| other == name) {
        return Err(format!("the name `{name}` is taken"));
    }
    let places = places_in(schema, source);
    let own_structs = (0..plan.items.len()).map(ItemId);
    let own_structs = own_structs
        .filter(|&id| plan[id].shape.is_struct() && plan.external_path(&plan[id]).is_none());
    let fields_of = |id: ItemId| {
        let fields = plan[id]
            .members
            .iter()
            .filter(|field| places.contains(&field.span));
        (id, Vec::from_iter(fields.filter_map(View::of)))
    };
    let mut holders = Vec::from_iter(own_structs.map(fields_of));
    holders.sort_by_key(|(id, _)| &plan[*id].naming.key);
    let most = holders
        .iter()
        .map(|(_, fields)| fields)
        .rev()
        .max_by_key(|fields| fields.len());
    let Some(mut views) = most.filter(|fields| !fields.is_empty()).cloned() else {
        return Err(
            "no struct has fields from a group, attribute group or type of that name".to_owned(),
        );
    };
    drop_namesakes(&mut views);
    let mut implementors = Vec::new();
    for (id, fields) in holders {
        let own = views
            .iter()
            .map(|view| fields.iter().find(|own| own.span == view.span));
        let Some(own) = own.collect::<Option<Vec<&View>>>() else {
            continue;
        };
        let joined = views
            .iter()
            .zip(&own)
            .map(|(view, own)| view.clone().joined(own, plan));
        if let Some(joined) = joined.collect() {
            views = joined;
            implementors.push((id, own.iter().map(|view| view.field.clone()).collect()));
        }
    }
    Ok(SharedTrait {
        name: name.to_owned(),
        source: source.to_owned(),
        views,
        implementors,
    })
}
