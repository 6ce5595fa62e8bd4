//! Makes up a text that a pattern matches, by following the pattern's syntax.

use fastrand::Rng;
use xsdc_compiler::pattern::{self, Node};
use xsdc_engine::chars::{is_unprintable, is_xml_char};

use super::MAX_LENGTH;
use super::words;

pub(super) struct Pattern {
    syntax: Node,
    /// For each set of characters, the most readable of them.
    alphabets: Vec<Vec<char>>,
}

impl Pattern {
    pub fn new(source: &str) -> Option<Self> {
        let (syntax, sets) = pattern::syntax(source)?;
        let alphabets = sets.iter().map(|ranges| readable(ranges)).collect();
        Some(Self { syntax, alphabets })
    }

    /// An open repeat gets up to `stretch` rounds more than it needs. `digits` prefers digits to
    /// letters, for a type whose values are numbers or dates.
    pub fn text(&self, stretch: u64, digits: bool, random: &mut Rng) -> Option<String> {
        let mut writer = Writer {
            pattern: self,
            stretch,
            digits,
            random,
            steps_left: 2 * MAX_LENGTH,
            text: String::new(),
        };
        writer.write(&self.syntax).map(|()| writer.text)
    }
}

struct Writer<'a> {
    pattern: &'a Pattern,
    stretch: u64,
    digits: bool,
    random: &'a mut Rng,
    steps_left: u64,
    text: String,
}

impl Writer<'_> {
    fn write(&mut self, node: &Node) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        match node {
            Node::Set(set) => {
                let alphabet = &self.pattern.alphabets[*set as usize];
                let digits = alphabet.partition_point(char::is_ascii_digit);
                let letters = match (self.digits && digits > 0, self.takes_words(node)) {
                    (true, _) => &alphabet[..digits],
                    (_, true) => &alphabet[alphabet.len() - 26..],
                    _ => alphabet,
                };
                self.text.push(*self.random.choice(letters)?);
            }
            Node::Sequence(parts) => parts.iter().try_for_each(|part| self.write(part))?,
            Node::Choice(branches) => {
                let branch = self.random.choice(branches)?;
                self.write(branch)?;
            }
            Node::Repeat(inner, min, max) => self.repeat(inner, *min, max.unwrap_or(u64::MAX))?,
        }
        Some(())
    }

    fn repeat(&mut self, inner: &Node, min: u64, max: u64) -> Option<()> {
        let longest = max.min(min.saturating_add(self.stretch));
        let count = self.random.u64(min.min(longest)..=longest);
        if !self.takes_words(inner) {
            return (0..count).try_for_each(|_| self.write(inner));
        }
        let word = words::word(self.random);
        let is_fitting = self.stretch >= 3 && (min..=max).contains(&(word.len() as u64));
        if is_fitting && count <= 8 {
            self.text += word;
        } else {
            self.steps_left = self.steps_left.checked_sub(count)?;
            let more = std::iter::repeat_with(|| words::word(self.random)).flat_map(str::chars);
            self.text.extend(more.take(count as usize));
        }
        Some(())
    }

    /// Whether a node is a set that has all of `a` to `z`.
    fn takes_words(&self, node: &Node) -> bool {
        let Node::Set(set) = node else {
            return false;
        };
        let alphabet = self.pattern.alphabets[*set as usize].iter().rev();
        !self.digits && alphabet.take(26).copied().eq(('a'..='z').rev())
    }
}

/// In ascending order: the ASCII letters and digits of a set, or failing that its other printable
/// characters, or else any that XML can hold.
fn readable(ranges: &[(u32, u32)]) -> Vec<char> {
    const KEPT: usize = 62;
    let tiers: [fn(&char) -> bool; 5] = [
        char::is_ascii_alphanumeric,
        char::is_ascii_graphic,
        |&letter| letter == ' ',
        |&letter| !is_unprintable(letter),
        |_| true,
    ];
    let all = ranges.iter().flat_map(|&(first, last)| first..=last);
    let all = all.filter_map(char::from_u32).filter(|&it| is_xml_char(it));
    let first: Vec<char> = all.take(4 * KEPT).collect();
    let tier = |is_wanted| Vec::from_iter(first.iter().copied().filter(is_wanted).take(KEPT));
    let mut tiers = tiers.into_iter().map(tier);
    tiers.find(|tier| !tier.is_empty()).unwrap_or_default()
}
