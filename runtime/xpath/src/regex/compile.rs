//! Turns a pattern into a program.

use std::rc::Rc;

use super::{Instruction, Regex, variants};
use crate::meter::{Outcome, fail};
use crate::pattern::parse::{Escapes, Fault, ForeignUses, OtherCases, Parser, Sets};
use crate::pattern::set::CharSet;

/// The most instructions, with counted repeats written out.
const LONGEST: usize = 100_000;
const DEEPEST: usize = 64;

struct Compiler<'c> {
    rest: &'c str,
    regex: Regex,
    dot_takes_all: bool,
    /// Whether `(?:` opens a group without a number, as in XPath 3.0.
    has_plain_groups: bool,
    open_groups: Vec<usize>,
    ranges_left: usize,
    escapes: Escapes,
}

type Compiled = Result<Vec<Instruction>, String>;

/// For the flag `x`, which keeps white space only in classes.
fn without_spaces(pattern: &str) -> String {
    let (mut depth, mut is_escaped) = (0, false);
    let is_kept = |character: &char| {
        match character {
            ' ' | '\t' | '\n' | '\r' if depth <= 0 => return false,
            '[' if !is_escaped => depth += 1,
            ']' if !is_escaped => depth -= 1,
            _ => {}
        }
        is_escaped = !is_escaped && *character == '\\';
        true
    };
    pattern.chars().filter(is_kept).collect()
}

impl Compiler<'_> {
    fn eat(&mut self, sign: char) -> bool {
        self.rest
            .strip_prefix(sign)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    /// Reads a part that is written as in XSD. Gives it with the set of characters in it, if any.
    fn read<T>(
        &mut self,
        part: impl FnOnce(&mut Parser) -> Result<T, Fault>,
    ) -> Result<(T, CharSet), String> {
        let mut sets = Sets::default();
        let mut parser = Parser {
            is_1_1: true,
            has_anchors: true,
            other_cases: self.regex.ignores_case.then_some(other_cases as OtherCases),
            text: self.rest,
            place: 0,
            depth_left: DEEPEST,
            ranges_left: &mut self.ranges_left,
            sets: &mut sets,
            escapes: &mut self.escapes,
            foreign: ForeignUses::new(),
        };
        let read = part(&mut parser).map_err(|(_, message)| message)?;
        if let Some((_, message)) = parser.foreign.into_values().next() {
            return Err(message);
        }
        self.rest = &self.rest[parser.place..];
        Ok((
            read,
            sets.list.pop().map(Rc::unwrap_or_clone).unwrap_or_default(),
        ))
    }

    fn branches(&mut self) -> Compiled {
        let (mut code, mut exits) = (Vec::new(), Vec::new());
        loop {
            let mut branch = Vec::new();
            while let Some(first) = self
                .rest
                .chars()
                .next()
                .filter(|first| !matches!(first, '|' | ')'))
            {
                let atom = self.atom(first)?;
                branch.extend(self.repeated(atom)?);
                within_limit(code.len() + branch.len())?;
            }
            if !self.eat('|') {
                code.extend(branch);
                break;
            }
            code.push(Instruction::Fork(1, branch.len() as isize + 2));
            code.extend(branch);
            exits.push(code.len());
            code.push(Instruction::Jump(0));
        }
        for exit in exits {
            code[exit] = Instruction::Jump((code.len() - exit) as isize);
        }
        Ok(code)
    }

    fn atom(&mut self, first: char) -> Compiled {
        Ok(vec![match self.rest.as_bytes() {
            [b'(', ..] => return self.group(),
            [b'\\', b'1'..=b'9', ..] => self.back_reference()?,
            _ if self.eat('^') => Instruction::LineStart,
            _ if self.eat('$') => Instruction::LineEnd,
            _ => {
                let set = match self.dot_takes_all && self.eat('.') {
                    true => CharSet::default().complement(),
                    false => self.read(|parser| parser.atom(first))?.1,
                };
                self.regex.sets.push(set);
                Instruction::Take(self.regex.sets.len() - 1)
            }
        }])
    }

    fn group(&mut self) -> Compiled {
        if self.open_groups.len() == DEEPEST {
            return Err(format!("its groups nest more than {DEEPEST} deep"));
        }
        let plain = self
            .rest
            .strip_prefix("(?:")
            .filter(|_| self.has_plain_groups);
        let number = if plain.is_some() {
            0
        } else {
            self.regex.groups
        };
        self.regex.groups += usize::from(plain.is_none());
        self.open_groups.push(number);
        self.rest = plain.unwrap_or(&self.rest[1..]);
        let inner = self.branches()?;
        self.open_groups.pop();
        match self.eat(')') {
            true if plain.is_some() => Ok(inner),
            true => Ok([
                &[Instruction::Save(2 * number)],
                &*inner,
                &[Instruction::Save(2 * number + 1)],
            ]
            .concat()),
            false => Err("expected `)`".to_owned()),
        }
    }

    fn back_reference(&mut self) -> Result<Instruction, String> {
        let (number, length) = group_number(&self.rest[1..], self.regex.groups);
        (self.rest, self.regex.refers_back) = (&self.rest[1 + length..], true);
        match number < self.regex.groups && !self.open_groups.contains(&number) {
            true => Ok(Instruction::SameAs(number)),
            false => Err(format!("`\\{number}` refers to no group that has ended")),
        }
    }

    fn repeated(&mut self, atom: Vec<Instruction>) -> Compiled {
        let Some((min, max)) = self.read(|parser| parser.quantifier())?.0 else {
            return Ok(atom);
        };
        let copies = usize::try_from(max.unwrap_or(min.saturating_add(1))).unwrap_or(usize::MAX);
        within_limit(copies.saturating_mul(atom.len() + 1))?;
        let is_reluctant = self.eat('?');
        let fork = |past| {
            if is_reluctant {
                Instruction::Fork(past, 1)
            } else {
                Instruction::Fork(1, past)
            }
        };
        let (mut code, length) = (atom.repeat(min as usize), atom.len() as isize + 1);
        for left in (1..=(copies - min as usize) as isize).rev() {
            code.push(fork(left * length + isize::from(max.is_none())));
            code.extend(&atom);
        }
        code.extend(max.is_none().then_some(Instruction::Jump(-length)));
        Ok(code)
    }
}

/// The other cases of the letters in a range.
fn other_cases(first: char, last: char) -> Vec<(u32, u32)> {
    let all = variants(first, last);
    let others = all.filter(|other| !(first..=last).contains(other));
    others.map(|other| (other.into(), other.into())).collect()
}

fn within_limit(size: usize) -> Result<(), String> {
    match size > LONGEST {
        true => Err(format!(
            "with its repeats written out it has more than {LONGEST} parts"
        )),
        false => Ok(()),
    }
}

/// The number of a group at the start of `text`, and its length. A further digit belongs to it only
/// if there is such a group.
pub(crate) fn group_number(text: &str, groups: usize) -> (usize, usize) {
    let (mut number, mut length) = (0, 0);
    for digit in text.chars().map_while(|character| character.to_digit(10)) {
        let longer = number * 10 + digit as usize;
        if length > 0 && longer >= groups {
            break;
        }
        (number, length) = (longer, length + 1);
    }
    (number, length)
}

impl Regex {
    pub fn new(pattern: &str, flags: &str, has_plain_groups: bool) -> Outcome<Self> {
        if let Some(flag) = flags.chars().find(|flag| !"smix".contains(*flag)) {
            return fail(
                "FORX0001",
                format!("a regular expression has no flag `{flag}`"),
            );
        }
        let pattern = if flags.contains('x') {
            without_spaces(pattern)
        } else {
            pattern.to_owned()
        };
        let regex = Self {
            program: Vec::new(),
            sets: Vec::new(),
            groups: 1,
            refers_back: false,
            ignores_case: flags.contains('i'),
            is_multiline: flags.contains('m'),
        };
        let dot_takes_all = flags.contains('s');
        let mut compiler = Compiler {
            rest: &pattern,
            regex,
            dot_takes_all,
            has_plain_groups,
            open_groups: Vec::new(),
            ranges_left: 8 * LONGEST,
            escapes: Escapes::default(),
        };
        let problem = match compiler.branches() {
            Ok(program) if compiler.rest.is_empty() => {
                return Ok(Self {
                    program,
                    ..compiler.regex
                });
            }
            Ok(_) => "a `)` closes nothing".to_owned(),
            Err(problem) => problem,
        };
        fail(
            "FORX0002",
            format!("the regular expression is not valid: {problem}"),
        )
    }
}
