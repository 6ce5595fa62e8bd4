//! Flags as text, for a command line or a tag.
//!
//! A flag with a value goes through its element, so one that the schema gains needs no code here.

use std::fmt;
use std::str::FromStr;

use xsdc_runtime::internal::methods::child_names;

use super::model::{GameFlag, GameFlags};
use crate::{AnyContent, AnyElement, Error, ErrorKind, QName};

/// What a list of flags cannot hold as it is. The percent sign comes first.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), (",", "%2C"), ("\n", "%0A"), ("\r", "%0D")];

impl GameFlag {
    /// Whether the schema declares a flag called `name`, with or without a value.
    pub fn is_name(name: &str) -> bool {
        child_names::<GameFlags>().is_ok_and(|mut names| names.any(|known| known == name))
    }

    /// The flag as the element that an archive stores.
    ///
    /// # Errors
    ///
    /// Its value is not valid.
    pub fn to_element(&self) -> Result<AnyElement, Error> {
        let flags = AnyElement::from_value("flags", &GameFlags::from_iter([self.clone()]))?;
        let element = flags.content.elements().next().cloned();
        element.ok_or_else(|| refusal("not one game flag", self.name()))
    }

    fn from_element(element: AnyElement) -> Result<Self, Error> {
        let name = element.name.to_string();
        let flags = AnyElement::new(
            QName::new("", "flags"),
            AnyContent::new().with_element(element),
        );
        let flag = flags.to_value::<GameFlags>()?.items.pop();
        flag.ok_or_else(|| refusal("not one game flag", &name))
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
        let Ok(element) = self.to_element() else {
            return out.pad(name);
        };
        let content = &element.content;
        match content.attributes.is_empty() && content.elements().next().is_none() {
            true => out.pad(&format!("{name}:{}", content.text())),
            false => out.pad(&element.to_string()),
        }
    }
}

/// Reads what `Display` writes.
impl FromStr for GameFlag {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(flag) = Self::from_name(text) {
            return Ok(flag);
        }
        match text.split_once(':') {
            _ if text.starts_with('<') => Self::from_element(text.parse()?),
            Some(("custom", value)) => {
                let flag = Self::Custom(value.into());
                GameFlags::from_iter([flag.clone()])
                    .validate()
                    .map(|()| flag)
            }
            Some((name, value)) if Self::is_name(name) => {
                Self::from_element(AnyElement::new(QName::new("", name), value.to_owned()))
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
