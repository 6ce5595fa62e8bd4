//! Finds out which child of an edited element is which child of the element as it was read.
//!
//! Children are told apart by their content, so that adding or removing one disturbs no other. The
//! time is in line with their number, apart from a logarithm.

use std::collections::VecDeque;
use std::ops::Range;

use foldhash::HashMap;

use super::version::{Part, Version};
use crate::tree::Kind;

/// Where a child of the edited element comes from, as a place among the old children.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pair {
    /// It is still in order with the others that stay, and may have changed.
    Stays(usize),
    /// It has passed others, and may have changed.
    Moved(usize),
    New,
}

/// For each of the `new` children, where it comes from.
pub(crate) fn pair_children(old: &[Part], new: &[Part]) -> Vec<Pair> {
    let mut pairing = Pairing {
        old,
        new,
        partners: vec![None; new.len()],
        is_taken: vec![false; old.len()],
    };
    let (olds, news) = pairing.trim(0..old.len(), 0..new.len());
    pairing.pair_unique(olds.clone(), news.clone());
    pairing.pair_similar(olds, news);
    // What is left can only be paired between two neighbours that stay.
    let (mut old_start, mut new_start) = (0, 0);
    for (place, partner) in in_order(&pairing.partners)
        .into_iter()
        .chain([(new.len(), old.len())])
    {
        let (olds, news) = pairing.trim(old_start..partner, new_start..place);
        pairing.pair_by_name(olds, news);
        (old_start, new_start) = (partner + 1, place + 1);
    }
    let staying = in_order(&pairing.partners);
    let moved = |partner: &Option<usize>| partner.map_or(Pair::New, Pair::Moved);
    let mut pairs: Vec<Pair> = pairing.partners.iter().map(moved).collect();
    staying
        .into_iter()
        .for_each(|(place, partner)| pairs[place] = Pair::Stays(partner));
    pairs
}

struct Pairing<'p> {
    old: &'p [Part<'p>],
    new: &'p [Part<'p>],
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

/// For each hash, the one place that has it, or `None` if several do.
fn unique(hashes: impl Iterator<Item = (u64, usize)>) -> HashMap<u64, Option<usize>> {
    let mut places = HashMap::default();
    for (hash, place) in hashes {
        let known = places.entry(hash).or_insert(Some(place));
        *known = known.filter(|&known| known == place);
    }
    places
}

impl Pairing<'_> {
    /// Pairs two children if both are free and have the same name.
    fn join(&mut self, old: usize, new: usize) -> bool {
        let can = !self.is_taken[old]
            && self.partners[new].is_none()
            && self.old[old].name() == self.new[new].name();
        if can {
            (self.partners[new], self.is_taken[old]) = (Some(old), true);
        }
        can
    }

    fn join_equal(&mut self, old: usize, new: usize) -> bool {
        self.old[old].hash() == self.new[new].hash() && self.join(old, new)
    }

    /// Pairs equal children at both ends, and gives what lies between.
    fn trim(
        &mut self,
        mut olds: Range<usize>,
        mut news: Range<usize>,
    ) -> (Range<usize>, Range<usize>) {
        while !olds.is_empty() && !news.is_empty() && self.join_equal(olds.start, news.start) {
            (olds.start, news.start) = (olds.start + 1, news.start + 1);
        }
        while !olds.is_empty() && !news.is_empty() && self.join_equal(olds.end - 1, news.end - 1) {
            (olds.end, news.end) = (olds.end - 1, news.end - 1);
        }
        (olds, news)
    }

    /// Pairs the children that each side has exactly once.
    fn pair_unique(&mut self, olds: Range<usize>, news: Range<usize>) {
        let old = unique(olds.map(|place| (self.old[place].hash(), place)));
        for (hash, new) in unique(news.map(|place| (self.new[place].hash(), place))) {
            if let (Some(&Some(old)), Some(new)) = (old.get(&hash), new) {
                self.join(old, new);
            }
        }
    }

    /// Pairs changed children by the parts that only one old child has, most such parts first.
    fn pair_similar(&mut self, olds: Range<usize>, news: Range<usize>) {
        let free = olds.filter(|&place| !self.is_taken[place]);
        let owners = unique(free.flat_map(|place| {
            self.old[place]
                .parts()
                .map(move |part| (part.hash(), place))
        }));
        let mut shared: HashMap<(usize, usize), usize> = HashMap::default();
        for new in news.filter(|&place| self.partners[place].is_none()) {
            for old in self.new[new]
                .parts()
                .filter_map(|part| *owners.get(&part.hash())?)
            {
                *shared.entry((old, new)).or_default() += 1;
            }
        }
        let mut candidates: Vec<_> = shared.into_iter().collect();
        candidates.sort_unstable_by_key(|&(pair, count)| (usize::MAX - count, pair));
        for ((old, new), _) in candidates {
            self.join(old, new);
        }
    }

    /// Pairs the remaining children of each name in order. Where one side has more, it passes over
    /// those that differ.
    fn pair_by_name(&mut self, olds: Range<usize>, news: Range<usize>) {
        let mut by_name: HashMap<(&str, &str), [VecDeque<usize>; 2]> = HashMap::default();
        for place in olds.filter(|&place| !self.is_taken[place]) {
            by_name.entry(self.old[place].name()).or_default()[0].push_back(place);
        }
        for place in news.filter(|&place| self.partners[place].is_none()) {
            by_name.entry(self.new[place].name()).or_default()[1].push_back(place);
        }
        for [mut olds, mut news] in by_name.into_values() {
            while let (Some(&old), Some(&new)) = (olds.front(), news.front()) {
                let surplus = olds.len().cmp(&news.len());
                let is_paired =
                    self.join_equal(old, new) || (surplus.is_eq() && self.join(old, new));
                if is_paired || surplus.is_ge() {
                    olds.pop_front();
                }
                if is_paired || surplus.is_le() {
                    news.pop_front();
                }
            }
        }
    }
}

/// The longest selection of places whose partners ascend, each with its partner.
pub(super) fn in_order(partners: &[Option<usize>]) -> Vec<(usize, usize)> {
    // For each length, the selection of that length that ends lowest; for each place, the one before.
    let (mut ends, mut before) = (Vec::<(usize, usize)>::new(), vec![None; partners.len()]);
    for (place, partner) in partners
        .iter()
        .enumerate()
        .filter_map(|(place, partner)| Some((place, (*partner)?)))
    {
        let length = ends.partition_point(|&(_, end)| end < partner);
        before[place] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = (place, partner),
            None => ends.push((place, partner)),
        }
    }
    let mut selection: Vec<_> =
        std::iter::successors(ends.last().copied(), |&(place, _)| before[place]).collect();
    selection.reverse();
    selection
}

/// For each element of `old` that is still there, counted from 1, its number in `new`. That is
/// `None` if one of several equal siblings came or went, since nothing tells which.
pub(crate) fn new_ordinals(old: &Version, new: &Version) -> HashMap<u64, Option<u64>> {
    let ordinals = |version: &Version| -> Vec<u64> {
        let (tree, mut count) = (version.root().tree(), 0);
        let counts = (0..tree.node_count()).map(|node| {
            count += u64::from(tree.kind(node) == Kind::Element);
            count
        });
        counts.collect()
    };
    let (old_ordinals, new_ordinals) = (ordinals(old), ordinals(new));
    let (mut found, mut waiting) = (HashMap::default(), vec![(old.root(), new.root(), true)]);
    while let Some((old, new, is_certain)) = waiting.pop() {
        found.insert(
            old_ordinals[old.node as usize],
            is_certain.then_some(new_ordinals[new.node as usize]),
        );
        let [olds, news] =
            [old, new].map(|parent| parent.of_kind(Kind::Element).collect::<Vec<_>>());
        let mut surplus: HashMap<u64, isize> = HashMap::default();
        olds.iter()
            .for_each(|&child| *surplus.entry(child.hash()).or_default() += 1);
        news.iter()
            .for_each(|&child| *surplus.entry(child.hash()).or_default() -= 1);
        for (pair, &child) in pair_children(&olds, &news).into_iter().zip(&news) {
            if let Pair::Stays(place) | Pair::Moved(place) = pair {
                let has_lost_track =
                    olds[place].hash() == child.hash() && surplus[&child.hash()] != 0;
                waiting.push((olds[place], child, is_certain && !has_lost_track));
            }
        }
    }
    found
}
