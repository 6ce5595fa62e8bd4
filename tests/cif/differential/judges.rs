//! The two commands that generated code is compared with.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::{root, run, settings};

pub struct Judges {
    xsdc: PathBuf,
    /// Holds the printed schema, `cif.xsd`, and the documents.
    folder: tempfile::TempDir,
}

impl Judges {
    pub fn new() -> Self {
        let (xsdc, folder) = (build_xsdc(), tempfile::tempdir().unwrap());
        let printed = run(Command::new(&xsdc)
            .args(["print", "--config"])
            .arg(settings()));
        fs::write(folder.path().join("cif.xsd"), printed.success().out).unwrap();
        Self { xsdc, folder }
    }

    /// Reads the schema from the fragments, as the build script does.
    pub fn xsdc(&self, type_name: Option<&str>, documents: &[String]) -> Vec<bool> {
        let mut command = Command::new(&self.xsdc);
        command.args(["validate", "--config"]).arg(settings());
        command.args(type_name.iter().flat_map(|name| ["--type", name]));
        self.verdicts(command, documents, ": valid")
    }

    /// xmllint cannot validate against a type, so `part` is declared to have it.
    pub fn xmllint(&self, type_name: Option<&str>, documents: &[String]) -> Vec<bool> {
        let element = type_name.map(|name| format!("<xs:element name='part' type='{name}'/>"));
        let schema = format!(
            "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>\
             <xs:include schemaLocation='cif.xsd'/>{}</xs:schema>",
            element.unwrap_or_default()
        );
        fs::write(self.folder.path().join("root.xsd"), schema).unwrap();
        let mut command = Command::new("xmllint");
        command.args(["--noout", "--nonet", "--schema", "root.xsd"]);
        self.verdicts(command, documents, " validates")
    }

    /// Runs the command once on all documents. It prints a valid one's name and `approval`.
    fn verdicts(&self, mut command: Command, documents: &[String], approval: &str) -> Vec<bool> {
        let names: Vec<_> = (0..documents.len())
            .map(|number| format!("{number}.xml"))
            .collect();
        for (name, document) in names.iter().zip(documents) {
            fs::write(self.folder.path().join(name), document).unwrap();
        }
        let printed = run(command.current_dir(self.folder.path()).args(&names));
        let lines = printed.out.lines().chain(printed.err.lines());
        let valid: HashSet<_> = lines
            .clone()
            .filter_map(|line| line.strip_suffix(approval))
            .collect();
        let judged: HashSet<_> = lines
            .filter_map(|line| line.split([':', ' ']).next())
            .collect();
        let verdict = |name: &String| {
            assert!(
                judged.contains(&**name),
                "no verdict on {name}: {}",
                printed.err
            );
            valid.contains(&**name)
        };
        names.iter().map(verdict).collect()
    }
}

/// `--workspace` gives the features that the tests were built with, so little is compiled again.
fn build_xsdc() -> PathBuf {
    let arguments = "build --workspace --bin xsdc --message-format json-render-diagnostics";
    let built = run(Command::new(env!("CARGO"))
        .args(arguments.split(' '))
        .current_dir(root()));
    let executable = built.success().out.lines().find_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).unwrap();
        message["executable"].as_str().map(PathBuf::from)
    });
    executable.unwrap()
}
