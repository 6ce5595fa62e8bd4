//! Searches and comparisons for the short runs that documents consist of, where a call into a
//! vector routine would cost more than it saves.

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
    Some(u64::from_le_bytes(bytes.get(at..at + 8)?.try_into().ok()?))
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

/// The `length` bytes at `at` as one number, or 0 if they are too many for that.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn short_word(bytes: &[u8], at: usize, length: usize) -> Option<u64> {
    let word = word_at(bytes, at)?;
    Some(match length {
        1..=8 => word << (64 - 8 * length),
        _ => 0,
    })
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

/// Whether two names are equal.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn same(left: &[u8], right: &[u8]) -> bool {
    /// Compares the first and the last `N` bytes, which may overlap.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        (left.first_chunk::<N>() == right.first_chunk())
            & (left.last_chunk::<N>() == right.last_chunk())
    }

    left.len() == right.len()
        && match left.len() {
            8..=16 => same_ends::<8>(left, right),
            4..=7 => same_ends::<4>(left, right),
            2..=3 => same_ends::<2>(left, right),
            17..=32 => same_ends::<16>(left, right),
            _ => left == right,
        }
}
