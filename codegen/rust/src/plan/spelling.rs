//! From XML names and values to Rust identifiers.
//!
//! Identifiers are ASCII: rustc's lints on other scripts can only be allowed for a whole crate.

use crate::identifiers::NEVER_IDENTIFIERS;

/// Longer values, such as whole sentences, are cut to this many words.
const MOST_WORDS: usize = 16;

/// The most characters whose code points a name shows.
const MOST_CODE_POINTS: usize = 8;

/// Parts two words of a transliteration, such as two syllables of Chinese. No XML text holds it.
const WORD_BREAK: u8 = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Pascal,
    Snake,
    Screaming,
}

impl Case {
    /// A name in this case, with one more word at its end.
    pub fn extend(self, name: &str, word: &str) -> String {
        let stem = name.trim_end_matches('_');
        match self {
            Self::Pascal => [stem, &word[..1].to_ascii_uppercase(), &word[1..]].concat(),
            Self::Snake => format!("{stem}_{word}"),
            Self::Screaming => format!("{stem}_{}", word.to_ascii_uppercase()),
        }
    }
}

/// A name as lower-case words.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Words(pub Vec<String>);

impl Words {
    /// Splits at separators and changes of case. Symbols that carry meaning become words.
    pub fn of(text: &str) -> Self {
        let words = Self::split(text, false);
        match words.0.is_empty() {
            true => Self::spelled_out(text),
            false => words,
        }
    }

    /// Like [`Words::of`], but separators become words too.
    pub fn spelled_out(text: &str) -> Self {
        match Self::split(text, true) {
            words if words.0.is_empty() => Self(vec!["empty".to_owned()]),
            words => words,
        }
    }

    /// What tells texts apart that sound alike: `u4e70` for 买, and `plain` for ASCII.
    pub fn code_points(text: &str) -> Self {
        if text.is_ascii() {
            return Self::of("plain");
        }
        let foreign = text.chars().filter(|character| !character.is_ascii());
        Self(foreign.take(MOST_CODE_POINTS).map(code_point).collect())
    }

    /// Names for a namespace, the shortest first. There is at least one.
    pub fn for_namespace(namespace: &str) -> Vec<Self> {
        let is_version = |segment: &&str| {
            let number = segment.trim_start_matches(['v', 'V']);
            number.starts_with(|first: char| first.is_ascii_digit())
        };
        let segments = namespace.trim_end_matches(".xsd").rsplit(['/', ':', '#']);
        let segments: Vec<&str> = segments.filter(|segment| !segment.is_empty()).collect();
        let mut names: Vec<Self> = Vec::new();
        for segment in segments.iter().filter(|segment| !is_version(segment)) {
            names.push(Self::of(segment).then(&names.last().cloned().unwrap_or_default()));
        }
        // Two versions of one namespace share all of those.
        if let Some(last_word) = segments.iter().position(|segment| !is_version(segment)) {
            let with_version = segments[..=last_word].iter().rev();
            names.push(Self(with_version.flat_map(|own| Self::of(own).0).collect()));
        }
        names.push(Self::of(match namespace {
            "" => "unqualified",
            _ => namespace,
        }));
        names
    }

    fn split(text: &str, spell_separators: bool) -> Self {
        let ascii = transliterate(text);
        let bytes = ascii.as_bytes();
        let mut words = Vec::new();
        let mut start = 0;
        for (index, &byte) in bytes.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| bytes[before]);
            let after = bytes.get(index + 1).copied();
            let is_symbol = !byte.is_ascii_alphanumeric();
            if is_symbol || starts_word(before, byte, after) {
                if start < index {
                    words.push(ascii[start..index].to_ascii_lowercase());
                }
                start = index + usize::from(is_symbol);
            }
            if is_symbol {
                words.extend(symbol_word(before, byte, after, spell_separators).map(str::to_owned));
            }
        }
        if start < bytes.len() {
            words.push(ascii[start..].to_ascii_lowercase());
        }
        words.truncate(MOST_WORDS);
        Self(words)
    }

    #[must_use]
    pub fn then(&self, more: &Words) -> Self {
        Self([self.0.as_slice(), &more.0].concat())
    }

    /// `more` is one or several of our own lower-case words, with spaces between them.
    #[must_use]
    pub fn and(&self, more: &str) -> Self {
        let mut words = self.clone();
        words.0.extend(more.split_whitespace().map(str::to_owned));
        words
    }

    /// The singular, where the last word looks like a regular English plural.
    pub fn singular(&self) -> Option<Self> {
        let (last, rest) = self.0.split_last()?;
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| last.ends_with(ending));
        if last.len() < 4 || ends_in(&["ss", "us", "is", "ics", "series", "species"]) {
            return None;
        }
        let word = match last.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None if ends_in(&["sses", "xes", "ches", "shes"]) => last[..last.len() - 2].to_owned(),
            None => last.strip_suffix('s')?.to_owned(),
        };
        Some(Self(rest.to_vec()).and(&word))
    }

    pub fn to_case(&self, case: Case) -> String {
        let mut name = String::new();
        let leads_with_digit = self
            .0
            .first()
            .is_none_or(|word| word.as_bytes()[0].is_ascii_digit());
        let filler = leads_with_digit.then_some("value");
        for word in filler.into_iter().chain(self.0.iter().map(String::as_str)) {
            if case != Case::Pascal && !name.is_empty() {
                name.push('_');
            }
            let start = name.len();
            name.push_str(word);
            match case {
                Case::Pascal => name[start..=start].make_ascii_uppercase(),
                Case::Screaming => name[start..].make_ascii_uppercase(),
                Case::Snake => {}
            }
        }
        if NEVER_IDENTIFIERS.contains(&name.as_str()) {
            name.push('_');
        }
        name
    }
}

/// A word for the letter case of `text`, to tell apart names that differ in nothing else.
pub(super) fn case_word(text: &str) -> Option<&'static str> {
    let mut letters =
        (text.chars()).filter(|letter| letter.is_uppercase() || letter.is_lowercase());
    let first_is_upper = letters.next()?.is_uppercase();
    let rest: Vec<bool> = letters.map(char::is_uppercase).collect();
    Some(
        match (first_is_upper, rest.contains(&true), rest.contains(&false)) {
            (false, false, _) => "lower",
            (false, true, _) => "camel",
            (true, _, false) => "upper",
            (true, _, true) => "title",
        },
    )
}

fn code_point(character: char) -> String {
    format!("u{:x}", u32::from(character))
}

fn transliterate(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let gap = char::from(WORD_BREAK);
    let has_lower_case = text.chars().take(64).any(char::is_lowercase);
    let mut ascii = String::new();
    for character in text.chars() {
        if character.is_ascii() {
            ascii.push(character);
            continue;
        }
        let Some(latin) = deunicode::deunicode_char(character).filter(|own| !own.is_empty()) else {
            ascii.push_str(&format!("{gap}{}{gap}", code_point(character)));
            continue;
        };
        for part in latin.chars() {
            match part {
                ' ' if !character.is_whitespace() => ascii.push(gap),
                // A soft sign becomes an apostrophe, which must not cut its word in two.
                _ if character.is_alphabetic() && !part.is_ascii_alphanumeric() => {}
                // An upper-case letter that takes several, such as Ж, must not start a new word.
                _ if character.is_uppercase() && !has_lower_case => {
                    ascii.push(part.to_ascii_uppercase());
                }
                _ => ascii.push(part),
            }
        }
    }
    match ascii.trim_matches(gap).is_empty() {
        true => Words::code_points(text).0.join(&gap.to_string()).into(),
        false => ascii.into(),
    }
}

fn starts_word(before: Option<u8>, byte: u8, after: Option<u8>) -> bool {
    let lower_follows = after.is_some_and(|after| after.is_ascii_lowercase());
    byte.is_ascii_uppercase()
        && before.is_some_and(|before| before.is_ascii_lowercase() || lower_follows)
}

fn symbol_word(
    before: Option<u8>,
    symbol: u8,
    after: Option<u8>,
    spell_separators: bool,
) -> Option<&'static str> {
    let is_digit = |byte: Option<u8>| byte.is_some_and(|byte| byte.is_ascii_digit());
    let (word, is_separator) = match symbol {
        WORD_BREAK => return None,
        b'-' if before.is_none() && (after.is_none() || is_digit(after)) => ("minus", false),
        b'.' if is_digit(before) && is_digit(after) => ("point", false),
        b'-' => ("dash", true),
        b'.' => ("dot", true),
        b'_' => ("underscore", true),
        b':' => ("colon", true),
        b'/' => ("slash", true),
        b'\\' => ("backslash", true),
        b',' => ("comma", true),
        b';' => ("semicolon", true),
        b'\'' | b'`' => ("apostrophe", true),
        b'"' => ("quote", true),
        b'(' | b'[' | b'{' => ("open", true),
        b')' | b']' | b'}' => ("close", true),
        b'+' => ("plus", false),
        b'*' => ("star", false),
        b'<' => ("less", false),
        b'>' => ("greater", false),
        b'=' => ("equals", false),
        b'!' => ("exclamation", false),
        b'?' => ("question", false),
        b'#' => ("hash", false),
        b'$' => ("dollar", false),
        b'%' => ("percent", false),
        b'&' => ("and", false),
        b'@' => ("at", false),
        b'^' => ("caret", false),
        b'|' => ("bar", false),
        b'~' => ("tilde", false),
        _ => ("space", true),
    };
    // Without a word between them, `1-2` and `12` would get one name.
    let splits_number = is_digit(before) && is_digit(after);
    (spell_separators || !is_separator || splits_number).then_some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_idiomatic() {
        for (text, pascal, snake) in [
            ("XMLName", "XmlName", "xml_name"),
            ("PartID", "PartId", "part_id"),
            (":Level_1", "Level1", "level_1"),
            ("base64Binary", "Base64Binary", "base64_binary"),
            ("self", "Self_", "self_"),
            ("", "Empty", "empty"),
            ("<=", "LessEquals", "less_equals"),
            ("-2", "Minus2", "minus_2"),
            ("1.0", "Value1Point0", "value_1_point_0"),
            ("3d", "Value3d", "value_3d"),
            ("_", "Underscore", "underscore"),
            ("Größe", "Grosse", "grosse"),
            ("ДатаЖ", "DataZh", "data_zh"),
            ("Пользователь", "Polzovatel", "polzovatel"),
            ("ОБЪЁМ", "Obiom", "obiom"),
            ("ь", "U44c", "u44c"),
            ("山西", "ShanXi", "shan_xi"),
        ] {
            let words = Words::of(text);
            assert_eq!(words.to_case(Case::Pascal), pascal);
            assert_eq!(words.to_case(Case::Snake), snake);
        }
    }

    #[test]
    fn only_regular_plurals_have_a_singular() {
        let singular = |text| Some(Words::of(text).singular()?.to_case(Case::Pascal));
        assert_eq!(singular("OrderLines").as_deref(), Some("OrderLine"));
        assert_eq!(singular("Entries").as_deref(), Some("Entry"));
        assert_eq!(singular("Boxes").as_deref(), Some("Box"));
        assert_eq!(singular("Address"), None);
        assert_eq!(singular("Status"), None);
    }
}
