//! Computed flags, and the elements that store them.

use std::collections::HashMap;

use chess_cif::{Game, GameFlag, GameFlags, IndexItem};
use cif_chess::{Flag, Flags};

use crate::parts::{Part, is_listing};

const ELEMENTS: [(Flag, GameFlag); 7] = [
    (Flag::Annotated, GameFlag::Annotated),
    (Flag::HandicapCastling, GameFlag::HandicapCastling),
    (Flag::IllegalMove, GameFlag::IllegalMove),
    (Flag::InvalidMove, GameFlag::InvalidMove),
    (Flag::MirroredCastling, GameFlag::MirroredCastling),
    (Flag::NullMove, GameFlag::NullMove),
    (Flag::Recursive, GameFlag::Recursive),
];

pub(crate) fn to_elements(flags: Flags) -> Option<GameFlags> {
    let set = ELEMENTS.into_iter().filter(|row| flags.contains(row.0));
    (!flags.is_empty()).then(|| set.map(|row| row.1).collect())
}

/// `None` for a user's mark, which does not follow from the moves.
pub(crate) fn from_element(element: &GameFlag) -> Option<Flag> {
    let row = ELEMENTS.into_iter().find(|row| row.1 == *element);
    row.map(|row| row.0)
}

pub(crate) fn of_shogi(game: &cif_shogi::Game) -> Flags {
    (game.flag_set().iter())
        .filter_map(|flag| flag.as_str().parse().ok())
        .collect()
}

/// The flags in the index, which a game inherits unless it has its own.
#[derive(Debug, Default)]
pub(crate) struct Inherited {
    by_id: HashMap<u64, Vec<GameFlag>>,
    in_listing: bool,
}

impl Inherited {
    pub fn observe(&mut self, part: &Part) {
        match part {
            Part::Index(attributes) => self.in_listing = is_listing(attributes),
            Part::IndexEntry(entry) if !self.in_listing => {
                if let IndexItem::Game(entry) = &**entry
                    && let (Some(id), Some(flags)) = (&entry.id, &entry.flags)
                {
                    self.by_id.insert(**id, flags.items.clone());
                }
            }
            _ => {}
        }
    }

    pub fn flags_of(&mut self, game: &Game) -> Vec<GameFlag> {
        let Some(head) = &game.info.head else {
            return Vec::new();
        };
        let inherited = head.id.as_ref().and_then(|id| self.by_id.remove(&**id));
        let own = head.flags.as_ref().map(|flags| flags.items.clone());
        own.or(inherited).unwrap_or_default()
    }
}
