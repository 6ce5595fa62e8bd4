//! Flags by name, and a game's flags as a set.

use std::borrow::Borrow;
use std::collections::HashSet;

use super::model::{GameFlag, GameFlags};
use crate::Application;

impl GameFlag {
    /// CIF's name, such as `nullMove`. Every custom flag is called `custom`.
    pub fn name(&self) -> &'static str {
        self.element_name().unwrap_or_default()
    }

    /// The flag that CIF calls `name`. Not for a flag that needs a value, such as `custom`: `parse`
    /// reads those.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::MARKERS
            .iter()
            .find(|flag| flag.name() == name)
            .cloned()
    }

    /// Whether this is one of the seven flags that follow from a game's moves. All others are set
    /// by users.
    pub fn is_computed(&self) -> bool {
        matches!(
            self,
            Self::Annotated
                | Self::HandicapCastling
                | Self::IllegalMove
                | Self::InvalidMove
                | Self::MirroredCastling
                | Self::NullMove
                | Self::Recursive
        )
    }

    /// The applications that the schema's comment on this flag lists. The seven information flags
    /// and `custom` have no comment of their own, and so list none.
    pub fn applications(&self) -> impl Iterator<Item = Application> + use<> {
        Application::listed_in(self.schema_comment())
    }
}

/// `items` keeps the order and the repeats of a document. These methods see a set.
impl GameFlags {
    /// Whether the flag is set.
    pub fn contains(&self, flag: impl Borrow<GameFlag>) -> bool {
        self.items.contains(flag.borrow())
    }

    /// Sets a flag, and says whether it is new.
    pub fn insert(&mut self, flag: GameFlag) -> bool {
        let is_new = !self.contains(&flag);
        if is_new {
            self.items.push(flag);
        }
        is_new
    }

    /// Clears a flag with all its repeats, and says whether it was set.
    pub fn remove(&mut self, flag: impl Borrow<GameFlag>) -> bool {
        let before = self.items.len();
        self.items.retain(|item| item != flag.borrow());
        self.items.len() < before
    }

    /// Sets or clears a flag, and says whether that changed anything.
    pub fn set(&mut self, flag: GameFlag, on: bool) -> bool {
        if on {
            self.insert(flag)
        } else {
            self.remove(flag)
        }
    }

    /// Each flag once, in the order of first appearance.
    pub fn iter(&self) -> impl Iterator<Item = &GameFlag> {
        let mut seen = HashSet::new();
        self.items.iter().filter(move |flag| seen.insert(*flag))
    }

    /// The text of each custom flag, once.
    pub fn custom(&self) -> impl Iterator<Item = &str> {
        self.iter().filter_map(|flag| match flag {
            GameFlag::Custom(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The number of different flags.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether no flag is set.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Whether both hold the same flags. `==` also compares order and repeats.
    pub fn same_set(&self, other: &Self) -> bool {
        self.as_set() == other.as_set()
    }

    fn as_set(&self) -> HashSet<&GameFlag> {
        self.items.iter().collect()
    }
}

/// Each flag once, as [`GameFlags::iter`] gives them.
impl<'a> IntoIterator for &'a GameFlags {
    type Item = &'a GameFlag;
    type IntoIter = std::vec::IntoIter<&'a GameFlag>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.iter()).into_iter()
    }
}

/// Sets the flags that are new.
impl Extend<GameFlag> for GameFlags {
    fn extend<Flags: IntoIterator<Item = GameFlag>>(&mut self, flags: Flags) {
        let mut seen: HashSet<_> = self.items.iter().cloned().collect();
        let new = flags.into_iter().filter(|flag| seen.insert(flag.clone()));
        self.items.extend(new);
    }
}
