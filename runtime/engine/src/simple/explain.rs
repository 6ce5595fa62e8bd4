//! Why a text is not valid, in words.

use super::check::Fault;
use super::spacing::words;
use super::{Lexical, Rule, Shape, SimpleTable};
use crate::Error;
use crate::names::Prefixes;
use crate::value::binary;

/// How many values of an enumeration, or members of a union, a message lists.
const SHOWN_CHOICES: usize = 12;

/// A broken rule, what is wrong, and what was expected.
type Reason = (&'static str, String, String);

impl SimpleTable {
    /// The error for text that [`SimpleTable::check`] refused.
    #[cold]
    pub fn explain(&self, ty: u32, raw: &str, prefixes: &dyn Prefixes) -> Error {
        let rule = self.rule(ty);
        let fault = self
            .accept(rule, raw, prefixes)
            .err()
            .unwrap_or(Fault::Spelling);
        let (_, text) = self.actual(rule, raw, prefixes);
        if let (Fault::Item, Shape::List(item)) = (fault, rule.shape)
            && let Some(word) =
                words(&text).find(|word| self.accept(self.rule(item), word, prefixes).is_err())
        {
            return self.explain(item, word, prefixes);
        }
        // Where both are broken, a pattern says more than the base type's spelling does.
        let fault = match fault {
            Fault::Spelling if self.unmatched_pattern(rule, &text).is_some() => Fault::Pattern,
            other => other,
        };
        let (broken, problem, expected) = self.reason(rule, fault, &text);
        let subject = match rule.name.as_str() {
            "" => self.describe(rule),
            name => name.to_owned(),
        };
        #[cfg(feature = "xsd11")]
        if fault == Fault::Assertion
            && let Some((assertion, cause)) =
                self.failed_assertion(rule, self.actual(rule, raw, prefixes).0, &text, prefixes)
        {
            return assertion
                .failure(broken, &format!("this {subject}"), cause)
                .with_value(text);
        }
        let message = match problem.as_str() {
            "" => format!("not a valid {subject}"),
            _ => format!("not a valid {subject} ({problem})"),
        };
        Error::invalid(broken, message)
            .with_value(text)
            .with_expected(expected)
    }

    /// What to call an anonymous type.
    fn describe(&self, rule: &Rule) -> String {
        let listed = rule.enumeration.is_some();
        match rule.shape {
            Shape::Atomic(lexical) if !listed => format!("{} value", lexical.name()),
            Shape::List(_) => "list".to_owned(),
            _ => "value".to_owned(),
        }
    }

    fn reason(&self, rule: &Rule, fault: Fault, text: &str) -> Reason {
        let facet = |broken, name: &str, expected| (broken, format!("facet {name}"), expected);
        match fault {
            Fault::Spelling | Fault::Item => (
                "cvc-datatype-valid.1.2.1",
                String::new(),
                self.spelling(rule),
            ),
            Fault::Prefix => (
                "cvc-datatype-valid.1.2.1",
                "undeclared prefix".to_owned(),
                self.spelling(rule),
            ),
            Fault::NoMember => (
                "cvc-datatype-valid.1.2.3",
                "no member type accepts it".to_owned(),
                self.spelling(rule),
            ),
            Fault::Length => length_reason(rule, text),
            #[cfg(feature = "xsd11")]
            Fault::Assertion => facet(
                "cvc-assertions-valid",
                "assertion",
                "a value that passes".to_owned(),
            ),
            Fault::TimeParts(parts) => parts.reason(),
            Fault::Lower | Fault::Upper => self.range_reason(rule, fault == Fault::Upper),
            Fault::TotalDigits => {
                let expected = format!(
                    "at most {}",
                    counted(rule.total_digits.unwrap_or(0), "digit")
                );
                facet("cvc-totalDigits-valid", "totalDigits", expected)
            }
            Fault::FractionDigits => {
                let digits = counted(rule.fraction_digits.unwrap_or(0), "digit");
                facet(
                    "cvc-fractionDigits-valid",
                    "fractionDigits",
                    format!("at most {digits} after the point"),
                )
            }
            Fault::Pattern => {
                let source = self
                    .unmatched_pattern(rule, text)
                    .map_or("", |id| self.patterns.source(id));
                let remark = match crate::pattern::looks_anchored(source) {
                    true => ", where `^` and `$` are literal characters and not anchors",
                    false => "",
                };
                facet(
                    "cvc-pattern-valid",
                    "pattern",
                    format!("text that matches {source}{remark}"),
                )
            }
            Fault::Enumeration => facet(
                "cvc-enumeration-valid",
                "enumeration",
                self.listed_values(rule),
            ),
        }
    }

    /// How the values of a type are spelt, facets aside.
    fn spelling(&self, rule: &Rule) -> String {
        let member = |member: &Rule| match (member.name.as_str(), member.enumeration) {
            ("", Some(_)) => self.listed_values(member),
            ("", None) => format!("a valid {}", self.describe(member)),
            (name, _) => format!("a valid {name}"),
        };
        match rule.shape {
            Shape::Atomic(lexical) => lexical.description().to_owned(),
            Shape::List(_) => "items separated by spaces".to_owned(),
            Shape::Union(_) if self.member_ids(rule).is_empty() => "no value at all".to_owned(),
            Shape::Union(_) => choices(self.members(rule).map(member), self.members(rule).count()),
        }
    }

    fn listed_values(&self, rule: &Rule) -> String {
        let spellings = rule.enumeration.map_or(&[][..], |index| {
            self.enumerations[index as usize].spellings()
        });
        choices(
            spellings.iter().map(|spelling| format!("\"{spelling}\"")),
            spellings.len(),
        )
    }

    fn range_reason(&self, rule: &Rule, upper: bool) -> Reason {
        let bound =
            if upper { rule.upper } else { rule.lower }.map(|index| &self.bounds[index as usize]);
        let (broken, facet, relation) =
            match (upper, bound.is_some_and(|bound| bound.is_inclusive())) {
                (false, true) => ("cvc-minInclusive-valid", "minInclusive", "at least"),
                (false, false) => ("cvc-minExclusive-valid", "minExclusive", "more than"),
                (true, true) => ("cvc-maxInclusive-valid", "maxInclusive", "at most"),
                (true, false) => ("cvc-maxExclusive-valid", "maxExclusive", "less than"),
            };
        (
            broken,
            format!("facet {facet}"),
            format!("{relation} {}", bound.map_or("", |bound| bound.text())),
        )
    }
}

fn length_reason(rule: &Rule, text: &str) -> Reason {
    let (length, unit) = match rule.shape {
        Shape::List(_) => (Some(words(text).count()), "item"),
        Shape::Atomic(Lexical::HexBinary) => (binary::hex_length(text), "byte"),
        Shape::Atomic(Lexical::Base64Binary) => (binary::base64_length(text), "byte"),
        _ => (Some(text.chars().count()), "character"),
    };
    let (length, allowed) = (length.unwrap_or(0) as u64, rule.length);
    let (broken, facet, relation, limit) = match length < allowed.min {
        _ if allowed.exact => ("cvc-length-valid", "length", "exactly", allowed.min),
        true => ("cvc-minLength-valid", "minLength", "at least", allowed.min),
        false => ("cvc-maxLength-valid", "maxLength", "at most", allowed.max),
    };
    (
        broken,
        format!("facet {facet}"),
        format!("{relation} {}, not {length}", counted(limit, unit)),
    )
}

fn counted(count: u64, unit: &str) -> String {
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

/// `a, b or c`, cut short when there are many.
fn choices(items: impl Iterator<Item = String>, count: usize) -> String {
    let mut shown: Vec<String> = items.take(SHOWN_CHOICES).collect();
    let last = match count - shown.len() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("one of {more} more"),
    };
    if shown.is_empty() {
        last
    } else {
        format!("{} or {last}", shown.join(", "))
    }
}
