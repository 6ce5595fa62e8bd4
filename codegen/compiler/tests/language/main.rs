//! XSD as a language: which schemas are refused under which rule, and what the others mean.

mod components;
mod composition;
mod identity;
mod meaning;
mod messages;
mod published;
mod restrictions;
mod sizes;
mod syntax;
#[cfg(feature = "xsd11")]
mod version_1_1;

use xsdc_compiler::{Compiled, Compiler, Diagnostics, Severity};

/// No rule is broken.
const VALID: &str = "";

/// A schema document. XSD's namespace is the default one, and `t` stands for `urn:t`.
fn document(attributes: &str, body: &str) -> String {
    format!(
        "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' xmlns:u='urn:u' \
         xmlns:vc='http://www.w3.org/2007/XMLSchema-versioning' {attributes}>\n{body}\n</schema>"
    )
}

/// A schema document for `urn:t`.
fn schema(body: &str) -> String {
    document("targetNamespace='urn:t'", body)
}

fn compile(body: &str) -> Result<Compiled, Diagnostics> {
    Compiler::new().schema_text("a.xsd", schema(body)).compile()
}

/// The rules of the errors, separated by spaces.
fn broken_rules(outcome: &Result<Compiled, Diagnostics>) -> String {
    let found = outcome
        .as_ref()
        .err()
        .into_iter()
        .flat_map(Diagnostics::iter);
    let errors = found.filter(|found| found.severity() == Severity::Error);
    errors
        .map(|error| error.rule())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Each schema must break exactly the rules beside it.
fn expect_rules(cases: &[(&str, impl AsRef<str>)]) {
    let mut failures = String::new();
    for (expected, body) in cases {
        let found = broken_rules(&compile(body.as_ref()));
        if found != *expected {
            failures += &format!(
                "expected [{expected}], found [{found}]: {}\n",
                body.as_ref()
            );
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
