//! The names lock: which Rust name each schema component had when the code was last generated.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

const HEADER: &str =
    "# xsdc names lock, format 1. Check it in; `xsdc generate` keeps it up to date.";
pub(crate) const FORMAT_PREFIX: &str = "# xsdc names lock, format ";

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
                    .filter(|(_, name)| crate::plan::is_identifier(name))
                    .ok_or_else(|| refuse("expected `key = name`, with a Rust identifier"))?;
                lock.entries.insert(key.to_owned(), name.to_owned());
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

/// Keys hold enumeration values, which may be any text.
fn on_one_line(key: &str) -> String {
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
