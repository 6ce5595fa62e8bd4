//! Output that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::input::is_standard_stream;
use crate::report::{Reporter, Stop};

/// Where the bytes go. Dropped without [`Self::commit`], it leaves the target as it was.
pub struct Output {
    /// Absent for a pipe or device, which cannot be replaced.
    temp: Option<TempFile>,
    may_replace: bool,
}

struct TempFile {
    file: File,
    path: TempPath,
    target: PathBuf,
}

impl Output {
    /// Also returns the writer, which must be flushed and dropped before the commit. A file that
    /// holds anything is refused, unless `may_replace`.
    pub fn create(
        path: &Path,
        may_replace: bool,
        reporter: &Reporter,
    ) -> Result<(Self, Box<dyn Write>), Stop> {
        check_free(path, may_replace)?;
        let opened = Self::open(path, reporter);
        let (temp, writer) = opened.map_err(|error| Stop::writing(path.display(), &error))?;
        Ok((Self { temp, may_replace }, writer))
    }

    /// The hidden file that holds the bytes until the commit.
    pub fn draft(&self) -> Option<&Path> {
        self.temp.as_ref().map(|temp| &*temp.path)
    }

    fn open(path: &Path, reporter: &Reporter) -> io::Result<(Option<TempFile>, Box<dyn Write>)> {
        if is_standard_stream(path) && io::stdout().is_terminal() {
            reporter.hide_progress();
        }
        let existing = fs::metadata(path).ok();
        let (temp, stream): (_, Box<dyn Write>) = if is_standard_stream(path) {
            (None, Box::new(io::stdout()))
        } else if existing
            .as_ref()
            .is_some_and(|metadata| !metadata.is_file())
        {
            (None, Box::new(File::create(path)?))
        } else {
            let temp = TempFile::beside(path, existing)?;
            let file = temp.file.try_clone()?;
            (Some(temp), Box::new(file))
        };
        Ok((temp, Box::new(BufWriter::with_capacity(64 << 10, stream))))
    }

    pub fn commit(self, name: &Path) -> Result<(), Stop> {
        // Another program may have made the file meanwhile.
        check_free(name, self.may_replace)?;
        self.replace_target()
            .map_err(|error| Stop::writing(name.display(), &error))
    }

    fn replace_target(self) -> io::Result<()> {
        let Some(TempFile { file, path, target }) = self.temp else {
            return Ok(());
        };
        file.sync_all()?;
        drop(file);
        Ok(path.persist(target)?)
    }
}

fn check_free(path: &Path, may_replace: bool) -> Result<(), Stop> {
    let holds_data = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    if may_replace || is_standard_stream(path) || !holds_data {
        return Ok(());
    }
    Err(Stop::usage(format_args!(
        "{} exists, and the last name is always the output; name a new file, or replace this one \
         with --force",
        path.display()
    )))
}

impl TempFile {
    /// A hidden file in the target's folder, since a rename is atomic only within a file system.
    fn beside(path: &Path, existing: Option<fs::Metadata>) -> io::Result<Self> {
        // Through a symbolic link, the file is replaced and the link stays.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let permissions = existing.map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        let folder = target.parent().unwrap_or(&target);
        let mut builder = tempfile::Builder::new();
        // Created in the ordinary way, it gets the permissions of any new file.
        let temp = builder
            .prefix(".cif-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?;
        let (file, path) = temp.into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self { file, path, target })
    }
}
