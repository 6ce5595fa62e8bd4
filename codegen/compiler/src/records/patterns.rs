//! The records of compiled patterns, and of the ranges of characters that they share.

use foldhash::HashSet;
use xsdc_engine::pattern::{Alphabet, Machine, Nfa, NfaStep, Partition, Pattern};

use super::keys::distinct;
use super::{Text, Writer, sorted, words};

impl Writer<'_> {
    pub(super) fn patterns(&mut self) {
        let set = &self.tables.simple.patterns;
        let mut taken = HashSet::default();
        let ranges: Vec<String> = set.partitions.iter().map(distances).collect();
        let keys: Vec<String> = ranges
            .iter()
            .map(|own| distinct(checksum(own), &mut taken))
            .collect();
        for place in sorted(keys.iter().cloned().zip(0..)) {
            let (key, ranges) = (&keys[place as usize], &ranges[place as usize]);
            self.line(0, format_args!("characters {key}{ranges}"));
        }
        for place in sorted(set.patterns.iter().map(|own| own.source.clone()).zip(0..)) {
            self.pattern(&set.patterns[place as usize], &keys);
        }
    }

    fn pattern(
        &mut self,
        Pattern {
            source,
            alphabet,
            machine,
        }: &Pattern,
        partition_keys: &[String],
    ) {
        let Alphabet {
            ascii,
            partition,
            parts,
        } = alphabet;
        self.line(0, format_args!("pattern{}", Text(source)));
        let runs = ascii
            .chunk_by(u8::eq)
            .flat_map(|run| [run.len(), run[0].into()]);
        self.line(1, format_args!("ascii{}", words(runs)));
        let key = &partition_keys[*partition as usize];
        self.line(1, format_args!("others {key}{}", words(parts)));
        match machine {
            Machine::Dfa(dfa) => {
                let (classes, rows) = dfa.rows();
                self.line(1, format_args!("dfa {classes}{}", words(rows)));
            }
            Machine::Nfa(Nfa { steps, start, sets }) => {
                self.line(
                    1,
                    format_args!("nfa {start}{}", words(steps.iter().map(nfa_step))),
                );
                sets.iter()
                    .for_each(|set| self.line(1, format_args!("set{}", words(set))));
            }
        }
    }
}

/// Each range as its distance from the one before, which has fewer digits, and its part.
fn distances(Partition { ranges }: &Partition) -> String {
    let mut previous = 0;
    words(
        ranges
            .iter()
            .flat_map(|&(first, part)| [first - std::mem::replace(&mut previous, first), part]),
    )
}

/// A name for what has none. This is FNV-1a, since it must be the same on every machine.
fn checksum(text: &str) -> String {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", text.bytes().fold(0x811C_9DC5, mix))
}

fn nfa_step(step: &NfaStep) -> String {
    match step {
        NfaStep::Accept => "accept".to_owned(),
        NfaStep::Fork(first, second) => format!("fork {first} {second}"),
        NfaStep::Take(set, next) => format!("take {set} {next}"),
        NfaStep::Count(set, (min, max), next) => format!("count {set} {min} {max} {next}"),
    }
}
