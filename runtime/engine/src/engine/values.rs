//! Text: the values of elements and attributes, defaults and fixed values.

use std::ops::Range;

use super::{Engine, Holds, Site};
use crate::chars::is_space;
use crate::limits::exceeded;
use crate::names::Prefixes;
use crate::tables::{ANY_SIMPLE_TYPE, Constraint, START};
use crate::{Cause, Error};

/// A text of more bytes, such as an attachment, is normalised without making a copy.
const LARGE_TEXT: usize = 1 << 16;

/// Where a value's normalised text is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Normalised {
    /// This part of the text that was checked.
    Given(Range<usize>),
    /// In [`Engine::scratch`], until the next value.
    Scratch,
}

impl Normalised {
    /// Where `text` is, which checking `raw` has given.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn of(text: &str, raw: &str) -> Self {
        let start = text.as_ptr().addr().wrapping_sub(raw.as_ptr().addr());
        match text.len() {
            0 => Self::Given(0..0),
            length if start < raw.len() => Self::Given(start..start + length),
            _ => Self::Scratch,
        }
    }
}

/// What became of an element's value.
#[derive(Clone)]
pub(super) struct Value<'a> {
    pub(super) text: Normalised,
    /// The default that was checked in place of an empty text.
    pub(super) default: Option<&'a Constraint>,
}

impl Value<'_> {
    pub(super) const EMPTY: Self = Self {
        text: Normalised::Given(0..0),
        default: None,
    };
}

impl<'a> Engine<'a> {
    /// Takes a piece of the innermost element's text. False if it is no content.
    pub(super) fn text(&mut self, text: &str, site: &Site) -> bool {
        #[cfg(feature = "xsd11")]
        if self.watch.is_at(self.frames.len()) {
            self.watch_text(text, site);
        }
        let Some(frame) = self.frames.last_mut() else {
            return false;
        };
        let is_blank = || text.bytes().all(is_space);
        match frame.holds {
            Holds::Mixed if frame.constraint.is_none() => return true,
            Holds::Anything => return true,
            Holds::Value(_) | Holds::Mixed => {
                match self.pieces.len() + text.len() > self.limits.text_size {
                    true => self.report(site, Self::text_too_long),
                    false => self.pieces.push_str(text),
                }
                return true;
            }
            Holds::Elements if is_blank() => {}
            // The newer schema may have given it children, and with them indentation.
            Holds::Nothing if self.lenient && is_blank() => {}
            _ if text.is_empty() || frame.text_refused => {}
            _ => {
                frame.text_refused = true;
                self.report_as(Cause::Text, &site.at_token(), |engine| {
                    engine.unexpected_text(text)
                });
            }
        }
        false
    }

    fn text_too_long(&self) -> Error {
        exceeded("text_size", self.limits.text_size, "the text is too long")
    }

    /// Closes the innermost element, whose text has come in pieces.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end(&mut self, site: &Site) -> Value<'a> {
        let Some(frame) = self.frames.last() else {
            return Value::EMPTY;
        };
        match frame.holds {
            Holds::Value(ty) => return self.end_with_pieces(ty, site),
            Holds::Nil | Holds::Anything => {}
            Holds::Elements | Holds::Mixed | Holds::Nothing => {
                let (constraint, model) = (frame.constraint, &frame.r#type.model.automaton);
                if !self.counters.is_complete(model, frame.state) && !frame.recovering {
                    self.report(&site.at_token(), Self::incomplete);
                }
                if let Some(constraint) = constraint {
                    self.constrain_complex(constraint, site);
                }
            }
        }
        self.close(site);
        Value::EMPTY
    }

    #[inline(never)]
    fn end_with_pieces(&mut self, ty: u32, site: &Site) -> Value<'a> {
        if self.frames.last().is_some_and(|frame| frame.recovering) {
            self.observer_misses_value();
            self.close(site);
            return Value::EMPTY;
        }
        let mut pieces = std::mem::take(&mut self.pieces);
        if pieces.len() > LARGE_TEXT {
            self.tables
                .simple
                .rule(ty)
                .spacing
                .apply_in_place(&mut pieces);
        }
        let value = self.end_with_value(ty, &pieces, false, site);
        self.pieces = pieces;
        value
    }

    /// Closes the innermost element, which holds a value of type `ty`, given its whole text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_with_value(
        &mut self,
        ty: u32,
        raw: &str,
        trusted: bool,
        site: &Site,
    ) -> Value<'a> {
        let constraint = self.frames.last().and_then(|frame| frame.constraint);
        let value = match constraint {
            Some(default) if raw.is_empty() => self.take_default(ty, default, site),
            _ => Value {
                text: self.element_value(ty, raw, constraint, trusted, site.prefixes(), site),
                default: None,
            },
        };
        self.close(site);
        value
    }

    #[inline(never)]
    fn take_default(&mut self, ty: u32, default: &'a Constraint, site: &Site) -> Value<'a> {
        // Under `xsi:type` the default may be invalid, so it is checked like any text.
        Value {
            text: self.element_value(ty, &default.text, None, false, &default.prefixes(), site),
            default: Some(default),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn element_value(
        &mut self,
        ty: u32,
        raw: &str,
        constraint: Option<&Constraint>,
        trusted: bool,
        prefixes: &dyn Prefixes,
        site: &Site,
    ) -> Normalised {
        let Some(text) = self.check(ty, raw, trusted, prefixes, site) else {
            self.observer_misses_value();
            return Normalised::Given(0..raw.len());
        };
        if let Some(constraint) = constraint {
            self.check_fixed(
                "cvc-elt.5.2.2.2.2",
                [ty, self.declared_value_type(ty)],
                raw,
                constraint,
                site,
            );
        }
        #[cfg(feature = "xsd11")]
        if self.watch.is_at(self.frames.len()) {
            self.watch_value(ty, raw, prefixes, site);
        }
        if self.observer.wants_value(self.frames.len()) {
            let simple = &self.tables.simple;
            self.observer
                .value(raw, |out| simple.key(ty, raw, prefixes, out));
        }
        text
    }

    /// The type of the innermost element's value without any `xsi:type`, or else `actual`.
    fn declared_value_type(&self, actual: u32) -> u32 {
        let element = self.frames.last().and_then(|frame| frame.element);
        let declared =
            element.and_then(|id| self.tables.simple_content(self.tables.element(id).r#type));
        declared
            .filter(|&ty| ty != ANY_SIMPLE_TYPE)
            .unwrap_or(actual)
    }

    fn observer_misses_value(&mut self) {
        if self.observer.wants_value(self.frames.len()) {
            self.observer.no_value();
        }
    }

    /// Checks a text against a simple type, and notes the IDs and references in it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn check(
        &mut self,
        ty: u32,
        raw: &str,
        trusted: bool,
        prefixes: &dyn Prefixes,
        site: &Site,
    ) -> Option<Normalised> {
        let simple = &self.tables.simple;
        let mut normalised = Normalised::Given(0..raw.len());
        if !trusted || simple.is_in_doubt(ty, raw) {
            let Ok(text) = simple.check(ty, raw, prefixes, &mut self.scratch) else {
                self.report_as(Cause::Value, site, |_| simple.explain(ty, raw, prefixes));
                return None;
            };
            normalised = Normalised::of(text, raw);
        }
        if raw.len() > self.limits.digits.min(self.limits.text_size) {
            self.check_long(ty, raw, prefixes, site);
        }
        if simple.has_references(ty) {
            self.note_references(ty, raw, prefixes, site);
        }
        Some(normalised)
    }

    #[cold]
    fn check_long(&mut self, ty: u32, raw: &str, prefixes: &dyn Prefixes, site: &Site) {
        let digits = self.limits.digits;
        if raw.len() > self.limits.text_size {
            self.report(site, Self::text_too_long);
        } else if self.tables.simple.exceeds_digits(ty, raw, prefixes, digits) {
            self.report(site, |_| {
                exceeded("digits", digits, "the number is too long")
            });
        }
    }

    /// Compares a valid text of the type `ty` with `constraint` by value, if that is fixed. The
    /// constraint has the `declared` type.
    #[inline(never)]
    pub(super) fn check_fixed(
        &mut self,
        rule: &'static str,
        [ty, declared]: [u32; 2],
        raw: &str,
        constraint: &Constraint,
        site: &Site,
    ) {
        let simple = &self.tables.simple;
        if !constraint.fixed
            || (raw == constraint.text && ty == declared && !simple.uses_prefixes(ty))
        {
            return;
        }
        let [given, fixed] = &mut self.keys;
        given.clear();
        fixed.clear();
        simple.key(ty, raw, site.prefixes(), given);
        // For an element of any type, the fixed text may be no value of its `xsi:type` at all.
        if (simple.check(
            declared,
            &constraint.text,
            &constraint.prefixes(),
            &mut String::new(),
        ))
        .is_ok()
        {
            simple.key(declared, &constraint.text, &constraint.prefixes(), fixed);
            if given == fixed {
                return;
            }
        }
        self.report_as(Cause::Value, site, |_| {
            not_fixed_value(rule, constraint).with_value(raw)
        });
    }

    /// Applies the default or fixed value of an element without simple content.
    #[cold]
    fn constrain_complex(&mut self, constraint: &Constraint, site: &Site) {
        let has_children = self
            .frames
            .last()
            .is_some_and(|frame| frame.state.node != START);
        if has_children {
            if constraint.fixed {
                self.report(site, |_| not_fixed_value("cvc-elt.5.2.2.1", constraint));
            }
        } else if self.holds() != Holds::Mixed {
            self.report(site, |engine| {
                let message = format!("{} cannot take its default", engine.describe_parent());
                Error::invalid("cvc-elt.5.1.1", message).with_value(&constraint.text)
            });
        } else if constraint.fixed && !self.pieces.is_empty() && self.pieces != constraint.text {
            self.report(site, |engine| {
                not_fixed_value("cvc-elt.5.2.2.2.1", constraint).with_value(&engine.pieces)
            });
        }
    }
}

fn not_fixed_value(rule: &'static str, constraint: &Constraint) -> Error {
    Error::invalid(rule, "this is not the fixed value")
        .with_expected(format!("\"{}\"", constraint.text))
}
