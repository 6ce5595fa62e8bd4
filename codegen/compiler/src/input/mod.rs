//! From the files that the user names to documents of ordinary XSD.

mod catalog;
mod document;
mod files;
mod links;
mod loader;
mod locate;
pub(crate) mod markup;
mod outline;
mod parse;
mod snapshot;
mod uri;
mod wsdl;

pub use document::Document;
pub(crate) use document::Edit;
pub use loader::Loader;
pub use locate::NotLoaded;
pub use snapshot::{SNAPSHOT_SETTINGS, is_snapshot};

/// The files that a folder of saved pages stands for.
pub(crate) const PAGE_EXTENSIONS: &[&str] = &["xsd", "txt", "html", "htm", "xhtml"];

const PAGES_HINT: &str = "to read XSD that stands among prose, use the option `fragments`";
