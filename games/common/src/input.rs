//! Turns the bytes of a game file into text.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, SHIFT_JIS, UTF_8};

use crate::error::{Error, ErrorKind};
use crate::quote::quoted;

/// How many bytes are read at once, and the least that a guess at the encoding looks at.
const CHUNK: usize = 32 << 10;

/// How a file's bytes have been read so far.
#[derive(Debug, Clone, Copy)]
pub struct Decoding {
    /// The encoding, which is UTF-8 for plain ASCII.
    pub encoding: &'static Encoding,
    /// Whether it is only a guess, which may be wrong.
    pub is_guess: bool,
}

/// A window of decoded text that moves through a file. Every line end in it is `\n`.
///
/// A byte order mark decides the encoding. Without one the caller may name it, and otherwise
/// `chardetng` guesses it when the first byte outside ASCII comes.
pub struct Input<R> {
    source: R,
    /// The encoding that the caller named.
    pub encoding: Option<&'static Encoding>,
    /// Whether the format is Japanese, and specifies Shift_JIS beside UTF-8.
    pub is_japanese: bool,
    decoder: Option<Decoder>,
    has_begun: bool,
    /// Decoded text that ends in carriage returns, which may be the start of a longer line end.
    decoded: String,
    text: String,
    consumed: usize,
    at_end: bool,
    is_guess: bool,
    has_warned: bool,
    malformed: Option<&'static Encoding>,
    failure: Option<Error>,
}

/// The encoding with one of the usual labels, such as `utf-8` or `windows-1251`.
///
/// # Errors
/// If no encoding has that label.
pub fn encoding_for_label(label: &str) -> Result<&'static Encoding, Error> {
    let standard = match label.to_ascii_lowercase().as_str() {
        "latin-1" => "latin1",
        "cp932" | "shiftjis" => "shift_jis",
        _ => label,
    };
    Encoding::for_label_no_replacement(standard.as_bytes()).ok_or_else(|| {
        let message = format!("{} is not a known encoding", quoted(label));
        Error::new(ErrorKind::Encoding, message)
    })
}

impl<R: Read> Input<R> {
    /// Reads nothing until [`Self::fill`] is called.
    pub fn new(source: R) -> Self {
        Self {
            source,
            encoding: None,
            is_japanese: false,
            decoder: None,
            has_begun: false,
            decoded: String::new(),
            text: String::new(),
            consumed: 0,
            at_end: false,
            is_guess: false,
            has_warned: false,
            malformed: None,
            failure: None,
        }
    }

    /// The text that has been read and not yet consumed.
    pub fn window(&self) -> &str {
        &self.text[self.consumed..]
    }

    /// Drops `length` bytes from the start of the window.
    pub fn consume(&mut self, length: usize) {
        self.consumed += length;
    }

    /// Whether the window holds all the text that is left.
    pub fn at_end(&self) -> bool {
        self.at_end
    }

    /// Says, once, why the text ended early. The text before the failure is still in the window.
    pub fn take_failure(&mut self) -> Option<Error> {
        self.failure.take()
    }

    /// Gives, once, the warning that the encoding is a guess.
    pub fn take_guess_warning(&mut self) -> Option<Error> {
        let Decoding { encoding, is_guess } = self.decoding();
        (is_guess && !std::mem::replace(&mut self.has_warned, true)).then(|| {
            let name = encoding.name();
            let message =
                format!("the file is not UTF-8, and its encoding is guessed to be {name}");
            Error::new(ErrorKind::Encoding, message)
        })
    }

    /// How the bytes have been read so far.
    pub fn decoding(&self) -> Decoding {
        Decoding {
            encoding: self.decoder.as_ref().map_or(UTF_8, Decoder::encoding),
            is_guess: self.is_guess,
        }
    }

    /// The name of the encoding, if some bytes did not fit it and were read as U+FFFD.
    pub fn malformed_in(&self) -> Option<&'static str> {
        self.malformed.map(Encoding::name)
    }

    /// Reads until the window has `wanted` bytes or the text ends.
    pub fn fill(&mut self, wanted: usize) {
        while self.window().len() < wanted && !self.at_end {
            self.text.drain(..self.consumed);
            self.consumed = 0;
            let mut bytes = Vec::with_capacity(CHUNK);
            self.read_chunk(&mut bytes);
            if !std::mem::replace(&mut self.has_begun, true) {
                self.begin(&mut bytes);
            }
            if self.decoder.is_none() && !bytes.is_ascii() {
                self.guess_encoding(&mut bytes);
            }
            self.decode(&bytes);
            self.unify_line_ends();
        }
    }

    fn read_chunk(&mut self, bytes: &mut Vec<u8>) {
        let count = self.source.by_ref().take(CHUNK as u64).read_to_end(bytes);
        self.at_end = !matches!(count, Ok(CHUNK));
        self.failure = count.err().map(Error::io);
    }

    fn begin(&mut self, head: &mut Vec<u8>) {
        if let Some(reason) = why_not_text(head, self.encoding.is_some()) {
            self.failure = Some(Error::syntax(format!("the file {reason}")));
            self.at_end = true;
            head.clear();
        }
        let marked = Encoding::for_bom(head).map(|(encoding, _)| encoding);
        self.decoder = marked.or(self.encoding).map(Encoding::new_decoder);
    }

    fn guess_encoding(&mut self, sample: &mut Vec<u8>) {
        if !self.at_end {
            self.read_chunk(sample);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // Never marked as the last, so that a file cut in the middle of a character is still UTF-8.
        detector.feed(sample, false);
        let country = self.is_japanese.then_some(&b"jp"[..]);
        let guess = detector.guess(country, Utf8Detection::Allow);
        let is_specified = self.is_japanese && guess == SHIFT_JIS;
        self.is_guess = guess != UTF_8 && !is_specified;
        self.decoder = Some(guess.new_decoder_without_bom_handling());
    }

    fn decode(&mut self, bytes: &[u8]) {
        let Some(decoder) = &mut self.decoder else {
            return self.decoded.push_str(&UTF_8.decode(bytes).0);
        };
        let room = decoder.max_utf8_buffer_length(bytes.len());
        self.decoded.reserve(room.unwrap_or_default());
        let (.., is_malformed) = decoder.decode_to_string(bytes, &mut self.decoded, self.at_end);
        if is_malformed {
            self.malformed = Some(decoder.encoding());
        }
    }

    /// Moves the decoded text into the window. CR CR LF is what a second conversion makes of CR LF.
    fn unify_line_ends(&mut self) {
        let mut rest = self.decoded.as_str();
        loop {
            let (line, end) = rest.split_at(rest.find('\r').unwrap_or(rest.len()));
            self.text.push_str(line);
            rest = end;
            let length = match end.as_bytes() {
                [] => break,
                b"\r" | b"\r\r" if !self.at_end => break,
                [_, b'\r', b'\n', ..] => 3,
                [_, b'\n', ..] => 2,
                _ => 1,
            };
            self.text.push('\n');
            rest = &rest[length..];
        }
        self.decoded.drain(..self.decoded.len() - rest.len());
    }
}

/// Names what a file is, if its first bytes show that no game will be found in it.
fn why_not_text(head: &[u8], has_named_encoding: bool) -> Option<&'static str> {
    Some(match head {
        [0x1F, 0x8B, ..] => "is compressed with gzip; unpack it first",
        [0x28, 0xB5, 0x2F, 0xFD, ..] => "is compressed with zstd; unpack it first",
        [b'B', b'Z', b'h', b'9', ..] => "is compressed with bzip2; unpack it first",
        [0xFD, b'7', b'z', b'X', b'Z', ..] => "is compressed with xz; unpack it first",
        [b'P', b'K', 3, 4, ..] => "is a zip archive; unpack it first",
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => "is in UTF-32; save it as UTF-8",
        [_, 0, _, 0, ..] | [0, _, 0, _, ..] if !has_named_encoding => {
            "looks like UTF-16 without a byte order mark; name its encoding, utf-16le or utf-16be"
        }
        _ => return None,
    })
}
