//! The names of move styles.

use std::collections::HashMap;

use chess_cif::{MoveStyleId, StyleNames};
use cif_game_common::quoted;

use super::{Findings, Severity, values};
use crate::error::Place;
use crate::part::Part;

#[derive(Default)]
pub(super) struct Styles {
    defined: StyleNames,
    /// Where each free name is first used. Its style may be defined later.
    used: HashMap<String, Place>,
}

impl Styles {
    pub fn define(&mut self, part: &Part, findings: &mut Findings) {
        let Some(style) = part.style() else {
            return;
        };
        if let Err(error) = self.defined.insert(style.identifier.as_str()) {
            findings.error(error);
        }
        if let Some(unknown) = style.identifier.warning() {
            findings.warning(unknown);
        }
        if let Some(description) = style.description() {
            values::language(description.lang.as_deref(), findings);
        }
    }

    pub fn refer(&mut self, id: &MoveStyleId, findings: &mut Findings) {
        if let Some(unknown) = id.warning() {
            findings.warning(unknown);
        } else if !self.defined.contains(id.as_str()) {
            let first_use = self.used.entry(id.as_str().to_owned());
            first_use.or_insert(findings.place);
        }
    }

    pub fn finish(self, findings: &mut Findings) {
        let used = self.used.into_iter();
        let undefined = used.filter(|(name, _)| !self.defined.contains(name));
        let explain = |name: &str| format!("the archive defines no move style {}", quoted(name));
        let found = undefined.map(|(name, place)| (place, explain(&name)));
        findings.in_order(Severity::Warning, found);
    }
}
