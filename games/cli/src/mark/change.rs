//! The flags that are to be set and cleared.

use std::io;
use std::ops::Range;

use chess_cif::{GameFlag, GameFlags};

use super::splice::refusal;
use crate::arguments::Mark;
use crate::report::Stop;
use crate::selection::FlagPattern;

#[derive(Clone, Copy)]
pub struct Change<'a> {
    set: &'a [GameFlag],
    unset: &'a [FlagPattern],
}

/// What clearing flags does to the text of a list of them.
pub enum ListEdit {
    /// Nothing is left of it.
    Emptied,
    /// These ranges go, the last one first.
    Shortened(Vec<Range<usize>>),
}

impl<'a> Change<'a> {
    pub fn new(options: &'a Mark) -> Result<Self, Stop> {
        let (set, unset) = (&options.set, &options.unset);
        let is_named =
            |flag: &&GameFlag| set.contains(flag) || unset.iter().any(|it| it.matches(flag));
        let mut computed = GameFlag::MARKERS.iter().filter(|flag| flag.is_computed());
        if let Some(flag) = computed.find(is_named) {
            let message = format!("`{flag}` follows from the moves, and cannot be changed by hand");
            return Err(Stop::usage(message));
        }
        if unset.iter().any(|it| matches!(it, FlagPattern::Unchecked)) {
            return Err(Stop::usage("`unchecked` is not a flag that can be cleared"));
        }
        Ok(Self { set, unset })
    }

    pub fn clears(self, flag: &GameFlag) -> bool {
        self.unset.iter().any(|it| it.matches(flag)) && !self.set.contains(flag)
    }

    /// The flags to set that are not among `present`.
    pub fn new_flags(self, present: &[GameFlag]) -> GameFlags {
        let mut flags = GameFlags::new();
        flags.extend(self.set.iter().filter(|it| !present.contains(it)).cloned());
        flags
    }

    pub fn apply(self, flags: &mut GameFlags) {
        flags.items.retain(|flag| !self.clears(flag));
        flags.extend(self.set.iter().cloned());
    }

    /// Clears flags in `written`, which is how a file spells `list`.
    pub fn clear_in(self, list: &str, written: &str) -> io::Result<ListEdit> {
        let is_cleared = |item: &str| {
            (item.parse::<GameFlags>())
                .is_ok_and(|it| it.items.iter().any(|flag| self.clears(flag)))
        };
        if list.split(',').all(is_cleared) {
            return Ok(ListEdit::Emptied);
        }
        if list.split(',').count() != written.split(',').count() {
            return Err(refusal(
                "a comma in the tag `CIFFlags` is written in an unusual way",
            ));
        }
        let (mut ranges, mut start, mut has_kept) = (Vec::new(), 0, false);
        for (item, spelling) in list.split(',').zip(written.split(',')) {
            let end = start + spelling.len();
            // A flag takes along the comma before it, or else the one after it.
            match is_cleared(item) {
                true if has_kept => ranges.push(start - 1..end),
                true => ranges.push(start..end + 1),
                false => has_kept = true,
            }
            start = end + 1;
        }
        ranges.reverse();
        Ok(ListEdit::Shortened(ranges))
    }
}
