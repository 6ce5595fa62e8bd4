//! A moving window of decoded text, with `\n` for every line end.

use std::io::Read;

use cif_game_common::{unmarked_utf16, why_not_text};
use encoding_rs::{Decoder, Encoding, UTF_8, WINDOWS_1252};

use crate::error::{Error, Location};

const CHUNK: usize = 32 << 10;

enum Decoding {
    /// Nothing is read yet. The caller may have named an encoding.
    Undecided(Option<&'static Encoding>),
    /// UTF-8, with any other byte read as Windows-1252. Collections mix the two freely.
    Mixed,
    Fixed(Decoder),
}

pub(super) struct Input<R> {
    source: R,
    decoding: Decoding,
    undecoded: Vec<u8>,
    decoded: String,
    text: String,
    consumed: usize,
    after_carriage_return: bool,
    /// Where the window starts in the file.
    pub(super) location: Location,
    pub(super) at_end: bool,
    /// Whether the decoder has met bytes that its encoding does not allow.
    pub(super) saw_malformed: bool,
}

impl<R: Read> Input<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source,
            decoding: Decoding::Undecided(None),
            undecoded: Vec::new(),
            decoded: String::new(),
            text: String::new(),
            consumed: 0,
            after_carriage_return: false,
            location: Location::START,
            at_end: false,
            saw_malformed: false,
        }
    }

    pub(super) fn set_encoding(&mut self, encoding: &'static Encoding) {
        self.decoding = Decoding::Undecided(Some(encoding));
    }

    pub(super) fn window(&self) -> &str {
        &self.text[self.consumed..]
    }

    pub(super) fn consume(&mut self, length: usize) {
        self.location = self.location.after(&self.window()[..length]);
        self.consumed += length;
    }

    /// Reads until the window has `wanted` bytes or the input ends.
    pub(super) fn fill(&mut self, wanted: usize) -> Result<(), Error> {
        while self.window().len() < wanted && !self.at_end {
            self.text.drain(..self.consumed);
            self.consumed = 0;
            let mut chunk = self.source.by_ref().take(CHUNK as u64);
            let count = chunk.read_to_end(&mut self.undecoded);
            self.at_end = count.map_err(|error| Error::io(&error))? < CHUNK;
            self.decode()?;
            self.append_decoded();
        }
        Ok(())
    }

    fn decode(&mut self) -> Result<(), Error> {
        if let Decoding::Undecided(named) = self.decoding {
            self.decoding = choose_decoding(named, &mut self.undecoded)?;
        }
        self.decoded.clear();
        let used = match &mut self.decoding {
            Decoding::Fixed(decoder) => {
                let room = decoder.max_utf8_buffer_length(self.undecoded.len());
                self.decoded.reserve(room.unwrap_or(CHUNK));
                let (_, used, malformed) =
                    decoder.decode_to_string(&self.undecoded, &mut self.decoded, self.at_end);
                self.saw_malformed |= malformed;
                used
            }
            _ => decode_mixed(&self.undecoded, self.at_end, &mut self.decoded),
        };
        self.undecoded.drain(..used);
        Ok(())
    }

    /// Turns CR and CRLF into LF, also where a chunk ends between the two.
    fn append_decoded(&mut self) {
        for (index, piece) in self.decoded.split('\r').enumerate() {
            if index > 0 {
                self.text.push('\n');
                self.after_carriage_return = true;
            }
            if !piece.is_empty() {
                let is_crlf = self.after_carriage_return && piece.starts_with('\n');
                self.text.push_str(&piece[usize::from(is_crlf)..]);
                self.after_carriage_return = false;
            }
        }
    }
}

/// Decides by the first bytes, and removes a byte order mark from them.
fn choose_decoding(
    named: Option<&'static Encoding>,
    head: &mut Vec<u8>,
) -> Result<Decoding, Error> {
    if let Some(reason) = why_not_text(head) {
        return Err(Error::syntax(format!("the file {reason}")));
    }
    let encoding = match Encoding::for_bom(head) {
        Some((marked, length)) => {
            head.drain(..length);
            (marked != UTF_8).then_some(marked)
        }
        None => named.or_else(|| unmarked_utf16(head)),
    };
    Ok(encoding.map_or(Decoding::Mixed, |encoding| {
        Decoding::Fixed(encoding.new_decoder_without_bom_handling())
    }))
}

/// Returns how many bytes were used: a character that the chunk cuts waits for the next one.
fn decode_mixed(bytes: &[u8], is_last: bool, out: &mut String) -> usize {
    if let Ok(text) = str::from_utf8(bytes) {
        out.push_str(text);
        return bytes.len();
    }
    let mut used = 0;
    for chunk in bytes.utf8_chunks() {
        out.push_str(chunk.valid());
        used += chunk.valid().len();
        if is_last || used + chunk.invalid().len() < bytes.len() {
            out.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            used += chunk.invalid().len();
        }
    }
    used
}
