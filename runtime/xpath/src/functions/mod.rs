//! The standard functions.
//!
//! Each has a signature such as `string? double | double`: the types of its parameters, of which
//! those after `|` may be left out. A last one that ends in `=.` is the context item unless it is
//! given, and one that ends in `...` may be repeated.

mod call;
#[cfg(feature = "schematron")]
mod date_pictures;
mod dates;
mod documents;
mod nodes;
#[cfg(feature = "schematron")]
mod number_pictures;
mod numbers;
mod patterns;
mod sequences;
mod strings;
#[cfg(feature = "schematron")]
mod xslt;

pub(crate) use call::{Call, Focus, Function, Session, convert};
use call::{Definition, Prepared};
#[cfg(feature = "schematron")]
pub(crate) use xslt::{RULES_ADDRESS, joined_text};

use crate::forest::Kind;
use crate::node_test::{ItemType, NodeTest, SequenceType};
use crate::types::AtomicType;

pub(crate) const FUNCTIONS_NAMESPACE: &str = "http://www.w3.org/2005/xpath-functions";
/// The functions into which the rule compiler turns XSLT's instructions.
pub const INSTRUCTIONS_NAMESPACE: &str = "urn:xsdc:instructions";

const XPATH: &[&[Definition]] = &[
    strings::FUNCTIONS,
    patterns::FUNCTIONS,
    numbers::FUNCTIONS,
    dates::FUNCTIONS,
    nodes::FUNCTIONS,
    documents::FUNCTIONS,
    sequences::FUNCTIONS,
];

#[derive(Clone, Copy)]
pub(crate) enum Library {
    XPath,
    /// XPath's functions, with those that XSLT adds or widens.
    Xslt,
    Instructions,
}

impl Library {
    fn definitions(self) -> impl Iterator<Item = &'static Definition> {
        let (own, shared): (&[Definition], _) = match self {
            #[cfg(feature = "schematron")]
            Self::Xslt => (xslt::FUNCTIONS, XPATH),
            #[cfg(feature = "schematron")]
            Self::Instructions => (xslt::INSTRUCTIONS, &[][..]),
            _ => (&[], XPATH),
        };
        own.iter().chain(shared.iter().copied().flatten())
    }
}

fn parameter(word: &str) -> SequenceType {
    let word = word.trim_end_matches(['=', '.']);
    let name = word.trim_end_matches(['?', '*', '+']);
    let item = match name {
        "item" => ItemType::Any,
        "node" => ItemType::Node(NodeTest::Any),
        "element" => ItemType::Node(NodeTest::of_kind(Kind::Element)),
        "numeric" => ItemType::Numeric,
        "collation" => ItemType::Atomic(AtomicType::String),
        _ => ItemType::Atomic(AtomicType::named(name).unwrap_or(AtomicType::Any)),
    };
    SequenceType::new(item, &word[name.len()..])
}

impl Function {
    /// The function for a call with `count` arguments. It has one parameter more if the context item
    /// is to be added.
    pub fn find(library: Library, name: &str, count: usize) -> Result<Self, String> {
        let mut all = library.definitions();
        let Some(&(name, signature, run)) = all.find(|definition| definition.0 == name) else {
            return Err(format!("the function `{name}` is not supported"));
        };
        let mut words: Vec<&str> = signature
            .split_whitespace()
            .filter(|word| *word != "|")
            .collect();
        let required = signature
            .split_whitespace()
            .take_while(|word| *word != "|" && !word.ends_with("=."));
        let (least, last) = (required.count(), words.last().copied().unwrap_or(""));
        let most = if last.ends_with("...") {
            usize::MAX
        } else {
            words.len()
        };
        if !(least..=most).contains(&count) {
            let wanted = match most {
                usize::MAX => format!("{least} or more arguments"),
                1 if least == 1 => "1 argument".to_owned(),
                _ if most == least => format!("{least} arguments"),
                _ => format!("{least} to {most} arguments"),
            };
            return Err(format!("`{name}` takes {wanted}, not {count}"));
        }
        words.resize(if last.ends_with("=.") { most } else { count }, last);
        Ok(Self {
            name,
            run,
            parameters: words.iter().copied().map(parameter).collect(),
            collation: words.iter().position(|word| *word == "collation"),
            prepared: Prepared::Nothing,
        })
    }

    /// Does now what can be done with the arguments whose text `literal` knows.
    pub fn prepare<'t>(
        &mut self,
        has_xslt: bool,
        literal: impl Fn(usize) -> Option<&'t str>,
    ) -> Result<(), String> {
        self.prepared = match (self.name, literal(0), literal(1)) {
            ("contains", Some(list), None) => strings::words_of(list),
            (_, _, Some(pattern)) => match self.place_of_flags().and_then(&literal) {
                Some(flags) => {
                    patterns::compiled(pattern, flags, has_xslt).map_err(|error| error.message())?
                }
                None => Prepared::Nothing,
            },
            _ => Prepared::Nothing,
        };
        Ok(())
    }

    /// Whether its result is known to be of another type.
    pub fn gives_no_number(&self) -> bool {
        let tests = [
            "contains",
            "starts-with",
            "ends-with",
            "matches",
            "lang",
            "deep-equal",
        ];
        let texts = [
            "string",
            "normalize-space",
            "translate",
            "substring-before",
            "substring-after",
        ];
        tests.contains(&self.name) || texts.contains(&self.name)
    }

    /// Whether it needs what is in the nodes that it is given, though it does not take them as values.
    pub fn reads_nodes(&self) -> bool {
        matches!(self.name, "string" | "deep-equal")
    }

    /// Whether the nodes that it is given may be in its result.
    pub fn gives_its_arguments(&self) -> bool {
        self.name != "count"
            && self
                .parameters
                .iter()
                .any(|own| matches!(own.item, ItemType::Any))
    }

    pub fn looks_upwards(&self) -> bool {
        matches!(self.name, "root" | "lang" | "base-uri")
    }

    pub fn sees_prefixes(&self) -> bool {
        let is_element =
            |own: &SequenceType| own.item == ItemType::Node(NodeTest::of_kind(Kind::Element));
        matches!(self.name, "name" | "node-name") || self.parameters.iter().any(is_element)
    }
}
