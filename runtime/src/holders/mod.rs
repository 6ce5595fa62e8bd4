//! The containers that generated types are built from.

/// Compares and hashes a holder by its field `value` alone.
macro_rules! compares_as_value {
    ($name:ident) => {
        impl<T: PartialEq> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.value == other.value
            }
        }

        impl<T: Eq> Eq for $name<T> {}

        impl<T: PartialOrd> PartialOrd for $name<T> {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                self.value.partial_cmp(&other.value)
            }
        }

        impl<T: Ord> Ord for $name<T> {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                self.value.cmp(&other.value)
            }
        }

        impl<T: std::hash::Hash> std::hash::Hash for $name<T> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.value.hash(state);
            }
        }
    };
}

mod any;
mod defaulted;
pub(crate) mod mixed;
mod nillable;
mod non_empty;
#[cfg(feature = "xsd11")]
mod open;
mod parsed;
mod spelled;

pub(crate) use any::Bindings;
pub use any::{AnyAttribute, AnyContent, AnyElement, AnyNode};
pub use defaulted::Defaulted;
pub use nillable::Nillable;
pub use non_empty::NonEmpty;
#[cfg(feature = "xsd11")]
pub use open::OpenElement;
pub use parsed::Parsed;
pub use spelled::Spelled;
