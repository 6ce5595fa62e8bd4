//! A value that travels with another without being part of it.

use std::any::Any;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// Holds a value whose type the holder does not know, or nothing. Clones share the value, and it
/// plays no part in comparing.
#[derive(Clone, Default)]
pub struct Attachment(Option<Arc<AssertUnwindSafe<Box<dyn Any + Send + Sync>>>>);

impl Attachment {
    /// Holds `value`.
    pub fn new(value: impl Any + Send + Sync) -> Self {
        Self(Some(Arc::new(AssertUnwindSafe(Box::new(value)))))
    }

    /// The value, if there is one and it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.0.downcast_ref()
    }
}

impl PartialEq for Attachment {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Attachment {}

impl fmt::Debug for Attachment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
