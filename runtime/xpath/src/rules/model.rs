//! The rules of one file and one phase as plain data, with includes and abstract parts resolved.
//!
//! An attribute that the rules leave out is an empty string here.

use super::finding::{FindingKind, Severity};

/// An expression, a pattern or a type. XSLT's instructions have been turned into XPath.
#[derive(Debug, Clone, Default)]
pub struct Code {
    pub text: String,
    /// Tells the rule compiler where it came from.
    pub origin: usize,
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct RuleSet {
    /// The name of the file, without its folder.
    pub name: String,
    pub title: String,
    pub version: String,
    pub phase: String,
    /// Whether values are converted as in XPath 1.0.
    pub is_version_1: bool,
    pub namespaces: Vec<(String, String)>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub keys: Vec<Key>,
    /// The elements that variables hold, by the number that their expression gives.
    pub literals: Vec<Vec<Piece>>,
    /// The address by which `document()` finds each, and its text.
    pub code_lists: Vec<(String, String)>,
    pub diagnostics: Vec<Remark>,
    pub properties: Vec<Remark>,
    pub patterns: Vec<Pattern>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    pub name: String,
    pub value: Code,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Function {
    pub name: String,
    /// The `value` of each is its type.
    pub parameters: Vec<Variable>,
    pub result: Code,
    pub body: Code,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Key {
    pub name: String,
    pub matches: Code,
    pub value: Code,
}

/// A part of literal elements. A name is a namespace, a prefix and a local name.
#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Start([String; 3]),
    Attribute([String; 3], String),
    Text(String),
    End,
}

/// Text, and after each piece of it an expression whose value goes there.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Message {
    pub parts: Vec<(String, Code)>,
    pub end: String,
}

/// A diagnostic or a property.
#[derive(Debug, Clone, PartialEq)]
pub struct Remark {
    pub id: String,
    pub language: String,
    pub role: String,
    pub message: Message,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pattern {
    pub id: String,
    pub title: String,
    pub variables: Vec<Variable>,
    pub rules: Vec<Rule>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rule {
    pub context: Code,
    pub id: String,
    pub flag: String,
    pub role: String,
    pub variables: Vec<Variable>,
    pub assertions: Vec<Assertion>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Assertion {
    pub kind: FindingKind,
    pub severity: Severity,
    pub id: String,
    pub flag: String,
    pub role: String,
    pub test: Code,
    /// Its own, or else that of its rule.
    pub subject: Code,
    /// The ids of its diagnostics, with spaces between them.
    pub diagnostics: String,
    pub properties: String,
    pub message: Message,
}
