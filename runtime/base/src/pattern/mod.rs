//! The syntax of `xs:pattern` facets, and their compiled form. Matching takes time in line with the text.

mod alphabet;
mod dfa;
mod nfa;
pub mod parse;
pub mod set;

pub use alphabet::{Alphabet, Partition};
pub use dfa::Dfa;
pub use nfa::{Nfa, NfaStep};

/// Every pattern of a schema.
#[derive(Debug, Clone, Default)]
pub struct PatternSet {
    /// Shared, because one that tells `\w` from the rest has some 1,600 ranges.
    pub partitions: Vec<Partition>,
    pub patterns: Vec<Pattern>,
}

/// The patterns of one step of derivation, of which a text must match one.
#[derive(Debug, Clone)]
pub struct Pattern {
    pub source: String,
    pub alphabet: Alphabet,
    pub machine: Machine,
}

#[derive(Debug, Clone)]
pub enum Machine {
    Dfa(Dfa),
    /// For patterns whose DFA would be too large.
    Nfa(Nfa),
}

/// Whether a pattern is wrapped in `^` and `$`, which are anchors in other dialects but not in XSD.
pub fn looks_anchored(source: &str) -> bool {
    let mut branches = source
        .split('|')
        .map(|branch| branch.trim_matches(['(', ')']));
    branches.clone().any(|branch| branch.starts_with('^'))
        && branches.any(|branch| branch.ends_with('$'))
}

impl PatternSet {
    /// Whether the whole of `text` matches.
    #[inline]
    pub fn matches(&self, id: u32, text: &str) -> bool {
        let pattern = &self.patterns[id as usize];
        let Machine::Dfa(dfa) = &pattern.machine else {
            return self.matches_slowly(id, Dfa::DEAD, text);
        };
        let mut state = dfa.start();
        for (place, byte) in text.bytes().enumerate() {
            let Some(&class) = pattern.alphabet.ascii.get(usize::from(byte)) else {
                return self.matches_slowly(id, state, &text[place..]);
            };
            state = dfa.step(state, class.into());
        }
        dfa.accepts(state)
    }

    /// Goes on from `state`, which only a DFA has.
    #[inline(never)]
    fn matches_slowly(&self, id: u32, state: u16, text: &str) -> bool {
        let classes = text.chars().map(|character| self.class(id, character));
        match &self.patterns[id as usize].machine {
            Machine::Dfa(dfa) => dfa.accepts(classes.fold(state, |at, class| dfa.step(at, class))),
            Machine::Nfa(nfa) => nfa.matches(classes),
        }
    }

    /// The pattern as written; alternatives are joined by `|`.
    pub fn source(&self, id: u32) -> &str {
        &self.patterns[id as usize].source
    }

    /// The class of `character`: the pattern cannot tell characters of one class apart.
    #[inline]
    pub fn class(&self, id: u32, character: char) -> u32 {
        let alphabet = &self.patterns[id as usize].alphabet;
        match alphabet.ascii.get(character as usize) {
            Some(&class) => class.into(),
            None => {
                let part = self.partitions[alphabet.partition as usize].part(character);
                alphabet.parts[part as usize]
            }
        }
    }
}
