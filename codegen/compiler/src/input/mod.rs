//! From the files that the user names to documents of ordinary XSD.

mod catalog;
mod document;
mod files;
mod guard;
mod links;
mod loader;
pub(crate) mod markup;
mod outline;
mod snapshot;
mod uri;

pub use document::Document;
pub(crate) use document::Edit;
pub use loader::{Loader, NotLoaded};
pub use snapshot::is_snapshot;
pub(crate) use uri::file_url;

const PAGES_HINT: &str = "to read XSD that stands among prose, use the option `fragments`";
