//! A buffer over the input that turns UTF-16 into UTF-8, so that line ends are single bytes.

use std::io::{self, Read};

use encoding_rs::{Decoder, DecoderResult};

use super::Encoding;

const CHUNK: usize = 32 * 1024;

pub(super) struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    consumed: usize,
    at_end: bool,
    utf16: Option<Decoder>,
    /// What stopped the input. The bytes before it are still handed out.
    pub failure: Option<io::Error>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            consumed: 0,
            at_end: false,
            utf16: None,
            failure: None,
        }
    }

    /// The next `length` bytes, or all that are left.
    pub fn peek(&mut self, length: usize) -> &[u8] {
        while self.buffer.len() - self.consumed < length && !self.at_end {
            self.read_chunk();
        }
        let rest = &self.buffer[self.consumed..];
        &rest[..length.min(rest.len())]
    }

    pub fn consume(&mut self, length: usize) {
        self.consumed += length;
    }

    pub fn decode_utf16(&mut self, encoding: Encoding) {
        self.utf16 = Some(encoding.codec().new_decoder_without_bom_handling());
        self.transcode_from(self.consumed);
    }

    fn read_chunk(&mut self) {
        self.buffer.drain(..self.consumed);
        self.consumed = 0;
        let start = self.buffer.len();
        let mut chunk = self.input.by_ref().take(CHUNK as u64);
        self.failure = chunk.read_to_end(&mut self.buffer).err();
        self.at_end = self.failure.is_some() || self.buffer.len() - start < CHUNK;
        self.transcode_from(start);
    }

    fn transcode_from(&mut self, start: usize) {
        let Some(decoder) = &mut self.utf16 else {
            return;
        };
        let raw = self.buffer.split_off(start);
        let (mut rest, mut piece) = (raw.as_slice(), [0; 1024]);
        loop {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(rest, &mut piece, self.at_end);
            self.buffer.extend_from_slice(&piece[..written]);
            rest = &rest[read..];
            match result {
                DecoderResult::InputEmpty => return,
                DecoderResult::OutputFull => {}
                // Never valid in UTF-8, so the fault is reported with its line.
                DecoderResult::Malformed(..) => self.buffer.push(0xff),
            }
        }
    }
}
