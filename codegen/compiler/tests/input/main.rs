//! From files, pages, catalogs, overlays and patches to a compiled schema.

mod amendments;
mod copies;
mod files;
mod locations;
mod missing;
mod pages;
mod printing;
mod repairs;
mod wsdl;
mod xml;

use std::fs;
use std::path::PathBuf;

use xsdc_compiler::{Compiled, Compiler, Diagnostics};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().into()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }
}

fn schema(attributes: &str, body: &str) -> String {
    format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' {attributes}>{body}</xs:schema>"
    )
}

/// Compiles one page, and prints it.
fn page(bytes: impl AsRef<[u8]>) -> Result<(Compiled, String), Diagnostics> {
    let folder = Folder::new();
    Compiler::new()
        .fragments(folder.write("page.txt", bytes))
        .compile_and_print()
}

fn rules(diagnostics: &Diagnostics) -> Vec<&str> {
    diagnostics
        .iter()
        .map(|diagnostic| diagnostic.rule())
        .collect()
}

fn accepts(schema: &Compiled, document: &str) -> bool {
    schema.validate(document.as_bytes()).is_ok()
}

/// The line and column of the first diagnostic.
fn place(diagnostics: &Diagnostics) -> (u64, u64) {
    let first = diagnostics.iter().next().unwrap();
    (first.line().unwrap(), first.column().unwrap())
}
