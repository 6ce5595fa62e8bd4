//! Crates and copies that last for one test.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Printed, root, run};

/// A program in a temporary folder with one dependency, which is usually `chess-cif`.
pub struct Dependent {
    name: &'static str,
    folder: tempfile::TempDir,
}

impl Dependent {
    /// All are built in one target directory, so each needs its own name.
    pub fn new(name: &'static str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("src")).unwrap();
        copy(
            &root().join("Cargo.lock"),
            &folder.path().join("Cargo.lock"),
        );
        Self { name, folder }
    }

    /// `source` is the inside of the dependency's table.
    pub fn depend(&self, source: &str) -> &Self {
        self.depend_on("chess-cif", source)
    }

    pub fn depend_on(&self, package: &str, source: &str) -> &Self {
        let manifest = format!(
            "package = {{ name = '{}', edition = '2021' }}\n\
             dependencies.{package} = {{ {source} }}\n\
             profile.dev.debug = false\n\
             [workspace]",
            self.name
        );
        fs::write(self.folder.path().join("Cargo.toml"), manifest).unwrap();
        self
    }

    pub fn write(&self, program: &str) -> &Self {
        fs::write(self.folder.path().join("src/main.rs"), program).unwrap();
        self
    }

    pub fn cargo(&self, arguments: &str) -> Printed {
        cargo(self.folder.path(), arguments)
    }
}

/// All that these tests build shares one target directory, so the generator is compiled once.
pub fn scratch_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch-target")
}

pub fn cargo(folder: &Path, arguments: &str) -> Printed {
    run(Command::new(env!("CARGO"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", scratch_target())
        // Offline, Cargo refuses even a local Git URL. The lock spares it any other fetch.
        .env("CARGO_NET_OFFLINE", "false")
        .env("CARGO_TERM_COLOR", "never"))
}

/// The file at `path`, or every file below it, with its bytes.
pub fn files_in(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    if path.is_file() {
        return [(path.into(), fs::read(path).unwrap())].into();
    }
    let entries = fs::read_dir(path).unwrap();
    entries
        .flat_map(|entry| files_in(&entry.unwrap().path()))
        .collect()
}

/// Copies a file or folder. The copies have the present time, which Cargo goes by.
pub fn copy(from: &Path, to: &Path) {
    for (file, bytes) in files_in(from) {
        let copied: PathBuf = to.iter().chain(file.strip_prefix(from).unwrap()).collect();
        fs::create_dir_all(copied.parent().unwrap()).unwrap();
        fs::write(copied, bytes).unwrap();
    }
}

pub fn toml_path(path: &Path) -> String {
    path.to_str().unwrap().replace('\\', "/")
}
