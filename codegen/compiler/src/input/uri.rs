//! Just enough of RFC 3986 to find local files.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// What a URI reference names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Address {
    File(PathBuf),
    /// Anything that would need a connection.
    Remote(String),
}

impl Address {
    /// The place that `reference` names when it is written in this one.
    pub fn join(&self, reference: &str) -> Address {
        let reference = reference.trim();
        match (scheme(reference), self) {
            (Some(scheme), _) if scheme.eq_ignore_ascii_case("file") => from_file_url(reference),
            (Some(_), _) => Address::Remote(reference.into()),
            // On Windows, opening such a path would connect to a server.
            (None, _) if names_host(&decode(reference)) => Address::Remote(reference.into()),
            (None, Address::Remote(base)) => Address::Remote(join_remote(base, reference)),
            (None, Address::File(base)) => Address::File(beside(base, &decode(reference))),
        }
    }

    /// The base of an element that has this `xml:base`.
    pub fn rebased(&self, base: &str) -> Address {
        self.join(&with_folder_slash(base))
    }

    /// The absolute forms under which a catalog may list this place. libxml2 asks for the first or
    /// the second of a file's forms, and Java for the third.
    pub fn spellings(&self) -> Vec<String> {
        match self {
            Address::Remote(url) => vec![url.split('#').next().unwrap_or(url).into()],
            Address::File(path) => {
                let path = absolute(path)
                    .to_string_lossy()
                    .replace(MAIN_SEPARATOR, "/");
                let path = path.trim_start_matches('/').replace('%', "%25");
                ["file:///", "/", "file:/"]
                    .map(|start| format!("{start}{path}"))
                    .into()
            }
        }
    }
}

/// The path that `text` is, or that it names as a `file:` address.
pub fn path_or_file_address(text: &Path) -> PathBuf {
    let url = text.to_str().filter(|url| scheme(url).is_some());
    match url.map(|url| Address::File(PathBuf::new()).join(url)) {
        Some(Address::File(path)) => path,
        _ => text.into(),
    }
}

/// Whether a location is the same from everywhere, and names no local file.
pub(crate) fn is_remote(location: &str) -> bool {
    matches!(
        Address::File(PathBuf::new()).join(location),
        Address::Remote(_)
    )
}

/// What follows `#` in a reference.
pub(super) fn fragment(reference: &str) -> Option<String> {
    Some(unescape(reference.trim().split_once('#')?.1))
}

/// A last segment of `.` or `..` names a folder, so what is appended must not become part of it.
pub(super) fn with_folder_slash(reference: &str) -> String {
    match reference.rsplit('/').next() {
        Some("." | "..") => format!("{reference}/"),
        _ => reference.into(),
    }
}

fn join_remote(base: &str, reference: &str) -> String {
    if reference.is_empty() {
        return base.into();
    }
    let base = base.split(['?', '#']).next().unwrap_or(base);
    let host = base.find("//").map_or(0, |slashes| slashes + 2);
    let (origin, path) = base.split_at(base[host..].find('/').map_or(base.len(), |at| host + at));
    let mut segments: Vec<_> = match reference.starts_with('/') {
        true => Vec::new(),
        false => path.split('/').skip(1).collect(),
    };
    segments.pop();
    for segment in reference.trim_start_matches('/').split('/') {
        match segment {
            "." => {}
            ".." => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    format!("{origin}/{}", segments.join("/"))
}

fn names_host(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..])
}

/// Removes `.` and `..` from the text. Left to the file system, `link/..` would be the folder above
/// the link's target.
fn beside(base: &Path, relative: &str) -> PathBuf {
    if relative.is_empty() {
        return base.into();
    }
    let is_folder = matches!(
        base.as_os_str().as_encoded_bytes().last(),
        Some(b'/' | b'\\')
    );
    let mut path = PathBuf::from(base.parent().filter(|_| !is_folder).unwrap_or(base));
    for component in Path::new(relative).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            other => path.push(other),
        }
    }
    if relative.ends_with('/') {
        path.push("");
    }
    path
}

/// A single letter is a Windows drive, not a scheme.
fn scheme(reference: &str) -> Option<&str> {
    let (scheme, _) = reference.split_once(':')?;
    let allowed = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
    let starts_well = scheme.starts_with(|c: char| c.is_ascii_alphabetic());
    (scheme.len() > 1 && starts_well && scheme.chars().all(allowed)).then_some(scheme)
}

fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    beside(Path::new(""), &path.to_string_lossy())
}

/// The relative reference that finds `path` from a file in `folder`.
pub(super) fn relative_reference(folder: &Path, path: &Path) -> String {
    let (folder, path) = (absolute(folder), absolute(path));
    let shared = (folder.iter().zip(&path))
        .take_while(|(one, other)| one == other)
        .count();
    let up = folder.iter().skip(shared).map(|_| "..".to_owned());
    let down = path
        .iter()
        .skip(shared)
        .map(|name| escape_segment(&name.to_string_lossy()));
    up.chain(down).collect::<Vec<_>>().join("/")
}

pub(super) fn escape_segment(name: &str) -> String {
    escape(name, |byte| {
        byte.is_ascii_alphanumeric() || b"-._~".contains(&byte)
    })
}

/// Percent-encodes the bytes that are not plain.
pub(super) fn escape(text: &str, is_plain: impl Fn(u8) -> bool) -> String {
    let spell = |byte: u8| match is_plain(byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(spell).collect()
}

fn from_file_url(url: &str) -> Address {
    let rest = &url["file:".len()..];
    let local = ["//localhost/", "///"]
        .iter()
        .find(|host| rest.starts_with(**host));
    let path = decode(local.map_or(rest, |host| &rest[host.len() - 1..]));
    match path.as_bytes() {
        _ if names_host(&path) => Address::Remote(url.into()),
        [b'/', _, b':', ..] if cfg!(windows) => Address::File(path[1..].into()),
        _ => Address::File(beside(Path::new(""), &path)),
    }
}

/// Drops the fragment identifier and undoes percent-encoding.
fn decode(reference: &str) -> String {
    unescape(reference.split('#').next().unwrap_or(reference))
}

pub(super) fn unescape(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let digits = text
            .get(at + 1..at + 3)
            .filter(|digits| byte == b'%' && !digits.starts_with('+'));
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(byte));
        at += if escaped.is_some() { 3 } else { 1 };
    }
    String::from_utf8(bytes).unwrap_or_else(|_| text.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_resolve_to_files_or_stay_remote() {
        let base = Address::File("dir/main.xsd".into());
        for (reference, path) in [
            ("a%20b.xsd#top", "dir/a b.xsd"),
            ("%+1.xsd", "dir/%+1.xsd"),
            ("100%.xsd", "dir/100%.xsd"),
            ("", "dir/main.xsd"),
            ("./a/../../../b.xsd", "../b.xsd"),
            ("file:///x/../y.xsd", "/y.xsd"),
            ("file:///x/y.xsd", "/x/y.xsd"),
            ("FILE://localhost/x.xsd", "/x.xsd"),
        ] {
            assert_eq!(base.join(reference), Address::File(path.into()));
        }
        assert_eq!(
            base.join("sub/").join("a"),
            Address::File("dir/sub/a".into())
        );
        for remote in [
            "http://example.org/a",
            "//example.org/a",
            "file://example.org/a",
        ] {
            assert_eq!(base.join(remote), Address::Remote(remote.into()));
        }
        let base = Address::Remote("http://example.org/a/b/c.xsd?v=1/2".into());
        for (reference, path) in [
            ("d", "a/b/d"),
            ("../d", "a/d"),
            ("/d", "d"),
            ("./d/", "a/b/d/"),
        ] {
            let expected = Address::Remote(format!("http://example.org/{path}"));
            assert_eq!(base.join(reference), expected);
        }
    }
}
