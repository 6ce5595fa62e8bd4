//! Steps through a content model, keeping exact counts.

use std::hash::{Hash, Hasher};

use xsdc_compiler::content::Node;
use xsdc_compiler::model::Compositor;

/// What remains of a particle that has been begun.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    node: &'a Node<'a>,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Progress {
    /// So many occurrences have been begun.
    Repeated(u64),
    /// The next child of a sequence.
    Child(usize),
    /// The children of an `all` that have been seen.
    Seen(u128),
}

impl PartialEq for Frame<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.node, other.node) && self.progress == other.progress
    }
}

impl Eq for Frame<'_> {}

impl Hash for Frame<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (std::ptr::from_ref(self.node), self.progress).hash(state);
    }
}

/// One way to have read the children so far; the innermost particle comes last.
pub(super) type Stack<'a> = Vec<Frame<'a>>;

/// Each leaf that can come next, with what remains after it.
#[derive(Default)]
pub(super) struct Moves<'a> {
    pub list: Vec<(&'a Node<'a>, Stack<'a>)>,
    pub can_end: bool,
    /// An `all` has more children than can be tracked, or one that repeats.
    pub incomplete: bool,
}

pub(super) fn start<'a>(root: &'a Node<'a>) -> Stack<'a> {
    vec![Frame {
        node: root,
        progress: Progress::Repeated(0),
    }]
}

impl<'a> Moves<'a> {
    pub fn add_from(&mut self, mut stack: &[Frame<'a>]) {
        while let [below @ .., frame] = stack {
            if !self.offer(*frame, below) {
                return;
            }
            stack = below;
        }
        self.can_end = true;
    }

    /// Adds the moves within `frame`, and says whether it may end here.
    fn offer(&mut self, Frame { node, progress }: Frame<'a>, below: &[Frame<'a>]) -> bool {
        let then = |progress| [below, &[Frame { node, progress }]].concat();
        match progress {
            Progress::Repeated(done) => {
                // Past the least count, the occurrences of an unbounded particle are all alike.
                let counted = if node.max.is_some() {
                    done + 1
                } else {
                    node.min.min(done + 1)
                };
                let last = node.max == Some(counted);
                self.enter(
                    node,
                    if last {
                        below.to_vec()
                    } else {
                        then(Progress::Repeated(counted))
                    },
                );
                done >= node.min || node.can_be_empty()
            }
            Progress::Child(next) => {
                let mut rest = node.children.iter().enumerate().skip(next);
                rest.all(|(place, child)| self.begin(child, &then(Progress::Child(place + 1))))
            }
            Progress::Seen(seen) => {
                self.incomplete |= node.children.len() > u128::BITS as usize
                    || node.children.iter().any(|child| child.max != Some(1));
                let bits = (0..u128::BITS).map(|place| 1 << place);
                let unseen = node
                    .children
                    .iter()
                    .zip(bits)
                    .filter(|(_, bit)| seen & bit == 0);
                unseen
                    .filter(|(child, bit)| !self.begin(child, &then(Progress::Seen(seen | bit))))
                    .count()
                    == 0
            }
        }
    }

    fn begin(&mut self, node: &'a Node<'a>, after: &[Frame<'a>]) -> bool {
        self.offer(
            Frame {
                node,
                progress: Progress::Repeated(0),
            },
            after,
        )
    }

    /// Adds the first moves of one occurrence.
    fn enter(&mut self, node: &'a Node<'a>, after: Stack<'a>) {
        let progress = match node.compositor() {
            None => return self.list.push((node, after)),
            Some(Compositor::Choice) => {
                for child in &node.children {
                    self.begin(child, &after);
                }
                return;
            }
            Some(Compositor::Sequence) => Progress::Child(0),
            Some(Compositor::All) => Progress::Seen(0),
        };
        self.offer(Frame { node, progress }, &after);
    }
}
