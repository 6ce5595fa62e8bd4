//! The character classes of XML 1.0 (fifth edition), whose names are also those of XML 1.1.

const NC_START: u8 = 1;
const NC_REST: u8 = 2;

/// The classes of each ASCII byte; other bytes have none.
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'A'..=b'Z' | b'a'..=b'z' | b'_' => NC_START | NC_REST,
            b'0'..=b'9' | b'-' | b'.' => NC_REST,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Whether `byte` is one of XML's four white space characters.
#[inline]
pub const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// `text` without XML white space at either end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn trim(text: &str) -> &str {
    match (text.as_bytes().first(), text.as_bytes().last()) {
        (Some(b'!'..), Some(b'!'..)) => text,
        _ => trim_ends(text),
    }
}

#[inline]
fn trim_ends(text: &str) -> &str {
    let mut bytes = text.as_bytes();
    while let [first, rest @ ..] = bytes
        && is_space(*first)
    {
        bytes = rest;
    }
    let start = text.len() - bytes.len();
    while let [rest @ .., last] = bytes
        && is_space(*last)
    {
        bytes = rest;
    }
    &text[start..start + bytes.len()]
}

/// `&text[range]`, for the inner loops, where the optimiser leaves that a call.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn part(text: &str, range: std::ops::Range<usize>) -> &str {
    text.split_at(range.end).0.split_at(range.start).1
}

/// Whether any byte passes the `test`. Blocks of them are tested without a branch, which lets the
/// compiler use vector instructions.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn any_byte(bytes: &[u8], test: impl Fn(u8) -> bool + Copy) -> bool {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_block<const N: usize>(block: &[u8; N], test: impl Fn(u8) -> bool) -> bool {
        block.iter().fold(false, |found, &byte| found | test(byte))
    }

    match bytes.last_chunk::<16>() {
        Some(last) => {
            let mut blocks = bytes.as_chunks::<16>().0.iter();
            in_block(last, test) || blocks.any(|block| in_block(block, test))
        }
        None => bytes.iter().any(|&byte| test(byte)),
    }
}

/// Whether `byte` is an ASCII character that may start a name without a colon.
#[inline]
pub const fn is_nc_name_start_byte(byte: u8) -> bool {
    CLASSES[byte as usize] & NC_START != 0
}

/// Whether `byte` is an ASCII character that may continue a name without a colon.
#[inline]
pub const fn is_nc_name_byte(byte: u8) -> bool {
    CLASSES[byte as usize] & NC_REST != 0
}

/// XML's `NameStartChar`, which includes the colon.
#[inline]
pub const fn is_name_start(character: char) -> bool {
    matches!(character,
        ':' | 'A'..='Z' | '_' | 'a'..='z'
        | '\u{C0}'..='\u{D6}' | '\u{D8}'..='\u{F6}' | '\u{F8}'..='\u{2FF}'
        | '\u{370}'..='\u{37D}' | '\u{37F}'..='\u{1FFF}' | '\u{200C}'..='\u{200D}'
        | '\u{2070}'..='\u{218F}' | '\u{2C00}'..='\u{2FEF}' | '\u{3001}'..='\u{D7FF}'
        | '\u{F900}'..='\u{FDCF}' | '\u{FDF0}'..='\u{FFFD}' | '\u{10000}'..='\u{EFFFF}')
}

/// XML's `NameChar`, which includes the colon.
#[inline]
pub const fn is_name_char(character: char) -> bool {
    is_name_start(character)
        || matches!(character,
            '-' | '.' | '0'..='9' | '\u{B7}' | '\u{300}'..='\u{36F}' | '\u{203F}'..='\u{2040}')
}

/// XML 1.0's `Char`: what a document may hold.
#[inline]
pub const fn is_xml_char(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

/// Whether `text` is an `Nmtoken`.
pub fn is_nmtoken(text: &str) -> bool {
    !text.is_empty() && (text.bytes().all(is_nc_name_byte) || text.chars().all(is_name_char))
}

/// Whether `text` is a `Name`.
pub fn is_name(text: &str) -> bool {
    text.starts_with(is_name_start) && is_nmtoken(text)
}

/// Whether two texts that are mostly short are equal. It spares the call that `==` makes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn same(left: &(impl AsRef<[u8]> + ?Sized), right: &(impl AsRef<[u8]> + ?Sized)) -> bool {
    /// Compares the first and the last `N` bytes, which may overlap.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        (left.first_chunk::<N>() == right.first_chunk())
            & (left.last_chunk::<N>() == right.last_chunk())
    }

    let (left, right) = (left.as_ref(), right.as_ref());
    left.len() == right.len()
        && match left.len() {
            8..=16 => same_ends::<8>(left, right),
            4..=7 => same_ends::<4>(left, right),
            2..=3 => same_ends::<2>(left, right),
            17..=32 => same_ends::<16>(left, right),
            // `==` would call `memcmp`, which some processors are slow at when given no memory.
            0 => true,
            _ => left == right,
        }
}

/// Whether `text` is an `NCName`: a name without a colon.
#[inline]
pub fn is_nc_name(text: &str) -> bool {
    match text.as_bytes() {
        [first, rest @ ..]
            if is_nc_name_start_byte(*first) && rest.iter().all(|&byte| is_nc_name_byte(byte)) =>
        {
            true
        }
        _ => is_name(text) && !text.contains(':'),
    }
}

/// The prefix (empty if there is none) and local part of `text`, if it is a `QName`.
pub fn split_qname(text: &str) -> Option<(&str, &str)> {
    match text.split_once(':') {
        Some((prefix, local)) => {
            (is_nc_name(prefix) && is_nc_name(local)).then_some((prefix, local))
        }
        None => is_nc_name(text).then_some(("", text)),
    }
}

/// Whether `character` could drive a terminal, break a line or reverse the text on it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_classes_agree_with_character_classes() {
        for byte in 0..=255u8 {
            let plain = byte.is_ascii() && byte != b':';
            assert_eq!(
                is_nc_name_start_byte(byte),
                plain && is_name_start(byte.into())
            );
            assert_eq!(is_nc_name_byte(byte), plain && is_name_char(byte.into()));
        }
    }

    #[test]
    fn kinds_of_name_differ_in_start_and_colon() {
        assert!(is_nmtoken("1:é") && !is_name("1:é"));
        assert!(is_name("a:é") && !is_nc_name("a:é"));
        assert!(is_nc_name("é-1") && !is_nc_name("") && !is_nc_name(":"));
        assert_eq!(split_qname("p:é"), Some(("p", "é")));
        assert_eq!(split_qname("p:a:b"), None);
    }

    #[test]
    fn only_xml_space_is_trimmed() {
        assert_eq!(trim(" \t\u{A0}a b\u{C}\r\n"), "\u{A0}a b\u{C}");
        assert_eq!(trim("  "), "");
    }
}
