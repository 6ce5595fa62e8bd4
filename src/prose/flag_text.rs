//! Flags as text, for a command line or a tag.
//!
//! A flag with a value goes through its XML, so one that the schema gains needs no code here.

use std::fmt;
use std::str::FromStr;

use super::model::{GameFlag, GameFlags};
use crate::{Error, ErrorKind, ReadOptions};

/// What a list of flags cannot hold as it is. The percent sign comes first.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), (",", "%2C"), ("\n", "%0A"), ("\r", "%0D")];

impl GameFlag {
    /// Whether the schema declares a flag called `name`, with or without a value.
    pub fn is_name(name: &str) -> bool {
        // A lenient read skips what is not declared, and fails on a flag that lacks its value.
        let (xml, options) = (
            format!("<flags><{name}/></flags>"),
            ReadOptions::new().lenient(true),
        );
        !name.contains(|c: char| !c.is_alphanumeric() && !"_-.".contains(c))
            && match GameFlags::from_xml_with(&xml, &options) {
                Ok(document) => !document.root.is_empty(),
                Err(error) => error.kind() == ErrorKind::Invalid,
            }
    }

    fn from_element(xml: &str) -> Result<Self, Error> {
        let flags = GameFlags::from_xml(&format!("<flags>{xml}</flags>"))?;
        let [flag] = flags
            .items
            .try_into()
            .map_err(|_| refusal("not one game flag", xml))?;
        Ok(flag)
    }
}

fn refusal(message: &str, text: &str) -> Error {
    Error::new(ErrorKind::Invalid, "cif-flag", message).with_value(text)
}

/// The flag's name, and a colon and its value if it has one: `novelty`, `custom:Club`. A flag that
/// holds more than plain text is shown as its XML element.
impl fmt::Display for GameFlag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        if let Self::Custom(text) = self {
            return out.pad(&format!("{name}:{text}"));
        } else if Self::MARKERS.contains(self) {
            return out.pad(name);
        }
        let xml = GameFlags::from_iter([self.clone()]).to_xml("flags");
        let element = xml.as_deref().ok().and_then(|xml| inside(xml, "flags"));
        match element.and_then(|element| inside(element, name)) {
            Some(value) if !value.contains(['<', '&']) => out.pad(&format!("{name}:{value}")),
            _ => out.pad(element.unwrap_or(name)),
        }
    }
}

/// The content of an element that has no attributes.
fn inside<'a>(xml: &'a str, name: &str) -> Option<&'a str> {
    (xml.strip_prefix(&format!("<{name}>"))?).strip_suffix(&format!("</{name}>"))
}

/// Reads what `Display` writes.
impl FromStr for GameFlag {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(flag) = Self::from_name(text) {
            return Ok(flag);
        }
        match text.split_once(':') {
            _ if text.starts_with('<') => Self::from_element(text),
            Some(("custom", value)) => {
                let flag = Self::Custom(value.into());
                GameFlags::from_iter([flag.clone()])
                    .validate()
                    .map(|()| flag)
            }
            Some((name, value)) if Self::is_name(name) => {
                Self::from_element(&format!("<{name}>{value}</{name}>"))
            }
            None if Self::is_name(text) => {
                Err(refusal("this flag needs a value", text).with_expected(format!("{text}:VALUE")))
            }
            _ => {
                let start: String = text.to_lowercase().chars().take(80).collect();
                let edits = |name: &&str| strsim::osa_distance(&start, &name.to_lowercase());
                let nearest = Self::MARKERS.iter().map(Self::name).min_by_key(edits);
                let expected =
                    format!("one such as {} or custom:TEXT", nearest.unwrap_or_default());
                Err(refusal("not a game flag", text).with_expected(expected))
            }
        }
    }
}

/// Each flag once, with commas between: `novelty,custom:Club`. Inside a flag, a percent sign, a
/// comma and line ends are written as `%25`, `%2C`, `%0A` and `%0D`.
impl fmt::Display for GameFlags {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escape = |text: String, &(plain, code): &(&str, &str)| text.replace(plain, code);
        let flags = (self.iter()).map(|flag| ESCAPES.iter().fold(flag.to_string(), escape));
        out.pad(&Vec::from_iter(flags).join(","))
    }
}

/// Reads what `Display` writes. Spaces may follow a comma.
impl FromStr for GameFlags {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let unescape = |text: String, &(plain, code): &(&str, &str)| text.replace(code, plain);
        let flags = (list.split(',').map(str::trim_start)).filter(|flag| !flag.is_empty());
        (flags.map(|flag| ESCAPES.iter().rfold(flag.to_owned(), unescape).parse())).collect()
    }
}
