//! Splits the input at any kind of line end and decodes each line.

use std::io::Read;
use std::mem;

use cif_game_common::why_not_text;

use super::Encoding;
use super::source::Source;
use crate::error::{Faults, Place};
use crate::{Error, ErrorKind};

/// How far ahead a guess at the encoding looks.
const SAMPLE: usize = 16 * 1024;

pub(crate) struct Lines<R> {
    source: Source<R>,
    /// Set by the caller or a byte order mark.
    pub encoding: Option<Encoding>,
    guess: Option<Encoding>,
    pub max_game_bytes: usize,
    game_bytes: usize,
    raw: Vec<u8>,
    text: String,
    number: u64,
    is_finished: bool,
    /// The current line's fault. It counts once the line is left, when its game is known.
    flaw: Option<Error>,
    faults: Faults,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, max_game_bytes: usize) -> Self {
        Self {
            source: Source::new(input),
            encoding: None,
            guess: None,
            max_game_bytes,
            game_bytes: 0,
            raw: Vec::new(),
            text: String::new(),
            number: 0,
            is_finished: false,
            flaw: None,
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

    /// The undecoded bytes after the current line.
    pub fn peek(&mut self, length: usize) -> &[u8] {
        self.source.peek(length)
    }

    /// Says that all before the current line belongs to no game.
    pub fn forget(&mut self) {
        if !self.is_finished {
            self.game_bytes = 0;
            self.faults.clear();
        }
    }

    /// Closes a game's account, and gives the faults of its lines.
    pub fn take_faults(&mut self) -> Faults {
        self.game_bytes = 0;
        mem::take(&mut self.faults)
    }

    /// Moves to the next line. False at the end, where the text is empty.
    pub fn advance(&mut self) -> bool {
        self.text.clear();
        if let Some(flaw) = self.flaw.take() {
            self.faults.add(flaw);
        }
        if self.is_finished {
            return false;
        }
        match self.read_raw_line() {
            Ok(true) => self.decode(),
            Ok(false) => self.is_finished = true,
            Err(error) => {
                self.is_finished = true;
                self.faults.clear();
                self.faults.add(error.at(self.place(1)));
            }
        }
        !self.is_finished
    }

    fn sniff(&mut self) -> Result<(), Error> {
        let head = self.source.peek(1024);
        if let Some(reason) = why_not_text(head) {
            return Err(Error::new(
                ErrorKind::Encoding,
                format!("the file {reason}"),
            ));
        }
        let (mark, unmarked) = (Encoding::of_mark(head), Encoding::guess_utf16(head));
        if let Some((marked, length)) = mark {
            self.source.consume(length);
            self.encoding = Some(marked);
        }
        let encoding = self.encoding.or(unmarked);
        if let Some(wide @ (Encoding::Utf16Le | Encoding::Utf16Be)) = encoding {
            self.source.decode_utf16(wide);
            self.encoding = Some(wide);
        }
        Ok(())
    }

    fn read_raw_line(&mut self) -> Result<bool, Error> {
        if self.number == 0 {
            self.sniff()?;
        }
        self.raw.clear();
        let has_line = !self.source.peek(1).is_empty();
        self.number += u64::from(has_line);
        loop {
            let ahead = self.source.peek(4096);
            if ahead.is_empty() {
                return (self.source.failure.take()).map_or(Ok(has_line), |e| Err(Error::io(&e)));
            }
            let end = ahead.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(ahead.len());
            self.raw.extend_from_slice(&ahead[..length]);
            self.source.consume(length);
            self.game_bytes = self
                .game_bytes
                .saturating_add(length + usize::from(end.is_some()));
            if self.game_bytes > self.max_game_bytes {
                let limit = self.max_game_bytes;
                let reason = format!("the game is larger than the limit of {limit} bytes");
                return Err(Error::new(ErrorKind::Limit, reason));
            }
            if end.is_some() {
                let length = match self.source.peek(3) {
                    b"\r\r\n" => 3,
                    [b'\r', b'\n', ..] => 2,
                    _ => 1,
                };
                self.source.consume(length);
                return Ok(true);
            }
        }
    }

    fn decode(&mut self) {
        let encoding = match self.encoding {
            _ if self.raw.is_ascii() => Encoding::Utf8,
            Some(Encoding::Utf16Le | Encoding::Utf16Be) => Encoding::Utf8,
            Some(encoding) => encoding,
            None => self.guess_for_line(),
        };
        let (text, is_flawed) = encoding.codec().decode_without_bom_handling(&self.raw);
        self.text.push_str(&text);
        if is_flawed {
            let column = text.chars().take_while(|&c| c != '\u{fffd}').count() as u64 + 1;
            let name = self.encoding.unwrap_or(encoding);
            let reason = format!("these bytes are not {name}: is the file in another encoding?");
            self.flaw = Some(Error::new(ErrorKind::Encoding, reason).at(self.place(column)));
        }
    }

    /// Collections are often files joined together, so a line that does not fit the guess so far
    /// gets a guess of its own. Latin-1 fits anything and so proves nothing.
    fn guess_for_line(&mut self) -> Encoding {
        let so_far = *self.guess.get_or_insert_with(|| {
            Encoding::guess(&[&self.raw, &b"\n"[..], self.source.peek(SAMPLE)].concat())
        });
        if so_far != Encoding::Latin1 && so_far.decode(&self.raw).is_some() {
            return so_far;
        }
        match Encoding::guess(&self.raw) {
            Encoding::Latin1 if so_far == Encoding::ShiftJis && !is_latin(&self.raw) => so_far,
            own => own,
        }
    }
}

/// Whether a line has none of the bytes that Latin-1 proper leaves unused.
fn is_latin(line: &[u8]) -> bool {
    !line.iter().any(|byte| matches!(byte, 0x80..=0x9f))
}
