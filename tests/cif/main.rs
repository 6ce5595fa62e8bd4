//! The CIF crate as its users see it.

mod dependents;
mod differential;
mod flags;
mod freshness;
#[cfg(feature = "relaxed")]
mod relaxed;
mod schema;
mod styles;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const ARCHIVE: &str = include_str!("../../examples/sample.cif");

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn settings() -> PathBuf {
    root().join("schema/xsdc.toml")
}

/// What a finished command printed.
struct Printed {
    succeeded: bool,
    out: String,
    err: String,
}

fn run(command: &mut Command) -> Printed {
    let output = command.output();
    let Output {
        status,
        stdout,
        stderr,
    } = output.unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
    Printed {
        succeeded: status.success(),
        out: String::from_utf8_lossy(&stdout).into(),
        err: String::from_utf8_lossy(&stderr).into(),
    }
}

impl Printed {
    #[track_caller]
    fn success(self) -> Self {
        assert!(self.succeeded, "{}{}", self.out, self.err);
        self
    }
}
