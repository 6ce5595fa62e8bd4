//! What `cif-archive` may do to a game, and its users may not.

use crate::Attachment;

/// A game that can come from an archive. This crate is internal, so only our own crates can call
/// these methods.
pub trait Archived {
    /// What the archive held about the game, so that writing it again loses nothing.
    fn origin(&self) -> &Attachment;

    /// Replaces the origin.
    fn set_origin(&mut self, origin: Attachment);

    /// Removes every tag with this name, and adds one at the end if there is a value. The tag must
    /// be a valid one, and have no bearing on the moves.
    fn replace_tag(&mut self, name: &str, value: Option<String>);
}

/// Implements [`Archived`] for a game with the fields `origin` and `tags`. The second argument
/// makes a tag from a name and a value.
#[macro_export]
macro_rules! impl_archived {
    ($game:ty, $tag:path) => {
        #[doc(hidden)]
        impl $crate::Archived for $game {
            fn origin(&self) -> &$crate::Attachment {
                &self.origin
            }

            fn set_origin(&mut self, origin: $crate::Attachment) {
                self.origin = origin;
            }

            fn replace_tag(&mut self, name: &str, value: Option<String>) {
                self.tags.retain(|tag| tag.name() != name);
                self.tags.extend(value.map(|value| $tag(name, value)));
            }
        }
    };
}
