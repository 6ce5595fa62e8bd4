//! What an archive held about a game, kept with the game so that a writer can keep it too.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chess_cif::{Game, GameHead, IndexGame, NamebaseItem, relaxed};

use crate::namebase::{Description, Key};
use crate::part::Part;

#[derive(Debug)]
pub(crate) struct Origin {
    pub stored: Box<Game>,
    pub index_entry: Option<Box<IndexGame>>,
    /// The game's head with all that it inherits, if that is more than the stored one.
    pub full_head: Option<Box<GameHead>>,
    pub definitions: Definitions,
}

impl Origin {
    pub fn head(&self) -> Option<&GameHead> {
        self.full_head
            .as_deref()
            .or(self.stored.info.head.as_deref())
    }
}

/// The styles and namebase entries that an archive's games can refer to. The reader and all its
/// games share them, because a style may be defined after the games that use it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Definitions(Arc<Mutex<Defined>>);

#[derive(Debug, Default)]
struct Defined {
    styles: Vec<relaxed::MoveStyle>,
    names: HashMap<Key, NamebaseItem>,
}

impl Definitions {
    /// Keeps the part if it is a style or a namebase entry with an id, and says whether it was.
    pub fn add(&self, part: &Part) -> bool {
        if let Some(style) = part.style() {
            self.lock().styles.push(style);
        } else if let Part::NamebaseEntry(item) = part
            && let Some(Description {
                kind, id: Some(id), ..
            }) = Description::of(item)
        {
            self.lock().names.insert((kind, id), (**item).clone());
        } else {
            return false;
        }
        true
    }

    /// The style with this number, counted from 0 in the order of the archive.
    pub fn style(&self, number: usize) -> Option<relaxed::MoveStyle> {
        self.lock().styles.get(number).cloned()
    }

    pub fn name(&self, key: &Key) -> Option<NamebaseItem> {
        self.lock().names.get(key).cloned()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn lock(&self) -> MutexGuard<'_, Defined> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
