//! Bounds the input that one part of an archive may take, and so the memory that it needs.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

/// Shared with the input, which the XML reader owns.
#[derive(Debug, Clone, Default)]
pub(crate) struct ByteLimit(Rc<Cell<State>>);

#[derive(Debug, Clone, Copy, Default)]
enum State {
    #[default]
    Off,
    Left(usize),
    /// The part may yet end in the block that went past the limit.
    Spent,
    Exceeded,
}

impl ByteLimit {
    pub fn watch<R: Read>(&self, input: R) -> LimitedInput<R> {
        let byte_limit = self.clone();
        LimitedInput { input, byte_limit }
    }

    pub fn start(&self, limit: usize) {
        self.0.set(State::Left(limit));
    }

    /// Says whether input was withheld since the start.
    pub fn stop(&self) -> bool {
        matches!(self.0.take(), State::Exceeded)
    }
}

pub(crate) struct LimitedInput<R> {
    input: R,
    byte_limit: ByteLimit,
}

impl<R: Read> Read for LimitedInput<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let state = &self.byte_limit.0;
        match state.get() {
            State::Off => self.input.read(buffer),
            State::Left(left) => {
                let count = self.input.read(buffer)?;
                state.set(left.checked_sub(count).map_or(State::Spent, State::Left));
                Ok(count)
            }
            State::Spent | State::Exceeded => {
                state.set(State::Exceeded);
                Err(io::ErrorKind::FileTooLarge.into())
            }
        }
    }
}
