//! Finds the classes of characters that a pattern's sets tell apart.

use std::rc::Rc;

use foldhash::HashMap;
use xsdc_engine::pattern::{Alphabet, Partition};

use xsdc_engine::pattern::set::{CharSet, LAST_CODE_POINT};

const ASCII: u32 = 128;

type Ranges = Vec<(u32, u32)>;

/// A pattern's alphabet, and its sets in terms of that.
pub struct Classes {
    pub alphabet: Alphabet,
    pub count: usize,
    /// The classes in each set, ascending.
    pub sets: Vec<Vec<u32>>,
}

/// How some sets cut up the characters beyond ASCII.
struct NonAsciiSplit {
    partition: u32,
    count: usize,
    /// The parts in each set.
    sets: Vec<Vec<u32>>,
}

/// The partitions of all patterns. Most patterns differ only within ASCII, and share one.
#[derive(Default)]
pub struct Partitions {
    pub list: Vec<Partition>,
    numbers: HashMap<Partition, u32>,
    cuts: HashMap<Vec<Ranges>, Rc<NonAsciiSplit>>,
}

impl Partitions {
    /// `None` when that takes more than `budget` steps.
    pub fn classes(&mut self, sets: &[Rc<CharSet>], budget: usize) -> Option<Classes> {
        let wide: Vec<Ranges> = sets.iter().map(|set| beyond_ascii(set)).collect();
        let mut distinct = wide.clone();
        distinct.sort();
        distinct.dedup();
        let cut = self.cut(&distinct, budget)?;

        // A letter is an ASCII character or a part.
        let mut letters = Vec::with_capacity(sets.len());
        let mut left = budget;
        for (set, wide) in sets.iter().zip(&wide) {
            let narrow = set.ranges().iter().take_while(|range| range.0 < ASCII);
            let narrow = narrow.flat_map(|&(first, last)| first..ASCII.min(last + 1));
            let parts = &cut.sets[distinct.binary_search(wide).ok()?];
            left = left.checked_sub(parts.len())?;
            letters.push(
                narrow
                    .chain(parts.iter().map(|part| part + ASCII))
                    .collect(),
            );
        }
        let (class_of, count) = refine(ASCII as usize + cut.count, &letters);
        Some(Classes {
            alphabet: Alphabet {
                ascii: std::array::from_fn(|code| class_of[code] as u8),
                partition: cut.partition,
                parts: class_of[ASCII as usize..].to_vec(),
            },
            count,
            sets: letters
                .iter()
                .map(|set| classes_of(set, &class_of))
                .collect(),
        })
    }

    fn cut(&mut self, sets: &[Ranges], mut budget: usize) -> Option<Rc<NonAsciiSplit>> {
        if let Some(cut) = self.cuts.get(sets) {
            return Some(cut.clone());
        }
        let ends = sets
            .iter()
            .flatten()
            .flat_map(|&(first, last)| [first, last + 1]);
        let mut starts: Vec<u32> = ends.chain([ASCII]).collect();
        starts.retain(|&start| start <= LAST_CODE_POINT);
        starts.sort();
        starts.dedup();

        let place = |code: u32| starts.partition_point(|&start| start < code) as u32;
        let mut pieces: Vec<Vec<u32>> = Vec::with_capacity(sets.len());
        for set in sets {
            let covered = set
                .iter()
                .flat_map(|&(first, last)| place(first)..place(last + 1));
            let covered: Vec<u32> = covered.collect();
            budget = budget.checked_sub(covered.len())?;
            pieces.push(covered);
        }
        let (part_of, count) = refine(starts.len(), &pieces);
        let ranges = starts
            .iter()
            .copied()
            .zip(part_of.iter().copied())
            .collect();
        let cut = Rc::new(NonAsciiSplit {
            partition: self.number(Partition { ranges }),
            count,
            sets: pieces.iter().map(|set| classes_of(set, &part_of)).collect(),
        });
        self.cuts.insert(sets.to_vec(), cut.clone());
        Some(cut)
    }

    fn number(&mut self, partition: Partition) -> u32 {
        *self
            .numbers
            .entry(partition)
            .or_insert_with_key(|partition| {
                self.list.push(partition.clone());
                self.list.len() as u32 - 1
            })
    }
}

fn beyond_ascii(set: &CharSet) -> Ranges {
    let ascii = set.ranges().partition_point(|range| range.1 < ASCII);
    let mut ranges = set.ranges()[ascii..].to_vec();
    if let Some((first, _)) = ranges.first_mut() {
        *first = ASCII.max(*first);
    }
    ranges
}

/// Puts items that are in the same sets into one class. Gives each item's class, numbered in order
/// of first appearance, and the number of classes.
fn refine(items: usize, sets: &[Vec<u32>]) -> (Vec<u32>, usize) {
    let mut class_of = vec![0; items];
    // For each class: the last set that split it, and where that set's items went.
    let mut splits = vec![(usize::MAX, 0)];
    for (number, set) in sets.iter().enumerate() {
        for &item in set {
            let old = class_of[item as usize] as usize;
            if splits[old].0 != number {
                splits[old] = (number, splits.len() as u32);
                splits.push((usize::MAX, 0));
            }
            class_of[item as usize] = splits[old].1;
        }
    }
    let mut renumbered = vec![None; splits.len()];
    let mut count = 0;
    for class in &mut class_of {
        *class = *renumbered[*class as usize].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
    (class_of, count as usize)
}

fn classes_of(items: &[u32], class_of: &[u32]) -> Vec<u32> {
    let mut classes: Vec<u32> = items.iter().map(|&item| class_of[item as usize]).collect();
    classes.sort_unstable();
    classes.dedup();
    classes
}
