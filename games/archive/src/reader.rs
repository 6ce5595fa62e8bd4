//! The games of an archive, replayed.

use std::io::Read;

use crate::flags::Inherited;
use crate::{Entry, Error, Part, Parts};

/// Reads an archive game by game, checking the schema and replaying the moves.
///
/// After an invalid game the others still come. It passes over what is no game; [`Parts`] gives
/// that too.
#[derive(Debug)]
pub struct Reader<'a> {
    parts: Parts<'a>,
    inherited: Inherited,
    passed_over: u64,
}

impl<'a> Reader<'a> {
    /// Starts to read. It buffers its input.
    pub fn new(input: impl Read + 'a) -> Self {
        Parts::new(input).into()
    }

    /// How many documents, data entries and namebase entries have been passed over so far.
    pub fn passed_over(&self) -> u64 {
        self.passed_over
    }
}

/// Reads the games among the remaining parts, which may have their own limits.
impl<'a> From<Parts<'a>> for Reader<'a> {
    fn from(parts: Parts<'a>) -> Self {
        Self {
            parts,
            inherited: Inherited::default(),
            passed_over: 0,
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.parts.next()? {
                Ok(Part::Game(game)) => {
                    let flags = self.inherited.flags_of(&game);
                    return Some(Entry::replay(game, flags, self.parts.place()));
                }
                Ok(Part::Document(_) | Part::DataEntry(_) | Part::NamebaseEntry(_)) => {
                    self.passed_over += 1;
                }
                Ok(other) => self.inherited.observe(&other),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
