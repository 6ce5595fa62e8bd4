//! The `cif` command as its users run it.

mod archive;
mod attribution;
mod chess;
mod manual;
mod marks;
mod marks_in_place;
mod output;
mod reading;
mod shogi;
mod show;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A folder to run the command in.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write(name, content);
        folder
    }

    /// A folder with the files of `examples/` and of `tests/inputs/`.
    fn with_samples() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for source in ["../../examples", "tests/inputs"] {
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
            for file in fs::read_dir(source).unwrap().map(Result::unwrap) {
                fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
            }
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cif"));
        command
            .args(arguments.split(' '))
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR")
            .current_dir(self.0.path());
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Run {
        let output = self.command(arguments).output().unwrap();
        let run = Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        assert_eq!(run.status, status, "{arguments}: {run:?}");
        run
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// An archive of the game `1. e4` with this `info` element, after other parts.
fn archive(before: &str, info: &str) -> String {
    format!(
        "<cif>\n<!-- Copyright 2024 Example Club -->{before}\n\
         <game signature='chess-cif/coordinates/1'>{info}<moves>e2e4</moves></game>\n\
         <info><version>1.0</version><creator>Me</creator><created>2024</created><content/></info>\n\
         </cif>\n"
    )
}
