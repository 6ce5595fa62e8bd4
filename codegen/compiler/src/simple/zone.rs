//! The facet `explicitTimezone`.

use xsdc_engine::chars::trim;
use xsdc_engine::simple::TimeParts;

use super::conflict;
use super::restriction::Restriction;
use crate::Diagnostic;
use crate::model::Facet;

impl Restriction<'_> {
    pub(super) fn take_zone(&mut self, facet: &Facet) -> Result<(), Diagnostic> {
        let parts = match trim(&facet.value.text) {
            "optional" => None,
            "required" => Some(TimeParts::Zoned),
            "prohibited" => Some(TimeParts::Unzoned),
            _ => {
                let message = "`explicitTimezone` must be `optional`, `required` or `prohibited`";
                return Err(Diagnostic::error(
                    "s4s-att-invalid-value",
                    facet.value.span,
                    message,
                ));
            }
        };
        if let Some(inherited) = self.facts.get(facet.kind)
            && parts != self.rule.time_parts
            && (inherited.fixed || self.rule.time_parts.is_some())
        {
            let message =
                "the base type has settled `explicitTimezone`, so it cannot change".to_owned();
            return Err(conflict(
                "timezone-valid-restriction",
                facet,
                message,
                (facet.kind, inherited),
            ));
        }
        self.rule.time_parts = parts;
        self.facts.set(facet, 0);
        Ok(())
    }
}
