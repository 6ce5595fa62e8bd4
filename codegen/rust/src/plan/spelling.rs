//! From XML names and values to Rust identifiers.
//!
//! Identifiers are ASCII: rustc's lints on other scripts can only be allowed for a whole crate.

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// Keywords that `r#` does not turn into identifiers.
const NEVER_IDENTIFIERS: &[&str] = &["_", "Self", "crate", "self", "super"];

/// Longer values, such as whole sentences, are cut to this many words.
const MOST_WORDS: usize = 16;

/// Whether `name` needs `r#`.
pub(crate) fn is_keyword(name: &str) -> bool {
    KEYWORDS.binary_search(&name).is_ok()
}

/// Whether `name` is an ASCII identifier, if need be with `r#`.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !NEVER_IDENTIFIERS.contains(&name)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Pascal,
    Snake,
    Screaming,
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

    #[must_use]
    pub fn and(&self, word: &str) -> Self {
        let mut words = self.clone();
        words.0.push(word.to_owned());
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
pub(super) fn case_word(text: &str) -> &'static str {
    let mut letters = text.chars().filter(|letter| letter.is_alphabetic());
    let first_is_upper = letters.next().is_some_and(char::is_uppercase);
    let rest: Vec<bool> = letters.map(char::is_uppercase).collect();
    match (first_is_upper, rest.contains(&true), rest.contains(&false)) {
        (false, false, _) => "lower",
        (false, true, _) => "camel",
        (true, _, false) => "upper",
        (true, _, true) => "title",
    }
}

fn transliterate(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut ascii = String::new();
    for character in text.chars() {
        match deunicode::deunicode_char(character).filter(|letters| !letters.is_empty()) {
            _ if character.is_ascii() => ascii.push(character),
            // An upper-case letter that takes several, such as Ж, must not start a new word.
            Some(letters)
                if character.is_uppercase() && !text.chars().take(64).any(char::is_lowercase) =>
            {
                ascii.push_str(&letters.to_ascii_uppercase());
            }
            Some(letters) => ascii.push_str(letters),
            None => ascii.push_str(&format!(" u{:x} ", u32::from(character))),
        }
    }
    ascii.into()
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

    #[test]
    fn keywords_are_sorted_for_the_search() {
        assert!(KEYWORDS.is_sorted());
    }
}
