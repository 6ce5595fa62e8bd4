//! What the two versions of SOAP spell differently.

use crate::names::{SOAP_1_1_NAMESPACE, SOAP_1_2_NAMESPACE};

/// A version of SOAP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Version {
    /// SOAP 1.1.
    V1_1,
    /// SOAP 1.2.
    V1_2,
}

impl Version {
    /// The namespace of its envelope.
    pub fn namespace(self) -> &'static str {
        self.choose(SOAP_1_1_NAMESPACE, SOAP_1_2_NAMESPACE)
    }

    pub(super) fn of_namespace(namespace: &str) -> Option<Self> {
        [Self::V1_1, Self::V1_2]
            .into_iter()
            .find(|version| version.namespace() == namespace)
    }

    pub(super) fn content_type(self) -> &'static str {
        self.choose(
            "text/xml; charset=utf-8",
            "application/soap+xml; charset=utf-8",
        )
    }

    pub(super) fn choose<T>(self, in_1_1: T, in_1_2: T) -> T {
        match self {
            Self::V1_1 => in_1_1,
            Self::V1_2 => in_1_2,
        }
    }
}
