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
