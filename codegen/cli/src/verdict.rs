//! What a command says about one document.

use std::path::Path;

use serde_json::{Value, json};
use xsdc_compiler::{Diagnostic, Diagnostics, printable};
use xsdc_runtime::{Error, ErrorKind};

use xsdc_schematron::{Finding, Remark, Report, Severity};

use crate::{Status, console};

pub struct Verdict {
    first_error: Option<Error>,
    /// What was skipped or mended.
    warnings: Vec<Error>,
    /// For a SOAP envelope, the operations that it can belong to.
    operations: Option<Vec<String>>,
    /// What the Schematron rules say, if there are any.
    report: Option<Report>,
    svrl: Option<String>,
}

impl From<(Result<(), Error>, Vec<Error>)> for Verdict {
    fn from((result, warnings): (Result<(), Error>, Vec<Error>)) -> Self {
        Self {
            first_error: result.err(),
            warnings,
            operations: None,
            report: None,
            svrl: None,
        }
    }
}

impl Verdict {
    pub fn of_envelope(self, operations: Vec<String>) -> Self {
        Self {
            operations: Some(operations),
            ..self
        }
    }

    pub fn with_rules(self, report: Report, svrl: Option<String>) -> Self {
        let report = Some(report);
        Self {
            report,
            svrl,
            ..self
        }
    }

    fn errors(&self) -> impl Iterator<Item = &Error> {
        let of_rules = self.report.iter().flat_map(|report| &report.errors);
        self.first_error.iter().flat_map(Error::all).chain(of_rules)
    }

    fn all_warnings(&self) -> impl Iterator<Item = &Error> {
        let of_rules = self.report.iter().flat_map(|report| &report.warnings);
        self.warnings.iter().chain(of_rules)
    }

    fn is_valid(&self) -> bool {
        self.first_error.is_none() && self.report.as_ref().is_none_or(Report::is_valid)
    }

    pub fn status(&self) -> Status {
        let status = |error: &Error| match error.kind() {
            ErrorKind::Io | ErrorKind::Misuse => Status::UsageOrIo,
            _ => Status::Refused,
        };
        let without_errors = if self.is_valid() {
            Status::Fine
        } else {
            Status::Refused
        };
        self.errors().map(status).max().unwrap_or(without_errors)
    }

    pub fn show(&self, path: &Path, quiet: bool) -> Result<(), Diagnostics> {
        let name = console::shown(path);
        let show = |severity: Severity, error: &Error| {
            let gap = if error.line().is_some() { "" } else { " " };
            console::note(&match severity {
                Severity::Error => format!("{name}:{gap}{error:#}"),
                _ => format!("{}: {name}:{gap}{error:#}", severity.name()),
            });
        };
        self.all_warnings()
            .for_each(|warning| show(Severity::Warning, warning));
        for finding in self.report.iter().flat_map(|report| &report.findings) {
            show(finding.severity, &finding.into());
        }
        self.errors().for_each(|error| show(Severity::Error, error));
        if let Some(svrl) = &self.svrl {
            console::print(svrl.as_bytes())?;
        }
        if quiet || !self.is_valid() {
            return Ok(());
        }
        let proviso = if self.warnings.is_empty() {
            ""
        } else {
            " once mended"
        };
        let operations = match self.operations.as_deref() {
            None => String::new(),
            Some([]) => ", as a fault".into(),
            Some(names) => format!(", for {}", printable(&names.join(" or "))),
        };
        console::print(format!("{name}: valid{proviso}{operations}\n").as_bytes())
    }

    pub fn print_json(&self, path: &Path, of_schema: &Diagnostics) -> Result<(), Diagnostics> {
        let of_schema = of_schema.iter().map(schema_warning);
        let mut record = json!({
            "file": path.to_string_lossy(),
            "valid": self.is_valid(),
            "errors": Vec::from_iter(self.errors()),
            "warnings": Value::from_iter(of_schema.chain(self.all_warnings().map(|warning| json!(warning)))),
        });
        if let Some(operations) = &self.operations {
            record["operations"] = json!(operations);
        }
        if let Some(report) = &self.report {
            record["findings"] = report.findings.iter().map(finding).collect();
        }
        console::print(format!("{record}\n").as_bytes())
    }
}

fn finding(finding: &Finding) -> Value {
    let remarks = |all: &[Remark]| {
        Value::from_iter(all.iter().map(|own| json!({"id": own.id, "language": own.language, "role": own.role, "text": own.text})))
    };
    json!({
        "kind": finding.kind.name(),
        "severity": finding.severity.name(),
        "id": finding.id,
        "flag": finding.flag,
        "role": finding.role,
        "test": finding.test,
        "text": finding.text,
        "path": finding.path,
        "line": finding.line,
        "column": finding.column,
        "diagnostics": remarks(&finding.diagnostics),
        "properties": remarks(&finding.properties),
    })
}

/// It has the keys of a warning about the document, and the file that its place is in.
fn schema_warning(warning: &Diagnostic) -> Value {
    json!({
        "schema": warning.path().map(Path::to_string_lossy),
        "line": warning.line(),
        "column": warning.column(),
        "path": null,
        "rule": warning.rule(),
        "message": warning.message(),
        "value": null,
        "expected": null,
    })
}
