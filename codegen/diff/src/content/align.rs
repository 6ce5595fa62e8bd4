//! Lines up two content models, and lists the edits that lead from one to the other.

use foldhash::HashMap;
use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{Compositor, Name, Schema};

/// Arrays hold old, then new.
#[derive(Clone, Copy)]
pub(crate) enum Edit<'a> {
    /// A particle that only one version has, and the groups around it.
    Only {
        side: usize,
        node: &'a Node<'a>,
        within: Compositor,
        parents: [&'a Node<'a>; 2],
    },
    /// Particles that stand for each other, with different counts.
    Occurs([Counted<'a>; 2]),
    Order([&'a Node<'a>; 2]),
    Compositor([&'a Node<'a>; 2]),
    /// Two elements of one name, or two wildcards. They may well be equal.
    Leaves([&'a Node<'a>; 2]),
}

/// A particle, or a group that is imagined around it to match one on the other side.
#[derive(Clone, Copy)]
pub(crate) struct Counted<'a> {
    pub node: &'a Node<'a>,
    pub min: u64,
    pub max: Option<u64>,
}

pub(crate) fn align<'a>(schemas: [&'a Schema; 2], roots: [&'a Node<'a>; 2]) -> Vec<Edit<'a>> {
    let mut aligner = Aligner {
        schemas,
        edits: Vec::new(),
    };
    aligner.pair(roots);
    aligner.edits
}

struct Aligner<'a> {
    schemas: [&'a Schema; 2],
    edits: Vec<Edit<'a>>,
}

impl<'a> Aligner<'a> {
    fn pair(&mut self, nodes: [&'a Node<'a>; 2]) {
        let alone = nodes.map(std::slice::from_ref);
        let counted = nodes.map(|node| Counted {
            node,
            min: node.min,
            max: node.max,
        });
        let compositors = nodes.map(Node::compositor);
        if compositors == [None, None] {
            if self.label(0, nodes[0]) != self.label(1, nodes[1]) {
                return self.children(nodes, alone, [Compositor::Sequence; 2]);
            }
            self.counts(counted);
            return self.edits.push(Edit::Leaves(nodes));
        }
        let wrapper = (0..2).find_map(|side| Some((side, self.wraps(side, nodes)?)));
        if let Some((side, compositor)) = wrapper {
            let (mut counted, mut lists) = (counted, alone);
            lists[side] = &nodes[side].children;
            (counted[1 - side].min, counted[1 - side].max) = (1, Some(1));
            self.counts(counted);
            self.children(nodes, lists, [compositor; 2]);
        } else if let [Some(old), Some(new)] = compositors {
            self.counts(counted);
            self.children(
                nodes,
                nodes.map(|node| node.children.as_slice()),
                [old, new],
            );
        }
    }

    /// The compositor of the node on `side`, if the other is best seen as one of its children.
    fn wraps(&self, side: usize, nodes: [&'a Node<'a>; 2]) -> Option<Compositor> {
        let (outer, inner) = (nodes[side], nodes[1 - side]);
        let compositor = outer.compositor()?;
        let Some(other) = inner.compositor() else {
            return Some(compositor);
        };
        let alike = |child: &Node<'a>| {
            let ours = child.leaves().map(|leaf| self.label(side, leaf));
            let theirs: Vec<_> = inner
                .leaves()
                .map(|leaf| self.label(1 - side, leaf))
                .collect();
            ours.take(8).any(|label| theirs.contains(&label))
        };
        let holds_it = || {
            outer
                .children
                .iter()
                .any(|child| child.compositor() == Some(other) && alike(child))
        };
        (other != compositor && (outer.children.is_empty() || holds_it())).then_some(compositor)
    }

    fn counts(&mut self, [old, new]: [Counted<'a>; 2]) {
        if (old.min, old.max) != (new.min, new.max) {
            self.edits.push(Edit::Occurs([old, new]));
        }
    }

    fn children(
        &mut self,
        parents: [&'a Node<'a>; 2],
        lists: [&'a [Node<'a>]; 2],
        compositors: [Compositor; 2],
    ) {
        let partners = self.partners(lists);
        if compositors[0] != compositors[1] {
            self.edits.push(Edit::Compositor(parents));
        } else if compositors[0] == Compositor::Sequence && !partners.iter().flatten().is_sorted() {
            self.edits.push(Edit::Order(parents));
        }
        let only = |side: usize, node| Edit::Only {
            side,
            node,
            within: compositors[side],
            parents,
        };
        let mut taken = vec![false; lists[1].len()];
        for (old, partner) in lists[0].iter().zip(partners) {
            match partner {
                Some(place) => {
                    taken[place] = true;
                    self.pair([old, &lists[1][place]]);
                }
                None => self.edits.push(only(0, old)),
            }
        }
        let added = lists[1].iter().zip(taken).filter(|(_, taken)| !taken);
        self.edits.extend(added.map(|(new, _)| only(1, new)));
    }

    /// For each old particle, the first free new one with which it shares a leaf.
    fn partners(&self, [old, new]: [&'a [Node<'a>]; 2]) -> Vec<Option<usize>> {
        let same_head =
            |(old, new): (&Node<'a>, &Node<'a>)| match (old.children.first(), new.children.first())
            {
                (Some(old), Some(new)) => self.label(0, old) == self.label(1, new),
                _ => {
                    old.compositor() == new.compositor() && self.label(0, old) == self.label(1, new)
                }
            };
        if old.len() == new.len() && old.iter().zip(new).all(same_head) {
            return (0..old.len()).map(Some).collect();
        }
        let mut places: HashMap<Option<&Name>, Vec<usize>> = HashMap::default();
        for (place, node) in new.iter().enumerate().rev() {
            node.leaves()
                .for_each(|leaf| places.entry(self.label(1, leaf)).or_default().push(place));
        }
        let mut taken = vec![false; new.len()];
        let mut take = |leaf: &Node<'a>| {
            let free = places.get_mut(&self.label(0, leaf))?;
            std::iter::from_fn(|| free.pop())
                .find(|&place| !std::mem::replace(&mut taken[place], true))
        };
        old.iter()
            .map(|node| node.leaves().find_map(&mut take))
            .collect()
    }

    fn label(&self, side: usize, node: &Node<'a>) -> Option<&'a Name> {
        match node.kind {
            Kind::Element(id) => Some(&self.schemas[side][id].name),
            _ => None,
        }
    }
}
