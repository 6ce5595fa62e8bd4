//! Simple types: the built-in ones, the rules for facets, and the table that checks values.

mod built_in;

pub use built_in::{built_in_id, built_in_name, built_in_types};
