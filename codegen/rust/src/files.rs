//! Text files: read within a bound, and replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use xsdc_compiler::{Diagnostic, Diagnostics, Span};

/// Settings and locks are far smaller; this only stops a device from being read for ever.
const LARGEST_TEXT: u64 = 256 << 20;

/// A file as it ought to be.
#[derive(Debug)]
pub struct Output {
    /// Where it belongs.
    pub path: PathBuf,
    /// What it should hold.
    pub text: String,
}

/// Reads UTF-8, without its byte order mark.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    File::open(path)?
        .take(LARGEST_TEXT)
        .read_to_string(&mut text)?;
    Ok(text
        .strip_prefix('\u{FEFF}')
        .map(String::from)
        .unwrap_or(text))
}

impl Output {
    /// Whether the file holds this text. Line ends may differ, since Git changes them on Windows.
    pub fn is_fresh(&self) -> bool {
        let same = |old: String| old == self.text || old.replace("\r\n", "\n") == self.text;
        self.path.is_file() && read_text(&self.path).is_ok_and(same)
    }

    /// Whether this is a lock of names.
    pub fn is_lock(&self) -> bool {
        self.text.starts_with(crate::lock::FORMAT_PREFIX)
    }

    /// Refuses an output that would replace one of the `others`.
    pub fn check_apart_from(&self, others: &[Output]) -> Result<(), Diagnostics> {
        let own = real_path(&self.path);
        if others.iter().all(|other| real_path(&other.path) != own) {
            return Ok(());
        }
        let message = format!("`{}` is named for two outputs", self.path.display());
        Err(Diagnostic::usage(Span::NOWHERE, message).into())
    }

    /// Refuses to change a read-only file, which renaming another over it would allow.
    pub fn check_writable(&self) -> Result<(), Diagnostics> {
        let is_read_only = fs::metadata(&self.path).is_ok_and(|old| old.permissions().readonly());
        if !is_read_only || self.is_fresh() {
            return Ok(());
        }
        let error = io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only");
        Err(Diagnostic::io("write", &self.path, &error).into())
    }

    /// Replaces the file whole or not at all, and says whether that was needed.
    pub fn write(&self) -> Result<bool, Diagnostics> {
        if self.is_fresh() {
            return Ok(false);
        }
        self.check_writable()?;
        match replace(&self.path, self.text.as_bytes()) {
            Ok(()) => Ok(true),
            Err(error) => Err(Diagnostic::io("write", &self.path, &error).into()),
        }
    }
}

/// The same for every way to spell one file, whether or not it exists yet.
fn real_path(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let real = |above: &Path| {
        let mut real = above.canonicalize().ok()?;
        // What does not exist yet is no link, so `..` simply goes back.
        for step in path.strip_prefix(above).ok()? {
            if step == ".." {
                real.pop();
            } else {
                real.push(step);
            }
        }
        Some(real)
    };
    path.ancestors()
        .find_map(real)
        .unwrap_or_else(|| path.clone())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device is written to, not replaced.
        return fs::write(path, bytes);
    }
    // A link stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    fs::create_dir_all(path.parent().unwrap_or(&path))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let temporary = path.with_file_name(format!(".{name}.{}.tmp", std::process::id()));
    let outcome = File::create(&temporary).and_then(|mut file| {
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        drop(file);
        fs::rename(&temporary, &path)
    });
    outcome.inspect_err(|_| drop(fs::remove_file(&temporary)))
}
