//! The XPath tests of XSD 1.1 as the tables hold them: as text, which is parsed on first use.

#[cfg(feature = "xsd11")]
mod testing;

use std::sync::Arc;

/// The test of an assertion or of a type alternative.
#[derive(Debug, Default)]
pub struct Condition {
    pub source: String,
    /// The prefixes that it may use, with their namespaces.
    pub namespaces: Vec<(String, String)>,
    /// What the schema says of it, on one line.
    pub documentation: String,
    #[cfg(feature = "xsd11")]
    parsed: std::sync::OnceLock<Result<crate::xpath::Expression, crate::xpath::SyntaxError>>,
}

/// All the assertions of a type.
#[derive(Debug, Default)]
pub struct Assertions {
    /// Those of its base come first.
    pub all: Vec<Arc<Condition>>,
    inherited: usize,
    #[cfg(feature = "xsd11")]
    reach: std::sync::OnceLock<crate::xpath::Reach>,
}

impl Condition {
    pub fn new(source: String, namespaces: Vec<(String, String)>, documentation: String) -> Self {
        Self {
            source,
            namespaces,
            documentation,
            #[cfg(feature = "xsd11")]
            parsed: Default::default(),
        }
    }
}

impl Assertions {
    /// `None` if there are none.
    pub fn new(base: Option<&Self>, own: Vec<Condition>) -> Option<Self> {
        let mut all = base.map_or_else(Vec::new, |base| base.all.clone());
        let inherited = all.len();
        all.extend(own.into_iter().map(Arc::new));
        (!all.is_empty()).then_some(Self {
            all,
            inherited,
            #[cfg(feature = "xsd11")]
            reach: Default::default(),
        })
    }

    /// Those that the type adds to its base's.
    pub fn own(&self) -> &[Arc<Condition>] {
        &self.all[self.inherited..]
    }
}
