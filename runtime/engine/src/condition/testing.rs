//! Evaluates tests, and words the failure of an assertion.

use super::{Assertions, Condition};
use crate::xpath::{Context, Expression, Reach, Scope};
use crate::{Error, ErrorKind};

impl Condition {
    /// It has been parsed before, by the compiler, so this fails only for tables that were edited.
    fn expression(&self) -> Result<&Expression, Error> {
        let scope = Scope {
            namespaces: &self.namespaces,
            has_value: true,
        };
        let parsed = self
            .parsed
            .get_or_init(|| Expression::parse(&self.source, scope));
        parsed
            .as_ref()
            .map_err(|error| Error::invalid("XPST0003", &error.message))
    }

    pub(crate) fn test(&self, context: &Context) -> Result<bool, Error> {
        self.expression()?.test(context)
    }

    /// The expression on one line.
    pub fn shown(&self) -> String {
        self.source
            .split_ascii_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The error for an assertion of `subject` that is false, or else cannot be evaluated for `cause`.
    #[cold]
    pub(crate) fn failure(&self, rule: &'static str, subject: &str, cause: Option<Error>) -> Error {
        let shown = self.shown();
        let error = match cause {
            None => Error::invalid(rule, format!("{subject} fails the assertion `{shown}`")),
            Some(cause) => {
                let message = format!("the assertion `{shown}` cannot be evaluated for {subject}");
                match cause.kind() {
                    ErrorKind::Limit => cause.within(&message),
                    _ => Error::invalid(
                        rule,
                        format!("{message}: {} ({})", cause.message(), cause.rule()),
                    ),
                }
            }
        };
        error.with_hint(Some(self.documentation.as_str()).filter(|text| !text.is_empty()))
    }
}

impl Assertions {
    pub(crate) fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| {
            let mut reach = Reach::default();
            let parsed = self.all.iter().filter_map(|own| own.expression().ok());
            parsed.for_each(|expression| expression.extend(&mut reach));
            reach
        })
    }
}
