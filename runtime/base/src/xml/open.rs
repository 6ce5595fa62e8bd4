//! The names of the open elements, which their end tags must repeat.

use std::ops::Range;

use crate::limits::USUAL_COUNT;

/// Names stay in the window while they can, and are copied only when it moves on.
pub(super) struct OpenElements {
    names: Vec<Range<usize>>,
    /// How many of the outermost names point into `saved`.
    saved_count: usize,
    saved: String,
}

impl OpenElements {
    pub(super) fn new() -> Self {
        Self {
            names: Vec::with_capacity(USUAL_COUNT),
            saved_count: 0,
            saved: String::new(),
        }
    }
    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.names.len()
    }

    #[inline]
    pub(super) fn push(&mut self, name: Range<usize>) {
        self.names.push(name);
    }

    #[inline]
    pub(super) fn pop(&mut self) {
        self.names.pop();
        self.saved_count = self.saved_count.min(self.names.len());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn innermost<'t>(&'t self, window: &'t str) -> &'t [u8] {
        let text = match self.names.len() > self.saved_count {
            true => window,
            false => &self.saved,
        };
        &text.as_bytes()[self.names.last().cloned().unwrap_or_default()]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn innermost_in_window(&self) -> Option<Range<usize>> {
        self.names
            .last()
            .filter(|_| self.names.len() > self.saved_count)
            .cloned()
    }

    /// Copies the names out of `window`, which is about to change.
    pub(super) fn save(&mut self, window: &str) {
        let (saved, unsaved) = self.names.split_at_mut(self.saved_count);
        self.saved.truncate(saved.last().map_or(0, |name| name.end));
        for name in unsaved {
            let start = self.saved.len();
            self.saved.push_str(&window[name.clone()]);
            *name = start..self.saved.len();
        }
        self.saved_count = self.names.len();
    }
}
