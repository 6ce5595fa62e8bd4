//! Bytes to text, a chunk at a time.

use std::io::{self, Read};

use super::encoding::{DECLARATION_SIZE, Encoding};
use super::ill_formed;
use super::spare::{Bytes, Spare};
use crate::Error;
use crate::position::Position;

/// The bytes read at once: large enough to spread the cost of a call, small enough to stay cached.
pub(super) const CHUNK: usize = 64 << 10;

/// The bytes read at first. A buffer of this size is kept for the next document.
const FIRST_CHUNK: usize = CHUNK / 2;

/// Decodes a whole file by its byte order mark or XML declaration; without either it is UTF-8.
///
/// The mark is dropped. Line ends stay as they are.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    decode_given(bytes, None)
}

/// Like [`decode`], unless the caller has `given` the name of the encoding.
pub fn decode_given(bytes: &[u8], given: Option<&str>) -> Result<String, Error> {
    let mut decoder = Decoder::new(bytes);
    decoder.given = given.map(str::to_owned);
    decode_whole(decoder)
}

/// Decodes bytes, without a byte order mark, in the encoding that `label` names.
pub fn decode_as(bytes: &[u8], label: &str) -> Result<String, Error> {
    let mut decoder = Decoder::new(bytes);
    decoder.encoding = Some(Encoding::named(label)?);
    decode_whole(decoder)
}

fn decode_whole(mut decoder: Decoder<&[u8]>) -> Result<String, Error> {
    let mut text = String::with_capacity(decoder.source.len());
    loop {
        match decoder.next_chunk() {
            Ok(Some(chunk)) => text.push_str(chunk),
            Ok(None) => return Ok(text),
            Err(error) => return Err(Position::START.after(&text).locate(error)),
        }
    }
}

/// Turns ascending, distinct `offsets` in the `text` that [`decode_given`] gives into offsets in its
/// `bytes`. Where an encoding has shifts, each lies on the side of the shift that is ASCII.
pub fn byte_offsets(
    bytes: &[u8],
    given: Option<&str>,
    text: &str,
    offsets: &mut [usize],
) -> Result<(), Error> {
    let (encoding, mark) = Encoding::detect(bytes, given)?;
    let ascii_width = 1 + usize::from(matches!(encoding, Encoding::Utf16 { .. }));
    let (mut decoder, mut decoded) = (Decoder::new(bytes[mark..].take(0)), 0);
    decoder.encoding = Some(encoding);
    for offset in offsets {
        let (before, after) = text.as_bytes().split_at(*offset);
        let looks_ahead = before.last().is_some_and(|last| !last.is_ascii())
            && after.first().is_some_and(u8::is_ascii);
        let goal = *offset + usize::from(looks_ahead);
        while decoded < goal {
            // A byte gives at most three of UTF-8, and may complete two characters.
            let safe = ((goal - decoded).saturating_sub(8) / 3).max(1);
            decoder.source.set_limit(safe as u64);
            decoded += decoder.next_chunk()?.map_or(goal, str::len);
        }
        let passed = bytes.len() - decoder.source.get_ref().len();
        *offset = passed - if looks_ahead { ascii_width } else { 0 };
    }
    Ok(())
}

pub(super) struct Decoder<R> {
    source: R,
    raw: Spare<Bytes>,
    /// The bytes from `start` to `end` are read and not yet decoded.
    start: usize,
    end: usize,
    exhausted: bool,
    /// The bytes after the last chunk are no character.
    malformed: bool,
    /// The encoding that the caller has named.
    pub(super) given: Option<String>,
    encoding: Option<Encoding>,
    transcoded: String,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source,
            raw: Spare::take(),
            start: 0,
            end: 0,
            exhausted: false,
            malformed: false,
            given: None,
            encoding: None,
            transcoded: String::new(),
        }
    }

    pub(super) fn encoding_name(&self) -> Option<&'static str> {
        self.encoding
            .as_ref()
            .filter(|_| self.given.is_none())
            .map(Encoding::name)
    }

    /// The next piece of text, which may be empty. The first holds the whole XML declaration.
    pub(super) fn next_chunk(&mut self) -> Result<Option<&str>, Error> {
        match &self.encoding {
            None => self.detect()?,
            Some(encoding) if self.malformed => return Err(malformed(encoding)),
            Some(_) if self.exhausted => return Ok(None),
            Some(_) => self.read()?,
        }
        let raw = &self.raw.all[self.start..self.end];
        let out = &mut self.transcoded;
        out.clear();
        let (text, used, malformed) = match self.encoding.get_or_insert(Encoding::Utf8) {
            Encoding::Utf8 => {
                let (text, malformed) = utf8(raw);
                (text, text.len(), malformed)
            }
            Encoding::Ascii => {
                let used = raw.iter().take_while(|byte| byte.is_ascii()).count();
                (utf8(&raw[..used]).0, used, used < raw.len())
            }
            Encoding::Latin1 => {
                out.extend(raw.iter().map(|&byte| char::from(byte)));
                (out.as_str(), raw.len(), false)
            }
            Encoding::Utf16 { big_endian } => {
                let (used, malformed) = utf16(raw, *big_endian, out);
                (out.as_str(), used, malformed)
            }
            #[cfg(feature = "encodings")]
            Encoding::Other(charset, decoder) => {
                let (used, malformed) = charset.decode(decoder, raw, self.exhausted, out);
                (out.as_str(), used, malformed)
            }
        };
        self.start += used;
        self.malformed = malformed || (self.exhausted && self.start < self.end);
        Ok(Some(text))
    }

    fn detect(&mut self) -> Result<(), Error> {
        let mut searched = 0;
        while !self.exhausted
            && self.end < 2 * DECLARATION_SIZE + 4
            && memchr::memchr(b'>', &self.raw.all[searched..self.end]).is_none()
        {
            searched = self.end;
            self.read()?;
        }
        let (encoding, mark) = Encoding::detect(&self.raw.all[..self.end], self.given.as_deref())?;
        self.encoding = Some(encoding);
        self.start = mark;
        Ok(())
    }

    fn read(&mut self) -> io::Result<()> {
        if self.end == self.raw.all.len() && self.end < CHUNK {
            self.raw.all.resize(self.end + FIRST_CHUNK, 0);
        }
        self.raw.all.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        let count = loop {
            match self.source.read(&mut self.raw.all[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        self.raw.used = self.raw.used.max(self.end);
        self.exhausted = count == 0;
        Ok(())
    }
}

fn malformed(encoding: &Encoding) -> Error {
    let name = encoding.name();
    ill_formed(format!("these bytes are not {name}")).with_expected(format!(
        "{name}, or an XML declaration that names the file's encoding"
    ))
}

/// The whole characters at the start of `raw`, and whether what follows is malformed.
fn utf8(raw: &[u8]) -> (&str, bool) {
    // Leaving a cut character for the next chunk saves checking this one twice.
    let cut = match raw {
        [.., 0xC0..=0xFF] => 1,
        [.., 0xE0..=0xFF, 0x80..=0xFF] => 2,
        [.., 0xF0..=0xFF, 0x80..=0xFF, 0x80..=0xFF] => 3,
        _ => 0,
    };
    let whole = &raw[..raw.len() - cut];
    match std::str::from_utf8(whole) {
        Ok(text) => (text, false),
        Err(_) => (whole.utf8_chunks().next().map_or("", |c| c.valid()), true),
    }
}

/// Appends the whole characters at the start of `raw`; gives the bytes used, and whether what
/// follows is malformed.
fn utf16(raw: &[u8], big_endian: bool, out: &mut String) -> (usize, bool) {
    let unit = |&pair: &[u8; 2]| match big_endian {
        true => u16::from_be_bytes(pair),
        false => u16::from_le_bytes(pair),
    };
    let mut used = 0;
    for character in char::decode_utf16(raw.as_chunks().0.iter().map(unit)) {
        let Ok(character) = character else {
            // The other half of a surrogate pair may be in the next chunk.
            return (used, raw.len() - used >= 4);
        };
        out.push(character);
        used += 2 * character.len_utf16();
    }
    (used, false)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ends at once, and keeps what it was lent to read into.
    struct Prying<'s>(&'s mut Vec<u8>);

    impl Read for Prying<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.extend_from_slice(buffer);
            Ok(0)
        }
    }

    #[test]
    fn a_source_sees_nothing_of_the_document_before() {
        let mut first = Decoder::new(&b"secret"[..]);
        first.next_chunk().unwrap();
        let buffer = first.raw.all.as_ptr();
        drop(first);
        let mut lent = Vec::new();
        let mut second = Decoder::new(Prying(&mut lent));
        assert_eq!(second.raw.all.as_ptr(), buffer);
        second.next_chunk().unwrap();
        assert!(lent.iter().all(|&byte| byte == 0));
    }
}
