//! Writes valid sample documents for an XML Schema, to learn it from or to test with.
//!
//! ```
//! use xsdc_sample::{Compiler, Sampler};
//!
//! let schema = Compiler::new()
//!     .schema_text("count.xsd", r#"
//!         <schema xmlns="http://www.w3.org/2001/XMLSchema">
//!           <element name="count" type="unsignedByte"/>
//!         </schema>"#)
//!     .compile()?;
//! let document = Sampler::new(&schema).root("count")?.sample(7)?;
//! assert!(schema.validate(document.as_bytes()).is_ok());
//! # Ok::<(), xsdc_sample::Diagnostics>(())
//! ```

// A hidden module has items that are public only for `internal`, and so need no documentation.
mod builder;
#[doc(hidden)]
mod document;
mod identity;
#[doc(hidden)]
mod index;
mod obstacle;
mod retry;
mod roots;
mod sampler;
#[doc(hidden)]
mod sizes;
mod thinning;
#[doc(hidden)]
mod values;

pub use builder::Detail;
pub use sampler::Sampler;
pub use xsdc_compiler::{Compiled, Compiler, Diagnostics};

/// What `xsdc-diff` uses to build its counterexamples. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::builder::{Builder, Child, Focus};
    pub use crate::document::{Built, Tag, shrink};
    pub use crate::identity::settle;
    pub use crate::index::{Index, UNDECLARED_NAME, UNDECLARED_NAMESPACE, distinct_namespaces};
    pub use crate::sizes::Sizes;
    pub use crate::values::{Language, SimpleTypes, Value, Vocabulary, normalised, spelling};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/samples.md")]
struct ManualPage;
