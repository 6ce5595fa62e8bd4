//! Checks a document against the schema for schemas, and keeps what is sound as a small tree.

mod compare;
mod conditional;
mod docs;
mod grammar;
mod lexical;
mod node;
mod progress;
mod reader;
mod representation;
mod version;

pub(crate) use compare::{HOLD_NAMES, first_difference};
pub(crate) use conditional::exclusion;
pub(crate) use grammar::Tag;
pub(crate) use node::{Node, Reference};
pub(crate) use reader::SchemaReader;
