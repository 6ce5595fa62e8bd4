//! The `xsdc` command as its users run it.

mod convert;
mod diff;
mod generate;
#[cfg(target_os = "linux")]
mod hostile;
mod routine;
mod rules;
mod sample;
mod schemas;
mod settings;
mod soap;
mod validate;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

const SCHEMA: &str = r#"<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="counts" type="Counts"/>
  <xs:complexType name="Counts">
    <xs:sequence><xs:element name="n" type="xs:byte" maxOccurs="unbounded"/></xs:sequence>
  </xs:complexType>
</xs:schema>"#;

/// A folder that holds `counts.xsd`, to run commands in.
struct Project(tempfile::TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("counts.xsd", SCHEMA);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xsdc"));
        command
            .current_dir(self.0.path())
            .args(line.split_whitespace());
        command
    }

    fn run(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a command that must end with `status` and have `words` in its messages.
    #[track_caller]
    fn expect(&self, line: &str, status: i32, words: &str) -> Outcome {
        let outcome = self.run(line);
        assert_eq!(outcome.status, status, "{line}: {}", outcome.err);
        assert!(outcome.err.contains(words), "{line}: {}", outcome.err);
        outcome
    }
}
