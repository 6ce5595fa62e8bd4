//! The encodings of the feature `encodings`, as libxml2 and Java read them.
//!
//! XML names encodings as IANA does. encoding_rs has the tables of web browsers, where many of those
//! names stand for a larger Windows code page. This module holds the differences.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use encoding_rs::{Decoder, DecoderResult, Encoding};

/// A character as the code page has it, and as the standard has the same bytes.
type Difference = (char, char);

#[derive(Clone, Copy)]
pub(super) struct Charset {
    pub name: &'static str,
    page: &'static Encoding,
    differences: &'static [Difference],
    /// Codes of the page that the standard lacks, or on which parsers disagree.
    doubtful: &'static [RangeInclusive<u16>],
    /// Whether the standard has only those codes of the page whose bytes are all above A0.
    is_euc: bool,
    /// Whether the bytes 80 to 9F are control characters, where the page has signs.
    has_controls: bool,
}

#[rustfmt::skip]
mod tables {
    use super::{Difference, RangeInclusive};

    pub const JIS: &[Difference] = &[
        ('\u{FF5E}', '\u{301C}'), ('\u{2225}', '\u{2016}'), ('\u{FF0D}', '\u{2212}'),
        ('\u{FFE0}', '\u{A2}'), ('\u{FFE1}', '\u{A3}'), ('\u{FFE2}', '\u{AC}'),
    ];
    pub const GB2312: &[Difference] = &[('\u{B7}', '\u{30FB}'), ('\u{2014}', '\u{2015}')];
    pub const KOI8_U: &[Difference] = &[('\u{45E}', '\u{255D}'), ('\u{40E}', '\u{256C}')];
    pub const HKSCS: &[Difference] = &[
        ('\u{2027}', '\u{2022}'), ('\u{FE51}', '\u{FF64}'), ('\u{AF}', '\u{203E}'),
        ('\u{FF5E}', '\u{223C}'), ('\u{2295}', '\u{2641}'), ('\u{2299}', '\u{2609}'),
        ('\u{2215}', '\u{FF0F}'), ('\u{FE68}', '\u{FF3C}'), ('\u{FFE5}', '\u{A5}'),
        ('\u{FFE0}', '\u{A2}'), ('\u{FFE1}', '\u{A3}'),
    ];

    type Codes = &'static [RangeInclusive<u16>];

    pub const DOUBTFUL_SHIFT_JIS: Codes =
        &[0x5C..=0x5C, 0x7E..=0x7E, 0x815C..=0x815C, 0x8740..=0x87FF, 0xED40..=0xFFFF];
    pub const DOUBTFUL_EUC_JP: Codes = &[0xA1BD..=0xA1BD, 0xADA1..=0xADFE, 0xF5A1..=0xFFFF];
    pub const DOUBTFUL_GB2312: Codes = &[0xA2A1..=0xA2AA, 0xA6D9..=0xA6F5, 0xA8BB..=0xA8C0];
    pub const DOUBTFUL_GBK: Codes = &[
        0x80..=0x80, 0xA6D9..=0xA6F5, 0xA892..=0xA892, 0xA8BC..=0xA8BF, 0xA989..=0xA995,
        0xFE50..=0xFEA0,
    ];
    pub const DOUBTFUL_BIG5: Codes = &[
        0xA145..=0xA145, 0xA14E..=0xA14E, 0xA15A..=0xA15A, 0xA1C2..=0xA1C5, 0xA1E3..=0xA1E3,
        0xA1F2..=0xA1F3, 0xA1FE..=0xA247, 0xA3C0..=0xA3E1, 0xC6A1..=0xC8FE, 0xF9D6..=0xFFFF,
    ];
    /// libxml2 joins these accents and points with the letter before them.
    pub const DOUBTFUL_VIETNAMESE: Codes =
        &[0xCC..=0xCC, 0xD2..=0xD2, 0xDE..=0xDE, 0xEC..=0xEC, 0xF2..=0xF2];
    pub const DOUBTFUL_HEBREW: Codes = &[0xC0..=0xD2];
}

impl Charset {
    /// `label` is in lower case.
    pub fn named(label: &str) -> Option<Self> {
        use tables::*;
        let page = Encoding::for_label_no_replacement(label.as_bytes())?;
        let says = |part| label.contains(part);
        let (name, differences, doubtful): (_, &[_], &[_]) = match page.name() {
            "Shift_JIS" if says("932") || says("31j") => ("Windows-31J", &[], &[]),
            "Shift_JIS" => ("Shift_JIS", JIS, DOUBTFUL_SHIFT_JIS),
            name @ ("EUC-JP" | "ISO-2022-JP") => (name, JIS, DOUBTFUL_EUC_JP),
            "EUC-KR" if says("949") => ("windows-949", &[], &[]),
            "GBK" if says("gbk") => ("GBK", &[], DOUBTFUL_GBK),
            "GBK" => ("GB2312", GB2312, DOUBTFUL_GB2312),
            "gb18030" => ("GB18030", &[], &[]),
            "Big5" if says("hkscs") => ("Big5-HKSCS", HKSCS, DOUBTFUL_BIG5),
            "Big5" => ("Big5", &[], DOUBTFUL_BIG5),
            "KOI8-U" if says("ru") => ("KOI8-RU", &[], &[0x93..=0x9F]),
            "KOI8-U" => ("KOI8-U", KOI8_U, &[]),
            "macintosh" => ("macintosh", &[], &[0xC6..=0xC6]),
            "windows-874" if says("tis") => ("TIS-620", &[], &[0x80..=0xA0]),
            "windows-874" if !says("874") => ("ISO-8859-11", &[], &[0x80..=0x9F]),
            "windows-1254" if !says("1254") => ("ISO-8859-9", &[], &[0x80..=0x9F]),
            "windows-1255" => ("windows-1255", &[], DOUBTFUL_HEBREW),
            "windows-1258" => ("windows-1258", &[], DOUBTFUL_VIETNAMESE),
            name => (name, &[], &[]),
        };
        Some(Self {
            name,
            page,
            differences,
            doubtful,
            is_euc: matches!(name, "GB2312" | "EUC-KR"),
            has_controls: matches!(name, "ISO-8859-9" | "ISO-8859-11"),
        })
    }

    /// Whether every parser reads the bytes for `character` as that character.
    pub fn can_hold(&self, character: char) -> bool {
        if character.is_ascii() {
            return !self.is_doubtful(character as u16);
        }
        let is_replaced = self.differences.iter().any(|&(own, _)| own == character);
        // Control and private characters fill the gaps of a page, which other tables leave open.
        if is_replaced || matches!(character, '\u{80}'..='\u{9F}' | '\u{E000}'..='\u{F8FF}') {
            return false;
        }
        let mut buffer = [0; 4];
        let text = self.in_page(character).encode_utf8(&mut buffer);
        let (bytes, ..) = self.page.encode(text);
        let is_sure = match *bytes {
            _ if self.is_euc && bytes.iter().any(|&byte| byte <= 0xA0) => false,
            [only] => !self.is_doubtful(only.into()),
            // Between its escapes, ISO-2022-JP has the codes of EUC-JP without their high bits.
            [0x1B, b'$', _, first, second, ..] => {
                !self.is_doubtful(u16::from_be_bytes([first, second]) | 0x8080)
            }
            [first, second] => !self.is_doubtful(u16::from_be_bytes([first, second])),
            _ => true,
        };
        // A page writes some characters as ones that only look like them.
        is_sure && self.page.decode_without_bom_handling(&bytes).0 == *text
    }

    fn is_doubtful(&self, code: u16) -> bool {
        self.doubtful.iter().any(|codes| codes.contains(&code))
    }

    fn in_page(&self, character: char) -> char {
        let difference = self.differences.iter().find(|&&(_, own)| own == character);
        difference.map_or(character, |&(in_page, _)| in_page)
    }

    fn in_standard(&self, character: char) -> char {
        let difference = self.differences.iter().find(|&&(own, _)| own == character);
        difference.map_or(character, |&(_, in_standard)| in_standard)
    }

    /// `None` if the page lacks one of the characters.
    pub fn encode(&self, text: &str) -> Option<Cow<'static, [u8]>> {
        let text: String = text.chars().map(|one| self.in_page(one)).collect();
        let (bytes, _, lacks_any) = self.page.encode(&text);
        (!lacks_any).then(|| bytes.into_owned().into())
    }

    pub fn decoder(&self) -> Decoder {
        self.page.new_decoder_without_bom_handling()
    }

    /// Appends the characters of `raw`; gives the bytes used, and whether what follows is malformed.
    /// Bytes that only the page has are read as the page has them.
    pub fn decode(
        &self,
        decoder: &mut Decoder,
        raw: &[u8],
        is_last: bool,
        out: &mut String,
    ) -> (usize, bool) {
        let is_control = |byte: u8| self.has_controls && matches!(byte, 0x80..=0x9F);
        // EUC-JP has a second code for U+FF5E, 8F A2 B7, which the standard reads as the page does.
        let is_euc_jp = self.page == encoding_rs::EUC_JP;
        let stands_apart = |byte: u8| is_control(byte) || (is_euc_jp && byte == 0xB7);
        let mut used = 0;
        // No encoding takes more than three bytes of UTF-8 for one of its own.
        let mut text = String::with_capacity(3 * raw.len() + 16);
        let pieces = raw.chunk_by(|&one, &next| !stands_apart(one) && !stands_apart(next));
        for piece in pieces.chain(is_last.then_some(&[][..])) {
            text.clear();
            let (result, length) =
                decoder.decode_to_string_without_replacement(piece, &mut text, piece.is_empty());
            match *piece {
                [byte] if is_control(byte) => out.push(byte.into()),
                [byte] if stands_apart(byte) => out.push_str(&text),
                _ if self.differences.is_empty() => out.push_str(&text),
                _ => out.extend(text.chars().map(|one| self.in_standard(one))),
            }
            used += length;
            if result != DecoderResult::InputEmpty {
                return (used, true);
            }
        }
        (used, false)
    }
}
