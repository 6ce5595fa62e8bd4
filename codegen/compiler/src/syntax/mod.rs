//! Checks a document against the schema for schemas, and keeps what is sound as a small tree.

mod conditional;
mod docs;
mod grammar;
mod lexical;
mod node;
mod progress;
mod reader;
mod representation;
mod version;

pub(crate) use grammar::Tag;
pub(crate) use node::{Node, Reference};
pub(crate) use reader::Reading;
pub(crate) use version::is_later_type;

/// The namespace that the prefix `xml` always stands for.
pub(crate) const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";

/// The namespace of `xsi:type` and its kin.
pub(crate) const XSI_NAMESPACE: &str = "http://www.w3.org/2001/XMLSchema-instance";
