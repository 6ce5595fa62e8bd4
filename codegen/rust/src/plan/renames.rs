//! Applies the names that the user chose.

use std::collections::HashSet;

use xsdc_compiler::Diagnostic;

use super::selection::{is_called, option_error};
use super::{Item, Naming, Plan, is_identifier};

pub(super) fn apply(plan: &mut Plan, renames: &[(String, String)]) -> Result<(), Vec<Diagnostic>> {
    let mut errors = Vec::new();
    // All are looked up before any is applied, so two names can be swapped.
    let targets: Vec<_> = renames.iter().map(|(from, _)| find(plan, from)).collect();
    let mut applied = Vec::new();
    for ((from, to), target) in renames.iter().zip(targets) {
        let name = to.trim_start_matches("r#");
        match target {
            Ok(_) if !is_identifier(name) => errors.push(format!(
                "cannot rename `{from}`: `{to}` is not an ASCII Rust identifier"
            )),
            Ok((item, member)) => {
                let owner = &mut plan.items[item];
                member
                    .map_or(&mut owner.naming, |member| {
                        &mut owner.members[member].naming
                    })
                    .name = name.to_owned();
                applied.push((from, to, item, member));
            }
            Err(problem) => errors.push(format!("cannot rename `{from}`: {problem}")),
        }
    }
    for (from, to, item, member) in applied {
        let owner = &plan.items[item];
        let mut seen: HashSet<&str> = HashSet::from(["ALL", "SCHEMA", "elements", "rt"]);
        let is_unique = match member {
            Some(_) => owner
                .members
                .iter()
                .all(|member| seen.insert(&member.naming.name) || member.naming.name != *to),
            None => {
                let siblings = plan.items.iter().filter(|item| item.module == owner.module);
                siblings
                    .map(|item| &item.naming.name)
                    .all(|name| seen.insert(name) || name != to)
            }
        };
        if !is_unique {
            errors.push(format!("cannot rename `{from}`: the name `{to}` is taken"));
        }
    }
    match errors.is_empty() {
        true => Ok(()),
        false => Err(errors.into_iter().map(option_error).collect()),
    }
}

/// The item, and the member if any, that `Type` or `Type::member` names.
fn find(plan: &Plan, given: &str) -> Result<(usize, Option<usize>), String> {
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
        Ok((
            owner,
            Some(only(
                plan.items[owner]
                    .members
                    .iter()
                    .map(|member| &member.naming),
                member,
            )?),
        ))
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
