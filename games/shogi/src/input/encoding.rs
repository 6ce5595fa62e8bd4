//! The encodings that shogi records usually have.

use std::fmt;
use std::str::FromStr;

use cif_game_common::{encoding_for_label, quoted};

use crate::{Error, ErrorKind};

/// A text encoding. `FromStr` takes the usual labels, such as `utf-8`, `sjis` and `latin1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8.
    Utf8,
    /// Shift_JIS with Microsoft's additions (code page 932).
    ShiftJis,
    /// EUC-JP.
    EucJp,
    /// Latin-1 with Microsoft's additions (code page 1252).
    Latin1,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
}

impl Encoding {
    pub(crate) fn codec(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::Utf8 => encoding_rs::UTF_8,
            Self::ShiftJis => encoding_rs::SHIFT_JIS,
            Self::EucJp => encoding_rs::EUC_JP,
            Self::Latin1 => encoding_rs::WINDOWS_1252,
            Self::Utf16Le => encoding_rs::UTF_16LE,
            Self::Utf16Be => encoding_rs::UTF_16BE,
        }
    }

    fn of_codec(codec: &encoding_rs::Encoding) -> Option<Self> {
        use Encoding::{EucJp, Latin1, ShiftJis, Utf8, Utf16Be, Utf16Le};
        let all = [Utf8, ShiftJis, EucJp, Latin1, Utf16Le, Utf16Be];
        all.into_iter().find(|known| known.codec() == codec)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        encoding_for_label(label)
            .ok()
            .and_then(Self::of_codec)
            .ok_or_else(|| {
                let reason = format!(
                    "expected utf-8, shift_jis, euc-jp, latin1, utf-16le or utf-16be, found {}",
                    quoted(label)
                );
                Error::new(ErrorKind::Encoding, reason)
            })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.codec().name())
    }
}
