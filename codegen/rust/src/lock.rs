//! The names lock: which Rust name each schema component had when the code was last generated.
//!
//! A line is about an owner, which is a module, a type or a constant, or about a part of a type.
//!
//! ```text
//! type Tree = Tree
//! type Tree :: @name = name
//! type Tree :: order() = name tree
//! type Tree :: tree = tree
//! type Tree :: tree layout = boxed
//! ```

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::{self, Write};

use crate::identifiers::is_identifier;

const HEADER: &str =
    "# xsdc names lock, format 1. Check it in; `xsdc generate` keeps it up to date.";
pub(crate) const FORMAT_PREFIX: &str = "# xsdc names lock, format ";

/// Stands between the key of a type and that of its part.
const PART: &str = " :: ";
/// The part that lists the names of a type's members in their order.
pub(crate) const ORDER: &str = "order()";
/// Begins the part for a method.
pub(crate) const METHOD: &str = "method()";
/// Follows the key of a member that is [`BOXED`].
pub(crate) const LAYOUT: &str = " layout";
pub(crate) const BOXED: &str = "boxed";

/// What stands before the keys of a type's parts.
pub(crate) fn member_prefix(owner: &str) -> String {
    [owner, PART].concat()
}

/// Decisions that later schemas must not change, by a key that says what each is about.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Lock {
    entries: BTreeMap<String, String>,
}

/// Why a lock file cannot be read.
#[derive(Debug)]
pub struct LockError {
    /// The offending line, as a range of bytes.
    pub range: std::ops::Range<usize>,
    pub message: String,
}

impl Lock {
    /// Reads the text that `Display` writes: a header, then `key = name` on each line.
    pub fn parse(text: &str) -> Result<Self, LockError> {
        let mut lock = Self::default();
        let mut start = 0;
        for raw in text.split_inclusive('\n') {
            let line = raw.trim_start_matches('\u{FEFF}').trim_end();
            let range = start..start + raw.trim_end().len();
            start += raw.len();
            let refuse = |message: &str| LockError {
                range: range.clone(),
                message: message.to_owned(),
            };
            if let Some(format) = line.strip_prefix(FORMAT_PREFIX) {
                if !format.starts_with("1.") {
                    return Err(refuse("this lock has a newer format; expected format 1"));
                }
            } else if !line.is_empty() && !line.starts_with('#') {
                let (key, name) = line
                    .rsplit_once(" = ")
                    .filter(|(key, name)| match key.ends_with(ORDER) {
                        true => name.split_whitespace().all(is_identifier),
                        false => is_identifier(name),
                    })
                    .ok_or_else(|| refuse("expected `key = name`, with a Rust identifier"))?;
                let earlier = lock.entries.insert(key.to_owned(), name.to_owned());
                if earlier.is_some_and(|earlier| earlier != name) {
                    return Err(refuse("an earlier line has this key too; keep one of them"));
                }
            }
        }
        Ok(lock)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        if self.is_empty() {
            return None;
        }
        self.entries.get(&on_one_line(key)).map(String::as_str)
    }

    pub(crate) fn set(&mut self, key: &str, name: &str) {
        self.entries.insert(on_one_line(key), name.to_owned());
    }
}

/// Here the keys that are listed, and those that are moved, are [`on_one_line`] already.
impl Lock {
    pub(crate) fn set_as_written(&mut self, key: String, name: &str) {
        self.entries.insert(key, name.to_owned());
    }

    pub(crate) fn owners(&self) -> impl Iterator<Item = &str> {
        let keys = self.entries.keys().map(String::as_str);
        keys.filter(|key| !key.contains(PART))
    }

    /// The key and the name of each field or variant of a type.
    pub(crate) fn members(&self, owner: &str) -> impl Iterator<Item = (&str, &str)> {
        let prefix = on_one_line(&member_prefix(owner));
        let from_first = self.entries.range(prefix.clone()..);
        let parts =
            from_first.map_while(move |(key, name)| Some((key.strip_prefix(&prefix)?, &**name)));
        parts.filter(|&(key, name)| {
            let is_layout = key.ends_with(LAYOUT) && name == BOXED;
            !(is_layout || key == ORDER || key.starts_with(METHOD))
        })
    }

    pub(crate) fn has_methods(&self, owner: &str) -> bool {
        let start = on_one_line(&(member_prefix(owner) + METHOD));
        let next = self.entries.range(start.clone()..).next();
        next.is_some_and(|(key, _)| key.starts_with(&start))
    }

    /// A copy in which some owners, with their parts, have other keys. Whatever had one of those
    /// keys before, and does not move itself, is left out.
    pub(crate) fn with_owners(&self, moves: &HashMap<String, String>) -> Self {
        let targets: HashSet<&str> = moves.values().map(String::as_str).collect();
        let entry = |(key, name): (&String, &String)| {
            let (owner, part) = key.split_at(key.find(PART).unwrap_or(key.len()));
            let owner = match moves.get(owner) {
                Some(moved) => moved,
                None if targets.contains(owner) => return None,
                None => owner,
            };
            Some(([owner, part].concat(), name.clone()))
        };
        let entries = self.entries.iter().filter_map(entry).collect();
        Self { entries }
    }

    /// Gives some members of a type other keys.
    pub(crate) fn move_members(&mut self, owner: &str, moves: &HashMap<String, String>) {
        let prefix = on_one_line(&member_prefix(owner));
        let mut moved = Vec::new();
        for (from, to) in moves {
            for suffix in ["", LAYOUT] {
                let name = self.entries.remove(&[&prefix, from, suffix].concat());
                moved.extend(name.map(|name| ([&prefix, to, suffix].concat(), name)));
            }
        }
        self.entries.extend(moved);
    }
}

/// Keys hold enumeration values, which may be any text.
pub(crate) fn on_one_line(key: &str) -> String {
    let needs_escape = |character: char| character.is_control() || character == '\\';
    if key
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'[' | b']'..=b'~'))
    {
        return key.to_owned();
    }
    key.chars().fold(String::new(), |mut line, character| {
        match needs_escape(character) {
            true => line.extend(character.escape_default()),
            false => line.push(character),
        }
        line
    })
}

impl fmt::Display for Lock {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(HEADER)?;
        out.write_char('\n')?;
        self.entries
            .iter()
            .try_for_each(|(key, name)| writeln!(out, "{key} = {name}"))
    }
}
