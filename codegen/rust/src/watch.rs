//! Tells Cargo when to run a build script again.

use std::path::{Path, PathBuf};

use xsdc_compiler::Sources;

/// The paths whose change can change the output: the files that were read, the folders that were
/// listed, and something that changes when a missing file appears.
pub(crate) fn paths(sources: &Sources, out_dir: &Path, output: &Path) -> Vec<PathBuf> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize();
    let out_dir = real(out_dir).unwrap_or_else(|_| out_dir.into());
    let (mut paths, mut missing) = (Vec::new(), Vec::new());
    for path in sources.paths().chain(sources.watched()) {
        let mut existing = path
            .ancestors()
            .filter_map(|above| Some((above, real(above).ok()?)));
        match existing.next() {
            // The script itself wrote it, so it would always look new.
            Some((_, real)) if real.starts_with(&out_dir) => {}
            Some((above, _)) if above == path => paths.push(path.into()),
            // Cargo looks at all that lies below a folder, which must not be what the build writes.
            Some((above, real)) if !out_dir.starts_with(&real) && above.file_name().is_some() => {
                paths.push(above.into());
            }
            _ => missing.push(path),
        }
    }
    if !missing.is_empty() {
        let folder = output.with_extension("missing");
        match link_to(&missing, &folder) {
            Ok(()) => paths.push(folder),
            // Cargo takes a missing file for one that always changes, which is slow but safe.
            Err(_) => paths.extend(missing.into_iter().map(PathBuf::from)),
        }
    }
    paths.sort();
    paths.dedup();
    paths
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
