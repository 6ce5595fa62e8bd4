//! Checks one document against a schema, Schematron rules, or both.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use xsdc_compiler::Validator;
use xsdc_engine::source::Source;
use xsdc_engine::tree::Tree;
use xsdc_runtime::{Error, ReadOptions};
use xsdc_schematron::{Report, Rules};

use crate::verdict::Verdict;

pub struct Checker<'c> {
    pub validator: Option<Validator<'c>>,
    pub rules: &'c [Rules],
    pub options: &'c ReadOptions,
    pub wants_svrl: bool,
}

impl Checker<'_> {
    pub fn check(&self, document: impl Read, path: &Path) -> Verdict {
        let (tree, mends) = match &self.validator {
            Some(validator) if self.rules.is_empty() => {
                return validator.validate_with_notes(document).into();
            }
            Some(validator) => validator.validate_for_rules(document),
            None => {
                let tree = Source::bytes(document).into_tree(self.options);
                let mends = tree.iter().flat_map(|tree| tree.notes.clone()).collect();
                (tree, mends)
            }
        };
        self.with_rules(tree.map(Some), mends, path)
    }

    /// The rules are asked only about a document that fits the schema. A SOAP fault has no tree.
    pub fn with_rules(
        &self,
        tree: Result<Option<Arc<Tree>>, Error>,
        mends: Vec<Error>,
        path: &Path,
    ) -> Verdict {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let check = |tree| self.rules.iter().map(move |rules| (rules, tree));
        let runs = Vec::from_iter(
            tree.iter()
                .flatten()
                .flat_map(check)
                .map(|(rules, tree)| rules.check(tree, &name, &self.options.limits)),
        );
        // SVRL cannot say that a rule was not evaluated, and must not look as if it had passed.
        let is_whole = tree.is_ok() && runs.iter().all(|run| run.report.errors.is_empty());
        let svrl = (self.wants_svrl && is_whole).then(|| xsdc_schematron::svrl(self.rules, &runs));
        let mut report = Report::default();
        runs.into_iter().for_each(|run| report.append(run.report));
        let svrl = svrl.and_then(|svrl| svrl.map_err(|error| report.errors.push(error)).ok());
        let verdict = Verdict::from((tree.map(drop), mends));
        if self.rules.is_empty() {
            verdict
        } else {
            verdict.with_rules(report, svrl)
        }
    }
}
