//! Recognises the usual spelling of a short decimal number without a loop, whose exit a processor
//! could not predict.

const ONES: u64 = u64::from_ne_bytes([0x01; 8]);

/// The first eight bytes as one number, the first in the lowest place. Those that are missing are 0.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn as_word(bytes: &[u8]) -> u64 {
    let length = bytes.len();
    if let Some(word) = bytes.first_chunk() {
        u64::from_le_bytes(*word)
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        // The two halves may overlap, and then hold the same bytes.
        let [first, last] = [u32::from_le_bytes(*first), u32::from_le_bytes(*last)];
        u64::from(first) | u64::from(last) << (8 * (length - 4))
    } else if let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) {
        let middle = u64::from(bytes[length / 2]) << (8 * (length / 2));
        u64::from(first) | middle | u64::from(last) << (8 * (length - 1))
    } else {
        0
    }
}

/// A bit for each of the first eight bytes that is a digit.
#[cfg_attr(not(debug_assertions), inline(always))]
fn digits(bytes: &[u8]) -> u32 {
    let values = as_word(bytes) ^ (ONES * b'0' as u64);
    let high_bits = !(((values & (ONES * 0x7F)) + ONES * 0x76) | values) & (ONES << 7);
    // The product gathers those bits in its highest byte.
    (high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
}

/// Where the point stands, or else the length, if `bytes` is short and is spelt as a
/// [`Decimal`](super::Decimal) keeps it. `None` says nothing about the number.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn point_of_tidy(bytes: &[u8]) -> Option<usize> {
    let (start, length) = (usize::from(*bytes.first()? == b'-'), bytes.len());
    let others = match length {
        ..=8 => !digits(bytes),
        9..=16 => !(digits(bytes) | digits(&bytes[8..]) << 8),
        _ => return None,
    } & !(start as u32);
    let point = others.trailing_zeros() as usize;
    let ends_well = point == length
        || (bytes[point] == b'.')
            & (point + 1 < length)
            & ((others & (others - 1)).trailing_zeros() as usize == length);
    // A negative zero is untidy, and is left to the general way with all that starts like one.
    let starts_well = (point > start) & ((*bytes.get(start)? != b'0') | (point == 1));
    (starts_well & ends_well).then_some(point)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_definition(text: &str) -> Option<usize> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let starts_well = !whole.starts_with('0') || (whole == "0" && unsigned == text);
        (text.len() <= 16 && is_digits(whole) && is_digits(fraction) && starts_well)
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
