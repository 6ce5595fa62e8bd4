//! The repair rules by name, and the record of their use.

use crate::{Diagnostic, Span};

macro_rules! rules {
    ($($rule:ident = $name:literal,)*) => {
        /// A kind of defect whose intent is evident. The names are part of the settings format.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Rule {
            $($rule,)*
        }

        impl Rule {
            const NAMES: &[&str] = &[$($name),*];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

rules! {
    MissingEquals = "missing-equals",
    MissingSpace = "missing-space",
    CurlyQuotes = "curly-quotes",
    UnescapedCharacter = "unescaped-character",
    MissingSlash = "missing-slash",
    ClosedTwice = "closed-twice",
    NoDeclarations = "no-declarations",
    MissingRestriction = "missing-restriction",
    RestrictionInComplexType = "restriction-in-complex-type",
    AttributeInSimpleType = "attribute-in-simple-type",
    MissingContent = "missing-content",
    ContentInGroup = "content-in-group",
    ContentInSimpleType = "content-in-simple-type",
    AttributeAfterContent = "attribute-after-content",
    BaseForRef = "base-for-ref",
    GroupAsType = "group-as-type",
    TypeAsGroup = "type-as-group",
    RepeatInAll = "repeat-in-all",
    EmptyDefault = "empty-default",
}

/// `rule`, or `rule:Declaration`.
#[derive(Debug, Clone)]
pub(crate) struct Acknowledgement {
    pub text: String,
    pub span: Span,
}

/// Collects diagnostics, leaving out the repairs that are acknowledged.
pub(crate) struct Log<'a> {
    /// Each with whether it has been of use.
    acknowledged: Vec<(&'a Acknowledgement, bool)>,
    pub found: &'a mut Vec<Diagnostic>,
}

impl<'a> Log<'a> {
    pub fn new(acknowledged: &'a [Acknowledgement], found: &'a mut Vec<Diagnostic>) -> Self {
        for Acknowledgement { text, span } in acknowledged {
            let rule = text.split(':').next().unwrap_or(text);
            if !Rule::NAMES.contains(&rule) {
                let error = Diagnostic::usage(*span, format!("there is no repair called `{rule}`"));
                found.push(error.suggest(rule, Rule::NAMES.iter().copied()));
            }
        }
        let acknowledged = acknowledged.iter().map(|one| (one, false)).collect();
        Self {
            acknowledged,
            found,
        }
    }

    /// Records that `rule` mended the global declaration `subject`: what it has, and how it is read.
    pub fn repair(&mut self, rule: Rule, span: Span, subject: &str, defect: &str, reading: &str) {
        let key = format!("{}:{subject}", rule.name());
        let mut silent = false;
        for (acknowledgement, used) in &mut self.acknowledged {
            if acknowledgement.text == key || acknowledgement.text == rule.name() {
                (*used, silent) = (true, true);
            }
        }
        if !silent {
            let warning = Diagnostic::warning(rule.name(), span, format!("`{subject}` {defect}"));
            let hint = format!("acknowledge \"{key}\" to accept this without a warning");
            self.found.push(warning.note(reading).note(hint));
        }
    }

    /// Warns of acknowledgements of a single repair that was not needed.
    pub fn finish(self) {
        for (Acknowledgement { text, span }, used) in self.acknowledged {
            if !used && text.contains(':') {
                let message = format!("the repair `{text}` is acknowledged but no longer needed");
                self.found.push(Diagnostic::warning(
                    "unused-acknowledgement",
                    *span,
                    message,
                ));
            }
        }
    }
}
