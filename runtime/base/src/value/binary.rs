//! `xs:hexBinary` and `xs:base64Binary`.

use std::ops::Deref;
use std::str::FromStr;

use super::misspelt;
use super::number::push_ascii;
use super::small_bytes::SmallBytes;
use crate::value::Lexical;
use crate::{Error, chars};

const HEX_DIGITS: &[u8; 16] = b"0123456789ABCDEF";
const BASE64_DIGITS: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NOT_A_DIGIT: u8 = 0xFF;

/// The value of each base 64 digit.
const SEXTETS: [u8; 256] = {
    let mut sextets = [NOT_A_DIGIT; 256];
    let mut value = 0;
    while value < BASE64_DIGITS.len() {
        sextets[BASE64_DIGITS[value] as usize] = value as u8;
        value += 1;
    }
    sextets
};

/// How many bytes `text` spells, if it is an `xs:hexBinary`.
#[inline]
pub fn hex_length(text: &str) -> Option<usize> {
    (text.len().is_multiple_of(2) && text.bytes().all(|byte| byte.is_ascii_hexdigit()))
        .then_some(text.len() / 2)
}

/// The 24 bits of four base 64 digits, if `text` begins with so many, and the text after them.
#[cfg_attr(not(debug_assertions), inline(always))]
fn whole_group(text: &[u8]) -> Option<(u32, &[u8])> {
    let (&[a, b, c, d], rest) = text.split_first_chunk()?;
    // `NOT_A_DIGIT` is negative this way, and then so is the sum.
    let value = |digit: u8| i32::from(SEXTETS[usize::from(digit)] as i8);
    let bits = value(a) << 18 | value(b) << 12 | value(c) << 6 | value(d);
    Some((u32::try_from(bits).ok()?, rest))
}

/// How many bytes `text` spells, if it is an `xs:base64Binary`, with white space anywhere.
pub fn base64_length(text: &str) -> Option<usize> {
    let mut rest = text.as_bytes();
    let (mut digits, mut padding, mut last) = (0usize, 0usize, 0);
    loop {
        while padding == 0
            && digits % 4 == 0
            && let Some((_, after)) = whole_group(rest)
        {
            (digits, rest) = (digits + 4, after);
        }
        let Some(&byte) = rest.split_off_first() else {
            break;
        };
        match SEXTETS[usize::from(byte)] {
            NOT_A_DIGIT if chars::is_space(byte) => {}
            NOT_A_DIGIT if byte == b'=' => padding += 1,
            sextet if sextet != NOT_A_DIGIT && padding == 0 => {
                (digits, last) = (digits + 1, sextet)
            }
            _ => return None,
        }
    }
    // The bits of the last digit that belong to no byte must be zero.
    let spare_bits = match (digits % 4, padding) {
        (0, 0) => 0,
        (3, 1) => last & 0b11,
        (2, 2) => last & 0b1111,
        _ => return None,
    };
    (spare_bits == 0).then_some(digits / 4 * 3 + digits % 4 * 3 / 4)
}

macro_rules! binary_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It dereferences to its bytes. Up to 22 of them need no allocation.
        #[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(SmallBytes);

        impl Deref for $name {
            type Target = [u8];

            #[inline]
            fn deref(&self) -> &[u8] {
                self.0.as_ref()
            }
        }

        impl AsRef<[u8]> for $name {
            fn as_ref(&self) -> &[u8] {
                self
            }
        }

        impl From<&[u8]> for $name {
            fn from(bytes: &[u8]) -> Self {
                Self(bytes.into())
            }
        }

        impl<const N: usize> From<[u8; N]> for $name {
            fn from(bytes: [u8; N]) -> Self {
                Self(bytes.as_slice().into())
            }
        }

        impl From<Vec<u8>> for $name {
            fn from(bytes: Vec<u8>) -> Self {
                Self(bytes.into())
            }
        }

        impl From<$name> for Vec<u8> {
            fn from(binary: $name) -> Self {
                binary.0.into()
            }
        }

        display_as_written!($name);
    };
}

binary_type! {
    /// An `xs:hexBinary`, written in upper case.
    HexBinary
}

binary_type! {
    /// An `xs:base64Binary`, written on one line.
    Base64Binary
}

impl HexBinary {
    #[doc(hidden)]
    pub fn write_to(&self, out: &mut String) {
        for byte in self.iter() {
            push_ascii(
                out,
                &[byte >> 4, byte & 0xF].map(|half| HEX_DIGITS[usize::from(half)]),
            );
        }
    }
}

impl FromStr for HexBinary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = chars::trim(text);
        let length = hex_length(text).ok_or_else(|| misspelt(Lexical::HexBinary, text))?;
        // Letters of either case have bit 6 set, and 1 to 6 in their low half.
        let value = |digit: u8| (digit & 0xF) + (digit >> 6) * 9;
        Ok(Self(SmallBytes::filled(length, |bytes| {
            for (byte, pair) in bytes.iter_mut().zip(text.as_bytes().chunks_exact(2)) {
                *byte = value(pair[0]) << 4 | value(pair[1]);
            }
        })))
    }
}

impl Base64Binary {
    #[doc(hidden)]
    pub fn write_to(&self, out: &mut String) {
        out.reserve(self.len().div_ceil(3) * 4);
        for chunk in self.chunks(3) {
            let byte = |place| chunk.get(place).map_or(0, |&byte| usize::from(byte));
            let bits = byte(0) << 16 | byte(1) << 8 | byte(2);
            let mut digits = [18, 12, 6, 0].map(|shift| BASE64_DIGITS[bits >> shift & 0x3F]);
            digits[chunk.len() + 1..].fill(b'=');
            push_ascii(out, &digits);
        }
    }
}

impl FromStr for Base64Binary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let length = base64_length(text).ok_or_else(|| misspelt(Lexical::Base64Binary, text))?;
        let mut rest = text.as_bytes();
        Ok(Self(SmallBytes::filled(length, |bytes| {
            let (groups, last) = bytes.as_chunks_mut::<3>();
            for group in groups {
                let bits;
                (bits, rest) = whole_group(rest).unwrap_or_else(|| broken_group(rest));
                [_, group[0], group[1], group[2]] = bits.to_be_bytes();
            }
            last.copy_from_slice(&broken_group(rest).0.to_be_bytes()[1..][..last.len()]);
        })))
    }
}

/// Like [`whole_group`], for digits with white space among them, or for the last few.
fn broken_group(text: &[u8]) -> (u32, &[u8]) {
    let mut rest = text.iter();
    let sextets = rest.by_ref().map(|&byte| SEXTETS[usize::from(byte)]);
    let mut sextets = sextets.filter(|&sextet| sextet != NOT_A_DIGIT);
    let bits = (0..4).fold(0, |bits, _| {
        bits << 6 | u32::from(sextets.next().unwrap_or(0))
    });
    (bits, rest.as_slice())
}
