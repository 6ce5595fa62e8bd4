//! What this crate's own macros use. Any release may change it, and generated files never name it.

pub mod typed {
    pub use crate::typed::*;
}
/// What the command line uses.
#[cfg(feature = "json")]
pub mod convert {
    pub use crate::convert::*;
}
pub use xsdc_base::names;
pub use xsdc_engine::tables;

// These paths stand in every generated method, where each further step costs time to compile.
pub use crate::typed::{methods, parts, store};

#[cfg(feature = "chrono")]
pub use chrono;
#[cfg(feature = "jiff")]
pub use jiff;
#[cfg(feature = "rust_decimal")]
pub use rust_decimal;
