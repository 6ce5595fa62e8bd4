//! Large documents, a child at a time and in constant memory.

mod names;
mod reader;
mod writer;

#[cfg(feature = "json")]
pub(crate) use names::{Prospect, prospect};
pub use reader::StreamReader;
pub use writer::StreamWriter;

use crate::names::is_called;
use crate::{Error, ErrorKind};

/// A call that does not suit the place in the document.
#[cold]
fn misuse(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Misuse, "stream", message)
}

#[cold]
fn wrong_type<T>(element: &str) -> Error {
    misuse(format!(
        "`{}` is not the type of the element `{element}`",
        std::any::type_name::<T>()
    ))
}
