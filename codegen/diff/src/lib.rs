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
mod migration;
mod namespaces;
mod operations;
mod proof;
mod report;
mod rules;
mod schematron;
mod side;
mod values;
mod witness;

use std::cell::LazyCell;

use xsdc_codegen::Config;
use xsdc_compiler::{Diagnostics, Sources};

use crate::migration::Migration;
use crate::namespaces::Moves;
use crate::proof::Proof;
pub use crate::report::Report;
use crate::report::{Change, Verdict};
use crate::rules::Finding;
use crate::side::{Direction, Side};
use crate::witness::Finder;

/// Compares the schemas and the rules of two configurations, and the Rust that each would generate.
///
/// # Errors
///
/// Either schema is invalid or cannot be read, or an option does not fit it.
pub fn diff(old: &Config, new: &Config) -> Result<Report, Diagnostics> {
    let of_rules = schematron::compare([&schematron::sets(old)?, &schematron::sets(new)?]);
    if [old, new]
        .iter()
        .all(|own| own.has_rules() && !own.compiler().has_inputs())
    {
        return Ok(Report::new(
            of_rules,
            [&Sources::default(); 2],
            false,
            Default::default(),
        ));
    }
    let (mut old_schema, mut new_schema) = (old.compiler().compile()?, new.compiler().compile()?);
    for schema in [&old_schema, &new_schema] {
        let checked = schema.require_declarations();
        checked.map_err(|errors| Diagnostics::new(errors, &schema.sources))?;
    }
    let mut old_plan = old.plan(&mut old_schema, None)?;
    let mut new_plan = new.plan(&mut new_schema, Some((old, &old_plan)))?;

    let schemas = [&old_schema, &new_schema];
    let moves = Moves::find(schemas);
    let moved = moves.apply(schemas, [old, new]);
    let sides = [0, 1].map(|side| Side::new(moved[side].as_ref().unwrap_or(schemas[side])));
    let findings = rules::findings(sides.each_ref());
    let mut changes = judge(&findings, &sides);
    moves.restore_witnesses(&mut changes);

    let moved_modules = moves.rename_modules(&mut old_plan, &new_plan);
    moves.unqualify_presets([&mut old_plan, &mut new_plan]);
    let plans = [&old_plan, &new_plan];
    let [forwards, _] = Direction::both(sides.each_ref());
    let api = api::compare(plans, forwards);
    causes::attach(api, &findings, &mut changes);
    if !moved_modules.is_empty() {
        let unmoved = schemas.map(Side::new);
        let own = judge(&moves.findings(&unmoved), &unmoved).into_iter();
        changes.extend(own.zip(moved_modules).map(|(change, module)| Change {
            code: Vec::from_iter(module),
            ..change
        }));
    }
    changes.extend(operations::compare(
        schemas.map(|schema| &schema.services),
        plans,
    ));
    changes.extend(of_rules);
    let sources = schemas.map(|schema| &schema.sources);
    let tables = [0, 1].map(|side| &moved[side].as_ref().unwrap_or(schemas[side]).tables);
    let migration = Migration::find(tables, moves.left());
    Ok(Report::new(
        changes,
        sources,
        api::stores_values(plans),
        migration,
    ))
}

/// Gives each finding its verdicts on documents, by looking for a witness where there is no proof.
fn judge<'a>(findings: &[Finding<'a>], sides: &'a [Side<'a>; 2]) -> Vec<Change> {
    let finders = Direction::both(sides.each_ref())
        .map(|direction| LazyCell::new(move || Finder::new(direction)));
    let changes = findings.iter().map(|finding| Change {
        rule: finding.rule.name(),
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
        needed_by: None,
        is_only_in_rust: false,
    });
    changes.collect()
}

#[cfg(doctest)]
#[doc = include_str!("../docs/updating.md")]
struct ManualPage;
