//! A moving window of decoded text, with `\n` for every line end.

use std::io::Read;

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Location};

const CHUNK: usize = 32 << 10;

/// The first bytes of files that are often mistaken for PGN.
const NOT_TEXT: [(&[u8], &str); 7] = [
    (b"\x1F\x8B", "is compressed with gzip; unpack it first"),
    (
        b"\x28\xB5\x2F\xFD",
        "is compressed with zstd; unpack it first",
    ),
    (b"BZh9", "is compressed with bzip2; unpack it first"),
    (b"\xFD7zXZ", "is compressed with xz; unpack it first"),
    (b"PK\x03\x04", "is a zip archive; unpack it first"),
    (b"\xFF\xFE\0\0", "is in UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "is in UTF-32; save it as UTF-8"),
];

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
    if let Some((_, reason)) = NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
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

/// PGN is mostly ASCII, so in UTF-16 every other byte is mostly zero.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let mostly = |zero: usize| {
        let units = head.chunks_exact(2);
        let ascii = units.filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0);
        // In a short file, a few stray zero bytes must not be enough.
        ascii.count() > (head.len() / 8).max((head.len() / 4).min(16))
    };
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find_map(|(zero, encoding)| mostly(zero).then_some(encoding))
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
