//! The facets whose value is a count: lengths and digits.

use xsdc_engine::Integer;

use super::restriction::Restriction;
use super::{Builder, conflict};
use crate::Diagnostic;
use crate::model::Facet;
use crate::model::FacetKind::{FractionDigits, Length, MaxLength, MinLength, TotalDigits};

/// The value of a facet. No text is longer than `u64::MAX`, so a larger value means the same.
fn count(facet: &Facet) -> Result<u64, Diagnostic> {
    let least = u8::from(facet.kind == TotalDigits);
    match facet.value.text.parse::<Integer>() {
        Ok(count) if count >= Integer::from(least) => Ok(u64::try_from(count).unwrap_or(u64::MAX)),
        _ => {
            let message = format!(
                "`{}` must be a whole number, {least} or more",
                facet.kind.name()
            );
            Err(Diagnostic::error(
                "s4s-att-invalid-value",
                facet.value.span,
                message,
            ))
        }
    }
}

impl Restriction<'_> {
    pub(super) fn take_count(&mut self, facet: &Facet) -> Result<(), Diagnostic> {
        let (kind, value) = (facet.kind, count(facet)?);
        if let Some(inherited) = self.facts.get(kind) {
            let (rule, narrows, relation) = match kind {
                Length => ("length-valid-restriction", false, "differ from"),
                MinLength => (
                    "minLength-valid-restriction",
                    value > inherited.value,
                    "be less than",
                ),
                MaxLength => (
                    "maxLength-valid-restriction",
                    value < inherited.value,
                    "be more than",
                ),
                TotalDigits => (
                    "totalDigits-valid-restriction",
                    value < inherited.value,
                    "be more than",
                ),
                _ => (
                    "fractionDigits-valid-restriction",
                    value < inherited.value,
                    "be more than",
                ),
            };
            if value != inherited.value && (inherited.fixed || !narrows) {
                let (name, limit) = (kind.name(), inherited.value);
                let message = match inherited.fixed {
                    true => format!("the base type fixes `{name}` at {limit}"),
                    false => {
                        format!("`{name}` cannot {relation} the base type's, which is {limit}")
                    }
                };
                return Err(conflict(rule, facet, message, (kind, inherited)));
            }
        }
        self.facts.set(facet, value);
        let setting = |kind| self.facts.get(kind).map(|setting| setting.value);
        self.rule.length.exact = setting(Length).is_some();
        self.rule.length.min = setting(Length).or(setting(MinLength)).unwrap_or(0);
        self.rule.length.max = setting(Length).or(setting(MaxLength)).unwrap_or(u64::MAX);
        match kind {
            TotalDigits => self.rule.total_digits = Some(value),
            FractionDigits => self.rule.fraction_digits = Some(value),
            _ => {}
        }
        Ok(())
    }
}

impl Builder<'_> {
    /// Checks the counts of a step against each other and against inherited ones of other kinds.
    pub(super) fn check_counts_agree(&mut self, step: &Restriction<'_>) {
        const BESIDE_LENGTH: &str = "length-minLength-maxLength";
        let pairs = [
            (
                MinLength,
                MaxLength,
                "minLength-less-than-equal-to-maxLength",
            ),
            (MinLength, Length, BESIDE_LENGTH),
            (Length, MaxLength, BESIDE_LENGTH),
            (FractionDigits, TotalDigits, "fractionDigits-totalDigits"),
        ];
        for (lesser, greater, rule) in pairs {
            let (Some(low), Some(high)) = (step.facts.get(lesser), step.facts.get(greater)) else {
                continue;
            };
            let (facet, other) = match (step.own(lesser), step.own(greater)) {
                (Some(facet), _) => (facet, (greater, high)),
                (_, Some(facet)) => (facet, (lesser, low)),
                _ => continue,
            };
            // Beside `length`, a minimum or maximum may only repeat the one inherited.
            let (limit, value) = if lesser == Length {
                (greater, high.value)
            } else {
                (lesser, low.value)
            };
            let inherited = self.facts[step.base.0 as usize]
                .get(limit)
                .map(|setting| setting.value);
            let message = if low.value > high.value {
                format!(
                    "`{}` ({}) is more than `{}` ({})",
                    lesser.name(),
                    low.value,
                    greater.name(),
                    high.value
                )
            } else if rule == BESIDE_LENGTH && inherited != Some(value) {
                format!(
                    "a type that has `length` cannot also set `{}`",
                    limit.name()
                )
            } else {
                continue;
            };
            self.diagnostics.push(conflict(rule, facet, message, other));
        }
    }
}
