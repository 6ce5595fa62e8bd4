//! Counts the steps, the memory and the stack of one evaluation.

use crate::limits::{Stack, exceeded};
use crate::{Error, ErrorKind, Limits};

pub(crate) type Outcome<T> = Result<T, Error>;

/// Making or reading this many bytes of values counts as a step.
const BYTES_PER_STEP: usize = 32;

pub(crate) struct Meter<'l> {
    limits: &'l Limits,
    /// The name and the value of the limit on steps.
    most_steps: (&'static str, usize),
    steps_left: usize,
    /// The bytes of the values that are in use. Whoever drops values sets it back.
    pub memory: usize,
    /// What the limit leaves for those, beside what is held until the evaluation ends.
    room: usize,
    stack: Stack,
}

impl<'l> Meter<'l> {
    pub fn new(limits: &'l Limits, most_steps: (&'static str, usize)) -> Self {
        Self {
            limits,
            most_steps,
            steps_left: most_steps.1,
            memory: 0,
            room: limits.xpath_memory,
            stack: Stack::new(limits),
        }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        match self.steps_left.checked_sub(steps) {
            Some(left) => self.steps_left = left,
            None => {
                return Err(exceeded(
                    self.most_steps.0,
                    self.most_steps.1,
                    "it takes too long",
                ));
            }
        }
        Ok(())
    }

    /// Asks for memory before it is used.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Outcome<()> {
        self.memory = self.memory.saturating_add(bytes);
        match self.memory > self.room {
            true => Err(self.out_of_memory()),
            false => self.spend(1 + bytes / BYTES_PER_STEP),
        }
    }

    /// Asks for memory that stays in use until it is released.
    pub fn hold(&mut self, bytes: usize) -> Outcome<()> {
        self.room = (self.room.checked_sub(bytes)).ok_or_else(|| self.out_of_memory())?;
        Ok(())
    }

    pub fn release(&mut self, bytes: usize) {
        self.room += bytes;
    }

    /// Whether half of the memory is held.
    pub fn is_half_full(&self) -> bool {
        self.room < self.limits.xpath_memory / 2
    }

    #[cold]
    fn out_of_memory(&self) -> Error {
        exceeded(
            "xpath_memory",
            self.limits.xpath_memory,
            "it needs too much memory",
        )
    }

    /// To be called wherever an evaluation can recurse deeper than its expression nests.
    #[inline]
    pub fn check_stack(&self) -> Outcome<()> {
        let too_deep = |_| {
            exceeded(
                "stack_bytes",
                self.limits.stack_bytes,
                "its calls nest too deeply",
            )
        };
        self.stack.check().map_err(too_deep)
    }
}

/// An error with the code that the specification gives it.
#[cold]
pub(crate) fn fail<T>(code: &'static str, message: impl Into<String>) -> Outcome<T> {
    Err(Error::invalid(code, message))
}

/// `None` for an error that the caller can do without, which is any but that of a limit.
pub(crate) fn unless_limit<T>(outcome: Outcome<T>) -> Outcome<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Limit => Err(error),
        other => Ok(other.ok()),
    }
}
