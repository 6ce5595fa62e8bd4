//! Identity constraints: `xs:unique`, `xs:key` and `xs:keyref`, checked as the document streams by.

mod keys;
mod observer;
mod scopes;
mod table;

pub use observer::{Observer, Start};
pub use table::{Constraint, Field, IdentityTable, Kind, NameTest, PathStep};
