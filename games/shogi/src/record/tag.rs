//! One fact in a game's head.

use cif_game_common::quoted;

use crate::Error;

/// A name and a value, such as `[Sente "Aiko"]`. Both keep their spelling.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Tag {
    name: String,
    value: String,
}

/// Names that mean the same. The first of each row is the usual one.
const SYNONYMS: [&[&str]; 7] = [
    &["Sente", "Black"],
    &["Gote", "White"],
    &["SenteGrade", "Black_grade"],
    &["GoteGrade", "White_grade"],
    &["Event", "Tournament"],
    &["Site", "Venue"],
    &["Opening", "Joseki"],
];

impl Tag {
    /// Makes a tag.
    ///
    /// # Errors
    /// If the name is empty or holds a space, quote or bracket, or the value has a line break.
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Result<Self, Error> {
        let (name, value) = (name.into(), value.into());
        if name.is_empty() || !name.chars().all(Self::is_name_character) {
            return Err(Error::syntax(format!("{} is no tag name", quoted(&name))));
        }
        if value.contains(['\n', '\r']) {
            let reason = format!("the tag {} has a line break", quoted(&name));
            return Err(Error::syntax(reason));
        }
        Ok(Self::valid(name, value))
    }

    pub(crate) fn valid(name: impl Into<String>, value: impl Into<String>) -> Self {
        let (name, value) = (name.into(), value.into());
        Self { name, value }
    }

    pub(crate) fn is_name_character(character: char) -> bool {
        !character.is_whitespace() && !character.is_control() && !"\"[]".contains(character)
    }

    /// The name as it was written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value.
    pub fn value(&self) -> &str {
        &self.value
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Whether the tag has this name or one that means the same.
    pub(crate) fn means(&self, name: &str) -> bool {
        let has = |row: &[&str], name: &str| row.iter().any(|n| n.eq_ignore_ascii_case(name));
        self.is(name) || (SYNONYMS.iter()).any(|row| has(row, name) && has(row, &self.name))
    }
}
