//! Decides where in the text the children of an edited element go.
//!
//! The text can have them in another order than the value, in an `all` group or after a mend. It can
//! also have children that were skipped or dropped. All that should stay as it is, yet the result must
//! read back as the edited value. So the least change is proposed first, and the engine is asked how it
//! would read that.

use foldhash::{HashMap, HashSet};

use super::pairs::{Pair, in_order, pair_children};
use super::source::KeptSource;
use super::version::Part;
use crate::mend::{Child, Children};
use crate::tables::{Content, Tables};
use crate::tree::{Kind, NodeId};

/// The child elements of one element, in the text and in both versions of the value.
pub(super) struct Family<'f> {
    tables: &'f Tables,
    source: &'f KeptSource,
    parent: NodeId,
    /// The type that the Rust value has for the parent.
    ty: u32,
    /// All those in the text.
    pub written: Vec<NodeId>,
    /// For each old child, its place among those.
    pub places: Vec<usize>,
    pub old: Vec<Part<'f>>,
    pub new: Vec<Part<'f>>,
    pub pairs: Vec<Pair>,
}

/// Where the children go.
pub(super) struct Arrangement {
    /// For each child in the text, whether it stays where it is.
    pub stays: Vec<bool>,
    /// For each new child that does not stay, the place in the text before which it goes.
    pub before: Vec<Option<usize>>,
}

impl<'f> Family<'f> {
    /// `None` if the children that were read are not those of the old version.
    pub fn new(
        tables: &'f Tables,
        source: &'f KeptSource,
        parent: NodeId,
        [old, new]: [Part<'f>; 2],
    ) -> Option<Self> {
        let ty = old.typing().r#type;
        let [old, new] = [old, new].map(|own| own.of_kind(Kind::Element).collect::<Vec<_>>());
        let written: Vec<NodeId> = source.tree.child_elements(parent).collect();
        let mut read: Vec<usize> = (0..written.len()).collect();
        read.retain(|&place| source.rank(written[place]).is_some());
        read.sort_by_key(|&place| source.rank(written[place]));
        let mut by_field: Vec<usize> = (0..old.len()).collect();
        if is_filed_by_particle(tables, ty) {
            read.sort_by_key(|&place| source.taken(written[place]).map(|own| own.particle));
            by_field.sort_by_key(|&child| old[child].typing().particle);
        }
        let mut places = vec![0; old.len()];
        (by_field.iter().zip(&read)).for_each(|(&child, &place)| places[child] = place);
        let pairs = pair_children(&old, &new);
        (read.len() == old.len()).then_some(Self {
            tables,
            source,
            parent,
            ty,
            written,
            places,
            old,
            new,
            pairs,
        })
    }

    /// Whether no child has come, gone or moved.
    pub fn is_unchanged(&self) -> bool {
        self.old.len() == self.new.len()
            && (self.pairs.iter()).all(|own| matches!(own, Pair::Stays(_)))
    }

    /// The least change that reads back as the new children. `None` if a skipped child is in the way.
    pub fn arrangement(&self) -> Option<Arrangement> {
        let in_place = |pair: &Pair| match *pair {
            Pair::Stays(old) => Some(self.places[old]),
            Pair::Moved(_) | Pair::New => None,
        };
        let all: Vec<_> = self.pairs.iter().map(in_place).collect();
        let mut ordered = vec![None; all.len()];
        in_order(&all)
            .into_iter()
            .for_each(|(child, place)| ordered[child] = Some(place));
        // A dropped child has no use once its name has been given a value.
        let [had, has] = [&self.old, &self.new]
            .map(|all| all.iter().map(|own| own.name().1).collect::<HashSet<_>>());
        let is_superseded = |local: &str| has.contains(local) && !had.contains(local);
        let as_in_the_text =
            (!self.places.is_sorted()).then(|| self.proposal(&all, &is_superseded, true));
        let proposals = as_in_the_text.into_iter().chain([
            self.proposal(&ordered, &is_superseded, false),
            self.proposal(&ordered, &|_| true, false),
        ]);
        let mut proposals = proposals.into_iter();
        proposals.find(|proposal| self.reads_back(proposal))
    }

    /// `staying` has the place of each new child that is not to move. The others follow the child
    /// before them in the value. `by_lane` prefers a neighbour whose order with it matters.
    fn proposal(
        &self,
        staying: &[Option<usize>],
        loses_dropped: &dyn Fn(&str) -> bool,
        by_lane: bool,
    ) -> Arrangement {
        let (source, model) = (self.source, &self.tables.r#type(self.ty).model);
        let is_left_over = |&node: &NodeId| match source.is_dropped(node) {
            true => !loses_dropped(&source.tree.name(node).local),
            false => source.rank(node).is_none(),
        };
        let mut stays: Vec<bool> = self.written.iter().map(is_left_over).collect();
        let lane = |child: &Part| {
            let leaf = child.typing().particle;
            model
                .outermost_repeat(leaf)
                .map_or(leaf, |own| own.leaves.start)
        };
        // For each lane, the place before which its next child goes. At first that is its first one.
        let mut ends = HashMap::default();
        for (child, place) in self.new.iter().zip(staying).rev() {
            ends.extend(place.map(|place| (lane(child), place)));
        }
        let (mut before, mut end) = (Vec::new(), 0);
        for (child, &staying) in self.new.iter().zip(staying) {
            let of_lane = ends.get(&lane(child)).filter(|_| by_lane).copied();
            end = staying.map(|place| place + 1).or(of_lane).unwrap_or(end);
            ends.insert(lane(child), end);
            before.push(staying.is_none().then_some(end));
            if let Some(place) = staying {
                stays[place] = true;
            }
        }
        Arrangement { stays, before }
    }

    /// Whether reading takes the arranged children for the new ones, and nothing else.
    pub fn reads_back(&self, arrangement: &Arrangement) -> bool {
        let (source, tree) = (self.source, &*self.source.tree);
        // Each child with its rank in the text, and its place in the value unless it is left over.
        let mut all = Vec::new();
        for (place, &node) in self.written.iter().enumerate() {
            if arrangement.stays[place] && source.rank(node).is_none() {
                all.push((
                    (place, true),
                    None,
                    Child::new(tree, node, source.is_dropped(node)),
                ));
            }
        }
        for (place, child) in self.new.iter().enumerate() {
            let rank = match (arrangement.before[place], self.pairs[place]) {
                (None, Pair::Stays(old)) => (self.places[old], true),
                (before, _) => (before.unwrap_or_default(), false),
            };
            all.push((
                rank,
                Some(place),
                Child::new(child.tree(), child.node, false),
            ));
        }
        all.sort_by_key(|&(rank, ..)| rank);
        let (places, all): (Vec<_>, Vec<_>) =
            all.into_iter().map(|(_, place, own)| (place, own)).unzip();
        if places.iter().copied().eq((0..self.new.len()).map(Some)) {
            return true;
        }
        let Some(ty) = source.taken(self.parent).and_then(|own| own.r#type) else {
            return false;
        };
        if !matches!(
            self.tables.r#type(ty).content,
            Content::Elements | Content::Mixed
        ) {
            return self.new.is_empty();
        }
        let (tables, options) = (self.tables, &source.options);
        let read = Children {
            tables,
            ty,
            all: &all,
            options,
        }
        .as_read();
        read.is_some_and(|read| {
            let read = read.into_iter();
            self.is_value(
                read.map(|(own, leaf)| (places[own as usize], leaf))
                    .collect(),
            )
        })
    }

    /// Takes the place in the value and the leaf of each child that is read, in that order.
    fn is_value(&self, mut read: Vec<(Option<usize>, u32)>) -> bool {
        let particles = self.new.iter().map(|child| child.typing().particle);
        let mut wanted: Vec<_> = (0..self.new.len()).map(Some).zip(particles).collect();
        if !is_filed_by_particle(self.tables, self.ty) {
            return read
                .iter()
                .map(|own| own.0)
                .eq(wanted.iter().map(|own| own.0));
        }
        // Open content remembers how many declared children came before it.
        let is_open = |own: &(Option<usize>, u32)| own.1 == self.tables.particle_count(self.ty);
        let is_interleaved_alike = read.iter().map(is_open).eq(wanted.iter().map(is_open));
        read.sort_by_key(|own| own.1);
        wanted.sort_by_key(|own| own.1);
        is_interleaved_alike && read == wanted
    }
}

/// Whether a value of this type forgets the order among children of different particles.
fn is_filed_by_particle(tables: &Tables, ty: u32) -> bool {
    tables.r#type(ty).model.is_unordered() && !tables.is_mixed(ty)
}
