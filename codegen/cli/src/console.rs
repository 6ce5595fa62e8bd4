//! Standard output and standard error, without the panics of `println!`.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use xsdc_compiler::{Diagnostic, Diagnostics, printable};

pub fn print(bytes: &[u8]) -> Result<(), Diagnostics> {
    let mut out = io::stdout().lock();
    outcome_of_printing(out.write_all(bytes).and_then(|()| out.flush()))
}

/// A reader that has gone away, as `head` does, is no failure.
pub fn outcome_of_printing(written: io::Result<()>) -> Result<(), Diagnostics> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::io("write", Path::new("standard output"), &error).into())
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn note(text: &str) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn report(diagnostics: &Diagnostics) {
    if diagnostics.is_empty() {
        return;
    }
    let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    match io::stderr().is_terminal() && !refused {
        true => note(&diagnostics.to_styled_string()),
        false => note(&diagnostics.to_string()),
    }
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
