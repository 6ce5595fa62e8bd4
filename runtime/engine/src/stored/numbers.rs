//! Format 1, which version 0.1.0 wrote. It is frozen: change this only to fill in new fields.
//!
//! Numbers are decimal and end in a space. A text or list begins with its length, an optional value
//! with 0 or 1, and a choice with the number of its case. Components refer to one another by place.

use std::str::FromStr;

use super::Stored;
use crate::identity::{self, Field, IdentityTable, Kind, NameTest, PathStep};
use crate::pattern::{Alphabet, Dfa, Machine, Nfa, NfaStep, Partition, Pattern, PatternSet};
use crate::simple::{
    Bound, Count, Enumeration, Lexical, Reference, Rule, Shape, SimpleTable, Spacing,
};
use crate::tables::{
    AttributeUse, Constraint, Content, Element, Methods, Model, Particle, Process, Tables, Term,
    Type, Wildcard,
};

pub fn read_numbers(text: &str) -> Option<Stored> {
    let input = &mut Input(text);
    let tables = Tables {
        simple: input.simple_table()?,
        identity: IdentityTable::new(
            input.list(Input::identity_constraint)?,
            input.list(Input::path_step)?,
            input.list(|input| Some((input.number()?, input.numbers()?)))?,
        ),
        namespaces: input.list(Input::text)?,
        names: input.list(|input| Some((input.number()?, input.text()?.into())))?,
        elements: input.list(Input::element)?,
        types: input.list(Input::r#type)?,
        global_attributes: input.list(Input::attribute)?,
        wildcards: input.list(Input::wildcard)?,
        hints: input.list(|input| Some((input.number()?, input.text()?)))?,
        ..Tables::default()
    };
    Some(Stored {
        tables: tables.indexed(),
        prefixes: input.text_pairs()?,
        has_unqualified: input.flag()?,
    })
}

struct Input<'t>(&'t str);

impl Input<'_> {
    fn number<T: FromStr>(&mut self) -> Option<T> {
        let end = self.0.bytes().position(|byte| byte == b' ')?;
        let number = self.0[..end].parse().ok();
        self.0 = &self.0[end + 1..];
        number
    }

    fn flag(&mut self) -> Option<bool> {
        Some(self.number::<u8>()? != 0)
    }

    fn text(&mut self) -> Option<String> {
        let length = self.number()?;
        let (text, rest) = self.0.split_at_checked(length)?;
        self.0 = rest.strip_prefix(' ')?;
        Some(text.to_owned())
    }

    fn one_of<T: Copy>(&mut self, cases: &[T]) -> Option<T> {
        cases.get(self.number::<usize>()?).copied()
    }

    fn optional<T>(&mut self, read: fn(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if self.flag()? {
            read(self).map(Some)
        } else {
            Some(None)
        }
    }

    fn list<T>(&mut self, read: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        for _ in 0..self.number::<usize>()? {
            items.push(read(self)?);
        }
        Some(items)
    }

    fn numbers(&mut self) -> Option<Vec<u32>> {
        self.list(Self::number)
    }

    fn text_pairs(&mut self) -> Option<Vec<(String, String)>> {
        self.list(|input| Some((input.text()?, input.text()?)))
    }

    fn simple_table(&mut self) -> Option<SimpleTable> {
        Some(SimpleTable {
            assertions: Vec::new(),
            xsd_1_1: false,
            rules: self.list(Self::rule)?,
            unions: self.list(Self::numbers)?,
            bounds: self.list(|input| {
                Bound::new(input.one_of(Lexical::ALL)?, &input.text()?, input.flag()?)
            })?,
            enumerations: self.list(|input| {
                Some(Enumeration::new(
                    input.list(Self::text)?,
                    input.list(Self::text)?,
                ))
            })?,
            pattern_steps: self
                .list(|input| Some((input.number()?, input.optional(Self::number)?)))?,
            patterns: PatternSet {
                partitions: self.list(|input| {
                    Partition::from_distances(
                        input.list(|input| Some((input.number()?, input.number()?)))?,
                    )
                })?,
                patterns: self.list(Self::pattern)?,
            },
        })
    }

    /// A bit for each field that is not at its default, and then those fields.
    fn rule(&mut self) -> Option<Rule> {
        use Reference::{Entity, Id, IdRef};
        use Spacing::{Collapse, Preserve, Replace, Trim};

        let (bits, mut rule) = (self.number::<u32>()?, Rule::default());
        for field in (0..u32::BITS).filter(|field| bits >> field & 1 == 1) {
            match field {
                0 => rule.name = self.text()?,
                1 => rule.shape = self.shape()?,
                2 => rule.spacing = self.one_of(&[Preserve, Replace, Collapse, Trim])?,
                3 => {
                    rule.length = Count {
                        min: self.number()?,
                        max: self.number::<u64>()?.wrapping_sub(1),
                        exact: self.flag()?,
                    }
                }
                4 => rule.lower = self.optional(Self::number)?,
                5 => rule.upper = self.optional(Self::number)?,
                6 => rule.pattern_step = self.optional(Self::number)?,
                7 => rule.enumeration = self.optional(Self::number)?,
                8 => rule.total_digits = self.optional(Self::number)?,
                9 => rule.fraction_digits = self.optional(Self::number)?,
                10 => rule.reference = self.optional(|input| input.one_of(&[Id, IdRef, Entity]))?,
                11 => rule.has_references = self.flag()?,
                12 => rule.uses_prefixes = self.flag()?,
                _ => return None,
            }
        }
        Some(rule)
    }

    fn shape(&mut self) -> Option<Shape> {
        match self.number::<u8>()? {
            0 => self.one_of(Lexical::ALL).map(Shape::Atomic),
            1 => self.number().map(Shape::List),
            _ => self.number().map(Shape::Union),
        }
    }

    fn pattern(&mut self) -> Option<Pattern> {
        let source = self.text()?;
        let runs = self.list(|input| Some((input.number()?, input.number()?)))?;
        let alphabet = Alphabet::from_runs(runs, self.number()?, self.numbers()?)?;
        let machine = match self.flag()? {
            false => Machine::Dfa(Dfa::new(self.number()?, &self.list(Self::number)?)?),
            true => Machine::Nfa(Nfa {
                steps: self.list(Self::nfa_step)?,
                start: self.number()?,
                sets: self.list(Self::numbers)?,
            }),
        };
        Some(Pattern {
            source,
            alphabet,
            machine,
        })
    }

    fn nfa_step(&mut self) -> Option<NfaStep> {
        Some(match self.number::<u8>()? {
            0 => NfaStep::Accept,
            1 => NfaStep::Fork(self.number()?, self.number()?),
            2 => NfaStep::Take(self.number()?, self.number()?),
            _ => NfaStep::Count(
                self.number()?,
                (self.number()?, self.number()?),
                self.number()?,
            ),
        })
    }

    fn identity_constraint(&mut self) -> Option<identity::Constraint> {
        Some(identity::Constraint {
            name: self.text()?,
            kind: match self.number::<u8>()? {
                0 => Kind::Unique,
                1 => Kind::Key,
                _ => Kind::KeyRef(self.number()?),
            },
            selector: self.numbers()?,
            fields: self.list(|input| {
                let (source, paths) = (input.text()?, input.numbers()?);
                Some(Field { source, paths })
            })?,
        })
    }

    fn path_step(&mut self) -> Option<PathStep> {
        let case = match self.number::<u8>()? {
            0 => return Some(PathStep::Descend),
            1 => PathStep::Child,
            2 => PathStep::Attribute,
            _ => return Some(PathStep::Element),
        };
        let (namespace, local) = (self.optional(Self::text)?, self.optional(Self::text)?);
        Some(case(NameTest { namespace, local }))
    }

    fn methods(&mut self) -> Option<Methods> {
        let bits: u8 = self.number()?;
        Some(Methods::new(bits & 1 != 0, bits & 2 != 0))
    }

    fn value_constraint(&mut self) -> Option<Box<Constraint>> {
        Some(Box::new(Constraint {
            fixed: self.flag()?,
            text: self.text()?,
            namespaces: self.text_pairs()?,
        }))
    }

    fn element(&mut self) -> Option<Element> {
        Some(Element {
            alternatives: Vec::new(),
            name: self.number()?,
            r#type: self.number()?,
            global: self.flag()?,
            nillable: self.flag()?,
            r#abstract: self.flag()?,
            block: self.methods()?,
            constraint: self.optional(Self::value_constraint)?,
            head: self.optional(Self::number)?,
            other_heads: Vec::new(),
            substitutes: self.numbers()?,
        })
    }

    fn r#type(&mut self) -> Option<Type> {
        Some(Type {
            name: self.optional(Self::number)?,
            base: self.number()?,
            method: self.methods()?,
            block: self.methods()?,
            r#abstract: self.flag()?,
            // The members of a union come first, which its rule lists too.
            content: self.numbers().and_then(|_| self.content())?,
            model: Model {
                particles: self.list(Self::particle)?,
                ..Model::default()
            },
            attributes: self.list(Self::attribute)?,
            attribute_wildcard: self.optional(Self::number)?,
            ..Type::default()
        })
    }

    fn content(&mut self) -> Option<Content> {
        Some(match self.number::<u8>()? {
            0 => Content::Empty,
            1 => Content::Value(self.number()?),
            2 => Content::Elements,
            _ => Content::Mixed,
        })
    }

    fn particle(&mut self) -> Option<Particle> {
        let terms = [
            Term::Element,
            Term::Wildcard,
            Term::Sequence,
            Term::Choice,
            Term::All,
        ];
        Some(Particle {
            min: self.number()?,
            max: self.number()?,
            term: self.one_of(&terms)?(self.number()?),
        })
    }

    fn attribute(&mut self) -> Option<AttributeUse> {
        Some(AttributeUse {
            inheritable: false,
            name: self.number()?,
            r#type: self.number()?,
            required: self.flag()?,
            constraint: self.optional(Self::value_constraint)?,
        })
    }

    fn wildcard(&mut self) -> Option<Wildcard> {
        Some(Wildcard {
            negated: self.flag()?,
            namespaces: self.numbers()?,
            process: self.one_of(&[Process::Skip, Process::Lax, Process::Strict])?,
            excluded: Default::default(),
        })
    }
}
