//! The encodings of real files, and telling them apart.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use cif_game_common::{quoted, unmarked_utf16};

use crate::{Error, ErrorKind};

/// A text encoding. `FromStr` takes the usual labels, such as `utf-8`, `sjis` and `latin1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8.
    Utf8,
    /// Shift_JIS with Microsoft's additions (code page 932).
    ShiftJis,
    /// EUC-JP, which is never guessed.
    EucJp,
    /// Latin-1 with Microsoft's additions (code page 1252).
    Latin1,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
}

impl Encoding {
    pub(super) fn codec(self) -> &'static encoding_rs::Encoding {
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

    pub(super) fn decode(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        (self.codec()).decode_without_bom_handling_and_without_replacement(bytes)
    }

    /// The encoding that a byte order mark names, and the mark's length.
    pub(super) fn of_mark(head: &[u8]) -> Option<(Self, usize)> {
        let (codec, length) = encoding_rs::Encoding::for_bom(head)?;
        Some((Self::of_codec(codec)?, length))
    }

    pub(super) fn guess_utf16(head: &[u8]) -> Option<Self> {
        Self::of_codec(unmarked_utf16(head)?)
    }

    /// Tells UTF-8, Shift_JIS and Latin-1 apart. A few bad bytes do not change the verdict.
    pub(super) fn guess(sample: &[u8]) -> Self {
        let (mut good, mut bad) = (0, 0);
        for chunk in sample.utf8_chunks() {
            good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
            bad += usize::from(!chunk.invalid().is_empty());
        }
        if good >= 2 * bad {
            Self::Utf8
        } else if looks_japanese(sample) {
            Self::ShiftJis
        } else {
            Self::Latin1
        }
    }
}

/// Much Latin-1 is valid Shift_JIS too, but its accents and curly quotes sit inside ASCII words,
/// while kana and the common kanji start with bytes that Latin-1 hardly uses.
fn looks_japanese(sample: &[u8]) -> bool {
    let is_letter = |index: usize| sample.get(index).is_some_and(u8::is_ascii_alphabetic);
    let (mut japanese, mut latin) = (0, 0);
    let (mut index, mut after_letter) = (0, false);
    while let Some(&byte) = sample.get(index) {
        let is_pair = matches!(byte, 0x81..=0x9f | 0xe0..=0xfc)
            && matches!(sample.get(index + 1), Some(0x40..=0x7e | 0x80..=0xfc));
        let is_kana = matches!(byte, 0xa1..=0xdf);
        let could_be_latin = !is_pair || byte > 0x9f || is_letter(index + 1);
        index += if is_pair { 2 } else { 1 };
        let in_word = after_letter || is_letter(index);
        if !byte.is_ascii() {
            if (in_word && could_be_latin) || !(is_pair || is_kana) {
                latin += 1;
            } else if byte <= 0x9f {
                japanese += 1;
            }
        }
        after_letter = byte.is_ascii_alphabetic();
    }
    japanese > latin
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let codec = match label.to_ascii_lowercase().as_str() {
            "latin-1" => Some(encoding_rs::WINDOWS_1252),
            "cp932" | "shiftjis" => Some(encoding_rs::SHIFT_JIS),
            label => encoding_rs::Encoding::for_label(label.as_bytes()),
        };
        codec.and_then(Self::of_codec).ok_or_else(|| {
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
