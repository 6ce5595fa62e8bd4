//! Follows the children of `all` groups, which are written in another order than they were read in.
//!
//! Extra attributes find their element by its ordinal, so those ordinals must change with that order.

use super::{Reader, UNDECLARED};

/// The `all` groups that are being read, innermost last.
#[derive(Default)]
pub(super) struct Unordered {
    groups: Vec<Group>,
    /// The particle and the ordinal of each of their children.
    children: Vec<(u32, u64)>,
}

struct Group {
    /// That of its children.
    depth: usize,
    /// The particle number of open content, whose elements keep their places.
    open: u32,
    first_child: usize,
    first_extra: usize,
}

impl Unordered {
    #[inline]
    pub(super) fn is_active(&self) -> bool {
        !self.groups.is_empty()
    }
}

impl Reader<'_> {
    /// An optional group begins when its first child has already been peeked at.
    pub(crate) fn begin_unordered(&mut self) {
        let has_begun = self.next < UNDECLARED;
        let ty = self.cursor.type_id().filter(|_| !has_begun);
        self.unordered.groups.push(Group {
            depth: self.cursor.depth() + usize::from(!has_begun),
            open: ty.map_or(UNDECLARED, |ty| self.tables.particle_count(ty)),
            first_child: self.unordered.children.len(),
            first_extra: self.extras.extra_attributes.len(),
        });
        if has_begun {
            self.note_unordered_child(self.next);
        }
    }

    /// For the element that has just started.
    #[inline(never)]
    pub(super) fn note_unordered_child(&mut self, particle: u32) {
        let Unordered { groups, children } = &mut self.unordered;
        if groups
            .last()
            .is_some_and(|own| own.depth == self.cursor.depth())
        {
            children.push((particle, self.ordinal));
        }
    }

    pub(crate) fn end_unordered(&mut self) {
        let Some(group) = self.unordered.groups.pop() else {
            return;
        };
        let children = &self.unordered.children[group.first_child..];
        let extras = self.extras.extra_attributes.get_mut(group.first_extra..);
        if let Some(extras) = extras.filter(|own| !own.is_empty() && !children.is_empty()) {
            let starts = starts_when_written(children, self.ordinal + 1, group.open);
            for extra in &mut *extras {
                let child = children.partition_point(|own| own.1 <= extra.ordinal) - 1;
                extra.ordinal = extra.ordinal - children[child].1 + starts[child];
            }
            extras.sort_by_key(|extra| extra.ordinal);
        }
        self.unordered.children.truncate(group.first_child);
    }
}

/// The ordinal that each child has when the declared ones come in the order of their particles. `end`
/// is the ordinal after the last one's descendants.
fn starts_when_written(children: &[(u32, u64)], end: u64, open: u32) -> Vec<u64> {
    let is_declared = |&child: &usize| children[child].0 != open;
    let mut declared: Vec<usize> = (0..children.len()).filter(is_declared).collect();
    declared.sort_by_key(|&child| children[child].0);
    let (mut declared, mut starts) = (declared.into_iter(), vec![0; children.len()]);
    let mut next = children[0].1;
    for place in 0..children.len() {
        let child = is_declared(&place)
            .then(|| declared.next())
            .flatten()
            .unwrap_or(place);
        starts[child] = next;
        next += children.get(child + 1).map_or(end, |own| own.1) - children[child].1;
    }
    starts
}
