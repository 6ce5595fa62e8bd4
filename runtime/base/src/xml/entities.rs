//! Declared entities, and the budget for expanding them.

use std::sync::Arc;

use foldhash::HashMap;

use super::bytes::end_of_plain_value;
use super::entity_values::general_entities;
use super::ill_formed;
use super::scanner::{Reference, Scan, Scanner, Stop};
use super::text_mends::TextMends;
use crate::Error;
use crate::chars::is_space;
use crate::limits::exceeded;

/// How many entities may be open at once.
const NESTING: usize = 40;
/// What each expansion costs beyond its text, so that empty entities are not free.
const OVERHEAD: usize = 16;

pub(super) enum Entity {
    Internal(Arc<str>),
    External,
    Unparsed,
}

pub(super) struct Entities {
    pub(super) declared: HashMap<String, Entity>,
    /// Whether the DOCTYPE refers to declarations in other files.
    pub(super) incomplete: bool,
    pub(super) xml_1_1: bool,
    /// The DTDs that the caller has supplied. They are read when the DOCTYPE first lacks an entity.
    pub(super) unread: Vec<Arc<str>>,
    supplied: HashMap<String, Entity>,
    pub(super) mends: TextMends,
    /// The entities being expanded, outermost first.
    open: Vec<Arc<str>>,
    limit: usize,
    spent: usize,
}

impl Entities {
    pub(super) fn new(limit: usize) -> Self {
        Self {
            declared: HashMap::default(),
            incomplete: false,
            xml_1_1: false,
            unread: Vec::new(),
            supplied: HashMap::default(),
            mends: TextMends::default(),
            open: Vec::new(),
            limit,
            spent: 0,
        }
    }

    /// Forgets all declarations, and what expanding them has cost.
    pub(super) fn restart(&mut self) {
        self.declared.clear();
        (self.spent, self.incomplete) = (0, false);
    }

    /// As in a DOCTYPE, the first declaration of a name counts.
    #[cold]
    fn read_supplied(&mut self) -> Result<(), Error> {
        for dtd in std::mem::take(&mut self.unread) {
            let all = general_entities(&dtd, self.xml_1_1);
            for (name, value) in
                all.map_err(|_| ill_formed("a supplied DTD ends in the middle of markup"))?
            {
                self.supplied
                    .entry(name)
                    .or_insert(Entity::Internal(value.into()));
            }
        }
        Ok(())
    }

    /// Passes the reference that starts at the next `&`.
    #[inline]
    pub(super) fn reference<'t>(&mut self, scanner: &mut Scanner<'t>) -> Scan<Reference<'t>> {
        let start = scanner.at;
        match scanner.reference(self.xml_1_1) {
            Err(Stop::Fault(fault)) if self.mends.are_on() && self.open.is_empty() => {
                self.mended_reference(scanner, start, fault.1)
            }
            reference => reference,
        }
    }

    #[cold]
    fn mended_reference<'t>(
        &mut self,
        scanner: &mut Scanner,
        start: usize,
        fault: Error,
    ) -> Scan<Reference<'t>> {
        let whole = &scanner.text[start..scanner.at];
        let (character, mend) = match whole
            .strip_prefix("&#")
            .and_then(|rest| rest.strip_suffix(';'))
        {
            None => {
                scanner.at = start + 1;
                ('&', "read as an ampersand")
            }
            Some(digits) => {
                let (digits, radix) = digits
                    .strip_prefix('x')
                    .map_or((digits, 10), |hex| (hex, 16));
                // Any other, such as half of a surrogate pair, may stand for real text.
                if !u32::from_str_radix(digits, radix).is_ok_and(|code| code < 0x20) {
                    return Err(Stop::at(start, fault));
                }
                (' ', "read as a space")
            }
        };
        let noted = self.mends.forgive(start, fault, mend);
        noted
            .map(|()| Reference::Character(character))
            .map_err(|fault| Stop::at(start, fault))
    }

    /// Accounts for text that the document does not spell out.
    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(bytes + OVERHEAD);
        if self.spent > self.limit {
            let what = "the DOCTYPE's declarations add too much text";
            return Err(
                exceeded("entity_expansion", self.limit, what).with_cause(crate::Cause::Expansion)
            );
        }
        Ok(())
    }

    /// Starts to expand an entity, and gives its text. Parameter entities are named `%name`.
    pub(super) fn open(&mut self, name: &str) -> Result<Arc<str>, Error> {
        let refuse = |why| Err(ill_formed(format!("the entity `{name}` {why}")));
        if !self.declared.contains_key(name) {
            self.read_supplied()?;
        }
        let text = match self.declared.get(name).or(self.supplied.get(name)) {
            Some(Entity::Internal(text)) => text.clone(),
            Some(Entity::External) => return refuse("is in another file, which is never read"),
            Some(Entity::Unparsed) => return refuse("is unparsed, so it cannot be referred to"),
            None if self.incomplete => {
                return refuse(
                    "is not declared in this file; its DTD is read only if you supply it as `entities`",
                );
            }
            None => return refuse("is not declared"),
        };
        if self.open.iter().any(|open| **open == *name) {
            return refuse("refers to itself");
        }
        if self.open.len() == NESTING {
            return Err(exceeded(
                "entity_nesting",
                NESTING,
                "entities nest too deeply",
            ));
        }
        self.spend(text.len())?;
        self.open.push(name.into());
        Ok(text)
    }

    /// Ends the innermost expansion, and gives the entity's name.
    pub(super) fn close(&mut self) -> Arc<str> {
        self.open.pop().unwrap_or_default()
    }

    /// Appends an attribute's normalised value, and passes the closing `quote`.
    pub(super) fn attribute_value(
        &mut self,
        scanner: &mut Scanner,
        quote: u8,
        out: &mut String,
    ) -> Scan<()> {
        self.expand_value(scanner, quote, out)?;
        scanner.expect(quote)
    }

    /// Appends normalised text up to `quote` or the end.
    fn expand_value(&mut self, scanner: &mut Scanner, quote: u8, out: &mut String) -> Scan<()> {
        loop {
            let end = end_of_plain_value(scanner.text.as_bytes(), scanner.at, quote);
            out.push_str(&scanner.text[scanner.at..end]);
            scanner.at = end;
            match scanner.peek().unwrap_or(quote) {
                byte if byte == quote => return Ok(()),
                b'<' => {
                    let error = ill_formed("an attribute's value holds `<`");
                    return Err(Stop::at(end, error.with_expected("`&lt;`")));
                }
                b'&' => match self.reference(scanner)? {
                    Reference::Character(character) => out.push(character),
                    Reference::Entity(name) => {
                        let text = self.open(name).map_err(|error| Stop::at(end, error))?;
                        // No document holds a zero byte, so only the entity's end stops this.
                        self.expand_value(&mut Scanner::new(&text, 0), 0, out)
                            .map_err(|stop| stop.in_entity(name, end))?;
                        self.close();
                    }
                },
                control => {
                    out.push(if is_space(control) {
                        ' '
                    } else {
                        control.into()
                    });
                    scanner.at += 1;
                }
            }
        }
    }
}
