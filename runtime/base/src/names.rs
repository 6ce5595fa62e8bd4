//! Namespaces, the prefixes that stand for them, and names written `{namespace}local`.

use crate::chars;

/// The namespace of the `xml` prefix.
pub const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";
/// The namespace of namespace declarations.
pub const XMLNS_NAMESPACE: &str = "http://www.w3.org/2000/xmlns/";
/// The namespace of XSD's own elements and built-in types.
pub const XSD_NAMESPACE: &str = "http://www.w3.org/2001/XMLSchema";
/// The namespace of `xsi:type` and its siblings.
pub const XSI_NAMESPACE: &str = "http://www.w3.org/2001/XMLSchema-instance";
pub const SOAP_1_1_NAMESPACE: &str = "http://schemas.xmlsoap.org/soap/envelope/";
pub const SOAP_1_2_NAMESPACE: &str = "http://www.w3.org/2003/05/soap-envelope";

/// Whether this is one of the four `xsi:` attributes, which speak to the validator.
#[inline]
pub fn is_xsi_instruction(namespace: &str, local: &str) -> bool {
    namespace == XSI_NAMESPACE
        && matches!(
            local,
            "type" | "nil" | "schemaLocation" | "noNamespaceSchemaLocation"
        )
}

/// The namespace and the rest of `text`, if it starts with `{namespace}`.
pub fn split_expanded(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('{')?.rsplit_once('}')
}

/// Whether `given`, which is `local` or `{namespace}local`, stands for this name.
pub fn is_called((namespace, local): (&str, &str), given: &str) -> bool {
    match split_expanded(given) {
        Some(expanded) => expanded == (namespace, local),
        None => given == local,
    }
}

/// What a name may be meant as, given the `namespaces` and `renames` that a caller has listed to
/// be mended. Each is a local name, in one namespace or else in any.
pub fn meanings<'a>(
    (namespace, local): (&'a str, &'a str),
    namespaces: &[String],
    renames: &'a [(String, String)],
) -> impl Iterator<Item = (Option<&'a str>, &'a str)> + use<'a> {
    let kept = (!namespaces.iter().any(|listed| listed == namespace)).then_some(namespace);
    let renamed = renames
        .iter()
        .filter(move |(old, _)| is_called((namespace, local), old));
    let renamed = renamed.map(move |(_, new)| match split_expanded(new) {
        Some((namespace, local)) => (Some(namespace), local),
        None => (kept, new.as_str()),
    });
    kept.is_none()
        .then_some((None, local))
        .into_iter()
        .chain(renamed)
}

/// The prefixes that a text seems to use, since any text may be a QName or an XPath.
pub fn mentioned_prefixes(text: &str) -> impl Iterator<Item = &str> {
    let before = memchr::memchr_iter(b':', text.as_bytes()).map(|colon| &text[..colon]);
    let is_part = |character| character != ':' && chars::is_name_char(character);
    before
        .map(move |before| &before[before.trim_end_matches(is_part).len()..])
        .filter(|prefix| !matches!(*prefix, "" | "xml"))
}

/// Resolves namespace prefixes.
pub trait Prefixes {
    /// The namespace bound to `prefix`; the empty prefix asks for the default namespace.
    ///
    /// The `xml` prefix is always bound, whatever this returns.
    fn namespace(&self, prefix: &str) -> Option<&str>;

    /// Every prefix in scope with its namespace, where they can be listed.
    fn bindings(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The namespace and local name in the `xsi:type` of the element whose value is being read.
    fn xsi_type(&self) -> Option<(&str, &str)> {
        None
    }

    /// The place of the member that a stored value of a union has. Each nested union asks in turn.
    fn take_member(&self) -> Option<usize> {
        None
    }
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

/// The namespace and the local part of a QName; `None` if it is none, or its prefix is undeclared.
pub fn resolve_qname<'a>(text: &'a str, prefixes: &'a dyn Prefixes) -> Option<(&'a str, &'a str)> {
    let (prefix, local) = chars::split_qname(chars::trim(text))?;
    Some((resolve_prefix(prefixes, prefix)?, local))
}

/// The namespace of a name with this prefix, empty for none; `None` if the prefix is undeclared.
pub fn resolve_prefix<'a>(prefixes: &'a dyn Prefixes, prefix: &str) -> Option<&'a str> {
    match prefix {
        "" => Some(prefixes.namespace("").unwrap_or("")),
        "xml" => Some(XML_NAMESPACE),
        // XML 1.1 undeclares a prefix by binding it to nothing.
        _ => prefixes
            .namespace(prefix)
            .filter(|namespace| !namespace.is_empty()),
    }
}
