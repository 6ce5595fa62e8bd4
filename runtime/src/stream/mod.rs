//! Large documents, a child at a time and in constant memory.

mod reader;
mod writer;

pub use reader::StreamReader;
pub use writer::StreamWriter;

use crate::Error;

/// Whether `given`, which is `local` or `{namespace}local`, stands for this name.
fn is_called((namespace, local): (&str, &str), given: &str) -> bool {
    match given
        .strip_prefix('{')
        .and_then(|rest| rest.rsplit_once('}'))
    {
        Some(expanded) => expanded == (namespace, local),
        None => given == local,
    }
}

/// A call that does not suit the place in the document.
#[cold]
fn misuse(message: impl Into<String>) -> Error {
    Error::invalid("stream", message)
}

#[cold]
fn wrong_type<T>(element: &str) -> Error {
    misuse(format!(
        "`{}` is not the type of the element `{element}`",
        std::any::type_name::<T>()
    ))
}
