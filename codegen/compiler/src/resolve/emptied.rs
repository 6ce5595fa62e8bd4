//! Notices when `vc:` conditions leave nothing of a schema, as they do with one for XSD 1.1.

use foldhash::HashSet;

use super::documents::{Documents, Unit, first_name};
use crate::model::describe_namespace;
use crate::version::SWITCH;
use crate::{Diagnostic, XsdVersion};

/// The rule of the warning that nothing is left of the schema.
pub const EMPTY_SCHEMA: &str = "empty-schema";

impl Documents {
    /// Warns of each namespace that `vc:` conditions leave empty. If that leaves nothing of what the
    /// user named, which is the first `named` units, the schema is of no use.
    pub fn warn_of_emptied(
        &self,
        named: usize,
        version: XsdVersion,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let declaring = self
            .units
            .iter()
            .filter(|unit| first_name(&unit.root).is_some());
        let filled: HashSet<_> = declaring.map(|unit| &unit.namespace).collect();
        let named = || self.units[..named].iter().map(|unit| &unit.namespace);
        for Unit {
            root, namespace, ..
        } in &self.units
        {
            let condition = self.emptied.get(&root.span.file);
            let Some(&span) = condition.filter(|_| !filled.contains(namespace)) else {
                continue;
            };
            let is_all = filled.is_empty()
                || named().any(|own| own == namespace) && !named().any(|own| filled.contains(own));
            let (rule, what) = match is_all {
                true => (EMPTY_SCHEMA, "the schema".into()),
                false => ("empty-namespace", describe_namespace(namespace)),
            };
            let message = format!("this `vc:` condition leaves {what} without any declaration");
            let warning = Diagnostic::warning(rule, span, message);
            diagnostics.push(if version.is_1_1() {
                warning
            } else {
                warning.note(SWITCH)
            });
        }
    }
}
