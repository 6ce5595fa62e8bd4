//! Sets of characters, and the ones that escapes name.

use regex_syntax::hir::{Class, HirKind};

pub const LAST_CODE_POINT: u32 = char::MAX as u32;

/// The general categories that XSD's grammar lists.
const CATEGORIES: &str = "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po \
                          Z Zs Zl Zp S Sm Sc Sk So C Cc Cf Co Cn";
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

    pub fn single(character: char) -> Self {
        Self(vec![(character.into(), character.into())])
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.0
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
            'w' => Self::from_unicode_tables(r"[^\p{gc=P}\p{gc=Z}\p{gc=C}]"),
            _ => None,
        }
    }

    /// What `\p{name}` matches.
    pub fn property(name: &str) -> Option<Self> {
        if let Some(block) = name.strip_prefix("Is") {
            let lines = BLOCKS.lines().filter(|line| !line.starts_with('#'));
            let mut blocks = lines.filter_map(|line| line.split_once(' '));
            let (_, ranges) = blocks.find(|(listed, _)| *listed == block)?;
            return Some(Self::listed(ranges));
        }
        let category = CATEGORIES.split(' ').find(|listed| *listed == name)?;
        Self::from_unicode_tables(&format!(r"\p{{gc={category}}}"))
    }

    fn listed(ranges: &str) -> Self {
        let hex = |digits| u32::from_str_radix(digits, 16).ok();
        let ranges = ranges.split(' ').filter_map(|range| {
            let (first, last) = range.split_once('-')?;
            hex(first).zip(hex(last))
        });
        Self::new(ranges.collect())
    }

    /// regex-syntax gives out its tables only as parsed classes.
    fn from_unicode_tables(class: &str) -> Option<Self> {
        match regex_syntax::parse(class).ok()?.into_kind() {
            HirKind::Class(Class::Unicode(class)) => {
                let ranges = class.iter().map(|r| (r.start().into(), r.end().into()));
                Some(Self::new(ranges.collect()))
            }
            HirKind::Literal(only) => str::from_utf8(&only.0)
                .ok()?
                .chars()
                .next()
                .map(Self::single),
            _ => None,
        }
    }
}
