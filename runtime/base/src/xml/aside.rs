//! Comments and processing instructions.

use super::escape::check_characters;
use crate::tree::{Kind, NodeId, Tree};
use crate::{Error, chars};

/// A comment or a processing instruction, neither of which a schema describes.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub enum Aside {
    /// `<!--text-->`
    Comment(String),
    /// `<?target data?>`
    Instruction {
        /// The application that it speaks to, such as `xml-stylesheet`.
        target: String,
        /// All that follows the target.
        data: String,
    },
}

impl Aside {
    /// From markup that is known to be one.
    pub(super) fn of_markup(markup: &str) -> Self {
        if let Some(comment) = markup.strip_prefix("<!--") {
            return Self::Comment(comment[..comment.len() - "-->".len()].into());
        }
        let inner = &markup["<?".len()..markup.len() - "?>".len()];
        let is_space = |character| u8::try_from(character).is_ok_and(chars::is_space);
        let (target, data) = inner.split_once(is_space).unwrap_or((inner, ""));
        Self::Instruction {
            target: target.into(),
            data: data.trim_start_matches(is_space).into(),
        }
    }

    /// Appends its markup. Nothing in it can be escaped, so what it cannot hold is refused.
    #[doc(hidden)]
    pub fn write_to(&self, out: &mut String) -> Result<(), Error> {
        let refusal =
            |message, value: &str| Err(Error::invalid("well-formed", message).with_value(value));
        match self {
            Self::Comment(text) if text.contains("--") || text.ends_with('-') => {
                refusal("a comment cannot hold `--`, or end in `-`", text)
            }
            Self::Comment(text) => {
                out.extend(["<!--", text, "-->"]);
                check_characters(text, false)
            }
            Self::Instruction { target, .. }
                if !chars::is_nc_name(target) || target.eq_ignore_ascii_case("xml") =>
            {
                refusal("this cannot be the target of an instruction", target)
                    .map_err(|error| error.with_expected("an XML name other than `xml`"))
            }
            Self::Instruction { data, .. } if data.contains("?>") => {
                refusal("an instruction cannot hold `?>`", data)
            }
            Self::Instruction { target, data } => {
                let space = if data.is_empty() { "" } else { " " };
                out.extend(["<?", target, space, data, "?>"]);
                check_characters(data, false)
            }
        }
    }
}

impl Tree {
    pub fn push_aside(&mut self, aside: &Aside) -> NodeId {
        match aside {
            Aside::Comment(text) => self.push_comment(text),
            Aside::Instruction { target, data } => self.push_instruction(target, data),
        }
    }

    /// The node, if it is a comment or an instruction.
    pub fn aside(&self, node: NodeId) -> Option<Aside> {
        match self.kind(node) {
            Kind::Comment => Some(Aside::Comment(self.value(node).into())),
            Kind::Instruction => Some(Aside::Instruction {
                target: self.name(node).local.to_string(),
                data: self.value(node).into(),
            }),
            _ => None,
        }
    }
}
