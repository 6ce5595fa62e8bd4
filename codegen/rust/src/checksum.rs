//! A hash that is written into files, and so must be the same in every release and on every machine.

/// The 64-bit FNV-1a hash of a text.
pub(crate) fn of(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
