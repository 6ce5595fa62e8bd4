//! From characters to the few classes that a pattern tells apart.

/// The characters beyond ASCII, cut into ranges, each of which belongs to a part.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Partition {
    /// The first code point and the part of each range, ascending from U+0080.
    pub ranges: Vec<(u32, u32)>,
}

impl Partition {
    /// From each range's distance to the one before, and its part.
    pub fn from_distances(mut ranges: Vec<(u32, u32)>) -> Option<Self> {
        let mut previous = 0_u32;
        for (first, _) in &mut ranges {
            previous = previous.checked_add(*first)?;
            *first = previous;
        }
        Some(Self { ranges })
    }
    #[inline]
    pub(super) fn part(&self, character: char) -> u32 {
        let code = u32::from(character);
        let after = self.ranges.partition_point(|&(first, _)| first <= code);
        self.ranges[after - 1].1
    }
}

/// The classes of one pattern.
#[derive(Debug, Clone)]
pub struct Alphabet {
    /// The class of each ASCII character.
    pub ascii: [u8; 128],
    pub partition: u32,
    /// The class of each part of the partition.
    pub parts: Vec<u32>,
}

impl Alphabet {
    /// Takes the ASCII characters as runs: a length, and the class of so many characters.
    pub fn from_runs(runs: Vec<(usize, u8)>, partition: u32, parts: Vec<u32>) -> Option<Self> {
        let mut ascii = [0; 128];
        let mut rest = &mut ascii[..];
        for (length, class) in runs {
            rest.split_off_mut(..length)?.fill(class);
        }
        Some(Self {
            ascii,
            partition,
            parts,
        })
    }
}
