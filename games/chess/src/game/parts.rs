//! The plain data that a game is made of.

use std::fmt;

use cif_game_common::quoted;

use crate::board::Move;
use crate::notation::write_marks;
use cif_game_common::Error;
use cif_game_common::Flags;

/// A name and its value, such as `[White "Adler, Eva"]`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Tag {
    name: String,
    value: String,
}

impl Tag {
    /// A tag that PGN can hold.
    ///
    /// # Errors
    /// If the name is not a letter or digit followed by letters, digits and `_+#=:-.`, or the
    /// value has a line break.
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Result<Self, Error> {
        let (name, value) = (name.into(), value.into());
        let reason = if name.is_empty() || Self::name_length(&name) != name.len() {
            "is not a tag name that PGN allows"
        } else if value.contains(['\n', '\r']) {
            "is a tag, so its value cannot hold a line break"
        } else {
            return Ok(Self { name, value });
        };
        Err(Error::syntax(format!("{} {reason}", quoted(&name))))
    }

    /// For a name and value that the PGN reader has already delimited.
    pub(crate) fn scanned(name: &str, value: String) -> Self {
        let name = name.to_owned();
        Self { name, value }
    }

    /// How many bytes at the start of `text` form a tag name.
    pub(crate) fn name_length(text: &str) -> usize {
        if !text.starts_with(char::is_alphanumeric) {
            return 0;
        }
        let ends = |c: char| !c.is_alphanumeric() && !"_+#=:-.".contains(c);
        // Nearly every name is only ASCII letters, which need no decoding.
        let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        text[letters..]
            .find(ends)
            .map_or(text.len(), |end| letters + end)
    }

    pub(crate) fn find<'a>(tags: &'a [Self], name: &str) -> Option<&'a str> {
        let tag = tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name));
        tag.map(Self::value)
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value, without PGN's escapes.
    pub fn value(&self) -> &str {
        &self.value
    }
}

/// A remark on a move or a line.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Annotation {
    /// A numeric annotation glyph: 1 for `$1` or `!`.
    Nag(u16),
    /// Text. The PGN reader trims it and gives every line end as `\n`.
    Comment(String),
}

/// A move in a game. It displays in the coordinate spelling with its marks: `b1b3:invalid`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ply {
    pub(super) played: Move,
    pub(super) flags: Flags,
    pub(super) annotations: Vec<Annotation>,
}

impl Ply {
    /// The move.
    pub fn played(&self) -> Move {
        self.played
    }

    /// What the move is: null, illegal, invalid or a special castling. Empty for most.
    pub fn flags(&self) -> Flags {
        self.flags
    }

    /// The annotations between the move and its first variation, or the next move.
    pub fn annotations(&self) -> &[Annotation] {
        &self.annotations
    }
}

impl fmt::Display for Ply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.played.fmt(f)?;
        write_marks(self.flags, f)
    }
}

/// The annotations that belong to a line rather than to one of its moves.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Line {
    pub(super) opening: Vec<Annotation>,
    pub(super) following: Vec<Annotation>,
}

impl Line {
    /// Those before the line's first move.
    pub fn opening(&self) -> &[Annotation] {
        &self.opening
    }

    /// Those just after a variation's closing parenthesis.
    pub fn following(&self) -> &[Annotation] {
        &self.following
    }
}

/// A step of [`Game::items`](crate::Game::items).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item<'a> {
    /// A move.
    Move(&'a Ply),
    /// A comment or NAG.
    Annotation(&'a Annotation),
    /// An alternative to the line's latest move begins.
    StartVariation,
    /// The innermost variation ends.
    EndVariation,
}

/// How a game ended. It displays as PGN's termination marker.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`: unfinished or unknown.
    #[default]
    Unknown,
}

impl Outcome {
    const ALL: [Self; 4] = [Self::WhiteWins, Self::BlackWins, Self::Draw, Self::Unknown];

    /// The outcome with exactly this termination marker.
    pub fn from_marker(marker: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|outcome| outcome.as_str() == marker)
    }

    /// PGN's termination marker.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
