//! Finds the generated types, members and modules that an option names.

use super::selection::is_called;
use super::{Item, Naming, Plan, Shape, Ty};

/// The place of an item, and of one of its members if that is what is meant.
pub(super) type Target = (usize, Option<usize>);

/// A rule is a Rust name in which `*` stands for any part, perhaps after a module: `cbc::*Type`.
/// `Operator::*` is the value `*` of a type.
pub(super) fn is_rule(given: &str) -> bool {
    let (module, name) = given.split_once("::").unwrap_or(("", given));
    let is_plain = |part: &str| {
        part.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    name.split_once('*')
        .is_some_and(|(start, end)| is_plain(start) && is_plain(end))
        && is_plain(module)
        && !module.starts_with(char::is_uppercase)
        && (module.is_empty() || name != "*")
}

/// The types that fit a rule, and the variants that are named after them, each with its part for `*`.
pub(super) fn matches(plan: &Plan, rule: &str) -> Result<Vec<(Target, String)>, String> {
    let (module, name) = rule
        .split_once("::")
        .map_or((None, rule), |(module, name)| (Some(module), name));
    let (start, end) = name.split_once('*').unwrap_or_default();
    let part = |naming: &Naming| {
        let part = naming.name.strip_prefix(start)?.strip_suffix(end)?;
        (!part.is_empty()).then(|| part.to_owned())
    };
    let mut found = Vec::new();
    for (place, item) in plan.items.iter().enumerate() {
        if module.is_some_and(|module| plan.modules[item.module].name != module) {
            continue;
        }
        found.extend(part(&item.naming).map(|part| ((place, None), part)));
        let variants = item
            .members
            .iter()
            .enumerate()
            .filter(|_| item.shape == Shape::Derived);
        found.extend(
            variants
                .filter_map(|(own, variant)| Some(((place, Some(own)), part(&variant.naming)?))),
        );
    }
    match found.is_empty() {
        true => Err("no generated type has such a name".to_owned()),
        false => Ok(found),
    }
}

/// By its Rust name or its namespace.
pub(super) fn find_module(plan: &Plan, given: &str) -> Result<usize, String> {
    let mut nested = plan.modules.iter().enumerate().skip(1);
    let found = nested
        .find(|(_, own)| own.name == given.trim_start_matches("r#") || own.namespace == given);
    found
        .map(|(place, _)| place)
        .ok_or_else(|| format!("no module is called `{given}`"))
}

/// The item, and the member if any, that `Type` or `Type::member` names.
pub(super) fn find(plan: &Plan, given: &str) -> Result<Target, String> {
    let item = |given: &str| {
        let is_qualified = |item: &Item| {
            given.split_once("::") == Some((&plan.modules[item.module].name, &item.naming.name))
        };
        match plan.items.iter().position(is_qualified) {
            Some(item) => Ok(item),
            None => only(plan.items.iter().map(|item| &item.naming), given),
        }
    };
    item(given).map(|item| (item, None)).or_else(|problem| {
        // A value may hold `::` itself, so every place is tried.
        let mut splits = given
            .match_indices("::")
            .map(|(at, _)| (&given[..at], &given[at + 2..]));
        let (owner, member) = splits
            .find_map(|(owner, member)| Some((item(owner).ok()?, member)))
            .ok_or(problem)?;
        find_member(plan, owner, member).map(|(item, member)| (item, Some(member)))
    })
}

/// Looks in the item, and then in the groups of its content model, which are items of their own.
fn find_member(plan: &Plan, owner: usize, given: &str) -> Result<(usize, usize), String> {
    let item = &plan.items[owner];
    let own = only(item.members.iter().map(|member| &member.naming), given);
    own.map(|member| (owner, member)).or_else(|problem| {
        let mut groups = item.parts().filter_map(|part| match part {
            Ty::Item(id)
                if matches!(
                    plan[*id].shape,
                    Shape::Choice { .. } | Shape::Sequence { .. }
                ) =>
            {
                Some(id.0)
            }
            _ => None,
        });
        groups
            .find_map(|group| find_member(plan, group, given).ok())
            .ok_or(problem)
    })
}

/// The one naming that `given` stands for. Rust names go before the schema's.
fn only<'a>(
    namings: impl Iterator<Item = &'a Naming> + Clone,
    given: &str,
) -> Result<usize, String> {
    let matching = |is_match: &dyn Fn(&Naming) -> bool| -> Vec<usize> {
        namings
            .clone()
            .enumerate()
            .filter(|(_, naming)| is_match(naming))
            .map(|(index, _)| index)
            .collect()
    };
    let mut found = matching(&|naming| naming.name == given.trim_start_matches("r#"));
    if found.is_empty() {
        found = matching(&|naming| {
            naming
                .declared
                .as_ref()
                .is_some_and(|name| is_called(name, given))
        });
    }
    match found.as_slice() {
        [index] => Ok(*index),
        [] => Err(format!("nothing generated is called `{given}`")),
        _ => Err(format!(
            "`{given}` is ambiguous; use the Rust name with its module, or `{{namespace}}name`"
        )),
    }
}
