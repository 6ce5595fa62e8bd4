//! Just enough of RFC 3986 to find local files.

use std::path::{Component, Path, PathBuf};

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
            (None, Address::Remote(base)) => {
                let folder = base.rfind('/').map_or("", |slash| &base[..=slash]);
                Address::Remote(format!("{folder}{reference}"))
            }
            (None, Address::File(base)) => Address::File(beside(base, &decode(reference))),
        }
    }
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

/// A URL that finds `path` from anywhere.
pub(super) fn file_url(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let path = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/:-._~".contains(&byte);
    format!("file:///{}", escape(path.trim_start_matches('/'), is_plain))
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
    }
}
