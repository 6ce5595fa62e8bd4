//! The lexical forms of XSD's own attributes.

use xsdc_engine::chars::{is_nc_name, split_qname, trim};
use xsdc_engine::simple::{is_language, is_uri_reference};

/// What an attribute may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueSyntax {
    /// Anything, kept as written.
    Text,
    Boolean,
    Count,
    CountOrUnbounded,
    Id,
    NcName,
    QName,
    QNames,
    Uri,
    Language,
    /// One of these words.
    Word(&'static [&'static str]),
    /// `#all`, or a list of these words.
    Set(&'static [&'static str]),
    Namespaces,
    /// URIs, `##targetNamespace` and `##local`; at least one.
    NamespaceList,
    /// The value of `xpathDefaultNamespace`.
    DefaultNamespace,
    /// A list of qualified names and of these words.
    NamesOr(&'static [&'static str]),
}

impl ValueSyntax {
    pub fn normalise(self, raw: &str) -> String {
        if self == Self::Text {
            return raw.to_owned();
        }
        let words: Vec<&str> = raw.split_ascii_whitespace().collect();
        words.join(" ")
    }

    pub fn accepts(self, text: &str) -> bool {
        let mut words = text.split_ascii_whitespace();
        match self {
            Self::Text => true,
            Self::Boolean => matches!(text, "true" | "false" | "1" | "0"),
            Self::Count => parse_count(text).is_some(),
            Self::CountOrUnbounded => text == "unbounded" || parse_count(text).is_some(),
            Self::Id | Self::NcName => is_nc_name(text),
            Self::QName => split_qname(text).is_some(),
            Self::QNames => words.all(|word| split_qname(word).is_some()),
            Self::Uri => is_uri_reference(text),
            Self::Language => is_language(text),
            Self::Word(allowed) => allowed.contains(&text),
            Self::Set(allowed) => text == "#all" || words.all(|word| allowed.contains(&word)),
            Self::Namespaces => matches!(text, "##any" | "##other") || words.all(is_namespace),
            Self::NamespaceList => !text.is_empty() && words.all(is_namespace),
            Self::DefaultNamespace => text == "##defaultNamespace" || is_namespace(text),
            Self::NamesOr(allowed) => {
                words.all(|word| allowed.contains(&word) || split_qname(word).is_some())
            }
        }
    }

    pub fn expected(self) -> String {
        let described = match self {
            Self::Text => "text",
            Self::Boolean => "`true`, `false`, `1` or `0`",
            Self::Count => "a whole number that is not negative",
            Self::CountOrUnbounded => "`unbounded` or a whole number that is not negative",
            Self::Id | Self::NcName => "an XML name without a colon",
            Self::QName => "an XML name, with or without a prefix",
            Self::QNames => "a list of XML names, with or without prefixes",
            Self::Uri => "a URI",
            Self::Language => "a language tag such as `en-GB`",
            Self::Word(allowed) => return alternatives(allowed),
            Self::Set(allowed) => return format!("`#all` or a list of {}", alternatives(allowed)),
            Self::Namespaces => {
                "`##any`, `##other`, or a list of URIs, `##targetNamespace` and `##local`"
            }
            Self::NamespaceList => "a list of URIs, `##targetNamespace` and `##local`",
            Self::DefaultNamespace => {
                "a URI, `##defaultNamespace`, `##targetNamespace` or `##local`"
            }
            Self::NamesOr(allowed) => {
                return format!("a list of XML names and {}", alternatives(allowed));
            }
        };
        described.to_owned()
    }
}

fn is_namespace(word: &str) -> bool {
    matches!(word, "##local" | "##targetNamespace") || is_uri_reference(word)
}

/// The words as "`a`, `b` or `c`".
pub(super) fn alternatives(words: &[&str]) -> String {
    match words {
        [] => "nothing".to_owned(),
        [only] => format!("`{only}`"),
        [most @ .., last] => format!("`{}` or `{last}`", most.join("`, `")),
    }
}

/// A `nonNegativeInteger`. One too large to hold counts as the largest, which no document reaches.
pub(super) fn parse_count(text: &str) -> Option<u64> {
    let text = trim(text);
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let count = digits.parse().unwrap_or(u64::MAX);
    (count == 0 || !text.starts_with('-')).then_some(count)
}
