//! Decides what to change when the engine refuses an element of a sample.
//!
//! It does not look at the reason, so it also serves for rules that the builder knows nothing of.

use foldhash::HashMap;

use crate::builder::Detail;
use crate::document::Tag;

/// How often an element is built again before something else is tried.
const PATIENCE: usize = 4;

pub(crate) enum Retry<'p> {
    Remove {
        parent: &'p [usize],
        child: usize,
    },
    /// The element is the root, or has a declaration.
    Rebuild {
        path: &'p [usize],
        detail: Detail,
        /// How many levels of it may have optional parts.
        levels: usize,
    },
}

#[derive(Default)]
pub(crate) struct Refusals {
    pub total: usize,
    by_path: HashMap<Vec<usize>, usize>,
}

impl Refusals {
    /// At first the element at `path` is built again. Then it is left out, with as few of its
    /// ancestors as possible. If the document cannot do without it, ever more of what surrounds it
    /// is built again.
    pub fn answer<'p>(&mut self, tree: &Tag, path: &'p [usize], wanted: Detail) -> Retry<'p> {
        let count = 1 + self.by_path.remove(path).unwrap_or(0);
        self.total += 1;
        let optional = (1..=path.len()).rfind(|&depth| tree.at(&path[..depth]).is_optional);
        if let Some(depth) = optional.filter(|_| count > PATIENCE) {
            let (parent, child) = (&path[..depth - 1], path[depth - 1]);
            self.forget_below(parent);
            return Retry::Remove { parent, child };
        }
        let deepest = path.len().saturating_sub((count - 1) / (2 * PATIENCE));
        let is_declared = |&depth: &usize| tree.at(&path[..depth]).declaration.is_some();
        let rebuilt = &path[..(1..=deepest).rfind(is_declared).unwrap_or(0)];
        self.forget_below(rebuilt);
        self.by_path.insert(path.to_vec(), count);
        // What is missing is often an optional part nearby, such as the field of a key.
        let (detail, levels) = match count % PATIENCE {
            1 => (wanted, usize::MAX),
            2 if wanted == Detail::Full => (wanted, usize::MAX),
            3 => (Detail::Full, 2 + count / PATIENCE % 4),
            _ => (Detail::Varied, usize::MAX),
        };
        Retry::Rebuild {
            path: rebuilt,
            detail,
            levels,
        }
    }

    fn forget_below(&mut self, parent: &[usize]) {
        (self.by_path).retain(|path, _| path == parent || !path.starts_with(parent));
    }
}
