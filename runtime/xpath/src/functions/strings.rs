//! Functions on strings.

use std::sync::Arc;

use foldhash::HashMap;
use smol_str::SmolStrBuilder;
use unicode_normalization::UnicodeNormalization;

use super::call::{CODEPOINT_COLLATION, Call, Definition, Prepared, all, one};
use crate::atomic::{Atomic, Value, collapse, is_collapsed};
use crate::meter::{Outcome, fail};
use crate::sequence::{Item, Sequence};
use crate::types::AtomicType;

const TWO_STRINGS: &str = "string? string? | collation";

pub(super) const FUNCTIONS: &[Definition] = &[
    ("string", "item?=.", string),
    ("concat", "anyAtomicType? anyAtomicType?...", concat),
    ("string-join", "string* string", string_join),
    ("substring", "string? double | double", substring),
    ("string-length", "string?=.", |call| {
        one(call.text(0).chars().count())
    }),
    ("normalize-space", "string?=.", normalize_space),
    ("normalize-unicode", "string? | string", normalize_unicode),
    ("upper-case", "string?", |call| match call.text(0) {
        text if text
            .bytes()
            .all(|byte| byte.is_ascii() && !byte.is_ascii_lowercase()) =>
        {
            unchanged(call)
        }
        text => one(text.to_uppercase()),
    }),
    ("lower-case", "string?", |call| {
        one(call.text(0).to_lowercase())
    }),
    ("translate", "string? string string", translate),
    ("contains", TWO_STRINGS, contains),
    ("starts-with", TWO_STRINGS, |call| {
        one(call.text(0).starts_with(call.text(1)))
    }),
    ("ends-with", TWO_STRINGS, |call| {
        one(call.text(0).ends_with(call.text(1)))
    }),
    ("substring-before", TWO_STRINGS, |call| one(split(call).0)),
    ("substring-after", TWO_STRINGS, |call| one(split(call).1)),
    ("compare", TWO_STRINGS, |call| all(order(call))),
    ("codepoint-equal", "string? string?", |call| {
        all(order(call).map(|order| order == 0))
    }),
    ("codepoints-to-string", "integer*", codepoints_to_string),
    ("string-to-codepoints", "string?", string_to_codepoints),
    ("encode-for-uri", "string?", |call| {
        escape(call, |byte| {
            byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte)
        })
    }),
    ("iri-to-uri", "string?", |call| {
        escape(call, |byte| {
            byte.is_ascii_graphic() && !b"<>\"{}|\\^`".contains(&byte)
        })
    }),
    ("escape-html-uri", "string?", |call| {
        escape(call, |byte| (b' '..=b'~').contains(&byte))
    }),
    ("default-collation", "", |_| one(CODEPOINT_COLLATION)),
];

fn string(call: &mut Call) -> Outcome<Sequence> {
    match call.take(0).first() {
        None => one(""),
        Some(Item::Node(node)) => one(&*call.forest.string_value(*node, call.meter)?),
        Some(Item::Text(text)) => one(&**text),
        Some(Item::Atomic(atomic)) => one(&*atomic.spell()?),
    }
}

/// The first argument as a plain string.
fn unchanged(call: &Call) -> Outcome<Sequence> {
    one(Atomic::new(
        AtomicType::String,
        Value::Text(call.shared_text(0)),
    ))
}

fn normalize_space(call: &mut Call) -> Outcome<Sequence> {
    match call.text(0) {
        text if is_collapsed(text) => unchanged(call),
        text => one(collapse(text)),
    }
}

/// Rules write a code list as one string, and look in it for a code with a space on each side.
pub(super) fn words_of(list: &str) -> Prepared {
    let inner = list.split_once(' ').and_then(|own| own.1.rsplit_once(' '));
    inner.map_or(Prepared::Nothing, |(inner, _)| {
        Prepared::Words(Arc::new(inner.split(' ').map(Into::into).collect()))
    })
}

fn contains(call: &mut Call) -> Outcome<Sequence> {
    let word = call
        .text(1)
        .strip_prefix(' ')
        .and_then(|own| own.strip_suffix(' '));
    match (&call.function.prepared, word) {
        (Prepared::Words(words), Some(word)) if !word.contains(' ') => one(words.contains(word)),
        _ => one(call.text(0).contains(call.text(1))),
    }
}

fn concat(call: &mut Call) -> Outcome<Sequence> {
    let mut text = SmolStrBuilder::new();
    for part in call.arguments.iter().flat_map(Sequence::atomics) {
        match &part.value {
            Value::Text(own) => text.push_str(own),
            _ => text.push_str(&part.spell()?),
        }
    }
    one(Atomic::new(AtomicType::String, Value::Text(text.finish())))
}

pub(super) fn string_join(call: &mut Call) -> Outcome<Sequence> {
    let parts = call
        .take(0)
        .atomics()
        .map(|part| part.spell())
        .collect::<Outcome<Vec<_>>>()?;
    let length = parts.iter().map(|part| part.len()).sum::<usize>();
    call.meter
        .reserve(length.saturating_add(parts.len().saturating_mul(call.text(1).len())))?;
    one(parts.join(call.text(1)))
}

fn substring(call: &mut Call) -> Outcome<Sequence> {
    let (window, numbered) = (call.window(), call.text(0).chars().zip(1_u64..));
    let kept = numbered.filter(|(_, place)| window.contains(&(*place as f64)));
    one(kept.map(|(character, _)| character).collect::<String>())
}

fn normalize_unicode(call: &mut Call) -> Outcome<Sequence> {
    /// In UTF-8, no character decomposes into more than this many times its bytes.
    const GROWTH: usize = 11;
    call.meter
        .reserve(call.text(0).len().saturating_mul(GROWTH))?;
    let (text, form) = (call.text(0), call.atomic(1).map_or("NFC", |_| call.text(1)));
    one(match form.trim().to_uppercase().as_str() {
        "" => text.to_owned(),
        "NFC" => text.nfc().collect(),
        "NFD" => text.nfd().collect(),
        "NFKC" => text.nfkc().collect(),
        "NFKD" => text.nfkd().collect(),
        _ => return fail("FOCH0003", "the normal form is not NFC, NFD, NFKC or NFKD"),
    })
}

fn translate(call: &mut Call) -> Outcome<Sequence> {
    call.meter.spend(call.text(0).len() + call.text(1).len())?;
    let (mut changes, mut replacements) = (HashMap::default(), call.text(2).chars());
    for character in call.text(1).chars() {
        changes.entry(character).or_insert(replacements.next());
    }
    let change = |character| changes.get(&character).copied().unwrap_or(Some(character));
    one(call.text(0).chars().filter_map(change).collect::<String>())
}

fn split<'c>(call: &'c Call) -> (&'c str, &'c str) {
    call.text(0).split_once(call.text(1)).unwrap_or_default()
}

fn order(call: &Call) -> Option<i64> {
    call.atomic(0)
        .and(call.atomic(1))
        .map(|_| call.text(0).cmp(call.text(1)) as i64)
}

fn codepoints_to_string(call: &mut Call) -> Outcome<Sequence> {
    let character =
        |code: f64| char::from_u32(code as u32).filter(|own| crate::chars::is_xml_char(*own));
    let text: Option<String> = call
        .take(0)
        .atomics()
        .map(|code| character(code.to_f64()?))
        .collect();
    text.map_or_else(
        || fail("FOCH0001", "a code point is not a character of XML"),
        one,
    )
}

fn string_to_codepoints(call: &mut Call) -> Outcome<Sequence> {
    call.meter
        .reserve(call.text(0).len().saturating_mul(size_of::<Item>()))?;
    all(call.text(0).chars().map(|character| character as usize))
}

fn escape(call: &mut Call, is_kept: fn(u8) -> bool) -> Outcome<Sequence> {
    call.meter.spend(call.text(0).len())?;
    let spell = |byte| {
        if is_kept(byte) {
            char::from(byte).into()
        } else {
            format!("%{byte:02X}")
        }
    };
    one(call.text(0).bytes().map(spell).collect::<String>())
}
