//! Finds a witness: a document that one schema accepts and the other refuses.

mod candidate;
mod finder;
mod routes;

pub(crate) use self::candidate::{Candidate, Instance, Place};
pub(crate) use self::finder::{Finder, Witness};
