//! The namespace prefixes in scope, which `xs:QName` and `xs:NOTATION` values depend on.

/// Resolves namespace prefixes.
pub trait Prefixes {
    /// The namespace bound to `prefix`; the empty prefix asks for the default namespace.
    ///
    /// The `xml` prefix is always bound, whatever this returns.
    fn namespace(&self, prefix: &str) -> Option<&str>;
}

/// A scope in which nothing is declared.
#[derive(Debug, Clone, Copy, Default)]
pub struct NoPrefixes;

impl Prefixes for NoPrefixes {
    fn namespace(&self, _prefix: &str) -> Option<&str> {
        None
    }
}

/// Pairs of prefix and namespace; a later pair hides an earlier one.
#[derive(Debug, Clone, Copy)]
pub struct PrefixList<'a>(pub &'a [(String, String)]);

impl Prefixes for PrefixList<'_> {
    fn namespace(&self, prefix: &str) -> Option<&str> {
        let (_, namespace) = self.0.iter().rfind(|(declared, _)| declared == prefix)?;
        Some(namespace)
    }
}

/// The namespace of a name with this prefix, empty for none; `None` if the prefix is undeclared.
pub(crate) fn resolve_prefix<'a>(prefixes: &'a dyn Prefixes, prefix: &str) -> Option<&'a str> {
    match prefix {
        "" => Some(prefixes.namespace("").unwrap_or("")),
        "xml" => Some("http://www.w3.org/XML/1998/namespace"),
        // XML 1.1 undeclares a prefix by binding it to nothing.
        _ => prefixes
            .namespace(prefix)
            .filter(|namespace| !namespace.is_empty()),
    }
}
