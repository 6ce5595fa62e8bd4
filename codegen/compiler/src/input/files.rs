//! Reading files and listing folders.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// Reads at most one byte more than `limit`, so that the caller can tell a file that is too long.
pub(super) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len().min(limit as u64);
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take((limit as u64).saturating_add(1))
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The files in `folder` and below with one of `extensions`, in the same order on every machine.
/// Hidden files and caches are left out, and so are links that lead to a folder a second time or
/// to one above.
pub(super) fn list(folder: &Path, extensions: &[&str]) -> io::Result<Vec<PathBuf>> {
    let top = folder.canonicalize()?;
    let mut seen: HashSet<_> = top.ancestors().skip(1).map(PathBuf::from).collect();
    let mut files = Vec::new();
    // Links come last, so that a folder is listed under its own name.
    let mut folders = BTreeSet::from([(false, folder.to_owned())]);
    while let Some((_, folder)) = folders.pop_first() {
        if !seen.insert(folder.canonicalize()?) {
            continue;
        }
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let path = entry.path();
            let extension = path.extension().unwrap_or_default();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if path.is_dir() {
                // Cargo marks its `target` folder so.
                if !path.join("CACHEDIR.TAG").exists() {
                    folders.insert((path.is_symlink(), path));
                }
            } else if extensions
                .iter()
                .any(|wanted| extension.eq_ignore_ascii_case(wanted))
            {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// The files that a file system which ignores case could take `path` for.
pub(super) fn in_any_case(path: &Path) -> Vec<PathBuf> {
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let mut found = vec![PathBuf::new()];
    for component in path.components() {
        let Component::Normal(name) = component else {
            found.iter_mut().for_each(|folder| folder.push(component));
            continue;
        };
        for folder in std::mem::take(&mut found) {
            let entries = fs::read_dir(folder.join("."))
                .into_iter()
                .flatten()
                .flatten();
            let alike = entries.map(|entry| entry.file_name());
            found.extend(
                alike
                    .filter(|other| lower(other) == lower(name))
                    .map(|other| folder.join(other)),
            );
        }
    }
    found.retain(|path| path.is_file());
    found.sort();
    found
}
