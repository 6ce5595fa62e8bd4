//! The versions of XSD.

use crate::{Diagnostic, Span};

/// How the user asks for XSD 1.1, for the note of a diagnostic.
pub(crate) const SWITCH: &str = "to read the schema as XSD 1.1, give `--xsd-version 1.1` (the \
     setting `xsd-version = \"1.1\"`, or the method `xsd_version`)";

/// A version of XML Schema.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum XsdVersion {
    /// XSD 1.0, second edition.
    #[default]
    V1_0,
    /// XSD 1.1, which needs the Cargo feature `xsd11`.
    V1_1,
}

#[doc(hidden)]
impl XsdVersion {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "1.0" => Some(Self::V1_0),
            "1.1" => Some(Self::V1_1),
            _ => None,
        }
    }

    /// Whether the rules of XSD 1.1 apply. Without the feature, the code for them is left out.
    pub fn is_1_1(self) -> bool {
        cfg!(feature = "xsd11") && self == Self::V1_1
    }

    /// The error for a version that this build lacks.
    pub(crate) fn missing_feature(self) -> Option<Diagnostic> {
        let message = "XSD 1.1 needs the Cargo feature `xsd11`";
        let advice = "in Cargo.toml, add `features = [\"xsd11\"]` to xsdc-codegen or xsdc-compiler";
        (self == Self::V1_1 && !self.is_1_1())
            .then(|| Diagnostic::usage(Span::NOWHERE, message).note(advice))
    }
}

/// The error for something that only XSD 1.1 has, in a schema that is read as XSD 1.0.
pub(crate) fn needs_1_1(span: Span, construct: &str) -> Diagnostic {
    Diagnostic::error("xsd-1.1", span, format!("{construct} belongs to XSD 1.1")).note(SWITCH)
}
