//! Hands out the text line by line, and counts it against the limit on a game.

use std::io::Read;
use std::mem;

use cif_game_common::{Input, Place, TagLayout};

use crate::faults::Faults;
use crate::{Error, ErrorKind};

pub(crate) struct Lines<R> {
    pub input: Input<R>,
    pub max_game_bytes: usize,
    /// Where the first text that belongs to no game was. An error about it takes it away.
    pub first_prose: Option<Place>,
    /// Where the tags of the latest game stand.
    pub layout: TagLayout,
    game_bytes: usize,
    text: String,
    number: u64,
    is_finished: bool,
    /// The current line's bad bytes. They count once the line is left, when its game is known.
    encoding_fault: Option<Error>,
    faults: Faults,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, max_game_bytes: usize) -> Self {
        Self {
            input: Input::new(source),
            max_game_bytes,
            first_prose: None,
            layout: TagLayout::new(Place::START),
            game_bytes: 0,
            text: String::new(),
            number: 0,
            is_finished: false,
            encoding_fault: None,
            faults: Faults::default(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(&self, column: u64) -> Place {
        let line = self.number.max(1);
        Place { line, column }
    }

    /// Where the current line ends.
    pub fn end(&self) -> Place {
        self.place(self.text.chars().count() as u64 + 1)
    }

    /// Up to `length` bytes of the text after the current line.
    pub fn peek(&mut self, length: usize) -> &[u8] {
        self.input.fill(length);
        let ahead = self.input.window().as_bytes();
        &ahead[..length.min(ahead.len())]
    }

    /// Says that all before the current line belongs to no game.
    pub fn skip_to_here(&mut self) {
        if !self.is_finished {
            self.game_bytes = 0;
            self.faults.clear();
        }
    }

    /// Gives the faults in a game's lines, and starts to count the next game's size.
    pub fn take_faults(&mut self) -> Faults {
        self.game_bytes = 0;
        mem::take(&mut self.faults)
    }

    /// Moves to the next line. False at the end, where the text is empty.
    pub fn advance(&mut self) -> bool {
        self.text.clear();
        if let Some(fault) = self.encoding_fault.take() {
            self.faults.add(fault);
        }
        if self.is_finished {
            return false;
        }
        match self.read_line() {
            Ok(true) => self.check_encoding(),
            Ok(false) => self.is_finished = true,
            Err(error) => {
                self.is_finished = true;
                self.faults.clear();
                self.faults.add(error.at(self.place(1)));
            }
        }
        !self.is_finished
    }

    fn read_line(&mut self) -> Result<bool, Error> {
        let has_line = !self.peek(1).is_empty();
        self.number += u64::from(has_line);
        let mut searched = 0;
        loop {
            let window = self.input.window();
            let end = window[searched..].find('\n').map(|at| searched + at + 1);
            let length = end.unwrap_or(window.len());
            if self.game_bytes.saturating_add(length) > self.max_game_bytes {
                let limit = self.max_game_bytes;
                let reason = format!("the game is larger than the limit of {limit} bytes");
                return Err(Error::new(ErrorKind::Limit, reason));
            }
            if end.is_some() || self.input.at_end() {
                if end.is_none()
                    && let Some(failure) = self.input.take_failure()
                {
                    return Err(failure);
                }
                let line = &self.input.window()[..length];
                self.text.push_str(line.trim_end_matches('\n'));
                self.input.consume(length);
                self.game_bytes += length;
                return Ok(has_line);
            }
            searched = length;
            self.input.fill(length + 1);
        }
    }

    fn check_encoding(&mut self) {
        if let Some(name) = self.input.malformed_in()
            && let Some(index) = self.text.chars().position(|c| c == '\u{fffd}')
        {
            let reason = format!("these bytes are not {name}: is the file in another encoding?");
            let fault = Error::new(ErrorKind::Encoding, reason);
            self.encoding_fault = Some(fault.at(self.place(index as u64 + 1)));
        }
    }
}
