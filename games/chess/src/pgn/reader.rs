//! Reading a file of games, one at a time.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use cif_game_common::quoted;
use encoding_rs::Encoding;

use super::input::Input;
use super::lexer::Lexer;
use super::section::{self, Fault, Section};
use crate::error::{Error, ErrorKind};
use crate::game::Game;

/// How much text is at hand before a game is tried. Most games fit many times over.
const WINDOW: usize = 32 << 10;
/// How far the lexer may look past the point it reports having reached.
const LOOKAHEAD: usize = 2 << 10;
const DEFAULT_MAX_GAME_BYTES: usize = 2 << 20;

/// Reads PGN game by game, in memory that does not grow with the file.
///
/// A game that cannot be read is an `Err` item, and the following games still come. The reader
/// buffers its source.
pub struct PgnReader<R> {
    input: Input<R>,
    max_game_bytes: usize,
    small_castling: bool,
    games: u64,
    game_line: u64,
    warnings: Vec<Error>,
    saw_tags: bool,
    reported_malformed: bool,
    finished: bool,
}

impl<R: Read> PgnReader<R> {
    /// A reader for UTF-8, UTF-16 or Latin-1, which it tells apart itself.
    pub fn new(source: R) -> Self {
        Self {
            input: Input::new(source),
            max_game_bytes: DEFAULT_MAX_GAME_BYTES,
            small_castling: false,
            games: 0,
            game_line: 1,
            warnings: Vec::new(),
            saw_tags: false,
            reported_malformed: false,
            finished: false,
        }
    }

    /// Names the encoding, such as `windows-1251`. A byte order mark overrules it.
    ///
    /// # Errors
    /// If `label` is not one of the WHATWG Encoding Standard's.
    pub fn encoding(mut self, label: &str) -> Result<Self, Error> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        let unknown = || Error::syntax(format!("{} is not a known encoding", quoted(label)));
        self.input.set_encoding(encoding.ok_or_else(unknown)?);
        Ok(self)
    }

    /// Sets the size of the largest game, as UTF-8. The default is 2 MiB.
    #[must_use]
    pub fn max_game_bytes(mut self, bytes: usize) -> Self {
        self.max_game_bytes = bytes;
        self
    }

    /// Whether `o-o` and `o-o-o` are read as castling. By default they are an error.
    #[must_use]
    pub fn small_castling(mut self, accept: bool) -> Self {
        self.small_castling = accept;
        self
    }

    /// What the latest call of `next` repaired or passed over.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The number of the latest game, from 1. Games that could not be read count too.
    pub fn game_number(&self) -> u64 {
        self.games
    }

    /// The line at which the latest game starts.
    pub fn game_line(&self) -> u64 {
        self.game_line
    }

    /// The outer error ends the file; the inner one only a game.
    fn next_game(&mut self) -> Result<Option<Result<Game, Error>>, Error> {
        let mut outside = None;
        loop {
            let (section, length) = self.next_section()?;
            match section {
                Section::Blank if length == 0 => return self.end(outside).map(|()| None),
                Section::Blank => {}
                Section::Text => _ = outside.get_or_insert_with(|| self.outside_text(length)),
                Section::Game {
                    game,
                    has_tags,
                    remarks,
                } => {
                    self.games += 1;
                    self.game_line = self.input.location.line;
                    self.saw_tags |= has_tags;
                    self.warnings.extend(outside);
                    if length > self.max_game_bytes {
                        return self.skip_large_game(length).map(|error| Some(Err(error)));
                    }
                    for remark in remarks.kept {
                        self.warnings.push(self.located(remark));
                    }
                    let game = game.map(|game| *game).map_err(|fault| self.located(fault));
                    self.input.consume(length);
                    return Ok(Some(game));
                }
            }
            self.input.consume(length);
        }
    }

    /// Reads the next section and its length. One that runs to the window's edge may have been cut,
    /// so it is read again from a window twice the size.
    fn next_section(&mut self) -> Result<(Section, usize), Error> {
        let mut wanted = WINDOW;
        loop {
            self.input.fill(wanted)?;
            let window = self.input.window();
            let mut lexer = Lexer::new(window, self.input.location.column == 1);
            let section = section::read(&mut lexer, self.saw_tags, self.small_castling);
            let is_whole = self.input.at_end || lexer.reach() + LOOKAHEAD <= window.len();
            let most = self.max_game_bytes.saturating_add(WINDOW);
            if is_whole || window.len() >= most {
                return Ok((section, lexer.end));
            }
            wanted = window.len().saturating_mul(2).min(most);
        }
    }

    fn located(&self, (offset, error): Fault) -> Error {
        let location = self.input.location.after(&self.input.window()[..offset]);
        error.at(Some(self.games), location)
    }

    fn outside_text(&self, length: usize) -> Error {
        let first_line = self.input.window()[..length].lines().next();
        let shown = quoted(first_line.unwrap_or_default());
        Error::syntax(format!("text that belongs to no game is skipped: {shown}"))
            .at(None, self.input.location)
    }

    fn end(&mut self, outside: Option<Error>) -> Result<(), Error> {
        self.finished = true;
        match outside.as_ref().and_then(Error::location) {
            Some(location) if self.games == 0 => {
                let message = "no PGN game found: expected a tag such as `[Event \"?\"]`, or moves";
                return Err(Error::syntax(message).at(None, location));
            }
            None if self.games == 0 => self.warnings.push(Error::syntax("the file is empty")),
            _ => self.warnings.extend(outside),
        }
        Ok(())
    }

    /// Passes the `length` bytes already seen, and then all up to a line that starts a tag.
    fn skip_large_game(&mut self, length: usize) -> Result<Error, Error> {
        const NEXT_GAME: &str = "\n[Event ";
        let message = format!(
            "the game is longer than the limit of {} bytes",
            self.max_game_bytes
        );
        let error = self.located((0, Error::new(ErrorKind::Limit, message)));
        let was_whole = self.input.at_end || length + LOOKAHEAD <= self.input.window().len();
        self.input.consume(length);
        if was_whole {
            return Ok(error);
        }
        loop {
            self.input.fill(WINDOW)?;
            let window = self.input.window();
            if let Some(end) = window
                .find(NEXT_GAME)
                .or(self.input.at_end.then_some(window.len()))
            {
                self.input.consume(end);
                return Ok(error);
            }
            // The next window must overlap, in case the edge cuts the tag.
            let overlap = window.char_indices().nth_back(NEXT_GAME.len());
            self.input.consume(overlap.map_or(0, |(offset, _)| offset));
        }
    }
}

impl<R: Read> Iterator for PgnReader<R> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.warnings.clear();
        if self.finished {
            return None;
        }
        let item = self.next_game().unwrap_or_else(|fatal| {
            self.finished = true;
            Some(Err(fatal))
        });
        if self.input.saw_malformed && !std::mem::replace(&mut self.reported_malformed, true) {
            let message = "some bytes do not fit the file's encoding and are read as U+FFFD";
            self.warnings.push(Error::syntax(message));
        }
        item
    }
}

impl<R: Read> FusedIterator for PgnReader<R> {}

impl<R> fmt::Debug for PgnReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PgnReader")
            .field("games", &self.games)
            .finish_non_exhaustive()
    }
}
