//! The compiled identity constraints of a schema.

#[derive(Debug, Clone, Default)]
pub struct IdentityTable {
    pub constraints: Vec<Constraint>,
    /// All paths, one after another. A path is known by the place of its first step.
    pub steps: Vec<PathStep>,
    /// Whether each element declares a constraint, up to the last that does.
    declares: Vec<bool>,
    /// The constraints of those elements, ascending by element.
    declared: Vec<(u32, Vec<u32>)>,
}

#[derive(Debug, Clone)]
pub struct Constraint {
    pub name: String,
    pub kind: Kind,
    pub selector: Vec<u32>,
    pub fields: Vec<Field>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Unique,
    Key,
    KeyRef(u32),
}

#[derive(Debug, Clone)]
pub struct Field {
    pub source: String,
    pub paths: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PathStep {
    /// A leading `.//`.
    Descend,
    Child(NameTest),
    /// Ends a path at an attribute.
    Attribute(NameTest),
    /// Ends a path at the element reached.
    Element,
}

/// `None` stands for any.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NameTest {
    pub namespace: Option<String>,
    pub local: Option<String>,
}

impl NameTest {
    #[inline]
    pub fn matches(&self, namespace: &str, local: &str) -> bool {
        self.local.as_ref().is_none_or(|wanted| wanted == local)
            && self
                .namespace
                .as_ref()
                .is_none_or(|wanted| wanted == namespace)
    }
}

impl IdentityTable {
    /// `declared` lists the elements that have constraints, ascending.
    pub fn new(
        constraints: Vec<Constraint>,
        steps: Vec<PathStep>,
        declared: Vec<(u32, Vec<u32>)>,
    ) -> Self {
        let mut declares = Vec::new();
        for &(element, _) in &declared {
            declares.resize(element as usize, false);
            declares.push(true);
        }
        Self {
            constraints,
            steps,
            declares,
            declared,
        }
    }

    #[inline]
    pub(crate) fn declares(&self, element: u32) -> bool {
        self.declares.get(element as usize) == Some(&true)
    }

    /// The constraints that an element declares.
    pub fn declared(&self, element: u32) -> &[u32] {
        let found = self
            .declared
            .binary_search_by_key(&element, |entry| entry.0);
        found.map_or(&[], |place| &self.declared[place].1)
    }
}
