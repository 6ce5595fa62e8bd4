//! Reading a file of games, one at a time.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use cif_game_common::{Decoding, Input, Place, TagLayout, encoding_for_label, quoted};

use super::header::TagOffsets;
use super::lexer::Lexer;
use super::section::{self, Section};
use super::warnings::ErrorAt;
use crate::game::Game;
use cif_game_common::{Error, ErrorKind};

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
    /// Where the input's window starts in the file.
    place: Place,
    max_game_bytes: usize,
    small_castling: bool,
    games: u64,
    layout: TagLayout,
    warnings: Vec<Error>,
    saw_tags: bool,
    reported_malformed: bool,
    finished: bool,
}

impl<R: Read> PgnReader<R> {
    /// A reader that guesses the encoding, and warns if its guess is not UTF-8.
    pub fn new(source: R) -> Self {
        Self {
            input: Input::new(source),
            place: Place::START,
            max_game_bytes: DEFAULT_MAX_GAME_BYTES,
            small_castling: false,
            games: 0,
            layout: TagLayout::new(Place::START),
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
        self.input.encoding = Some(encoding_for_label(label)?);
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

    /// Whether any bytes so far did not fit the encoding, and were read as U+FFFD.
    pub fn has_replaced_bytes(&self) -> bool {
        self.reported_malformed
    }

    /// The number of the latest game, from 1. Games that could not be read count too.
    pub fn game_number(&self) -> u64 {
        self.games
    }

    /// The line at which the latest game starts.
    pub fn game_line(&self) -> u64 {
        self.layout.start.line
    }

    /// Where the latest game's tags stand, for `cif mark`.
    #[doc(hidden)]
    pub fn tag_layout(&self) -> &TagLayout {
        &self.layout
    }

    /// How the bytes have been read so far, for `cif mark`.
    #[doc(hidden)]
    pub fn decoding(&self) -> Decoding {
        self.input.decoding()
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
                    tags,
                    warnings,
                } => {
                    self.games += 1;
                    self.saw_tags |= tags.end.is_some();
                    self.layout = self.layout_of(tags);
                    self.warnings.extend(outside);
                    if length > self.max_game_bytes {
                        return self.skip_large_game(length).map(|error| Some(Err(error)));
                    }
                    for warning in warnings.kept {
                        self.warnings.push(self.located(warning));
                    }
                    let game = game.map(|game| *game).map_err(|fault| self.located(fault));
                    self.consume(length);
                    return Ok(Some(game));
                }
            }
            self.consume(length);
        }
    }

    /// Reads the next section and its length. One that runs to the window's edge may have been cut,
    /// so it is read again from a window twice the size.
    fn next_section(&mut self) -> Result<(Section, usize), Error> {
        let mut wanted = WINDOW;
        loop {
            self.fill(wanted)?;
            let window = self.input.window();
            let mut lexer = Lexer::new(window, self.place.column == 1);
            let section = section::read(&mut lexer, self.saw_tags, self.small_castling);
            let is_whole = self.input.at_end() || lexer.reach() + LOOKAHEAD <= window.len();
            let most = self.max_game_bytes.saturating_add(WINDOW);
            if is_whole || window.len() >= most {
                return Ok((section, lexer.end));
            }
            wanted = window.len().saturating_mul(2).min(most);
        }
    }

    fn fill(&mut self, wanted: usize) -> Result<(), Error> {
        self.input.fill(wanted);
        self.input.take_failure().map_or(Ok(()), Err)
    }

    fn consume(&mut self, length: usize) {
        self.place = place_after(self.place, &self.input.window()[..length]);
        self.input.consume(length);
    }

    fn warn_of_encoding(&mut self) {
        self.warnings.extend(self.input.take_guess_warning());
        if let Some(name) = self.input.malformed_in()
            && !std::mem::replace(&mut self.reported_malformed, true)
        {
            let message = format!("some bytes are not {name}, and are read as U+FFFD");
            self.warnings.push(Error::new(ErrorKind::Encoding, message));
        }
    }

    fn located(&self, (offset, error): ErrorAt) -> Error {
        let place = place_after(self.place, &self.input.window()[..offset]);
        error.at(place).in_game(self.games)
    }

    fn layout_of(&self, tags: TagOffsets) -> TagLayout {
        let (mut place, mut done) = (self.place, 0);
        let mut advance = |offset| {
            place = place_after(place, &self.input.window()[done..offset]);
            done = offset;
            place
        };
        let extents = tags.flags_tags.into_iter();
        TagLayout {
            start: self.place,
            flags_tags: extents
                .map(|it| advance(it.start)..advance(it.end))
                .collect(),
            end: tags.end.map(advance),
        }
    }

    fn outside_text(&self, length: usize) -> Error {
        let first_line = self.input.window()[..length].lines().next();
        let shown = quoted(first_line.unwrap_or_default());
        let message = format!("text that belongs to no game is skipped: {shown}");
        Error::new(ErrorKind::OutsideText, message).at(self.place)
    }

    fn end(&mut self, outside: Option<Error>) -> Result<(), Error> {
        self.finished = true;
        match outside.as_ref().and_then(Error::place) {
            Some(place) if self.games == 0 => {
                let message = "no PGN game found: expected a tag such as `[Event \"?\"]`, or moves";
                return Err(Error::syntax(message).at(place));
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
        let was_whole = self.input.at_end() || length + LOOKAHEAD <= self.input.window().len();
        self.consume(length);
        if was_whole {
            return Ok(error);
        }
        loop {
            self.fill(WINDOW)?;
            let window = self.input.window();
            if let Some(end) = window
                .find(NEXT_GAME)
                .or(self.input.at_end().then_some(window.len()))
            {
                self.consume(end);
                return Ok(error);
            }
            // The next window must overlap, in case the edge cuts the tag.
            let overlap = window.char_indices().nth_back(NEXT_GAME.len());
            self.consume(overlap.map_or(0, |(offset, _)| offset));
        }
    }
}

/// Where `text` ends if it begins at `start`.
fn place_after(start: Place, text: &str) -> Place {
    let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64;
    let (column, last_line) = match text.rsplit_once('\n') {
        Some((_, last_line)) => (1, last_line),
        None => (start.column, text),
    };
    Place {
        line: start.line + breaks,
        column: column + last_line.chars().count() as u64,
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
        self.warn_of_encoding();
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
