//! Where a game's tags stand in its file, so that its flags can be changed in place.

use std::ops::Range;

use crate::error::Place;

/// The tag that holds a user's flags outside an archive.
pub const FLAGS_TAG: &str = "CIFFlags";

/// The places that matter to someone who edits the tag [`FLAGS_TAG`].
#[derive(Debug, Clone)]
pub struct TagLayout {
    /// Where the game starts.
    pub start: Place,
    /// Where its last tag ends, if it has tags.
    pub end: Option<Place>,
    /// Each tag that holds flags.
    pub flags_tags: Vec<Range<Place>>,
}

impl TagLayout {
    /// The layout of a game without tags.
    pub fn new(start: Place) -> Self {
        Self {
            start,
            end: None,
            flags_tags: Vec::new(),
        }
    }

    /// Notes the game's next tag.
    pub fn add(&mut self, name: &str, extent: Range<Place>) {
        self.end = Some(extent.end);
        if name == FLAGS_TAG {
            self.flags_tags.push(extent);
        }
    }
}
