//! Hints: advice that a schema's owner adds to the errors about one type.

use xsdc_engine::tables::Tables;

use crate::model::{Name, Schema};
use crate::{Diagnostic, Span};

/// Advice for the errors about one type.
#[derive(Debug, Clone)]
pub struct Hint {
    /// `{namespace}local`, or `local` for that name in every namespace.
    pub type_name: String,
    /// The advice.
    pub text: String,
    /// Where in the settings it is written.
    pub span: Span,
}

impl Hint {
    /// Takes the place of an earlier hint for the same type.
    pub(crate) fn apply(&self, schema: &Schema, tables: &mut Tables) -> Result<(), Diagnostic> {
        let with_children = schema
            .type_ids()
            .filter(|id| tables.particle_count(id.0) > 0);
        let named: Vec<_> = with_children
            .filter_map(|id| Some((id.0, schema[id].name.as_ref()?)))
            .collect();
        let mut meant = named.iter().filter(|(_, name)| self.names(name)).peekable();
        if meant.peek().is_none() {
            let message = format!(
                "the hint for `{}` does not apply: no type of that name has child elements",
                self.type_name
            );
            let known = named.iter().map(|(_, name)| &*name.local);
            let error = Diagnostic::error("stale-hint", self.span, message);
            return Err(error.suggest(&self.type_name, known));
        }
        for &(id, _) in meant {
            tables.hints.retain(|(earlier, _)| *earlier != id);
            tables.hints.push((id, self.text.clone()));
        }
        Ok(())
    }

    fn names(&self, name: &Name) -> bool {
        let full = self.type_name.strip_prefix("{}").unwrap_or(&self.type_name);
        name.local == self.type_name || name.to_string() == full
    }
}
