//! One step of derivation by restriction: which facets apply, white space and enumerations.

use xsdc_engine::QName;
use xsdc_engine::chars::trim;
use xsdc_engine::names::PrefixList;
use xsdc_engine::simple::{Lexical, Rule, Shape, Spacing};

use super::{Builder, DerivationFacts, conflict};
use crate::Diagnostic;
use crate::model::{Facet, FacetKind, Name, TypeId};

/// A type while its facets are being applied.
pub(super) struct Restriction<'a> {
    pub base: TypeId,
    pub rule: Rule,
    pub facts: DerivationFacts,
    /// The facets of this step that have been taken, other than patterns and enumerations.
    pub own: Vec<&'a Facet>,
}

impl<'a> Restriction<'a> {
    pub fn own(&self, kind: FacetKind) -> Option<&'a Facet> {
        self.own.iter().copied().find(|facet| facet.kind == kind)
    }
}

fn applies(kind: FacetKind, shape: Shape) -> bool {
    use FacetKind::*;
    match (kind, shape) {
        (Pattern | Assertion, _) => true,
        (Enumeration, _) => shape != Shape::Atomic(Lexical::Boolean),
        (_, Shape::Union(_)) => false,
        (WhiteSpace, _) => true,
        (ExplicitTimezone, Shape::Atomic(lexical)) => lexical.is_calendar(),
        (_, Shape::List(_)) => matches!(kind, Length | MinLength | MaxLength),
        (Length | MinLength | MaxLength, Shape::Atomic(lexical)) => {
            !lexical.is_ordered() && lexical != Lexical::Boolean
        }
        (TotalDigits | FractionDigits, Shape::Atomic(lexical)) => {
            lexical.primitive() == Lexical::Decimal
        }
        (MinInclusive | MinExclusive | MaxInclusive | MaxExclusive, Shape::Atomic(lexical)) => {
            lexical.is_ordered()
        }
    }
}

fn inapplicable(facet: &Facet, shape: Shape) -> Diagnostic {
    let subject = match shape {
        Shape::Atomic(lexical) => format!(
            "xs:{} and the types derived from it",
            lexical.primitive().name()
        ),
        Shape::List(_) => "a list".to_owned(),
        Shape::Union(_) => "a union".to_owned(),
    };
    let message = format!("`{}` does not apply to {subject}", facet.kind.name());
    Diagnostic::error("cos-applicable-facets", facet.value.span, message)
}

impl Builder<'_> {
    pub(super) fn restrict(
        &mut self,
        id: TypeId,
        base: TypeId,
        facets: &[Facet],
    ) -> (Rule, DerivationFacts) {
        let (rule, facts) = (
            self.table.rule(base.0).clone(),
            self.facts[base.0 as usize].clone(),
        );
        let mut step = Restriction {
            base,
            rule,
            facts,
            own: Vec::new(),
        };
        let mut listed = Vec::new();
        for facet in facets {
            let taken = match facet.kind {
                kind if !applies(kind, step.rule.shape) => {
                    Err(inapplicable(facet, step.rule.shape))
                }
                FacetKind::Pattern | FacetKind::Assertion => Ok(()),
                FacetKind::Enumeration => self
                    .check_listed(base, facet)
                    .map(|()| listed.push(&facet.value)),
                _ => self
                    .take_single(&mut step, facet)
                    .map(|()| step.own.push(facet)),
            };
            self.diagnostics.extend(taken.err());
        }
        self.check_counts_agree(&step);
        self.check_range_agrees(&step);

        if !listed.is_empty() {
            let values = listed
                .iter()
                .map(|value| (value.text.as_str(), PrefixList(&value.namespaces)));
            step.rule.enumeration = Some(self.table.add_enumeration(base.0, values));
        }
        if let Some(pattern) = self.pattern_ids[id.0 as usize] {
            let inherited = step
                .rule
                .pattern_step
                .replace(self.table.pattern_steps.len() as u32);
            self.table.pattern_steps.push((pattern, inherited));
        }
        self.table
            .add_assertions(&mut step.rule, crate::conditions::lower_all(facets));
        (step.rule, step.facts)
    }

    /// Applies a facet that a step may have only one of.
    fn take_single(&mut self, step: &mut Restriction<'_>, facet: &Facet) -> Result<(), Diagnostic> {
        if let Some(first) = step.own(facet.kind) {
            let message = format!("`{}` is given twice", facet.kind.name());
            let error = Diagnostic::error("src-single-facet-value", facet.value.span, message);
            return Err(error.related(first.value.span, "first given here"));
        }
        match facet.kind {
            FacetKind::WhiteSpace => take_white_space(step, facet),
            FacetKind::ExplicitTimezone => step.take_zone(facet),
            FacetKind::MinInclusive
            | FacetKind::MinExclusive
            | FacetKind::MaxInclusive
            | FacetKind::MaxExclusive => self.take_bound(step, facet),
            _ => step.take_count(facet),
        }
    }

    /// The value of a facet must be valid for the base type.
    pub(super) fn check_value(
        &self,
        base: TypeId,
        facet: &Facet,
        rule: &'static str,
    ) -> Result<(), Diagnostic> {
        let (text, prefixes) = (&facet.value.text, PrefixList(&facet.value.namespaces));
        if self
            .table
            .check(base.0, text, &prefixes, &mut String::new())
            .is_ok()
        {
            return Ok(());
        }
        let message = format!(
            "the value of `{}` is not valid for the base type",
            facet.kind.name()
        );
        let reason = self.table.explain(base.0, text, &prefixes);
        Err(Diagnostic::error(rule, facet.value.span, message).note(reason.to_string()))
    }

    fn check_listed(&self, base: TypeId, facet: &Facet) -> Result<(), Diagnostic> {
        const RULE: &str = "enumeration-valid-restriction";
        self.check_value(base, facet, RULE)?;
        if self.table.rule(base.0).shape == Shape::Atomic(Lexical::Notation)
            && let Ok(name) =
                QName::resolve(&facet.value.text, &PrefixList(&facet.value.namespaces))
        {
            let name = Name {
                namespace: name.namespace().to_owned(),
                local: name.local().to_owned(),
            };
            if !self.notations.contains(&name) {
                return Err(Diagnostic::error(
                    RULE,
                    facet.value.span,
                    format!("no notation `{name}` is declared"),
                ));
            }
        }
        Ok(())
    }
}

fn take_white_space(step: &mut Restriction<'_>, facet: &Facet) -> Result<(), Diagnostic> {
    const RULE: &str = "whiteSpace-valid-restriction";
    const WAYS: [&str; 3] = ["preserve", "replace", "collapse"];
    let spacing = match trim(&facet.value.text) {
        "preserve" => Spacing::Preserve,
        "replace" => Spacing::Replace,
        "collapse" => Spacing::Collapse,
        _ => {
            let message = "`whiteSpace` must be `preserve`, `replace` or `collapse`";
            return Err(Diagnostic::error(
                "s4s-att-invalid-value",
                facet.value.span,
                message,
            ));
        }
    };
    let inherited = step.rule.spacing.min(Spacing::Collapse);
    let way = WAYS[inherited as usize];
    if let Some(fixed) = step
        .facts
        .get(facet.kind)
        .filter(|setting| setting.fixed && spacing != inherited)
    {
        return Err(conflict(
            RULE,
            facet,
            format!("the base type fixes `whiteSpace` at `{way}`"),
            (facet.kind, fixed),
        ));
    }
    if spacing < inherited {
        let message =
            format!("`whiteSpace` cannot be weaker than the base type's, which is `{way}`");
        return Err(Diagnostic::error(RULE, facet.value.span, message));
    }
    step.rule.spacing = step.rule.spacing.max(spacing);
    step.facts.set(facet, spacing as u64);
    Ok(())
}
