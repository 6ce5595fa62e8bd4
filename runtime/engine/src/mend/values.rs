//! Finds the valid value in an invalid text, where there is no doubt about it.

use crate::names::NoPrefixes;
use crate::simple::{Reference, SimpleTable};

/// `text` with `True`, `FALSE` and their like in small letters, if that makes it a value of `ty`.
pub(super) fn with_booleans(simple: &SimpleTable, ty: u32, text: &str) -> Option<String> {
    let words = text.split_ascii_whitespace().map(|word| {
        let mut booleans = ["true", "false"].into_iter();
        booleans
            .find(|own| own.eq_ignore_ascii_case(word))
            .unwrap_or(word)
    });
    let is_changed = words.clone().ne(text.split_ascii_whitespace());
    is_changed.then(|| valid(simple, ty, words))?
}

/// The IDs that a value refers to.
pub(super) fn referred_ids(simple: &SimpleTable, ty: u32, text: &str) -> Vec<String> {
    let mut ids = Vec::new();
    simple.references(ty, text, &NoPrefixes, &mut |kind, name| {
        ids.extend((kind == Reference::IdRef).then(|| name.to_owned()));
    });
    ids
}

/// The words as one text, if there are any and they make a value of `ty`.
pub(super) fn valid<'w>(
    simple: &SimpleTable,
    ty: u32,
    words: impl Iterator<Item = &'w str>,
) -> Option<String> {
    let text = words.collect::<Vec<_>>().join(" ");
    let is_valid = simple
        .check(ty, &text, &NoPrefixes, &mut String::new())
        .is_ok();
    (is_valid && !text.is_empty()).then_some(text)
}
