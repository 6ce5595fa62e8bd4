//! The outcome of trying to show that documents stay valid.

/// The most candidates kept for one question.
const MAX_CANDIDATES: usize = 24;

/// Only [`Proof::Holds`] ever becomes a "yes". A candidate becomes a "no" once the engine confirms it.
#[derive(Debug, Clone)]
pub(crate) enum Proof<T> {
    Holds,
    /// Not shown; these may lead to a counterexample.
    Open(Vec<T>),
}

impl<T> Proof<T> {
    pub fn unless<I: IntoIterator<Item = T>>(
        doubtful: bool,
        candidates: impl FnOnce() -> I,
    ) -> Self {
        match doubtful {
            true => Self::open(candidates()),
            false => Self::Holds,
        }
    }

    pub fn open(candidates: impl IntoIterator<Item = T>) -> Self {
        Self::Open(candidates.into_iter().take(MAX_CANDIDATES).collect())
    }

    pub fn all(proofs: impl IntoIterator<Item = Self>) -> Self {
        proofs.into_iter().fold(Self::Holds, Self::and)
    }

    pub fn holds(&self) -> bool {
        matches!(self, Self::Holds)
    }

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Holds, only) | (only, Self::Holds) => only,
            (Self::Open(first), Self::Open(second)) => Self::open(first.into_iter().chain(second)),
        }
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Proof<U> {
        match self {
            Self::Holds => Proof::Holds,
            Self::Open(candidates) => Proof::Open(candidates.into_iter().map(change).collect()),
        }
    }
}
