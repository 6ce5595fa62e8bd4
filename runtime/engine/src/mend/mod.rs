//! Mends the values and the order of an untidy document.
//!
//! The engine runs over the document's tree once to find the faults. Each mend names a node to read
//! in place of another, or none. The tree is then read as strictly as any document, so whatever could
//! not be mended is an ordinary error, at the position that its node has in the text.

mod faults;
mod order;
mod rounds;
mod values;

pub(crate) use faults::find;
pub use order::{Child, Children};
