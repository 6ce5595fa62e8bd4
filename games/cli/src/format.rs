//! Which format a file is in.

use std::path::Path;

use clap::ValueEnum;

use crate::input::is_gzip;
use crate::report::Stop;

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
    /// Shogi: numbered Japanese notation, which is only read
    #[value(alias = "kifu")]
    Kif,
}

impl Format {
    pub fn of_input(named: Option<Self>, path: &Path) -> Result<Self, Stop> {
        let unpacked = if is_gzip(path) {
            path.with_extension("")
        } else {
            path.to_owned()
        };
        Self::choose(named, &unpacked, "--from")
    }

    pub fn of_output(named: Option<Self>, path: &Path) -> Result<Self, Stop> {
        if is_gzip(path) {
            return Err(Stop::usage(format_args!(
                "cannot write {}: a compressed file is only read",
                path.display()
            )));
        }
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
}
