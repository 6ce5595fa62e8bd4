//! The records of compiled patterns. The key of a pattern is its own text.

use super::lines::Record;
use super::{Linker, append};
use crate::pattern::{Alphabet, Dfa, Machine, Nfa, NfaStep, Partition, Pattern};

impl<'t> Linker<'_, 't> {
    pub(super) fn partition(&mut self, mut record: Record<'_, 't>) -> Option<()> {
        let key = record.word()?;
        let ranges = record.all(|record| Some((record.number()?, record.number()?)))?;
        let partitions = &mut self.tables.simple.patterns.partitions;
        self.partitions
            .insert(key, append(partitions, Partition::from_distances(ranges)?));
        Some(())
    }

    /// Its parts give the classes of ASCII characters, those of the others, and the automaton.
    pub(super) fn pattern(&mut self, record: Record<'_, 't>) -> Option<()> {
        let mut parts = record.parts();
        let (mut ascii, mut others, mut machine) = (parts.next()?, parts.next()?, parts.next()?);
        let alphabet = Alphabet::from_runs(
            ascii.all(|run| Some((run.number()?, run.number()?)))?,
            *self.partitions.get(others.word()?)?,
            others.all(Record::number)?,
        )?;
        let machine = match machine.keyword {
            "dfa" => Machine::Dfa(Dfa::new(machine.number()?, &machine.all(Record::number)?)?),
            _ => Machine::Nfa(Nfa {
                start: machine.number()?,
                steps: machine.all(nfa_step)?,
                sets: parts
                    .map(|mut set| set.all(Record::number))
                    .collect::<Option<_>>()?,
            }),
        };
        let pattern = Pattern {
            source: record.text()?,
            alphabet,
            machine,
        };
        let id = append(&mut self.tables.simple.patterns.patterns, pattern);
        self.patterns.insert(record.rest, id);
        Some(())
    }
}

fn nfa_step(line: &mut Record) -> Option<NfaStep> {
    Some(match line.word()? {
        "accept" => NfaStep::Accept,
        "fork" => NfaStep::Fork(line.number()?, line.number()?),
        "take" => NfaStep::Take(line.number()?, line.number()?),
        _ => NfaStep::Count(
            line.number()?,
            (line.number()?, line.number()?),
            line.number()?,
        ),
    })
}
