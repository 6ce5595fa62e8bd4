//! Searches the texts that several patterns match together.

use std::collections::BTreeSet;

use foldhash::HashSet;
use xsdc_compiler::Limits;
use xsdc_compiler::model::TypeId;
use xsdc_compiler::pattern::PatternSetBuilder;
use xsdc_compiler::search::ShortestFirst;
use xsdc_engine::pattern::{Dfa, Machine, PatternSet};
use xsdc_engine::simple::{Count, Lexical, Spacing};

use super::types::SimpleTypes;

/// The most steps in one search.
const BUDGET: usize = 200_000;
const MAX_FOUND: usize = 6;

/// The texts of a length within bounds that match all of some patterns.
#[derive(Clone)]
pub struct Language<'a> {
    pub patterns: Vec<&'a str>,
    pub min: u64,
    pub max: u64,
}

/// A pattern for the normalised texts of a built-in type, and whether it matches no others.
pub fn spelling(lexical: Lexical) -> (&'static str, bool) {
    match lexical {
        Lexical::String => (r"[\s\S]*", true),
        Lexical::Language => ("[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*", true),
        Lexical::NmToken => (r"\c+", true),
        Lexical::Name => (r"\i\c*", true),
        Lexical::NcName => (r"[\i-[:]][\c-[:]]*", true),
        Lexical::Boolean => ("true|false|0|1", true),
        Lexical::Integer => (r"[+\-]?[0-9]+", true),
        Lexical::Decimal => (r"[+\-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)", true),
        Lexical::Float | Lexical::Double => (
            r"[+\-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+\-]?[0-9]+)?|-?INF|NaN",
            true,
        ),
        Lexical::HexBinary => ("([0-9a-fA-F]{2})*", true),
        Lexical::Base64Binary => ("[A-Za-z0-9+/= ]*", false),
        Lexical::QName | Lexical::Notation => (r"\i\c*", false),
        Lexical::AnyUri => (".*", false),
        Lexical::Duration => ("-?P[0-9YMDTHS.]+", false),
        _ => (r"[0-9\-][0-9\-+:.TZ]+", false),
    }
}

/// A pattern for the texts that normalising leaves as they are.
pub fn normalised(spacing: Spacing) -> &'static str {
    match spacing {
        Spacing::Preserve => r"[\s\S]*",
        Spacing::Replace => r"[^\t\n\r]*",
        Spacing::Collapse | Spacing::Trim => r"(\S+( \S+)*)?",
    }
}

impl<'a> SimpleTypes<'a> {
    /// The normalised texts of a type, and perhaps more.
    pub fn language(&self, ty: TypeId) -> Language<'a> {
        let mut patterns = self.patterns(ty);
        patterns.push(normalised(self.spacing(ty)));
        patterns.extend(self.lexical(ty).map(|lexical| spelling(lexical).0));
        let Count { min, max, .. } = match self.is_textual(ty) {
            true => self.rule(ty).length,
            false => Count::ANY,
        };
        Language { patterns, min, max }
    }
}

impl Language<'_> {
    /// A few short texts of the language that do not match the pattern `unmatched`.
    ///
    /// `None` is a proof that there are none, whereas an empty list means that the search gave up.
    /// A pattern of the language that has no DFA is passed over, which only adds texts.
    pub fn search(&self, unmatched: Option<&str>) -> Option<Vec<String>> {
        if self.min > self.max || unmatched.is_some_and(|it| self.patterns.contains(&it)) {
            return None;
        }
        let mut builder = PatternSetBuilder::new(&Limits::new());
        let required: Vec<u32> = self
            .patterns
            .iter()
            .filter_map(|pattern| builder.add(&[pattern]).ok())
            .collect();
        let Ok(unmatched) = unmatched.map(|pattern| builder.add(&[pattern])).transpose() else {
            return Some(Vec::new());
        };
        let set = builder.finish();
        let dfa = |id: u32| match &set.patterns[id as usize].machine {
            Machine::Dfa(dfa) => Some((id, dfa)),
            Machine::Nfa(_) => None,
        };
        let mut machines: Vec<_> = required.into_iter().filter_map(dfa).collect();
        let required = machines.len();
        match unmatched.map(dfa) {
            Some(None) => return Some(Vec::new()),
            machine => machines.extend(machine.flatten()),
        }
        self.explore(&set, &machines, required)
    }

    /// Breadth first, so a state is first met by its shortest text and the greatest length can prune.
    fn explore(
        &self,
        set: &PatternSet,
        machines: &[(u32, &Dfa)],
        required: usize,
    ) -> Option<Vec<String>> {
        let letters = letters(set, machines);
        let start: Vec<u16> = machines.iter().map(|(_, dfa)| dfa.start()).collect();
        // Lengths from the least on are all alike.
        let mut search = ShortestFirst::<_, char>::new((start, 0));
        let mut found = Vec::new();
        let mut work = 0;
        while let Some((states, _)) = search.next_state() {
            let length = search.depth() as u64;
            let mut verdicts = machines.iter().zip(&states).enumerate();
            if length >= self.min
                && verdicts
                    .all(|(place, ((_, dfa), &state))| dfa.accepts(state) == (place < required))
            {
                found.push(search.path().collect());
            }
            work += letters.len();
            if work > BUDGET || found.len() == MAX_FOUND {
                return Some(found);
            }
            for (letter, classes) in letters.iter().filter(|_| length < self.max) {
                let steps = machines.iter().zip(&states).zip(classes);
                let next: Vec<u16> = steps
                    .map(|(((_, dfa), &state), &class)| dfa.step(state, class))
                    .collect();
                if !next[..required].contains(&Dfa::DEAD) {
                    search.reach((next, self.min.min(length + 1)), *letter);
                }
            }
        }
        (!found.is_empty()).then_some(found)
    }
}

/// One character, as plain as possible, for each combination of classes.
fn letters(set: &PatternSet, machines: &[(u32, &Dfa)]) -> Vec<(char, Vec<u32>)> {
    let ranges = set
        .partitions
        .iter()
        .flat_map(|partition| &partition.ranges);
    // The range that holds a surrogate or U+FFFE may go on past it.
    let starts: BTreeSet<u32> = ranges
        .map(|range| range.0)
        .chain([0xE000, 0x10000])
        .collect();
    let wide = starts
        .into_iter()
        .filter_map(char::from_u32)
        .filter(|start| !matches!(start, '\u{FFFE}' | '\u{FFFF}'));
    let plain = ('a'..='z')
        .chain('1'..='9')
        .chain('A'..='Z')
        .chain('!'..='~')
        .chain(" é\t\n\r".chars());
    let mut seen = HashSet::default();
    (plain.chain(wide).chain('\u{1}'..='\u{7F}'))
        .map(|letter| {
            (
                letter,
                machines
                    .iter()
                    .map(|&(id, _)| set.class(id, letter))
                    .collect::<Vec<_>>(),
            )
        })
        .filter(|(_, classes)| seen.insert(classes.clone()))
        .collect()
}
