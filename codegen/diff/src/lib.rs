//! Says what a change to an XML Schema does to stored documents, to old readers, and to code that
//! was written against the generated Rust.
//!
//! ```no_run
//! use xsdc_codegen::Config;
//!
//! let report = xsdc_diff::diff(&Config::new().schema("v1"), &Config::new().schema("v2"))?;
//! assert!(!report.is_breaking(), "{report}");
//! # Ok::<(), xsdc_codegen::Diagnostics>(())
//! ```

mod api;
mod causes;
mod content;
mod proof;
mod report;
mod rules;
mod side;
mod values;
mod witness;

use std::cell::LazyCell;

use xsdc_codegen::Config;
use xsdc_compiler::Diagnostics;

use crate::proof::Proof;
pub use crate::report::Report;
use crate::report::{Change, Verdict};
use crate::side::{Direction, Side};
use crate::witness::Finder;

/// Compares the schemas of two configurations, and the Rust that each would generate.
///
/// # Errors
///
/// Either schema is invalid or cannot be read, or an option does not fit it.
pub fn diff(old: &Config, new: &Config) -> Result<Report, Diagnostics> {
    let (mut old_schema, mut new_schema) = (old.compiler().compile()?, new.compiler().compile()?);
    let old_plan = old.plan(&mut old_schema, None)?;
    let new_plan = new.plan(&mut new_schema, Some((old, &old_plan)))?;

    let (old, new) = (Side::new(&old_schema), Side::new(&new_schema));
    let forwards = Direction {
        from: &old,
        to: &new,
        backwards: false,
    };
    let finders = [forwards, forwards.reversed()]
        .map(|direction| LazyCell::new(move || Finder::new(direction)));
    let findings = rules::findings([&old, &new]);
    let changes = findings.iter().map(|finding| Change {
        rule: finding.rule,
        subject: finding.subject.clone(),
        message: finding.message.clone(),
        spans: finding.spans,
        documents: [0, 1].map(|side| match &finding.proofs[side] {
            Proof::Holds => Verdict::Yes,
            Proof::Open(candidates) => finders[side]
                .confirm(candidates)
                .map_or(Verdict::Unknown, Verdict::No),
        }),
        code: Vec::new(),
    });
    let mut changes: Vec<Change> = changes.collect();
    causes::attach(
        api::compare([&old_plan, &new_plan]),
        &findings,
        &mut changes,
    );
    Ok(Report::new(
        changes,
        [&old_schema.sources, &new_schema.sources],
    ))
}
