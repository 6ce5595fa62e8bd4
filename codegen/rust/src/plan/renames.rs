//! Applies the names, the documentation and the derives that the user gave to types and members.

use std::collections::{BTreeMap, HashMap, HashSet};

use xsdc_compiler::{Diagnostic, Span};

use super::mapping::{option_error, option_warning};
use super::targets::{Target, find, find_module, is_rule, matches};
use super::{Item, Plan, Shape, docs};
use crate::Config;
use crate::identifiers::is_identifier;

/// What generated code relies on beside its own types.
const TAKEN_TYPE_NAMES: &str = "SCHEMA elements operations rt xsdc_generated bool char str f32 f64 \
    i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// Stands before the name of a module that is renamed.
const MODULE: &str = "mod ";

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

pub(super) fn attach_derives(plan: &mut Plan, options: &Config) -> Result<(), Vec<Diagnostic>> {
    let mut errors = Vec::new();
    for (given, paths) in &options.type_derives {
        let found = match is_rule(given) {
            true => {
                matches(plan, given).map(|all| Vec::from_iter(all.into_iter().map(|own| own.0)))
            }
            false => find(plan, given).map(|target| vec![target]),
        };
        let is_type = |&(item, member): &Target| {
            member.is_none() && !matches!(plan.items[item].shape, Shape::Alias(_))
        };
        let found = found.map(|all| Vec::from_iter(all.into_iter().filter(is_type)));
        match found {
            Ok(types) if types.is_empty() => errors.push(format!(
                "cannot derive for `{given}`: it is no struct or enum of its own"
            )),
            Ok(types) => {
                for (item, _) in types {
                    let paths = paths.split(',').map(|path| path.trim().to_owned());
                    plan.items[item].derives.extend(paths);
                }
            }
            Err(_) if options.may_be_absent.contains(given) => {}
            Err(problem) => errors.push(format!("cannot derive for `{given}`: {problem}")),
        }
    }
    refuse(errors)
}

pub(super) fn mark_plain(plan: &mut Plan, options: &Config) -> Result<(), Vec<Diagnostic>> {
    let mut errors = Vec::new();
    for given in &options.plain {
        match find(plan, given) {
            Ok((item, None)) => plan.items[item].is_plain = true,
            Ok(_) => errors.push(format!("cannot make `{given}` plain: it is no type")),
            Err(_) if options.may_be_absent.contains(given) => {}
            Err(problem) => errors.push(format!("cannot make `{given}` plain: {problem}")),
        }
    }
    refuse(errors)
}

fn refuse(errors: Vec<String>) -> Result<(), Vec<Diagnostic>> {
    match errors.is_empty() {
        true => Ok(()),
        false => Err(errors.into_iter().map(option_error).collect()),
    }
}

pub(super) fn apply(plan: &mut Plan, options: &Config) -> Result<(), Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let mut note = |from: &String, problem: String| {
        if !options.may_be_absent.contains(from) {
            errors.push(format!("cannot rename `{from}`: {problem}"));
        }
    };
    // All are looked up before any is applied, so two names can be swapped.
    let (mut named, mut ruled, mut modules) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for (from, to) in &options.renames {
        let to = to.trim_start_matches("r#");
        let found = match (from.strip_prefix(MODULE), is_rule(from)) {
            (Some(given), _) => {
                find_module(plan, given).map(|module| modules.push((module, from, to)))
            }
            (None, true) => matches(plan, from).map(|all| {
                let renamed = all
                    .into_iter()
                    .map(|(target, part)| (target, (from, to.replace('*', &part))));
                ruled.extend(renamed);
            }),
            (None, false) => {
                find(plan, from).map(|target| drop(named.insert(target, (from, to.to_owned()))))
            }
        };
        found.unwrap_or_else(|problem| note(from, problem));
    }
    let renamed: HashSet<Target> = named.keys().copied().collect();
    for (&target, (from, _)) in &named {
        let doubt = doubt(plan, from, target, &renamed);
        errors.extend(doubt.map(|doubt| format!("cannot rename `{from}`: {doubt}")));
    }
    // A rename of one type goes before a rule.
    ruled.append(&mut named);
    let mut old_names = Vec::new();
    for (&(item, member), (_, to)) in &ruled {
        let owner = &mut plan.items[item];
        let naming = member.map_or(&mut owner.naming, |member| {
            &mut owner.members[member].naming
        });
        old_names.push(std::mem::replace(&mut naming.name, to.clone()));
    }
    for &(module, _, to) in &modules {
        plan.modules[module].name = to.to_owned();
    }
    let counts = name_counts(plan);
    for ((&target, (from, to)), old) in ruled.iter().zip(old_names) {
        let subject = match is_rule(from) {
            true => format!("`{old}` by the rule `{from}`"),
            false => format!("`{from}`"),
        };
        let fault = fault(plan, Some(target), to, &counts);
        errors.extend(fault.map(|fault| format!("cannot rename {subject}: {fault}")));
    }
    for (_, from, to) in modules {
        let fault = fault(plan, None, to, &counts);
        errors.extend(fault.map(|fault| format!("cannot rename `{from}`: {fault}")));
    }
    refuse(errors)
}

/// How often each module has each name of a type or module.
fn name_counts(plan: &Plan) -> HashMap<(usize, &str), usize> {
    let types = plan
        .items
        .iter()
        .map(|item| (item.module, &*item.naming.name));
    let mut counts = HashMap::new();
    for name in types.chain(plan.modules.iter().map(|module| (0, &*module.name))) {
        *counts.entry(name).or_default() += 1;
    }
    counts
}

/// Why `target`, or else a module, cannot have the name that it has been given.
fn fault(
    plan: &Plan,
    target: Option<Target>,
    name: &str,
    counts: &HashMap<(usize, &str), usize>,
) -> Option<String> {
    let owner = target.map(|(item, member)| (&plan.items[item], member));
    let is_taken = match owner {
        Some((owner, Some(_))) => {
            let namesakes = owner.members.iter().filter(|own| own.naming.name == name);
            ["ALL", "MARKERS"].contains(&name) || namesakes.count() > 1
        }
        _ => {
            TAKEN_TYPE_NAMES.split_whitespace().any(|own| own == name)
                || counts[&(owner.map_or(0, |(owner, _)| owner.module), name)] > 1
        }
    };
    // The name of a newtype is a function too, and would clash with a local variable.
    let is_newtype = matches!(
        owner,
        Some((
            Item {
                shape: Shape::Newtype { .. },
                ..
            },
            None
        ))
    );
    if !is_identifier(name) {
        Some(format!("`{name}` is not an ASCII Rust identifier"))
    } else if is_newtype && !name.starts_with(char::is_uppercase) {
        Some(format!("`{name}` must begin with a capital letter"))
    } else {
        is_taken.then(|| format!("the name `{name}` is taken"))
    }
}

/// `M` is the schema's name for the value `M`, and was the Rust name of `m` until `M` came. A rename
/// that was written for the one must not pass to the other, unless that has a rename of its own.
fn doubt(plan: &Plan, given: &str, target: Target, renamed: &HashSet<Target>) -> Option<String> {
    let naming = |(item, member): Target| match member {
        Some(member) => &plan.items[item].members[member].naming,
        None => &plan.items[item].naming,
    };
    let last = given
        .rsplit("::")
        .next()
        .filter(|&last| last != naming(target).name)?;
    let owner = &plan.items[target.0];
    let mut others: Vec<Target> = match target.1 {
        Some(_) => Vec::from_iter((0..owner.members.len()).map(|member| (target.0, Some(member)))),
        None => Vec::from_iter((0..plan.items.len()).map(|item| (item, None))),
    };
    others.retain(|other| plan.items[other.0].module == owner.module && !renamed.contains(other));
    let rival = others
        .into_iter()
        .map(naming)
        .find(|other| other.candidates[0] == last)?;
    Some(format!(
        "`{last}` may mean `{}` or `{}`; write one of those",
        naming(target).name,
        rival.name
    ))
}
