//! Takes from an element of a full sample only as much as its assertions object to.

use crate::document::Tag;

/// What the engine says of one element.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Accepted,
    FailsAssertion,
    /// It has another fault, such as a required part that is missing.
    Broken,
}

/// `full` with only the children and attributes that `kept` marks. The attributes' marks come first.
fn selection(full: &Tag, kept: &[bool]) -> Tag {
    let (mut tag, mut marks) = (full.clone(), kept.iter());
    tag.attributes.retain(|_| marks.next() == Some(&true));
    tag.children.retain(|_| marks.next() == Some(&true));
    tag
}

/// Removes parts from the end until the assertions hold, and then puts back each that they allow.
pub(crate) fn thinned(full: &Tag, judge: &mut dyn FnMut(Tag) -> Outcome) -> Option<Tag> {
    let mut kept = vec![true; full.attributes.len() + full.children.len()];
    let last_removed = (0..kept.len()).rev().find(|&part| {
        kept[part] = false;
        let outcome = judge(selection(full, &kept));
        kept[part] = outcome == Outcome::Broken;
        outcome == Outcome::Accepted
    })?;
    for part in last_removed + 1..kept.len() {
        if !std::mem::replace(&mut kept[part], true) {
            kept[part] = judge(selection(full, &kept)) == Outcome::Accepted;
        }
    }
    Some(selection(full, &kept))
}
