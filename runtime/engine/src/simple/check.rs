//! Whether a text is valid for a type. This is the validator's hottest path.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::bound::float_value;

use super::spacing::words;
use super::uri::is_uri_reference;
use super::{Bound, Count, Lexical, Rule, Shape, SimpleTable, TimeParts, is_language};
use crate::chars;
use crate::names::{Prefixes, resolve_prefix};
use crate::value::duration::Fields;
use crate::value::moment::{Form, Moment};
use crate::value::number::Number;
use crate::value::{binary, float, scan_bool};

/// A text is not valid; [`SimpleTable::explain`] says why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Refusal;

/// All that a type asks of a text without white space.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WordTest {
    Any,
    /// To be spelt like a value of the enumeration with this index.
    Listed(u32),
    Decimal,
    /// Whatever its rule says.
    Whole,
}

/// The part of a rule that a text breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Spelling,
    Prefix,
    Length,
    Lower,
    Upper,
    TotalDigits,
    FractionDigits,
    Pattern,
    Enumeration,
    Item,
    NoMember,
    TimeParts(TimeParts),
    #[cfg(feature = "xsd11")]
    Assertion,
}

#[inline]
fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

#[inline]
fn check_characters(length: Count, text: &str) -> Result<(), Fault> {
    // A character takes one to four bytes, which settles most cases without counting.
    let surely = length.min <= text.len().div_ceil(4) as u64 && text.len() as u64 <= length.max;
    require(surely || length.allows(text.chars().count()), Fault::Length)
}

#[inline(never)]
fn is_decimal(text: &str) -> bool {
    Number::decimal(text).is_some()
}

impl SimpleTable {
    /// Checks `raw` and returns it normalised, in `scratch` if it had to be rewritten.
    #[inline]
    pub fn check<'t>(
        &self,
        ty: u32,
        raw: &'t str,
        prefixes: &dyn Prefixes,
        scratch: &'t mut String,
    ) -> Result<&'t str, Refusal> {
        let rule = self.rule(ty);
        if let Shape::Union(_) = rule.shape {
            return self.check_union(rule, raw, prefixes, scratch);
        }
        let text = rule.spacing.apply_in(raw, scratch);
        self.verify(rule, text, prefixes)
            .map(|()| text)
            .map_err(|_| Refusal)
    }

    /// Like [`SimpleTable::check`] for a text without white space, which needs only the type's `test`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn takes_word(
        &self,
        ty: u32,
        test: WordTest,
        word: &str,
        prefixes: &dyn Prefixes,
    ) -> bool {
        match test {
            WordTest::Any => true,
            WordTest::Listed(enumeration) => self.lists(enumeration, word),
            WordTest::Decimal => is_decimal(word),
            WordTest::Whole => self.takes_normalised(ty, word, prefixes),
        }
    }

    #[inline(never)]
    fn takes_normalised(&self, ty: u32, text: &str, prefixes: &dyn Prefixes) -> bool {
        self.verify(self.rule(ty), text, prefixes).is_ok()
    }

    fn check_union<'t>(
        &self,
        rule: &Rule,
        raw: &'t str,
        prefixes: &dyn Prefixes,
        scratch: &'t mut String,
    ) -> Result<&'t str, Refusal> {
        let (_, text) = self.accept(rule, raw, prefixes).map_err(|_| Refusal)?;
        Ok(keep_in(text, scratch))
    }

    /// Normalises text that is known to be valid.
    pub fn normalize<'t>(
        &self,
        ty: u32,
        raw: &'t str,
        prefixes: &dyn Prefixes,
        scratch: &'t mut String,
    ) -> &'t str {
        keep_in(self.actual(self.rule(ty), raw, prefixes).1, scratch)
    }

    /// The place of the first member of a union that accepts `raw`.
    pub fn union_member(&self, ty: u32, raw: &str, prefixes: &dyn Prefixes) -> Option<u32> {
        let place = self
            .members(self.rule(ty))
            .position(|member| self.accept(member, raw, prefixes).is_ok())?;
        Some(place as u32)
    }

    /// The members of a union; none for another type.
    pub(super) fn members(&self, rule: &Rule) -> impl Iterator<Item = &Rule> {
        self.member_ids(rule)
            .iter()
            .map(|&member| self.rule(member))
    }

    /// The atomic or list type that valid text has, and the text normalised.
    #[inline]
    pub(super) fn actual<'s, 't>(
        &'s self,
        rule: &'s Rule,
        raw: &'t str,
        prefixes: &dyn Prefixes,
    ) -> (&'s Rule, Cow<'t, str>) {
        self.members(rule)
            .find_map(|member| self.accept(member, raw, prefixes).ok())
            .unwrap_or_else(|| (rule, rule.spacing.apply(raw)))
    }

    /// Checks `raw`; returns the atomic or list type that it has, and the text normalised.
    pub(super) fn accept<'s, 't>(
        &'s self,
        rule: &'s Rule,
        raw: &'t str,
        prefixes: &dyn Prefixes,
    ) -> Result<(&'s Rule, Cow<'t, str>), Fault> {
        let (actual, text) = self.actual(rule, raw, prefixes);
        match actual.shape {
            Shape::Union(_) => return Err(Fault::NoMember),
            _ if matches!(rule.shape, Shape::Union(_)) => {
                require(
                    self.unmatched_pattern(rule, &text).is_none(),
                    Fault::Pattern,
                )?;
                self.check_listed(rule, actual, raw, prefixes)?;
                #[cfg(feature = "xsd11")]
                self.check_assertions(rule, actual, &text, prefixes)?;
            }
            _ => self.verify(rule, &text, prefixes)?,
        }
        Ok((actual, text))
    }

    /// Checks normalised text. Each common type has a small function of its own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn verify(&self, rule: &Rule, text: &str, prefixes: &dyn Prefixes) -> Result<(), Fault> {
        match rule.shape {
            Shape::Atomic(Lexical::String) => check_characters(rule.length, text)?,
            Shape::Atomic(Lexical::Decimal) => self.check_decimal(rule, text)?,
            Shape::Atomic(Lexical::Integer) => self.check_integer(rule, text)?,
            Shape::Atomic(Lexical::DateTime) => self.check_date_time(rule, text)?,
            Shape::Atomic(Lexical::Date) => self.check_date(rule, text)?,
            Shape::Atomic(Lexical::Boolean) => require(scan_bool(text).is_some(), Fault::Spelling)?,
            Shape::Atomic(Lexical::AnyUri) => self.check_uri(rule, text)?,
            Shape::Atomic(lexical) => self.check_other_atom(rule, lexical, text, prefixes)?,
            Shape::List(item) => self.check_items(rule, self.rule(item), text, prefixes)?,
            Shape::Union(_) => return self.accept(rule, text, prefixes).map(drop),
        }
        match (rule.pattern_step, rule.enumeration, rule.assertions) {
            (None, None, None) => Ok(()),
            _ => self.check_further(rule, text, prefixes),
        }
    }

    /// The facets that any type may have.
    #[inline(never)]
    fn check_further(&self, rule: &Rule, text: &str, prefixes: &dyn Prefixes) -> Result<(), Fault> {
        require(self.unmatched_pattern(rule, text).is_none(), Fault::Pattern)?;
        self.check_listed(rule, rule, text, prefixes)?;
        #[cfg(feature = "xsd11")]
        self.check_assertions(rule, rule, text, prefixes)?;
        Ok(())
    }

    #[cfg(feature = "xsd11")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_assertions(
        &self,
        rule: &Rule,
        actual: &Rule,
        text: &str,
        prefixes: &dyn Prefixes,
    ) -> Result<(), Fault> {
        let hold = rule.assertions.is_none()
            || self
                .failed_assertion(rule, actual, text, prefixes)
                .is_none();
        require(hold, Fault::Assertion)
    }

    #[inline(never)]
    fn check_decimal(&self, rule: &Rule, text: &str) -> Result<(), Fault> {
        self.check_number(rule, Number::decimal(text))
    }

    #[inline(never)]
    fn check_integer(&self, rule: &Rule, text: &str) -> Result<(), Fault> {
        self.check_number(rule, Number::integer(text))
    }

    #[inline(never)]
    fn check_uri(&self, rule: &Rule, text: &str) -> Result<(), Fault> {
        require(self.is_1_1() || is_uri_reference(text), Fault::Spelling)?;
        check_characters(rule.length, text)
    }

    #[inline(never)]
    fn check_date_time(&self, rule: &Rule, text: &str) -> Result<(), Fault> {
        self.check_moment(rule, text, Form::DATE_TIME)
    }

    #[inline(never)]
    fn check_date(&self, rule: &Rule, text: &str) -> Result<(), Fault> {
        self.check_moment(rule, text, Form::DATE)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_listed(
        &self,
        rule: &Rule,
        actual: &Rule,
        text: &str,
        prefixes: &dyn Prefixes,
    ) -> Result<(), Fault> {
        let listed =
            rule.enumeration.is_none() || self.find_listed(rule, actual, text, prefixes).is_some();
        require(listed, Fault::Enumeration)
    }

    /// The id of a pattern, own or inherited, that `text` does not match.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unmatched_pattern(&self, rule: &Rule, text: &str) -> Option<u32> {
        let mut step = rule.pattern_step;
        loop {
            let pattern;
            (pattern, step) = self.pattern_steps[step? as usize];
            if !self.patterns.matches(pattern, text) {
                return Some(pattern);
            }
        }
    }

    #[inline(never)]
    fn check_items(
        &self,
        list: &Rule,
        item: &Rule,
        text: &str,
        prefixes: &dyn Prefixes,
    ) -> Result<(), Fault> {
        let mut count = 0;
        for word in words(text) {
            self.verify(item, word, prefixes).map_err(|_| Fault::Item)?;
            count += 1;
        }
        require(list.length.allows(count), Fault::Length)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_number(&self, rule: &Rule, number: Option<Number<'_>>) -> Result<(), Fault> {
        let number = number.ok_or(Fault::Spelling)?;
        let within =
            |limit: Option<u64>, digits: usize| limit.is_none_or(|limit| digits as u64 <= limit);
        require(
            within(rule.fraction_digits, number.fraction.len()),
            Fault::FractionDigits,
        )?;
        require(
            within(rule.total_digits, number.total_digits()),
            Fault::TotalDigits,
        )?;
        self.check_range(rule, |bound| bound.place_of_number(number))
    }

    /// `place` says how the value compares with a bound. One that is unordered is out of range.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_range(
        &self,
        rule: &Rule,
        place: impl Fn(&Bound) -> Option<Ordering>,
    ) -> Result<(), Fault> {
        if let Some(index) = rule.lower {
            let bound = &self.bounds[index as usize];
            require(bound.admits(place(bound), Ordering::Greater), Fault::Lower)?;
        }
        if let Some(index) = rule.upper {
            let bound = &self.bounds[index as usize];
            require(bound.admits(place(bound), Ordering::Less), Fault::Upper)?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_moment(&self, rule: &Rule, text: &str, form: Form) -> Result<(), Fault> {
        let moment = Moment::scan(text, form).ok_or(Fault::Spelling)?;
        require(!moment.is_in_year_zero() || self.is_1_1(), Fault::Spelling)?;
        self.check_time_parts(rule, text)?;
        self.check_range(rule, |bound| bound.place_of_moment(&moment, self.is_1_1()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_time_parts(&self, rule: &Rule, text: &str) -> Result<(), Fault> {
        match rule.time_parts {
            Some(parts) if self.is_1_1() => require(parts.allows(text), Fault::TimeParts(parts)),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn check_other_atom(
        &self,
        rule: &Rule,
        lexical: Lexical,
        text: &str,
        prefixes: &dyn Prefixes,
    ) -> Result<(), Fault> {
        let spelt = |well| require(well, Fault::Spelling);
        let string = |well| spelt(well).and_then(|()| check_characters(rule.length, text));
        let bytes = |count: Option<usize>| {
            require(
                rule.length.allows(count.ok_or(Fault::Spelling)?),
                Fault::Length,
            )
        };
        let unbounded = rule.lower.is_none() && rule.upper.is_none();
        match lexical {
            Lexical::Language => string(is_language(text)),
            Lexical::NmToken => string(chars::is_nmtoken(text)),
            Lexical::Name => string(chars::is_name(text)),
            Lexical::NcName => string(chars::is_nc_name(text)),
            Lexical::HexBinary => bytes(binary::hex_length(text)),
            Lexical::Base64Binary => bytes(binary::base64_length(text)),
            Lexical::Float | Lexical::Double if unbounded => {
                spelt(float::is_float(text) || (self.is_1_1() && text == "+INF"))
            }
            Lexical::Float | Lexical::Double => {
                let value = float_value(lexical, text).ok_or(Fault::Spelling)?;
                spelt(self.is_1_1() || text != "+INF")?;
                // In XSD 1.1, NaN does not even equal itself.
                let is_ordered = !(self.is_1_1() && value.is_nan());
                self.check_range(rule, |bound| {
                    bound.place_of_float(value).filter(|_| is_ordered)
                })
            }
            Lexical::Duration if unbounded => {
                spelt(Fields::scan(text).is_some()).and_then(|()| self.check_time_parts(rule, text))
            }
            Lexical::Duration => {
                let extent = Fields::scan(text).ok_or(Fault::Spelling)?.extent();
                self.check_time_parts(rule, text)?;
                self.check_range(rule, |bound| bound.place_of_duration(&extent))
            }
            // Any length is valid for these (cvc-length-valid, clause 1.3).
            Lexical::QName | Lexical::Notation => {
                let (prefix, _) = chars::split_qname(text).ok_or(Fault::Spelling)?;
                require(resolve_prefix(prefixes, prefix).is_some(), Fault::Prefix)
            }
            _ => self.check_moment(rule, text, lexical.form().ok_or(Fault::Spelling)?),
        }
    }
}

fn keep_in<'t>(text: Cow<'t, str>, scratch: &'t mut String) -> &'t str {
    match text {
        Cow::Borrowed(text) => text,
        Cow::Owned(text) => {
            *scratch = text;
            scratch
        }
    }
}
