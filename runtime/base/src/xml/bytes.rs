//! Searches and comparisons for the short runs that documents consist of, where a call into a
//! vector routine would cost more than it saves.

use crate::chars::same;

const ONES: u64 = u64::from_ne_bytes([0x01; 8]);
const HIGH_BITS: u64 = ONES << 7;

/// Marks the high bit of the first byte of `word` below `bound`, and perhaps of later bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
fn below(word: u64, bound: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(bound)) & !word & HIGH_BITS
}

/// Marks the high bit of the first byte of `word` equal to `byte`, and perhaps of later bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn word_at(bytes: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn first_marked(marks: u64) -> usize {
    marks.trailing_zeros() as usize / 8
}

/// The first `<`, `&` or `]` from `at` on, or else the end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn end_of_text(bytes: &[u8], mut at: usize) -> usize {
    for _ in 0..3 {
        let Some(word) = word_at(bytes, at) else {
            break;
        };
        let marks = equal(word, b'<') | equal(word, b'&') | equal(word, b']');
        if marks != 0 {
            return at + first_marked(marks);
        }
        at += 8;
    }
    end_of_long_text(bytes, at)
}

#[inline(never)]
fn end_of_long_text(bytes: &[u8], at: usize) -> usize {
    memchr::memchr3(b'<', b'&', b']', &bytes[at..]).map_or(bytes.len(), |length| at + length)
}

/// The first `:` from `at` on, or what ends a name: `=` for an attribute, or else `>`, `/` or white
/// space. `None` if the end is too near to tell.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn end_of_name_part<const OF_ATTRIBUTE: bool>(
    bytes: &[u8],
    mut at: usize,
) -> Option<usize> {
    loop {
        let word = word_at(bytes, at)?;
        let marks = match OF_ATTRIBUTE {
            true => equal(word, b':') | equal(word, b'='),
            // One bit tells `:` from `>`.
            false => equal(word | (ONES * 4), b'>') | equal(word, b'/') | below(word, b'!'),
        };
        if marks != 0 {
            return Some(at + first_marked(marks));
        }
        at += 8;
    }
}

/// Up to eight bytes as one number, or 0 for more.
#[inline]
pub(super) fn short_word(bytes: &[u8]) -> u64 {
    let word = bytes
        .iter()
        .rfold(0, |word, &byte| word << 8 | u64::from(byte));
    if bytes.len() <= 8 { word } else { 0 }
}

/// If there is a colon among the first eight bytes, those before it as a [`short_word`], and their count.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn before_colon(bytes: &[u8]) -> Option<(u64, usize)> {
    let word = word_at(bytes, 0)?;
    let marks = equal(word, b':');
    (marks != 0).then(|| (word & ((marks ^ (marks - 1)) >> 8), first_marked(marks)))
}

/// The first white space, quote, `&`, `<` or `>` from `at` on, or one of a few other signs. `None` if
/// the end is too near to tell.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn end_of_word(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let word = word_at(bytes, at)?;
        // One bit tells `<` from `>`.
        let marks = below(word, b'(') | equal(word | (ONES * 2), b'>');
        if marks != 0 {
            return Some(at + first_marked(marks));
        }
        at += 8;
    }
}

/// Like [`end_of_space`], outside entities, where every control character is white space. `None` if
/// the end is too near to tell.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn end_of_blanks(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let word = word_at(bytes, at)?;
        let above_space = (word.wrapping_add(ONES * u64::from(0x7F - b' ')) | word) & HIGH_BITS;
        if above_space != 0 {
            return Some(at + first_marked(above_space));
        }
        at += 8;
    }
}

/// The first `quote`, `<`, `&` or control character from `at` on, or else the end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn end_of_plain_value(bytes: &[u8], mut at: usize, quote: u8) -> usize {
    while let Some(word) = word_at(bytes, at) {
        let marks = equal(word, quote) | equal(word, b'<') | equal(word, b'&') | below(word, b' ');
        if marks != 0 {
            return at + first_marked(marks);
        }
        at += 8;
    }
    let is_plain = |&&byte: &&u8| byte >= b' ' && ![quote, b'<', b'&'].contains(&byte);
    at + bytes[at..].iter().take_while(is_plain).count()
}

/// The first byte from `at` on that is not white space, or else the end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn end_of_space(bytes: &[u8], mut at: usize) -> usize {
    while bytes
        .get(at)
        .is_some_and(|&byte| crate::chars::is_space(byte))
    {
        at += 1;
        // Indentation goes a word at a time.
        while let Some(word) = word_at(bytes, at) {
            let blank = if word as u8 == b'\t' { b'\t' } else { b' ' };
            let spaces = first_marked(word ^ (ONES * u64::from(blank)));
            at += spaces;
            if spaces < 8 {
                break;
            }
        }
    }
    at
}

/// The offset after `</name>`, if exactly that stands at `at`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn after_end_tag(bytes: &[u8], at: usize, name: &[u8]) -> Option<usize> {
    let after = at + name.len() + "</>".len();
    let [b'<', b'/', found @ .., b'>'] = bytes.get(at..after)? else {
        return None;
    };
    same(found, name).then_some(after)
}

/// The bytes from the start of a name on, which hold all but the longest names.
pub type NameBytes = [u8; 32];

/// Whether the first `length` bytes are equal. It takes no branch, and so none that a processor
/// could mispredict.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn starts_alike(left: &NameBytes, right: &NameBytes, length: usize) -> bool {
    const MASKS: [NameBytes; 2] = [[u8::MAX; 32], [0; 32]];
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halves(bytes: &[u8]) -> (u128, u128) {
        match bytes.as_chunks() {
            ([first, second, ..], _) => (u128::from_ne_bytes(*first), u128::from_ne_bytes(*second)),
            _ => (0, 0),
        }
    }

    let mask = halves(&MASKS.as_flattened()[32 - length.min(32)..][..32]);
    let (left, right) = (halves(left), halves(right));
    ((left.0 ^ right.0) & mask.0) | ((left.1 ^ right.1) & mask.1) == 0
}
