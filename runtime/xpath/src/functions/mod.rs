//! The standard functions.
//!
//! Each has a signature such as `string? double | double`: the types of its parameters, of which
//! those after `|` may be left out. A last one that ends in `=.` is the context item unless it is
//! given, and one that ends in `...` may be repeated.

mod call;
mod dates;
mod nodes;
mod numbers;
mod patterns;
mod sequences;
mod strings;

use call::Definition;
pub(super) use call::{Call, Focus, Function};

use super::node_test::{ItemType, NameTest, NodeTest, SequenceType};
use super::tree::Kind;
use super::types::AtomicType;

pub(super) const FUNCTIONS_NAMESPACE: &str = "http://www.w3.org/2005/xpath-functions";

const ALL: [&[Definition]; 6] = [
    strings::FUNCTIONS,
    patterns::FUNCTIONS,
    numbers::FUNCTIONS,
    dates::FUNCTIONS,
    nodes::FUNCTIONS,
    sequences::FUNCTIONS,
];

fn parameter(word: &str) -> SequenceType {
    let word = word.trim_end_matches(['=', '.']);
    let name = word.trim_end_matches(['?', '*', '+']);
    let item = match name {
        "item" => ItemType::Any,
        "node" => ItemType::Node(NodeTest::Any),
        "element" => ItemType::Node(NodeTest::Named(Kind::Element, NameTest::default())),
        "numeric" => ItemType::Numeric,
        "collation" => ItemType::Atomic(AtomicType::String),
        _ => ItemType::Atomic(AtomicType::named(name).unwrap_or(AtomicType::Any)),
    };
    SequenceType::new(item, &word[name.len()..])
}

impl Function {
    /// The function for a call with `count` arguments. It has one parameter more if the context item
    /// is to be added.
    pub fn find(name: &str, count: usize) -> Result<Self, String> {
        let mut all = ALL.iter().copied().flatten();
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
            words,
            regex: None,
        })
    }

    /// Whether it needs what is in the nodes that it is given, though it does not take them as values.
    pub fn reads_nodes(&self) -> bool {
        matches!(self.name, "string" | "deep-equal")
    }

    /// Whether the nodes that it is given may be in its result.
    pub fn gives_its_arguments(&self) -> bool {
        let looks_only = matches!(self.name, "count" | "empty" | "exists" | "not" | "boolean");
        !looks_only
            && self
                .parameters
                .iter()
                .any(|own| matches!(own.item, ItemType::Any))
    }

    pub fn looks_upwards(&self) -> bool {
        matches!(self.name, "root" | "lang" | "base-uri")
    }

    pub fn sees_prefixes(&self) -> bool {
        matches!(self.name, "name" | "node-name") || self.words.contains(&"element")
    }
}
