//! Copies a file byte for byte, and changes short stretches of it on the way.
//!
//! Readers give places as lines and columns of the decoded text. Decoding here only finds the bytes
//! at such a place, so a wrong guess at the encoding is never written.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;

use cif_game_common::Place;
use encoding_rs::{DecoderResult, Encoding, UTF_16BE, UTF_16LE};

const CHUNK: u64 = 64 << 10;
/// More bytes than any character or line end takes.
const LOOKAHEAD: usize = 8;

/// Why the flags cannot be changed in place.
pub fn refusal(reason: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason.into())
}

pub struct Splicer<'a> {
    input: File,
    output: &'a mut dyn Write,
    encoding: &'static Encoding,
    /// What the format takes for one line end, the longest first, with its bytes.
    line_ends: Vec<(&'static str, Vec<u8>)>,
    buffer: Vec<u8>,
    /// How much of the buffer is dealt with, and the place at which the rest starts.
    used: usize,
    place: Place,
    latest_line_end: Option<&'static str>,
}

/// A stretch of the file, as text and as the bytes that spell it.
pub struct Excerpt {
    text: String,
    bytes: Vec<u8>,
    /// For each byte of `text` that starts a character, how many of `bytes` spell that character.
    widths: Vec<u8>,
    encoding: &'static Encoding,
}

impl<'a> Splicer<'a> {
    /// A byte order mark overrules `encoding`.
    pub fn new(
        input: File,
        output: &'a mut dyn Write,
        encoding: &'static Encoding,
        line_ends: &[&'static str],
    ) -> io::Result<Self> {
        let mut buffer = Vec::new();
        (&input).take(CHUNK).read_to_end(&mut buffer)?;
        let (encoding, used) = Encoding::for_bom(&buffer).unwrap_or((encoding, 0));
        output.write_all(&buffer[..used])?;
        let (start, _) = encoding.decode_without_bom_handling(&buffer[used..]);
        let first_end = start.find(['\r', '\n']).map_or("", |at| &start[at..]);
        Ok(Self {
            latest_line_end: line_ends
                .iter()
                .copied()
                .find(|it| first_end.starts_with(it)),
            line_ends: line_ends
                .iter()
                .map(|&it| (it, encode(encoding, it)))
                .collect(),
            input,
            output,
            encoding,
            buffer,
            used,
            place: Place::START,
        })
    }

    /// The line end that the file has near here.
    pub fn line_end(&self) -> &'static str {
        self.latest_line_end.unwrap_or("\n")
    }

    /// Copies all that comes before `place`, and starts an excerpt there.
    pub fn excerpt_at(&mut self, place: Place) -> io::Result<Excerpt> {
        while self.place < place {
            if self.place.line < place.line && self.encoding.is_ascii_compatible() {
                // Only the end of this line matters.
                let rest = &self.buffer[self.used..];
                let length = rest
                    .iter()
                    .take_while(|byte| !b"\r\n".contains(byte))
                    .count();
                self.output.write_all(&rest[..length])?;
                self.used += length;
            }
            let (_, bytes) = self.step()?;
            self.output.write_all(&self.buffer[bytes])?;
        }
        Ok(Excerpt {
            text: String::new(),
            bytes: Vec::new(),
            widths: Vec::new(),
            encoding: self.encoding,
        })
    }

    /// Makes the excerpt reach `place`, and gives the offset of that place in its text.
    pub fn extend(&mut self, excerpt: &mut Excerpt, place: Place) -> io::Result<usize> {
        while self.place < place {
            self.take(excerpt)?;
        }
        Ok(excerpt.text.len())
    }

    /// Adds a line end to the excerpt, if one is next.
    pub fn extend_by_line_end(&mut self, excerpt: &mut Excerpt) -> io::Result<()> {
        self.fill()?;
        self.next_line_end().map_or(Ok(()), |_| self.take(excerpt))
    }

    pub fn write(&mut self, excerpt: Excerpt) -> io::Result<()> {
        self.output.write_all(&excerpt.bytes)
    }

    /// Copies the rest of the file.
    pub fn finish(mut self) -> io::Result<()> {
        self.output.write_all(&self.buffer[self.used..])?;
        io::copy(&mut self.input, self.output).map(drop)
    }

    fn take(&mut self, excerpt: &mut Excerpt) -> io::Result<()> {
        let (character, bytes) = self.step()?;
        if character == '\n' {
            let end = excerpt.text.len();
            excerpt.replace(end..end, self.line_end());
        } else {
            excerpt.text.push(character);
            excerpt.widths.push(bytes.len() as u8);
            excerpt.widths.resize(excerpt.text.len(), 0);
            excerpt.bytes.extend(&self.buffer[bytes]);
        }
        Ok(())
    }

    /// Passes one character or line end, and says where in the buffer its bytes are.
    fn step(&mut self) -> io::Result<(char, Range<usize>)> {
        self.fill()?;
        let (character, length) = if let Some((line_end, length)) = self.next_line_end() {
            self.latest_line_end = Some(line_end);
            self.place = Place {
                line: self.place.line + 1,
                column: 1,
            };
            ('\n', length)
        } else {
            self.place.column += 1;
            first_character(self.encoding, &self.buffer[self.used..])
                .ok_or_else(|| refusal("it ends before the place where the flags should be"))?
        };
        self.used += length;
        Ok((character, self.used - length..self.used))
    }

    fn next_line_end(&self) -> Option<(&'static str, usize)> {
        let rest = &self.buffer[self.used..];
        let (text, bytes) = self.line_ends.iter().find(|it| rest.starts_with(&it.1))?;
        Some((text, bytes.len()))
    }

    fn fill(&mut self) -> io::Result<()> {
        if self.buffer.len() - self.used < LOOKAHEAD {
            self.buffer.drain(..std::mem::take(&mut self.used));
            (&self.input).take(CHUNK).read_to_end(&mut self.buffer)?;
        }
        Ok(())
    }
}

impl Excerpt {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the file's encoding has the character.
    pub fn can_hold(&self, character: char) -> bool {
        let bytes = encode(self.encoding, &character.to_string());
        first_character(self.encoding, &bytes) == Some((character, bytes.len()))
    }

    /// Whether the file's encoding has every character.
    pub fn is_unicode(&self) -> bool {
        self.encoding.output_encoding() == encoding_rs::UTF_8
    }

    /// The file's encoding must have every character of `new`.
    pub fn replace(&mut self, range: Range<usize>, new: &str) {
        // Counted from the end, since the excerpt grows there.
        let byte_at = |offset: usize| {
            let after: usize = self.widths[offset..].iter().copied().map(usize::from).sum();
            self.bytes.len() - after
        };
        let old_bytes = byte_at(range.start)..byte_at(range.end);
        let (mut bytes, mut widths) = (Vec::new(), vec![0; new.len()]);
        for (offset, character) in new.char_indices() {
            let spelling = encode(self.encoding, &character.to_string());
            widths[offset] = spelling.len() as u8;
            bytes.extend(spelling);
        }
        self.bytes.splice(old_bytes, bytes);
        self.widths.splice(range.clone(), widths);
        self.text.replace_range(range, new);
    }

    pub fn insert(&mut self, offset: usize, new: &str) {
        self.replace(offset..offset, new);
    }
}

/// Writes the characters that `is_plain` refuses as references such as `&#252;`.
pub fn with_references(text: &str, is_plain: impl Fn(char) -> bool) -> String {
    let spell = |character| match is_plain(character) {
        true => character.to_string(),
        false => format!("&#{};", u32::from(character)),
    };
    text.chars().map(spell).collect()
}

fn encode(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

/// The character that `bytes` start with, and its length. Bytes that are none count as U+FFFD.
fn first_character(encoding: &'static Encoding, bytes: &[u8]) -> Option<(char, usize)> {
    if bytes.first()?.is_ascii() && encoding.is_ascii_compatible() {
        return Some((char::from(bytes[0]), 1));
    }
    let (mut decoder, mut out) = (encoding.new_decoder_without_bom_handling(), [0; 16]);
    for (length, &byte) in (1..).zip(bytes) {
        match decoder.decode_to_utf8_without_replacement(&[byte], &mut out, length == bytes.len()) {
            (DecoderResult::Malformed(bad, _), ..) => return Some(('\u{FFFD}', bad.into())),
            (_, _, 0) => {}
            (_, _, written) => {
                return Some((
                    str::from_utf8(&out[..written]).ok()?.chars().next()?,
                    length,
                ));
            }
        }
    }
    None
}
