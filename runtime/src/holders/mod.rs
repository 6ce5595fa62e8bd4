//! The containers that generated types are built from.

mod any;
mod defaulted;
pub(crate) mod mixed;
mod nillable;
mod non_empty;
mod parsed;
mod spelled;

pub(crate) use any::Bindings;
pub use any::{AnyAttribute, AnyContent, AnyElement, AnyNode};
pub use defaulted::Defaulted;
pub use nillable::Nillable;
pub use non_empty::NonEmpty;
pub use parsed::Parsed;
pub use spelled::Spelled;
