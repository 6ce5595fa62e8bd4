//! The `whiteSpace` facet.

use std::borrow::Cow;

use crate::chars::{self, is_space};

/// How white space is normalised, from the weakest way to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    /// Left alone.
    Preserve,
    /// Tabs and line ends become spaces.
    Replace,
    /// Runs become one space, and none is left at either end.
    Collapse,
    /// `collapse` for a type that allows no space inside a value, so that only the ends matter.
    Trim,
}

/// Whether a byte may be a tab or line end. A rare false alarm only costs a copy.
#[inline]
fn is_control(byte: u8) -> bool {
    byte < b' '
}

/// The parts of `text` between runs of white space.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_space(byte))?..];
        let word;
        (word, rest) = rest.split_at(rest.bytes().position(is_space).unwrap_or(rest.len()));
        Some(word)
    })
}

impl Spacing {
    /// The normalised text, if it is a part of `raw`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_place(self, raw: &str) -> Option<&str> {
        match self {
            Self::Preserve => Some(raw),
            Self::Trim => Some(chars::trim(raw)),
            Self::Replace => (!chars::any_byte(raw.as_bytes(), is_control)).then_some(raw),
            Self::Collapse => {
                let text = chars::trim(raw);
                if !chars::any_byte(text.as_bytes(), |byte| byte <= b' ') {
                    return Some(text);
                }
                // The loop has no early exit, which lets the compiler use vector instructions.
                let pairs = text.bytes().zip(text.as_bytes().get(1..).unwrap_or(&[]));
                let untidy = |found, (byte, &next)| {
                    found | is_control(byte) | ((byte == b' ') & (next == b' '))
                };
                (!pairs.fold(false, untidy)).then_some(text)
            }
        }
    }

    fn rewrite(self, raw: &str, out: &mut String) {
        out.clear();
        match self {
            Self::Replace => raw
                .split(['\t', '\n', '\r'])
                .for_each(|part| out.extend([part, " "])),
            _ => words(raw).for_each(|word| out.extend([word, " "])),
        }
        out.pop();
    }

    /// The normalised text, built in `scratch` if it has to be.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn apply_in<'t>(self, raw: &'t str, scratch: &'t mut String) -> &'t str {
        if let Some(text) = self.in_place(raw) {
            return text;
        }
        self.rewrite(raw, scratch);
        scratch
    }

    /// Collapses `text` without a copy, if this is to collapse. White space alone stays as it is,
    /// since an element that is empty means something else.
    pub(crate) fn apply_in_place(self, text: &mut String) {
        if self != Self::Collapse || chars::trim(text).is_empty() {
            return;
        }
        let (mut bytes, mut after_space) = (std::mem::take(text).into_bytes(), true);
        bytes.retain_mut(|byte| {
            let is_repeat = std::mem::replace(&mut after_space, is_space(*byte)) && after_space;
            *byte = if after_space { b' ' } else { *byte };
            !is_repeat
        });
        // Only ASCII bytes have changed.
        *text = String::from_utf8(bytes).unwrap_or_default();
    }

    /// The normalised text.
    #[inline]
    pub fn apply(self, raw: &str) -> Cow<'_, str> {
        if let Some(text) = self.in_place(raw) {
            return Cow::Borrowed(text);
        }
        let mut text = String::new();
        self.rewrite(raw, &mut text);
        Cow::Owned(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_definition() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..3000 {
            let alphabet = [' ', ' ', '\t', '\n', '\r', 'a', 'b', 'é', '\u{A0}', '\u{C}'];
            let raw: String = (0..random.usize(..7))
                .filter_map(|_| random.choice(alphabet))
                .collect();
            let replaced = raw.replace(['\t', '\n', '\r'], " ");
            let words: Vec<_> = replaced
                .split(' ')
                .filter(|word| !word.is_empty())
                .collect();
            assert_eq!(Spacing::Replace.apply(&raw), replaced);
            assert_eq!(
                Spacing::Collapse.apply_in(&raw, &mut "stale".to_owned()),
                words.join(" ")
            );
        }
    }
}
