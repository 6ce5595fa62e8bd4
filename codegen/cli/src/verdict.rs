//! What a command says about one document.

use std::path::Path;

use serde_json::{Value, json};
use xsdc_compiler::{Diagnostic, Diagnostics, printable};
use xsdc_runtime::{Error, ErrorKind};

use crate::{Status, console};

pub struct Verdict {
    first_error: Option<Error>,
    /// What was skipped or mended.
    warnings: Vec<Error>,
    /// For a SOAP envelope, the operations that it can belong to.
    operations: Option<Vec<String>>,
}

impl From<(Result<(), Error>, Vec<Error>)> for Verdict {
    fn from((result, warnings): (Result<(), Error>, Vec<Error>)) -> Self {
        Self {
            first_error: result.err(),
            warnings,
            operations: None,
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

    fn errors(&self) -> impl Iterator<Item = &Error> {
        self.first_error.iter().flat_map(Error::all)
    }

    pub fn status(&self) -> Status {
        let status = |error: &Error| match error.kind() {
            ErrorKind::Io | ErrorKind::Misuse => Status::UsageOrIo,
            _ => Status::Refused,
        };
        self.errors().map(status).max().unwrap_or(Status::Fine)
    }

    pub fn show(&self, path: &Path, quiet: bool) -> Result<(), Diagnostics> {
        let name = console::shown(path);
        let warnings = self.warnings.iter().map(|warning| ("warning: ", warning));
        for (label, error) in warnings.chain(self.errors().map(|error| ("", error))) {
            let gap = if error.line().is_some() { "" } else { " " };
            console::note(&format!("{label}{name}:{gap}{error:#}"));
        }
        if quiet || self.first_error.is_some() {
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
            "valid": self.first_error.is_none(),
            "errors": Vec::from_iter(self.errors()),
            "warnings": Value::from_iter(of_schema.chain(self.warnings.iter().map(|warning| json!(warning)))),
        });
        if let Some(operations) = &self.operations {
            record["operations"] = json!(operations);
        }
        console::print(format!("{record}\n").as_bytes())
    }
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
