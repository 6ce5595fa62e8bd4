//! Sets of counter values, kept small.
//!
//! A configuration has a range for each counter, and stands for every combination of their values.

/// The values that a counter may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Count {
    pub(super) low: u64,
    pub(super) high: u64,
}

impl Count {
    pub(super) const ONE: Self = Self { low: 1, high: 1 };

    /// After one more repeat of a particle with these bounds.
    pub(super) fn next(self, min: u64, max: u64) -> Self {
        let high = self.high.saturating_add(1);
        if max == u64::MAX {
            // Without a maximum, the highest count is the best and none past the minimum differs.
            let best = high.min(min);
            return Self {
                low: best,
                high: best,
            };
        }
        // Of the counts that have reached the minimum, the lowest leaves the most room.
        let low = self.low + 1;
        Self {
            low,
            high: high.min(low.max(min)),
        }
    }

    /// Whether all that can follow `other` can follow this.
    fn covers(self, other: Self, min: u64) -> bool {
        self.low <= other.low && self.high >= other.high.min(min)
    }

    fn touches(self, other: Self) -> bool {
        self.low <= other.high.saturating_add(1) && other.low <= self.high.saturating_add(1)
    }
}

/// Merges the last configuration of `set` with those before it. `minimums` has each counter's.
pub(super) fn insert(set: &mut Vec<Count>, minimums: &[u64]) {
    let width = minimums.len();
    let covers = |left: &[Count], right: &[Count]| {
        (0..width).all(|counter| left[counter].covers(right[counter], minimums[counter]))
    };
    let mut place = 0;
    while place + width < set.len() {
        let last = set.len() - width;
        let (earlier, new) = set.split_at_mut(last);
        let old = &earlier[place..place + width];
        if covers(old, new) {
            return set.truncate(last);
        }
        if covers(new, old) || absorb(new, old) {
            set.drain(place..place + width);
        } else {
            place += width;
        }
    }
}

/// Widens `new` to stand for `old` too, if they differ in one range and those ranges touch.
fn absorb(new: &mut [Count], old: &[Count]) -> bool {
    let mut differing = new.iter_mut().zip(old).filter(|(new, old)| **new != **old);
    match (differing.next(), differing.next()) {
        (Some((new, old)), None) if new.touches(*old) => {
            (new.low, new.high) = (new.low.min(old.low), new.high.max(old.high));
            true
        }
        _ => false,
    }
}
