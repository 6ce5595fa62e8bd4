//! The typed values that XPath sees, and the facet `assertion`.

use super::{Lexical, Rule, SimpleTable};
use crate::condition::Condition;
use crate::names::Prefixes;
use crate::xpath::{Atomic, AtomicType, Context, Sequence};
use crate::{Error, Limits};

impl SimpleTable {
    /// The atomic values in a valid text.
    pub(crate) fn typed_value(
        &self,
        rule: &Rule,
        text: &str,
        prefixes: &dyn Prefixes,
    ) -> Result<Sequence, Error> {
        let (mut values, mut failure) = (Sequence::Empty, None);
        self.for_each_atom(
            rule,
            text,
            prefixes,
            &mut |rule, lexical, atom| match Atomic::parse(
                self.atomic_type(rule, lexical),
                atom,
                prefixes,
            ) {
                Ok(value) => values.push(value),
                Err(error) => failure = Some(error),
            },
        );
        failure.map_or(Ok(values), Err)
    }

    fn atomic_type(&self, rule: &Rule, lexical: Lexical) -> AtomicType {
        match self.rule(rule.built_in).name.trim_start_matches("xs:") {
            "anySimpleType" | "anyAtomicType" => None,
            name => AtomicType::named(name).or_else(|| AtomicType::named(lexical.name())),
        }
        .unwrap_or(AtomicType::Untyped)
    }

    /// The first assertion of `rule` that is not true of `text`, with any error that it met. The
    /// text has the type `actual`, which is a member if `rule` is a union.
    #[inline(never)]
    pub(super) fn failed_assertion(
        &self,
        rule: &Rule,
        actual: &Rule,
        text: &str,
        prefixes: &dyn Prefixes,
    ) -> Option<(&Condition, Option<Error>)> {
        let all = &self.assertions[rule.assertions? as usize].all;
        let value = match self.typed_value(actual, text, prefixes) {
            Ok(value) => value,
            Err(error) => return Some((all.first()?, Some(error))),
        };
        // A value is also checked outside any document, so these limits are always the default ones.
        all.iter().find_map(
            |own| match own.test(&Context::new(&Limits::new()).value(&value)) {
                Ok(true) => None,
                outcome => Some((&**own, outcome.err())),
            },
        )
    }
}
