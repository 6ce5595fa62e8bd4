//! The records of simple types. Each lists only what differs from its base.

use super::complex::condition;
use super::lines::Record;
use super::{Linker, append};
use crate::names::XSD_NAMESPACE;
use crate::simple::{
    Bound, Count, Enumeration, Lexical, Reference, Rule, Shape, Spacing, TimeParts,
};
use crate::tables::{Content, Type};

impl Linker<'_, '_> {
    pub(super) fn simple_type(&mut self, id: u32, ty: Type, record: Record) -> Option<Type> {
        self.read_type(ty.base)?;
        let mut rule = self.tables.simple.rule(ty.base).clone();
        rule.name = match ty.name.map(|name| self.tables.name(name)) {
            Some((XSD_NAMESPACE, local)) => format!("xs:{local}"),
            name => name.unwrap_or_default().1.to_owned(),
        };
        if rule.name.starts_with("xs:") {
            rule.built_in = id;
        }
        let (mut values, mut keys, mut assertions) = (Vec::new(), Vec::new(), Vec::new());
        for part in record.parts() {
            if part.keyword == "assert" {
                assertions.push(condition(part)?);
                continue;
            }
            if part.keyword != "value" {
                self.facet(&mut rule, part)?;
                continue;
            }
            values.push(part.text()?);
            for key in part.parts() {
                keys.push(key.text()?);
            }
        }
        let simple = &mut self.tables.simple;
        simple.add_assertions(&mut rule, assertions);
        if !values.is_empty() {
            let listed = Enumeration::new(values, keys);
            rule.enumeration = Some(append(&mut simple.enumerations, listed));
        }
        simple.rules[id as usize] = rule;
        let content = Content::Value(id);
        Some(Type { content, ..ty })
    }

    fn facet(&mut self, rule: &mut Rule, mut part: Record) -> Option<()> {
        match (part.keyword, part.rest) {
            ("atomic", name) => rule.shape = Shape::Atomic(Lexical::named(name)?),
            ("list", _) => rule.shape = Shape::List(self.type_id(&mut part)?),
            ("union", _) => {
                let members = part.all(|part| self.type_id(part))?;
                rule.shape = Shape::Union(append(&mut self.tables.simple.unions, members));
            }
            ("whiteSpace", "replace") => rule.spacing = Spacing::Replace,
            ("whiteSpace", "collapse") => rule.spacing = Spacing::Collapse,
            ("whiteSpace", "trim") => rule.spacing = Spacing::Trim,
            ("length", _) => {
                let length = part.number()?;
                rule.length = Count {
                    min: length,
                    max: length,
                    exact: true,
                };
            }
            ("minLength", _) => rule.length.min = part.number()?,
            ("maxLength", _) => rule.length.max = part.number()?,
            ("minInclusive" | "minExclusive", _) => rule.lower = Some(self.bound(rule, part)?),
            ("maxInclusive" | "maxExclusive", _) => rule.upper = Some(self.bound(rule, part)?),
            ("totalDigits", _) => rule.total_digits = Some(part.number()?),
            ("fractionDigits", _) => rule.fraction_digits = Some(part.number()?),
            ("pattern", source) => {
                let step = (*self.patterns.get(source)?, rule.pattern_step);
                rule.pattern_step = Some(append(&mut self.tables.simple.pattern_steps, step));
            }
            ("only", name) => rule.time_parts = Some(TimeParts::named(name)?),
            ("is", "ID") => rule.reference = Some(Reference::Id),
            ("is", "IDREF") => rule.reference = Some(Reference::IdRef),
            ("is", "ENTITY") => rule.reference = Some(Reference::Entity),
            ("holds", "references") => rule.has_references = true,
            ("holds", "prefixes") => rule.uses_prefixes = true,
            _ => return None,
        }
        Some(())
    }

    fn bound(&mut self, rule: &Rule, part: Record) -> Option<u32> {
        let Shape::Atomic(lexical) = rule.shape else {
            return None;
        };
        let bound = Bound::new(lexical, part.rest, part.keyword.ends_with("Inclusive"))?;
        Some(append(&mut self.tables.simple.bounds, bound))
    }
}
