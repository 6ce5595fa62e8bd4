//! The keys by which the lock knows components, such as `type {urn:shop}Order/line/@unit`.
//!
//! Namesakes differ only in their position: `stop` and `stop #2`, `int` and `int'`, or
//! `type Order/choice(1)` and `type Order/choice(2)`.

use super::docs::code;

/// The key of an enumeration's value is that value in quotes, so nothing in it is syntax.
fn is_value(key: &str) -> bool {
    key.starts_with('"')
}

/// A key in words, such as "the type `Order/line`".
pub(super) fn describe(key: &str) -> String {
    let key = without_namespaces(key);
    let (kind, path) = key.split_once(' ').unwrap_or(("type", &key));
    format!("the {kind} {}", code(path))
}

/// What stays of a key when its component moves to another namespace.
pub fn without_namespaces(key: &str) -> String {
    if is_value(key) {
        return key.to_owned();
    }
    let mut parts = key.split('{');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |path, part| {
        path + part.split_once('}').map_or(part, |(_, rest)| rest)
    })
}

/// A quick test that most keys fail. Only a key that passes can differ from [`without_position`].
pub(super) fn may_have_position(key: &str) -> bool {
    key.ends_with(')') || key.contains('\'') || key.contains('#')
}

/// What a key shares with those of its namesakes.
pub fn without_position(key: &str) -> String {
    if is_value(key) {
        return key.to_owned();
    }
    if let Some((owner, _)) = anonymous_group(key) {
        return format!("{owner}/group()");
    }
    let numbered = key.rsplit_once(" #");
    let repeat = numbered.filter(|(_, number)| number.parse::<u32>().is_ok());
    repeat.map_or(key, |(first, _)| first).replace('\'', "")
}

/// For a group without a name, the key of its owner and its kind, such as `choice`.
pub fn anonymous_group(key: &str) -> Option<(&str, &str)> {
    let (owner, step) = key.strip_suffix(')')?.rsplit_once('/')?;
    let (kind, number) = step.split_once('(')?;
    let is_group = matches!(kind, "sequence" | "choice" | "all") && number.parse::<u32>().is_ok();
    is_group.then_some((owner, kind))
}
