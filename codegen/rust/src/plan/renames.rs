//! Applies the names and the documentation that the user gave to types and members.

use std::collections::HashSet;

use xsdc_compiler::{Diagnostic, Span};

use super::mapping::{option_error, option_warning};
use super::selection::is_called;
use super::{Item, Naming, Plan, Shape, Ty, docs};
use crate::Config;
use crate::identifiers::is_identifier;

/// What generated code relies on beside its own types.
const TAKEN_TYPE_NAMES: &str = "SCHEMA elements rt xsdc_generated bool char str f32 f64 \
    i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// Puts each text after the summary of what it is about. A text that has lost its subject to a new
/// schema is only a warning, since nothing depends on it.
pub(super) fn attach_docs(plan: &mut Plan, texts: &[(String, String)]) {
    for (target, text) in texts {
        match find(plan, target) {
            Ok((item, member)) => {
                let owner = &mut plan.items[item];
                let lines =
                    member.map_or(&mut owner.docs, |member| &mut owner.members[member].docs);
                let after_summary = lines.len().min(1);
                lines.splice(after_summary..after_summary, docs::paragraph_lines(text));
                lines.drain(..usize::from(after_summary == 0 && !lines.is_empty()));
            }
            Err(problem) => {
                let message = format!("cannot document `{target}`: {problem}");
                plan.warnings.push(option_warning(Span::NOWHERE, message));
            }
        }
    }
}

pub(super) fn apply(plan: &mut Plan, options: &Config) -> Result<(), Vec<Diagnostic>> {
    let renames = &options.renames;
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
                applied.push((from, name, item, member));
            }
            Err(_) if options.may_be_absent.contains(from) => {}
            Err(problem) => errors.push(format!("cannot rename `{from}`: {problem}")),
        }
    }
    for (from, to, item, member) in applied {
        let owner = &plan.items[item];
        let mut seen: HashSet<&str> = match member {
            Some(_) => HashSet::from(["ALL", "MARKERS"]),
            None => {
                let modules = plan
                    .modules
                    .iter()
                    .filter(|_| owner.module == 0)
                    .map(|module| &*module.name);
                TAKEN_TYPE_NAMES.split_whitespace().chain(modules).collect()
            }
        };
        let is_unique = match member {
            Some(_) => owner
                .members
                .iter()
                .all(|member| seen.insert(&member.naming.name) || member.naming.name != to),
            None => {
                let siblings = plan.items.iter().filter(|item| item.module == owner.module);
                siblings
                    .map(|item| &item.naming.name)
                    .all(|name| seen.insert(name) || name != to)
            }
        };
        // The name of a newtype is a function too, and would clash with a local variable.
        let is_newtype = member.is_none() && matches!(owner.shape, Shape::Newtype { .. });
        if is_newtype && !to.starts_with(char::is_uppercase) {
            errors.push(format!(
                "cannot rename `{from}`: `{to}` must begin with a capital letter"
            ));
        } else if !is_unique {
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
