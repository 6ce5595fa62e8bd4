//! The Schematron rules of one generated file.

use std::sync::OnceLock;

use xsdc_xpath::rules::{Report, Rules, Severity};

use crate::engine::Root;
use crate::source::{self, Source};
use crate::tree::Tree;
use crate::typed::write::Output;
use crate::typed::{ElementContent, Result, RuleCheck, Schema};
use crate::{Element, Error, Limits, ReadOptions, WriteOptions};

/// The last part of the address that a document has for the rules.
const FILE_NAME: &str = "document.xml";

/// The records of the rules, which are read on first use.
pub struct StoredRules {
    records: &'static str,
    /// Or else why the records are damaged.
    sets: OnceLock<std::result::Result<Vec<Rules>, String>>,
}

impl StoredRules {
    /// `records` are those that the rule compiler wrote.
    pub const fn from_records(records: &'static str) -> Self {
        let sets = OnceLock::new();
        Self { records, sets }
    }
}

impl RuleCheck for StoredRules {
    fn verdict(&self, tree: &Tree, limits: &Limits) -> Result<Vec<Error>> {
        let Report {
            findings,
            errors,
            mut warnings,
            ..
        } = self.report(tree, limits);
        let refusing = findings
            .iter()
            .filter(|own| own.severity == Severity::Error);
        let refusals = refusing
            .map(Error::from)
            .chain(errors)
            .take(limits.errors.max(1));
        refusals.reduce(Error::followed_by).map_or(Ok(()), Err)?;
        warnings.extend(findings.iter().take(limits.errors).map(Error::from));
        Ok(warnings)
    }

    fn report(&self, tree: &Tree, limits: &Limits) -> Report {
        let mut report = Report::default();
        match self
            .sets
            .get_or_init(|| Rules::from_records(self.records).map_err(|error| error.message()))
        {
            Ok(sets) => sets
                .iter()
                .for_each(|rules| report.append(rules.check(tree, FILE_NAME, limits).report)),
            Err(damage) => report.errors.push(Error::invalid("schematron", damage)),
        }
        report
    }
}

/// The rules are asked only about a document that fits the schema.
fn report(
    rules: Option<&dyn RuleCheck>,
    tree: std::result::Result<&Tree, &Error>,
    limits: &Limits,
) -> Report {
    let report = rules
        .zip(tree.ok())
        .map(|(rules, tree)| rules.report(tree, limits));
    let mut report = report.unwrap_or_default();
    report
        .errors
        .extend(tree.err().into_iter().flat_map(Error::each_alone));
    report
}

/// What the generated function `report` calls.
pub fn report_document(
    schema: &Schema,
    input: &mut dyn std::io::Read,
    options: &ReadOptions,
) -> Report {
    let options = &options.clone().all_errors(true);
    let (tree, notes) = source::validate_for_rules(
        schema.tables(),
        Source::bytes(input),
        Root::Document,
        options,
    );
    let mut report = report(
        schema.rules(Root::Document, options.skips_rules),
        tree.as_deref(),
        &options.limits,
    );
    report.warnings.splice(..0, notes);
    report
}

impl<T: ElementContent> Element<T> {
    /// All that the schema and its Schematron rules say of a value, warnings included.
    pub fn report(&self, value: &T, options: &WriteOptions) -> Report {
        let without_rules = options.clone().validate(true).rules(false);
        let tree = (self.validate_with(value, &without_rules))
            .and_then(|()| self.writer(Output::Tree, &without_rules).write_tree(value));
        report(
            (self.schema)().rules(self.root(), options.skips_rules),
            tree.as_ref(),
            &options.limits,
        )
    }
}
