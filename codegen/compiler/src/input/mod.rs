//! From the files that the user names to documents of ordinary XSD.

mod catalog;
mod document;
mod files;
mod links;
mod loader;
pub(crate) mod markup;
mod outline;
mod parse;
mod snapshot;
mod uri;

pub use document::Document;
pub(crate) use document::Edit;
pub use loader::{Loader, NotLoaded};
pub use snapshot::is_snapshot;
pub(crate) use uri::file_url;

/// The files that a folder of saved pages stands for.
pub(crate) const PAGE_EXTENSIONS: &[&str] = &["xsd", "txt", "html", "htm", "xhtml"];

const PAGES_HINT: &str = "to read XSD that stands among prose, use the option `fragments`";
