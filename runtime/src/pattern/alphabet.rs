//! From characters to the few classes that a pattern tells apart.

use crate::pack::Pack;

/// The characters beyond ASCII, cut into ranges, each of which belongs to a part.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Partition {
    /// The first code point and the part of each range, ascending from U+0080.
    pub ranges: Vec<(u32, u32)>,
}

impl Partition {
    #[inline]
    pub(super) fn part(&self, character: char) -> u32 {
        let code = u32::from(character);
        let after = self.ranges.partition_point(|&(first, _)| first <= code);
        self.ranges[after - 1].1
    }
}

/// Each range is packed with its distance from the one before, which has fewer digits.
impl Pack for Partition {
    fn pack(&self, out: &mut String) {
        self.ranges.len().pack(out);
        let mut previous = 0;
        for &(first, part) in &self.ranges {
            (first - previous, part).pack(out);
            previous = first;
        }
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        let mut ranges = Vec::<(u32, u32)>::unpack(input)?;
        let mut previous = 0u32;
        for (first, _) in &mut ranges {
            previous = previous.checked_add(*first)?;
            *first = previous;
        }
        Some(Self { ranges })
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

/// The ASCII table is packed as runs.
impl Pack for Alphabet {
    fn pack(&self, out: &mut String) {
        let runs = self.ascii.chunk_by(|left, right| left == right);
        let runs: Vec<(usize, u8)> = runs.map(|run| (run.len(), run[0])).collect();
        runs.pack(out);
        self.partition.pack(out);
        self.parts.pack(out);
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        let mut ascii = [0; 128];
        let mut rest = &mut ascii[..];
        for (length, class) in Vec::<(usize, u8)>::unpack(input)? {
            rest.split_off_mut(..length)?.fill(class);
        }
        Some(Self {
            ascii,
            partition: Pack::unpack(input)?,
            parts: Pack::unpack(input)?,
        })
    }
}
