//! From the files that the user names to documents of ordinary XSD.

mod catalog;
mod document;
mod files;
mod inline;
mod links;
mod loader;
mod locate;
pub(crate) mod markup;
mod parse;
mod roots;
mod slices;
mod snapshot;
mod uri;

pub use document::Document;
pub(crate) use document::Edit;
pub(crate) use inline::WSDL_1_1;
pub use loader::Loader;
pub(crate) use loader::MissingFile;
pub(crate) use locate::{Locator, NotLoaded};
pub use snapshot::{SNAPSHOT_SETTINGS, is_snapshot};
pub(crate) use uri::is_remote;
pub use uri::path_or_file_address;

/// The files that a folder of saved pages stands for.
pub(crate) const PAGE_EXTENSIONS: &[&str] = &["xsd", "txt", "html", "htm", "xhtml"];

const PAGES_HINT: &str = "to read XSD that stands among prose, use the option `fragments`";
