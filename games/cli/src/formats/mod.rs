//! The file formats. Each has a [`Source`] and a [`Sink`], and the commands know nothing else.

pub mod cif;
mod pgn;
mod shogi;

use std::io::{self, Read, Write};
use std::path::Path;

use cif_shogi::Style;
use clap::ValueEnum;

use crate::arguments::Reading;
use crate::record::{Entry, Record};
use crate::report::{Reporter, Stop};

const LIMIT_HINT: &str = "; --max-game-bytes raises it";
const ENCODING_HINT: &str = "; --encoding NAME overrides the encoding";

/// The games of a file, one at a time.
pub trait Source {
    /// The next game that can be read. Faults on the way there go to `reporter`.
    fn next(&mut self, reporter: &mut Reporter) -> Result<Option<Entry>, Stop>;

    /// How many things that are no games have been passed over.
    fn passed_over(&self) -> u64 {
        0
    }
}

/// Takes games one at a time.
pub trait Sink {
    fn write(&mut self, record: &Record) -> Result<(), Unwritten>;

    /// Writes whatever follows the last game, and flushes.
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Why a game is not in the output.
pub enum Unwritten {
    /// The format cannot hold this game. Nothing of it was written, and others may follow.
    Refused(String),
    Io(io::Error),
}

impl From<io::Error> for Unwritten {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Each is named after its extension.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// An archive of chess and shogi games
    Cif,
    /// Chess: Portable Game Notation
    Pgn,
    /// Shogi: Portable Shogi Notation
    Psn,
    /// Shogi: Japanese notation, written in Shift_JIS
    Ki2,
    /// Shogi: Japanese notation, written in UTF-8
    Ki2u,
}

impl Format {
    /// The KI2 reader also takes KIF, which is never written.
    pub fn of_input(named: Option<Self>, path: &Path) -> Result<Self, Stop> {
        let has = |extension| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(extension))
        };
        let kif = (has("kif") || has("kifu")).then_some(Self::Ki2);
        Self::choose(named.or(kif), path, "--from")
    }

    pub fn of_output(named: Option<Self>, path: &Path) -> Result<Self, Stop> {
        Self::choose(named, path, "--to")
    }

    /// The format that `option` named, or else that of the extension, in any case.
    fn choose(named: Option<Self>, path: &Path, option: &str) -> Result<Self, Stop> {
        let by_extension = || Self::from_str(path.extension()?.to_str()?, true).ok();
        named.or_else(by_extension).ok_or_else(|| {
            let values = Self::value_variants()
                .iter()
                .filter_map(Self::to_possible_value);
            let names: Vec<_> = values
                .map(|value| format!(".{}", value.get_name()))
                .collect();
            Stop::usage(format_args!(
                "cannot tell the format of `{}`: expected one of {}, or the option {option}",
                path.display(),
                names.join(" ")
            ))
        })
    }

    /// Whether there is a kind of game that both formats hold.
    pub fn converts_to(self, other: Self) -> bool {
        [self, other].contains(&Self::Cif) || (self == Self::Pgn) == (other == Self::Pgn)
    }

    pub fn source(self, input: Box<dyn Read>, reading: &Reading) -> Result<Box<dyn Source>, Stop> {
        match self {
            Self::Cif => cif::source(input, reading),
            Self::Pgn => pgn::source(input, reading),
            Self::Psn => shogi::source(input, cif_shogi::Format::Psn, reading),
            Self::Ki2 | Self::Ki2u => shogi::source(input, cif_shogi::Format::Ki2, reading),
        }
    }

    pub fn sink(self, output: Box<dyn Write>, minimal: bool) -> Box<dyn Sink> {
        match self {
            Self::Cif => cif::sink(output),
            Self::Pgn => pgn::sink(output),
            Self::Psn if minimal => shogi::sink(output, Style::Minimal),
            Self::Psn => shogi::sink(output, Style::Full),
            Self::Ki2 => shogi::sink(output, Style::Ki2ShiftJis),
            Self::Ki2u => shogi::sink(output, Style::Ki2),
        }
    }
}
