//! What the first bytes of a file say about it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The first bytes of files that are often mistaken for game records.
const NOT_TEXT: [(&[u8], &str); 7] = [
    (b"\x1F\x8B", "is compressed with gzip; unpack it first"),
    (
        b"\x28\xB5\x2F\xFD",
        "is compressed with zstd; unpack it first",
    ),
    (b"BZh9", "is compressed with bzip2; unpack it first"),
    (b"\xFD7zXZ", "is compressed with xz; unpack it first"),
    (b"PK\x03\x04", "is a zip archive; unpack it first"),
    (b"\xFF\xFE\0\0", "is in UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "is in UTF-32; save it as UTF-8"),
];

/// What follows "the file" in the refusal of one that no reader can decode.
pub fn why_not_text(head: &[u8]) -> Option<&'static str> {
    let found = NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic));
    found.map(|&(_, reason)| reason)
}

/// UTF-16 without a mark shows by its zero bytes, which all lie on one side.
pub fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let units = || head.chunks_exact(2);
    let little = units().filter(|unit| unit[0] != 0 && unit[1] == 0).count();
    let big = units().filter(|unit| unit[0] == 0 && unit[1] != 0).count();
    // A few stray zero bytes must not turn a short file that is good UTF-8 into UTF-16.
    let count = units().len();
    let strays = str::from_utf8(head).map_or(0, |_| (count / 2).min(16));
    let leads = |ours: usize, theirs: usize| ours > (2 * theirs).max(count / 8).max(strays);
    if leads(little, big) {
        Some(UTF_16LE)
    } else {
        leads(big, little).then_some(UTF_16BE)
    }
}
