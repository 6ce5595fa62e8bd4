//! A game of either kind, as the commands see it.

use cif_chess::{Flag, Flags};

pub enum Record {
    Chess(Box<cif_chess::Game>),
    Shogi(Box<cif_shogi::Game>),
}

/// A game and its number in the file, from 1.
pub struct Entry {
    pub number: u64,
    pub record: Record,
}

impl Entry {
    pub fn plies(&self) -> usize {
        match &self.record {
            Record::Chess(game) => game.plies(),
            Record::Shogi(game) => game.plies(),
        }
    }

    /// The main line's final FEN or SFEN.
    pub fn position(&self) -> String {
        match &self.record {
            Record::Chess(game) => game.final_position().to_string(),
            Record::Shogi(game) => game.final_position().to_string(),
        }
    }

    pub fn flags(&self) -> Flags {
        match &self.record {
            Record::Chess(game) => game.flags(),
            Record::Shogi(game) => {
                let flags = game
                    .flags()
                    .into_iter()
                    .filter_map(|flag| flag.as_str().parse().ok());
                flags.collect()
            }
        }
    }

    /// The move that earns the game one of its flags.
    pub fn cause(&self, flag: Flag) -> Option<String> {
        match &self.record {
            Record::Chess(game) => game.cause(flag).map(|cause| cause.to_string()),
            Record::Shogi(game) => {
                let own = game
                    .flags()
                    .into_iter()
                    .find(|own| own.as_str() == flag.as_str());
                own.and_then(|own| game.flag_cause(own))
                    .map(|ply| match ply {
                        0 => "start".to_owned(),
                        _ => format!("ply {ply}"),
                    })
            }
        }
    }
}
