//! What the generator's crates and this crate's own macros use. Any release may change it, which is
//! why those crates depend on one exact version of this one. Generated files never name it.

macro_rules! share {
    ($($module:ident),*) => {$(
        pub mod $module {
            pub use crate::$module::*;
        }
    )*};
}

share!(
    chars, condition, engine, identity, names, pattern, simple, source, stored, tables, typed, xml
);
#[cfg(feature = "xsd11")]
share!(xpath);

// These paths stand in every generated method, where each further step costs time to compile.
pub use crate::typed::{methods, parts, store};

#[cfg(feature = "jiff")]
pub use jiff;
#[cfg(feature = "rust_decimal")]
pub use rust_decimal;
