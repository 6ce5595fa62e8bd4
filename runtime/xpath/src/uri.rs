//! Resolves a reference against a base, by section 5.2 of RFC 3986.

/// The parts of a URI reference. Each keeps the sign that marks it.
struct Parts<'u> {
    scheme: &'u str,
    authority: &'u str,
    path: &'u str,
    query: &'u str,
    fragment: &'u str,
}

impl<'u> Parts<'u> {
    /// `None` if what stands before the first colon is no scheme, or an escape is broken.
    fn of(text: &'u str) -> Option<Self> {
        let from = |text: &'u str, sign| text.split_at(text.find(sign).unwrap_or(text.len()));
        let is_hex = |after: &str| {
            after
                .get(..2)
                .is_some_and(|own| own.bytes().all(|own| own.is_ascii_hexdigit()))
        };
        let (rest, fragment) = from(text, '#');
        let (rest, query) = from(rest, '?');
        let (scheme, rest) =
            rest.split_at(from(rest, '/').0.find(':').map_or(0, |colon| colon + 1));
        let host = rest.strip_prefix("//").map(|after| from(after, '/').0);
        let (authority, path) = rest.split_at(host.map_or(0, |host| host.len() + 2));
        let is_scheme = scheme.starts_with(|first: char| first.is_ascii_alphabetic())
            && (scheme.chars()).all(|own| own.is_ascii_alphanumeric() || "+-.:".contains(own));
        let is_valid = (scheme.is_empty() || is_scheme) && text.split('%').skip(1).all(is_hex);
        is_valid.then_some(Self {
            scheme,
            authority,
            path,
            query,
            fragment,
        })
    }
}

fn without_dots(path: &str) -> String {
    let mut kept = Vec::new();
    for segment in path.split('/') {
        match segment {
            ".." if kept.len() > 1 => _ = kept.pop(),
            "." | ".." => {}
            _ => kept.push(segment),
        }
    }
    kept.extend((path.ends_with("/.") || path.ends_with("/..")).then_some(""));
    kept.join("/")
}

/// `None` if either is no URI, or if `reference` is relative and `base` has no path to start from.
pub(crate) fn resolve(reference: &str, base: &str) -> Option<String> {
    let own = Parts::of(reference)?;
    if !own.scheme.is_empty() {
        return Some(reference.to_owned());
    }
    let base = Parts::of(base).filter(|base| {
        !base.scheme.is_empty()
            && base.fragment.is_empty()
            && (!base.authority.is_empty() || base.path.starts_with('/'))
    })?;
    let folder = base
        .path
        .rfind('/')
        .map_or("/", |slash| &base.path[..=slash]);
    let (authority, path, query) = match (own.authority, own.path, own.query) {
        ("", "", "") => (base.authority, base.path.to_owned(), base.query),
        ("", "", query) => (base.authority, base.path.to_owned(), query),
        ("", path, query) if path.starts_with('/') => (base.authority, without_dots(path), query),
        ("", path, query) => (
            base.authority,
            without_dots(&[folder, path].concat()),
            query,
        ),
        (authority, path, query) => (authority, without_dots(path), query),
    };
    Some([base.scheme, authority, &path, query, own.fragment].concat())
}
