//! Recognises the usual spelling of a short decimal number without a loop, whose exit a processor
//! could not predict.

const ONES: u128 = u128::from_ne_bytes([0x01; 16]);

/// Up to sixteen bytes as one number, the first in the lowest place.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn as_word(bytes: &[u8]) -> Option<u128> {
    // The two halves may overlap, and then hold the same bytes.
    let length = bytes.len();
    let (first, last, half) = match length {
        8..=16 => {
            let (first, last) = (*bytes.first_chunk()?, *bytes.last_chunk()?);
            (u64::from_le_bytes(first), u64::from_le_bytes(last), 8)
        }
        4..=7 => {
            let (first, last) = (*bytes.first_chunk()?, *bytes.last_chunk()?);
            let widen = |half| u64::from(u32::from_le_bytes(half));
            (widen(first), widen(last), 4)
        }
        1..=3 => {
            let middle = u64::from(bytes[length / 2]) << (8 * (length / 2));
            (u64::from(bytes[0]) | middle, bytes[length - 1].into(), 1)
        }
        _ => return None,
    };
    Some(u128::from(first) | u128::from(last) << (8 * (length - half)))
}

/// Where the point stands, or else the length, if `bytes` is short and is spelt as a
/// [`Decimal`](super::Decimal) keeps it. `None` says nothing about the number.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn point_of_tidy(bytes: &[u8]) -> Option<usize> {
    let start = usize::from(bytes.first() == Some(&b'-'));
    let unsigned = &bytes[start..];
    let values = as_word(unsigned)? ^ (ONES * u128::from(b'0'));
    // The high bit of each byte that is no digit, as those after the end are not.
    let others = (((values & (ONES * 0x7F)) + ONES * 0x76) | values) & (ONES << 7);
    let place = |marks: u128| marks.trailing_zeros() as usize / 8;
    let point = place(others);
    let is_whole = point == unsigned.len();
    let has_fraction = (unsigned.get(point) == Some(&b'.'))
        & (point + 1 < unsigned.len())
        & (place(others & others.wrapping_sub(1)) == unsigned.len());
    // A negative zero is untidy, and is left to the general way with all that starts like one.
    let starts_well = (point > 0) & ((unsigned[0] != b'0') | (start + point == 1));
    (starts_well & (is_whole | has_fraction)).then_some(start + point)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_definition(text: &str) -> Option<usize> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let starts_well = !whole.starts_with('0') || (whole == "0" && unsigned == text);
        (unsigned.len() <= 16 && is_digits(whole) && is_digits(fraction) && starts_well)
            .then(|| text.find('.').unwrap_or(text.len()))
    }

    #[test]
    fn agrees_with_the_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        let alphabet: Vec<char> = "0001234567899999..-+/: \0\u{B0}".chars().collect();
        let mut tidy = 0;
        for _ in 0..50_000 {
            let length = random.usize(..20);
            let characters = (0..length).filter_map(|_| random.choice(&alphabet));
            let text: String = characters.collect();
            let expected = by_definition(&text);
            assert_eq!(point_of_tidy(text.as_bytes()), expected, "{text:?}");
            tidy += usize::from(expected.is_some());
        }
        assert!(tidy > 2000, "{tidy}");
    }
}
