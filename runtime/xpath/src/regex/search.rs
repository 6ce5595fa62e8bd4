//! Runs a program on a text.

use foldhash::HashSet;

use super::{Instruction, Match, Regex, UNSET, variants};
use crate::meter::{Meter, Outcome};

impl Regex {
    /// A measure of the work that making it took.
    pub fn size(&self) -> usize {
        self.program.len()
            + self
                .sets
                .iter()
                .map(|set| set.ranges().len())
                .sum::<usize>()
    }

    /// The first match that starts at `from` or later.
    pub fn find(&self, text: &str, from: usize, meter: &mut Meter) -> Outcome<Option<Match>> {
        let memory = meter.memory;
        meter.reserve(self.groups * 16)?;
        let slots = vec![UNSET; 2 * self.groups];
        let mut search = Search {
            regex: self,
            text,
            slots,
            pending: Vec::new(),
            tried: HashSet::default(),
        };
        let mut found = None;
        for start in (from..=text.len()).filter(|&start| text.is_char_boundary(start)) {
            if let Some(end) = search.run(start, meter)? {
                search.slots[..2].copy_from_slice(&[start, end]);
                found = Some(Match(search.slots));
                break;
            }
        }
        meter.memory = memory;
        Ok(found)
    }
}

enum Pending {
    /// An instruction, and a place in the text.
    Try(usize, usize),
    /// A slot, and what it held.
    Restore(usize, usize),
}

struct Search<'s> {
    regex: &'s Regex,
    text: &'s str,
    slots: Vec<usize>,
    pending: Vec<Pending>,
    /// Each fork with its place in the text, and the slots if they can make a difference.
    tried: HashSet<(usize, usize, Box<[usize]>)>,
}

impl Search<'_> {
    /// The end of the match that starts at `start`, if there is one.
    fn run(&mut self, start: usize, meter: &mut Meter) -> Outcome<Option<usize>> {
        self.pending.push(Pending::Try(0, start));
        while let Some(pending) = self.pending.pop() {
            match pending {
                Pending::Restore(slot, old) => self.slots[slot] = old,
                Pending::Try(next, place) => {
                    let Some(&instruction) = self.regex.program.get(next) else {
                        return Ok(Some(place));
                    };
                    let moved = self.execute(instruction, next, place, meter)?;
                    let onwards = |(jump, length)| {
                        Pending::Try(next.wrapping_add_signed(jump), place + length)
                    };
                    self.pending.extend(moved.map(onwards));
                }
            }
        }
        Ok(None)
    }

    /// How far the program and the text move on, unless the instruction fails.
    fn execute(
        &mut self,
        instruction: Instruction,
        number: usize,
        place: usize,
        meter: &mut Meter,
    ) -> Outcome<Option<(isize, usize)>> {
        meter.spend(1)?;
        let (regex, (before, rest)) = (self.regex, self.text.split_at(place));
        let passes = |holds: bool| holds.then_some((1, 0));
        Ok(match instruction {
            Instruction::Take(set) => {
                let next = rest
                    .chars()
                    .next()
                    .filter(|&next| regex.sets[set].contains(next));
                next.map(|next| (1, next.len_utf8()))
            }
            Instruction::Fork(first, second) => {
                let slots: &[usize] = if regex.refers_back { &self.slots } else { &[] };
                if !self.tried.insert((number, place, slots.into())) {
                    return Ok(None);
                }
                meter.reserve(96 + size_of_val(slots))?;
                self.pending
                    .push(Pending::Try(number.wrapping_add_signed(second), place));
                Some((first, 0))
            }
            Instruction::Jump(jump) => Some((jump, 0)),
            Instruction::Save(slot) => {
                let old = std::mem::replace(&mut self.slots[slot], place);
                self.pending.push(Pending::Restore(slot, old));
                meter.reserve(size_of::<Pending>())?;
                passes(true)
            }
            Instruction::SameAs(group) => {
                let earlier = self
                    .text
                    .get(self.slots[2 * group]..self.slots[2 * group + 1])
                    .unwrap_or("");
                meter.spend(earlier.len())?;
                let mut next = rest.chars();
                let is_same = |own, other| {
                    own == other
                        || (regex.ignores_case && variants(own, own).any(|own| own == other))
                };
                let repeats = earlier
                    .chars()
                    .all(|own| next.next().is_some_and(|other| is_same(own, other)));
                repeats.then(|| (1, rest.len() - next.as_str().len()))
            }
            Instruction::LineStart => passes(
                before.is_empty()
                    || (regex.is_multiline && before.ends_with('\n') && !rest.is_empty()),
            ),
            Instruction::LineEnd => {
                passes(rest.is_empty() || (regex.is_multiline && rest.starts_with('\n')))
            }
        })
    }
}
