//! One game of an archive.

use chess_cif::GameFlag;
use cif_chess::{Flag, Flags};

use crate::error::{Error, ErrorKind, Place};
use crate::{flags, mapping};

/// A replayed game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// A game of chess.
    Chess(Box<cif_chess::Game>),
    /// A game of shogi.
    Shogi(Box<cif_shogi::Game>),
}

impl Record {
    /// The number of moves in the main line.
    pub fn plies(&self) -> usize {
        match self {
            Self::Chess(game) => game.plies(),
            Self::Shogi(game) => game.plies(),
        }
    }

    /// The main line's final FEN or SFEN.
    pub fn final_position(&self) -> String {
        match self {
            Self::Chess(game) => game.final_position().to_string(),
            Self::Shogi(game) => game.final_position().to_string(),
        }
    }

    /// The flags that the game earns.
    pub fn flags(&self) -> Flags {
        match self {
            Self::Chess(game) => game.flags(),
            Self::Shogi(game) => flags::of_shogi(game),
        }
    }

    /// The first move that earns the game `flag`, such as `12... Nf6`, `ply 24` or `start`.
    pub fn cause(&self, flag: Flag) -> Option<String> {
        match self {
            Self::Chess(game) => game.cause(flag).map(|cause| cause.to_string()),
            Self::Shogi(game) => Some(game.cause(flag.as_str().parse().ok()?)?.to_string()),
        }
    }
}

/// A game as it is stored and, if it has our [signature](crate::SIGNATURE), as it replays.
#[derive(Debug, Clone)]
pub struct Entry {
    place: Place,
    stored: Box<chess_cif::Game>,
    stored_flags: Vec<GameFlag>,
    record: Option<Record>,
    left_out: Vec<&'static str>,
}

impl Entry {
    pub(crate) fn replay(
        stored: Box<chess_cif::Game>,
        stored_flags: Vec<GameFlag>,
        place: Place,
    ) -> Result<Self, Error> {
        let mut left_out = Vec::new();
        let record = mapping::replay(&stored, &mut left_out)
            .map_err(|reason| Error::new(ErrorKind::Replay, reason, place))?;
        Ok(Self {
            place,
            stored,
            stored_flags,
            record,
            left_out,
        })
    }

    /// The game's number in the archive, from 1.
    pub fn number(&self) -> u64 {
        self.place.game.unwrap_or_default()
    }

    /// The line and column at which the game starts.
    pub fn position(&self) -> (u64, u64) {
        self.place.position.unwrap_or_default()
    }

    /// The game word for word.
    pub fn stored(&self) -> &chess_cif::Game {
        &self.stored
    }

    /// The replayed game; `None` if its moves are in another application's spelling.
    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// Like [`Entry::record`], taking the game out.
    pub fn into_record(self) -> Option<Record> {
        self.record
    }

    /// The flags that the moves earn; `None` if they cannot be checked.
    pub fn flags(&self) -> Option<Flags> {
        self.record.as_ref().map(Record::flags)
    }

    /// The flags and user's marks that the archive gives the game, in its head or else in the
    /// index. They may be untrue.
    pub fn stored_flags(&self) -> &[GameFlag] {
        &self.stored_flags
    }

    /// Each flag that is stored but not earned, or earned but not stored, and an error that says so.
    pub fn untrue_flags(&self) -> Vec<(Flag, Error)> {
        let Some(record) = &self.record else {
            return Vec::new();
        };
        let (earned, stored) = (record.flags(), self.claimed_flags());
        let untrue = Flag::ALL.iter().copied();
        let untrue = untrue.filter(|&flag| earned.contains(flag) != stored.contains(flag));
        let explain = |flag| {
            let message = match record.cause(flag) {
                Some(cause) => format!("the flag `{flag}` is missing; it is earned at `{cause}`"),
                None => format!("the flag `{flag}` is set, but the game does not earn it"),
            };
            (flag, Error::new(ErrorKind::Rule, message, self.place))
        };
        untrue.map(explain).collect()
    }

    /// The kinds of thing in the stored game that the [record](Entry::record) has no place for.
    pub fn left_out(&self) -> &[&'static str] {
        &self.left_out
    }

    pub(crate) fn claimed_flags(&self) -> Flags {
        let stored = self.stored_flags.iter();
        stored.filter_map(flags::from_element).collect()
    }
}
