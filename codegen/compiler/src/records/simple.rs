//! The facets of a simple type, as far as they differ from those of its base.

use xsdc_engine::simple::{Count, Reference, Rule, Shape, Spacing};

use super::{Text, Writer, words};

impl Writer<'_> {
    pub(super) fn facets(&mut self, id: u32, base: u32) {
        let (simple, keys) = (&self.tables.simple, self.keys);
        let (rule, base) = (simple.rule(id), simple.rule(base));
        let &Rule {
            name: _,
            shape,
            spacing,
            length,
            lower,
            upper,
            pattern_step,
            enumeration,
            total_digits,
            fraction_digits,
            reference,
            has_references,
            uses_prefixes,
            time_parts,
            assertions,
            built_in: _,
        } = rule;
        match shape {
            _ if shape == base.shape => {}
            Shape::Atomic(lexical) => self.line(1, format_args!("atomic {}", lexical.name())),
            Shape::List(item) => self.line(1, format_args!("list {}", keys.of_type(item))),
            Shape::Union(_) => {
                let members = simple.member_ids(rule).iter().map(|&id| keys.of_type(id));
                self.line(1, format_args!("union{}", words(members)));
            }
        }
        let white_space = match spacing {
            Spacing::Preserve => "whiteSpace preserve",
            Spacing::Replace => "whiteSpace replace",
            Spacing::Collapse => "whiteSpace collapse",
            Spacing::Trim => "whiteSpace trim",
        };
        self.flag(1, white_space, spacing != base.spacing);
        self.length(length, base.length);
        for (end, bound, inherited) in [("min", lower, base.lower), ("max", upper, base.upper)] {
            if let Some(bound) = own(bound, inherited).map(|index| &simple.bounds[index as usize]) {
                let kind = if bound.is_inclusive() {
                    "Inclusive"
                } else {
                    "Exclusive"
                };
                self.line(1, format_args!("{end}{kind} {}", bound.text()));
            }
        }
        self.count("totalDigits", own(total_digits, base.total_digits));
        self.count("fractionDigits", own(fraction_digits, base.fraction_digits));
        if let Some(step) = own(pattern_step, base.pattern_step) {
            let source = simple
                .patterns
                .source(simple.pattern_steps[step as usize].0);
            self.line(1, format_args!("pattern{}", Text(source)));
        }
        if let Some(index) = own(enumeration, base.enumeration) {
            for (spelling, key) in simple.enumerations[index as usize].distinct() {
                self.line(1, format_args!("value{}", Text(spelling)));
                key.into_iter()
                    .for_each(|key| self.line(2, format_args!("key{}", Text(key))));
            }
        }
        if let Some(parts) = own(time_parts, base.time_parts) {
            self.line(1, format_args!("only {}", parts.name()));
        }
        self.assertions(
            own(assertions, base.assertions).map(|index| &simple.assertions[index as usize]),
        );
        let reference = own(reference, base.reference);
        self.flag(1, "is ID", reference == Some(Reference::Id));
        self.flag(1, "is IDREF", reference == Some(Reference::IdRef));
        self.flag(1, "is ENTITY", reference == Some(Reference::Entity));
        self.flag(
            1,
            "holds references",
            has_references && !base.has_references,
        );
        self.flag(1, "holds prefixes", uses_prefixes && !base.uses_prefixes);
    }

    fn length(&mut self, Count { min, max, exact }: Count, base: Count) {
        if exact && !base.exact {
            return self.count("length", Some(min));
        }
        self.count("minLength", own(Some(min), Some(base.min)));
        self.count("maxLength", own(Some(max), Some(base.max)));
    }

    fn count(&mut self, facet: &str, count: Option<u64>) {
        if let Some(count) = count {
            self.line(1, format_args!("{facet} {count}"));
        }
    }
}

/// `value`, unless it is only inherited.
fn own<T: PartialEq>(value: Option<T>, inherited: Option<T>) -> Option<T> {
    if value == inherited { None } else { value }
}
