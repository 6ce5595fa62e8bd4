//! One game of an archive.

use std::sync::{Arc, OnceLock};

use chess_cif::GameFlag;
use cif_chess::{Flag, Flags};

use crate::error::{Error, ErrorKind, Place};
use crate::origin::Origin;
use crate::record::Record;
use crate::{flags, mapping};

/// A game as it is stored and, if it has our [signature](crate::SIGNATURE), as it replays.
#[derive(Debug, Clone)]
pub struct Entry {
    place: Place,
    pub(crate) origin: Arc<Origin>,
    record: Option<Record>,
    left_out: OnceLock<Vec<String>>,
}

impl Entry {
    pub(crate) fn replay(origin: Origin, place: Place) -> Result<Self, Error> {
        let origin = Arc::new(origin);
        let record = mapping::replay(&origin.stored, origin.head())
            .map_err(|reason| place.error(ErrorKind::Replay, reason))?
            .map(|record| record.with_origin(&origin));
        Ok(Self {
            place,
            origin,
            record,
            left_out: OnceLock::new(),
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

    /// The game word for word, without what it inherits from the index and the namebase.
    pub fn stored(&self) -> &chess_cif::Game {
        &self.origin.stored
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
        flags::of_head(self.origin.head())
    }

    /// The value of a tag, as [`Record::tag`] gives it. A game that cannot be replayed has the tags
    /// that its head would have in PGN.
    pub fn tag(&self, name: &str) -> Option<String> {
        match &self.record {
            Some(record) => record.tag(name).map(str::to_owned),
            None => mapping::tag_of(self.origin.head(), name),
        }
    }

    /// Each flag that is stored but not earned, or earned but not stored, and an error that says so.
    pub fn untrue_flags(&self) -> Vec<(Flag, Error)> {
        let untrue = (self.record.iter()).flat_map(|it| it.untrue_flags(self.stored_flags()));
        let error = |message| self.place.error(ErrorKind::Rule, message);
        untrue
            .map(|(flag, message)| (flag, error(message)))
            .collect()
    }

    /// What PGN or PSN would lose of the stored game, as paths from the `game` element, such as
    /// `@tandem` or `moves/arrow`. An archive loses none of it.
    pub fn left_out_paths(&self) -> &[String] {
        (self.left_out).get_or_init(|| match &self.record {
            Some(record) => mapping::left_out(&self.origin, record),
            None => Vec::new(),
        })
    }
}
