//! The records of complex types, elements and attributes.

use super::lines::Record;
use super::{Linker, append};
use crate::condition::{Assertions, Condition};
use crate::tables::{
    Alternative, AttributeUse, Constraint, Content, Element, Excluded, Methods, OpenContent,
    Particle, Process, Term, Type, UNBOUNDED, Wildcard,
};

impl<'t> Linker<'_, 't> {
    pub(super) fn complex_type(
        &mut self,
        id: u32,
        mut ty: Type,
        record: Record<'_, 't>,
    ) -> Option<Type> {
        let mut assertions = Vec::new();
        for mut part in record.parts() {
            match part.keyword {
                "assert" => assertions.push(condition(part)?),
                "abstract" => ty.r#abstract = true,
                "block" => ty.block = methods(part),
                "attribute" => ty.attributes.push(self.attribute(&mut part)?),
                "anyAttribute" => ty.attribute_wildcard = Some(self.wildcard(&mut part)?),
                "text" => ty.content = Content::Value(self.type_id(&mut part)?),
                "elements" | "mixed" => {
                    let is_mixed = part.keyword == "mixed";
                    ty.content = if is_mixed {
                        Content::Mixed
                    } else {
                        Content::Elements
                    };
                    self.particles(part, &mut ty.model.particles)?;
                }
                "interleave" | "suffix" => {
                    let (is_suffix, wildcard) =
                        (part.keyword == "suffix", self.wildcard(&mut part)?);
                    ty.model.open = Some(OpenContent {
                        is_suffix,
                        wildcard,
                    });
                }
                "hint" => self.tables.hints.push((id, part.text()?)),
                _ => return None,
            }
        }
        if self.tables.is_1_1() {
            self.read_type(ty.base)?;
            let inherited = self.tables.r#type(ty.base).assertions.as_deref();
            ty.assertions = Assertions::new(inherited, assertions).map(Box::new);
        }
        Some(ty)
    }

    /// Appends the particles below `parent` in preorder, and counts those directly below it.
    fn particles(&mut self, parent: Record<'_, 't>, all: &mut Vec<Particle>) -> Option<u32> {
        let mut count = 0;
        for mut record in parent.parts() {
            let place = all.len();
            all.push(Particle {
                min: 1,
                max: 1,
                term: Term::Sequence(0),
            });
            all[place].term = match record.keyword {
                "ref" => Term::Element(*self.keys.elements.get(record.word()?)?),
                "element" => Term::Element(self.local_element(&mut record)?),
                "any" => Term::Wildcard(self.wildcard(&mut record)?),
                "sequence" => Term::Sequence(self.particles(record, all)?),
                "choice" => Term::Choice(self.particles(record, all)?),
                "all" => Term::All(self.particles(record, all)?),
                _ => return None,
            };
            if !record.rest.is_empty() {
                all[place].min = record.number()?;
                all[place].max = match record.rest {
                    "unbounded" => UNBOUNDED,
                    _ => record.number()?,
                };
            }
            count += 1;
        }
        Some(count)
    }

    pub(super) fn global_element(&mut self, mut record: Record<'_, 't>) -> Option<()> {
        let id = *self.keys.elements.get(record.clone().word()?)?;
        let element = self.element(id, &mut record)?;
        self.tables.elements[id as usize] = Element {
            global: true,
            ..element
        };
        Some(())
    }

    fn local_element(&mut self, record: &mut Record<'_, 't>) -> Option<u32> {
        let next = self.tables.elements.len() as u32;
        let element = self.element(next, record)?;
        let id = match record.has_parts() {
            true => next,
            false => *self
                .plain_elements
                .entry((element.name, element.r#type))
                .or_insert(next),
        };
        if id == next {
            self.tables.elements.push(element);
        }
        Some(id)
    }

    fn element(&mut self, id: u32, record: &mut Record<'_, 't>) -> Option<Element> {
        let mut element = Element {
            name: self.name(record.word()?)?,
            r#type: self.type_id(record)?,
            ..Element::default()
        };
        for mut part in record.parts() {
            let global = self.keys.elements.get(part.rest).copied();
            match part.keyword {
                "nillable" => element.nillable = true,
                "abstract" => element.r#abstract = true,
                "block" => element.block = methods(part),
                "default" | "fixed" => element.constraint = Some(value_constraint(part)?),
                "alternative" => {
                    let (r#type, test) = (self.type_id(&mut part)?, part.parts().next());
                    element.alternatives.push(Alternative {
                        r#type,
                        test: test.and_then(condition),
                    });
                }
                "head" => element.head = Some(global?),
                "under" => element.other_heads.push(global?),
                "substitute" => element.substitutes.push(global?),
                "constraints" => {
                    let own = part.all(|part| self.constraints.get(part.word()?).copied())?;
                    self.scopes.push((id, own));
                }
                _ => return None,
            }
        }
        element.substitutes.sort_unstable();
        Some(element)
    }

    pub(super) fn attribute(&mut self, record: &mut Record<'_, 't>) -> Option<AttributeUse> {
        Some(AttributeUse {
            name: self.name(record.word()?)?,
            r#type: self.type_id(record)?,
            required: record.rest.starts_with("required"),
            inheritable: record.rest.ends_with("inheritable"),
            constraint: match record.parts().next() {
                Some(part) => Some(value_constraint(part)?),
                None => None,
            },
        })
    }

    /// Takes such words as `lax not(-,a)`, where `-` is no namespace. `but(a:b,##defined)` may follow.
    fn wildcard(&mut self, record: &mut Record<'_, 't>) -> Option<u32> {
        let process = match record.word()? {
            "skip" => Process::Skip,
            "lax" => Process::Lax,
            _ => Process::Strict,
        };
        let (sense, labels) = record.word()?.strip_suffix(')')?.split_once('(')?;
        let mut namespaces = Vec::new();
        for label in labels.split_terminator(',') {
            namespaces.push(*self.namespaces.get(label)?);
        }
        namespaces.sort_unstable();
        let mut excluded = Excluded::default();
        if record.rest.starts_with("but(") {
            for word in record.word()?["but(".len()..].strip_suffix(')')?.split(',') {
                match word {
                    "##defined" => excluded.defined = true,
                    "##definedSibling" => excluded.siblings = true,
                    name => excluded.names.push(self.name(name)?),
                }
            }
        }
        let wildcard = Wildcard {
            excluded,
            negated: sense == "not",
            namespaces,
            process,
        };
        Some(append(&mut self.tables.wildcards, wildcard))
    }
}

fn methods(record: Record) -> Methods {
    Methods::new(
        record.rest.contains("extension"),
        record.rest.contains("restriction"),
    )
}

/// The parts that are `xmlns` or `xmlns:prefix`, and a namespace.
fn namespaces(record: Record) -> Option<Vec<(String, String)>> {
    let binding = |part: Record| {
        let prefix = part.keyword.strip_prefix("xmlns:").unwrap_or("");
        Some((prefix.to_owned(), part.text()?))
    };
    record
        .parts()
        .filter(|part| part.keyword.starts_with("xmlns"))
        .map(binding)
        .collect()
}

pub(super) fn condition(record: Record) -> Option<Condition> {
    let about = record.parts().find(|part| part.keyword == "about");
    let documentation = about.and_then(|about| about.text()).unwrap_or_default();
    Some(Condition::new(
        record.text()?,
        namespaces(record)?,
        documentation,
    ))
}

fn value_constraint(record: Record) -> Option<Box<Constraint>> {
    let (fixed, text, namespaces) = (
        record.keyword == "fixed",
        record.text()?,
        namespaces(record)?,
    );
    Some(Box::new(Constraint {
        fixed,
        text,
        namespaces,
    }))
}
