//! `xs:QName`.

use std::str::FromStr;

use smol_str::SmolStr;

use super::misspelt;
use crate::names::{Prefixes, resolve_qname};
use crate::value::Lexical;
use crate::{Error, chars};

/// An `xs:QName` or `xs:NOTATION`: a namespace and a local name.
///
/// Outside a document it is spelt `{namespace}local`, or `local` when it has no namespace.
/// In a document the writer declares a prefix for it.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct QName {
    namespace: SmolStr,
    local: SmolStr,
}

impl QName {
    /// The name `local` in `namespace`, which is empty for none.
    ///
    /// A `local` that is no XML name is refused when the value is validated or written.
    pub fn new(namespace: impl AsRef<str>, local: impl AsRef<str>) -> Self {
        Self {
            namespace: SmolStr::new(namespace),
            local: SmolStr::new(local),
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn from_parts(namespace: SmolStr, local: SmolStr) -> Self {
        Self { namespace, local }
    }

    /// The namespace; empty when there is none.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// The local name.
    pub fn local(&self) -> &str {
        &self.local
    }

    /// Reads `prefix:local` as a document spells it.
    #[doc(hidden)]
    pub fn resolve(text: &str, prefixes: &dyn Prefixes) -> Result<Self, Error> {
        let name =
            resolve_qname(text, prefixes).map(|(namespace, local)| Self::new(namespace, local));
        name.ok_or_else(|| misspelt(Lexical::QName, text))
    }

    #[doc(hidden)]
    pub fn write_to(&self, out: &mut String) {
        if !self.namespace.is_empty() {
            out.extend(["{", &self.namespace, "}"]);
        }
        out.push_str(&self.local);
    }
}

impl FromStr for QName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = chars::trim(text);
        let (namespace, local) = crate::names::split_expanded(text).unwrap_or(("", text));
        match chars::is_nc_name(local) {
            true => Ok(Self::new(namespace, local)),
            false => {
                Err(misspelt(Lexical::QName, text).with_expected("`local` or `{namespace}local`"))
            }
        }
    }
}

display_as_written!(QName);
