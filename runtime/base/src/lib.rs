//! The lowest layer of `xsdc-runtime`: XML without a schema, and the XSD datatypes.
//!
//! Depend on `xsdc-runtime`, which has all that is meant for users. Any release may change the rest.

// Each module uses only those in the groups above it.
#[doc(hidden)]
pub mod chars;
mod error;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod options;
#[doc(hidden)]
mod position;

#[doc(hidden)]
pub mod tree;

#[doc(hidden)]
pub mod pattern;
pub mod value;
#[doc(hidden)]
pub mod xml;

#[doc(hidden)]
pub use error::Cause;
pub use error::{Error, ErrorKind};
pub use limits::Limits;
pub use options::{ReadOptions, WriteOptions};
pub use value::{Date, Decimal, Integer, QName};
pub use xml::Aside;
