//! The compiled identity constraints of a schema.

use crate::pack::{Pack, pack_enum, pack_struct};

#[derive(Debug, Clone, Default)]
pub struct IdentityTable {
    pub(super) constraints: Vec<Constraint>,
    /// All paths, one after another. A path is known by the place of its first step.
    pub(super) steps: Vec<PathStep>,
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

pack_struct!(Constraint {
    name,
    kind,
    selector,
    fields
});
pack_enum!(Kind { 0 => Unique, 1 => Key, 2 => KeyRef(key) });
pack_struct!(Field { source, paths });
pack_enum!(PathStep { 0 => Descend, 1 => Child(test), 2 => Attribute(test), 3 => Element });
pack_struct!(NameTest { namespace, local });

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
    pub(super) fn declares(&self, element: u32) -> bool {
        self.declares.get(element as usize) == Some(&true)
    }

    pub(super) fn declared(&self, element: u32) -> &[u32] {
        let found = self
            .declared
            .binary_search_by_key(&element, |entry| entry.0);
        found.map_or(&[], |place| &self.declared[place].1)
    }
}

impl Pack for IdentityTable {
    fn pack(&self, out: &mut String) {
        self.constraints.pack(out);
        self.steps.pack(out);
        self.declared.pack(out);
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        Some(Self::new(
            Pack::unpack(input)?,
            Pack::unpack(input)?,
            Pack::unpack(input)?,
        ))
    }
}
