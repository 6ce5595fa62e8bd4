//! Counts the steps and the memory of one evaluation.

use crate::limits::exceeded;
use crate::{Error, Limits};

pub(super) type Outcome<T> = Result<T, Error>;

/// Making or reading this many bytes of values counts as a step.
const BYTES_PER_STEP: usize = 32;

pub(super) struct Meter<'l> {
    limits: &'l Limits,
    steps: usize,
    /// The bytes of the values that are in use. Whoever drops values sets it back.
    pub memory: usize,
}

impl<'l> Meter<'l> {
    pub fn new(limits: &'l Limits) -> Self {
        Self {
            limits,
            steps: 0,
            memory: 0,
        }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        let limit = self.limits.xpath_steps;
        match self.steps > limit {
            true => Err(exceeded("xpath_steps", limit, "it takes too long")),
            false => Ok(()),
        }
    }

    /// Asks for memory before it is used.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Outcome<()> {
        self.memory = self.memory.saturating_add(bytes);
        let limit = self.limits.xpath_memory;
        match self.memory > limit {
            true => Err(exceeded("xpath_memory", limit, "it needs too much memory")),
            false => self.spend(1 + bytes / BYTES_PER_STEP),
        }
    }
}

/// An error with the code that the specification gives it.
#[cold]
pub(super) fn fail<T>(code: &'static str, message: impl Into<String>) -> Outcome<T> {
    Err(Error::invalid(code, message))
}
