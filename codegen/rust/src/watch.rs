//! Tells Cargo when to run a build script again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use xsdc_compiler::Sources;

/// The paths whose change can change the output.
#[derive(Default)]
pub(crate) struct Watched {
    /// The files that were read, the folders that were listed, and something that changes when a
    /// missing file appears.
    pub paths: BTreeSet<PathBuf>,
    /// The listed folders of which only some parts can be watched.
    pub too_wide: Vec<PathBuf>,
}

impl Watched {
    pub fn new(sources: &Sources, out_dir: &Path, output: &Path) -> Self {
        let real = |path: &Path| Path::new(".").join(path).canonicalize();
        let out_dir = real(out_dir).unwrap_or_else(|_| out_dir.into());
        // Cargo looks at all that lies below a folder, which must not be what the build writes.
        let holds_build = |folder: &Path| real(folder).is_ok_and(|real| out_dir.starts_with(real));
        let (mut watched, mut missing) = (Self::default(), Vec::new());
        for path in sources.paths().chain(sources.watched()) {
            let mut existing =
                (path.ancestors()).filter_map(|above| Some((above, real(above).ok()?)));
            match existing.next() {
                // The script itself wrote it, so it would always look new.
                Some((_, real)) if real.starts_with(&out_dir) => {}
                Some((above, _)) if above == path && holds_build(path) => {
                    watched
                        .paths
                        .extend(subfolders(path).filter(|below| !holds_build(below)));
                    watched.too_wide.push(path.into());
                }
                Some((above, _))
                    if above == path || !holds_build(above) && above.file_name().is_some() =>
                {
                    watched.paths.insert(above.into());
                }
                _ => missing.push(path),
            }
        }
        if !missing.is_empty() {
            let folder = output.with_extension("missing");
            match link_to(&missing, &folder) {
                Ok(()) => watched.paths.extend([folder]),
                // Cargo takes a missing file for one that always changes, which is slow but safe.
                Err(_) => watched.paths.extend(missing.into_iter().map(PathBuf::from)),
            }
        }
        watched
    }
}

/// The folders in `folder` that can hold schemas: not hidden ones, nor caches such as `target`.
fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    (shown.map(|entry| entry.path()))
        .filter(|path| path.is_dir() && !path.join("CACHEDIR.TAG").exists())
}

/// Fills `folder` with a link to each missing file. Cargo passes over a link that leads nowhere, and
/// sees it as new once its file is there.
#[cfg(unix)]
fn link_to(missing: &[&Path], folder: &Path) -> std::io::Result<()> {
    use std::fs;

    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir(folder)?;
    for (number, path) in missing.iter().enumerate() {
        std::os::unix::fs::symlink(std::path::absolute(path)?, folder.join(number.to_string()))?;
    }
    fs::File::open(folder)?.set_modified(std::time::SystemTime::UNIX_EPOCH)
}

#[cfg(not(unix))]
fn link_to(_: &[&Path], _: &Path) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}
