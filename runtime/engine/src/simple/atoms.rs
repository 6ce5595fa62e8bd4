//! The atomic values within valid text: their keys, references and sizes.

use std::io::Write;

use super::bound::float_value;
use super::spacing::words;
use super::{Lexical, Reference, Rule, Shape, SimpleTable};
use crate::chars;
use crate::names::{Prefixes, resolve_prefix};
use crate::value::duration::Fields;
use crate::value::moment::Moment;
use crate::value::number::Number;
use crate::value::scan_bool;

/// Ends each part of a key. No XML text holds it.
const END: u8 = 0;

impl SimpleTable {
    /// Visits each atomic value, normalised, with the type that accepts it.
    pub(super) fn for_each_atom(
        &self,
        rule: &Rule,
        raw: &str,
        prefixes: &dyn Prefixes,
        visit: &mut impl FnMut(&Rule, Lexical, &str),
    ) {
        let (actual, text) = self.actual(rule, raw, prefixes);
        match actual.shape {
            Shape::Atomic(lexical) => visit(actual, lexical, &text),
            Shape::List(item) => words(&text)
                .for_each(|word| self.for_each_atom(self.rule(item), word, prefixes, visit)),
            // No member accepts the text, so it has no value but itself.
            Shape::Union(_) => visit(actual, Lexical::String, &text),
        }
    }

    /// Appends bytes that two valid texts, of any types, share if and only if their values are
    /// equal. A list of one item equals that item.
    pub fn key(&self, ty: u32, text: &str, prefixes: &dyn Prefixes, out: &mut Vec<u8>) {
        self.write_key(self.rule(ty), text, prefixes, out);
    }

    /// Generated tables carry these bytes as text, so they are UTF-8 and can never change.
    pub(super) fn write_key(
        &self,
        rule: &Rule,
        text: &str,
        prefixes: &dyn Prefixes,
        out: &mut Vec<u8>,
    ) {
        self.for_each_atom(rule, text, prefixes, &mut |_, lexical, atom| {
            out.push(b'A' + lexical.primitive() as u8);
            if write_value(lexical, atom, self.is_1_1(), prefixes, out).is_none() {
                out.extend_from_slice(atom.as_bytes());
            }
            out.push(END);
        });
    }

    /// Whether valid text holds a date, time or duration, whose fields say more than its value.
    pub fn has_fields(&self, ty: u32, text: &str, prefixes: &dyn Prefixes) -> bool {
        let mut has = false;
        self.for_each_atom(self.rule(ty), text, prefixes, &mut |_, lexical, _| {
            has |= lexical.form().is_some() || lexical == Lexical::Duration;
        });
        has
    }

    /// Reports each `xs:ID`, `xs:IDREF` and `xs:ENTITY` in valid text.
    pub fn references(
        &self,
        ty: u32,
        text: &str,
        prefixes: &dyn Prefixes,
        report: &mut dyn FnMut(Reference, &str),
    ) {
        self.for_each_atom(self.rule(ty), text, prefixes, &mut |rule, _, atom| {
            if let Some(reference) = rule.reference {
                report(reference, atom);
            }
        });
    }

    /// Whether valid text holds a number, or a field of a date or duration, of more than `limit`
    /// digits.
    pub fn exceeds_digits(
        &self,
        ty: u32,
        text: &str,
        prefixes: &dyn Prefixes,
        limit: usize,
    ) -> bool {
        let mut exceeds = false;
        self.for_each_atom(self.rule(ty), text, prefixes, &mut |_, lexical, atom| {
            let numbers = atom
                .as_bytes()
                .split(|byte| !matches!(byte, b'0'..=b'9' | b'.'));
            let mut digits =
                numbers.map(|number| number.len() - usize::from(number.contains(&b'.')));
            exceeds |= lexical.is_ordered() && digits.any(|digits| digits > limit);
        });
        exceeds
    }
}

/// Appends one spelling for all equal values; `None`, and nothing, where the text is just that.
fn write_value(
    lexical: Lexical,
    text: &str,
    year_zero: bool,
    prefixes: &dyn Prefixes,
    out: &mut Vec<u8>,
) -> Option<()> {
    match lexical {
        Lexical::Boolean => out.push(b'0' + u8::from(scan_bool(text)?)),
        Lexical::Decimal | Lexical::Integer => {
            let number = Number::decimal(text)?;
            out.extend(number.negative.then_some(b'-'));
            out.extend_from_slice(number.whole);
            out.push(b'.');
            out.extend_from_slice(number.fraction);
        }
        // Adding zero turns −0 into 0, which XSD 1.0 holds equal.
        Lexical::Float | Lexical::Double => {
            write!(out, "{:e}", float_value(lexical, text)? + 0.0).ok()?
        }
        Lexical::Duration => Fields::scan(text)?.extent().write_key(out),
        Lexical::HexBinary => out.extend(text.bytes().map(|digit| digit.to_ascii_uppercase())),
        Lexical::Base64Binary => out.extend(text.bytes().filter(|&byte| byte != b' ')),
        Lexical::QName | Lexical::Notation => {
            let (prefix, local) = chars::split_qname(text)?;
            write!(out, "{local} {}", resolve_prefix(prefixes, prefix)?).ok()?;
        }
        _ => {
            let form = lexical.form()?.with_year_zero(year_zero);
            let moment = Moment::scan(text, form)?;
            let (zoned, instant) = moment.identity(form);
            out.extend(zoned.then_some(b'Z'));
            instant.write_key(out);
        }
    }
    Some(())
}
