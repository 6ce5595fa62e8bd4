//! The regular expressions of XML Schema Part 2, appendix F.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use super::set::CharSet;
pub const TOO_LARGE: &str = "the pattern is larger than the limit `pattern_size` allows";
const LAZY_REPEAT: &str =
    "XSD has no lazy repeats; leave out this `?`, since a pattern always matches the whole value";

/// A pattern's syntax tree. Sets are numbered within the pattern.
#[derive(Debug)]
pub enum Node {
    Set(u32),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat(Box<Node>, u64, Option<u64>),
}

/// What has a meaning after a backslash, in XSD or in the wider dialect that Xerces knows. Any other
/// character there can only stand for itself.
const MEANINGFUL_ESCAPES: &str = "cCdDiIpPsSwW123456789AbBefguvxXzZ";

/// A byte offset in the pattern, and what is wrong there.
pub type Fault = (usize, String);

/// Syntax of other dialects that XSD lacks, but that can mean only one thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Foreign {
    /// Such as `\/`, which is read as its character.
    NeedlessEscape,
    /// `(?:`, which is read as `(`.
    NonCapturingGroup,
}

/// The first use of each kind of foreign syntax in a pattern.
pub type ForeignUses = BTreeMap<Foreign, Fault>;

/// The sets of escapes met so far, by their text: looking one up in Unicode's tables is slow.
pub type Escapes = HashMap<String, Rc<CharSet>>;

/// The distinct sets of one pattern.
#[derive(Default)]
pub struct Sets<'p> {
    pub list: Vec<Rc<CharSet>>,
    numbers: HashMap<&'p str, u32>,
}

pub type OtherCases = fn(char, char) -> Vec<(u32, u32)>;

pub struct Parser<'p, 's> {
    pub is_1_1: bool,
    /// Whether `$` is a sign, as in XPath, so that `\$` stands for the character.
    pub has_anchors: bool,
    /// Where case is ignored, gives what else a range of characters stands for.
    pub other_cases: Option<OtherCases>,
    pub text: &'p str,
    pub place: usize,
    /// How many more groups or subtractions may open.
    pub depth_left: usize,
    /// How many more ranges the sets may hold.
    pub ranges_left: &'s mut usize,
    pub sets: &'s mut Sets<'p>,
    pub escapes: &'s mut Escapes,
    pub foreign: ForeignUses,
}

enum CharOrSet {
    Char(char),
    Set(Rc<CharSet>),
}

impl Parser<'_, '_> {
    /// The syntax tree, and the foreign syntax that was read as it must be meant.
    pub fn pattern(mut self) -> Result<(Node, ForeignUses), Fault> {
        let node = self.branches()?;
        match self.peek() {
            None => Ok((node, self.foreign)),
            Some(_) => self.fail("this `)` closes nothing; write `\\)` for the character"),
        }
    }

    fn branches(&mut self) -> Result<Node, Fault> {
        let mut branches = vec![self.branch()?];
        while self.eat("|") {
            branches.push(self.branch()?);
        }
        Ok(only_or(branches, Node::Choice))
    }

    fn branch(&mut self) -> Result<Node, Fault> {
        let mut pieces = Vec::new();
        while let Some(next) = self.peek().filter(|next| !matches!(next, '|' | ')')) {
            let atom = self.atom(next)?;
            pieces.push(match self.quantifier()? {
                Some(_) if self.peek() == Some('?') => return self.fail(LAZY_REPEAT),
                Some((min, max)) => Node::Repeat(Box::new(atom), min, max),
                None => atom,
            });
        }
        Ok(only_or(pieces, Node::Sequence))
    }

    pub fn atom(&mut self, first: char) -> Result<Node, Fault> {
        let start = self.place;
        self.place += first.len_utf8();
        let set = match first {
            '(' => {
                self.group_prefix(start)?;
                let inner = self.nested(Self::branches)?;
                return self.expect(")").map(|()| inner);
            }
            '?' | '*' | '+' | '{' => {
                let advice = format!("write `\\{first}` for the character");
                return Err((start, format!("`{first}` has nothing to repeat; {advice}")));
            }
            ']' | '}' => return Err((start, format!("write `\\{first}` for a `{first}`"))),
            '[' => Rc::new(self.class()?),
            '.' => Rc::new(CharSet::wildcard()),
            '\\' => match self.escape()? {
                CharOrSet::Char(character) => {
                    Rc::new(CharSet::new(self.range(character, character)))
                }
                CharOrSet::Set(set) => set,
            },
            _ => Rc::new(CharSet::new(self.range(first, first))),
        };
        let written = &self.text[start..self.place];
        let fresh = self.sets.list.len() as u32;
        let number = *self.sets.numbers.entry(written).or_insert(fresh);
        if number == fresh {
            self.spend(&set)?;
            self.sets.list.push(set);
        }
        Ok(Node::Set(number))
    }

    /// Reads the `?` with which other dialects give the group at `start` a special meaning.
    fn group_prefix(&mut self, start: usize) -> Result<(), Fault> {
        if self.eat("?:") {
            let message = "XSD has no non-capturing group `(?:`; a plain `(` means the same";
            let fault = || (start, message.to_owned());
            self.foreign
                .entry(Foreign::NonCapturingGroup)
                .or_insert_with(fault);
            return Ok(());
        }
        let construct = match self.rest().as_bytes() {
            [b'?', b'=' | b'!', ..] => "lookahead, such as `(?=` or `(?!`",
            [b'?', b'<', b'=' | b'!', ..] => "lookbehind, such as `(?<=` or `(?<!`",
            [b'?', b'<' | b'P', ..] => "named groups; write a plain `(`",
            [b'?', ..] => "flags or special groups that begin with `(?`, such as `(?i)`",
            _ => return Ok(()),
        };
        Err((start, format!("XSD has no {construct}")))
    }

    pub fn quantifier(&mut self) -> Result<Option<(u64, Option<u64>)>, Fault> {
        for (sign, min, max) in [("?", 0, Some(1)), ("*", 0, None), ("+", 1, None)] {
            if self.eat(sign) {
                return Ok(Some((min, max)));
            }
        }
        let start = self.place;
        if !self.eat("{") {
            return Ok(None);
        }
        let Some(min) = self.number() else {
            return self.fail("expected a number");
        };
        let max = if self.eat(",") {
            self.number()
        } else {
            Some(min)
        };
        self.expect("}")?;
        if max.is_some_and(|max| max < min) {
            return Err((start, "the least count is above the greatest".into()));
        }
        Ok(Some((min, max)))
    }

    /// No text is as long as the largest number, so larger ones mean the same.
    fn number(&mut self) -> Option<u64> {
        let rest = self.rest();
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = rest[..length].parse().unwrap_or(u64::MAX);
        self.place += length;
        (length > 0).then_some(number)
    }

    /// Reads a class after its `[`.
    fn class(&mut self) -> Result<CharSet, Fault> {
        let negated = self.eat("^");
        let mut ranges = Vec::new();
        let start = self.place;
        loop {
            self.class_member(self.place == start, &mut ranges)?;
            if self.rest().starts_with(']') || self.rest().starts_with("-[") {
                break;
            }
        }
        let mut set = CharSet::new(ranges);
        if negated {
            set = set.complement();
        }
        if self.eat("-[") {
            set = set.without(&self.nested(Self::class)?);
        }
        self.expect("]").map(|()| set)
    }

    fn class_member(&mut self, opens: bool, ranges: &mut Vec<(u32, u32)>) -> Result<(), Fault> {
        let start = self.place;
        // XSD 1.1 also takes a `-` for itself after a range or an escape such as `\d`.
        let is_plain_dash = self.peek() == Some('-') && (opens || self.is_1_1);
        if self.at_last_dash() || is_plain_dash {
            self.place += 1;
            if self.peek() == Some('-') && !self.at_last_dash() && !self.rest().starts_with("-[") {
                return self
                    .fail("write `\\-` for a `-` that is neither first nor last in a class");
            }
            ranges.push(('-'.into(), '-'.into()));
            return Ok(());
        }
        let first = match self.class_item()? {
            CharOrSet::Char(first) => first,
            CharOrSet::Set(set) => {
                ranges.extend(set.ranges());
                return self.spend(&set);
            }
        };
        let mut last = first;
        if !self.at_last_dash() && !self.rest().starts_with("-[") && self.eat("-") {
            last = match self.class_item()? {
                CharOrSet::Char(last) if first <= last => last,
                CharOrSet::Char(_) => return Err((start, "this range runs backwards".into())),
                CharOrSet::Set(_) => {
                    return Err((start, "a range must end in one character".into()));
                }
            };
        }
        ranges.extend(self.range(first, last));
        Ok(())
    }

    fn range(&self, first: char, last: char) -> Vec<(u32, u32)> {
        let mut ranges = self
            .other_cases
            .map_or_else(Vec::new, |others| others(first, last));
        ranges.push((first.into(), last.into()));
        ranges
    }

    /// Whether the next character is a `-` that ends a group, and so stands for itself.
    fn at_last_dash(&self) -> bool {
        self.rest().starts_with("-]") || self.rest().starts_with("--[")
    }

    fn class_item(&mut self) -> Result<CharOrSet, Fault> {
        match self.peek() {
            None => self.fail("expected `]`"),
            Some('-') => {
                self.fail("write `\\-` for a `-` that is neither first nor last in a class")
            }
            Some('[') => self.fail("write `\\[` for a `[`"),
            Some(']') => self.fail("a class cannot be empty; write `\\]` for a `]`"),
            Some('\\') => {
                self.place += 1;
                self.escape()
            }
            Some(character) => {
                self.place += character.len_utf8();
                Ok(CharOrSet::Char(character))
            }
        }
    }

    /// Reads an escape after its backslash.
    fn escape(&mut self) -> Result<CharOrSet, Fault> {
        let start = self.place - 1;
        let Some(letter) = self.peek() else {
            return self.fail("expected a character after the backslash");
        };
        self.place += letter.len_utf8();
        match letter {
            'n' => return Ok(CharOrSet::Char('\n')),
            'r' => return Ok(CharOrSet::Char('\r')),
            't' => return Ok(CharOrSet::Char('\t')),
            _ if r"\|.?*+(){}-[]^".contains(letter) => return Ok(CharOrSet::Char(letter)),
            '$' if self.has_anchors => return Ok(CharOrSet::Char(letter)),
            _ if !MEANINGFUL_ESCAPES.contains(letter) => {
                let fault = || (start, format!("XSD has no escape `\\{letter}`"));
                self.foreign
                    .entry(Foreign::NeedlessEscape)
                    .or_insert_with(fault);
                return Ok(CharOrSet::Char(letter));
            }
            'p' | 'P' => {
                self.expect("{")?;
                self.place += self.rest().find('}').unwrap_or(self.rest().len());
                self.expect("}")?;
            }
            _ => {}
        }
        let written = &self.text[start..self.place];
        if let Some(set) = self.escapes.get(written) {
            return Ok(CharOrSet::Set(set.clone()));
        }
        let set =
            Rc::new(escaped_set(letter, written, self.is_1_1).map_err(|message| (start, message))?);
        self.escapes.insert(written.to_owned(), set.clone());
        Ok(CharOrSet::Set(set))
    }

    fn nested<T>(&mut self, read: fn(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        if self.depth_left == 0 {
            return self.fail("the pattern nests deeper than the limit `schema_depth`");
        }
        self.depth_left -= 1;
        let inner = read(self);
        self.depth_left += 1;
        inner
    }

    fn spend(&mut self, set: &CharSet) -> Result<(), Fault> {
        match self.ranges_left.checked_sub(set.ranges().len()) {
            Some(left) => *self.ranges_left = left,
            None => return self.fail(TOO_LARGE),
        }
        Ok(())
    }

    fn rest(&self) -> &str {
        &self.text[self.place..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn eat(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign);
        if found {
            self.place += sign.len();
        }
        found
    }

    fn expect(&mut self, sign: &str) -> Result<(), Fault> {
        match self.eat(sign) {
            true => Ok(()),
            false => self.fail(&format!("expected `{sign}`")),
        }
    }

    fn fail<T>(&self, message: &str) -> Result<T, Fault> {
        Err((self.place, message.to_owned()))
    }
}

fn escaped_set(letter: char, written: &str, is_1_1: bool) -> Result<CharSet, String> {
    let set = match letter.to_ascii_lowercase() {
        'p' => {
            let name = &written[3..written.len() - 1];
            let set = CharSet::property(name);
            // In XSD 1.1 an unknown block, and its complement too, holds every character.
            if set.is_none() && is_1_1 && is_block_name(name) {
                return Ok(CharSet::default().complement());
            }
            set.ok_or_else(|| {
                format!("`{name}` is neither a Unicode category nor `Is` and a block")
            })
        }
        lower => CharSet::escape(lower).ok_or_else(|| format!("XSD has no escape `{written}`")),
    }?;
    Ok(if letter.is_ascii_uppercase() {
        set.complement()
    } else {
        set
    })
}

fn is_block_name(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    name.strip_prefix("Is")
        .is_some_and(|block| !block.is_empty() && block.bytes().all(is_allowed))
}

pub fn only_or(mut nodes: Vec<Node>, wrap: fn(Vec<Node>) -> Node) -> Node {
    match nodes.len() {
        1 => nodes.swap_remove(0),
        _ => wrap(nodes),
    }
}
