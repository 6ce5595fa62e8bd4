//! The facets that bound an ordered type.

use std::cmp::Ordering;

use xsdc_engine::chars::trim;
use xsdc_engine::simple::{Bound, Shape};

use super::restriction::Restriction;
use super::{Builder, FacetSetting, conflict};
use crate::Diagnostic;
use crate::model::Facet;
use crate::model::FacetKind::{self, MaxExclusive, MaxInclusive, MinExclusive, MinInclusive};

impl Builder<'_> {
    fn bound(&self, setting: FacetSetting) -> &Bound {
        &self.table.bounds[setting.value as usize]
    }

    pub(super) fn take_bound(
        &mut self,
        step: &mut Restriction<'_>,
        facet: &Facet,
    ) -> Result<(), Diagnostic> {
        let kind = facet.kind;
        let (rule, rival, rivalry) = match kind {
            MinInclusive => (
                "minInclusive-valid-restriction",
                MinExclusive,
                "minInclusive-minExclusive",
            ),
            MinExclusive => (
                "minExclusive-valid-restriction",
                MinInclusive,
                "minInclusive-minExclusive",
            ),
            MaxInclusive => (
                "maxInclusive-valid-restriction",
                MaxExclusive,
                "maxInclusive-maxExclusive",
            ),
            _ => (
                "maxExclusive-valid-restriction",
                MaxInclusive,
                "maxInclusive-maxExclusive",
            ),
        };
        if let Some(setting) = step.own(rival).and(step.facts.get(rival)) {
            let message = format!(
                "`{}` and `{}` cannot both be given",
                kind.name(),
                rival.name()
            );
            return Err(conflict(rivalry, facet, message, (rival, setting)));
        }
        let inclusive = matches!(kind, MinInclusive | MaxInclusive);
        let bound = match step.rule.shape {
            Shape::Atomic(lexical) => Bound::new(lexical, trim(&facet.value.text), inclusive),
            _ => None,
        };
        let Some(bound) = bound else {
            return self.check_value(step.base, facet, rule);
        };
        let end = if matches!(kind, MinInclusive | MinExclusive) {
            &mut step.rule.lower
        } else {
            &mut step.rule.upper
        };
        let inherited = step.facts.get(kind);
        let repeated = inherited
            .filter(|&setting| bound.compare(self.bound(setting)) == Some(Ordering::Equal));
        if let Some(fixed) = inherited.filter(|setting| setting.fixed && repeated.is_none()) {
            let message = format!(
                "the base type fixes `{}` at {}",
                kind.name(),
                self.bound(fixed).text()
            );
            return Err(conflict(rule, facet, message, (kind, fixed)));
        }
        // An exclusive bound that is in force may be repeated, though it is no value of the base.
        if inclusive || repeated.is_none_or(|setting| Some(setting.value as u32) != *end) {
            self.check_value(step.base, facet, rule)?;
        }
        *end = Some(self.table.bounds.len() as u32);
        step.facts.set(facet, self.table.bounds.len() as u64);
        self.table.bounds.push(bound);
        Ok(())
    }

    /// The lower bound in force must not pass the upper one.
    pub(super) fn check_range_agrees(&mut self, step: &Restriction<'_>) {
        let in_force = |kinds: [FacetKind; 2], end: Option<u32>| {
            let mut settings = kinds
                .into_iter()
                .filter_map(|kind| Some((kind, step.facts.get(kind)?)));
            settings.find(|(_, setting)| Some(setting.value as u32) == end)
        };
        let lower = in_force([MinInclusive, MinExclusive], step.rule.lower);
        let upper = in_force([MaxInclusive, MaxExclusive], step.rule.upper);
        let Some((lower, upper)) = lower.zip(upper) else {
            return;
        };
        let (facet, other) = match (step.own(lower.0), step.own(upper.0)) {
            (Some(facet), _) => (facet, upper),
            (_, Some(facet)) => (facet, lower),
            _ => return,
        };
        let (rule, may_meet) = match (lower.0, upper.0) {
            (MinInclusive, MaxInclusive) => ("minInclusive-less-than-equal-to-maxInclusive", true),
            (MinInclusive, _) => ("minInclusive-less-than-maxExclusive", false),
            // minExclusive-valid-restriction lets it equal the base type's `maxInclusive`.
            (_, MaxInclusive) => (
                "minExclusive-less-than-maxInclusive",
                step.own(MaxInclusive).is_none(),
            ),
            _ => ("minExclusive-less-than-equal-to-maxExclusive", true),
        };
        let (low, high) = (self.bound(lower.1), self.bound(upper.1));
        let relation = match low.compare(high) {
            Some(Ordering::Greater) => "is more than",
            Some(Ordering::Equal) if !may_meet => "must be less than",
            _ => return,
        };
        let (low_name, high_name) = (lower.0.name(), upper.0.name());
        let message = format!(
            "`{low_name}` ({}) {relation} `{high_name}` ({})",
            low.text(),
            high.text()
        );
        self.diagnostics.push(conflict(rule, facet, message, other));
    }
}
