//! Sets of characters, and the ones that escapes name.

pub const LAST_CODE_POINT: u32 = char::MAX as u32;

const CATEGORIES: &str = include_str!("categories.txt");
const BLOCKS: &str = include_str!("blocks.txt");
/// XML's `NameStartChar`, and what `NameChar` adds.
const NAME_START: &str = "3A-3A 41-5A 5F-5F 61-7A C0-D6 D8-F6 F8-2FF 370-37D 37F-1FFF 200C-200D \
                          2070-218F 2C00-2FEF 3001-D7FF F900-FDCF FDF0-FFFD 10000-EFFFF";
const NAME_REST: &str = "2D-2E 30-39 B7-B7 300-36F 203F-2040";

/// Inclusive ranges of code points, ascending, neither touching nor overlapping.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct CharSet(Vec<(u32, u32)>);

impl CharSet {
    pub fn new(mut ranges: Vec<(u32, u32)>) -> Self {
        // The stable sort merges runs that are already in order.
        ranges.sort();
        ranges.dedup_by(|later, kept| {
            let joins = later.0 <= kept.1 + 1;
            if joins {
                kept.1 = kept.1.max(later.1);
            }
            joins
        });
        Self(ranges)
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn contains(&self, character: char) -> bool {
        let code = u32::from(character);
        let after = self.0.partition_point(|&(first, _)| first <= code);
        after > 0 && code <= self.0[after - 1].1
    }

    pub fn complement(&self) -> Self {
        let mut gaps = Vec::with_capacity(self.0.len() + 1);
        let mut next = 0;
        for &(first, last) in &self.0 {
            if next < first {
                gaps.push((next, first - 1));
            }
            next = last + 1;
        }
        if next <= LAST_CODE_POINT {
            gaps.push((next, LAST_CODE_POINT));
        }
        Self(gaps)
    }

    pub fn without(&self, other: &Self) -> Self {
        Self::new([self.complement().ranges(), other.ranges()].concat()).complement()
    }

    /// What `.` matches.
    pub fn wildcard() -> Self {
        Self::listed("A-A D-D").complement()
    }

    /// What `\s`, `\i`, `\c`, `\d` or `\w` matches, given the letter.
    pub fn escape(letter: char) -> Option<Self> {
        match letter {
            's' => Some(Self::listed("9-A D-D 20-20")),
            'i' => Some(Self::listed(NAME_START)),
            'c' => Some(Self::listed(&format!("{NAME_START} {NAME_REST}"))),
            'd' => Self::property("Nd"),
            'w' => Self::from_table(CATEGORIES, |name| !name.starts_with(['P', 'Z', 'C'])),
            _ => None,
        }
    }

    /// What `\p{name}` matches.
    pub fn property(name: &str) -> Option<Self> {
        match name.strip_prefix("Is") {
            Some(block) => Self::from_table(BLOCKS, |listed| listed == block),
            None => Self::from_table(CATEGORIES, |listed| listed == name || listed[..1] == *name),
        }
    }

    /// The characters of the lines whose name is wanted; `None` if there is no such line.
    fn from_table(table: &str, is_wanted: impl Fn(&str) -> bool) -> Option<Self> {
        let lines = table.lines().filter(|line| !line.starts_with('#'));
        let lines = lines.filter_map(|line| line.split_once(' '));
        let wanted: Vec<&str> = lines
            .filter_map(|(name, ranges)| is_wanted(name).then_some(ranges))
            .collect();
        (!wanted.is_empty()).then(|| Self::listed(&wanted.join(" ")))
    }

    fn listed(ranges: &str) -> Self {
        let hex = |digits| u32::from_str_radix(digits, 16).ok();
        let ranges = ranges.split(' ').filter_map(|range| {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            hex(first).zip(hex(last))
        });
        Self::new(ranges.collect())
    }
}

#[cfg(test)]
mod tests {
    use regex_syntax::hir::{Class, HirKind};

    use super::*;

    #[test]
    fn categories_agree_with_another_table() {
        let names = "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po \
                     Z Zs Zl Zp S Sm Sc Sk So C Cc Cf Co Cn";
        let compared = |set: CharSet| set.without(&CharSet::listed("D800-DFFF"));
        for name in names.split(' ') {
            // With U+0000 even a category of one character parses as a class.
            let parsed = regex_syntax::parse(&format!(r"[\p{{gc={name}}}\x00]")).unwrap();
            let HirKind::Class(Class::Unicode(class)) = parsed.into_kind() else {
                panic!("{name}");
            };
            let theirs = class.iter().map(|r| (r.start().into(), r.end().into()));
            let ours = [CharSet::property(name).unwrap().ranges(), &[(0, 0)]].concat();
            assert_eq!(
                compared(CharSet::new(ours)),
                compared(CharSet::new(theirs.collect())),
                "{name}"
            );
        }
        assert!(
            ["", "Cs", "LC", "#"]
                .iter()
                .all(|name| CharSet::property(name).is_none())
        );
    }
}
