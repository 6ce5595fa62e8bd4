//! Stops the build of a file that another version of xsdc generated.

/// Stands first in each generated file.
#[doc(hidden)]
#[macro_export]
macro_rules! __require_format {
    (3) => {};
    // A failed `include!` ends the build at once. After `compile_error!`, rustc would go on and
    // bury this message under an error for each type in the file.
    ($($other:tt)*) => {
        ::core::include!("(this file is for another version of xsdc-runtime: generate it again)");
    };
}

// Files of formats 1 and 2 know this module as `bind`, and each calls one of these.
pub use crate::{
    __require_format as by_name, __require_format as named, __require_format as no_element,
};
