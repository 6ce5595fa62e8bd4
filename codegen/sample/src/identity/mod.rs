//! Changes the values of a finished document so that IDs and keys differ and references find them.
//!
//! Only values that were drawn freely are changed. What cannot be put right here is left for the
//! engine to find, and the sampler then builds that part again.

mod ids;
mod keys;
mod slot;

use std::collections::BTreeSet;

use crate::builder::Builder;
use crate::document::Tag;

/// How many values are drawn in search of one that is not in use.
const DRAWS: u32 = 40;
/// One value may be a key, an ID and a reference at once, so a change may call for another pass.
const PASSES: usize = 4;

/// Returns the names of the unparsed entities that the document refers to.
pub fn settle(root: &mut Tag, builder: &mut Builder<'_>) -> BTreeSet<String> {
    let mut editor = slot::Editor {
        index: builder.index(),
        values: &mut builder.values,
        root,
        has_changed: false,
    };
    for _ in 0..PASSES {
        editor.settle_ids();
        editor.settle_keys();
        if !std::mem::take(&mut editor.has_changed) {
            break;
        }
    }
    editor.entities()
}
