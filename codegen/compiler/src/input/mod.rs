//! From the files that the user names to documents of ordinary XSD.

mod catalog;
mod document;
mod files;
mod guard;
mod loader;
mod uri;

pub use document::Document;
pub use loader::{Loader, NotLoaded};
